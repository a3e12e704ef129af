//! What the search stores for a node, and for a move that is in the pipeline.

use crate::accelerator::prelude::*;

/// Added to both sides of the razor's comparison, so that alpha less the margin is not negative.
pub const RAZOR_OFFSET: u64 = 1 << 14;

/// A search to run, from the register page. It holds until the search ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Job {
    pub white: Bit,
    /// Stones since the root of the whole search.
    pub ply: Bits<PLY_W>,
    /// In quarter plies.
    pub depth: Bits<DEPTH_W>,
    pub alpha: Bits<SCORE_W>,
    pub beta: Bits<SCORE_W>,
    /// A move to try first, or one that the host has searched, if either flag says so.
    pub first_spot: Bits<SPOT_W>,
    pub first_four: Bit,
    pub first_is_hash_move: Bit,
    pub first_is_searched: Bit,
    /// It uses only the part of the table that is set aside for self-checks.
    pub self_check: Bit,
    pub budget: Bits<BUS_W>,
}

/// The search's parameters that need no table.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Costs {
    /// Quarter plies that a quiet move and a four cost, and the same against an open three.
    pub quiet: Bits<COST_W>,
    pub four: Bits<COST_W>,
    pub defence: Bits<COST_W>,
    pub delaying_four: Bits<COST_W>,
    pub pv_relief: Bits<COST_W>,
    /// Moves tried before a node in which all lose is assumed lost.
    pub losing_limit: Bits<MOVE_COUNT_W>,
    /// Points that a VCF search may test. With 0 there is none.
    pub vcf_steps: Bits<MOVE_COUNT_W>,
}

/// One search of one move, as the engine's `ChildSearch` without the child node.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct ChildSearch {
    pub spot: Bits<SPOT_W>,
    pub four: Bit,
    /// It has the full window and depth, so its score is final.
    pub full: Bit,
    /// It has a late move reduction.
    pub reduced: Bit,
}

/// Travels beside a command, and holds all that the context needs when the reply comes.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Sideband {
    pub context: Bits<CONTEXT_W>,
    /// The context waits for the reply.
    pub wants_reply: Bit,
    /// It is for the job's root, so no stone is played.
    pub job_root: Bit,
    /// The reply is for the host.
    pub query: Bit,
    pub search: ChildSearch,
    /// The child is a PV or cut node, not an all node.
    pub pv_or_cut: Bit,
    /// The child's window, depth and ply. The planner gets the parent's, but for the job's root.
    pub alpha: Bits<SCORE_W>,
    pub beta: Bits<SCORE_W>,
    pub depth: Bits<DEPTH_W>,
    pub ply: Bits<PLY_W>,
    /// The parent needs its next move, which the next three fields describe.
    pub selects: Bit,
    pub filter: MoveFilter,
    pub after_score: Bits<MOVE_SCORE_W>,
    pub skip: Bits<SPOT_W>,
}

/// What only the planner needs to work out a child.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Plan {
    pub pv: Bit,
    /// Moves begun before this one.
    pub tried: Bits<MOVE_COUNT_W>,
    /// The move score of the node's best-ranked move.
    pub top_score: Bits<MOVE_SCORE_W>,
}

