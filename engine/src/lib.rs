//! Gomoku's rules, evaluation, search and solver. Nothing here does I/O.

mod accelerator;
mod bench;
mod board_time;
mod game;
mod model;
mod opening;
mod pattern;
mod player;
mod score;
mod scorer;
mod search;
mod set_up;
mod solver;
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
pub use model::ModelScorer;
pub use opening::{Act, Breach, Duty, NamedOpening, Procedure, Stage};
pub use pattern::{Force, Occupant, Pattern, Shape, Threat, Vicinity};
pub use player::{
    Aim, Engine, Level, Limits, Prospect, Question, Settings, Style, Swap2Choice, Thought,
    UnknownName,
};
pub use score::{MAX_PLY, Score};
pub use scorer::{Candidate, Filter, Report, Scorer, Spot, Threats};
pub use search::{
    Bound, Entry, Event, Margins, ModelAccelerator, Node, Observer, PLY, Pursuit, Row, Tuning,
    TuningError, UNIT_CHECK_BITS, UNIT_INDEX_BITS, schedule, stone_key,
};
pub use solver::{Means, Proof, Solution, solve, solve_roughly};
pub use weights::{Coefficients, Network, ShapeLanes, ShapeWeights, Table, Weights, WeightsError};
