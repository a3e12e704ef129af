//! What the search asks of a position: its evaluation, its threats and its moves in order.

use crate::{Direction, Force, MAX_MOVES, MAX_SIZE, Point, Rules, Score, Stone, Threat};

/// A point as the search numbers it: `row * 16 + column` on boards up to 15, as in the fabric, and
/// `row * 20 + column` on larger ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot(pub u16);

impl Spot {
    /// The largest board that has the fabric's numbering.
    pub(crate) const NARROW_SIZE: u8 = 15;
    /// Every spot is below this, as the largest board has no gap between its rows.
    pub(crate) const LIMIT: usize = MAX_MOVES;

    /// The spot of `point`.
    pub const fn of(point: Point, rules: Rules) -> Self {
        Self(point.row as u16 * Self::stride(rules) + point.column as u16)
    }

    /// The point of this spot.
    pub const fn point(self, rules: Rules) -> Point {
        let stride = Self::stride(rules);
        Point::new((self.0 % stride) as u8, (self.0 / stride) as u8)
    }

    pub(crate) const fn stride(rules: Rules) -> u16 {
        if rules.size() <= Self::NARROW_SIZE { 16 } else { MAX_SIZE as u16 }
    }

    /// Spots from a point to the next along each of [`Direction::ALL`].
    pub(crate) fn steps(rules: Rules) -> [isize; 4] {
        let step = |(right, up)| (right + up * i32::from(Self::stride(rules))) as isize;
        Direction::ALL.map(Direction::delta).map(step)
    }

    pub(crate) const fn index(self) -> usize {
        self.0 as usize
    }
}

/// The kinds of threat that one colour could make somewhere with its next stone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Threats {
    /// Some point has [`Force::Five`].
    pub five: bool,
    /// Several points have it. Never set in caro, where one stone can stop two fives.
    pub two_fives: bool,
    /// Some point has [`Force::OpenFour`].
    pub open_four: bool,
    /// Some point has [`Force::Four`] or more.
    pub four: bool,
    /// Some point is a fork with [`Force::Four`].
    pub four_three: bool,
    /// Some point is a fork with [`Force::Quiet`].
    pub double_three: bool,
}

impl Threats {
    /// The threats of a single point.
    pub fn of(Threat { force, fork }: Threat) -> Self {
        Self {
            five: force == Force::Five,
            two_fives: false,
            open_four: force == Force::OpenFour,
            four: force >= Force::Four,
            four_three: fork && force == Force::Four,
            double_three: fork && force == Force::Quiet,
        }
    }

    /// The entry of [`Table::bias`](crate::Table::bias) for the side to move and its foe. The
    /// flags left out settle the position with no evaluation.
    pub fn bias_index(own: Self, foe: Self) -> usize {
        usize::from(own.four)
            | usize::from(own.four_three) << 1
            | usize::from(own.double_three) << 2
            | usize::from(foe.four) << 3
            | usize::from(foe.four_three) << 4
            | usize::from(foe.double_three) << 5
            | usize::from(foe.open_four) << 6
    }
}

/// A position as the side to move sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// The values of all empty points, the bias and any network's output, within
    /// [`Score::EVALUATION_LIMIT`].
    pub evaluation: Score,
    /// What the side to move can make.
    pub own: Threats,
    /// What the other side could.
    pub foe: Threats,
}

impl Report {
    /// With `shift` added to the evaluation, and that within its limit.
    #[inline(always)]
    pub(crate) fn shifted(self, shift: i32) -> Self {
        let limit = Score::EVALUATION_LIMIT;
        Self { evaluation: Score(self.evaluation.0 + shift).clamp(-limit, limit), ..self }
    }
}

/// Which empty points count as moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Filter {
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
    /// Those where the mover makes a four, and either side's four there would lead on: it is open,
    /// or its stone also makes a three or more on another line.
    LinkedFours,
}

impl Filter {
    /// Every filter.
    pub const ALL: [Self; 6] =
        [Self::All, Self::Fours, Self::Defences, Self::Blocks, Self::Wins, Self::LinkedFours];

    /// The least force that lets a point through as the mover's, and as the foe's.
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

/// A move to try. Of two, the greater comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate {
    /// The mover's attack weight there plus the foe's defence weight, and what a
    /// [`Network`](crate::Network) adds: 1 to 126.
    pub score: u8,
    /// Where; the higher spot breaks a tie.
    pub spot: Spot,
    /// Whether the move makes a four or more.
    pub four: bool,
}

/// Holds a position and scores it as stones come and go.
pub trait Scorer {
    /// Puts a stone on an empty spot.
    fn play(&mut self, spot: Spot, stone: Stone);

    /// Takes back the latest stone, which must be this one.
    fn undo(&mut self, spot: Spot, stone: Stone);

    /// The position with `side` to move.
    fn report(&mut self, side: Stone) -> Report;

    /// The best legal move for `side` that passes `filter` and comes later than `after`.
    fn next_move(
        &mut self,
        side: Stone,
        filter: Filter,
        after: Option<Candidate>,
    ) -> Option<Candidate>;

    /// Whether `spot`, which may be any number, is an empty point that `side` may play on.
    fn allows(&mut self, spot: Spot, side: Stone) -> bool;
}

/// The moves that pass `filter`, best first. The count is bounded even if hardware misbehaves.
pub(crate) fn moves(
    scorer: &mut (impl Scorer + ?Sized),
    side: Stone,
    filter: Filter,
) -> Vec<Candidate> {
    let first = scorer.next_move(side, filter, None);
    std::iter::successors(first, |&last| scorer.next_move(side, filter, Some(last)))
        .take(Spot::LIMIT)
        .collect()
}
