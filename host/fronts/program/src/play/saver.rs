//! Saves on a thread of their own, in order, so that a slow card never delays the picture.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use anyhow::{Result, bail};
use gomoku_console::Keep;

use super::Store;

/// What must not go out before every earlier save is on the disk, or has failed.
pub enum Deferred {
    /// A line for `--events`.
    Event(String),
    /// A line for the other console.
    Message(String),
    /// What the store has to tell the player.
    Notice(String),
}

pub struct Saver {
    keeps: Sender<Keep>,
    /// One for each save that has ended, with any notice.
    ends: Receiver<Option<String>>,
    /// Oldest first. None stands for a save.
    queue: VecDeque<Option<Deferred>>,
}

impl Saver {
    pub fn spawn(mut store: Store) -> Self {
        let ((keeps, inbox), (outbox, ends)) = (mpsc::channel(), mpsc::channel());
        let queue = store.take_notice().map(|text| Some(Deferred::Notice(text))).into_iter();
        thread::spawn(move || {
            for keep in inbox {
                store.keep(&keep);
                outbox.send(store.take_notice()).ok();
            }
        });
        Self { keeps, ends, queue: queue.collect() }
    }

    pub fn keep(&mut self, keep: Keep) {
        // If the thread is gone, `due` says so.
        self.keeps.send(keep).ok();
        self.queue.push_back(None);
    }

    pub fn defer(&mut self, deferred: Deferred) {
        self.queue.push_back(Some(deferred));
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    /// The next thing whose saves have ended. If it `waits`, none means that all have.
    pub fn due(&mut self, waits: bool) -> Result<Option<Deferred>> {
        while let Some(None) = self.queue.front() {
            let end =
                if waits { self.ends.recv().map_err(Into::into) } else { self.ends.try_recv() };
            let notice = match end {
                Ok(notice) => notice,
                Err(TryRecvError::Empty) => return Ok(None),
                Err(TryRecvError::Disconnected) => bail!("the thread that saves has failed"),
            };
            self.queue.pop_front();
            if let Some(text) = notice {
                return Ok(Some(Deferred::Notice(text)));
            }
        }
        Ok(self.queue.pop_front().flatten())
    }
}
