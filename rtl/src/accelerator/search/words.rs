//! What the search keeps of a node, and of a move on its way through the datapath.

use crate::accelerator::words::{Filter, Move, Threats};
use crate::prelude::*;

/// Added to both sides of the razor's comparison, so that alpha less the margin is not negative.
pub const RAZOR_OFFSET: u64 = 1 << 14;

/// A search to run, from the register page. It holds until the search ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Job {
    pub white: Bit,
    /// Stones since the root of the whole search.
    pub ply: Bits<7>,
    /// In quarter plies.
    pub depth: Bits<10>,
    pub alpha: Bits<14>,
    pub beta: Bits<14>,
    /// The engine's `Lead`, if either flag is set.
    pub lead_spot: Bits<8>,
    pub lead_four: Bit,
    pub lead_first: Bit,
    pub lead_after: Bit,
    /// It uses only the hash table's corner.
    pub rehearsal: Bit,
    pub budget: Bits<32>,
}

/// The margins that are no table.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Costs {
    /// Quarter plies that a quiet move and a four cost, and the same against an open three.
    pub quiet: Bits<5>,
    pub four: Bits<5>,
    pub defence: Bits<5>,
    pub stalling: Bits<5>,
    pub principal_relief: Bits<5>,
    /// Quarter plies off a deep node that has no hash move.
    pub unhashed: Bits<4>,
    pub corrects: Bit,
    pub losing_limit: Bits<8>,
    pub least_four_score: Bits<7>,
}

/// One search of one move, as the engine's `Attempt` but for the child.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Attempt {
    pub spot: Bits<8>,
    pub four: Bit,
    /// It has the whole window and depth, so its score is final.
    pub whole: Bit,
    /// It is less deep than that.
    pub reduced: Bit,
}

/// Travels beside an order, and holds all that its reply needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Ticket {
    pub context: Bits<3>,
    /// The context waits for the reply.
    pub awaited: Bit,
    /// It is for the job's own node, so no stone is played and the attempt is the job's lead.
    pub opening: Bit,
    /// The reply is for the host.
    pub query: Bit,
    pub attempt: Attempt,
    /// The child is not expected to fail low.
    pub matters: Bit,
    /// The child's. The planner gets the parent's, unless the [`Plan`] says otherwise.
    pub alpha: Bits<14>,
    pub beta: Bits<14>,
    pub depth: Bits<10>,
    pub ply: Bits<7>,
    /// The parent needs its next move, which these three describe.
    pub selects: Bit,
    pub filter: Filter,
    pub after_score: Bits<7>,
    pub skip: Bits<8>,
}

/// What only the planner needs to work out a child.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Plan {
    /// The ticket already has the child's window and depth.
    pub ready: Bit,
    pub principal: Bit,
    /// Moves begun before this one.
    pub tried: Bits<8>,
    pub top_score: Bits<7>,
}

/// A node that is trying its moves: the engine's `Frame`, and what its contexts need to share it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Frame {
    pub alpha: Bits<14>,
    pub beta: Bits<14>,
    /// The best so far.
    pub score: Bits<14>,
    pub evaluation: Bits<14>,
    pub depth: Bits<10>,
    pub filter: Filter,
    /// It is a scout that should reach beta.
    pub expects_cut: Bit,
    /// It tries all moves or all defences.
    pub broad: Bit,
    pub root: Bit,
    /// It is the root, or its window was more than a point wide.
    pub principal: Bit,
    /// Its score is above the alpha that it started with.
    pub raised: Bit,
    /// Its window does not ask for a proof.
    pub may_give_up: Bit,
    /// It is deep enough to share.
    pub shareable: Bit,
    /// One of its moves has a score.
    pub answered: Bit,
    /// One is being searched again, and may well end the node.
    pub rechecking: Bit,
    /// The move that is not to be selected, or 255.
    pub hint: Bits<8>,
    pub top_score: Bits<7>,
    /// The least score of a further move and the most moves, unless all lose.
    pub least_score: Bits<7>,
    pub move_limit: Bits<8>,
    pub tried: Bits<8>,
    pub unfinished: Bits<3>,
    /// The last move that raised alpha, or 255.
    pub best_spot: Bits<8>,
    pub best_four: Bit,
    pub upcoming: Move,
    /// The search of its parent's that it answers.
    pub way_in: Attempt,
}

/// A child's value on its way to its parent.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Outcome {
    pub attempt: Attempt,
    /// Both are the child's own.
    pub score: Bits<14>,
    pub beta: Bits<14>,
}

/// A node that has ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Ending {
    pub happens: Bit,
    pub context: Bits<3>,
    pub of_job: Bit,
    /// The moves that it has not tried are taken to lose.
    pub gives_up: Bit,
    pub stores: Bit,
    pub raised: Bit,
    pub outcome: Outcome,
    pub evaluation: Bits<14>,
    pub depth: Bits<8>,
    pub ply: Bits<7>,
    pub best_spot: Bits<8>,
    pub best_four: Bit,
}

/// The engine's `Entry`. One that is neither kind of bound is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Entry {
    /// With any distance to the end counted from the entry's own position.
    pub score: Bits<14>,
    pub at_least: Bit,
    pub at_most: Bit,
    pub depth: Bits<8>,
    pub spot: Bits<8>,
    pub four: Bit,
}

/// What the hash table and the job's lead say of a child.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Recalled {
    /// The entry ends the node, with `score`.
    pub cutoff: Bit,
    pub score: Bits<14>,
    /// What the child has for all its moves, which is less if it should have had a hint.
    pub depth: Bits<10>,
    /// 255 is none.
    pub hint: Bits<8>,
    pub hint_four: Bit,
    /// The hint has been searched, and the node is the root.
    pub lead_after: Bit,
}

/// All that is known of a child before its evaluation and its first move are.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Dossier {
    /// Its frame's score is its value, whatever those are.
    pub settled: Bit,
    /// It ends on an evaluation of at least this.
    pub stand_at: Bits<15>,
    /// It has only fours if its evaluation plus [`RAZOR_OFFSET`] is at most this.
    pub razor_at: Bits<15>,
    /// It ends unless its first move scores at least this.
    pub least_first: Bits<8>,
    pub gap_limit: Bits<7>,
    pub hint_four: Bit,
    pub own: Threats,
    pub foe: Threats,
    /// As it would start, but for what depends on those two.
    pub frame: Frame,
}
