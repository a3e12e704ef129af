//! The running totals of a match.

use std::collections::HashSet;
use std::time::Duration;

use gomoku_elo::Pairs;

use crate::{FaultKind, Played};

/// How a match stands, for its first side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    /// Games won.
    pub wins: u64,
    /// Games drawn.
    pub draws: u64,
    /// Games lost.
    pub losses: u64,
    /// Games won by black, whichever side that was.
    pub black_wins: u64,
    /// The evidence of strength: the pairs in which neither game repeats an earlier one.
    pub pairs: Pairs,
    /// The other pairs.
    pub repeated_pairs: u64,
    /// Each side's faults and use of time.
    pub conduct: [Conduct; 2],
    /// The [`Played::fingerprint`] of every game.
    seen: HashSet<u64>,
}

/// One side's faults and use of time.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Conduct {
    /// Games lost on time.
    pub time_losses: u64,
    /// Games lost by a crash.
    pub crashes: u64,
    /// Games lost by an illegal move.
    pub illegal_moves: u64,
    /// Moves made.
    pub moves: u64,
    /// Their time together.
    pub time: Duration,
    /// The longest of them.
    pub longest: Duration,
    /// Their nodes together, if the player says.
    pub nodes: Option<u64>,
}

impl Conduct {
    /// The mean time of a move, in milliseconds.
    pub fn mean_ms(&self) -> f64 {
        self.time.as_secs_f64() * 1e3 / self.moves.max(1) as f64
    }
}

impl Standing {
    /// Games played.
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// Counts a pair, and says whether both its games are new.
    pub(crate) fn add(&mut self, pair: &[Played; 2]) -> bool {
        pair.iter().for_each(|game| self.add_game(game));
        let is_new = pair.each_ref().map(|game| self.seen.insert(game.fingerprint())) == [true; 2];
        match is_new {
            true => self.pairs.add(pair.each_ref().map(Played::points)),
            false => self.repeated_pairs += 1,
        }
        is_new
    }

    fn add_game(&mut self, game: &Played) {
        let (tally, winner) = match game.points() {
            1.0 => (&mut self.wins, Some(0)),
            0.0 => (&mut self.losses, Some(1)),
            _ => (&mut self.draws, None),
        };
        *tally += 1;
        self.black_wins += u64::from(winner == Some(game.black));
        for (conduct, replies) in self.conduct.iter_mut().zip(&game.replies) {
            for reply in replies {
                conduct.moves += 1;
                conduct.time += reply.time;
                conduct.longest = conduct.longest.max(reply.time);
                conduct.nodes = reply.nodes.map(|nodes| nodes + conduct.nodes.unwrap_or(0));
            }
        }
        if let Some((side, fault)) = &game.forfeit {
            let conduct = &mut self.conduct[*side];
            match fault.kind {
                FaultKind::Time => conduct.time_losses += 1,
                FaultKind::Crash => conduct.crashes += 1,
                FaultKind::Illegal => conduct.illegal_moves += 1,
            }
        }
    }
}
