//! Writing generated files into a folder that a person also works in.
//!
//! The folder's manifest records each exported file's checksum and description. A file is replaced
//! only if both still match, so neither an edit nor another kind of export is lost.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::replace;

/// The manifest's name.
pub const MANIFEST: &str = ".gomoku-export";
const HEADING: &str = "# Format 1. What was exported here, so that no export overwrites an edit.\n";

/// Who may change a generated file.
#[derive(Clone, Copy)]
pub enum Owner {
    /// The export alone.
    Export,
    /// The user: it is written only if it is missing.
    User,
    /// The export, and a tool that rewrites it. The function gives a line's canonical form, or none
    /// for a line that others may add. Such lines are kept, and order does not count.
    Shared(fn(&str) -> Option<String>),
}

/// A file to export.
pub struct Generated {
    /// Its path within the folder, and any others to try if that one is taken.
    pub names: Vec<String>,
    /// What it holds.
    pub bytes: Vec<u8>,
    /// What it is, such as "part of the full project". It never replaces a file with another
    /// description.
    pub description: String,
    /// Who may change it.
    pub owner: Owner,
    /// The permissions of a new file, if not the default.
    pub permissions: Option<Permissions>,
}

/// Writes `files` into `folder`. `fallback_manifest` is consulted for files that the folder's
/// manifest lacks, and may list a name more than once.
///
/// # Errors
/// With [`ErrorKind::AlreadyExists`], before anything is written, if a file is in the way; or if
/// one cannot be read or written.
pub fn export(folder: &Path, files: Vec<Generated>, fallback_manifest: &str) -> io::Result<()> {
    let folder = if folder == "" { Path::new(".") } else { folder };
    fs::create_dir_all(folder).map_err(failed("make", folder))?;
    // Two exports at once would lose each other's entries. Windows cannot lock a folder.
    let _lock = File::open(folder).and_then(|lock| lock.lock().map(|()| lock));
    let path = folder.join(MANIFEST);
    let listed = contents(&path)?.unwrap_or_default();
    let listed = String::from_utf8_lossy(&listed);
    let mut manifest: BTreeMap<_, _> =
        entries(&listed).map(|(name, entry)| (name.to_owned(), entry)).collect();

    let (mut plans, mut conflicts) = (Vec::new(), String::new());
    for file in &files {
        let mut conflict = String::new();
        for name in &file.names {
            let key = name.escape_debug().to_string();
            let known = match manifest.get(&key) {
                Some(entry) => vec![entry.clone()],
                None => {
                    entries(fallback_manifest).filter(|it| it.0 == key).map(|it| it.1).collect()
                }
            };
            let path = folder.join(name);
            match file.update(contents(&path)?, &known) {
                Ok(bytes) => {
                    plans.push((file, key, path, bytes));
                    conflict.clear();
                    break;
                }
                Err(why) => conflict = format!("\n  {key} {why}"),
            }
        }
        conflicts += &conflict;
    }
    if !conflicts.is_empty() {
        let message = format!(
            "nothing was written, because in {}:{conflicts}\n\
             Move or delete these files, or choose another folder.",
            folder.display()
        );
        return Err(io::Error::new(ErrorKind::AlreadyExists, message));
    }

    let written = plans.into_iter().try_for_each(|(file, key, path, bytes)| {
        if let Some(bytes) = bytes {
            file.write(&path, &bytes).map_err(failed("write", &path))?;
        }
        if !matches!(file.owner, Owner::User) {
            let checksum = file.checksum(&file.bytes);
            manifest.insert(key, Entry { checksum, description: file.description.clone() });
        }
        Ok(())
    });
    let line = |(name, it): (&String, &Entry)| {
        format!("{:08x}\t{name}\t{}\n", it.checksum, it.description)
    };
    let text = HEADING.to_owned() + &manifest.iter().map(line).collect::<String>();
    written.and(replace(&path, text).map_err(failed("write", &path)))
}

