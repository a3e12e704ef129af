//! Finding the game files in a folder.

use std::io;
use std::path::{Path, PathBuf};

/// Folders within folders are followed this far.
const MAX_DEPTH: usize = 8;

/// The files under `folder` with a game file's extension, sorted by path.
pub fn find(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut found = Vec::new();
    for entry in
        walkdir::WalkDir::new(folder).max_depth(MAX_DEPTH).follow_links(true).sort_by_file_name()
    {
        let path = match entry {
            Ok(entry) if entry.file_type().is_file() => entry.into_path(),
            Err(error) if error.depth() == 0 => return Err(error.into()),
            Err(error) if error.loop_ancestor().is_none() => error.path().unwrap_or(folder).into(),
            _ => continue,
        };
        if gomoku_records::has_game_extension(&path) {
            found.push(path);
        }
    }
    Ok(found)
}
