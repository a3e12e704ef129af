//! What happens on entering a node, before any move is searched. The fabric applies the same steps,
//! so they use only comparisons and small tables.

use super::move_loop::{MoveLoop, NodeType};
use super::node::Node;
use super::node_rules::NodeRules;
use super::search_unit::FirstMove;
use super::transposition::{Bound, TtEntry};
use crate::eval::{MAX_PLY, Score};
use crate::position::{MoveFilter, SearchMove, StaticEval};

/// How a node goes on after its entry.
#[derive(Clone, Copy)]
pub(crate) enum NodeEntry {
    /// Its threats or the transposition table give its score.
    Decided(Score),
    /// Its static evaluation is its score.
    Leaf(Score),
    /// It has moves to search.
    Expand(MoveLoop),
}

impl NodeRules<'_> {
    /// Enters `node`. `probe` reads the transposition table, and is called only if that can matter.
    #[inline(always)]
    pub fn enter(
        &self,
        mut node: Node,
        node_type: NodeType,
        eval: &StaticEval,
        probe: impl FnOnce() -> Option<TtEntry>,
    ) -> NodeEntry {
        if let Some(score) = self.decided_by_threats(&node, eval) {
            return NodeEntry::Decided(score);
        } else if node.ply >= MAX_PLY {
            return NodeEntry::Leaf(eval.evaluation);
        } else if eval.faces_four() {
            let if_unblocked = -Score::win_at(node.ply + 2);
            return NodeEntry::Expand(MoveLoop::new(
                node,
                node_type,
                MoveFilter::Blocks,
                if_unblocked,
            ));
        }

        if node.depth > 0 {
            let entry = probe();
            if let Some(score) = entry.and_then(|entry| tt_cutoff(&node, entry)) {
                return NodeEntry::Decided(score);
            }
            let (limits, value) =
                (self.pruning.row(node.depth, eval.faces_open_three()), eval.evaluation.0);
            // Reverse futility pruning.
            if node.is_null_window()
                && !node.beta.is_loss()
                && value - limits.futility >= node.beta.0
            {
                return NodeEntry::Leaf(eval.evaluation);
            }
            // Razoring.
            if node.is_null_window() && !node.alpha.is_win() && value + limits.razor <= node.alpha.0
            {
                node.depth = 0;
            } else {
                return NodeEntry::Expand(MoveLoop {
                    hash_move: entry.and_then(|entry| entry.best),
                    ..MoveLoop::full_width(node, node_type, eval)
                });
            }
        }

        // Quiescence: stand pat, or search fours.
        if eval.evaluation >= node.beta || !eval.own.four {
            NodeEntry::Leaf(eval.evaluation)
        } else {
            NodeEntry::Expand(MoveLoop::new(
                node,
                NodeType::PvOrCut,
                MoveFilter::LinkedFours,
                eval.evaluation,
            ))
        }
    }

    /// [`NodeRules::enter`] for a node of the search unit, whose `first` move the host may have
    /// given. That is ignored if threats decide the node or force a block.
    pub fn enter_in_unit(
        &self,
        node: Node,
        node_type: NodeType,
        eval: &StaticEval,
        entry: Option<TtEntry>,
        first: FirstMove,
    ) -> NodeEntry {
        let is_free = || {
            self.decided_by_threats(&node, eval).is_none()
                && node.ply < MAX_PLY
                && !eval.faces_four()
        };
        match (first, self.enter(node, node_type, eval, || entry)) {
            (FirstMove::Searched { spot }, _) if node.depth > 0 && is_free() => {
                // The move loop skips its hash move, which here is the move already searched.
                let hash_move = Some(SearchMove { spot, four: false });
                let moves = MoveLoop::full_width(node, node_type, eval);
                NodeEntry::Expand(MoveLoop { is_root: true, hash_move, tried: 1, ..moves })
            }
            (FirstMove::Hash { spot, four }, NodeEntry::Expand(moves))
                if moves.filter.is_full_width() =>
            {
                NodeEntry::Expand(MoveLoop { hash_move: Some(SearchMove { spot, four }), ..moves })
            }
            (_, entered) => entered,
        }
    }
}

/// The score, if `entry` is deep enough and its bound ends the node. A PV node takes no cutoff.
#[inline(always)]
fn tt_cutoff(node: &Node, entry: TtEntry) -> Option<Score> {
    let score = entry.score.seen_from(-node.ply);
    let useless = if score >= node.beta { Bound::Upper } else { Bound::Lower };
    (node.is_null_window() && entry.depth >= node.depth && entry.bound != useless).then_some(score)
}
