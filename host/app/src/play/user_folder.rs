//! The player's folder, in which each of the console's stored values is a file.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::{env, time::UNIX_EPOCH};

use anyhow::Result;
use gomoku_console::save_format::{BOOK, GAMES, REVIEWS, SERIES, SINGLE_FILES, TRAINEES};
use gomoku_console::store::{Put, ReadSeek, Stamp, Storage};
use gomoku_console::{Store, UserFiles};
use gomoku_engine::Weights;
use gomoku_files::Lock;
use gomoku_train::{Disk, Folder};
use walkdir::WalkDir;

#[derive(Clone)]
pub struct UserFolder {
    home: PathBuf,
    /// The files behind the listed names that are not Unicode on the disk.
    raw_paths: RefCell<HashMap<String, PathBuf>>,
}

impl UserFolder {
    pub fn new(home: PathBuf) -> Self {
        Self { home, raw_paths: RefCell::default() }
    }

    /// The folder that `GOMOKU_HOME` names, or else the platform's usual one.
    pub fn usual() -> Self {
        let named = env::var_os("GOMOKU_HOME").filter(|home| !home.is_empty()).map(PathBuf::from);
        Self::new(named.unwrap_or_else(|| dirs::data_dir().unwrap_or_default().join("gomoku")))
    }

    /// Takes the folder, unless another console has it. One that cannot be written needs no lock.
    pub fn lock(&self) -> Result<Option<Lock>> {
        match Lock::folder(&self.home) {
            Err(error) if error.kind() == ErrorKind::ResourceBusy => {
                anyhow::bail!("{error}; close that one, or set GOMOKU_HOME to another folder")
            }
            lock => Ok(lock.ok()),
        }
    }

    /// Whether `path` is one of the files that a console keeps here.
    pub fn holds(&self, path: &Path) -> bool {
        let is_own = |name: &String| {
            SINGLE_FILES.contains(&&name[..]) || name == Lock::FILE || Store::is_former_name(name)
        };
        let below =
            || [BOOK, GAMES, REVIEWS, SERIES, TRAINEES].into_iter().flat_map(|it| self.list(it, 2));
        // Comparing sizes first saves opening every file.
        let size = path.metadata().map(|file| file.len()).ok();
        let is_same = |name: String| {
            self.stamp(&name).map(|stamp| stamp.size) == size
                && gomoku_files::is_same_file(&self.path(&name), path)
        };
        path.is_file() && self.list("", 1).into_iter().filter(is_own).chain(below()).any(is_same)
    }

    fn path(&self, name: &str) -> PathBuf {
        self.raw_paths.borrow().get(name).cloned().unwrap_or_else(|| self.home.join(name))
    }

    /// Returns once the put would survive a power cut.
    pub fn put(&self, Put { name, value, is_private, .. }: &Put) -> io::Result<()> {
        let path = self.path(name);
        let folder = path.parent().unwrap_or(&self.home);
        let Some(bytes) = value else {
            return match fs::remove_file(&path) {
                Err(error) if is_missing(&error) => Ok(()),
                removed => removed.and_then(|()| sync(folder)),
            };
        };
        let new_folders = folder.ancestors().take_while(|it| !it.exists()).count();
        fs::create_dir_all(folder)?;
        let replace =
            if *is_private { gomoku_files::replace_private } else { gomoku_files::replace };
        replace(&path, bytes)?;
        folder.ancestors().take(new_folders + 1).try_for_each(sync)
    }
}

impl Storage for UserFolder {
    fn list(&self, folder: &str, depth: usize) -> Vec<String> {
        let walk = WalkDir::new(self.home.join(folder)).min_depth(1).max_depth(depth);
        // The store warns of a folder in the place of one of its files.
        let entries = walk.follow_links(true).into_iter().flatten();
        let entries = entries.filter(|entry| !entry.file_type().is_dir() || entry.depth() == depth);
        let name = |entry: walkdir::DirEntry| {
            let relative = entry.path().strip_prefix(&self.home).ok()?;
            let name = relative.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
            if relative.to_str().is_none() {
                self.raw_paths.borrow_mut().insert(name.clone(), entry.into_path());
            }
            Some(name)
        };
        entries.filter_map(name).collect()
    }

    fn stamp(&self, name: &str) -> Option<Stamp> {
        let file = fs::metadata(self.path(name)).ok()?;
        let age = file.modified().ok().and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        Some(Stamp { size: file.len(), revision: age.unwrap_or_default().as_nanos() as u64 })
    }

    fn get(&self, name: &str) -> io::Result<Box<dyn ReadSeek>> {
        let path = self.path(name);
        match fs::metadata(&path) {
            Ok(file) if file.is_file() => Ok(Box::new(File::open(path)?)),
            // Opening a pipe would block.
            Ok(_) => Err(io::Error::other("it is not an ordinary file")),
            Err(error) if is_missing(&error) => Err(ErrorKind::NotFound.into()),
            Err(error) => Err(error),
        }
    }
}

impl UserFiles for UserFolder {
    fn read_weights(&self, path: &Path) -> Option<Weights> {
        gomoku_train::AnyWeights::read(&self.home.join(path)).ok()?.small().ok()
    }

    fn open_folder(&self, path: &Path, create: bool) -> Result<Option<impl Folder>> {
        let path = self.home.join(path);
        (create || path.exists()).then(|| Disk::open(&path)).transpose()
    }
}

fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

/// Makes a folder's names survive a power cut. Windows and some file systems cannot be asked to.
fn sync(folder: &Path) -> io::Result<()> {
    use ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(Path::new(".").join(folder)).and_then(|folder| folder.sync_all()) {
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            Ok(())
        }
        synced => synced,
    }
}
