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
    packet::Endpoint,
    port::LinkEvent,
};
use crate::{Brain, brain::Primary};

/// Passes a manager's `input` to the brain at the other end of `port`, and the replies to `output`,
/// until the brain has finished. `standby` follows the game, and plays on if the link fails.
///
/// # Errors
/// If `output` fails, or the link does before the brain has said anything.
pub fn relay(
    mut port: Port,
    mut standby: Brain,
    input: impl Iterator<Item = String> + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let (session, events) = (fastrand::u32(..), port.sender.clone());
    let input = input
        .chain([String::new()])
        .inspect(move |line| drop(events.send(LinkEvent::Line(session, line.clone()))));
    let timeouts = port.sender.clone();
    let (to_standby, primary) = Primary::new(move || drop(timeouts.send(LinkEvent::Overdue)));
    let (reply, own_replies) = mpsc::channel();
    thread::spawn(move || {
        standby.serve_with_primary(input, primary, |text| {
            reply.send(text.to_owned()).map_err(io::Error::other)
        })
    });

    let mut print = |line: &str| writeln!(output, "{line}").and_then(|()| output.flush());
    let mut channel = Channel::new(Endpoint::Relay, session, Instant::now());
    let mut has_replied = false;
    let failure = loop {
        let lines = match next_lines(&mut port, &mut channel) {
            Ok(lines) => lines,
            Err(failure) if has_replied => break failure,
            Err(failure) => return Err(failure),
        };
        for line in lines {
            if line.is_empty() {
                return port.transmit(&mut channel);
            }
            print(&line)?;
            has_replied = true;
            to_standby.send(line).ok();
        }
    };
    // Closing the port may take a tenth of a second of the turn, so another thread does it.
    drop(to_standby);
    let closing = thread::spawn(|| drop(port));
    print(&format!("MESSAGE the board is lost, so this PC plays on: {failure}"))?;
    let played_on = own_replies.iter().try_for_each(|line| print(&line));
    closing.join().ok();
    played_on
}

/// Sends the manager's lines as they come, until a packet comes back.
fn next_lines(port: &mut Port, channel: &mut Channel) -> io::Result<Vec<String>> {
    while !channel.is_lost(Instant::now()) {
        match port.next_event(Some(channel))? {
            Some(LinkEvent::Line(_, line)) => channel.send(line),
            Some(LinkEvent::Packet(packet)) => {
                return Ok(channel.accept(packet, Instant::now()));
            }
            Some(LinkEvent::Overdue) => {
                return Err(io::Error::new(ErrorKind::TimedOut, "no move within the turn"));
            }
            _ => {}
        }
    }
    let seconds = SILENCE_LIMIT.as_secs();
    let advice = "is `gomoku brain --serial` running on the board, at the same baud rate?";
    Err(io::Error::new(ErrorKind::TimedOut, format!("no answer for {seconds} s; {advice}")))
}
