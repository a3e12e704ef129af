//! Where a run keeps its files.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gomoku_files::Lock;

use crate::curve::{self, Generation};
use crate::files::{self, WEIGHTS};

/// Named texts that outlast the program.
pub trait Folder {
    /// What to call it in messages.
    fn path(&self) -> &Path;

    /// Whether it has a file of this name.
    fn has(&self, name: &str) -> bool;

    /// A file's text.
    ///
    /// # Errors
    /// If it cannot be read.
    fn read(&self, name: &str) -> Result<String>;

    /// Replaces a file, whole or not at all.
    ///
    /// # Errors
    /// If it cannot be written.
    fn write(&self, name: &str, text: &str) -> Result<()>;

    /// Deletes a file if it can. One that is left behind does no harm.
    fn remove(&self, name: &str);

    /// Adds files that show the curve, if a person can look into the folder.
    ///
    /// # Errors
    /// If they cannot be written.
    fn illustrate(&self, _curve: &[Generation]) -> Result<()> {
        Ok(())
    }
}

/// Refuses a folder that holds weights already.
pub(crate) fn refuse_overwrite(folder: &impl Folder) -> Result<()> {
    let path = folder.path().join(WEIGHTS);
    ensure!(!folder.has(WEIGHTS), "{} would be overwritten: choose another folder", path.display());
    Ok(())
}

/// A folder on a disk, which no other run may use meanwhile.
pub struct Disk {
    path: PathBuf,
    _lock: Lock,
}

impl Disk {
    /// Takes the folder, and makes it if it is missing.
    ///
    /// # Errors
    /// If it is in use or cannot be written.
    pub fn open(path: &Path) -> Result<Self> {
        let lock = Lock::folder(path).with_context(|| format!("cannot use {}", path.display()))?;
        Ok(Self { path: path.to_owned(), _lock: lock })
    }
}

impl Folder for Disk {
    fn path(&self) -> &Path {
        &self.path
    }

    fn has(&self, name: &str) -> bool {
        self.path.join(name).exists()
    }

    fn read(&self, name: &str) -> Result<String> {
        files::read(&self.path.join(name))
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        files::write(&self.path.join(name), text.as_bytes())
    }

    fn remove(&self, name: &str) {
        fs::remove_file(self.path.join(name)).ok();
    }

    fn illustrate(&self, curve: &[Generation]) -> Result<()> {
        files::write(&self.path.join("curve.csv"), &curve::csv(curve)?)?;
        self.write("curve.svg", &curve::svg(curve)?)
    }
}
