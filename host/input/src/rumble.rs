//! Force feedback.

/// Why a pad should rumble. The two must feel different.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rumble {
    /// It has become the holder's turn: short and light.
    Turn,
    /// The game is over: long and heavy.
    End,
}

/// How a pad's two motors run, each up to 65535.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Motors {
    /// The heavy one.
    pub strong: u16,
    /// The light one.
    pub weak: u16,
    /// For how long.
    pub milliseconds: u16,
}

impl Rumble {
    /// What it feels like.
    pub const fn motors(self) -> Motors {
        match self {
            Self::Turn => Motors { strong: 0x2000, weak: 0xa000, milliseconds: 140 },
            Self::End => Motors { strong: 0xe000, weak: 0x6000, milliseconds: 700 },
        }
    }
}
