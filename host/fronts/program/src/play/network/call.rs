//! The guest's side: it calls until it is admitted, and again after each drop.

use std::io;
use std::net::{TcpStream, ToSocketAddrs};
use std::thread;
use std::time::Duration;

use gomoku_console::link::{Meeting, News};

use super::wire::{ADMITTED, BUSY, GREETING, HOST_BURST, REFUSED, SILENCE, VERSION, Wire};
use super::{Outbox, Signal, USUAL_PORT};

const PAUSE: Duration = Duration::from_millis(200);
/// The host may keep a caller waiting for others' wrong codes.
const PATIENCE: Duration = Duration::from_secs(20);

pub fn keep_calling(Meeting { address, code, .. }: &Meeting, outbox: &Outbox) {
    let address =
        if address.contains(':') { address.clone() } else { format!("{address}:{USUAL_PORT}") };
    let tell = |news| outbox.tell(Signal::News(news));
    while outbox.is_open() {
        match call(&address, code) {
            Ok((wire, answer)) if answer == ADMITTED => {
                wire.converse(HOST_BURST, &|it| outbox.tell(it))
            }
            Ok((_, answer)) => match (answer.strip_prefix(REFUSED), answer.strip_prefix(BUSY)) {
                (Some(reason), _) => {
                    return tell(News::Failed(format!("the host refuses: {reason}.")));
                }
                (_, reason) => {
                    tell(News::Down(reason.unwrap_or("that is no Gomoku console").to_owned()))
                }
            },
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => {
                return tell(News::Failed(format!("{address} is no address: {error}.")));
            }
            Err(error) => tell(News::Down(format!("no answer: {error}"))),
        }
        thread::sleep(PAUSE);
    }
}

fn call(address: &str, code: &str) -> io::Result<(Wire, String)> {
    let mut stream = Err(io::ErrorKind::NotFound.into());
    for place in address.to_socket_addrs()? {
        stream = stream.or_else(|_| TcpStream::connect_timeout(&place, SILENCE));
    }
    let mut wire = Wire::new(stream?)?;
    wire.write(&format!("{GREETING} {VERSION} {code}"))?;
    let answer = wire.read(PATIENCE)?;
    Ok((wire, answer))
}
