//! The tuning, precomputed into the tables that the search and the fabric read.

use super::node::PLY;
use super::tuning::Tuning;
use crate::position::MoveFilter;

/// The root searches this many more moves than another node of its depth.
const EXTRA_ROOT_MOVES: u32 = 8;

/// The pruning margins and move limits at one depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct DepthLimits {
    /// The margin of reverse futility pruning.
    pub futility: i32,
    /// The margin of razoring.
    pub razor: i32,
    /// The most moves to search.
    pub move_limit: u32,
    /// How far a move's policy score may be below the best.
    pub gap_limit: u8,
}

/// A [`Tuning`] as look-up tables, which the fabric also loads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PruningTables {
    /// By whether the foe has an open three, then by whole plies of depth.
    pub rows: [[DepthLimits; Self::ROWS]; 2],
    /// Quarter plies of reduction, by whole plies of depth, then by moves tried, at most
    /// 31.
    pub late_reduction: [[u8; 32]; Self::ROWS],
    /// Further reduction, by the gap in policy score.
    pub gap_reduction: [u8; 128],
    /// [`Tuning::losing_moves`].
    pub losing_limit: u32,
    /// [`Tuning::principal_relief`].
    pub principal_relief: i32,
    /// Quarter plies that a move costs, by whether the foe has an open three, then by whether the
    /// move is a four.
    pub costs: [[i32; 2]; 2],
    /// [`Tuning::chase_steps`].
    pub chase_steps: i32,
    /// Fours to search in quiescence, by whole plies into it, at most 31. The fabric has no use for
    /// this or what follows.
    pub four_limits: [u32; 32],
    /// [`Tuning::least_four_score`].
    pub least_four_score: u8,
    /// [`Tuning::aspiration`].
    pub aspiration: i32,
}

impl PruningTables {
    /// Depths of more plies than this share the last row.
    pub const ROWS: usize = 32;

    /// The tables of `tuning`.
    pub fn new(tuning: &Tuning) -> Self {
        use std::array::from_fn;
        let t = tuning;
        let row = |threatened: bool, plies: i32| DepthLimits {
            futility: (t.futility
                + t.futility_per_ply * plies
                + t.futility_curve * plies * plies / 10
                + t.futility_threatened * i32::from(threatened))
            .min(16_000),
            razor: (t.razor + t.razor_per_ply * plies).min(16_000),
            move_limit: match threatened {
                true => t.defences + plies,
                false => (t.moves + t.moves_per_ply * plies) / 10,
            } as u32,
            gap_limit: (t.gap + t.gap_per_ply * plies / 10).min(127) as u8,
        };
        let quarters = |hundredths: f64| (hundredths * f64::from(PLY) / 100.0).round() as u8;
        let log = |index: usize| (index as f64 + 1.0).ln();
        Self {
            rows: [false, true].map(|threatened| from_fn(|i| row(threatened, i as i32 + 1))),
            late_reduction: from_fn(|row| {
                from_fn(|tried| quarters(f64::from(t.late_reduction) * log(row) * log(tried)))
            }),
            gap_reduction: from_fn(|gap| quarters(f64::from(t.gap_reduction * gap as i32))),
            four_limits: from_fn(|i| (t.fours - i as i32 / t.fours_run).max(t.fours.min(1)) as u32),
            losing_limit: t.losing_moves as u32,
            least_four_score: t.least_four_score as u8,
            principal_relief: t.principal_relief,
            costs: [[PLY, t.four_cost], [t.defence_cost, t.stalling_cost]],
            chase_steps: t.chase_steps,
            aspiration: t.aspiration,
        }
    }

    /// The row of a positive `depth`: 0 up to one ply, 1 up to two, and so on.
    #[inline(always)]
    fn row_index(depth: i32) -> usize {
        ((depth - 1) as usize / PLY as usize).min(Self::ROWS - 1)
    }

    #[inline(always)]
    pub(crate) fn row(&self, depth: i32, threatened: bool) -> &DepthLimits {
        &self.rows[usize::from(threatened)][Self::row_index(depth)]
    }

    #[inline(always)]
    pub(crate) fn four_limit(&self, depth: i32) -> u32 {
        self.four_limits[(-depth as usize / PLY as usize).min(31)]
    }

    /// The limits at the root, which tries more moves than another node and prunes none by its
    /// score.
    pub fn root_row(&self, depth: i32) -> DepthLimits {
        let row = *self.row(depth, false);
        DepthLimits { move_limit: row.move_limit + EXTRA_ROOT_MOVES, gap_limit: 127, ..row }
    }

    /// The depth of the child after a move. Blocking a four is free, and a full-width node's child
    /// has a depth of at least zero.
    #[inline(always)]
    pub(crate) fn child_depth(&self, depth: i32, filter: MoveFilter, four: bool) -> i32 {
        match filter {
            MoveFilter::Blocks => depth,
            MoveFilter::LinkedFours => depth - PLY,
            _ => {
                let threatened = usize::from(filter == MoveFilter::Defences);
                (depth - self.costs[threatened][usize::from(four)]).max(0)
            }
        }
    }

    /// The reduction for a move that comes after `tried` others, and whose policy score is `gap`
    /// below the best.
    #[inline(always)]
    pub(crate) fn reduction(&self, depth: i32, is_pv: bool, tried: u32, gap: u8) -> i32 {
        let late = self.late_reduction[Self::row_index(depth)][tried.min(31) as usize];
        let by_gap = self.gap_reduction[usize::from(gap) % 128];
        let relief = if is_pv { self.principal_relief } else { 0 };
        (i32::from(late) + i32::from(by_gap) - relief).max(0)
    }
}
