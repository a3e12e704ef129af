//! The guest's TCP client: it connects until it is admitted, and again after each drop.

use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::thread;
use std::time::Duration;

use gomoku_console::link::{Endpoint, LinkEvent};

use super::connection::{
    ADMITTED, BUSY, Connection, GREETING, HOST_BURST, IDLE_TIMEOUT, REFUSED, VERSION,
};
use super::{DEFAULT_PORT, EventSender};

const RETRY_DELAY: Duration = Duration::from_millis(200);
/// The host delays its answer after wrong codes from the same address.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(20);

pub fn keep_connecting(Endpoint { address, code, .. }: &Endpoint, events: &EventSender) {
    let address =
        if address.contains(':') { address.clone() } else { format!("{address}:{DEFAULT_PORT}") };
    while events.is_open() {
        match connect(&address, code) {
            Ok((connection, response)) if response == ADMITTED => {
                connection.run(HOST_BURST, &|it| events.send(it))
            }
            Ok((_, response)) => {
                if let Some(reason) = response.strip_prefix(REFUSED) {
                    return events
                        .report(LinkEvent::Failed(format!("the host refuses: {reason}.")));
                }
                let reason = response.strip_prefix(BUSY).unwrap_or("that is no Gomoku console");
                events.report(LinkEvent::Down(reason.to_owned()));
            }
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => {
                return events
                    .report(LinkEvent::Failed(format!("{address} is no address: {error}.")));
            }
            Err(error) => events.report(LinkEvent::Down(format!("no answer: {error}"))),
        }
        thread::sleep(RETRY_DELAY);
    }
}

fn connect(address: &str, code: &str) -> io::Result<(Connection, String)> {
    let mut stream = Err(io::ErrorKind::NotFound.into());
    for place in address.to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&place, IDLE_TIMEOUT));
    }
    let mut connection = Connection::new(stream?)?;
    connection.write(&format!("{GREETING} {VERSION} {code}"))?;
    let response = connection.read(HANDSHAKE_TIMEOUT)?;
    Ok((connection, response))
}
