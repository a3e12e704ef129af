//! The sockets under the console's [link](gomoku_console::link). Nothing listens unless it hosts.
//!
//! A client that sends a wrong code, too long a line or too many lines is told so and disconnected.
//! One that is silent, or one too many, is only disconnected. A script neither announces a host nor
//! looks for one.

mod backoff;
mod client;
mod connection;
mod discovery;
mod handshake;
mod key;
mod server;
mod socket;
#[cfg(test)]
mod tests;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use gomoku_console::link::{ConsoleId, DEFAULT_PORT, Endpoint, LinkCommand, LinkEvent, Role};

use super::UserFolder;
use crate::say;
use connection::Writer;
use discovery::Discovery;
use handshake::Credentials;
use key::PrivateKey;

/// What the network's threads report.
pub enum SocketEvent {
    /// The other console is connected, and this writes to it.
    Up(Writer, ConsoleId),
    Link(LinkEvent),
}

/// Carries events to the main loop from the threads that one command has started.
#[derive(Clone)]
pub struct EventSender {
    deliver: Arc<dyn Fn(EventSender, SocketEvent) + Send + Sync>,
    is_open: Arc<AtomicBool>,
}

impl EventSender {
    fn is_open(&self) -> bool {
        self.is_open.load(Relaxed)
    }

    fn report(&self, event: LinkEvent) {
        self.send(SocketEvent::Link(event));
    }

    fn send(&self, event: SocketEvent) {
        (self.deliver)(self.clone(), event);
    }
}

pub struct Network {
    events: EventSender,
    /// Whether to announce and look for hosts by multicast.
    pub discovers: bool,
    discovery: Option<Discovery>,
    listener: Option<JoinHandle<()>>,
    peer: Option<Writer>,
    /// Loaded for the first link.
    key: Option<PrivateKey>,
}

impl Network {
    /// Its threads call `deliver` with what the loop is to pass to [`Self::receive`].
    pub fn new(deliver: impl Fn(EventSender, SocketEvent) + Send + Sync + 'static) -> Self {
        let events = EventSender { deliver: Arc::new(deliver), is_open: Arc::default() };
        Self { events, discovers: true, discovery: None, listener: None, peer: None, key: None }
    }

    pub fn execute(&mut self, command: LinkCommand) {
        if let LinkCommand::Send(line) = command {
            return self.peer.iter().for_each(|peer| peer.send(line.clone()));
        }
        self.close();
        self.events.is_open = Arc::new((command != LinkCommand::Close).into());
        let events = self.events.clone();
        match command {
            LinkCommand::Find if self.discovers => self.discover(Discovery::find(events)),
            LinkCommand::Open(endpoint) => {
                let verb = if endpoint.role == Role::Host { "host" } else { "join" };
                if let Err(error) = self.open(endpoint) {
                    events.report(LinkEvent::Failed(format!("cannot {verb}: {error}.")));
                }
            }
            _ => {}
        }
    }

    /// The console's form of `event`, unless it comes from a link that has been closed since.
    pub fn receive(&mut self, events: &EventSender, event: SocketEvent) -> Option<LinkEvent> {
        Some(match Some(event).filter(|_| events.is_open())? {
            SocketEvent::Up(writer, id) => {
                self.peer = Some(writer);
                LinkEvent::Up(id)
            }
            SocketEvent::Link(event) => event,
        })
    }

    /// Whether it is listening, connecting or looking for hosts.
    pub fn is_open(&self) -> bool {
        self.events.is_open()
    }

    fn close(&mut self) {
        self.events.is_open.store(false, Relaxed);
        (self.discovery, self.peer) = (None, None);
        // The port is free once this returns.
        self.listener.take().map(JoinHandle::join);
    }

    fn discover(&mut self, discovery: mdns_sd::Result<Discovery>) {
        let complain = |error| {
            say(format_args!("the local network cannot be searched, so use an address: {error}"))
        };
        self.discovery = discovery.map_err(complain).ok();
    }

    fn open(&mut self, endpoint: Endpoint) -> io::Result<()> {
        let key = *self.key.insert(self.key.map_or_else(|| key::load(&UserFolder::usual()), Ok)?);
        if endpoint.role == Role::Host {
            return self.host(endpoint, key);
        }
        let (Endpoint { address, code, peer, .. }, events) = (endpoint, self.events.clone());
        let join =
            move || client::keep_connecting(&address, &Credentials { code, key }, peer, &events);
        thread::Builder::new().spawn(join).map(drop)
    }

    fn host(&mut self, endpoint: Endpoint, key: PrivateKey) -> io::Result<()> {
        let listener = match endpoint.address.as_str() {
            "" => TcpListener::bind(("0.0.0.0", DEFAULT_PORT))
                .or_else(|_| TcpListener::bind("0.0.0.0:0")),
            address => TcpListener::bind(address),
        }?;
        listener.set_nonblocking(true)?;
        let (place, events) = (listener.local_addr()?, self.events.clone());
        let code = if endpoint.code.is_empty() { server::new_code()? } else { endpoint.code };
        let guest = endpoint.peer.clone();
        let listening = Endpoint { address: place.to_string(), code: code.clone(), ..endpoint };
        events.report(LinkEvent::Listening(listening, public(place).to_string()));
        let serve = move || server::serve(&listener, Credentials { code, key }, guest, events);
        self.listener = Some(thread::Builder::new().spawn(serve)?);
        if self.discovers && place.ip().is_unspecified() {
            self.discover(Discovery::announce(place.port()));
        }
        Ok(())
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        self.peer.take().into_iter().for_each(Writer::finish);
        self.close();
    }
}

/// Where others reach a listener at `place`. Of several addresses, the one that a guest lists.
fn public(place: SocketAddr) -> SocketAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let own = interfaces
        .map(|interface| interface.ip())
        .filter(|ip| ip.is_ipv4())
        .min_by_key(|ip| (ip.is_loopback(), *ip));
    SocketAddr::new(own.filter(|_| place.ip().is_unspecified()).unwrap_or(place.ip()), place.port())
}
