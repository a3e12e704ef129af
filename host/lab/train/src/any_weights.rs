//! Weights of either network, as a file or an option names them.

use std::path::Path;

use anyhow::{Context, Result, bail};
use gomoku_engine::{LargeWeights, NetworkChoice, Rules, Settings, Weights};

/// Renju's large network with the most groups takes just under this.
const MOST_MIB: u64 = 8;

/// Weights of either kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AnyWeights {
    /// A table, with or without the small network.
    Small(Weights),
    /// The large network.
    Large(LargeWeights),
}

impl AnyWeights {
    /// Reads a weights file.
    ///
    /// # Errors
    /// Names the file and says why it cannot be read or what is wrong with it.
    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let mut bytes = Vec::new();
            gomoku_files::read_within(std::fs::File::open(path)?, MOST_MIB, &mut bytes)?;
            anyhow::Ok(match LargeWeights::is_file(&bytes) {
                true => Self::Large(LargeWeights::from_bytes(&bytes)?),
                false => Self::Small(String::from_utf8_lossy(&bytes).parse()?),
            })
        };
        read().with_context(|| format!("cannot use the weights in {}", path.display()))
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        match self {
            Self::Small(weights) => weights.to_string().into(),
            Self::Large(weights) => weights.to_bytes(),
        }
    }

    pub(crate) fn checksum(&self) -> String {
        match self {
            Self::Small(weights) => weights.checksum(),
            Self::Large(weights) => weights.checksum(),
        }
    }

    /// What they are for.
    pub fn rules(&self) -> Rules {
        match self {
            Self::Small(weights) => weights.rules(),
            Self::Large(weights) => weights.rules(),
        }
    }

    /// The same weights for other rules.
    pub fn adapted(&self, rules: Rules) -> Self {
        match self {
            Self::Small(weights) => Self::Small(weights.adapted(rules)),
            Self::Large(weights) => Self::Large(weights.adapted(rules)),
        }
    }

    /// The small kind.
    ///
    /// # Errors
    /// If they are large.
    pub fn small(self) -> Result<Weights> {
        match self {
            Self::Small(weights) => Ok(weights),
            Self::Large(_) => bail!("this needs a table or a small network, not a large one"),
        }
    }

    /// The default settings, but with these weights.
    pub fn settings(&self) -> Settings {
        match self.clone() {
            Self::Small(weights) => Settings { weights: Some(weights), ..Settings::default() },
            Self::Large(weights) => {
                Settings { network: NetworkChoice::Large(weights), ..Settings::default() }
            }
        }
    }
}
