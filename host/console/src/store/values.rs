//! The stored values as the console sees them: the front end's, under the writes that it has yet to
//! confirm. A write that fails stays here and is tried again, so nothing is lost while the program runs.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io::{self, Cursor, ErrorKind};
use std::sync::Arc;

use gomoku_records::MAX_ARCHIVE_MIB;

use super::storage::{Put, PutId, ReadSeek, Stamp, Storage, lies_in};
use crate::Effect;
use crate::save_format::{self, DecodeError, SERIES, Stored};

/// Whether everything that has changed is stored.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveStatus {
    /// The front end has confirmed every write.
    Saved,
    /// Some have no answer yet.
    Saving,
    /// Some failed, for this cause, and have not succeeded since.
    Failed(String),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// For the write that it comes after.
    Waiting,
    Sent(PutId),
    Failed,
    /// Its name is protected.
    Refused,
}

struct Write {
    value: Option<Arc<[u8]>>,
    /// A name that must be saved first.
    after: Option<String>,
    phase: Phase,
    /// Why the last answered write of this name failed.
    cause: Option<String>,
}

pub(super) struct Values {
    storage: Box<dyn Storage>,
    /// The latest unconfirmed write of each name.
    unsaved: BTreeMap<String, Write>,
    /// Values that are unreadable or from a newer version, and so are never written.
    protected: BTreeSet<String>,
    put_count: u32,
    /// Puts and warnings for the front end.
    pub effects: Vec<Effect>,
    /// The first warning that the player has not been shown.
    pub notice: Option<String>,
}

impl Values {
    pub fn new(storage: Box<dyn Storage>) -> Self {
        let (unsaved, protected, effects) = Default::default();
        Self { storage, unsaved, protected, put_count: 0, effects, notice: None }
    }

    /// As [`Storage::list`].
    pub fn list(&self, folder: &str, depth: usize) -> Vec<String> {
        let mut names = self.storage.list(folder, depth);
        names.retain(|name| !self.unsaved.contains_key(name));
        let added = self
            .unsaved
            .iter()
            .filter(|(name, it)| it.value.is_some() && lies_in(name, folder, depth));
        names.extend(added.map(|(name, _)| name.clone()));
        names
    }

    pub fn stamp(&self, name: &str) -> Option<Stamp> {
        match self.unsaved.get(name) {
            Some(write) => write.value.as_deref().map(Stamp::of),
            None => self.storage.stamp(name),
        }
    }

    pub fn get(&self, name: &str) -> io::Result<Box<dyn ReadSeek>> {
        match self.unsaved.get(name) {
            Some(write) => {
                Ok(Box::new(Cursor::new(write.value.clone().ok_or(ErrorKind::NotFound)?)))
            }
            None => self.storage.get(name),
        }
    }

    pub fn bytes(&self, name: &str) -> io::Result<Vec<u8>> {
        // Room for a game, which then takes one read.
        let mut bytes = Vec::with_capacity(2048);
        gomoku_files::read_within(self.get(name)?, MAX_ARCHIVE_MIB, &mut bytes)?;
        Ok(bytes)
    }

    /// The content of a value in the save format. One that is there but unusable gets a warning.
    pub fn read<T: Stored>(&mut self, name: &str) -> Option<T> {
        let bytes = match self.bytes(name) {
            Ok(bytes) => bytes,
            Err(error) if error.kind() == ErrorKind::NotFound => return None,
            Err(error) => return self.protect(name, "cannot be read", error),
        };
        match save_format::decode(&String::from_utf8_lossy(&bytes)) {
            Ok(content) => Some(content),
            Err(error @ DecodeError::Newer(_)) => {
                self.protect(name, "is from a newer version", error)
            }
            Err(error) => {
                let stem = name.trim_end_matches(".json");
                let mut names = (1..).map(|number| format!("{stem}.damaged-{number}"));
                let aside =
                    names.find(|it| self.stamp(it).is_none()).expect("the numbers do not end");
                self.warn(format!("{name} is damaged, and is set aside as {aside}."), error);
                self.put(&aside, bytes);
                self.remove_after(name, &aside);
                None
            }
        }
    }

