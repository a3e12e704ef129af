//! Hot-plug detection by polling evdev's device nodes, with no need for udev.

use std::collections::HashSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::PathBuf;

/// Where Linux keeps its event nodes.
pub const FOLDER: &str = "/dev/input";

/// A node's path, inode and time of last change. A replug can reuse the path, and udev grants
/// access a moment after the node appears; either makes it worth another try.
type Version = (PathBuf, u64, i64, i64);

/// The event nodes of a folder. Opening one takes milliseconds, so each is offered only once.
pub struct Nodes {
    folder: PathBuf,
    seen: HashSet<Version>,
}

impl Nodes {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder, seen: HashSet::new() }
    }

    /// The nodes that came or changed since the last call, lowest number first.
    pub fn fresh(&mut self) -> Vec<PathBuf> {
        let present: HashSet<Version> = fs::read_dir(&self.folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter(|entry| entry.file_name().as_encoded_bytes().starts_with(b"event"))
            .filter_map(|entry| {
                let node = entry.metadata().ok()?;
                Some((entry.path(), node.ino(), node.ctime(), node.ctime_nsec()))
            })
            .collect();
        let mut fresh: Vec<_> = present.difference(&self.seen).map(|v| v.0.clone()).collect();
        fresh.sort_by_key(|path| (path.as_os_str().len(), path.clone()));
        self.seen = present;
        fresh
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_node_is_offered_once_and_again_when_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let mut nodes = Nodes::new(folder.path().into());
        for name in ["event10", "event2", "mice", "replacement"] {
            fs::write(path(name), "").unwrap();
        }
        assert_eq!(nodes.fresh(), [path("event2"), path("event10")]);
        assert!(nodes.fresh().is_empty());
        fs::rename(path("replacement"), path("event2")).unwrap();
        assert_eq!(nodes.fresh(), [path("event2")]);
    }
}
