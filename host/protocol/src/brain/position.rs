//! The stones that the manager has told us of.
//!
//! They are not kept as a [`Game`]: the rule may arrive after them, `BOARD` may list them in any
//! order, and `TAKEBACK` may name any of them.

use gomoku_engine::{Game, Point, Rules, Stone};

use crate::wire::{coordinates, numbers};

/// Orders tried before a position counts as already won. One in two fits an overline or a blocked
/// five, so a position with several of them still finds one.
const ORDERS: usize = 500;

/// The reason in an `ERROR` reply.
pub type Refusal = String;

#[derive(Clone)]
pub struct Position {
    size: u8,
    /// Black's and white's, each in the order given.
    stones: [Vec<Point>; 2],
}

impl Position {
    pub fn empty(size: u8) -> Self {
        Self { size, stones: Default::default() }
    }

    pub fn size(&self) -> u8 {
        self.size
    }

    pub fn count(&self) -> usize {
        self.stones[0].len() + self.stones[1].len()
    }

    /// The point that `x,y` names.
    pub fn point(&self, text: &str) -> Result<Point, Refusal> {
        self.point_at(numbers(text).ok_or("expected a point as x,y")?)
    }

    pub fn point_at(&self, [x, y]: [i64; 2]) -> Result<Point, Refusal> {
        Point::from_top(x, y, self.size).ok_or_else(|| format!("{x},{y} is off the board"))
    }

    /// Adds a stone for the side to move.
    pub fn play(&mut self, point: Point) -> Result<(), Refusal> {
        let white_to_move = self.stones[0].len() > self.stones[1].len();
        self.place(point, Stone::BOTH[usize::from(white_to_move)])
    }

    pub fn place(&mut self, point: Point, stone: Stone) -> Result<(), Refusal> {
        if self.stones.iter().any(|stones| stones.contains(&point)) {
            return Err(format!("{} is already taken", coordinates(point, self.size)));
        }
        self.stones[stone.index()].push(point);
        Ok(())
    }

    pub fn take_back(&mut self, point: Point) -> Result<(), Refusal> {
        let before = self.count();
        self.stones.iter_mut().for_each(|stones| stones.retain(|&stone| stone != point));
        if self.count() == before {
            return Err(format!("{} is empty", coordinates(point, self.size)));
        }
        Ok(())
    }

    /// Where the stones placed as black are those of the side to move, gives each side its true
    /// colour.
    pub fn colour_by_counts(&mut self) -> Result<(), Refusal> {
        let [own, opponent] = self.stones.each_ref().map(Vec::len);
        match opponent.checked_sub(own) {
            Some(0) => {}
            Some(1) => self.stones.reverse(),
            _ => return Err(format!("it is not my turn with {own} stones against {opponent}")),
        }
        Ok(())
    }

    /// A game in play that reaches this position.
    pub fn game(&self, rules: Rules) -> Result<Game, Refusal> {
        let [black, white] = self.stones.each_ref().map(Vec::len);
        if !(white..=white + 1).contains(&black) {
            return Err(format!("no game has {black} black stones and {white} white"));
        }
        // In the wrong order, an overline or a blocked five passes through a win on its way.
        let (mut stones, mut rng) = (self.stones.clone(), fastrand::Rng::with_seed(0));
        for _ in 0..ORDERS {
            let moves: Vec<_> = (0..self.count()).map(|at| stones[at % 2][at / 2]).collect();
            match Game::from_moves(rules, &moves) {
                Ok(game) if game.outcome().is_none() => return Ok(game),
                _ => stones.iter_mut().for_each(|stones| rng.shuffle(stones)),
            }
        }
        Err("the game is over".into())
    }
}
