//! What the solver is asked, and what it answers.

use serde::{Deserialize, Serialize};

use super::proof_tree::ProofTree;
use crate::game::{Point, Stone};

/// What the attacker may play. Each mode includes those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum SolveMode {
    /// Victory by continuous fours.
    Vcf,
    /// Victory by continuous threats: each move is a four or threatens a VCF, as an open three does.
    Vct,
    /// Any move.
    Any,
}

impl SolveMode {
    /// The moves that it allows, as in "no win by continuous fours".
    pub const fn means(self) -> &'static str {
        match self {
            Self::Vcf => "continuous fours",
            Self::Vct => "fours, threes and threats of continuous fours",
            Self::Any => "any moves",
        }
    }
}

/// A question for the solver.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Who is to win. Either side may be to move.
    pub attacker: Stone,
    /// By which moves.
    pub mode: SolveMode,
    /// Points that the attacker, if it is to move, may not start with.
    pub excluded: Vec<Point>,
    /// Once there is a win, the most nodes to spend on finding a shorter one, within the limits.
    pub shortening_nodes: u64,
    /// Whether, once there is no VCT, it looks for a slower win up to the limits even if that seems
    /// hopeless.
    pub is_patient: bool,
}

impl Problem {
    /// The shortest win by any moves.
    pub fn shortest(attacker: Stone) -> Self {
        Self { shortening_nodes: u64::MAX, ..Self::any_win(attacker) }
    }

    /// The first win that is found, however long.
    pub fn any_win(attacker: Stone) -> Self {
        Self {
            attacker,
            mode: SolveMode::Any,
            excluded: Vec::new(),
            shortening_nodes: 0,
            is_patient: false,
        }
    }
}

/// Whether there is a win.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Proof {
    /// The attacker wins. The line has both sides' moves, with the longest defence found, and ends
    /// with the five, or in renju with the block that is a foul.
    Win(Vec<Point>),
    /// There is no win in this mode. If the problem's mode is [`SolveMode::Any`], this may be
    /// [`SolveMode::Vct`]: then a win by slower moves was neither found nor ruled out.
    None(SolveMode),
    /// The limits, or the room for the proof, ran out first.
    Unknown,
}

/// The solver's answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The verdict.
    pub proof: Proof,
    /// For a win, the answer to every defence.
    pub tree: Option<ProofTree>,
    /// No win in the problem's mode takes fewer moves than this.
    pub least_moves: u32,
    /// Stones played.
    pub nodes: u64,
}

impl Solution {
    /// For a win, the most moves that the attacker needs, the five included.
    pub fn moves(&self) -> Option<u32> {
        self.tree.as_ref().map(|tree| tree.moves(tree.root()))
    }

    /// Whether there is a win, and it is proved that none is shorter.
    pub fn is_shortest(&self) -> bool {
        self.moves().is_some_and(|moves| moves <= self.least_moves)
    }

    /// The line of a win.
    pub fn line(self) -> Option<Vec<Point>> {
        if let Proof::Win(line) = self.proof { Some(line) } else { None }
    }
}
