//! Reading and writing a run's files.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use gomoku_engine::Weights;
use serde::{Serialize, de::DeserializeOwned};

use crate::Folder;

pub(crate) const WEIGHTS: &str = "best.weights";

/// Renju's weights, the largest, take about 150 KB.
const MOST_WEIGHTS_MIB: u64 = 1;
/// A generation's games take about 3 MB, or 15 MB if they all fill the largest board.
pub(crate) const MOST_JSON_MIB: u64 = 32;

/// Reads a weights file.
///
/// # Errors
/// Names the file and says why it cannot be read or what is wrong with it.
pub fn read_weights(path: &Path) -> Result<Weights> {
    let read = || anyhow::Ok(gomoku_files::read(path, MOST_WEIGHTS_MIB)?.parse()?);
    read().with_context(|| format!("cannot use the weights in {}", path.display()))
}

/// Refuses a folder that holds weights already.
pub(crate) fn spare_weights(folder: &impl Folder) -> Result<()> {
    let path = folder.path().join(WEIGHTS);
    ensure!(!folder.has(WEIGHTS), "{} would be overwritten: choose another folder", path.display());
    Ok(())
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || anyhow::Ok(serde_json::from_str(&gomoku_files::read(path, MOST_JSON_MIB)?)?);
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, &serde_json::to_vec(value)?)
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    gomoku_files::replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
