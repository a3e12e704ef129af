//! The sockets under the console's [link](gomoku_console::link). Nothing listens unless it hosts.
//!
//! A client that sends a wrong code, too long a line or too many lines is told so and disconnected.
//! One that is silent, or one too many, is only disconnected. A script neither announces a host nor
//! looks for one.

mod client;
mod connection;
mod discovery;
mod server;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use gomoku_console::link::{Endpoint, LinkCommand, LinkEvent, Role};

use crate::say;
use connection::Writer;
use discovery::Discovery;

const DEFAULT_PORT: u16 = 7755;

/// What the network's threads report.
pub enum SocketEvent {
    /// The other console is connected, and this writes to it.
    Up(Writer),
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
}

impl Network {
    /// Its threads call `deliver` with what the loop is to pass to [`Self::receive`].
    pub fn new(deliver: impl Fn(EventSender, SocketEvent) + Send + Sync + 'static) -> Self {
        let events = EventSender { deliver: Arc::new(deliver), is_open: Arc::default() };
        Self { events, discovers: true, discovery: None, listener: None, peer: None }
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
            LinkCommand::Open(endpoint, name) if endpoint.role == Role::Host => {
                if let Err(error) = self.host(endpoint, &name) {
                    events.report(LinkEvent::Failed(format!("cannot host: {error}.")));
                }
            }
            LinkCommand::Open(endpoint, _) => {
                drop(thread::spawn(move || client::keep_connecting(&endpoint, &events)))
            }
            _ => {}
        }
    }

    /// The console's form of `event`, unless it comes from a link that has been closed since.
    pub fn receive(&mut self, events: &EventSender, event: SocketEvent) -> Option<LinkEvent> {
        Some(match Some(event).filter(|_| events.is_open())? {
            SocketEvent::Up(peer) => {
                self.peer = Some(peer);
                LinkEvent::Up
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

    fn host(&mut self, endpoint: Endpoint, name: &str) -> io::Result<()> {
        let listener = match endpoint.address.as_str() {
            "" => TcpListener::bind(("0.0.0.0", DEFAULT_PORT))
                .or_else(|_| TcpListener::bind("0.0.0.0:0")),
            address => TcpListener::bind(address),
        }?;
        listener.set_nonblocking(true)?;
        let (place, events) = (listener.local_addr()?, self.events.clone());
        let code = if endpoint.code.is_empty() { server::new_code()? } else { endpoint.code };
        let listening = Endpoint { address: place.to_string(), code: code.clone(), ..endpoint };
        events.report(LinkEvent::Listening(listening, public(place).to_string()));
        self.listener =
            Some(thread::Builder::new().spawn(move || server::serve(&listener, code, events))?);
        if self.discovers && place.ip().is_unspecified() {
            self.discover(Discovery::announce(name, place.port()));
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

/// Where others reach a listener at `place`.
fn public(place: SocketAddr) -> SocketAddr {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let own = interfaces
        .map(|interface| interface.ip())
        .filter(|ip| ip.is_ipv4())
        .min_by_key(|ip| ip.is_loopback());
    SocketAddr::new(own.filter(|_| place.ip().is_unspecified()).unwrap_or(place.ip()), place.port())
}
