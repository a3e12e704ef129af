//! The search's adjustable numbers, and the tables that the routine reads them from.

use std::{fmt, str::FromStr};

use crate::{Filter, PLY};

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $default:expr, $range:expr;)*) => {
        /// How the search prunes and reduces.
        ///
        /// As text it is `name=value` pairs that change the default, parted by `,` or `/`;
        /// the word `plain` stands for [`Tuning::plain`].
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub struct Tuning { $($(#[$doc])* pub $name: i32,)* }

        impl Default for Tuning {
            fn default() -> Self {
                Self { $($name: $default,)* }
            }
        }

        impl Tuning {
            /// Each number with its name and the values it may take.
            pub fn fields(&mut self) -> Vec<(&'static str, &mut i32, std::ops::RangeInclusive<i32>)> {
                vec![$((stringify!($name), &mut self.$name, $range),)*]
            }
        }
    };
}

tuning! {
    /// A node stops at once if its evaluation is this far above beta...
    futility = 40, 0..=16_000;
    /// ...plus this for each ply of depth...
    futility_per_ply = 30, 0..=16_000;
    /// ...plus this many tenths times the square of the depth...
    futility_curve = 0, 0..=1000;
    /// ...plus this if it faces an open three.
    futility_threatened = 500, 0..=16_000;
    /// A node plays only fours if its evaluation is this far below alpha...
    razor = 240, 0..=16_000;
    /// ...plus this for each ply of depth.
    razor_per_ply = 170, 0..=16_000;
    /// Tenths of a move tried at a node...
    moves = 22, 10..=4000;
    /// ...plus this many tenths for each ply of depth.
    moves_per_ply = 38, 0..=4000;
    /// Answers tried to an open three once one of them holds, plus one for each ply of depth.
    defences = 2, 1..=400;
    /// Moves tried before a node in which they all lose is taken for lost, unless a proof is wanted.
    losing_moves = 30, 1..=400;
    /// No move is tried whose score is more than this below the best...
    gap = 16, 0..=127;
    /// ...plus this many tenths for each ply of depth.
    gap_per_ply = 35, 0..=1270;
    /// Hundredths of a ply of reduction, times the logarithms of depth and of move number.
    late_reduction = 55, 0..=300;
    /// Hundredths of a ply of reduction for each point that a move's score is below the best.
    gap_reduction = 5, 0..=50;
    /// Quarter plies of reduction spared on the principal variation.
    principal_relief = 1, 0..=16;
    /// Quarter plies that a four and its block cost together.
    four_cost = 6, 1..=16;
    /// Quarter plies that the answer to an open three costs.
    defence_cost = 2, 0..=8;
    /// Quarter plies that a four costs when it only puts off that answer.
    stalling_cost = 3, 1..=16;
    /// Linked fours tried at the horizon...
    fours = 1, 0..=400;
    /// ...and one fewer after each run of this many fours, down to one.
    fours_run = 1, 1..=127;
    /// The least move score of a four beyond the horizon.
    least_four_score = 0, 0..=127;
    /// Quarter plies of reduction for a deep node that has no hash move.
    unhashed_reduction = 4, 0..=12;
    /// In software, the most fours that one chase looks at. With none, the horizon plays them instead.
    chase_steps = 100, 0..=100_000;
    /// 1 to correct the evaluation by the errors that the search has found in it.
    corrects = 1, 0..=1;
    /// Half the width of the root's first window around the last iteration's score.
    aspiration = 80, 1..=8000;
}

impl Tuning {
    /// Alpha-beta with no pruning and no reduction, over the best 20 moves and every defence.
    pub fn plain() -> Self {
        Self {
            futility: 16_000,
            razor: 16_000,
            moves: 200,
            moves_per_ply: 0,
            defences: 400,
            gap: 127,
            late_reduction: 0,
            gap_reduction: 0,
            defence_cost: PLY,
            four_cost: PLY,
            unhashed_reduction: 0,
            chase_steps: 0,
            corrects: 0,
            ..Self::default()
        }
    }
}

/// Why a text is not a [`Tuning`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum TuningError {
    #[error("unknown search setting {0:?}: `gomoku best --help` lists them")]
    Name(String),
    #[error("{name} takes a whole number from {least} to {most}")]
    Value { name: &'static str, least: i32, most: i32 },
}

impl FromStr for Tuning {
    type Err = TuningError;

    fn from_str(text: &str) -> Result<Self, TuningError> {
        let mut tuning = Self::default();
        for pair in text.split([',', '/']).map(str::trim).filter(|pair| !pair.is_empty()) {
            if pair == "plain" {
                tuning = Self::plain();
                continue;
            }
            let (wanted, value) = pair.split_once('=').unwrap_or((pair, ""));
            let found = tuning.fields().into_iter().find(|(name, ..)| *name == wanted);
            let (name, field, range) = found.ok_or_else(|| TuningError::Name(wanted.to_owned()))?;
            let refusal = TuningError::Value { name, least: *range.start(), most: *range.end() };
            *field = value.parse().ok().filter(|value| range.contains(value)).ok_or(refusal)?;
        }
        Ok(tuning)
    }
}

impl fmt::Display for Tuning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut copy = *self;
        let pairs = copy.fields().into_iter().map(|(name, value, _)| format!("{name}={value}"));
        f.write_str(&pairs.collect::<Vec<_>>().join(","))
    }
}

