//! The model of the datapath: it evaluates a context's position, and selects its moves.

use super::cycles::CycleCount;
use super::memories::UnitMemories;
use super::unit_parameters::CONTEXTS;
use crate::eval::{MAX_PLY, Score};
use crate::position::{EvalCache, MoveFilter, Position, ScoredMove, SearchMove};
use crate::search::{
    ChildSearch, FirstMove, MoveDecision, MoveLoop, NodeEntry, NodeRules, TtEntry,
};

/// A move in the datapath's pipeline. The tables are read when it is issued.
#[derive(Clone, Copy)]
pub(super) struct InFlight {
    pub search: ChildSearch,
    pub tt_entry: Option<TtEntry>,
    pub correction: i32,
    /// The move after it in its node, if the same command selects that.
    pub next_move: Option<ScoredMove>,
}

/// What the datapath's reply shows about a new node.
pub(super) enum DatapathReply {
    /// It has ended, with this score.
    Leaf(Score),
    /// Razoring has dropped it into quiescence. The datapath selected its first move from all
    /// moves, so it is issued again with no depth.
    Razored,
    /// It expands, starting with this move.
    Expand(MoveLoop, SearchMove),
}

/// The unit's state that outlasts a job.
pub(super) struct Datapath {
    /// One for each context.
    pub positions: Box<[Position; CONTEXTS]>,
    /// It only makes the model faster; the fabric has none.
    pub cache: EvalCache,
    pub memories: UnitMemories,
    pub cycles: CycleCount,
    /// [`JobResult::digest`](crate::JobResult::digest) of the current job.
    pub digest: u32,
}

impl Datapath {
    /// The node's next move after `after`, skipping its hash move.
    pub fn select(
        &mut self,
        context: usize,
        moves: &MoveLoop,
        after: Option<ScoredMove>,
    ) -> Option<ScoredMove> {
        let position = &mut self.positions[context];
        let mut next = |after| self.cache.next_move(position, moves.node.side, moves.filter, after);
        let found = next(after)?;
        if moves.hash_move.is_some_and(|it| it.spot == found.spot) {
            next(Some(found))
        } else {
            Some(found)
        }
    }

    /// Evaluates the context's position and applies the rules for entering a node. A node with no
    /// move to search counts as a leaf, and so leaves no entry in the transposition table.
    pub fn enter_node(
        &mut self,
        context: usize,
        rules: &NodeRules,
        in_flight: &InFlight,
        first: FirstMove,
    ) -> DatapathReply {
        let &InFlight {
            search: ChildSearch { child: node, node_type, .. },
            tt_entry,
            correction,
            ..
        } = in_flight;
        let eval = self.cache.evaluate(&mut self.positions[context], node.side, correction);
        // The fabric stores scores with an offset, which leaves their low 13 bits the same.
        let low_bits = eval.evaluation.0 as u32 % (1 << 13);
        self.digest = self.digest.rotate_left(1).wrapping_add(low_bits);

        let position = &self.positions[context];
        let is_full = position.stones().len() == position.rules().area();
        let is_draw = is_full && node.depth > 0 && node.ply < MAX_PLY;
        let mut moves = match rules.enter_in_unit(node, node_type, &eval, tt_entry, first) {
            NodeEntry::Leaf(_) if is_draw => return DatapathReply::Leaf(Score(0)),
            NodeEntry::Decided(score) | NodeEntry::Leaf(score) => {
                return DatapathReply::Leaf(score);
            }
            NodeEntry::Expand(moves) if moves.node.depth == 0 && node.depth > 0 => {
                return DatapathReply::Razored;
            }
            NodeEntry::Expand(moves) => moves,
        };
        // At the root of the whole search, `hash_move` is the move that the host has searched.
        let top = match moves.is_root {
            true => self.select(context, &moves, None),
            false => {
                self.cache.next_move(&mut self.positions[context], node.side, moves.filter, None)
            }
        };
        moves.top_policy = top.map_or(0, |top| top.policy);
        moves
            .hash_move
            .take_if(|it| !moves.is_root && !self.positions[context].is_legal(it.spot, node.side));
        let is_pruned = |top| {
            moves.filter == MoveFilter::LinkedFours
                && !(moves.wants_more(rules) && moves.decide(rules, top) == MoveDecision::Search)
        };
        match top.filter(|&top| !moves.has_failed_high() && !is_pruned(top)) {
            Some(top) => DatapathReply::Expand(
                moves,
                moves.hash_move.filter(|_| !moves.is_root).unwrap_or(top.unscored()),
            ),
            None => DatapathReply::Leaf(moves.result().score),
        }
    }
}
