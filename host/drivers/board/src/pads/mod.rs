//! Game pads through evdev: found by capability, hot-plugged, with rumble.

mod controls;
mod device;
mod nodes;

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{AsFd, AsRawFd};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use gomoku_console::{Input, Rumble};

use device::{Pad, Rumbles};
use nodes::Nodes;

/// Time between looks for new pads. Presses and pulled pads are noticed at once.
const SCAN_PERIOD: Duration = Duration::from_millis(250);

/// Every pad on the machine, watched by a thread that ends when this is dropped.
pub struct Pads {
    shared: Arc<Mutex<Shared>>,
}

#[derive(Default)]
struct Shared {
    /// By slot: each pad's name, and its rumbles if it has motors.
    pads: BTreeMap<u8, (String, Option<Rumbles>)>,
    denied: bool,
}

impl Pads {
    /// Starts watching. Pads that are already plugged in are sent before this returns.
    pub fn spawn(send: impl FnMut(Input) + Send + 'static) -> Self {
        let shared = Arc::default();
        let mut watcher = Watcher {
            nodes: Nodes::new(nodes::FOLDER.into()),
            open: BTreeMap::new(),
            shared: Arc::clone(&shared),
            send,
        };
        watcher.scan();
        thread::spawn(move || watcher.run());
        Self { shared }
    }

    /// Shakes the pad in `slot`, and says whether it took the order. Never waits for the motors.
    pub fn rumble(&self, slot: u8, rumble: Rumble) -> bool {
        let mut shared = lock(&self.shared);
        let rumbles = shared.pads.get_mut(&slot).and_then(|(_, rumbles)| rumbles.as_mut());
        rumbles.is_some_and(|rumbles| rumbles.play(rumble).is_ok())
    }

    /// The slot and name of each pad.
    pub fn connected(&self) -> Vec<(u8, String)> {
        lock(&self.shared).pads.iter().map(|(&slot, (name, _))| (slot, name.clone())).collect()
    }

    /// Whether some event node, perhaps a pad's, was closed to this user.
    pub fn denied(&self) -> bool {
        lock(&self.shared).denied
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Watcher<F> {
    nodes: Nodes,
    open: BTreeMap<u8, (PathBuf, Pad)>,
    shared: Arc<Mutex<Shared>>,
    send: F,
}

impl<F: FnMut(Input)> Watcher<F> {
    fn run(mut self) {
        while Arc::strong_count(&self.shared) > 1 {
            let next_scan = Instant::now() + SCAN_PERIOD;
            while let Some(wait) = next_scan.checked_duration_since(Instant::now()) {
                self.ready(wait).into_iter().for_each(|slot| self.read(slot));
            }
            self.scan();
        }
    }

    fn scan(&mut self) {
        let fresh = self.nodes.fresh();
        // A pad pulled a moment ago must give up its slot and path before its successor asks.
        self.ready(Duration::ZERO).into_iter().for_each(|slot| self.read(slot));
        for path in fresh {
            if self.open.values().any(|(open, _)| *open == path) {
                continue;
            }
            let Some(slot) = (0..=u8::MAX).find(|slot| !self.open.contains_key(slot)) else {
                return;
            };
            match Pad::open(&path, slot) {
                Ok(Some(mut pad)) => {
                    let entry = (pad.name().to_owned(), pad.upload_rumbles().ok());
                    lock(&self.shared).pads.insert(slot, entry);
                    self.open.insert(slot, (path, pad));
                    (self.send)(Input::PadConnected(slot));
                }
                Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
                    lock(&self.shared).denied = true;
                }
                Ok(None) | Err(_) => {}
            }
        }
    }

    /// Waits until some pads have events or are gone, and gives their slots.
    fn ready(&self, wait: Duration) -> Vec<u8> {
        let mut files: Vec<_> = (self.open.values())
            .map(|(_, pad)| pad.as_fd().as_raw_fd())
            .map(|fd| libc::pollfd { fd, events: libc::POLLIN, revents: 0 })
            .collect();
        let milliseconds = wait.as_micros().div_ceil(1000) as libc::c_int;
        // SAFETY: the pointer and length describe `files`. A failed call leaves none ready.
        unsafe { libc::poll(files.as_mut_ptr(), files.len() as libc::nfds_t, milliseconds) };
        let slots = self.open.keys().zip(files);
        slots.filter_map(|(&slot, file)| (file.revents != 0).then_some(slot)).collect()
    }

    fn read(&mut self, slot: u8) {
        if self.open.get_mut(&slot).is_some_and(|(_, pad)| pad.read(&mut self.send).is_err()) {
            self.open.remove(&slot);
            lock(&self.shared).pads.remove(&slot);
            (self.send)(Input::PadLost(slot));
        }
    }
}
