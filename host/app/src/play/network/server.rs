//! The host's TCP server: it admits one guest who knows the code, and limits the rate of guesses.

use std::collections::HashMap;
use std::io;
use std::net::{IpAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use gomoku_console::link::{ConsoleId, LinkEvent};

use super::EventSender;
use super::backoff::Backoff;
use super::connection::{GUEST_BURST, REFUSED};
use super::handshake::{ADMITTED, Credentials, Failure, OTHER_VERSION};
use super::socket::Socket;

/// A temporary refusal, followed by its reason.
pub const BUSY: &str = "BUSY ";

/// With no 0, 1, I, L or O, which are misread.
const CODE_LETTERS: &[u8] = b"23456789ABCDEFGHJKMNPQRSTUVWXYZ";
const CODE_LENGTH: usize = 5;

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
    backoff: Backoff,
}

#[derive(Default)]
struct Clients {
    by_address: HashMap<Option<IpAddr>, Client>,
    /// The shortest wait, for everybody, so that many addresses cannot guess much faster than one.
    backoff: Backoff,
}

struct Server {
    credentials: Credentials,
    events: EventSender,
    clients: Mutex<Clients>,
    /// The only console that is admitted, once it is known.
    guest: OnceLock<ConsoleId>,
    is_busy: AtomicBool,
}

pub fn new_code() -> io::Result<String> {
    let letter = |_| Ok(char::from(CODE_LETTERS[getrandom::u32()? as usize % CODE_LETTERS.len()]));
    (0..CODE_LENGTH).map(letter).collect::<Result<_, getrandom::Error>>().map_err(io::Error::other)
}

/// Accepts connections until `events` is closed. `listener` must not block. The guest must be
/// `guest`, or else stay the first that knows the code.
pub fn serve(
    listener: &TcpListener,
    credentials: Credentials,
    guest: Option<ConsoleId>,
    events: EventSender,
) {
    let (guest, (clients, is_busy)) =
        (guest.map_or_else(OnceLock::new, Into::into), Default::default());
    let server = Arc::new(Server { credentials, events, clients, guest, is_busy });
    while server.events.is_open() {
        let Ok((stream, from)) = listener.accept() else {
            thread::sleep(POLL);
            continue;
        };
        let Some(client) = server.count_connection(from.ip()) else { continue };
        let own = server.clone();
        let task = move || {
            own.admit(stream, client).ok();
            own.clients().by_address.entry(client).or_default().connections -= 1;
        };
        if thread::Builder::new().spawn(task).is_err() {
            server.clients().by_address.entry(client).or_default().connections -= 1;
        }
    }
}

impl Server {
    fn clients(&self) -> MutexGuard<'_, Clients> {
        self.clients.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Counts a connection and returns the key of its client's record, unless there are too many.
    fn count_connection(&self, address: IpAddr) -> Option<Option<IpAddr>> {
        let clients = &mut self.clients().by_address;
        let total: usize = clients.values().map(|client| client.connections).sum();
        let key = Some(address)
            .filter(|&it| clients.len() < MAX_ADDRESSES || clients.contains_key(&Some(it)));
        let client = clients.entry(key).or_default();
        let has_room = total < MAX_CONNECTIONS && client.connections < MAX_CONNECTIONS_EACH;
        client.connections += usize::from(has_room);
        has_room.then_some(key)
    }

    /// Whether the code `is_right`. The answer comes no sooner than earlier guesses allow.
    fn judge(&self, client: Option<IpAddr>, is_right: &mut dyn FnMut() -> bool) -> bool {
        loop {
            let mut clients = self.clients();
            let Clients { by_address, backoff: all } = &mut *clients;
            let own = &mut by_address.entry(client).or_default().backoff;
            let wait = own.wait().max(all.wait());
            if !wait.is_zero() {
                drop(clients);
                thread::sleep(wait);
            } else if is_right() {
                return true;
            } else {
                *all = Backoff::default();
                [own, all].into_iter().for_each(Backoff::lengthen);
                return false;
            }
        }
    }

    fn admit(&self, stream: TcpStream, client: Option<IpAddr>) -> Result<(), Failure> {
        let answer = self.credentials.answer(Socket::new(stream)?, |test| self.judge(client, test));
        if matches!(&answer, Err(Failure::Refused(why)) if why == OTHER_VERSION) {
            self.events.report(LinkEvent::OtherVersion);
        }
        let mut connection = answer?;
        if *self.guest.get_or_init(|| connection.peer.clone()) != connection.peer {
            connection.refuse(&format!("{REFUSED}it is in a series with another console"));
        } else if !self.events.is_open() || self.is_busy.swap(true, Relaxed) {
            connection.refuse(&format!("{BUSY}the host has a guest already"));
        } else {
            if connection.write(ADMITTED).is_ok() {
                connection.run(GUEST_BURST, &|event| self.events.send(event));
            }
            self.is_busy.store(false, Relaxed);
        }
        Ok(())
    }
}
