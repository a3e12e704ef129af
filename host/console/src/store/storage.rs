//! What a front end does for the store: it lists, gets and puts named values.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Cursor, ErrorKind};
use std::rc::Rc;
use std::sync::Arc;

pub use gomoku_book::ReadSeek;

/// Named values, such as the files of a folder. A name is a relative path with `/` between its parts.
///
/// Writing may be slow, so it is not here but an [effect](crate::Effect::Put).
pub trait Storage {
    /// The names that lie up to `depth` parts below `folder`, in any order. The top folder is `""`.
    fn list(&self, folder: &str, depth: usize) -> Vec<String>;

    /// The stamp of a value, if there is one of this name.
    fn stamp(&self, name: &str) -> Option<Stamp>;

    /// A value's bytes.
    ///
    /// # Errors
    /// If it cannot be read; with [`ErrorKind::NotFound`] if there is none.
    fn get(&self, name: &str) -> io::Result<Box<dyn ReadSeek>>;
}

/// What can be known of a value without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stamp {
    /// Its length in bytes.
    pub size: u64,
    /// A number that changes when the value does, such as a file's modification time.
    pub revision: u64,
}

impl Stamp {
    /// The stamp of a value that is at hand.
    pub fn of(bytes: &[u8]) -> Self {
        Self { size: bytes.len() as u64, revision: crc32fast::hash(bytes).into() }
    }
}

/// Identifies a [`Put`] in its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PutId(pub u32);

/// A value to write, whole or not at all. Puts are done in order, and each is
/// [answered](crate::Console::answer_put) once it would survive a power cut, or has failed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Put {
    /// For the answer.
    pub id: PutId,
    /// The value's name.
    pub name: String,
    /// Its bytes. None removes it, and succeeds if it is already gone.
    pub value: Option<Arc<[u8]>>,
    /// Whether it holds a secret, which the machine's other users must not read.
    pub is_private: bool,
}

/// Values in memory. Clones share them.
#[derive(Clone, Debug, Default)]
pub struct Memory(Rc<RefCell<BTreeMap<String, Arc<[u8]>>>>);

impl Memory {
    /// Does a put.
    pub fn put(&self, Put { name, value, .. }: &Put) {
        match value {
            Some(value) => self.0.borrow_mut().insert(name.clone(), value.clone()),
            None => self.0.borrow_mut().remove(name),
        };
    }

    /// Sets one value.
    pub fn insert(&self, name: &str, value: impl AsRef<[u8]>) {
        self.0.borrow_mut().insert(name.to_owned(), value.as_ref().into());
    }

    /// One value, as text.
    pub fn text(&self, name: &str) -> Option<String> {
        Some(String::from_utf8_lossy(self.0.borrow().get(name)?).into_owned())
    }

    /// The values as they are now, which later puts here do not change.
    pub fn snapshot(&self) -> Self {
        Self(Rc::new(self.0.borrow().clone().into()))
    }
}

impl Storage for Memory {
    fn list(&self, folder: &str, depth: usize) -> Vec<String> {
        self.0.borrow().keys().filter(|name| lies_in(name, folder, depth)).cloned().collect()
    }

    fn stamp(&self, name: &str) -> Option<Stamp> {
        Some(Stamp::of(self.0.borrow().get(name)?))
    }

    fn get(&self, name: &str) -> io::Result<Box<dyn ReadSeek>> {
        let value = self.0.borrow().get(name).cloned().ok_or(ErrorKind::NotFound)?;
        Ok(Box::new(Cursor::new(value)))
    }
}

/// Whether [`Storage::list`] would give `name`.
pub fn lies_in(name: &str, folder: &str, depth: usize) -> bool {
    let rest = name.strip_prefix(folder);
    let rest = if folder.is_empty() { rest } else { rest.and_then(|it| it.strip_prefix('/')) };
    rest.is_some_and(|rest| rest.split('/').count() <= depth)
}
