//! Recovering the principal variation after a search.

use super::node::Node;
use super::root::{MAX_DEPTH, Root};
use super::searcher::Searcher;
use crate::eval::Score;
use crate::game::{Game, Point, Spot, Stone};
use crate::position::{MoveFilter, Scorer};

impl Searcher<'_> {
    /// The line that starts with `first`, as far as threats and the transposition tables give it.
    pub fn principal_variation(&mut self, game: &Game, first: Spot) -> Vec<Point> {
        self.play_line(game, first, Self::expected_move)
    }

    /// The line of a proved win or loss that starts with `first`, played out to the five. The
    /// transposition table never holds its end, so each position on the way is searched again until
    /// it yields the rest of the proof.
    pub fn proof_line(&mut self, game: &Game, first: Spot, score: Score) -> Vec<Point> {
        let mut plies_left = score.plies_to_end().unwrap_or(0);
        self.play_line(game, first, |this, game| {
            plies_left = plies_left.saturating_sub(1);
            if let Some(five) = game.winning_move() {
                return Some(Spot::of(five, game.rules()));
            }
            let mut root = Root::new(this, game.to_move());
            if root.moves.is_empty() {
                return None;
            }
            // Deepen until the end is found no further away than the proof says.
            this.iterative_deepening(&mut root, 1..=MAX_DEPTH, false, |_, root| {
                let (_, score) = root.choice();
                score.plies_to_end().is_none_or(|plies| plies > plies_left)
            });
            let (spot, score) = root.choice();
            score.is_proved().then_some(spot)
        })
    }

    /// Plays `first` and then the moves that `next` gives, takes them all back, and returns them.
    fn play_line(
        &mut self,
        game: &Game,
        first: Spot,
        mut next: impl FnMut(&mut Self, &Game) -> Option<Spot>,
    ) -> Vec<Point> {
        let (rules, mut game, mut chosen) = (game.rules(), game.clone(), Some(first));
        let mut played: Vec<(Spot, Stone)> = Vec::new();
        while let Some(spot) = chosen {
            let mover = game.to_move();
            if !self.position.is_legal(spot, mover) || game.play(spot.point(rules)).is_err() {
                break;
            }
            self.play(spot, mover);
            played.push((spot, mover));
            chosen = if game.outcome().is_none() { next(self, &game) } else { None };
        }
        played.iter().rev().for_each(|&(spot, mover)| self.undo(spot, mover));
        played.iter().map(|(spot, _)| spot.point(rules)).collect()
    }

    /// The move that threats force, or the start of a VCF, or else the hash move.
    fn expected_move(&mut self, game: &Game) -> Option<Spot> {
        let (side, eval) = (game.to_move(), self.evaluate(game.to_move()));
        let filter = if eval.own.five {
            return game.winning_move().map(|point| Spot::of(point, game.rules()));
        } else if eval.faces_four() {
            MoveFilter::Blocks
        } else if eval.own.open_four {
            MoveFilter::Wins
        } else if let Some(win) = self.own_vcf(&Node::root(side, 0), &eval) {
            return Some(win.first);
        } else {
            let stored = self.shared.tt.probe(self.position.key()).and_then(|entry| entry.best);
            let in_unit = self.searching_unit().and_then(|unit| unit.hash_move());
            return stored.map(|best| best.spot).or(in_unit);
        };
        self.next_move(side, filter, None).map(|first| first.spot)
    }
}
