//! The PC's end of the link.

use std::{
    io::{self, ErrorKind, Write},
    thread,
    time::Instant,
};

use super::{
    Port,
    channel::{Channel, SILENCE_LIMIT},
    frame::End,
    port::Event,
};

/// Passes a manager's `input` to the brain at the other end of `port`, and the replies to `output`,
/// until the brain has finished.
///
/// # Errors
/// If the device or `output` fails, or the brain falls silent.
pub fn relay(
    mut port: Port,
    input: impl Iterator<Item = String> + Send + 'static,
    mut output: impl Write,
) -> io::Result<()> {
    let session = fastrand::u32(..);
    let mut channel = Channel::new(End::Relay, session, Instant::now());
    let events = port.sender.clone();
    thread::spawn(move || {
        input.chain([String::new()]).try_for_each(|line| events.send(Event::Line(session, line)))
    });
    while !channel.is_lost(Instant::now()) {
        match port.exchange(Some(&mut channel))? {
            Some(Event::Line(_, line)) => channel.send(line),
            Some(Event::Frame(frame)) => {
                for line in channel.accept(frame, Instant::now()) {
                    if line.is_empty() {
                        return port.transmit(&mut channel);
                    }
                    writeln!(output, "{line}")?;
                    output.flush()?;
                }
            }
            _ => {}
        }
    }
    let seconds = SILENCE_LIMIT.as_secs();
    let advice = "is `gomoku brain --serial` running on the board, at the same baud rate?";
    Err(io::Error::new(ErrorKind::TimedOut, format!("no answer for {seconds} s; {advice}")))
}
