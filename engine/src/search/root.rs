//! The root of the search: iterative deepening, aspiration windows, and the choice of a move.

use super::node::{Node, PLY};
use super::pruning::PruningTables;
use super::search_unit::FirstMove;
use super::searcher::{Searcher, Stopped};
use crate::eval::Score;
use crate::game::{Spot, Stone};
use crate::position::{MoveFilter, ScoredMove, Scorer};

/// The deepest iteration, in plies. In quarter plies, it fills the eight bits that the
/// transposition table has for a depth.
pub(crate) const MAX_DEPTH: u32 = 63;
/// Scores swing too much in the iterations before this one for an aspiration window to help.
const FIRST_ASPIRATION_DEPTH: u32 = 5;
/// Iterations spent looking for a quicker win or a slower loss, once either is proved.
pub(super) const ITERATIONS_AFTER_PROOF: u32 = 4;

/// A window around the last iteration's score, which widens each time a search falls outside it.
pub(super) struct AspirationWindow {
    pub alpha: Score,
    pub beta: Score,
    delta: i32,
}

impl AspirationWindow {
    /// For an iteration of `depth` plies, after one that gave `score`.
    pub fn around(score: Score, depth: u32, pruning: &PruningTables) -> Self {
        let is_infinite = depth < FIRST_ASPIRATION_DEPTH || score.plies_to_end().is_some();
        let delta = if is_infinite { 2 * Score::INFINITE.0 } else { pruning.aspiration };
        Self { alpha: bounded(score.0 - delta), beta: bounded(score.0 + delta), delta }
    }

    /// If `score` failed low or high, widens that side and returns true.
    pub fn widen(&mut self, score: Score) -> bool {
        self.delta *= 2;
        if score <= self.alpha {
            self.alpha = bounded(score.0 - self.delta);
        } else if score >= self.beta {
            self.beta = bounded(score.0 + self.delta);
        } else {
            return false;
        }
        true
    }
}

fn bounded(score: i32) -> Score {
    Score(score).clamp(-Score::INFINITE, Score::INFINITE)
}

/// `score` plus `bias`. No bias changes a forced win or loss.
fn biased(score: Score, bias: i32) -> Score {
    if score.plies_to_end().is_some() { score } else { Score(score.0 + bias).clamped() }
}

/// A move at the root.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct RootMove {
    pub scored: ScoredMove,
    /// Added to its score when moves are compared, to give the player a style or some randomness.
    pub bias: i32,
    /// An upper bound on its score, once it is proved to lose.
    pub proved_loss: Option<Score>,
}

impl From<ScoredMove> for RootMove {
    fn from(scored: ScoredMove) -> Self {
        Self { scored, bias: 0, proved_loss: None }
    }
}

/// The root's moves, and what the iterations so far have found. A win or a loss is *proved* if no
/// defence was pruned on the way to it: see [`Score::LIKELY_WIN`].
#[derive(Clone, PartialEq)]
pub(crate) struct Root {
    side: Stone,
    pub filter: MoveFilter,
    /// Whether every legal move that is not in `moves` is known to lose.
    is_complete: bool,
    /// Its proofs come from a search that may have misjudged a foul.
    is_unverified: bool,
    /// The best so far is first.
    pub moves: Vec<RootMove>,
    /// The score of the first move, including its bias.
    biased_score: Score,
    /// The last iteration that chose the first move.
    pub depth: u32,
    /// The last best score that was not a loss, or at first the static evaluation.
    last_safe_score: Score,
}

impl Root {
    /// Lists the moves that the threats leave to `side`, which must have no five to make. There are
    /// none only if every empty point is a foul.
    pub fn new(scorer: &mut (impl Scorer + ?Sized), side: Stone) -> Self {
        let eval = scorer.evaluate(side);
        let filters = [
            (eval.faces_four(), MoveFilter::Blocks),
            (eval.own.open_four, MoveFilter::Wins),
            (eval.faces_open_three(), MoveFilter::Defences),
            (true, MoveFilter::All),
        ];
        // In renju every move that passes a filter can be a foul. The next filter then applies.
        let (filter, moves) = (filters.into_iter().filter(|&(applies, _)| applies))
            .map(|(_, filter)| (filter, scorer.moves(side, filter)))
            .find(|(_, moves)| !moves.is_empty())
            .unwrap_or((MoveFilter::All, Vec::new()));
        let moves = moves.into_iter().map(RootMove::from).collect();
        let (biased_score, last_safe_score) = (eval.evaluation, eval.evaluation);
        let (is_complete, is_unverified) = (true, false);
        Self {
            side,
            filter,
            is_complete,
            is_unverified,
            moves,
            biased_score,
            depth: 0,
            last_safe_score,
        }
    }

