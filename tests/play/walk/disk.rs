//! Storage that is slow, and sometimes fails.

use std::collections::VecDeque;

use fastrand::Rng;
use gomoku_console::store::{Id, Memory, Put, PutId};

use super::ledger::{Entries, Entry};

#[derive(Default)]
pub struct Disk {
    pub files: Memory,
    /// How many puts in a hundred fail.
    pub failure_rate: u8,
    /// The games and analyses that have been written, as the screen showed them at the time.
    pub written: Entries,
    queue: VecDeque<(Put, Option<Entry>)>,
}

impl Disk {
    /// Queues the puts of one change, after which the ledger had these `entries`.
    pub fn queue(&mut self, puts: &[Put], entries: &Entries) {
        for (index, put) in puts.iter().enumerate() {
            let shown = put.name.parse::<Id>().ok().and_then(|id| entries.get(&id));
            let is_superseded = puts[index + 1..].iter().any(|later| later.name == put.name);
            let entry = shown.map(|it| if is_superseded { it.on_the_way(put) } else { it.clone() });
            self.queue.push_back((put.clone(), entry));
        }
    }

    /// Does the oldest put, and gives its answer.
    pub fn work(&mut self, random: &mut Rng) -> Option<(PutId, Result<(), String>)> {
        let (put, entry) = self.queue.pop_front()?;
        if random.u8(..100) < self.failure_rate {
            return Some((put.id, Err("the card is full".to_owned())));
        }
        self.files.put(&put);
        if let Ok(id) = put.name.parse() {
            self.written.remove(&id);
            self.written.extend(entry.map(|entry| (id, entry)));
        }
        Some((put.id, Ok(())))
    }

    /// The program is killed: some of its puts are still done, and the rest never.
    pub fn interrupt(&mut self, random: &mut Rng) {
        self.queue.truncate(random.usize(..=self.queue.len()));
        while self.work(random).is_some() {}
    }
}
