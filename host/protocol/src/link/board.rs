//! The board's end of the link.

use std::{
    io,
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant},
};

use super::{
    Port,
    channel::Channel,
    packet::{Endpoint, Packet},
    port::LinkEvent,
};
use crate::{Brain, brain::Primary, wire::Lines};

/// The time for a request and its reply on the wire, with a USB adapter's delay both ways.
const LATENCY: Duration = Duration::from_millis(60);

/// Serves one relay after another on `port`. A new relay ends the last one's session.
///
/// # Errors
/// It returns only when the device fails.
pub fn serve(brain: &mut Brain, port: Port) -> io::Result<()> {
    brain.latency = LATENCY;
    let events = port.sender.clone();
    let (new_sessions, sessions) = mpsc::channel();
    let link = thread::spawn(move || run_link(port, &new_sessions));
    for (session, input) in sessions {
        let send = |line| drop(events.send(LinkEvent::Line(session, line)));
        brain.serve_with_primary(input.into_iter(), Primary::none(), |text| {
            Lines::new(text.as_bytes()).for_each(send);
            Ok(())
        })?;
        send(String::new());
    }
    link.join().map_err(|_| io::Error::other("the link's thread panicked"))?
}

/// A relay that is connected. Dropping it stops any search that was made for it.
struct RelayConnection {
    channel: Channel,
    /// To the brain. The empty line that ends the relay's stream is passed on too.
    input: Sender<String>,
}

impl Drop for RelayConnection {
    fn drop(&mut self) {
        self.input.send("END".to_owned()).ok();
    }
}

fn run_link(mut port: Port, new_sessions: &Sender<(u32, Receiver<String>)>) -> io::Result<()> {
    let mut relay: Option<RelayConnection> = None;
    loop {
        relay.take_if(|relay| relay.channel.is_lost(Instant::now()));
        let event = port.next_event(relay.as_mut().map(|relay| &mut relay.channel))?;
        if let Some(LinkEvent::Packet(packet)) = &event
            && opens_session(packet, relay.as_ref())
        {
            let (input, lines) = mpsc::channel();
            let channel = Channel::new(Endpoint::Board, packet.session, Instant::now());
            relay = Some(RelayConnection { channel, input });
            new_sessions.send((packet.session, lines)).ok();
        }
        match (event, &mut relay) {
            (Some(LinkEvent::Packet(packet)), Some(relay)) => {
                for line in relay.channel.accept(packet, Instant::now()) {
                    relay.input.send(line).ok();
                }
            }
            (Some(LinkEvent::Line(session, line)), Some(relay))
                if session == relay.channel.session =>
            {
                relay.channel.send(line);
            }
            _ => {}
        }
    }
}

/// Whether `packet` is the first of a new session. A relay in the middle of an unknown session is
/// left to time out, since we lack its game.
fn opens_session(packet: &Packet, relay: Option<&RelayConnection>) -> bool {
    let is_first = (packet.sender, packet.sequence, packet.expected) == (Endpoint::Relay, 0, 0);
    is_first && relay.is_none_or(|relay| relay.channel.session != packet.session)
}
