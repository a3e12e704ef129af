//! What a match asks of a player.

use std::{fmt, time::Duration};

use gomoku_engine::{Game, Point, Rules};

/// Something that plays one game after another. After a [`Fault`] it is dropped and made anew.
pub trait Player {
    /// Forgets the last game and readies itself for one under `rules`. `seed` is for its random
    /// choices.
    fn begin(&mut self, rules: Rules, seed: u64) -> Result<(), Fault>;

    /// Moves in `game`. A player that can be cut off gives up after `timeout`.
    fn reply(&mut self, game: &Game, timeout: Duration) -> Result<Reply, Fault>;
}

/// A move and what it cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reply {
    /// The move.
    pub point: Point,
    /// On the clock that the player is held to.
    pub time: Duration,
    /// Nodes searched, if the player says.
    pub nodes: Option<u64>,
}

/// One side of a match.
pub struct Entrant {
    /// For reports and saved games.
    pub name: String,
    /// The time a move, if that is the limit.
    pub move_time: Option<Duration>,
    /// How much longer a move may take before it loses the game; with no `move_time`, how long in
    /// all.
    pub tolerance: Duration,
    /// Makes a player, once for each game in progress and again after each fault.
    pub make: Box<dyn Fn() -> anyhow::Result<Box<dyn Player>> + Sync>,
}

impl Entrant {
    /// The longest move that does not lose.
    pub fn timeout(&self) -> Duration {
        self.move_time.unwrap_or_default() + self.tolerance
    }
}

/// The ways to lose a game other than by play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// No move within the time and the tolerance.
    Time,
    /// The player ended, panicked or would not start.
    Crash,
    /// A point that is taken or off the board.
    Illegal,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["time", "crash", "illegal move"][*self as usize])
    }
}

/// Why a player forfeits a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What it is counted as.
    pub kind: FaultKind,
    /// What happened.
    pub detail: String,
}

impl FaultKind {
    /// A fault of this kind.
    pub fn fault(self, detail: impl fmt::Display) -> Fault {
        Fault { kind: self, detail: detail.to_string() }
    }
}
