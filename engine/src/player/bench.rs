//! The searches that `gomoku bench` times, and the signature of their answers.

use std::fmt;

use crate::search::{Limits, SearchResult};

/// Equal for two builds or accelerators that searched the same trees.
#[derive(Clone, Debug, Default)]
pub struct Signature(crc32fast::Hasher);

impl Signature {
    /// Openings on 15x15: five in the middle of the board and one near a corner.
    pub const POSITIONS: [&str; 6] =
        ["h8i9j8i8i7g9", "h8h9j10", "h8g7i7g9g8", "h8i8j9i10", "h8h7f9g8", "c3d4e4"];

    /// Much less would measure mostly the root. The cap on nodes bounds the time under Verilator,
    /// whatever the weights.
    pub const LIMITS: Limits = Limits { depth: Some(16), nodes: Some(150_000), time: None };

    /// Adds the score, depth, nodes and line of the next position.
    pub fn add(&mut self, SearchResult { score, depth, nodes, pv, .. }: &SearchResult) {
        let line: String = pv.iter().map(ToString::to_string).collect();
        self.0.update(format!("{} {depth} {nodes} {line}\n", score.0).as_bytes());
    }
}

impl fmt::Display for Signature {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:08x}", self.0.clone().finalize())
    }
}
