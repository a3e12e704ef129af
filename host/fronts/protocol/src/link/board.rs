//! The board's end of the link.

use std::{
    io::{self, Write},
    sync::mpsc::{self, Receiver, Sender},
    thread,
    time::{Duration, Instant},
};

use super::{
    Port,
    channel::Channel,
    packet::{End, Packet},
    port::Cue,
};
use crate::{Brain, wire::Lines};

/// A request and its reply on the wire, and a USB adapter's delay both ways.
const LATENCY: Duration = Duration::from_millis(60);

/// Serves one relay after another on `port`. A new relay ends the last one's session.
///
/// # Errors
/// It returns only when the device fails.
pub fn serve(brain: &mut Brain, port: Port) -> io::Result<()> {
    brain.latency = LATENCY;
    let cues = port.sender.clone();
    let (announce, sessions) = mpsc::channel();
    let link = thread::spawn(move || keep_link(port, &announce));
    for (session, input) in sessions {
        brain.serve(input.into_iter(), Replies { session, cues: &cues })?;
        cues.send(Cue::Line(session, String::new())).ok();
    }
    link.join().map_err(|_| io::Error::other("the link's thread panicked"))?
}

/// A relay that is connected. Dropping it stops any search that was made for it.
struct Caller {
    channel: Channel,
    /// To the brain. The empty line that ends the relay's stream is passed on too.
    input: Sender<String>,
}

impl Drop for Caller {
    fn drop(&mut self) {
        self.input.send("END".to_owned()).ok();
    }
}

fn keep_link(mut port: Port, announce: &Sender<(u32, Receiver<String>)>) -> io::Result<()> {
    let mut caller: Option<Caller> = None;
    loop {
        caller.take_if(|caller| caller.channel.is_lost(Instant::now()));
        let cue = port.exchange(caller.as_mut().map(|caller| &mut caller.channel))?;
        if let Some(Cue::Packet(packet)) = &cue
            && opens_session(packet, caller.as_ref())
        {
            let (input, lines) = mpsc::channel();
            let channel = Channel::new(End::Board, packet.session, Instant::now());
            caller = Some(Caller { channel, input });
            announce.send((packet.session, lines)).ok();
        }
        match (cue, &mut caller) {
            (Some(Cue::Packet(packet)), Some(caller)) => {
                for line in caller.channel.accept(packet, Instant::now()) {
                    caller.input.send(line).ok();
                }
            }
            (Some(Cue::Line(session, line)), Some(caller)) if session == caller.channel.session => {
                caller.channel.send(line);
            }
            _ => {}
        }
    }
}

/// A relay in the middle of a session that we do not know is left to time out: we lack its game.
fn opens_session(packet: &Packet, caller: Option<&Caller>) -> bool {
    let is_first = (packet.sender, packet.sequence, packet.expected) == (End::Relay, 0, 0);
    is_first && caller.is_none_or(|caller| caller.channel.session != packet.session)
}

/// The brain's output, which comes in whole lines.
struct Replies<'a> {
    session: u32,
    cues: &'a Sender<Cue>,
}

impl Write for Replies<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for line in Lines::new(bytes) {
            self.cues.send(Cue::Line(self.session, line)).ok();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
