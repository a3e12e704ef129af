//! A TCP relay on the loopback between a guest and a host. It records, damages and cuts.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

/// The sides, as senders.
pub const HOST: usize = 0;
pub const GUEST: usize = 1;

pub type Damage = fn(&mut Vec<u8>);

#[derive(Default)]
struct State {
    host: String,
    ends: Vec<TcpStream>,
    /// How many times it has been cut.
    cuts: usize,
    recording: [Vec<u8>; 2],
    /// To whose bytes, after how many more of their writes, and what.
    damage: Option<(usize, usize, Damage)>,
}

impl State {
    fn cut(&mut self) {
        self.cuts += 1;
        self.ends.drain(..).for_each(|end| drop(end.shutdown(Shutdown::Both)));
    }
}

#[derive(Clone, Default)]
pub struct Relay(Arc<Mutex<State>>);

impl Relay {
    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap()
    }

    pub fn lead_to(&self, host: &str) {
        host.clone_into(&mut self.state().host);
    }

    pub fn host(&self) -> String {
        self.state().host.clone()
    }

    /// The address to call.
    pub fn listen(&self) -> String {
        let (listener, relay) = (TcpListener::bind("127.0.0.1:0").unwrap(), self.clone());
        let address = listener.local_addr().unwrap().to_string();
        thread::spawn(move || {
            for guest in listener.incoming().flatten() {
                let Ok(host) = TcpStream::connect(relay.host()) else { continue };
                for (side, from, to) in [(HOST, &host, &guest), (GUEST, &guest, &host)] {
                    let [from, to, end] = [from, to, to].map(|it| it.try_clone().unwrap());
                    end.set_nodelay(true).ok();
                    relay.state().ends.push(end);
                    let (relay, cuts) = (relay.clone(), relay.state().cuts);
                    thread::spawn(move || relay.pass(side, cuts, from, to));
                }
            }
        });
        address
    }

    fn pass(&self, side: usize, cuts: usize, mut from: TcpStream, mut to: TcpStream) {
        let mut buffer = [0; 4096];
        while let Ok(length @ 1..) = from.read(&mut buffer) {
            let (mut bytes, mut state) = (buffer[..length].to_vec(), self.state());
            state.recording[side].extend(&bytes);
            let is_current = state.cuts == cuts;
            match state.damage.take_if(|it| it.0 == side && is_current) {
                Some((_, 0, damage)) => damage(&mut bytes),
                Some((_, earlier, damage)) => state.damage = Some((side, earlier - 1, damage)),
                None => {}
            }
            drop(state);
            if to.write_all(&bytes).is_err() {
                break;
            }
        }
        to.shutdown(Shutdown::Both).ok();
    }

    /// What the host and the guest have sent.
    pub fn recording(&self) -> [Vec<u8>; 2] {
        self.state().recording.clone()
    }

    /// Damages the next write of `side`.
    pub fn damage(&self, side: usize, damage: Damage) {
        self.state().damage = Some((side, 0, damage));
    }

    /// Damages a write of `side` on the next connection, after this many `earlier` ones.
    pub fn cut_and_damage(&self, side: usize, earlier: usize, damage: Damage) {
        let mut state = self.state();
        state.cut();
        state.damage = Some((side, earlier, damage));
    }

    pub fn has_damage_to_do(&self) -> bool {
        self.state().damage.is_some()
    }

    pub fn cut(&self) {
        self.state().cut();
    }
}
