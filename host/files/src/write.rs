//! Writing a file whole or not at all.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::read::is_stream;

/// Writes the file in place of any older one, whose permissions it takes. A symbolic link is
/// followed, and a pipe, a device or standard output is written to as it is.
///
/// # Errors
/// If it cannot be written, or is read-only; the older one is then untouched.
pub fn replace(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let (path, permissions) = match fs::metadata(path) {
        Ok(_) if is_stream(path) => return append(&open_at_end(path)?, bytes.as_ref()),
        Ok(older) if older.permissions().readonly() => {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        Ok(older) => (path.canonicalize()?, Some(older.permissions())),
        Err(_) => (path.to_owned(), None),
    };
    let file = write_temporary(&path, bytes.as_ref(), File::create_new)?;
    if let Some(permissions) = permissions {
        // An SD card's FAT has no permissions to set.
        file.as_file().set_permissions(permissions).ok();
    }
    Ok(file.persist(path).map(drop)?)
}

/// Writes a file that only its owner can read, in place of any older one.
///
/// # Errors
/// If it cannot be written; the older one is then untouched.
pub fn replace_private(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let create = |path| options.write(true).create_new(true).open(path);
    Ok(write_temporary(path, bytes.as_ref(), create)?.persist(path).map(drop)?)
}

/// Writes a new file.
///
/// # Errors
/// If it cannot be written, or exists.
pub fn create(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    Ok(write_temporary(path, bytes.as_ref(), File::create_new)?
        .persist_noclobber(path)
        .map(drop)?)
}

/// Ignores `SIGXFSZ`, so that a write past `ulimit -f` fails like one to a full disk. By default
/// the signal kills the process, which could then neither undo the write nor report it.
pub fn ignore_file_size_signal() {
    // SAFETY: ignoring a signal installs no handler.
    #[cfg(unix)]
    unsafe {
        libc::signal(libc::SIGXFSZ, libc::SIG_IGN);
    }
}

/// Opens a file to add to, and makes it if it is missing.
pub(crate) fn open_at_end(path: &Path) -> io::Result<File> {
    File::options().create(true).append(true).open(path)
}

/// Adds `bytes` to a file from [`open_at_end`], or leaves an ordinary one as it was.
pub(crate) fn append(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    // Not every kind of file can be locked or truncated. The lock keeps the truncation from
    // removing another writer's entry.
    file.lock().ok();
    let length = file.metadata().map(|before| before.len());
    let written = file.write_all(bytes);
    if let (Err(_), Ok(length)) = (&written, length) {
        file.set_len(length).ok();
    }
    file.unlock().ok();
    written
}

/// A temporary file beside `path` with `bytes` synced to disk, ready to be renamed into place.
fn write_temporary(
    path: &Path,
    bytes: &[u8],
    mut create: impl FnMut(PathBuf) -> io::Result<File>,
) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    let mut file = tempfile::Builder::new().make_in(folder, |path| create(path.into()))?;
    file.as_file_mut().write_all(bytes)?;
    file.as_file().sync_data()?;
    Ok(file)
}
