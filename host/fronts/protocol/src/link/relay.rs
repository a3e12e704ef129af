//! The PC's end of the link.

use std::{
    io::{self, ErrorKind, Write},
    sync::mpsc,
    thread,
    time::Instant,
};

use super::{
    Port,
    channel::{Channel, SILENCE_LIMIT},
    packet::End,
    port::Cue,
};
use crate::{Brain, brain::Lead};

/// Passes a manager's `input` to the brain at the other end of `port`, and the replies to `output`,
/// until the brain has finished. `understudy` follows the game, and plays on if the link fails.
///
/// # Errors
/// If `output` fails, or the link does before the brain has said anything.
pub fn relay(
    port: Port,
    mut understudy: Brain,
    input: impl Iterator<Item = String> + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let (session, cues) = (fastrand::u32(..), port.sender.clone());
    let input = input
        .chain([String::new()])
        .inspect(move |line| drop(cues.send(Cue::Line(session, line.clone()))));
    let complaints = port.sender.clone();
    let (to_understudy, lead) = Lead::new(move || drop(complaints.send(Cue::Overdue)));
    let (reply, own_replies) = mpsc::channel();
    thread::spawn(move || {
        understudy
            .understudy(input, lead, |text| reply.send(text.to_owned()).map_err(io::Error::other))
    });

    let mut print = |line: &str| writeln!(output, "{line}").and_then(|()| output.flush());
    let (mut exchange, mut heard) = (Exchange::new(port, session), false);
    let failure = loop {
        let lines = match exchange.next_lines() {
            Ok(lines) => lines,
            Err(failure) if heard => break failure,
            Err(failure) => return Err(failure),
        };
        for line in lines {
            if line.is_empty() {
                return exchange.acknowledge();
            }
            print(&line)?;
            heard = true;
            to_understudy.send(line).ok();
        }
    };
    // Closing the port may take a tenth of a second, which the turn cannot spare.
    drop(to_understudy);
    let closing = thread::spawn(|| drop(exchange));
    print(&format!("MESSAGE the board is lost, so this PC plays on: {failure}"))?;
    let played_on = own_replies.iter().try_for_each(|line| print(&line));
    closing.join().ok();
    played_on
}

/// One session on a port.
struct Exchange {
    port: Port,
    channel: Channel,
}

impl Exchange {
    fn new(port: Port, session: u32) -> Self {
        Self { port, channel: Channel::new(End::Relay, session, Instant::now()) }
    }

    /// Sends the manager's lines as they come, until a packet comes back.
    fn next_lines(&mut self) -> io::Result<Vec<String>> {
        while !self.channel.is_lost(Instant::now()) {
            match self.port.exchange(Some(&mut self.channel))? {
                Some(Cue::Line(_, line)) => self.channel.send(line),
                Some(Cue::Packet(packet)) => {
                    return Ok(self.channel.accept(packet, Instant::now()));
                }
                Some(Cue::Overdue) => {
                    return Err(io::Error::new(ErrorKind::TimedOut, "no move within the turn"));
                }
                _ => {}
            }
        }
        let seconds = SILENCE_LIMIT.as_secs();
        let advice = "is `gomoku brain --serial` running on the board, at the same baud rate?";
        Err(io::Error::new(ErrorKind::TimedOut, format!("no answer for {seconds} s; {advice}")))
    }

    fn acknowledge(&mut self) -> io::Result<()> {
        self.port.transmit(&mut self.channel)
    }
}
