//! What the search asks of a position: its evaluation, its threats and its moves in order.

use crate::eval::Score;
use crate::game::{Game, Spot, Stone};
use crate::pattern::{Force, Threats};

/// The static evaluation and the threats, for the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct StaticEval {
    /// Within [`Score::EVALUATION_LIMIT`].
    pub evaluation: Score,
    /// What the side to move can make with its next stone.
    pub own: Threats,
    /// What the other side could make if it were to move.
    pub foe: Threats,
}

impl StaticEval {
    /// Whether the opponent has a four on the board, and so makes five unless it is blocked.
    #[inline(always)]
    pub fn faces_four(&self) -> bool {
        self.foe.five
    }

    /// Whether the opponent has an open three, or any other way to make an open or a double four.
    #[inline(always)]
    pub fn faces_open_three(&self) -> bool {
        self.foe.open_four
    }
}

/// Which empty points to list as moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveFilter {
    /// All of them.
    All,
    /// Those where the mover makes a four or more.
    Fours,
    /// Those where either side makes a four or more. Every answer to an open three is one.
    Defences,
    /// Those where the foe makes five.
    Blocks,
    /// Those where the mover makes an open four or five.
    Wins,
    /// The moves of the quiescence search: those where the mover makes a four, and a four there by
    /// either side would be *linked*, meaning that it is open or also makes a three on another
    /// line.
    LinkedFours,
}

impl MoveFilter {
    /// The filter that the opponent's threats call for: block a four, or answer an open three.
    pub fn against(foe: Threats) -> Self {
        match (foe.five, foe.open_four) {
            (true, _) => Self::Blocks,
            (false, true) => Self::Defences,
            (false, false) => Self::All,
        }
    }

    /// Whether it lists quiet moves too, and not only forcing ones.
    #[inline(always)]
    pub(crate) fn is_full_width(self) -> bool {
        matches!(self, Self::All | Self::Defences)
    }

    /// Every filter.
    pub const ALL: [Self; 6] =
        [Self::All, Self::Fours, Self::Defences, Self::Blocks, Self::Wins, Self::LinkedFours];

    /// A point passes if the mover's force there reaches the first of these, or the foe's reaches
    /// the second.
    pub const fn least_force(self) -> (Option<Force>, Option<Force>) {
        match self {
            Self::All => (Some(Force::Quiet), None),
            Self::Fours | Self::LinkedFours => (Some(Force::Four), None),
            Self::Defences => (Some(Force::Four), Some(Force::Four)),
            Self::Blocks => (None, Some(Force::Five)),
            Self::Wins => (Some(Force::OpenFour), None),
        }
    }
}

/// A move with its policy score. The greater of two is searched first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct ScoredMove {
    /// From 1 to 126. Five points multiply the odds that the move is best by e.
    pub policy: u8,
    /// Where; the higher spot breaks a tie.
    pub spot: Spot,
    /// Whether the move makes a four or more.
    pub four: bool,
}

impl ScoredMove {
    #[inline(always)]
    pub(crate) fn unscored(self) -> SearchMove {
        SearchMove { spot: self.spot, four: self.four }
    }
}

/// A move, and whether it makes a four or more, which decides its cost in depth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SearchMove {
    pub spot: Spot,
    pub four: bool,
}

/// Holds a position, evaluates it and picks its moves: a [`Position`](crate::Position) in software,
/// or the fabric's scoring pipeline.
pub trait Scorer {
    /// Puts a stone on an empty spot.
    fn play(&mut self, spot: Spot, stone: Stone);

    /// Takes back the latest stone, which must be this one.
    fn undo(&mut self, spot: Spot, stone: Stone);

    /// The static evaluation with `side` to move.
    fn evaluate(&mut self, side: Stone) -> StaticEval;

    /// The best legal move for `side` that passes `filter` and comes later than `after`.
    fn next_move(
        &mut self,
        side: Stone,
        filter: MoveFilter,
        after: Option<ScoredMove>,
    ) -> Option<ScoredMove>;

    /// All legal moves that pass `filter`, best first. The count is bounded even if hardware
    /// misbehaves.
    fn moves(&mut self, side: Stone, filter: MoveFilter) -> Vec<ScoredMove> {
        let first = self.next_move(side, filter, None);
        let next = |&last: &_| self.next_move(side, filter, Some(last));
        std::iter::successors(first, next).take(Spot::LIMIT).collect()
    }

    /// Plays all of `game`'s stones, on an empty board.
    fn play_game(&mut self, game: &Game) {
        game.spots().for_each(|(spot, stone)| self.play(spot, stone));
    }
}
