//! Input that is read while the engine thinks.
//!
//! Lines are obeyed strictly in order. Only `YXSTOP` and `END` act early, by stopping every search
//! that was asked for before them.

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

/// Lines that wait their turn before the sender is made to wait.
const BACKLOG_LINES: usize = 4096;
/// A script that sends its commands and `END` in one go still gets a considered move. Managers wait
/// a second before they kill.
const END_GRACE: Duration = Duration::from_millis(250);

/// Raised while any request to stop is waiting its turn.
#[derive(Default)]
struct Stops {
    waiting: Mutex<i64>,
    raised: AtomicBool,
}

impl Stops {
    fn count(&self, change: i64) {
        let mut waiting = self.waiting.lock().unwrap_or_else(PoisonError::into_inner);
        *waiting += change;
        self.raised.store(*waiting > 0, Relaxed);
    }
}

pub struct Inbox {
    lines: Receiver<String>,
    stops: Arc<Stops>,
}

impl Inbox {
    pub fn new(input: impl Iterator<Item = String> + Send + 'static) -> Self {
        let (sender, lines) = mpsc::sync_channel(BACKLOG_LINES);
        let stops = Arc::new(Stops::default());
        let inbox = Self { lines, stops: stops.clone() };
        thread::spawn(move || {
            // Dropping the sender ends the session, once the lines before have been obeyed.
            let mut sender = Some(sender);
            for line in input {
                let word = split_word(&line).0;
                if word == "END" {
                    drop(sender);
                    thread::sleep(END_GRACE);
                    return stops.count(1);
                } else if is_stop(&word) {
                    stops.count(1);
                }
                sender = sender.filter(|sender| !line.is_empty() && sender.send(line).is_ok());
            }
        });
        inbox
    }

    /// The next line to obey; none after `END` or the end of the input.
    pub fn next(&self) -> Option<String> {
        loop {
            let line = self.lines.recv().ok()?;
            if !is_stop(&split_word(&line).0) {
                return Some(line);
            }
            self.stops.count(-1);
        }
    }

    /// The flag that ends a search.
    pub fn stop(&self) -> &AtomicBool {
        &self.stops.raised
    }
}

fn is_stop(word: &str) -> bool {
    matches!(word, "YXSTOP" | "STOP")
}
