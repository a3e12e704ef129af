//! Gomoku's rules, evaluation, search and solver. Nothing here does I/O.

mod game;

pub use game::{
    Board, Direction, Foul, Game, MAX_SIZE, MoveError, NotationError, Outcome, Point, Rule, Rules,
    RulesError, Stone, parse_points,
};
