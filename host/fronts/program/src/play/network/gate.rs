//! The host's door: it admits one guest, who knows the code, and makes guessing slow.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::Outbox;
use super::wire::{ADMITTED, BUSY, GREETING, GUEST_BURST, REFUSED, SILENCE, VERSION, Wire};

/// With no 0, 1, I, L or O, which are misread.
const CODE_LETTERS: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 5;

/// After a wrong code, an address waits this long for its next try, and twice as long each time.
const FIRST_DELAY: Duration = Duration::from_millis(250);
const LONGEST_DELAY: Duration = Duration::from_secs(4);
/// Callers at once, from one address and in all.
const MOST_CALLS_EACH: usize = 4;
const MOST_CALLS: usize = 32;
/// Addresses beyond these share one record.
const MOST_ADDRESSES: usize = 256;
/// How often the listener looks whether it is still wanted.
const POLL: Duration = Duration::from_millis(20);

#[derive(Default)]
struct Caller {
    calls: usize,
    delay: Duration,
    next_try: Option<Instant>,
}

struct Gate {
    code: String,
    outbox: Outbox,
    callers: Mutex<HashMap<Option<IpAddr>, Caller>>,
    has_guest: AtomicBool,
}

pub fn new_code() -> io::Result<String> {
    let letter = |_| Ok(char::from(CODE_LETTERS[getrandom::u32()? as usize % CODE_LETTERS.len()]));
    (0..CODE_LENGTH).map(letter).collect::<Result<_, getrandom::Error>>().map_err(io::Error::other)
}

/// Answers calls until `outbox` is closed. `listener` must not block.
pub fn keep(listener: &TcpListener, code: String, outbox: Outbox) {
    let gate = Arc::new(Gate { code, outbox, callers: Mutex::default(), has_guest: false.into() });
    while gate.outbox.is_open() {
        let Ok((stream, from)) = listener.accept() else {
            thread::sleep(POLL);
            continue;
        };
        let Some(caller) = gate.note_call(from.ip()) else { continue };
        let own = gate.clone();
        let answer = move || {
            own.answer(stream, caller).ok();
            own.callers().entry(caller).or_default().calls -= 1;
        };
        if thread::Builder::new().spawn(answer).is_err() {
            gate.callers().entry(caller).or_default().calls -= 1;
        }
    }
}

impl Gate {
    fn callers(&self) -> MutexGuard<'_, HashMap<Option<IpAddr>, Caller>> {
        self.callers.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The caller's record, unless there are too many calls to take this one.
    fn note_call(&self, address: IpAddr) -> Option<Option<IpAddr>> {
        let mut callers = self.callers();
        let total: usize = callers.values().map(|caller| caller.calls).sum();
        let key = Some(address)
            .filter(|&it| callers.len() < MOST_ADDRESSES || callers.contains_key(&Some(it)));
        let caller = callers.entry(key).or_default();
        let has_room = total < MOST_CALLS && caller.calls < MOST_CALLS_EACH;
        caller.calls += usize::from(has_room);
        has_room.then_some(key)
    }

    /// Whether `code` is right. The answer comes no sooner than the caller's earlier tries allow.
    fn admits(&self, code: &str, caller: Option<IpAddr>) -> bool {
        loop {
            let mut callers = self.callers();
            let (record, now) = (callers.entry(caller).or_default(), Instant::now());
            if let Some(wait) = record.next_try.and_then(|next| next.checked_duration_since(now)) {
                drop(callers);
                thread::sleep(wait);
                continue;
            }
            let is_right = code.eq_ignore_ascii_case(&self.code);
            if !is_right {
                record.delay = (2 * record.delay).clamp(FIRST_DELAY, LONGEST_DELAY);
                record.next_try = Some(now + record.delay);
            }
            return is_right;
        }
    }

    fn answer(&self, stream: TcpStream, caller: Option<IpAddr>) -> io::Result<()> {
        let mut wire = Wire::new(stream)?;
        let greeting = match wire.read(SILENCE) {
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                wire.refuse(&format!("{REFUSED}{error}"));
                return Ok(());
            }
            greeting => greeting?,
        };
        let refusal = match greeting.splitn(3, ' ').collect::<Vec<_>>()[..] {
            [GREETING, VERSION, code] if !self.admits(code, caller) => {
                format!("{REFUSED}the code is wrong")
            }
            [GREETING, VERSION, _]
                if !self.outbox.is_open() || self.has_guest.swap(true, Relaxed) =>
            {
                format!("{BUSY}the host has a guest already")
            }
            [GREETING, VERSION, _] => {
                if wire.write(ADMITTED).is_ok() {
                    wire.converse(GUEST_BURST, &|signal| self.outbox.tell(signal));
                }
                self.has_guest.store(false, Relaxed);
                return Ok(());
            }
            [GREETING, version, ..] if version != VERSION => {
                format!(
                    "{REFUSED}the host speaks version {VERSION} of the link; update the older console"
                )
            }
            _ => format!("{REFUSED}this is a Gomoku console, and that was no greeting"),
        };
        wire.refuse(&refusal);
        Ok(())
    }
}
