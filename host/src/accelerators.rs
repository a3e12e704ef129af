//! The accelerators that an engine can run on.

use anyhow::Result;
use clap::ValueEnum;
use gomoku_engine::{Engine, Settings};

/// What scores and searches moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum Accel {
    /// Plain Rust
    #[default]
    Model,
}

impl Accel {
    /// An engine on this accelerator.
    pub fn engine(self, settings: Settings) -> Result<Engine> {
        match self {
            Self::Model => Ok(Engine::new(settings)),
        }
    }
}
