//! An append-only file.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::write::{append, open_at_end, replace};

/// A file to which each entry is added whole or not at all. Several programs may add to one.
#[derive(Debug)]
pub struct Journal(File);

impl Journal {
    /// Goes on from the end of the file, which need not exist.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn open(path: &Path) -> io::Result<Self> {
        open_at_end(path).map(Self)
    }

    /// Starts afresh. An older file is [replaced](replace), not emptied, so other links to it keep
    /// what it held.
    ///
    /// # Errors
    /// If it cannot be written.
    pub fn create(path: &Path) -> io::Result<Self> {
        if path.metadata().is_ok_and(|older| older.is_file() && older.len() > 0) {
            replace(path, [])?;
        }
        Self::open(path)
    }

    /// Lets only its owner read it, where the file system has permissions.
    pub fn make_private(&self) {
        #[cfg(unix)]
        if self.0.metadata().is_ok_and(|it| it.is_file()) {
            self.0.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600)).ok();
        }
    }

    /// Adds `entry` at the end.
    ///
    /// # Errors
    /// If not all of it can be written; an ordinary file is then as it was before.
    pub fn add(&mut self, entry: impl AsRef<[u8]>) -> io::Result<()> {
        append(&self.0, entry.as_ref())
    }
}
