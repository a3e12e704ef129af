//! A whole match, several games at once.

use std::{
    collections::BTreeMap,
    sync::{
        atomic::{AtomicU64, Ordering::Relaxed},
        mpsc::{self, Sender},
    },
    thread,
};

use anyhow::{Result, anyhow};
use gomoku_elo::Sprt;
use gomoku_engine::Rules;

use crate::{
    Entrant, Openings, Played, Standing,
    openings::nth_seed,
    referee::{self, Seat},
};

/// A sequential test gives up after this many pairs in a row that are no evidence.
const MAX_REPEATS_IN_A_ROW: u64 = 100;

/// Everything that decides a match.
pub struct Match {
    /// The two sides. Results are the first one's.
    pub entrants: [Entrant; 2],
    /// What they play.
    pub rules: Rules,
    /// Where games start.
    pub openings: Openings,
    /// The most pairs of games.
    pub pairs: u64,
    /// Games in progress at once.
    pub concurrency: usize,
    /// Fixes generated openings and our engines' random choices.
    pub seed: u64,
    /// Ends the match as soon as it decides, or once the games only repeat.
    pub sprt: Option<Sprt>,
}

impl Match {
    /// Plays the match, showing `report` each pair and the standing after it.
    ///
    /// Pairs count in the order of their openings, so quick games cannot sway an early stop and
    /// concurrency does not change a result.
    ///
    /// # Errors
    /// If a player cannot start at all.
    pub fn run(&self, mut report: impl FnMut(&[Played; 2], &Standing)) -> Result<Standing> {
        for entrant in &self.entrants {
            let trial = Seat::new(entrant).begin(self.rules, self.seed);
            trial.map_err(|fault| anyhow!("{} cannot play: {}", entrant.name, fault.detail))?;
        }
        let next_pair = AtomicU64::new(0);
        thread::scope(|scope| {
            let (sender, results) = mpsc::channel();
            for _ in 0..self.concurrency {
                let (sender, next_pair) = (sender.clone(), &next_pair);
                scope.spawn(move || self.play_pairs(next_pair, &sender));
            }
            drop(sender);
            let (mut standing, mut waiting) = (Standing::default(), BTreeMap::new());
            let mut repeats = 0;
            for (index, pair) in results {
                waiting.insert(index, pair);
                while let Some(pair) = waiting.remove(&(standing.games() / 2)) {
                    repeats = if standing.add(&pair) { 0 } else { repeats + 1 };
                    report(&pair, &standing);
                    if self.sprt.is_some_and(|sprt| {
                        sprt.decide(&standing.pairs).is_some() || repeats == MAX_REPEATS_IN_A_ROW
                    }) {
                        return Ok(standing);
                    }
                }
            }
            Ok(standing)
        })
    }

    /// Plays pairs until there are none left or nobody takes the results.
    fn play_pairs(&self, next_pair: &AtomicU64, results: &Sender<(u64, [Played; 2])>) {
        let mut seats = self.entrants.each_ref().map(Seat::new);
        loop {
            let index = next_pair.fetch_add(1, Relaxed);
            if index >= self.pairs {
                return;
            }
            let opening = self.openings.nth(self.rules, self.seed, index);
            let seed = nth_seed(self.seed, index);
            let pair = [0, 1].map(|black| referee::play(&mut seats, &opening, black, seed));
            if results.send((index, pair)).is_err() {
                return;
            }
        }
    }
}
