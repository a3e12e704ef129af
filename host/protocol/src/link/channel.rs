//! Stop-and-wait ARQ, as a state machine with no I/O. It delivers each line once and in order over
//! a wire that loses and damages packets.
//!
//! One batch of lines is in flight at a time, and is sent again until it is acknowledged.

use std::{
    collections::VecDeque,
    time::{Duration, Instant},
};

use super::packet::{Endpoint, Packet};

/// Bytes of lines in a packet, and so in a line. A short packet is less often hit by console text.
const BATCH_BYTES: usize = 400;
/// A batch's time on the wire, its acknowledgement's, and a USB adapter's delay both ways.
const RESEND_AFTER: Duration = Duration::from_millis(100);
const HEARTBEAT: Duration = Duration::from_millis(500);
/// Silence for this long means that the other end has gone.
pub const SILENCE_LIMIT: Duration = Duration::from_secs(5);

pub struct Channel {
    endpoint: Endpoint,
    pub session: u32,
    waiting: VecDeque<String>,
    in_flight: Vec<String>,
    /// Our batches that have been acknowledged.
    sent: u32,
    /// Their batches that have been delivered.
    received: u32,
    resend_at: Instant,
    acknowledge_at: Instant,
    last_received_at: Instant,
}

impl Channel {
    pub fn new(endpoint: Endpoint, session: u32, now: Instant) -> Self {
        Self {
            endpoint,
            session,
            waiting: VecDeque::new(),
            in_flight: Vec::new(),
            sent: 0,
            received: 0,
            resend_at: now,
            acknowledge_at: now,
            last_received_at: now,
        }
    }

    pub fn send(&mut self, mut line: String) {
        line.truncate(line.floor_char_boundary(BATCH_BYTES));
        self.waiting.push_back(line);
    }

    /// Takes a packet off the wire, and gives the lines in it that are new.
    pub fn accept(&mut self, packet: Packet, now: Instant) -> Vec<String> {
        if packet.sender == self.endpoint || packet.session != self.session {
            return Vec::new();
        }
        self.last_received_at = now;
        if packet.expected == self.sent + 1 && !self.in_flight.is_empty() {
            self.sent += 1;
            self.in_flight.clear();
            self.resend_at = now;
        }
        if packet.lines.is_empty() {
            return Vec::new();
        }
        // A repeat is acknowledged too: it means that the last acknowledgement was lost.
        self.acknowledge_at = now;
        if packet.sequence != self.received {
            return Vec::new();
        }
        self.received += 1;
        packet.lines
    }

    /// The packet to put on the wire now, if any.
    pub fn poll(&mut self, now: Instant) -> Option<Packet> {
        if self.in_flight.is_empty() {
            let mut bytes = 0;
            while let Some(line) =
                self.waiting.pop_front_if(|line| bytes + line.len() <= BATCH_BYTES)
            {
                bytes += line.len() + 1;
                self.in_flight.push(line);
            }
        }
        let lines = if !self.in_flight.is_empty() && now >= self.resend_at {
            self.resend_at = now + RESEND_AFTER;
            self.in_flight.clone()
        } else if now >= self.acknowledge_at {
            Vec::new()
        } else {
            return None;
        };
        self.acknowledge_at = now + HEARTBEAT;
        let (sender, session) = (self.endpoint, self.session);
        Some(Packet { sender, session, sequence: self.sent, expected: self.received, lines })
    }

    /// The time until [`Channel::poll`] has a packet, unless a line or a packet comes first.
    pub fn time_until_due(&self, now: Instant) -> Duration {
        let due = if self.in_flight.is_empty() { self.acknowledge_at } else { self.resend_at };
        due.saturating_duration_since(now)
    }

    pub fn is_lost(&self, now: Instant) -> bool {
        now.saturating_duration_since(self.last_received_at) > SILENCE_LIMIT
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::wire::Lines;

    /// Drops, damages, cuts or repeats a packet, as a shared console line may.
    fn corrupt(packet: &Packet, rng: &mut fastrand::Rng) -> Vec<Packet> {
        let mut bytes = packet.encode().into_bytes();
        let at = rng.usize(..bytes.len());
        match rng.u8(..10) {
            0 => bytes.clear(),
            1 => bytes[at] = rng.u8(..),
            2 => drop(bytes.splice(at..at, *b"[  9.1] usb 1-1: new device\r\n")),
            3 => bytes.truncate(at),
            4 => bytes.extend_from_within(..),
            _ => drop(bytes.splice(..0, *b"de1soc login: ")),
        }
        Lines::new(&bytes[..]).filter_map(|line| Packet::decode(&line)).collect()
    }

    #[test]
    fn every_line_arrives_once_and_in_order_over_a_bad_wire() {
        for seed in 0..50 {
            let (mut rng, mut now) = (fastrand::Rng::with_seed(seed), Instant::now());
            let mut ends =
                [Endpoint::Relay, Endpoint::Board].map(|endpoint| Channel::new(endpoint, 7, now));
            let (mut sent, mut arrived) = ([vec![], vec![]], [vec![], vec![]]);
            for step in 0..3000 {
                now += Duration::from_millis(rng.u64(..30));
                let from = rng.usize(..2);
                if step < 500 && rng.bool() {
                    let line = format!("{step} :#GMK1 ").repeat(rng.usize(..9));
                    sent[from].push(line.clone());
                    ends[from].send(line);
                }
                for packet in
                    ends[from].poll(now).iter().flat_map(|packet| corrupt(packet, &mut rng))
                {
                    assert!(ends[from].accept(packet.clone(), now).is_empty(), "took its own echo");
                    arrived[from].extend(ends[1 - from].accept(packet, now));
                }
            }
            assert_eq!(arrived, sent, "seed {seed}");
        }
    }

    #[test]
    fn only_the_other_end_keeps_a_session_alive() {
        let start = Instant::now();
        let later = start + SILENCE_LIMIT * 2;
        let mut relay = Channel::new(Endpoint::Relay, 7, start);
        for (endpoint, session, lost) in
            [(Endpoint::Relay, 7, true), (Endpoint::Board, 8, true), (Endpoint::Board, 7, false)]
        {
            relay.accept(Channel::new(endpoint, session, later).poll(later).unwrap(), later);
            assert_eq!(relay.is_lost(later), lost);
        }
    }
}
