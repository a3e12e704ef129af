//! A node that several contexts can search together.

use super::unit_parameters::MIN_SPLIT_DEPTH;
use crate::eval::Score;
use crate::position::ScoredMove;
use crate::search::{ChildSearch, MoveDecision, MoveLoop, NodeRules};

/// A node's move loop, with what several contexts need to share it.
#[derive(Clone, Copy)]
pub(super) struct SplitPoint {
    pub moves: MoveLoop,
    /// The search in the parent that this node answers.
    pub parent_search: ChildSearch,
    /// The next move in order. It is absent while the datapath is still selecting it.
    pub next_move: Option<ScoredMove>,
    /// Moves started and not yet finished.
    pub unfinished: u32,
    /// One of those is in a re-search. That is likely to cut the node off, so no other is started.
    pub in_re_search: bool,
}

impl SplitPoint {
    fn has_score(&self) -> bool {
        self.moves.tried > self.unfinished
    }

    pub fn decide_next_move(&self, rules: &NodeRules) -> MoveDecision {
        // Until a move has a score the node looks lost, which would switch pruning off.
        let moves =
            if self.has_score() { self.moves } else { MoveLoop { score: Score(0), ..self.moves } };
        let is_wanted =
            |_: &_| !self.in_re_search && !moves.has_failed_high() && moves.wants_more(rules);
        self.next_move.filter(is_wanted).map_or(MoveDecision::Prune, |it| moves.decide(rules, it))
    }

    /// Whether an idle context may take its next move.
    pub fn is_open(&self, rules: &NodeRules) -> bool {
        let is_all_node = self.moves.node.is_null_window() && !self.moves.is_cut_node;
        (is_all_node || self.has_score())
            && self.moves.node.depth >= MIN_SPLIT_DEPTH
            && self.decide_next_move(rules) == MoveDecision::Search
    }
}