    /// The best move so far.
    pub fn first(&self) -> Spot {
        self.moves[0].scored.spot
    }

    /// The move to play, and the score to report.
    pub fn choice(&self) -> (Spot, Score) {
        let first = &self.moves[0];
        let (chosen, score) = if first.proved_loss.is_none() {
            (first, biased(self.biased_score, -first.bias))
        } else if let Some(other) = self.moves.iter().find(|it| it.proved_loss.is_none()) {
            // The search was stopped after it refuted the first move, but before it found a better.
            (other, self.last_safe_score)
        } else {
            let slowest = self.moves.iter().rev().max_by_key(|it| it.proved_loss).unwrap_or(first);
            (slowest, slowest.proved_loss.unwrap_or_default())
        };
        let is_certain = !self.is_unverified && (score.is_win() || self.is_complete);
        (chosen.scored.spot, score.reported(is_certain))
    }

    /// Drops the moves that `keep` refuses.
    pub fn retain(&mut self, keep: impl Fn(&RootMove) -> bool) {
        self.is_complete &= self.moves.iter().all(&keep);
        self.moves.retain(keep);
    }

    /// Replaces the moves with this one, whatever the threats.
    pub fn force(&mut self, spot: Spot) {
        self.is_complete = false;
        self.moves = vec![ScoredMove { spot, ..ScoredMove::default() }.into()];
    }

    /// Whether the position is proved won or lost.
    pub fn is_proved(&self) -> bool {
        self.biased_score.is_proved()
    }

    fn is_won(&self) -> bool {
        self.is_proved() && self.biased_score.is_win()
    }

    fn has_refuted(&self, spot: Spot) -> bool {
        self.moves.iter().any(|it| it.scored.spot == spot && it.proved_loss.is_some())
    }

    /// Whether there is only one move, or only one that is not proved to lose.
    fn is_forced(&self) -> bool {
        let unrefuted = self.moves.iter().filter(|it| it.proved_loss.is_none()).count();
        self.moves.len() == 1 || unrefuted <= 1 && !self.is_proved()
    }

    /// Moves `spot` forward to index `to`, if it is there or later, and says whether it was.
    fn promote(&mut self, spot: Spot, to: usize) -> bool {
        let later = &mut self.moves[to..];
        let place = later.iter().position(|it| it.scored.spot == spot);
        place.map(|place| later[..=place].rotate_right(1)).is_some()
    }
}

