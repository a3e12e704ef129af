//! Saves on a thread of their own, in order, so that a slow card never delays the picture.

use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, Sender, TryRecvError};
use std::thread;

use anyhow::{Result, bail};
use gomoku_console::Save;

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
    saves: Sender<Save>,
    /// One for each save that has ended, with any notice.
    results: Receiver<Option<String>>,
    /// Oldest first. None stands for a save.
    queue: VecDeque<Option<Deferred>>,
}

impl Saver {
    pub fn spawn(mut store: Store) -> Self {
        let ((saves, inbox), (outbox, results)) = (mpsc::channel(), mpsc::channel());
        let queue = store.take_notice().map(|text| Some(Deferred::Notice(text))).into_iter();
        thread::spawn(move || {
            for save in inbox {
                store.save(&save);
                outbox.send(store.take_notice()).ok();
            }
        });
        Self { saves, results, queue: queue.collect() }
    }

    pub fn save(&mut self, save: Save) {
        // If the thread is gone, `due` says so.
        self.saves.send(save).ok();
        self.queue.push_back(None);
    }

    pub fn defer(&mut self, deferred: Deferred) {
        self.queue.push_back(Some(deferred));
    }

    pub fn is_idle(&self) -> bool {
        self.queue.is_empty()
    }

    /// The next item whose earlier saves have all ended. With `waits` it blocks, and None means
    /// that the queue is empty.
    pub fn due(&mut self, waits: bool) -> Result<Option<Deferred>> {
        while let Some(None) = self.queue.front() {
            let end = if waits {
                self.results.recv().map_err(Into::into)
            } else {
                self.results.try_recv()
            };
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
