//! The interface between a position and whatever evaluates it.

use super::weights::ShapeTable;
use crate::game::{Spot, Stone};
use crate::pattern::{Features, Shape};

/// Gives a position its value, and its moves their policy scores.
///
/// A [`Position`](crate::Position) keeps the patterns, finds the threats and lists the legal moves.
/// It tells its evaluator of a stone only once the search needs a result. Results are cached, so
/// they must depend on the stones and the side to move alone.
///
/// ```
/// use gomoku_engine::*;
///
/// /// Thinks every position level, and likes the moves in the first column.
/// struct Leftmost;
///
/// impl Evaluator for Leftmost {
///     type Accumulator = ();
///
///     fn policy(&mut self, _: Features, _: Stone, _: usize, moves: MoveScores) {
///         moves.add(|spot| if spot.point(Rules::default()).column == 0 { 100 } else { 0 });
///     }
/// }
///
/// let mut engine = Engine::new(Settings::default()).with_evaluator(|_rules| Some(Leftmost));
/// let game = Game::parse(Rules::default(), "h8").unwrap();
/// assert_eq!(engine.best(&game, Limits::depth(2)).unwrap().best.column, 0);
/// ```
#[allow(unused_variables, reason = "an evaluator implements only the parts that it has")]
pub trait Evaluator: Send + 'static {
    /// A small sum over the empty points' shapes. The position keeps a copy for each stone, so it
    /// needs no undo.
    type Accumulator: Copy + Default + Send;

    /// Whether `value` is called where either side can make five or the mover an open four, and
    /// `policy` for the blocks of a four. The search hardly uses those results, but the fabric
    /// computes them, so its model must.
    const EVALUATES_FORCED_POSITIONS: bool = true;

    /// The linear part of the value and of the policy, for one colour. The position sums it in the
    /// same vector as its threat counts, so it costs nothing.
    fn table(&self, stone: Stone) -> &ShapeTable {
        &ShapeTable::ZERO
    }

    /// Updates `accumulator` for a point where `stone`'s shape changes from the first of `shapes`
    /// to the second, while the other colour's is `other`. A point that is not empty has
    /// [`Shape::NONE`], and the empty board is built up from that.
    fn accumulate(
        &self,
        accumulator: &mut Self::Accumulator,
        stone: Stone,
        shapes: [Shape; 2],
        other: Shape,
    ) {
    }

    /// A stone is played. With this and `undo`, an evaluator can keep features other than shapes.
    fn play(&mut self, spot: Spot, stone: Stone) {}

    /// The last stone is taken back.
    fn undo(&mut self, spot: Spot, stone: Stone) {}

    /// What to add to the table's value for `side` to move, in the units of
    /// [`Score`](crate::Score). `threat_state` is
    /// [`Threats::bias_index`](crate::Threats::bias_index).
    fn value(
        &mut self,
        accumulator: &Self::Accumulator,
        features: Features,
        side: Stone,
        threat_state: usize,
    ) -> i32 {
        0
    }

    /// Adds to the table's policy scores. It is called only in nodes that expand.
    fn policy(&mut self, features: Features, side: Stone, threat_state: usize, moves: MoveScores) {}
}

/// Black's table and white's, with no network.
impl Evaluator for [ShapeTable; 2] {
    type Accumulator = ();

    fn table(&self, stone: Stone) -> &ShapeTable {
        &self[stone.index()]
    }
}

/// The policy scores of a position's moves.
pub struct MoveScores<'a>(
    /// By spot: the move's score above its spot, or zero if there is no move.
    pub(crate) &'a mut [u16],
);

impl MoveScores<'_> {
    /// The highest score. The lowest is 1.
    pub const MAX: u8 = 126;
    /// The difference in score that multiplies the odds of a move being best by e.
    pub const PER_LOGIT: i32 = 5;
    pub(crate) const SCORE_SHIFT: u32 = 9;

    /// Gives each move its `score`, and clamps it. `score` is called for the moves alone.
    #[inline(always)]
    pub fn set(self, score: impl Fn(Spot) -> i32) {
        for (key, spot) in self.0.iter_mut().zip(0..) {
            if *key != 0 {
                *key = (score(Spot(spot)).clamp(1, Self::MAX.into()) as u16) << Self::SCORE_SHIFT
                    | spot;
            }
        }
    }

    /// Adds `bonus` to each move's score, and clamps it. So that the loop has no branch, `bonus` is
    /// called for every spot below [`Spot::count`], whether or not it is a move or a point.
    #[inline(always)]
    pub fn add(self, bonus: impl Fn(Spot) -> i16) {
        for (spot, key) in self.0.iter_mut().enumerate() {
            let old = (*key >> Self::SCORE_SHIFT) as i16;
            let new = (old + bonus(Spot(spot as u16))).clamp(1, Self::MAX.into()) as u16;
            let ones_if_listed = (old.wrapping_neg() >> 15) as u16;
            *key = (new << Self::SCORE_SHIFT | (*key % (1 << Self::SCORE_SHIFT))) & ones_if_listed;
        }
    }
}