/// A node that is trying its moves: the engine's `MoveLoop`, and what its contexts need to share
/// it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct StackFrame {
    pub alpha: Bits<SCORE_W>,
    pub beta: Bits<SCORE_W>,
    /// The best so far.
    pub score: Bits<SCORE_W>,
    pub depth: Bits<DEPTH_W>,
    pub filter: MoveFilter,
    /// It has a null window and is expected to fail high.
    pub cut_node: Bit,
    /// It tries all moves or all defences, and so is above the horizon.
    pub full_width: Bit,
    /// It is the root of the host's whole search.
    pub root: Bit,
    /// It is the root, or its window was more than a point wide.
    pub pv: Bit,
    /// Its score is above the alpha that it started with.
    pub raised: Bit,
    /// Its window does not ask for a proof, so it need not try every move to count as lost.
    pub may_assume_loss: Bit,
    /// It is deep enough to be a split point.
    pub may_split: Bit,
    /// One of its moves has a score.
    pub has_score: Bit,
    /// One is in a re-search, and may well cut the node off, so no other move starts.
    /// Starting one would save 0.4 cycles a node, and waste as many nodes as that gained.
    pub in_re_search: Bit,
    /// The hash move, which the selector is to skip, or 255.
    pub hash_move: Bits<SPOT_W>,
    pub top_score: Bits<MOVE_SCORE_W>,
    /// Move-count pruning: the least score of a further move and the most moves, unless all lose.
    pub least_score: Bits<MOVE_SCORE_W>,
    pub move_limit: Bits<MOVE_COUNT_W>,
    pub tried: Bits<MOVE_COUNT_W>,
    /// Moves started and not yet finished.
    pub unfinished: Bits<CONTEXT_W>,
    /// The last move that raised alpha, or 255.
    pub best_spot: Bits<SPOT_W>,
    pub best_four: Bit,
    pub next_move: Move,
    /// The search in its parent that it answers.
    pub parent_search: ChildSearch,
}

/// A child's score on its way to its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct ChildResult {
    /// It is no child's, but that of the parent's own VCF search, which counts as a move before the
    /// first.
    pub is_vcf: Bit,
    pub search: ChildSearch,
    /// Both are from the child's side.
    pub score: Bits<SCORE_W>,
    pub beta: Bits<SCORE_W>,
}

/// A node that has ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct FinishedNode {
    pub valid: Bit,
    pub context: Bits<CONTEXT_W>,
    /// It is the job's root.
    pub of_job: Bit,
    /// The moves that it has not tried are taken to lose.
    pub assumes_loss: Bit,
    /// It leaves an entry in the transposition table.
    pub stores: Bit,
    pub raised: Bit,
    pub child_result: ChildResult,
    pub depth: Bits<STORED_DEPTH_W>,
    pub ply: Bits<PLY_W>,
    pub best_spot: Bits<SPOT_W>,
    pub best_four: Bit,
}

/// The engine's `TtEntry`. One with both bounds is exact, and one with neither is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct TtEntry {
    /// With any distance to the end counted from the entry's own position.
    pub score: Bits<SCORE_W>,
    pub lower_bound: Bit,
    pub upper_bound: Bit,
    pub depth: Bits<STORED_DEPTH_W>,
    pub spot: Bits<SPOT_W>,
    pub four: Bit,
}

/// What the transposition table and the job's first move say about a child.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct ProbeResult {
    /// The entry ends the node, with `score`.
    pub cutoff: Bit,
    pub score: Bits<SCORE_W>,
    /// There is an entry, and it is no win. So the child's VCF search has failed before.
    pub has_no_vcf: Bit,
    /// 255 is none.
    pub hash_move: Bits<SPOT_W>,
    pub hash_move_four: Bit,
    /// The host has searched the hash move, and the node is the root.
    pub first_is_searched: Bit,
}

/// All that is known of a child before its evaluation and its first move arrive.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct DecodedNode {
    /// It is a leaf whatever those are, and its frame has its score.
    pub settled: Bit,
    /// Stand pat or reverse futility: it ends on an evaluation of at least this.
    pub cutoff_at: Bits<WIDE_SCORE_W>,
    /// Razoring: it drops to the horizon if its evaluation plus [`RAZOR_OFFSET`] is at most this.
    pub razor_at: Bits<WIDE_SCORE_W>,
    /// If it expands, it starts with a VCF search.
    pub has_vcf: Bit,
    pub gap_limit: Bits<MOVE_SCORE_W>,
    pub hash_move_four: Bit,
    pub own: Threats,
    pub foe: Threats,
    /// Its stack frame, but for the fields that depend on those two.
    pub frame: StackFrame,
}
