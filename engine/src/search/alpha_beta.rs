//! The recursive search below the root: fail-soft principal variation search.
//!
//! It follows the same rules as the fabric's search unit, but its [VCF search](super::vcf) is for
//! both sides, not only the mover.

use super::move_loop::{MoveDecision, MoveLoop, NodeType};
use super::node::Node;
use super::node_entry::NodeEntry;
use super::search_unit::FirstMove;
use super::searcher::{Searcher, Stopped};
use super::transposition::{Bound, TtEntry};
use super::vcf::{VcfDefences, VcfWin};
use crate::eval::{MAX_PLY, Score};
use crate::game::{Spot, zobrist_key};
use crate::position::{MoveFilter, ScoredMove, Scorer, SearchMove, StaticEval};

/// Defences to a VCF are ordered by policy only if they are among this many best moves. Later ones
/// are seldom searched, and finding their order would take too long.
const ORDERED_DEFENCES: u32 = 32;

impl Searcher<'_> {
    /// Plays `spot`, searches the resulting node `child`, and takes the stone back. The score is
    /// for the side that played it.
    #[inline(always)]
    pub fn search_move(&mut self, spot: Spot, child: Node) -> Result<Score, Stopped> {
        self.search_child(spot, child, NodeType::PvOrCut, false)
    }

    #[inline(always)]
    fn search_child(
        &mut self,
        spot: Spot,
        child: Node,
        node_type: NodeType,
        has_no_vcf: bool,
    ) -> Result<Score, Stopped> {
        self.count_node()?;
        // Quiescence nodes do not probe the transposition table, and a prefetch is not free.
        if child.depth > 0 {
            self.shared.tt.prefetch(self.position.key() ^ zobrist_key(spot, !child.side));
        }
        self.play(spot, !child.side);
        let score = self.search_node(child, node_type, has_no_vcf);
        self.undo(spot, !child.side);
        Ok(-score?)
    }

    /// `has_no_vcf` says that the parent found no VCF for this node's side. The parent's move
    /// cannot have given it one.
    fn search_node(
        &mut self,
        node: Node,
        node_type: NodeType,
        has_no_vcf: bool,
    ) -> Result<Score, Stopped> {
        let (tt, key) = (self.shared.tt, self.position.key());
        let eval = self.evaluate(node.side);
        let entered = self.rules.enter(node, node_type, &eval, || tt.probe(key));

        // A VCF is looked for only where it could change the result. The mover's matters unless the
        // node already fails high. The opponent's matters if it would refute that fail high, or
        // narrow a search of all moves to the defences.
        let (own_vcf_matters, foe_vcf_matters) = match entered {
            NodeEntry::Decided(score) => return Ok(score),
            NodeEntry::Leaf(score) => (score < node.beta, score >= node.beta && node.depth > 0),
            NodeEntry::Expand(moves) => (true, moves.filter == MoveFilter::All),
        };
        if own_vcf_matters
            && !has_no_vcf
            && let Some(win) = self.own_vcf(&node, &eval)
        {
            if node.depth > 0 {
                let (score, best) =
                    (Score::win_at(win.plies), Some(SearchMove { spot: win.first, four: true }));
                tt.store(key, TtEntry { score, bound: Bound::Lower, depth: node.depth, best });
            }
            return Ok(Score::win_at(node.ply + win.plies));
        }
        if foe_vcf_matters && let Some((threat, defences)) = self.foe_vcf(&node, &eval) {
            let hash_move = tt.probe(key).and_then(|entry| entry.best);
            let moves = MoveLoop { hash_move, ..MoveLoop::full_width(node, node_type, &eval) };
            return self.defend_against_vcf(moves, threat, defences);
        }

        match entered {
            NodeEntry::Decided(score) | NodeEntry::Leaf(score) => Ok(score),
            // The VCF search has covered the fours of quiescence, so stand pat.
            NodeEntry::Expand(moves)
                if moves.filter == MoveFilter::LinkedFours && self.vcf.is_some() =>
            {
                Ok(moves.score)
            }
            NodeEntry::Expand(moves) => self.expand(moves),
        }
    }

    /// A VCF for the side to move that is quick enough to beat alpha.
    #[inline(always)]
    pub fn own_vcf(&mut self, node: &Node, eval: &StaticEval) -> Option<VcfWin> {
        let is_possible = eval.own.four && !eval.own.five && !eval.faces_four();
        let max_plies = (Score::WIN.0 - node.alpha.0 - 1).min(MAX_PLY) - node.ply;
        self.vcf.as_mut().filter(|_| is_possible)?.find(node.side, self.position.key(), max_plies)
    }

    /// The VCF that the opponent would have after a null move, and the defences to it. An open
    /// three is left to [`MoveFilter::Defences`].
    #[inline(always)]
    fn foe_vcf(&mut self, node: &Node, eval: &StaticEval) -> Option<(VcfWin, VcfDefences)> {
        let vcf = self.vcf.as_mut().filter(|_| eval.foe.four && !eval.faces_open_three())?;
        let win = vcf.find(!node.side, self.position.key(), MAX_PLY - node.ply - 1)?;
        Some((win, vcf.defences(node.side)))
    }

    /// Searches only the defences to `threat`, with the limits and depth costs of a node that faces
    /// an open three. Any other move would lose to it.
    #[inline(never)]
    fn defend_against_vcf(
        &mut self,
        mut moves: MoveLoop,
        threat: VcfWin,
        mut untried: VcfDefences,
    ) -> Result<Score, Stopped> {
        let Node { side, ply, .. } = moves.node;
        let mut is_defence = |spot| untried.spots.has(spot) && self.position.is_legal(spot, side);
        moves.hash_move.take_if(|it| !is_defence(it.spot));
        moves.filter = MoveFilter::Defences;
        moves.score = -Score::win_at(ply + 1 + threat.plies);
        moves.alpha = moves.alpha.max(moves.score);
        // Walk down the list of all moves, and pick out the defences.
        let (mut last, mut asked) = (None, 0);
        self.search_moves(&mut moves, |this| {
            while asked < ORDERED_DEFENCES {
                let next = this.next_move(side, MoveFilter::All, last);
                (last, asked) = (next, asked + 1);
                if untried.spots.take(next?.spot) {
                    return next;
                }
            }
            // The rest come in board order, with the policy score of the last ordered move.
            let spot = untried.spots.iter().find(|&spot| this.position.is_legal(spot, side))?;
            untried.spots.take(spot);
            Some(ScoredMove { spot, four: untried.fours.has(spot), ..last? })
        })?;
        Ok(self.store(&moves))
    }

    /// Searches a node's moves, here or in the search unit.
    #[inline(always)]
    fn expand(&mut self, mut moves: MoveLoop) -> Result<Score, Stopped> {
        let (side, filter, mut last) = (moves.node.side, moves.filter, None);
        // After a key collision the hash move may be illegal.
        moves.hash_move.take_if(|it| !self.position.is_legal(it.spot, side));
        if self.hands_off(&moves.node) {
            let hash = |SearchMove { spot, four }| FirstMove::Hash { spot, four };
            let first = moves.hash_move.map_or(FirstMove::Any, hash);
            (moves.score, moves.best) = self.search_in_unit(moves.node, first)?;
        } else {
            self.search_moves(&mut moves, |this| {
                last = this.next_move(side, filter, last);
                last
            })?;
        }
        Ok(self.store(&moves))
    }

    /// Runs the move loop: the hash move, and then those that `pick` gives.
    #[inline(always)]
    fn search_moves(
        &mut self,
        moves: &mut MoveLoop,
        mut pick: impl FnMut(&mut Self) -> Option<ScoredMove>,
    ) -> Result<(), Stopped> {
        // A node searches all moves only if the opponent has no VCF.
        let (mut hash_move, child_has_no_vcf) = (moves.hash_move, moves.filter == MoveFilter::All);
        while !moves.has_failed_high() {
            // `gap` is how far the policy score is below the best, and sets the reduction.
            let (played, gap) = if let Some(played) = hash_move.take() {
                (played, 0)
            } else {
                let Some(next) = moves.wants_more(&self.rules).then(|| pick(self)).flatten() else {
                    break;
                };
                moves.top_policy = moves.top_policy.max(next.policy);
                if moves.hash_move.is_some_and(|it| it.spot == next.spot) {
                    continue;
                }
                match moves.decide(&self.rules, next) {
                    MoveDecision::Search => (next.unscored(), moves.top_policy - next.policy),
                    MoveDecision::Prune => break,
                    MoveDecision::AssumeLoss => {
                        moves.assume_loss();
                        break;
                    }
                }
            };
            // The first search of the move, and then any re-search.
            let mut pending = Some(moves.start_move(&self.rules, played, gap));
            while let Some(search) = pending {
                let score = self.search_child(
                    played.spot,
                    search.child,
                    search.node_type,
                    child_has_no_vcf,
                )?;
                pending = moves.finish_move(&self.rules, &search, score);
            }
        }
        Ok(())
    }

    /// Updates the transposition table, and returns the node's score.
    #[inline(always)]
    fn store(&mut self, moves: &MoveLoop) -> Score {
        if let Some(entry) = moves.tt_entry().filter(|_| self.knows_fouls()) {
            self.shared.tt.store(self.position.key(), entry);
        }
        moves.result().score
    }
}
