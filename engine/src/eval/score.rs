//! How good a position is for the side to move.

use std::{fmt, ops::Neg};

use serde::{Deserialize, Serialize};

use crate::game::Game;

/// The search looks no further than this many stones ahead.
pub const MAX_PLY: i32 = 127;

/// An evaluation or a distance to the end of the game, for the side to move. Fits 14 signed bits.
///
/// ```
/// use gomoku_engine::Score;
/// assert_eq!(Score::win_at(5).to_string(), "win in 3");
/// assert_eq!(Score(0).expectation(), 0.5);
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Score(pub i32);

impl Score {
    /// The score of a game that is already won. A forced win scores one less for each ply until the
    /// five.
    pub const WIN: Self = Self(8000);
    /// The largest magnitude of an evaluation. Anything beyond it is a win or a loss.
    pub const EVALUATION_LIMIT: Self = Self(7000);
    /// Beyond every score.
    pub const INFINITE: Self = Self(8001);
    /// An unproved win: every reply that was tried loses, but some were pruned. Like [`Score::WIN`]
    /// it falls by one a ply. It is reported as the highest evaluation.
    pub const LIKELY_WIN: Self = Self(7400);
    /// The evaluation that multiplies the odds of winning by e.
    pub const PER_LOGIT: f32 = 400.0;

    /// The side to move makes five with the `plies`-th stone from the root.
    pub const fn win_at(plies: i32) -> Self {
        Self(Self::WIN.0 - plies)
    }

    /// Whether the side to move wins by force.
    pub const fn is_win(self) -> bool {
        self.0 > Self::EVALUATION_LIMIT.0
    }

    /// Whether the side to move loses by force.
    pub const fn is_loss(self) -> bool {
        self.0 < -Self::EVALUATION_LIMIT.0
    }

    /// Whether this is a win or a loss against every move, not only the likely ones.
    pub(crate) const fn is_proved(self) -> bool {
        self.0.abs() > Self::LIKELY_WIN.0 + MAX_PLY
    }

    /// The score to show to the user. A win or a loss is clamped to an evaluation unless it is
    /// proved and `is_exhaustive`, which says that no root move that could change it was left out.
    pub(crate) fn reported(self, is_exhaustive: bool) -> Self {
        if is_exhaustive && self.is_proved() { self } else { self.clamped() }
    }

    /// The nearest score that is an evaluation.
    #[inline(always)]
    pub(crate) fn clamped(self) -> Self {
        self.clamp(-Self::EVALUATION_LIMIT, Self::EVALUATION_LIMIT)
    }

    /// Stones of both colours left to play, if either side wins by force.
    pub fn plies_to_end(self) -> Option<u32> {
        (self.is_win() || self.is_loss()).then(|| Self::WIN.0.abs_diff(self.0.abs()))
    }

    /// The same win or loss, with this many stones left to play.
    pub(crate) fn ending_after(self, plies: usize) -> Self {
        Self(self.0.signum() * Self::win_at(plies as i32).0)
    }

    /// The expected result, from 0 for a loss to 1 for a win.
    pub fn expectation(self) -> f32 {
        1.0 / (1.0 + (-self.0 as f32 / Self::PER_LOGIT).exp())
    }

    /// Whether the computer agrees to a draw with this score in `game`: when it is well behind
    /// after the opening, or no better in a long game.
    pub fn accepts_draw(self, game: &Game) -> bool {
        const BEHIND: Score = Score(-200);
        const OPENING_STONES: usize = 5;
        const LONG_GAME_STONES: usize = 30;
        let is_long = game.stone_count() >= LONG_GAME_STONES.min(game.rules().area() / 2);
        is_long && self <= Self(0) || game.stone_count() > OPENING_STONES && self <= BEHIND
    }

    /// Rebases a win or a loss to count its distance from a node `plies` deeper. The transposition
    /// table stores distances from the entry's own position.
    pub(crate) const fn seen_from(self, plies: i32) -> Self {
        if self.is_win() {
            Self(self.0 + plies)
        } else if self.is_loss() {
            Self(self.0 - plies)
        } else {
            self
        }
    }
}

impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    /// `+120`, `win in 3` or `loss in 2`, counting the winner's moves.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.plies_to_end() {
            Some(plies) if self.is_win() => format!("win in {}", plies.div_ceil(2)),
            Some(plies) => format!("loss in {}", plies.div_ceil(2)),
            None => format!("{:+}", self.0),
        })
    }
}
