//! Does the console's puts on a thread of their own, in order, so that a slow card never delays the picture.

use std::collections::VecDeque;
use std::io::ErrorKind;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use anyhow::{Result, bail};
use gomoku_console::store::{Put, PutId};
use gomoku_files::Lock;

use super::UserFolder;

/// What must not go out before every earlier put is on the disk, or has failed.
pub enum Deferred {
    /// A line for `--events`.
    Event(String),
    /// A line for the other console.
    Message(String),
    /// The answer to a put.
    Answer(PutId, Result<(), String>),
}

pub struct Saver {
    puts: Sender<Put>,
    answers: Receiver<Deferred>,
    /// Oldest first. None stands for a put.
    queue: VecDeque<Option<Deferred>>,
    _lock: Option<Lock>,
}

impl Saver {
    /// Takes the folder, unless another console has it.
    pub fn spawn(folder: UserFolder) -> Result<Self> {
        let _lock = folder.lock()?;
        let ((puts, inbox), (outbox, answers)) = (mpsc::channel::<Put>(), mpsc::channel());
        thread::spawn(move || {
            for put in inbox {
                let result = folder.put(&put).map_err(|error| match error.kind() {
                    ErrorKind::AlreadyExists => "a file is in the way of a folder".to_owned(),
                    kind if error.raw_os_error().is_some() => kind.to_string(),
                    _ => error.to_string(),
                });
                outbox.send(Deferred::Answer(put.id, result)).ok();
            }
        });
        Ok(Self { puts, answers, queue: VecDeque::new(), _lock })
    }

    pub fn put(&mut self, put: Put) {
        // If the thread is gone, `due` says so.
        self.puts.send(put).ok();
        self.queue.push_back(None);
    }

    pub fn defer(&mut self, deferred: Deferred) {
        self.queue.push_back(Some(deferred));
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    /// The next item whose earlier puts have all ended. With `waits` it blocks, and None means
    /// that the queue is empty.
    pub fn due(&mut self, waits: bool) -> Result<Option<Deferred>> {
        let Some(None) = self.queue.front() else { return Ok(self.queue.pop_front().flatten()) };
        match if waits { self.answers.recv().map_err(Into::into) } else { self.answers.try_recv() }
        {
            Ok(answer) => Ok(self.queue.pop_front().map(|_| answer)),
            Err(TryRecvError::Empty) => Ok(None),
            Err(TryRecvError::Disconnected) => bail!("the thread that saves has failed"),
        }
    }
}
