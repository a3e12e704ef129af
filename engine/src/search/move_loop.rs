//! The move loop of principal variation search (PVS), as a state machine.
//!
//! The caller picks a move, asks [`MoveLoop::decide`] whether to search it, gets the child's window
//! and depth from [`MoveLoop::start_move`], and gives the score to [`MoveLoop::finish_move`]. So
//! the recursive search and the model of the fabric, whose contexts share nodes, run the same
//! rules.

use super::node::{Node, NodeResult};
use super::node_rules::NodeRules;
use super::pruning::DepthLimits;
use super::transposition::{Bound, TtEntry};
use crate::eval::Score;
use crate::game::{Spot, Stone};
use crate::position::{MoveFilter, ScoredMove, SearchMove, StaticEval};

/// The type of node that the parent expects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeType {
    /// A PV node if its window is open. With a null window it is a cut node, expected to fail high.
    PvOrCut,
    /// An all node, expected to fail low: the first child of a cut node.
    All,
}

/// The state of a node that is searching its moves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MoveLoop {
    pub node: Node,
    pub filter: MoveFilter,
    /// It is the root of the whole search, which tries more moves and has no policy pruning.
    pub is_root: bool,
    /// It has a null window and is expected to fail high.
    pub is_cut_node: bool,
    /// It is searched first, and skipped when the move list reaches it.
    pub hash_move: Option<SearchMove>,
    /// The highest policy score among the moves.
    pub top_policy: u8,
    /// Moves started.
    pub tried: u32,
    /// The best score so far.
    pub score: Score,
    /// The node's alpha, as its moves have raised it.
    pub alpha: Score,
    /// The last move that raised alpha.
    pub best: Option<SearchMove>,
}

/// One search of one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ChildSearch {
    pub played: SearchMove,
    pub child: Node,
    pub node_type: NodeType,
    /// It has the full window and depth, so no re-search can follow.
    pub is_full: bool,
    pub is_reduced: bool,
}

impl ChildSearch {
    /// The stone that leads to the child.
    #[inline(always)]
    pub fn stone(&self) -> (Spot, Stone) {
        (self.played.spot, !self.child.side)
    }
}

/// What to do with the next move in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum MoveDecision {
    Search,
    /// Prune it and all later moves.
    Prune,
    /// So many moves have lost that the rest are assumed to: call [`MoveLoop::assume_loss`].
    AssumeLoss,
}

impl MoveLoop {
    /// `floor` is the score if no move does better: a loss, or the stand-pat score.
    #[inline(always)]
    pub fn new(node: Node, node_type: NodeType, filter: MoveFilter, floor: Score) -> Self {
        Self {
            node,
            filter,
            is_root: false,
            is_cut_node: node_type == NodeType::PvOrCut && node.is_null_window(),
            hash_move: None,
            top_policy: 0,
            tried: 0,
            score: floor,
            alpha: node.alpha.max(floor),
            best: None,
        }
    }

    /// A loop over all moves, or over all defences if the opponent has an open three.
    #[inline(always)]
    pub fn full_width(node: Node, node_type: NodeType, eval: &StaticEval) -> Self {
        let (filter, floor) = match eval.faces_open_three() {
            true => (MoveFilter::Defences, -Score::win_at(node.ply + 4)),
            false => (MoveFilter::All, -Score::INFINITE),
        };
        Self::new(node, node_type, filter, floor)
    }

    #[inline(always)]
    pub fn has_failed_high(&self) -> bool {
        self.alpha >= self.node.beta
    }

    #[inline(always)]
    fn limits(&self, rules: &NodeRules) -> DepthLimits {
        match self.is_root {
            true => rules.pruning.root_row(self.node.depth),
            false => *rules.pruning.row(self.node.depth, self.filter == MoveFilter::Defences),
        }
    }

    /// Move-count pruning. A full-width node has no limit while every move so far loses.
    #[inline(always)]
    pub fn wants_more(&self, rules: &NodeRules) -> bool {
        match self.filter {
            MoveFilter::Blocks => self.tried == 0 || !rules.one_block,
            MoveFilter::LinkedFours => self.tried < rules.pruning.four_limit(self.node.depth),
            _ => self.score.is_loss() || self.tried < self.limits(rules).move_limit,
        }
    }

