//! One program at a time in a folder that holds state.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::Path;

/// An exclusive lock on a folder, held until it is dropped or the process ends.
#[derive(Debug)]
pub struct Lock(File);

impl Lock {
    /// The empty file that is locked. It is never deleted, so its presence means nothing.
    pub const FILE: &str = ".lock";

    /// Locks `folder`, and makes it if it is missing.
    ///
    /// # Errors
    /// At once with [`ErrorKind::ResourceBusy`] if it is locked; otherwise if it cannot be written.
    pub fn folder(folder: &Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        let path = folder.join(Self::FILE);
        // Another user's lock file can still be locked through a handle that only reads.
        let file =
            File::open(&path).or_else(|_| File::options().create(true).append(true).open(&path))?;
        match file.try_lock() {
            Ok(()) => Ok(Self(file)),
            Err(TryLockError::Error(error)) => Err(error),
            Err(TryLockError::WouldBlock) => {
                let cause = format!("the folder {} is in use by another gomoku", folder.display());
                Err(io::Error::new(ErrorKind::ResourceBusy, cause))
            }
        }
    }
}

impl Drop for Lock {
    /// Unlocks explicitly, since a child process between fork and exec may share the handle.
    fn drop(&mut self) {
        self.0.unlock().ok();
    }
}
