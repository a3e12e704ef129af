//! What the solver is asked, and what it answers.

use serde::{Deserialize, Serialize};

use crate::game::Point;

/// What the attacker may play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SolveMode {
    /// Victory by continuous fours.
    Vcf,
    /// Victory by continuous threats: open threes and fours.
    Vct,
}

/// What the solver found.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Proof {
    /// The attacker wins. The line has both sides' moves, with the longest defence found, and ends
    /// with the five, or in renju with the block that is a foul.
    Win(Vec<Point>),
    /// The attacker has no win in that mode.
    None,
    /// The limits, or the room for positions, ran out first.
    Unknown,
}
