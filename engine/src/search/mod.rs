//! Alpha-beta search, from the root down.
//!
//! Each thread has a [`Searcher`]. [`root`] runs iterative deepening for the best move, and
//! [`multi_pv`] for several. Below the root, [`alpha_beta`] searches recursively, or hands a
//! subtree to a [`SearchUnit`]. Both follow the same rules: [`node_entry`] decides whether a node
//! ends at once, and [`move_loop`] which of its moves are searched, and how deeply.

mod alpha_beta;
mod board_clock;
mod move_loop;
mod multi_pv;
mod node;
mod node_entry;
mod node_rules;
mod principal_variation;
mod pruning;
mod request;
mod root;
mod search_unit;
mod searcher;
mod shared;
mod transposition;
mod tuning;
mod vcf;

pub use board_clock::{ARM_NODE_INSTRUCTIONS, BoardClock, arm_time};
pub(crate) use move_loop::{ChildSearch, MoveDecision, MoveLoop, NodeType};
pub(crate) use multi_pv::Ranking;
pub use node::{Node, NodeResult, PLY};
pub(crate) use node_entry::NodeEntry;
pub(crate) use node_rules::NodeRules;
pub use pruning::{DepthLimits, PruningTables};
pub(crate) use request::MAX_THREADS;
pub use request::{Aim, Limits, MultiPv, SearchResult};
pub(crate) use root::{MAX_DEPTH, Root, RootMove};
pub(crate) use search_unit::unit_knows_fouls;
pub use search_unit::{BOARD_HANDOFF, FirstMove, Job, JobResult, SearchUnit};
pub(crate) use searcher::{Searcher, ThreadData};
pub(crate) use shared::{JobRecord, SharedState};
pub(crate) use transposition::{Bound, TranspositionTable, TtEntry};
pub use tuning::{Tuning, TuningError};
pub use vcf::VcfStatus;
pub(crate) use vcf::{SpotSet, VcfBoard};
