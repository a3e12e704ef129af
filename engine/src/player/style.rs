//! The computer's style of play.

use std::{fmt, str::FromStr};

use crate::game::UnknownName;

/// What the computer prefers among moves of about the same worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Style {
    /// No preference.
    #[default]
    Balanced,
    /// Building its own lines.
    Attacking,
    /// Spoiling the opponent's.
    Defending,
}

impl Style {
    /// Every choice, in order.
    pub const ALL: [Self; 3] = [Self::Balanced, Self::Attacking, Self::Defending];

    /// The name on command lines and in files.
    pub const fn name(self) -> &'static str {
        ["balanced", "attacking", "defending"][self as usize]
    }

    /// 1 for attacking, -1 for defending, or 0.
    pub(super) const fn aggression(self) -> f32 {
        [0.0, 1.0, -1.0][self as usize]
    }
}

impl fmt::Display for Style {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Style {
    type Err = UnknownName;

    fn from_str(name: &str) -> Result<Self, UnknownName> {
        UnknownName::find(name, &Self::ALL, Self::name)
    }
}
