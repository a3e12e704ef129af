//! A game in progress: its moves and its outcome.

use std::fmt;

use super::board::Board;
use super::diagram::Diagram;
use super::notation::{NotationError, parse_position};
use super::point::{Move, Point, Stone};
use super::rules::{MoveError, Outcome, Rules};
use super::spot::Spot;
use super::symmetry::Symmetry;

/// A game: the diagram that it starts from, its moves and passes in order, and its outcome.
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
    start: Diagram,
    history: Vec<Move>,
    /// `history` without its passes.
    moves: Vec<Point>,
    outcome: Option<Outcome>,
}

impl Game {
    /// A game on the empty board, with black to move.
    pub fn new(rules: Rules) -> Self {
        let (board, start) = (Board::new(rules), Diagram::default());
        Self { board, start, history: Vec::new(), moves: Vec::new(), outcome: None }
    }

    /// A game that starts from `diagram`. It is over already if a side has a line.
    ///
    /// # Errors
    /// If a stone is off the board or shares its point.
    pub fn from_diagram(rules: Rules, diagram: &Diagram) -> Result<Self, MoveError> {
        let board = diagram.board(rules)?;
        let (start, outcome) = (Diagram::of(&board, diagram.to_move), diagram.outcome(&board));
        Ok(Self { board, start, outcome, history: Vec::new(), moves: Vec::new() })
    }

    /// [Replays](Game::replay) `moves` from the empty board.
    ///
    /// # Errors
    /// Names the first move that cannot be played.
    pub fn from_moves(rules: Rules, moves: &[Point]) -> Result<Self, NotationError> {
        Self::new(rules).replayed(moves.iter().copied().map(Move::At))
    }

    /// Replays a position such as `h8i9`, or any other that [`parse_position`] reads.
    ///
    /// # Errors
    /// Names the first piece that is not a move or cannot be played.
    pub fn parse(rules: Rules, position: &str) -> Result<Self, NotationError> {
        let (diagram, moves) = parse_position(position)?;
        let start = Self::from_diagram(rules, &diagram);
        start.map_err(|cause| NotationError::Illegal { number: 0, cause })?.replayed(moves)
    }

    /// The game after each of `moves` has been [replayed](Game::replay).
    ///
    /// # Errors
    /// Names the first move that cannot be played.
    pub fn replayed(
        mut self,
        moves: impl IntoIterator<Item = Move>,
    ) -> Result<Self, NotationError> {
        for played in moves {
            let number = self.history.len() + 1;
            self.replay(played).map_err(|cause| NotationError::Illegal { number, cause })?;
        }
        Ok(self)
    }

    /// The rules in force.
    pub const fn rules(&self) -> Rules {
        self.board.rules()
    }

    /// The current board.
    pub const fn board(&self) -> &Board {
        &self.board
    }

    /// The stones that were set up before the first move, and who had that move.
    pub const fn start(&self) -> &Diagram {
        &self.start
    }

    /// The stones played so far, in order. Set-up stones and passes are not among them, so only
    /// [`Game::turns`] and [`Game::stones`] tell their colours.
    pub fn moves(&self) -> &[Point] {
        &self.moves
    }

    /// The moves and passes so far, in order.
    pub fn history(&self) -> &[Move] {
        &self.history
    }

    /// The moves and passes so far, each with the colour that made it.
    pub fn turns(&self) -> impl DoubleEndedIterator<Item = (Stone, Move)> + ExactSizeIterator {
        self.history.iter().enumerate().map(|(index, &played)| (self.mover(index), played))
    }

    /// Every stone on the board: those set up, and then those played, in order.
    pub fn stones(&self) -> impl DoubleEndedIterator<Item = (Point, Stone)> {
        let played = self.turns().filter_map(|(stone, played)| Some((played.point()?, stone)));
        self.start.iter().chain(played)
    }

    /// How many stones are on the board.
    pub fn stone_count(&self) -> usize {
        self.start.stones[0].len() + self.start.stones[1].len() + self.moves.len()
    }

    /// Whether [`Game::moves`] is the whole game: black began on the empty board and nobody passed.
    pub fn is_plain(&self) -> bool {
        self.start == Diagram::default() && self.history.len() == self.moves.len()
    }

    /// Whose turn it is.
    pub fn to_move(&self) -> Stone {
        self.mover(self.history.len())
    }

