//! Stones on a grid, with no move order, and the plain test for a winning line.

use super::point::{Direction, MAX_SIZE, Point, Stone};
use super::rules::Rules;

const SIDE: usize = MAX_SIZE as usize;

/// An arrangement of stones under some rules.
///
/// ```
/// use gomoku_engine::{Foul, Game, Rule, Rules, Stone};
/// let game = Game::parse(Rules::new(Rule::Renju, 15, 5).unwrap(), "h8i8j9j10//b").unwrap();
/// assert_eq!(game.board().foul("j8".parse().unwrap(), Stone::Black), Some(Foul::DoubleThree));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    rules: Rules,
    rows: [[Option<Stone>; SIDE]; SIDE],
}

impl Board {
    /// An empty board.
    pub fn new(rules: Rules) -> Self {
        Self { rules, rows: [[None; SIDE]; SIDE] }
    }

    /// The rules it is judged by.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The stone on `point`; none if the point is empty or off the board.
    #[inline]
    pub fn get(&self, point: Point) -> Option<Stone> {
        *self.rows.get(usize::from(point.row))?.get(usize::from(point.column))?
    }

    /// Places or removes a stone, whoever's turn it is.
    ///
    /// # Panics
    /// If `point` is off the largest board.
    #[inline]
    pub fn set(&mut self, point: Point, stone: Option<Stone>) {
        self.rows[usize::from(point.row)][usize::from(point.column)] = stone;
    }

    /// The points with no stone, row by row from `a1`.
    pub fn empty_points(&self) -> impl Iterator<Item = Point> {
        self.rules.points().filter(|&point| self.get(point).is_none())
    }

    /// The points that hold `stone`, row by row from `a1`.
    pub fn points_of(&self, stone: Stone) -> impl Iterator<Item = Point> {
        self.rules.points().filter(move |&point| self.get(point) == Some(stone))
    }

    /// Whether `stone` on `point` makes a winning line. What `point` holds now is ignored.
    pub fn wins(&self, point: Point, stone: Stone) -> bool {
        Direction::ALL.into_iter().any(|direction| self.wins_along(point, stone, direction))
    }

    /// The whole line, from end to end, that `stone` on `point` wins with.
    pub fn winning_line(&self, point: Point, stone: Stone) -> Option<Vec<Point>> {
        let direction = Direction::ALL
            .into_iter()
            .find(|&direction| self.wins_along(point, stone, direction))?;
        let (behind, ahead) = self.run(point, stone, direction);
        (-behind..=ahead).map(|steps| self.step(point, direction, steps)).collect()
    }

    pub(super) fn wins_along(&self, point: Point, stone: Stone, direction: Direction) -> bool {
        let (behind, ahead) = self.run(point, stone, direction);
        let (length, win) = (behind + 1 + ahead, i32::from(self.rules.win()));
        let rule = self.rules.rule();
        if length != win {
            return length > win && rule.overline_wins(stone);
        }
        let opposed = |steps| self.stone_along(point, direction, steps) == Some(!stone);
        !(rule.ends_can_block() && opposed(-behind - 1) && opposed(ahead + 1))
    }

    /// How many stones of `stone`'s colour touch `point` in an unbroken run behind and ahead.
    pub(super) fn run(&self, point: Point, stone: Stone, direction: Direction) -> (i32, i32) {
        let count = |sign: i32| {
            let own = |steps: &i32| self.stone_along(point, direction, sign * steps) == Some(stone);
            (1..).take_while(own).count() as i32
        };
        (count(-1), count(1))
    }

    pub(super) fn step(&self, point: Point, direction: Direction, steps: i32) -> Option<Point> {
        point.step(direction, steps, self.rules.size())
    }

    fn stone_along(&self, point: Point, direction: Direction, steps: i32) -> Option<Stone> {
        self.get(self.step(point, direction, steps)?)
    }
}
