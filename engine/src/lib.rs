//! Gomoku's rules, evaluation, search and solver. Nothing here does I/O.

mod accelerator;
mod bench;
mod bits;
mod board_time;
mod game;
mod keys;
mod model;
mod names;
mod node;
mod observer;
mod opening;
mod pattern;
mod player;
mod question;
pub mod schedule;
mod score;
mod scorer;
mod search;
mod set_up;
mod solver;
mod tuning;
mod weights;

pub use accelerator::{
    Accelerator, Answer, BOARD_HANDOFF, Found, Job, Lead, Verdict, fabric_serves,
};
pub use bench::Signature;
pub use board_time::{ARM_NODE_INSTRUCTIONS, BoardClock, CycleCount, arm_time};
pub use game::{
    Board, Diagram, Direction, Foul, Game, MAX_MOVES, MAX_SIZE, MAX_TURNS, Move, MoveError,
    NotationError, Outcome, Point, Rule, Rules, RulesError, Stone, parse_moves, parse_points,
    parse_position,
};
pub use keys::stone_key;
pub use model::ModelScorer;
pub use names::UnknownName;
pub use node::{Node, PLY};
pub use observer::{Event, Observer};
pub use opening::{Act, Breach, Duty, NamedOpening, Procedure, Stage};
pub use pattern::{Force, Occupant, Pattern, Shape, Threat, Vicinity};
pub use player::{Engine, Level, Prospect, Settings, Style, Swap2Choice};
pub use question::{Aim, Limits, Question, Thought};
pub use score::{MAX_PLY, Score};
pub use scorer::{Candidate, Filter, Report, Scorer, Spot, Threats};
pub use search::{Bound, Entry, ModelAccelerator, Pursuit, UNIT_CHECK_BITS, UNIT_INDEX_BITS};
pub use solver::{Means, Proof, Solution, solve, solve_roughly};
pub use tuning::{Margins, Row, Tuning, TuningError};
pub use weights::{Coefficients, Network, ShapeLanes, ShapeWeights, Table, Weights, WeightsError};
