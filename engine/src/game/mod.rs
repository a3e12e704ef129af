//! The rules of the game, written plainly. The fast code elsewhere is tested against these.

mod board;
mod by_name;
mod diagram;
mod notation;
mod point;
mod record;
mod renju;
mod rules;
mod spot;
mod symmetry;
mod zobrist;

pub use board::Board;
pub use by_name::UnknownName;
pub use diagram::Diagram;
pub use notation::{NotationError, parse_moves, parse_points, parse_position};
pub use point::{Direction, MAX_MOVES, MAX_SIZE, MAX_TURNS, Move, Point, Stone};
pub use record::Game;
pub use renju::Foul;
pub use rules::{MoveError, Outcome, Rule, Rules, RulesError};
pub use spot::Spot;
pub use symmetry::Symmetry;
pub use zobrist::zobrist_key;
