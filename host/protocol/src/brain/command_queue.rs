//! A reader thread that queues the manager's commands while the engine searches.
//!
//! Commands run strictly in order. Only `STOP`, `YXSTOP` and `END` act early, by stopping every
//! search that was requested before them.

use std::{
    sync::{
        Arc, Mutex, PoisonError,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver},
    },
    thread,
    time::Duration,
};

use crate::wire::split_word;

/// The queue's capacity. When it is full, the reader thread blocks.
const QUEUE_LINES: usize = 4096;
/// How long a search may go on after `END`, so that a script which sends everything at once still
/// gets a good move. Managers wait a second before they kill an engine.
const END_GRACE: Duration = Duration::from_millis(250);

/// Counts the stop commands in the queue. The flag is set while there is one.
#[derive(Default)]
struct StopRequests {
    pending: Mutex<i64>,
    flag: AtomicBool,
}

impl StopRequests {
    fn add(&self, change: i64) {
        let mut pending = self.pending.lock().unwrap_or_else(PoisonError::into_inner);
        *pending += change;
        self.flag.store(*pending > 0, Relaxed);
    }
}

pub struct CommandQueue {
    lines: Receiver<String>,
    stops: Arc<StopRequests>,
}

impl CommandQueue {
    pub fn new(input: impl Iterator<Item = String> + Send + 'static) -> Self {
        let (sender, lines) = mpsc::sync_channel(QUEUE_LINES);
        let stops = Arc::new(StopRequests::default());
        let command_queue = Self { lines, stops: stops.clone() };
        thread::spawn(move || {
            // Dropping the sender ends the session, once the queued lines have run.
            let mut sender = Some(sender);
            for line in input {
                let word = split_word(&line).0;
                if word == "END" {
                    drop(sender);
                    thread::sleep(END_GRACE);
                    return stops.add(1);
                } else if is_stop(&word) {
                    stops.add(1);
                }
                sender = sender.filter(|sender| !line.is_empty() && sender.send(line).is_ok());
            }
        });
        command_queue
    }

    /// The next line to run; none after `END` or the end of the input.
    pub fn next(&self) -> Option<String> {
        loop {
            let line = self.lines.recv().ok()?;
            if !is_stop(&split_word(&line).0) {
                return Some(line);
            }
            self.stops.add(-1);
        }
    }

    /// The flag that ends a search.
    pub fn stop(&self) -> &AtomicBool {
        &self.stops.flag
    }
}

fn is_stop(word: &str) -> bool {
    matches!(word, "YXSTOP" | "STOP")
}
