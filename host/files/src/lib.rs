//! Reading a file within a limit, and writing one whole or not at all.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;

/// The file as text. Bytes that are not UTF-8 become U+FFFD.
///
/// # Errors
/// If it cannot be read, or has more than `most_mebibytes`.
pub fn read(path: &Path, most_mebibytes: u64) -> io::Result<String> {
    let (mut bytes, most) = (Vec::new(), most_mebibytes << 20);
    if File::open(path)?.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
        let cause = format!("the file is larger than the limit of {most_mebibytes} MiB");
        return Err(io::Error::new(ErrorKind::FileTooLarge, cause));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Writes the file in place of any older one.
///
/// # Errors
/// If it cannot be written; the older one is then untouched.
pub fn replace(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    Ok(draft(path, bytes.as_ref())?.persist(path).map(drop)?)
}

/// Writes a new file.
///
/// # Errors
/// If it cannot be written, or exists.
pub fn create(path: &Path, bytes: impl AsRef<[u8]>) -> io::Result<()> {
    Ok(draft(path, bytes.as_ref())?.persist_noclobber(path).map(drop)?)
}

/// A file beside `path` that holds `bytes` on the disk, ready to be renamed into place.
fn draft(path: &Path, bytes: &[u8]) -> io::Result<NamedTempFile> {
    // An ordinary file, not a private one as temporary files are by default.
    let folder = path.parent().unwrap_or(path);
    let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    Ok(file)
}
