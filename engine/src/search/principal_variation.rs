//! Recovering the principal variation after a search.

use super::node::Node;
use super::root::{MAX_DEPTH, Root};
use super::search_unit::{FirstMove, Job};
use super::searcher::Searcher;
use crate::eval::Score;
use crate::game::{Game, Point, Spot, Stone};
use crate::position::{MoveFilter, Scorer, StaticEval};

/// A line that ends the game or, if a limit has cut it short, its start.
type ProofLine = Result<Vec<Point>, Vec<Point>>;

impl Searcher<'_> {
    /// The line that starts with `first`, as far as threats and the transposition tables give it.
    pub fn principal_variation(&mut self, game: &Game, first: Spot) -> Vec<Point> {
        let rest = self.after_move(game, first, |this, next| {
            let reply = next.outcome().is_none().then(|| this.expected_move(next)).flatten();
            reply.map_or(Vec::new(), |reply| this.principal_variation(next, reply))
        });
        rest.map_or(Vec::new(), |rest| [vec![first.point(game.rules())], rest].concat())
    }

    /// The line of a proved win or loss that starts with `first`, played out to the five. It may be
    /// shorter than `score` says, and then no defence after `first` lasts longer than it does.
    pub fn proof_line(&mut self, game: &Game, first: Spot, score: Score) -> ProofLine {
        let plies = score.plies_to_end().unwrap_or(0).saturating_sub(1);
        let rest = self.after_move(game, first, |this, next| this.best_proof_line(next, plies));
        let whole = |rest| [vec![first.point(game.rules())], rest].concat();
        rest.ok_or(Vec::new())?.map(whole).map_err(whole)
    }

    /// The best line in a position that is proved to end within `plies`. The transposition table never
    /// holds its end, so each position on the way is searched again until it yields the rest.
    pub fn best_proof_line(&mut self, game: &Game, plies: u32) -> ProofLine {
        if game.outcome().is_some() {
            return Ok(Vec::new());
        } else if let Some(five) = game.winning_move() {
            return Ok(vec![five]);
        }
        let mut root = Root::new(self, game.to_move());
        let mut longest: Vec<Point> = Vec::new();
        while !root.moves.is_empty() {
            self.iterative_deepening(&mut root, 1..=MAX_DEPTH, false, |_, root| {
                root.choice().1.plies_to_end().is_none_or(|found| found > plies)
            });
            let (spot, score) = root.choice();
            let Some(bound) = score.plies_to_end().filter(|_| score.is_proved()) else { break };
            if bound as usize <= longest.len() {
                return Ok(longest);
            }
            let line = self.proof_line(game, spot, score)?;
            if score.is_win() || line.len() >= bound as usize {
                return Ok(line);
            }
            // This defence loses sooner than the search knew, so another may now last longer.
            let refuted = root.moves.iter_mut().filter(|it| it.scored.spot == spot);
            refuted.for_each(|it| it.proved_loss = Some(score.ending_after(line.len())));
            longest = std::cmp::max_by_key(longest, line, Vec::len);
        }
        Err(Vec::new())
    }

    /// Plays `spot` if it is legal, calls `then` with the game after it, and takes it back.
    fn after_move<T>(
        &mut self,
        game: &Game,
        spot: Spot,
        then: impl FnOnce(&mut Self, &Game) -> T,
    ) -> Option<T> {
        let (mover, mut next) = (game.to_move(), Box::new(game.clone()));
        if !self.position.is_legal(spot, mover) || next.play(spot.point(game.rules())).is_err() {
            return None;
        }
        self.play(spot, mover);
        let result = then(self, &next);
        self.undo(spot, mover);
        Some(result)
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
        } else if let Some(first) = self.units_vcf(side, &eval) {
            return Some(first);
        } else if let Some(win) = self.own_vcf(&Node::root(side, 0), &eval) {
            return Some(win.first);
        } else {
            let stored = self.shared.tt.probe(self.position.key()).and_then(|entry| entry.best);
            let in_unit = self.searching_unit().and_then(|unit| unit.hash_move());
            return stored.map(|best| best.spot).or(in_unit);
        };
        self.next_move(side, filter, None).map(|first| first.spot)
    }

    /// The start of the search unit's VCF. A job with no nodes to spend runs only its VCF search.
    fn units_vcf(&mut self, side: Stone, eval: &StaticEval) -> Option<Spot> {
        let job = Job { node: Node::root(side, 1), budget: 0 };
        let unit = self.searching_unit().filter(|_| eval.own.four)?;
        unit.search(job, FirstMove::Any, &mut || false).found?.best
    }
}
