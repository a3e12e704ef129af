//! The guest's TCP client: it connects until it is admitted, and again after each drop.

use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::thread;
use std::time::Duration;

use gomoku_console::link::{ConsoleId, DEFAULT_PORT, IDLE_TIMEOUT, LinkEvent};

use super::EventSender;
use super::backoff::Backoff;
use super::connection::{Connection, HOST_BURST};
use super::handshake::{Credentials, Failure, check_answer};
use super::server::BUSY;
use super::socket::Socket;

const RETRY_DELAY: Duration = Duration::from_millis(200);
/// A damaged handshake looks like a wrong code. So once the host has admitted this guest, it takes
/// this many refusals in a row to give up.
const MAX_REFUSALS: u32 = 5;

/// The host must be `host`, or else stay the one that answers first.
pub fn keep_connecting(
    address: &str,
    credentials: &Credentials,
    mut host: Option<ConsoleId>,
    events: &EventSender,
) {
    let address = if address.contains(':') {
        address.to_owned()
    } else {
        format!("{address}:{DEFAULT_PORT}")
    };
    let (mut backoff, mut refusals_left) = (Backoff::default(), 1);
    while events.is_open() {
        match connect(&address, credentials, host.as_ref(), &mut backoff) {
            Ok(connection) => {
                (host, refusals_left) = (Some(connection.peer.clone()), MAX_REFUSALS);
                connection.run(HOST_BURST, &|it| events.send(it));
            }
            Err(Failure::Refused(reason)) if refusals_left == 1 => {
                return events.report(LinkEvent::Failed(format!("{reason}.")));
            }
            Err(Failure::Refused(reason)) => {
                refusals_left -= 1;
                events.report(LinkEvent::Down(reason));
            }
            Err(Failure::Passing(error)) if error.kind() == io::ErrorKind::InvalidInput => {
                return events
                    .report(LinkEvent::Failed(format!("{address} is no address: {error}.")));
            }
            Err(Failure::Passing(error)) => events.report(LinkEvent::Down(error.to_string())),
        }
        thread::sleep(backoff.wait().max(RETRY_DELAY));
    }
}

fn connect(
    address: &str,
    credentials: &Credentials,
    host: Option<&ConsoleId>,
    backoff: &mut Backoff,
) -> Result<Connection, Failure> {
    let no_answer = |error: io::Error| match error.kind() {
        io::ErrorKind::InvalidInput => error,
        _ => io::Error::other(format!("no answer: {error}")),
    };
    let mut stream = Err(io::ErrorKind::NotFound.into());
    for place in address.to_socket_addrs().map_err(no_answer)? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&place, IDLE_TIMEOUT));
    }
    let socket = Socket::new(stream.map_err(no_answer)?)?;
    let mut connection = credentials.call(socket, host, || backoff.lengthen())?;
    *backoff = Backoff::default();
    let answer = connection.read()?;
    match answer.strip_prefix(BUSY) {
        Some(reason) => Err(io::Error::other(reason).into()),
        None => check_answer(&answer).map(|()| connection),
    }
}
