//! The rules of the game, written plainly. The fast code elsewhere is tested against these.

mod board;
mod notation;
mod point;
mod renju;
mod rules;

use std::fmt;

pub use board::Board;
pub use notation::{NotationError, parse_points};
pub use point::{Direction, MAX_MOVES, MAX_SIZE, Point, Stone};
pub use renju::Foul;
pub use rules::{Rule, Rules, RulesError};

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This side won.
    Win(Stone),
    /// Nobody won.
    Draw,
}

impl fmt::Display for Outcome {
    /// `black`, `white` or `draw`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Win(stone) => stone.fmt(f),
            Self::Draw => f.pad("draw"),
        }
    }
}

/// Why a stone cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum MoveError {
    #[error("{point} is off the {size}x{size} board")]
    OffBoard { point: Point, size: u8 },
    #[error("{0} is already taken")]
    Occupied(Point),
    #[error("{0} comes after the end of the game")]
    GameOver(Point),
}

/// A game: its moves in order, black first, and how it stands.
///
/// ```
/// use gomoku_engine::{Game, Outcome, Rules, Stone};
/// let mut game = Game::parse(Rules::default(), "h8a1i8a2j8a3k8a4l8").unwrap();
/// assert_eq!(game.outcome(), Some(Outcome::Win(Stone::Black)));
/// game.undo();
/// assert_eq!(game.outcome(), None);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    board: Board,
    moves: Vec<Point>,
    outcome: Option<Outcome>,
}

impl Game {
    /// A game with no moves yet.
    pub fn new(rules: Rules) -> Self {
        Self { board: Board::new(rules), moves: Vec::new(), outcome: None }
    }

    /// Replays `moves`. A foul ends the game only as the last of them: one that white played on
    /// from went unclaimed, or comes from a diagram listed in some other order than it was played.
    ///
    /// # Errors
    /// Names the first move that cannot be played.
    pub fn from_moves(rules: Rules, moves: &[Point]) -> Result<Self, NotationError> {
        let mut game = Self::new(rules);
        for (&point, number) in moves.iter().zip(1..) {
            if game.outcome == Some(Outcome::Win(game.to_move())) {
                game.outcome = None;
            }
            game.play(point).map_err(|cause| NotationError::Illegal { number, cause })?;
        }
        Ok(game)
    }

    /// Replays a position such as `h8i9`.
    ///
    /// # Errors
    /// Names the first piece that is not a point or cannot be played.
    pub fn parse(rules: Rules, position: &str) -> Result<Self, NotationError> {
        Self::from_moves(rules, &parse_points(position)?)
    }

    /// The rules in force.
    pub const fn rules(&self) -> Rules {
        self.board.rules()
    }

    /// The stones as they lie.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The moves so far, black first.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Stone {
        Stone::after(self.moves.len())
    }

    /// The result, once there is one.
    pub const fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// Plays for the side to move. A foul is accepted and loses the game.
    ///
    /// # Errors
    /// If the game is over or the point is taken or off the board; the game is then unchanged.
    pub fn play(&mut self, point: Point) -> Result<(), MoveError> {
        let (rules, stone) = (self.rules(), self.to_move());
        if !rules.contains(point) {
            return Err(MoveError::OffBoard { point, size: rules.size() });
        } else if self.outcome.is_some() {
            return Err(MoveError::GameOver(point));
        } else if self.board.get(point).is_some() {
            return Err(MoveError::Occupied(point));
        }
        self.outcome = if self.board.wins(point, stone) {
            Some(Outcome::Win(stone))
        } else if self.board.foul(point, stone).is_some() {
            Some(Outcome::Win(!stone))
        } else {
            (self.moves.len() + 1 == rules.area()).then_some(Outcome::Draw)
        };
        self.board.set(point, Some(stone));
        self.moves.push(point);
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Point> {
        let point = self.moves.pop()?;
        self.board.set(point, None);
        self.outcome = None;
        Some(point)
    }

    /// The line that the last move won with.
    pub fn winning_line(&self) -> Option<Vec<Point>> {
        self.board.winning_line(*self.moves.last()?, !self.to_move())
    }

    /// A point where the side to move wins at once.
    pub fn winning_move(&self) -> Option<Point> {
        self.board.empty_points().find(|&point| self.board.wins(point, self.to_move()))
    }

    /// The points barred to the side to move.
    pub fn forbidden(&self) -> Vec<Point> {
        let barred = |&point: &Point| self.board.foul(point, self.to_move()).is_some();
        match self.outcome {
            None => self.board.empty_points().filter(barred).collect(),
            Some(_) => Vec::new(),
        }
    }
}

impl fmt::Display for Game {
    /// The moves run together, as [`Game::parse`] reads them.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.moves.iter().try_for_each(|point| write!(f, "{point}"))
    }
}