const EXTRA_ROOT_MOVES: u32 = 8;

/// The limits at one depth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Row {
    /// How far above beta the evaluation must be to end the node.
    pub futility: i32,
    /// How far below alpha it must be to leave only fours.
    pub razor: i32,
    /// Moves to try.
    pub move_limit: u32,
    /// How far below the best a move's score may be.
    pub gap_limit: u8,
}

/// A [`Tuning`] worked out into tables, which the fabric loads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Margins {
    /// By whether the foe has an open three, then by [`Margins::row_index`].
    pub rows: [[Row; Self::ROWS]; 2],
    /// Quarter plies of reduction, by [`Margins::row_index`], then by moves tried, at most 31.
    pub late_reduction: [[u8; 32]; Self::ROWS],
    /// Further quarter plies, by the gap in move score.
    pub gap_reduction: [u8; 128],
    /// Fours to try, by whole plies beyond the horizon, at most 31.
    pub four_limits: [u32; 32],
    /// Moves to try while all lose, unless a proof is wanted.
    pub losing_limit: u32,
    /// The least move score of a four beyond the horizon.
    pub least_four_score: u8,
    /// Quarter plies of reduction spared in a node with a whole window.
    pub principal_relief: i32,
    /// Quarter plies that a move costs, by whether the foe has an open three, then by whether the
    /// move is a four.
    pub costs: [[i32; 2]; 2],
    /// [`Tuning::unhashed_reduction`].
    pub unhashed_reduction: i32,
    /// [`Tuning::corrects`].
    pub corrects: bool,
    /// [`Tuning::chase_steps`]. The fabric has no use for this or what follows.
    pub chase_steps: i32,
    /// [`Tuning::aspiration`].
    pub aspiration: i32,
}

impl Margins {
    /// Depths of more plies than this share the last row.
    pub const ROWS: usize = 32;

    /// The tables of `tuning`.
    pub fn new(tuning: &Tuning) -> Self {
        use std::array::from_fn;
        let t = tuning;
        let row = |threatened: bool, plies: i32| Row {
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
            unhashed_reduction: t.unhashed_reduction,
            chase_steps: t.chase_steps,
            corrects: t.corrects != 0,
            aspiration: t.aspiration,
        }
    }

    /// The row of a positive `depth`: 0 up to one ply, 1 up to two, and so on.
    #[inline(always)]
    pub(crate) fn row_index(depth: i32) -> usize {
        ((depth - 1) as usize / PLY as usize).min(Self::ROWS - 1)
    }

    #[inline(always)]
    pub(crate) fn row(&self, depth: i32, threatened: bool) -> &Row {
        &self.rows[usize::from(threatened)][Self::row_index(depth)]
    }

    #[inline(always)]
    pub(crate) fn four_limit(&self, depth: i32) -> u32 {
        self.four_limits[(-depth as usize / PLY as usize).min(31)]
    }

    /// The limits at the root, which tries more moves than another node and prunes none by its score.
    pub fn root_row(&self, depth: i32) -> Row {
        let row = *self.row(depth, false);
        Row { move_limit: row.move_limit + EXTRA_ROOT_MOVES, gap_limit: 127, ..row }
    }

    /// The depth of the position after a move. A node above the horizon has no child beyond it.
    #[inline(always)]
    pub(crate) fn child_depth(&self, depth: i32, filter: Filter, four: bool) -> i32 {
        match filter {
            Filter::Blocks => depth,
            Filter::LinkedFours => depth - PLY,
            _ => {
                let threatened = usize::from(filter == Filter::Defences);
                (depth - self.costs[threatened][usize::from(four)]).max(0)
            }
        }
    }

    /// How much less deep to scout a move that comes after `tried` others, `gap` below the first.
    #[inline(always)]
    pub(crate) fn reduction(&self, depth: i32, principal: bool, tried: u32, gap: u8) -> i32 {
        let late = self.late_reduction[Self::row_index(depth)][tried.min(31) as usize];
        let by_gap = self.gap_reduction[usize::from(gap) % 128];
        let relief = if principal { self.principal_relief } else { 0 };
        (i32::from(late) + i32::from(by_gap) - relief).max(0)
    }
}
