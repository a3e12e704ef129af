//! Reading within a limit, and telling whether two names lead to one file.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use same_file::Handle;

/// The file as text. Bytes that are not UTF-8 become U+FFFD.
///
/// # Errors
/// If it cannot be read, or has more than `max_mib`.
pub fn read(path: &Path, max_mib: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    read_within(File::open(path)?, max_mib, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Adds the rest of `stream` to `bytes`.
///
/// # Errors
/// If it cannot be read, or as soon as `bytes` holds more than `max_mib`.
pub fn read_within(stream: impl Read, max_mib: u64, bytes: &mut Vec<u8>) -> io::Result<()> {
    let max_bytes = max_mib << 20;
    stream.take((max_bytes + 1).saturating_sub(bytes.len() as u64)).read_to_end(bytes)?;
    if bytes.len() as u64 > max_bytes { Err(too_large(max_mib)) } else { Ok(()) }
}

/// The error for a file past a limit.
pub fn too_large(max_mib: u64) -> io::Error {
    let cause = format!("the file is larger than the limit of {max_mib} MiB");
    io::Error::new(ErrorKind::FileTooLarge, cause)
}

/// Whether both paths lead to one ordinary file, through links of either kind.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    handle(one).is_some_and(|one| handle(other) == Some(one))
}

/// Whether standard input comes from the ordinary file at `path`.
pub fn is_standard_input(path: &Path) -> bool {
    handle(path).is_some_and(|file| Handle::stdin().is_ok_and(|input| input == file))
}

/// Whether `path` is a pipe or a device, or is where this program's own output is going, as
/// `/dev/stdout` may be. Such a thing can only be added to.
pub fn is_stream(path: &Path) -> bool {
    let is_output =
        |file| [Handle::stdout(), Handle::stderr()].iter().flatten().any(|it| *it == file);
    path.exists() && !path.is_file() || handle(path).is_some_and(is_output)
}

/// The identity of an ordinary file. Others are not opened, since opening a pipe would block.
fn handle(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok())?
}
