//! Game pads through evdev: found by capability, hot-plugged, with rumble. On the board the same
//! reader takes keyboards, mice and tablets.

mod controls;
mod device;
mod keyboard;
mod nodes;
mod peripheral;
mod pointer;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io;
use std::os::fd::{AsFd, AsRawFd};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use evdev::raw_stream::RawDevice;
use gomoku_input::{DeviceEvent, Input, Rumble};

use device::{Pad, Rumbles};
use nodes::Nodes;
use peripheral::Peripheral;
pub use peripheral::peripherals;
use pointer::Position;

/// Time between looks for new pads. Presses and unplugged pads are noticed at once.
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
    pub fn spawn(send: impl FnMut(DeviceEvent) + Send + 'static) -> Self {
        Self::start(false, send)
    }

    /// The same, and on the board it takes every keyboard, mouse and tablet away from the rest of
    /// the system. A PC always keeps its own.
    pub fn with_peripherals(send: impl FnMut(DeviceEvent) + Send + 'static) -> Self {
        Self::start(true, send)
    }

    fn start(wants_peripherals: bool, send: impl FnMut(DeviceEvent) + Send + 'static) -> Self {
        let mut watcher = Watcher::new(nodes::FOLDER.into(), wants_peripherals, send);
        let shared = Arc::clone(&watcher.shared);
        watcher.scan();
        thread::spawn(move || watcher.run());
        Self { shared }
    }

    /// Starts a rumble on the pad in `slot`, and says whether the pad accepted it. It does not wait
    /// for the motors.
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

/// An open event node.
enum Node {
    Pad(u8, Pad),
    Peripheral(Peripheral),
}

struct Watcher<F> {
    nodes: Nodes,
    open: BTreeMap<PathBuf, Node>,
    takes_peripherals: bool,
    pointer: Position,
    shared: Arc<Mutex<Shared>>,
    send: F,
}

impl<F: FnMut(DeviceEvent)> Watcher<F> {
    fn new(folder: PathBuf, wants_peripherals: bool, send: F) -> Self {
        Self {
            nodes: Nodes::new(folder),
            open: BTreeMap::new(),
            takes_peripherals: wants_peripherals && crate::on_board(),
            pointer: Position::default(),
            shared: Arc::default(),
            send,
        }
    }

    fn run(mut self) {
        while Arc::strong_count(&self.shared) > 1 {
            let next_scan = Instant::now() + SCAN_PERIOD;
            while let Some(wait) = next_scan.checked_duration_since(Instant::now()) {
                self.ready(wait).iter().for_each(|path| self.read(path));
            }
            self.scan();
        }
    }

    fn scan(&mut self) {
        let fresh = self.nodes.fresh();
        // A pad unplugged a moment ago must give up its slot and path before its successor asks.
        self.ready(Duration::ZERO).iter().for_each(|path| self.read(path));
        for path in fresh {
            if !self.open.contains_key(&path)
                && self
                    .open_node(path)
                    .is_err_and(|it| it.kind() == io::ErrorKind::PermissionDenied)
            {
                lock(&self.shared).denied = true;
            }
        }
    }

    fn open_node(&mut self, path: PathBuf) -> io::Result<()> {
        let device = RawDevice::open(&path)?;
        let free = (0..=u8::MAX).find(|slot| !lock(&self.shared).pads.contains_key(slot));
        if let Some(slot) = free.filter(|_| Pad::matches(&device)) {
            let mut pad = Pad::open(device, slot)?;
            let entry = (pad.name().to_owned(), pad.upload_rumbles().ok());
            lock(&self.shared).pads.insert(slot, entry);
            self.open.insert(path, Node::Pad(slot, pad));
            (self.send)(Input::PadConnected(slot).into());
        } else if self.takes_peripherals && Peripheral::matches(&device) {
            self.open.insert(path, Node::Peripheral(Peripheral::open(device)?));
        }
        Ok(())
    }

    /// Waits until some nodes have events or are gone, and gives their paths.
    fn ready(&self, wait: Duration) -> Vec<PathBuf> {
        let mut files: Vec<_> = (self.open.values())
            .map(|node| match node {
                Node::Pad(_, pad) => pad.as_fd(),
                Node::Peripheral(peripheral) => peripheral.as_fd(),
            })
            .map(|file| libc::pollfd { fd: file.as_raw_fd(), events: libc::POLLIN, revents: 0 })
            .collect();
        let milliseconds = wait.as_micros().div_ceil(1000) as libc::c_int;
        // SAFETY: the pointer and length describe `files`. A failed call leaves none ready.
        unsafe { libc::poll(files.as_mut_ptr(), files.len() as libc::nfds_t, milliseconds) };
        let paths = self.open.keys().zip(files);
        paths.filter(|(_, file)| file.revents != 0).map(|(path, _)| path.clone()).collect()
    }

    fn read(&mut self, path: &Path) {
        let read = match self.open.get_mut(path) {
            Some(Node::Pad(_, pad)) => pad.read(&mut |input| (self.send)(input.into())),
            Some(Node::Peripheral(device)) => device.read(&mut self.pointer, &mut self.send),
            None => return,
        };
        if read.is_err()
            && let Some(Node::Pad(slot, _)) = self.open.remove(path)
        {
            lock(&self.shared).pads.remove(&slot);
            (self.send)(Input::PadLost(slot).into());
        }
    }
}