    fn protect<T>(&mut self, name: &str, problem: &str, cause: impl Display) -> Option<T> {
        if self.protected.insert(name.to_owned()) {
            self.warn(format!("{name} {problem}, and was left as it is."), cause);
        }
        None
    }

    fn warn(&mut self, text: String, detail: impl Display) {
        self.effects.push(Effect::Warning(format!("{text} ({detail})")));
        self.notice.get_or_insert(text);
    }

    pub fn put(&mut self, name: &str, bytes: impl AsRef<[u8]>) {
        self.write(name, Some(bytes.as_ref().into()), None);
    }

    pub fn remove(&mut self, name: &str) {
        self.write(name, None, None);
    }

    /// Removes a value once `successor`, which takes its content, is saved.
    pub fn remove_after(&mut self, name: &str, successor: &str) {
        self.write(name, None, Some(successor.to_owned()));
    }

    fn write(&mut self, name: &str, value: Option<Arc<[u8]>>, after: Option<String>) {
        let (earlier, cause) =
            self.unsaved.remove(name).map_or((None, None), |it| (it.after, it.cause));
        let write = Write { value, after: after.or(earlier), phase: Phase::Waiting, cause };
        self.unsaved.insert(name.to_owned(), write);
        if self.protected.contains(name) {
            self.fail(name, Phase::Refused, format!("{name} is left as it is"));
        }
        self.send_ready();
    }

    fn send_ready(&mut self) {
        let is_ready = |write: &Write| {
            write.phase == Phase::Waiting
                && write.after.as_ref().is_none_or(|first| !self.unsaved.contains_key(first))
        };
        let ready = self.unsaved.iter().filter(|(_, write)| is_ready(write));
        for name in Vec::from_iter(ready.map(|(name, _)| name.clone())) {
            let Some(write) = self.unsaved.get_mut(&name) else { continue };
            self.put_count = self.put_count.wrapping_add(1);
            let (id, value) = (PutId(self.put_count), write.value.clone());
            (write.phase, write.after) = (Phase::Sent(id), None);
            let is_private = lies_in(&name, SERIES, 1);
            self.effects.push(Effect::Put(Put { id, name, value, is_private }));
        }
    }

    /// The answer to a put that a later one has superseded does not count.
    pub fn answer(&mut self, id: PutId, result: Result<(), String>) {
        let answered = self.unsaved.iter().find(|(_, write)| write.phase == Phase::Sent(id));
        let Some(name) = answered.map(|(name, _)| name.clone()) else { return };
        match result {
            Ok(()) => drop(self.unsaved.remove(&name)),
            Err(cause) => self.fail(&name, Phase::Failed, cause),
        }
        self.send_ready();
    }

    /// One warning serves until every failure is made good.
    fn fail(&mut self, name: &str, phase: Phase, cause: String) {
        if self.cause().is_none() {
            self.warn(format!("Cannot save: {cause}. Play goes on."), name);
        }
        if let Some(write) = self.unsaved.get_mut(name) {
            (write.phase, write.cause) = (phase, Some(cause));
        }
    }

    fn cause(&self) -> Option<&String> {
        self.unsaved.values().find_map(|write| write.cause.as_ref())
    }

    pub fn status(&self) -> SaveStatus {
        match self.cause() {
            Some(cause) => SaveStatus::Failed(cause.clone()),
            None if self.unsaved.is_empty() => SaveStatus::Saved,
            None => SaveStatus::Saving,
        }
    }

    pub fn is_saved(&self, name: &str) -> bool {
        !self.unsaved.contains_key(name)
    }

    pub fn has_failed(&self, name: &str) -> bool {
        self.unsaved.get(name).is_some_and(|it| matches!(it.phase, Phase::Failed | Phase::Refused))
    }

    pub fn can_retry(&self) -> bool {
        self.unsaved.values().any(|write| write.phase == Phase::Failed)
    }

    pub fn retry(&mut self) {
        let failed = self.unsaved.values_mut().filter(|write| write.phase == Phase::Failed);
        failed.for_each(|write| write.phase = Phase::Waiting);
        self.send_ready();
    }
}
