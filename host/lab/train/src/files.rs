//! Reading and writing the files of training, with errors that name them.

use std::path::Path;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;

pub(crate) const WEIGHTS: &str = "best.weights";

/// A generation's games take about 3 MB, or 15 MB if they all fill the largest board.
const MOST_JSON_MIB: u64 = 32;

/// The text of a run's file or of a shard.
pub(crate) fn read(path: &Path) -> Result<String> {
    Ok(gomoku_files::read(path, MOST_JSON_MIB)?)
}

/// The value in `text`, which is what came of reading `path`.
pub(crate) fn from_json<T: DeserializeOwned>(path: &Path, text: Result<String>) -> Result<T> {
    let value = text.and_then(|text| Ok(serde_json::from_str(&text)?));
    value.with_context(|| format!("cannot read {}", path.display()))
}

pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    gomoku_files::replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}
