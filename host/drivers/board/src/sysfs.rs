//! Reading the small files in which Linux describes itself, any of which may be absent.

use std::fs;
use std::path::{Path, PathBuf};

/// The text of `path` under `root`, trimmed; empty if it cannot be read.
pub fn read(root: &Path, path: &str) -> String {
    String::from_utf8_lossy(&fs::read(root.join(path)).unwrap_or_default()).trim().into()
}

/// What the folder `path` under `root` holds, in order.
pub fn entries(root: &Path, path: &str) -> Vec<PathBuf> {
    let found = fs::read_dir(root.join(path)).into_iter().flatten().flatten();
    let mut paths: Vec<_> = found.map(|entry| entry.path()).collect();
    paths.sort();
    paths
}

/// The file's name, size and checksum.
pub fn fingerprint(file: &Path) -> String {
    let facts = match fs::read(file) {
        Ok(bytes) => format!("{} bytes, CRC-32 {:08x}", bytes.len(), crc32fast::hash(&bytes)),
        Err(error) => error.to_string(),
    };
    format!("{}: {facts}", file.file_name().unwrap_or_default().display())
}
