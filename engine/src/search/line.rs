//! The play that a search expects after its move.

use super::descent::Search;
use super::root::{MAX_DEPTH, Root};
use crate::{Accelerator, Filter, Game, Node, Point, Score, Spot, Stone, stone_key};

impl<A: Accelerator + ?Sized> Search<'_, A> {
    /// `first` and the play after it, as far as the hash table knows.
    pub fn expected_line(&mut self, game: &Game, key: u64, first: Spot) -> Vec<Point> {
        self.follow(game, key, first, Self::expected_move)
    }

    /// A proved win or loss that starts with `first`, played out to the five. The hash table never
    /// holds the end of one, so each position on the way is searched until it gives the same proof.
    pub fn whole_line(&mut self, game: &Game, key: u64, first: Spot, score: Score) -> Vec<Point> {
        let mut left = score.plies_to_end().unwrap_or(0);
        self.follow(game, key, first, |search, line, key| {
            left = left.saturating_sub(1);
            if let Some(five) = line.winning_move() {
                return Some(Spot::of(five, line.rules()));
            }
            let mut root = Root::new(search.worker.accelerator, line.to_move(), key);
            root.moves.first()?;
            let is_open = |root: &Root| root.choice().1.plies_to_end().is_none_or(|it| it > left);
            search.deepen(&mut root, 1..=MAX_DEPTH, false, |_, root| is_open(root));
            let (spot, score) = root.choice();
            score.is_proved().then_some(spot)
        })
    }

    /// Plays `first` and then what `next` says, and takes it all back.
    fn follow(
        &mut self,
        game: &Game,
        mut key: u64,
        first: Spot,
        mut next: impl FnMut(&mut Self, &Game, u64) -> Option<Spot>,
    ) -> Vec<Point> {
        let (rules, mut line, mut chosen) = (game.rules(), game.clone(), Some(first));
        let mut played: Vec<(Spot, Stone)> = Vec::new();
        while let Some(spot) = chosen {
            let mover = line.to_move();
            if !self.worker.accelerator.allows(spot, mover) || line.play(spot.point(rules)).is_err()
            {
                break;
            }
            self.play(spot, mover);
            played.push((spot, mover));
            key ^= stone_key(spot, mover);
            chosen = if line.outcome().is_none() { next(self, &line, key) } else { None };
        }
        played.iter().rev().for_each(|&(spot, mover)| self.undo(spot, mover));
        played.iter().map(|(spot, _)| spot.point(rules)).collect()
    }

    fn expected_move(&mut self, game: &Game, key: u64) -> Option<Spot> {
        let side = game.to_move();
        let report = self.worker.accelerator.report(side);
        let filter = if report.own.five {
            return game.winning_move().map(|point| Spot::of(point, game.rules()));
        } else if report.foe.five {
            Filter::Blocks
        } else if report.own.open_four {
            Filter::Wins
        } else if let Some(run) = self.own_run(&Node::root(side, 0), key, &report) {
            return Some(run.first);
        } else {
            let stored = self.worker.table().probe(key).and_then(|entry| entry.best);
            let in_unit = self.worker.has_unit().then(|| self.worker.accelerator.recall());
            return stored.map(|(spot, _)| spot).or(in_unit.flatten());
        };
        self.worker.accelerator.next_move(side, filter, None).map(|candidate| candidate.spot)
    }
}
