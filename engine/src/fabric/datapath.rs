//! The model of the datapath: it evaluates a context's position, and selects its moves.

use super::cycles::CycleCount;
use super::transposition::UnitTable;
use super::unit_parameters::CONTEXTS;
use super::vcf::{UnitVcf, VcfVerdict};
use crate::eval::{MAX_PLY, MoveScores, Score, Weights};
use crate::position::{EvalCache, MoveFilter, Position, ScoredMove, SearchMove};
use crate::search::{
    ChildSearch, FirstMove, MoveLoop, Node, NodeEntry, NodeRules, TtEntry, VcfBoard,
};

/// The hash move comes before every move that has a policy score.
pub(super) const HASH_POLICY: u8 = MoveScores::MAX + 1;

/// A move in the datapath's pipeline. The tables are read when it is issued.
#[derive(Clone, Copy)]
pub(super) struct InFlight {
    pub search: ChildSearch,
    pub tt_entry: Option<TtEntry>,
    /// The move after it in its node, if the same command selects that.
    pub next_move: Option<ScoredMove>,
}

/// What the datapath's reply shows about a new node.
#[derive(Clone, Copy)]
pub(super) enum DatapathReply {
    /// It has ended, with this score.
    Leaf(Score),
    Expand(Expansion),
}

/// How a node that expands starts.
#[derive(Clone, Copy)]
pub(super) struct Expansion {
    pub moves: MoveLoop,
    /// Whether a VCF search comes before the first move.
    pub has_vcf: bool,
    /// At the horizon there is only the VCF search.
    pub first: Option<ScoredMove>,
}

/// The unit's state that outlasts a job.
pub(super) struct Datapath {
    /// One for each context.
    pub positions: Box<[Position; CONTEXTS]>,
    /// It only makes the model faster; the fabric has none.
    pub cache: EvalCache,
    pub table: UnitTable,
    vcf: UnitVcf,
    pub cycles: CycleCount,
    /// [`JobResult::digest`](crate::JobResult::digest) of the current job.
    pub digest: u32,
}

impl Datapath {
    pub fn new(weights: &Weights) -> Self {
        Self {
            positions: Box::new(std::array::from_fn(|_| Position::with_plain_fouls(weights))),
            cache: EvalCache::new(EvalCache::SMALL),
            table: UnitTable::new(),
            vcf: UnitVcf::new(weights.rules()),
            cycles: CycleCount::default(),
            digest: 0,
        }
    }

    /// Takes up `weights`, and empties the board and the transposition table.
    pub fn load(&mut self, weights: &Weights) {
        *self = Self { cycles: self.cycles, ..Self::new(weights) };
    }

    /// The VCF search of the context's `node`. Its first fours come from the selector's scan, which
    /// is of the position before the node's stone, if it `has_stone`.
    pub fn search_vcf(
        &mut self,
        context: usize,
        node: &Node,
        has_stone: bool,
        steps: i32,
    ) -> VcfVerdict {
        let position = &mut self.positions[context];
        let fours = position.fours_before(node.side, has_stone.into());
        self.vcf.search(position.stones(), node.side, &fours, steps)
    }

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
        let &InFlight { search: ChildSearch { child: node, node_type, .. }, tt_entry, .. } =
            in_flight;
        let (position, cache) = (&mut self.positions[context], &mut self.cache);
        let (game_rules, eval) = (position.rules(), cache.evaluate(position, node.side));
        // The fabric stores scores with an offset, which leaves their low 13 bits the same.
        let low_bits = eval.evaluation.0 as u32 % (1 << 13);
        self.digest = self.digest.rotate_left(1).wrapping_add(low_bits);

        // A node with an entry has had its VCF search.
        let has_vcf = rules.pruning.chase_steps > 0 && VcfBoard::serves(game_rules);
        let may_have_vcf = has_vcf && eval.own.four && tt_entry.is_none_or(|it| it.score.is_win());
        // Having no move comes before reverse futility pruning and razoring.
        let mut unless_stuck = |reply| {
            let moves = MoveLoop::full_width(node, node_type, &eval);
            let may_lack_moves = game_rules.rule().has_fouls(node.side)
                || position.stones().len() == game_rules.area();
            let lacks_moves = may_lack_moves
                && node.depth > 0
                && node.ply < MAX_PLY
                && cache.next_move(position, node.side, moves.filter, None).is_none();
            if lacks_moves { DatapathReply::Leaf(moves.result().score) } else { reply }
        };
        let only_vcf = |moves| DatapathReply::Expand(Expansion { moves, has_vcf, first: None });
        let mut moves = match rules.enter_in_unit(node, node_type, &eval, tt_entry, first) {
            NodeEntry::Decided(score) => return DatapathReply::Leaf(score),
            NodeEntry::Leaf(score) => return unless_stuck(DatapathReply::Leaf(score)),
            NodeEntry::Expand(razored) if razored.node.depth < node.depth => {
                return unless_stuck(match may_have_vcf {
                    true => only_vcf(razored),
                    false => DatapathReply::Leaf(razored.score),
                });
            }
            NodeEntry::Expand(moves) => moves,
        };
        // At the root of the whole search, `hash_move` is the move that the host has searched.
        let top = match moves.is_root {
            true => self.select(context, &moves, None),
            false => cache.next_move(position, node.side, moves.filter, None),
        };
        let Some(top) = top.filter(|_| !moves.has_failed_high()) else {
            return DatapathReply::Leaf(moves.result().score);
        };
        moves.top_policy = top.policy;
        moves.hash_move.take_if(|it| !moves.is_root && !self.positions[context].is_empty(it.spot));
        let ranked_first =
            |SearchMove { spot, four }| ScoredMove { policy: HASH_POLICY, spot, four };
        let first = moves.hash_move.filter(|_| !moves.is_root).map_or(top, ranked_first);

        // At the horizon there is a VCF search only if the selector has found a linked four. That
        // halves the pipeline's work, and loses 5% of the wins.
        match moves.filter {
            MoveFilter::LinkedFours if has_vcf => only_vcf(moves),
            MoveFilter::LinkedFours => DatapathReply::Leaf(moves.score),
            filter => {
                let has_vcf = filter.is_full_width() && may_have_vcf;
                DatapathReply::Expand(Expansion { moves, has_vcf, first: Some(first) })
            }
        }
    }
}
