//! A summary of one colour's threats over the whole board.

use super::shape::{Force, Threat};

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

    /// The threat state, from 0 to 127, which selects the evaluation's bias. `own` is the side to
    /// move. The flags that it omits decide the node without an evaluation.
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