impl Searcher<'_> {
    /// Searches each of `depths` in turn, until a limit is reached, the result is settled, or
    /// `on_iteration` returns false. With `stop_if_forced`, a forced move settles it too.
    pub fn iterative_deepening(
        &mut self,
        root: &mut Root,
        depths: impl Iterator<Item = u32> + Clone,
        stop_if_forced: bool,
        mut on_iteration: impl FnMut(&mut Self, &Root) -> bool,
    ) {
        let unsearched = (!self.knows_fouls()).then(|| root.clone());
        root.is_unverified = unsearched.is_some();
        self.deepen(root, depths.clone(), stop_if_forced, &mut on_iteration);

        // Software verifies a search unit's win or loss in renju, with the time that is left. The
        // unit's move stands unless that settles the position or refutes a supposed win.
        if let Some(mut verified) = unsearched.filter(|_| root.is_proved()) {
            let claimed = root.choice().0;
            self.detach();
            verified.promote(claimed, 0);
            let is_settled = |it: &Root| it.is_proved() || root.is_won() && it.has_refuted(claimed);
            let report = &mut |this: &mut Self, it: &Root| {
                on_iteration(this, if is_settled(it) { it } else { root })
            };
            self.deepen(&mut verified, depths, stop_if_forced && !root.is_won(), report);
            if is_settled(&verified) {
                *root = verified;
            }
        }
    }

    fn deepen(
        &mut self,
        root: &mut Root,
        depths: impl Iterator<Item = u32>,
        stop_if_forced: bool,
        on_iteration: &mut dyn FnMut(&mut Self, &Root) -> bool,
    ) {
        self.put_vcf_first(root);
        let mut since_proof = 0;
        for depth in depths {
            if self.aspiration_search(root, depth).is_err() || !on_iteration(self, root) {
                break;
            }
            since_proof = if root.is_proved() { since_proof + 1 } else { 0 };
            // A double threat wins in five plies, and the threats alone decide an end that near, so
            // no deeper search can change it.
            let is_final = root.biased_score.plies_to_end().is_some_and(|plies| plies <= 5);
            if is_final
                || since_proof > if root.is_unverified { 0 } else { ITERATIONS_AFTER_PROOF }
                || stop_if_forced && root.is_forced()
            {
                break;
            }
        }
    }

    /// If there is a VCF, starts with the shortest, whose first move the policy may rank anywhere.
    fn put_vcf_first(&mut self, root: &mut Root) {
        let (eval, mut node) = (self.evaluate(root.side), Node::root(root.side, 0));
        while let Some(win) = self.own_vcf(&node, &eval)
            && root.promote(win.first, 0)
        {
            node.alpha = Score::win_at(win.plies);
            root.biased_score = node.alpha;
        }
    }

    /// One iteration: searches the root until its score falls inside the aspiration window.
    fn aspiration_search(&mut self, root: &mut Root, depth: u32) -> Result<(), Stopped> {
        let node = Node::root(root.side, depth);
        if root.is_won() {
            // A proof stays valid, so look only for a quicker win.
            self.search_root(root, Node { alpha: root.biased_score, ..node })?;
            root.depth = depth;
            return Ok(());
        }
        let mut window = AspirationWindow::around(root.biased_score, depth, self.rules.pruning);
        loop {
            let score =
                self.search_root(root, Node { alpha: window.alpha, beta: window.beta, ..node })?;
            if root.is_won() || !window.widen(score) {
                return Ok(());
            }
        }
    }

    /// One pass over the root's moves. A move that raises alpha goes to the front at once, so a
    /// pass that is stopped still counts for what it found.
    fn search_root(&mut self, root: &mut Root, node: Node) -> Result<Score, Stopped> {
        let pruning = self.rules.pruning;
        let move_limit = pruning.root_row(node.depth).move_limit;
        let top_policy = root.moves.iter().map(|it| it.scored.policy).max().unwrap_or(0);
        let (mut best, mut alpha, mut tried) = (-Score::INFINITE, node.alpha, 0);
        let mut may_batch = root.filter.is_full_width() && self.hands_off(&node);
        for index in 0..root.moves.len() {
            if tried >= move_limit && !best.is_loss() || alpha >= node.beta {
                break;
            }

            // Most later moves fail low within a few nodes. So once some move is known not to lose,
            // one job in the search unit tests all the others, which is faster than a job for each.
            // A loss must be proved move by move, though, and the unit cannot add a bias.
            let mut beat_alpha_in_unit = false;
            if may_batch && !best.is_loss() && root.moves[index..].iter().all(|it| it.bias <= 0) {
                self.count_node()?;
                let null_window = Node { alpha, beta: Score(alpha.0 + 1), ..node };
                let (score, better) =
                    self.search_in_unit(null_window, FirstMove::Searched { spot: root.first() })?;
                if score <= alpha && !score.is_loss() {
                    return Ok(best.max(score));
                }
                beat_alpha_in_unit = better.is_some_and(|it| root.promote(it.spot, index));
                may_batch = false;
            }

            let RootMove { scored, bias, proved_loss } = root.moves[index];
            if proved_loss.is_some_and(|loss| loss < best) {
                continue;
            }
            let depth = pruning.child_depth(node.depth, root.filter, scored.four);
            let gap = top_policy - scored.policy;
            let reduction = match root.filter {
                MoveFilter::Blocks => 0,
                _ => pruning.reduction(node.depth, !node.is_null_window(), tried, gap),
            };
            let mut search = |depth, beta: Score| {
                let alpha = biased(alpha, -bias);
                let beta = biased(beta, -bias).max(Score(alpha.0 + 1));
                Ok(biased(self.search_move(scored.spot, node.child(depth, alpha, beta))?, bias))
            };
            // PVS: a later move gets the full search only if it beats a reduced null-window one.
            let score = if tried == 0 || beat_alpha_in_unit {
                search(depth, node.beta)?
            } else {
                match search((depth - reduction).max(0), Score(alpha.0 + 1))? {
                    score if score > alpha => search(depth, node.beta)?,
                    score => score,
                }
            };
            // A reduced search may miss a loss that an earlier one proved.
            let score = proved_loss.map_or(score, |loss| loss.min(score));

            (best, tried) = (best.max(score), tried + 1);
            if score.is_loss() && score.is_proved() && score < node.beta {
                root.moves[index].proved_loss = Some(score);
            }
            if score > alpha {
                (alpha, may_batch) = (score, may_batch || beat_alpha_in_unit);
                root.moves[..=index].rotate_right(1);
                (root.biased_score, root.depth) = (score, (node.depth / PLY) as u32);
                if !score.is_loss() {
                    root.last_safe_score = biased(score, -bias);
                }
            }
        }
        Ok(best)
    }
}