    /// Policy pruning, and the limit on losing moves.
    #[inline(always)]
    pub fn decide(&self, rules: &NodeRules, next: ScoredMove) -> MoveDecision {
        let is_pruned = match self.filter {
            MoveFilter::Blocks => false,
            MoveFilter::LinkedFours => next.policy < rules.pruning.least_four_score,
            _ => {
                self.top_policy.saturating_sub(next.policy) > self.limits(rules).gap_limit
                    && !self.score.is_loss()
            }
        };
        // A window that reaches below the likely loss asks for a proof, which needs every move.
        if is_pruned {
            MoveDecision::Prune
        } else if self.filter == MoveFilter::All
            && self.score.is_loss()
            && self.tried >= rules.pruning.losing_limit
            && self.node.alpha >= self.likely_loss()
        {
            MoveDecision::AssumeLoss
        } else {
            MoveDecision::Search
        }
    }

    fn likely_loss(&self) -> Score {
        Score(self.node.ply - Score::LIKELY_WIN.0)
    }

    /// Raises a proved loss to an unproved one, since some moves are not searched.
    pub fn assume_loss(&mut self) {
        self.score = self.score.max(self.likely_loss());
    }

    /// The first search of a move whose policy score is `gap` below the best. The first move gets
    /// the full window. A later one gets a null window and a late move reduction.
    #[inline(always)]
    pub fn start_move(&mut self, rules: &NodeRules, played: SearchMove, gap: u8) -> ChildSearch {
        let (node, alpha, tried) = (self.node, self.alpha, self.tried);
        self.tried += 1;
        if tried == 0 {
            return self.full_search(rules, played);
        }
        let is_pv = self.is_root || !node.is_null_window();
        let depth = rules.pruning.child_depth(node.depth, self.filter, played.four);
        let reduction = match self.filter.is_full_width() {
            true => rules.pruning.reduction(node.depth, is_pv, tried, gap).min(depth),
            false => 0,
        };
        let (child, is_reduced) =
            (node.child(depth - reduction, alpha, Score(alpha.0 + 1)), reduction > 0);
        ChildSearch { played, child, node_type: NodeType::PvOrCut, is_full: false, is_reduced }
    }

    #[inline(always)]
    fn full_search(&self, rules: &NodeRules, played: SearchMove) -> ChildSearch {
        let depth = rules.pruning.child_depth(self.node.depth, self.filter, played.four);
        let child = self.node.child(depth, self.alpha, self.node.beta);
        let node_type = if self.is_cut_node { NodeType::All } else { NodeType::PvOrCut };
        ChildSearch { played, child, node_type, is_full: true, is_reduced: false }
    }

    /// Records a move's `score`, which is for this node's side. If a null-window search has beaten
    /// alpha and its score is not final, this returns the re-search to run instead.
    #[inline(always)]
    pub fn finish_move(
        &mut self,
        rules: &NodeRules,
        search: &ChildSearch,
        score: Score,
    ) -> Option<ChildSearch> {
        let beats_null_window = !search.is_full && score > -search.child.beta;
        if beats_null_window && (search.is_reduced || score < self.node.beta) {
            return Some(self.full_search(rules, search.played));
        }
        self.score = self.score.max(score);
        if score > self.alpha {
            (self.alpha, self.best) = (score, Some(search.played));
        }
        None
    }

    /// The node's result. With no legal move, that is a draw.
    #[inline(always)]
    pub fn result(&self) -> NodeResult {
        let score = if self.score == -Score::INFINITE { Score(0) } else { self.score };
        NodeResult { score, best: self.best.map(|best| best.spot) }
    }

    /// What to store in the transposition table at the end. Only full-width nodes are stored.
    #[inline(always)]
    pub fn tt_entry(&self) -> Option<TtEntry> {
        let (node, score) = (&self.node, self.result().score);
        let bound = if score >= node.beta {
            Bound::Lower
        } else if score > node.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        };
        let entry =
            TtEntry { score: score.seen_from(node.ply), bound, depth: node.depth, best: self.best };
        (self.filter.is_full_width() && !self.is_root).then_some(entry)
    }
}
