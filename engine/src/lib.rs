//! Gomoku's rules, evaluation, search and solver. Nothing here does I/O.
//!
//! Start with [`Game`] and [`Engine`]. Each module uses only those above it in this table.
//!
//! | Module | Holds |
//! |---|---|
//! | `game` | the rules, written plainly: [`Game`], [`Board`], notation, Zobrist keys |
//! | `opening` | tournament opening procedures: [`Stage`]; the built-in [`OpeningBook`] |
//! | `pattern` | line [`Pattern`]s, the [`Shape`]s that they make, and bitboards |
//! | `eval` | the [`Evaluator`] trait, the small NNUE and its [`Weights`] |
//! | `position` | [`Position`]: incremental patterns, threats and move generation |
//! | `search` | alpha-beta, the VCF search, and the interface to a [`SearchUnit`] |
//! | `solver` | proofs of forced wins, for [`Engine::solve`] |
//! | `fabric` | [`UnitModel`], a bit-exact model of the FPGA's search unit, and the checks on it |
//! | `player` | [`Engine`]: threads, time management, levels and styles |
//!
//! | Term | Means |
//! |---|---|
//! | four, open three | a line that is one stone from five; one that can become a four with both ends open |
//! | fork | a move that makes two open threes, or a four and an open three |
//! | VCF, VCT | victory by continuous fours; by continuous threats: fours, and moves that threaten a VCF, such as open threes |
//! | point, spot | an intersection: as a column and a row; as an array index |
//! | own, foe | of the side to move; of its opponent |
//! | policy score | the evaluator's estimate of how good a move is, which orders the moves |
//! | fabric | the FPGA's programmable logic |

mod eval;
mod fabric;
mod game;
mod opening;
mod pattern;
mod player;
mod position;
mod search;
mod solver;

pub use eval::{
    Cell, Evaluator, Feature, LargeLayer, LargeNetwork, LargeWeights, Lines, MAX_PLY, MoveScores,
    Network, PatternValues, Score, ShapeChannels, ShapeTable, ShapeWeights, Weights, WeightsError,
};
pub use fabric::{CycleCount, UnitModel, UnitVcf, VcfVerdict, fabric_serves, unit_parameters};
pub use game::{
    Board, Diagram, Direction, Foul, Game, MAX_MOVES, MAX_SIZE, MAX_TURNS, Move, MoveError,
    NotationError, Outcome, Point, Rule, Rules, RulesError, Spot, Stone, Symmetry, UnknownName,
    parse_moves, parse_points, parse_position, zobrist_key,
};
pub use opening::{
    Act, BookEntry, Duty, NamedOpening, OpeningBook, OpeningError, Procedure, Stage,
    duplicate_fifths,
};
pub use pattern::{Features, Force, Occupant, Pattern, Shape, Threat, Threats, Vicinity};
pub use player::{Engine, Goal, Level, MoveInfo, NetworkChoice, Settings, Signature, Style};
pub use position::{MoveFilter, Position, ScoredMove, Scorer, StaticEval};
pub use search::{
    ARM_NODE_INSTRUCTIONS, Aim, BOARD_HANDOFF, BoardClock, DepthLimits, FirstMove, Job, JobResult,
    Limits, MultiPv, Node, NodeResult, PLY, PruningTables, SearchResult, SearchUnit, Tuning,
    TuningError, VcfStatus, arm_time,
};
pub use solver::{Problem, Proof, ProofNode, ProofTree, Solution, SolveMode};
