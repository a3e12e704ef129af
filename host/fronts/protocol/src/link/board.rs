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
    frame::{End, Frame},
    port::Event,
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
    let events = port.sender.clone();
    let (announce, sessions) = mpsc::channel();
    let link = thread::spawn(move || keep_link(port, &announce));
    for (session, input) in sessions {
        brain.serve(input.into_iter(), Replies { session, events: &events })?;
        events.send(Event::Line(session, String::new())).ok();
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
        let event = port.exchange(caller.as_mut().map(|caller| &mut caller.channel))?;
        if let Some(Event::Frame(frame)) = &event
            && opens_session(frame, caller.as_ref())
        {
            let (input, lines) = mpsc::channel();
            let channel = Channel::new(End::Board, frame.session, Instant::now());
            caller = Some(Caller { channel, input });
            announce.send((frame.session, lines)).ok();
        }
        match (event, &mut caller) {
            (Some(Event::Frame(frame)), Some(caller)) => {
                for line in caller.channel.accept(frame, Instant::now()) {
                    caller.input.send(line).ok();
                }
            }
            (Some(Event::Line(session, line)), Some(caller))
                if session == caller.channel.session =>
            {
                caller.channel.send(line);
            }
            _ => {}
        }
    }
}

/// A relay in the middle of a session that we do not know is left to time out: we lack its game.
fn opens_session(frame: &Frame, caller: Option<&Caller>) -> bool {
    let is_first = (frame.sender, frame.sequence, frame.expected) == (End::Relay, 0, 0);
    is_first && caller.is_none_or(|caller| caller.channel.session != frame.session)
}

/// The brain's output, which comes in whole lines.
struct Replies<'a> {
    session: u32,
    events: &'a Sender<Event>,
}

impl Write for Replies<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for line in Lines::new(bytes) {
            self.events.send(Event::Line(self.session, line)).ok();
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
