//! The host's TCP server: it admits one guest who knows the code, and limits the rate of guesses.

use std::collections::HashMap;
use std::io::{self, ErrorKind};
use std::net::{IpAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use super::EventSender;
use super::connection::{
    ADMITTED, BUSY, Connection, GREETING, GUEST_BURST, IDLE_TIMEOUT, REFUSED, VERSION,
};

/// With no 0, 1, I, L or O, which are misread.
const CODE_LETTERS: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 5;

/// After a wrong code, an address waits this long for its next try, and twice as long each time.
const FIRST_DELAY: Duration = Duration::from_millis(250);
const MAX_DELAY: Duration = Duration::from_secs(4);
/// Connections at once, from one address and in all.
const MAX_CONNECTIONS_EACH: usize = 4;
const MAX_CONNECTIONS: usize = 32;
/// Addresses beyond these share one record.
const MAX_ADDRESSES: usize = 256;
/// How often the listener looks whether it is still wanted.
const POLL: Duration = Duration::from_millis(20);

#[derive(Default)]
struct Client {
    connections: usize,
    delay: Duration,
    next_try: Option<Instant>,
}

struct Server {
    code: String,
    events: EventSender,
    clients: Mutex<HashMap<Option<IpAddr>, Client>>,
    has_guest: AtomicBool,
}

pub fn new_code() -> io::Result<String> {
    let letter = |_| Ok(char::from(CODE_LETTERS[getrandom::u32()? as usize % CODE_LETTERS.len()]));
    (0..CODE_LENGTH).map(letter).collect::<Result<_, getrandom::Error>>().map_err(io::Error::other)
}

/// Accepts connections until `events` is closed. `listener` must not block.
pub fn serve(listener: &TcpListener, code: String, events: EventSender) {
    let server =
        Arc::new(Server { code, events, clients: Mutex::default(), has_guest: false.into() });
    while server.events.is_open() {
        let Ok((stream, from)) = listener.accept() else {
            thread::sleep(POLL);
            continue;
        };
        let Some(client) = server.count_connection(from.ip()) else { continue };
        let own = server.clone();
        let task = move || {
            own.handshake(stream, client).ok();
            own.clients().entry(client).or_default().connections -= 1;
        };
        if thread::Builder::new().spawn(task).is_err() {
            server.clients().entry(client).or_default().connections -= 1;
        }
    }
}

impl Server {
    fn clients(&self) -> MutexGuard<'_, HashMap<Option<IpAddr>, Client>> {
        self.clients.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts a connection and returns the key of its client's record, unless there are too many.
    fn count_connection(&self, address: IpAddr) -> Option<Option<IpAddr>> {
        let mut clients = self.clients();
        let total: usize = clients.values().map(|client| client.connections).sum();
        let key = Some(address)
            .filter(|&it| clients.len() < MAX_ADDRESSES || clients.contains_key(&Some(it)));
        let client = clients.entry(key).or_default();
        let has_room = total < MAX_CONNECTIONS && client.connections < MAX_CONNECTIONS_EACH;
        client.connections += usize::from(has_room);
        has_room.then_some(key)
    }

    /// Whether `code` is right. The answer comes no sooner than the client's earlier tries allow.
    fn admits(&self, code: &str, client: Option<IpAddr>) -> bool {
        loop {
            let mut clients = self.clients();
            let (record, now) = (clients.entry(client).or_default(), Instant::now());
            if let Some(wait) = record.next_try.and_then(|next| next.checked_duration_since(now)) {
                drop(clients);
                thread::sleep(wait);
                continue;
            }
            let is_right = code.eq_ignore_ascii_case(&self.code);
            if !is_right {
                record.delay = (2 * record.delay).clamp(FIRST_DELAY, MAX_DELAY);
                record.next_try = Some(now + record.delay);
            }
            return is_right;
        }
    }

    fn handshake(&self, stream: TcpStream, client: Option<IpAddr>) -> io::Result<()> {
        let mut connection = Connection::new(stream)?;
        let greeting = match connection.read(IDLE_TIMEOUT) {
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                connection.refuse(&format!("{REFUSED}{error}"));
                return Ok(());
            }
            greeting => greeting?,
        };
        let refusal = match greeting.splitn(3, ' ').collect::<Vec<_>>()[..] {
            [GREETING, VERSION, code] if !self.admits(code, client) => {
                format!("{REFUSED}the code is wrong")
            }
            [GREETING, VERSION, _]
                if !self.events.is_open() || self.has_guest.swap(true, Relaxed) =>
            {
                format!("{BUSY}the host has a guest already")
            }
            [GREETING, VERSION, _] => {
                if connection.write(ADMITTED).is_ok() {
                    connection.run(GUEST_BURST, &|event| self.events.send(event));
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
        connection.refuse(&refusal);
        Ok(())
    }
}
