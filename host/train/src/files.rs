//! Reading and writing a run's files.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use gomoku_engine::Weights;
use serde::{Serialize, de::DeserializeOwned};

/// Renju's weights, the largest, take about 15 KB.
const MAX_WEIGHTS_BYTES: u64 = 1 << 20;
/// A generation's games take about 3 MB at most.
const MAX_JSON_BYTES: u64 = 64 << 20;

/// Reads a weights file.
///
/// # Errors
/// Names the file and says why it cannot be read or what is wrong with it.
pub fn read_weights(path: &Path) -> Result<Weights> {
    let read = || anyhow::Ok(read_text(path, MAX_WEIGHTS_BYTES)?.parse()?);
    read().with_context(|| format!("cannot use the weights in {}", path.display()))
}

pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let read = || anyhow::Ok(serde_json::from_str(&read_text(path, MAX_JSON_BYTES)?)?);
    read().with_context(|| format!("cannot resume from {}", path.display()))
}

fn read_text(path: &Path, limit: u64) -> Result<String> {
    let text = io::read_to_string(File::open(path)?.take(limit + 1))?;
    ensure!(text.len() as u64 <= limit, "it is larger than the limit of {} MB", limit >> 20);
    Ok(text)
}

pub(crate) fn write_json(path: &Path, value: &impl Serialize) -> Result<()> {
    write(path, &serde_json::to_vec(value)?)
}

/// Replaces the file whole or not at all.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        // An ordinary file, not a private one as temporary files are by default.
        let folder = path.parent().unwrap_or(path);
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map_err(|failure| failure.error)
    };
    write().map(drop).with_context(|| format!("cannot write {}", path.display()))
}
