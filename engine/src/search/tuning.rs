//! The search's parameters.

use std::{fmt, str::FromStr};

use super::node::PLY;

macro_rules! tuning {
    ($($(#[$doc:meta])* $name:ident = $default:expr, $range:expr;)*) => {
        /// How the search prunes and reduces.
        ///
        /// As text it is `name=value` pairs that change the default, parted by `,` or `/`;
        /// the word `plain` stands for [`Tuning::plain`].
        ///
        /// ```
        /// use gomoku_engine::Tuning;
        /// assert_eq!("razor=300".parse(), Ok(Tuning { razor: 300, ..Tuning::default() }));
        /// ```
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
    /// Reverse futility pruning: a node returns its evaluation if that is this far above beta...
    futility = 40, 0..=16_000;
    /// ...plus this for each ply of depth...
    futility_per_ply = 45, 0..=16_000;
    /// ...plus this many tenths times the square of the depth...
    futility_curve = 0, 0..=1000;
    /// ...plus this if it faces an open three.
    futility_threatened = 500, 0..=16_000;
    /// Razoring: a node drops into quiescence if its evaluation is this far below alpha...
    razor = 240, 0..=16_000;
    /// ...plus this for each ply of depth.
    razor_per_ply = 170, 0..=16_000;
    /// Move-count pruning: the moves searched at a node, in tenths...
    moves = 28, 10..=4000;
    /// ...plus this many tenths for each ply of depth.
    moves_per_ply = 28, 0..=4000;
    /// Defences searched against an open three once one of them holds, plus one for each ply.
    defences = 1, 1..=400;
    /// After this many moves have all lost, a node is assumed lost, unless a proof is wanted.
    losing_moves = 20, 1..=400;
    /// Policy pruning: a move is skipped if its policy score is more than this below the best...
    gap = 13, 0..=127;
    /// ...plus this many tenths for each ply of depth.
    gap_per_ply = 28, 0..=1270;
    /// Late move reduction: hundredths of a ply, times the logarithms of depth and move number.
    late_reduction = 50, 0..=300;
    /// Hundredths of a ply of reduction for each point that a move's policy score is below the
    /// best.
    gap_reduction = 8, 0..=50;
    /// Quarter plies less reduction in PV nodes.
    principal_relief = 1, 0..=16;
    /// The depth that a four and its block cost together, in quarter plies.
    four_cost = 6, 1..=16;
    /// The depth that a defence against an open three costs, in quarter plies.
    defence_cost = 2, 0..=8;
    /// The depth that a four costs when it only delays that defence, in quarter plies.
    stalling_cost = 3, 1..=16;
    /// Where software has no VCF search: fours searched in a quiescence node...
    fours = 1, 0..=400;
    /// ...and one fewer for each this many fours already played in quiescence, down to one.
    fours_run = 1, 1..=127;
    /// The least policy score of a four in quiescence.
    least_four_score = 0, 0..=127;
    /// The most fours that one VCF search tries; the fabric's stops at 255. With 0, software has
    /// quiescence instead.
    chase_steps = 100, 0..=100_000;
    /// Half the width of the first aspiration window.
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
            chase_steps: 0,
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
