//! The server against clients that misbehave, on the loopback.

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use gomoku_console::link::{ConsoleId, LinkEvent};

use super::connection::Connection;
use super::handshake::{Credentials, Failure};
use super::socket::Socket;
use super::{EventSender, SocketEvent, client, server};

const CODE: &str = "K7M2Q";

fn credentials(code: &str, key: u8) -> Credentials {
    Credentials { code: code.to_owned(), key: [key; 32] }
}

fn events() -> (EventSender, Receiver<SocketEvent>) {
    let (sender, events) = mpsc::channel();
    let deliver = Arc::new(move |_, event| drop(sender.send(event)));
    (EventSender { deliver, is_open: Arc::new(true.into()) }, events)
}

struct Host {
    address: SocketAddr,
    sender: EventSender,
    /// They hold the connections open.
    _events: Receiver<SocketEvent>,
}

impl Host {
    fn start() -> Self {
        let (listener, (sender, _events)) = (TcpListener::bind("127.0.0.1:0").unwrap(), events());
        listener.set_nonblocking(true).unwrap();
        let host =
            Self { address: listener.local_addr().unwrap(), sender: sender.clone(), _events };
        thread::spawn(move || server::serve(&listener, credentials(CODE, 0), None, sender));
        host
    }

    fn socket(&self) -> Socket {
        Socket::new(TcpStream::connect(self.address).unwrap()).unwrap()
    }

    /// The connection and the host's first line on it, or why there is none.
    fn call(&self, code: &str, key: u8) -> Result<(Connection, String), String> {
        let called = credentials(code, key).call(self.socket(), None, || ());
        let mut connection = called.map_err(|failure| match failure {
            Failure::Refused(reason) => reason,
            Failure::Passing(error) => error.to_string(),
        })?;
        let answer = connection.read().unwrap();
        Ok((connection, answer))
    }

    /// Calls until the last connection has gone.
    fn admitted(&self) -> Connection {
        let calls = (0..200).inspect(|_| thread::sleep(Duration::from_millis(50)));
        calls.filter_map(|_| self.call(CODE, 1).ok()).find(|(_, it)| it == "OK").unwrap().0
    }
}

impl Drop for Host {
    fn drop(&mut self) {
        self.sender.is_open.store(false, Relaxed);
    }
}

#[test]
fn each_abuse_is_refused_by_name_and_the_host_goes_on() {
    let host = Host::start();
    let refusal = |mut connection: Connection| {
        std::iter::repeat_with(|| connection.read().unwrap()).find(|it| !it.is_empty()).unwrap()
    };
    let mut guest = host.admitted();
    guest.write(&"x".repeat(5000)).unwrap();
    assert!(refusal(guest).contains("longer than 1024"));
    // It floods for as long as the host takes to notice.
    let mut guest = host.admitted();
    (0..1000).try_for_each(|_| guest.write("")).ok();
    assert!(refusal(guest).contains("messages a second"));
    let _guest = host.admitted();
    assert!(host.call(CODE, 1).unwrap().1.starts_with("BUSY"));
    assert_eq!(host.call(CODE, 2).unwrap().1, "NO it is in a series with another console");
}

#[test]
fn guesses_are_answered_ever_more_slowly_even_when_made_at_once() {
    let (host, start) = (Host::start(), Instant::now());
    let address = host.address;
    let guess = move || {
        let socket = Socket::new(TcpStream::connect(address).unwrap()).unwrap();
        let answer = credentials("K7M2R", 1).call(socket, None, || ());
        matches!(answer, Err(Failure::Refused(reason)) if reason.ends_with("the code is wrong"))
    };
    assert!([(); 4].map(|()| thread::spawn(guess)).into_iter().all(|it| it.join().unwrap()));
    assert!(start.elapsed() >= Duration::from_millis(250 + 500 + 1000));
    assert_eq!(host.call(&CODE.to_lowercase(), 1).unwrap().1, "OK");
    assert!(start.elapsed() >= Duration::from_millis(250 + 500 + 1000 + 2000));
}

#[test]
fn a_guest_gives_a_false_host_its_guesses_ever_more_slowly() {
    let (listener, (sender, _events)) = (TcpListener::bind("127.0.0.1:0").unwrap(), events());
    let (address, start) = (listener.local_addr().unwrap().to_string(), Instant::now());
    let is_open = sender.is_open.clone();
    thread::spawn(move || client::keep_connecting(&address, &credentials(CODE, 1), None, &sender));
    for stream in listener.incoming().take(4).map(Result::unwrap) {
        // It hangs up without an answer, so that the guest calls again.
        let socket = Socket::new(stream.try_clone().unwrap()).unwrap();
        let hang_up = |is_right: &mut dyn FnMut() -> bool| {
            stream.shutdown(std::net::Shutdown::Both).unwrap();
            is_right()
        };
        assert!(credentials("K7M2R", 0).answer(socket, hang_up).is_err());
    }
    is_open.store(false, Relaxed);
    assert!(start.elapsed() >= Duration::from_millis(250 + 500 + 1000));
}

#[test]
fn a_guest_goes_on_only_with_the_host_that_it_knows() {
    let (host, (sender, events)) = (Host::start(), events());
    let known = Some(ConsoleId("another".into()));
    client::keep_connecting(&host.address.to_string(), &credentials(CODE, 1), known, &sender);
    let Ok(SocketEvent::Link(LinkEvent::Failed(why))) = events.recv() else { panic!("it went on") };
    assert!(why.contains("not the console that began"), "{why}");
}
