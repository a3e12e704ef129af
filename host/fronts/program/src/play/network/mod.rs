//! The sockets under the console's [link](gomoku_console::link). Nothing listens unless it hosts.

mod call;
mod discovery;
mod gate;
mod wire;

use std::io;
use std::net::{SocketAddr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::{self, JoinHandle};

use gomoku_console::link::{Meeting, News, Order, Role};

use crate::say;
use discovery::Discovery;
use wire::Peer;

const USUAL_PORT: u16 = 7755;

/// What the network's threads report.
pub enum Signal {
    /// The other console is connected, and is reached so.
    Up(Peer),
    News(News),
}

/// The way back to the loop, for the threads that one order has started.
#[derive(Clone)]
pub struct Outbox {
    deliver: Arc<dyn Fn(Outbox, Signal) + Send + Sync>,
    is_open: Arc<AtomicBool>,
}

impl Outbox {
    fn is_open(&self) -> bool {
        self.is_open.load(Relaxed)
    }

    fn tell(&self, signal: Signal) {
        (self.deliver)(self.clone(), signal);
    }
}

pub struct Network {
    outbox: Outbox,
    /// Whether to announce and look for hosts by multicast.
    pub discovers: bool,
    discovery: Option<Discovery>,
    listener: Option<JoinHandle<()>>,
    peer: Option<Peer>,
}

impl Network {
    /// Its threads call `deliver` with what the loop is to pass to [`Self::hear`].
    pub fn new(deliver: impl Fn(Outbox, Signal) + Send + Sync + 'static) -> Self {
        let outbox = Outbox { deliver: Arc::new(deliver), is_open: Arc::default() };
        Self { outbox, discovers: true, discovery: None, listener: None, peer: None }
    }

    pub fn obey(&mut self, order: Order) {
        if let Order::Send(line) = order {
            return self.peer.iter().for_each(|peer| peer.send(line.clone()));
        }
        self.close();
        self.outbox.is_open = Arc::new((order != Order::Close).into());
        let outbox = self.outbox.clone();
        match order {
            Order::Find if self.discovers => self.discover(Discovery::find(outbox)),
            Order::Open(meeting, name) if meeting.role == Role::Host => {
                if let Err(error) = self.host(meeting, &name) {
                    outbox.tell(Signal::News(News::Failed(format!("cannot host: {error}."))));
                }
            }
            Order::Open(meeting, _) => {
                drop(thread::spawn(move || call::keep_calling(&meeting, &outbox)))
            }
            _ => {}
        }
    }

    /// The news in `signal`, unless it comes from a link that has been closed since.
    pub fn hear(&mut self, outbox: &Outbox, signal: Signal) -> Option<News> {
        Some(match Some(signal).filter(|_| outbox.is_open())? {
            Signal::Up(peer) => {
                self.peer = Some(peer);
                News::Up
            }
            Signal::News(news) => news,
        })
    }

    /// Whether it listens, calls or looks.
    pub fn is_open(&self) -> bool {
        self.outbox.is_open()
    }

    fn close(&mut self) {
        self.outbox.is_open.store(false, Relaxed);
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

    fn host(&mut self, meeting: Meeting, name: &str) -> io::Result<()> {
        let listener = match meeting.address.as_str() {
            "" => TcpListener::bind(("0.0.0.0", USUAL_PORT))
                .or_else(|_| TcpListener::bind("0.0.0.0:0")),
            address => TcpListener::bind(address),
        }?;
        listener.set_nonblocking(true)?;
        let (place, outbox) = (listener.local_addr()?, self.outbox.clone());
        let code = if meeting.code.is_empty() { gate::new_code()? } else { meeting.code };
        let listening = Meeting { address: place.to_string(), code: code.clone(), ..meeting };
        outbox.tell(Signal::News(News::Listening(listening, public(place).to_string())));
        self.listener =
            Some(thread::Builder::new().spawn(move || gate::keep(&listener, code, outbox))?);
        if self.discovers && place.ip().is_unspecified() {
            self.discover(Discovery::announce(name, place.port()));
        }
        Ok(())
    }
}

impl Drop for Network {
    fn drop(&mut self) {
        self.peer.take().into_iter().for_each(Peer::finish);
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