/// The description with which `name` was last exported into `folder`.
pub fn exported_as(folder: &Path, name: &str) -> Option<String> {
    let manifest = fs::read_to_string(folder.join(MANIFEST)).ok()?;
    entries(&manifest).find(|entry| entry.0 == name).map(|entry| entry.1.description)
}

#[derive(Clone)]
struct Entry {
    checksum: u32,
    description: String,
}

/// Parses a manifest. A malformed line is skipped, so its file counts as the user's.
fn entries(manifest: &str) -> impl Iterator<Item = (&str, Entry)> {
    manifest.lines().filter_map(|line| {
        let [checksum, name, description] = *line.split('\t').collect::<Vec<_>>() else {
            return None;
        };
        let checksum = u32::from_str_radix(checksum, 16).ok()?;
        Some((name, Entry { checksum, description: description.into() }))
    })
}

impl Generated {
    /// A file that only the export may change.
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>, description: &str) -> Self {
        let (names, bytes, description) = (vec![name.into()], bytes.into(), description.into());
        Self { names, bytes, description, owner: Owner::Export, permissions: None }
    }

    /// What to write over the `present` file, if anything; or why it must stay.
    fn update(&self, present: Option<Vec<u8>>, known: &[Entry]) -> Result<Option<Vec<u8>>, String> {
        let Some(present) = present else { return Ok(Some(self.bytes.clone())) };
        let checksum = self.checksum(&present);
        if matches!(self.owner, Owner::User) || checksum == self.checksum(&self.bytes) {
            return Ok(None);
        }
        let mut unchanged = known.iter().filter(|entry| entry.checksum == checksum);
        if unchanged.clone().any(|entry| entry.description == self.description) {
            return Ok(Some(self.merged(&present)));
        }
        Err(match unchanged.next() {
            Some(entry) => {
                format!("is {}, and would become {}", entry.description, self.description)
            }
            None if known.is_empty() => "is not listed as an export's, so it may be yours".into(),
            None => "has been changed since it was exported".into(),
        })
    }

    /// The new content, with the lines that others have added to the `present` file.
    fn merged(&self, present: &[u8]) -> Vec<u8> {
        let mut bytes = self.bytes.clone();
        if let Owner::Shared(canonical) = self.owner {
            let ours: BTreeSet<_> = lines(&self.bytes).collect();
            for line in lines(present).filter(|line| !line.is_empty() && !ours.contains(line)) {
                if canonical(&String::from_utf8_lossy(line)).is_none() {
                    bytes.extend([line, b"\n"].concat());
                }
            }
        }
        bytes
    }

    fn checksum(&self, bytes: &[u8]) -> u32 {
        crc32fast::hash(&match self.owner {
            Owner::Shared(canonical) => {
                let ours = lines(bytes).filter_map(|it| canonical(&String::from_utf8_lossy(it)));
                Vec::from_iter(ours.collect::<BTreeSet<_>>()).join("\n").into_bytes()
            }
            _ => lines(bytes).collect::<Vec<_>>().join(&b'\n'),
        })
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        let permissions = self.permissions.clone().filter(|_| !path.exists());
        path.parent().map_or(Ok(()), fs::create_dir_all)?;
        replace(path, bytes)?;
        // An SD card's FAT has no permissions to set.
        permissions.and_then(|permissions| fs::set_permissions(path, permissions).ok());
        Ok(())
    }
}

/// Git and Windows's tools change line ends and add a byte-order mark, and that is no edit.
fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    bytes.split(|&byte| byte == b'\n').map(|line| line.strip_suffix(b"\r").unwrap_or(line))
}

fn contents(path: &Path) -> io::Result<Option<Vec<u8>>> {
    match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
        _ => fs::read(path).map(Some),
    }
    .map_err(failed("write", path))
}

fn failed(verb: &str, path: &Path) -> impl FnOnce(io::Error) -> io::Error {
    move |error| io::Error::new(error.kind(), format!("cannot {verb} {}: {error}", path.display()))
}