    fn mover(&self, turns_before: usize) -> Stone {
        Stone::after(self.start.to_move.index() + turns_before)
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
            (self.stone_count() + 1 == rules.area()).then_some(Outcome::Draw)
        };
        self.board.set(point, Some(stone));
        self.moves.push(point);
        self.history.push(Move::At(point));
        Ok(())
    }

    /// Gives the turn to the other side. Once the game is over it does nothing.
    pub fn pass(&mut self) {
        if self.outcome.is_none() {
            self.history.push(Move::Pass);
        }
    }

    /// Plays a move from a game record. Unlike in [`Game::play`], a foul ends the game only if it
    /// is the last move. If the record goes on, white did not claim the foul, or the moves list a
    /// diagram in an arbitrary order.
    ///
    /// # Errors
    /// As [`Game::play`].
    pub fn replay(&mut self, played: Move) -> Result<(), MoveError> {
        let is_foul = self.is_lost_by_foul();
        let unclaimed = self.outcome.take_if(|_| is_foul);
        let Move::At(point) = played else {
            self.pass();
            return Ok(());
        };
        self.play(point).inspect_err(|_| self.outcome = self.outcome.or(unclaimed))
    }

    /// Whether the last move was a foul, which ended the game.
    pub fn is_lost_by_foul(&self) -> bool {
        !self.moves.is_empty() && self.outcome == Some(Outcome::Win(self.to_move()))
    }

    /// Lets the last move stand if it was a foul, as when white does not claim it.
    pub fn waive_foul(&mut self) {
        if self.is_lost_by_foul() {
            self.outcome = (self.stone_count() == self.rules().area()).then_some(Outcome::Draw);
        }
    }

    /// Takes back the last move or pass, if there is one.
    pub fn take_back(&mut self) -> Option<Move> {
        let played = self.history.pop()?;
        if let Move::At(point) = played {
            self.moves.pop();
            self.board.set(point, None);
        }
        self.outcome = None;
        Some(played)
    }

    /// Takes back the last stone that was played, if there is one, and any passes since.
    pub fn undo(&mut self) -> Option<Point> {
        self.moves.last()?;
        std::iter::from_fn(|| self.take_back()).find_map(Move::point)
    }

    /// The game as it stood after `turns` moves and passes.
    pub fn after(&self, turns: usize) -> Self {
        let mut game = self.clone();
        while game.history.len() > turns {
            game.take_back();
        }
        game
    }

    /// The same game, rotated or reflected on its board.
    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        let image = |point: &Point| symmetry.point(*point, self.rules().size());
        let stones = self.start.stones.each_ref().map(|it| it.iter().map(image).collect());
        let start = Self::from_diagram(self.rules(), &Diagram { stones, ..self.start });
        let moves = self.history.iter().map(|it| it.point().map_or(*it, |at| Move::At(image(&at))));
        let game = start.ok().and_then(|start| start.replayed(moves).ok());
        Self { outcome: self.outcome, ..game.expect("every rule is symmetric") }
    }

    /// Every stone with its spot, in the order of [`Game::stones`].
    pub(crate) fn spots(&self) -> impl DoubleEndedIterator<Item = (Spot, Stone)> {
        self.stones().map(|(point, stone)| (Spot::of(point, self.rules()), stone))
    }

    /// Whether a pass or a diagram has given the move to white after an even number of stones, or
    /// to black after an odd number.
    pub(crate) fn is_parity_flipped(&self) -> bool {
        self.to_move() != Stone::after(self.stone_count())
    }

    /// The line that won: the last move's, or one that was set up.
    pub fn winning_line(&self) -> Option<Vec<Point>> {
        let Outcome::Win(winner) = self.outcome? else { return None };
        let latest = if self.moves.is_empty() { usize::MAX } else { 1 };
        let mut own = self.stones().rev().take(latest).filter(|&(_, stone)| stone == winner);
        own.find_map(|(point, _)| self.board.winning_line(point, winner))
    }

    /// A point where the side to move wins at once.
    pub fn winning_move(&self) -> Option<Point> {
        self.board.empty_points().find(|&point| self.board.wins(point, self.to_move()))
    }

    /// The points that renju forbids to the side to move.
    pub fn forbidden(&self) -> Vec<Point> {
        let barred = |&point: &Point| self.board.foul(point, self.to_move()).is_some();
        match self.outcome {
            None => self.board.empty_points().filter(barred).collect(),
            Some(_) => Vec::new(),
        }
    }
}

impl fmt::Display for Game {
    /// The diagram, if there is one, and the moves run together, as [`Game::parse`] reads them.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.start != Diagram::default() {
            write!(f, "{}{}", self.start, if self.history.is_empty() { "" } else { "/" })?;
        }
        for (index, played) in self.history.iter().enumerate() {
            let parted = index > 0 && self.history[index - 1..=index].contains(&Move::Pass);
            write!(f, "{}{played}", if parted { "," } else { "" })?;
        }
        Ok(())
    }
}
