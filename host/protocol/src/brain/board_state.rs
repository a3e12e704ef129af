//! The stones that the manager has sent.
//!
//! They are not kept as a [`Game`]: the rule may arrive after them, `BOARD` may list them in any
//! order, and `TAKEBACK` may name any of them.

use gomoku_engine::{Diagram, Game, Move, Point, Rules, Stone};

use crate::wire::{coordinates, numbers};

/// How Rapfi and the managers that follow it write a pass.
const PASS: [i64; 2] = [-1, -1];

/// The reason in an `ERROR` reply.
pub type CommandError = String;

#[derive(Clone)]
pub struct BoardState {
    size: u8,
    /// Black's and white's, each in the order given.
    stones: [Vec<Point>; 2],
    /// How many more stones black has than white when it is black's turn. Only a pass or a diagram
    /// makes this other than zero.
    black_lead: isize,
}

impl BoardState {
    pub fn empty(size: u8) -> Self {
        Self { size, stones: Default::default(), black_lead: 0 }
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn count(&self) -> usize {
        self.stones[0].len() + self.stones[1].len()
    }

    /// Parses `x,y`.
    pub fn parse_move(&self, text: &str) -> Result<Move, CommandError> {
        self.move_at(numbers(text).ok_or("expected a point as x,y")?)
    }

    pub fn move_at(&self, place @ [x, y]: [i64; 2]) -> Result<Move, CommandError> {
        let played = Point::from_top(x, y, self.size).map(Move::At);
        played.or((place == PASS).then_some(Move::Pass)).ok_or(format!("{x},{y} is off the board"))
    }

    /// A move as the protocol writes it.
    pub fn format_move(&self, played: Move) -> String {
        let [x, y] = PASS;
        played.point().map_or(format!("{x},{y}"), |point| coordinates(point, self.size))
    }

    fn surplus(&self) -> isize {
        self.stones[0].len() as isize - self.stones[1].len() as isize
    }

    fn to_move(&self) -> Stone {
        if self.surplus() > self.black_lead { Stone::White } else { Stone::Black }
    }

    fn set_to_move(&mut self, stone: Stone) {
        self.black_lead = self.surplus() - stone.index() as isize;
    }

    /// Moves for the side to move.
    pub fn play(&mut self, played: Move) -> Result<(), CommandError> {
        match played {
            Move::At(point) => return self.place(point, self.to_move()),
            Move::Pass => self.set_to_move(!self.to_move()),
        }
        Ok(())
    }

    pub fn place(&mut self, point: Point, stone: Stone) -> Result<(), CommandError> {
        if self.stones.iter().any(|stones| stones.contains(&point)) {
            return Err(format!("{} is already taken", coordinates(point, self.size)));
        }
        self.stones[stone.index()].push(point);
        Ok(())
    }

    pub fn take_back(&mut self, played: Move) -> Result<(), CommandError> {
        let Move::At(point) = played else { return self.play(Move::Pass) };
        let before = self.count();
        self.stones.iter_mut().for_each(|stones| stones.retain(|&stone| stone != point));
        if self.count() == before {
            return Err(format!("{} is empty", coordinates(point, self.size)));
        }
        Ok(())
    }

    /// `BOARD` gives owners and not colours, so our own stones were placed as black. This gives
    /// each side its true colour: from the counts in an ordinary game, and otherwise by making the
    /// owner of the first line black.
    pub fn assign_colours(&mut self, first_owner: Stone, has_pass: bool) {
        let own = match self.surplus() {
            0 if !has_pass => Stone::Black,
            -1 if !has_pass => Stone::White,
            _ => first_owner,
        };
        if own == Stone::White {
            self.stones.reverse();
        }
        self.set_to_move(own);
    }

    /// An unfinished game with this position. It is replayed as moves if their order allows, so
    /// that the search knows the last move, and otherwise set up as a diagram.
    pub fn game(&self, rules: Rules) -> Result<Game, CommandError> {
        let moves = (0..self.count()).map(|at| self.stones[at % 2].get(at / 2).copied());
        let played =
            moves.collect::<Option<Vec<_>>>().and_then(|it| Game::from_moves(rules, &it).ok());
        let diagram = Diagram { stones: self.stones.clone(), to_move: self.to_move() };
        let in_play = |game: &Game| game.outcome().is_none() && game.to_move() == diagram.to_move;
        let game = played.filter(in_play).or_else(|| Game::from_diagram(rules, &diagram).ok());
        game.filter(in_play).ok_or_else(|| "the game is over".into())
    }
}
