//! A file that grows by whole entries.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

/// A file to which each entry is added whole or not at all. Several programs may add to one.
#[derive(Debug)]
pub struct Journal(File);

impl Journal {
    /// Goes on from the end of the file, which need not exist.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn open(path: &Path) -> io::Result<Self> {
        File::options().create(true).append(true).open(path).map(Self)
    }

    /// Starts afresh. An older file is [replaced](crate::replace), not emptied, so other links to
    /// it keep what it held.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn create(path: &Path) -> io::Result<Self> {
        if path.metadata().is_ok_and(|older| older.is_file() && older.len() > 0) {
            crate::replace(path, [])?;
        }
        Self::open(path)
    }

    /// Adds `entry` at the end.
    ///
    /// # Errors
    /// If not all of it can be written; an ordinary file is then as it was before.
    pub fn add(&mut self, entry: impl AsRef<[u8]>) -> io::Result<()> {
        // Not every kind of file can be locked or cut. The lock keeps the cut from taking another
        // writer's entry with it.
        self.0.lock().ok();
        let length = self.0.metadata().map(|before| before.len());
        let written = self.0.write_all(entry.as_ref());
        if let (Err(_), Ok(length)) = (&written, length) {
            self.0.set_len(length).ok();
        }
        self.0.unlock().ok();
        written
    }
}
