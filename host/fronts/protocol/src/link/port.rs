//! The serial device, as a source of cues and a sink for packets.

use std::{
    io::{self, ErrorKind, Read, Write},
    sync::{
        Arc, Weak,
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread::{self, JoinHandle},
    time::{Duration, Instant},
};

use serialport::SerialPort;

use super::{channel::Channel, packet::Packet};
use crate::wire::Lines;

/// How long one read or write may wait, and so how long closing takes.
const IO_TIMEOUT: Duration = Duration::from_millis(100);
const POLL: Duration = Duration::from_millis(2);

/// What an end of the link reacts to.
pub enum Cue {
    /// From the wire.
    Packet(Packet),
    /// For the wire, in this session.
    Line(u32, String),
    /// The device has gone.
    Unplugged,
    /// The turn is nearly over, and the other end has not moved.
    Overdue,
}

/// An open serial device.
pub struct Port {
    device: Box<dyn SerialPort>,
    cues: Receiver<Cue>,
    pub(super) sender: Sender<Cue>,
    /// The reading thread, and the token that keeps it going.
    reading: Option<(JoinHandle<()>, Arc<()>)>,
}

impl Port {
    /// Opens `path` raw, 8N1, with no flow control.
    ///
    /// # Errors
    /// If the device is missing, busy, forbidden or not a serial port.
    pub fn open(path: &str, baud: u32) -> io::Result<Self> {
        let device = serialport::new(path, baud).timeout(IO_TIMEOUT).open()?;
        let (sender, cues) = mpsc::channel();
        let (open, packets) = (Arc::new(()), sender.clone());
        let reader = Patient { device: device.try_clone()?, open: Arc::downgrade(&open) };
        let thread = thread::spawn(move || {
            let heard =
                Lines::new(reader).filter_map(|line| Packet::decode(&line)).map(Cue::Packet);
            heard.chain([Cue::Unplugged]).try_for_each(|cue| packets.send(cue)).ok();
        });
        Ok(Self { device, cues, sender, reading: Some((thread, open)) })
    }

    /// The next cue. When there is none, sends what `channel` has due and waits for one; lines
    /// that come in a burst thus share a packet.
    pub(super) fn exchange(&mut self, channel: Option<&mut Channel>) -> io::Result<Option<Cue>> {
        let cue = match (self.cues.try_recv(), channel) {
            (Ok(cue), _) => Ok(cue),
            (Err(_), None) => self.cues.recv().map_err(RecvTimeoutError::from),
            (Err(_), Some(channel)) => {
                self.transmit(channel)?;
                self.cues.recv_timeout(channel.idle_for(Instant::now()))
            }
        };
        match cue {
            Ok(Cue::Unplugged) => Err(io::Error::other("the serial device has gone")),
            cue => Ok(cue.ok()),
        }
    }

    pub(super) fn transmit(&mut self, channel: &mut Channel) -> io::Result<()> {
        let Some(packet) = channel.poll(Instant::now()) else { return Ok(()) };
        match self.device.write_all(packet.encode().as_bytes()) {
            // A packet that finds no room is one more lost packet.
            Err(error) if !matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::WriteZero) => {
                Err(io::Error::other(format!("the serial device has gone: {error}")))
            }
            _ => Ok(()),
        }
    }
}

impl Drop for Port {
    /// The device is locked until its reader has let go of it too.
    fn drop(&mut self) {
        if let Some((thread, open)) = self.reading.take() {
            drop(open);
            thread.join().ok();
        }
    }
}

/// A reader for which silence is not an error. It ends when its [`Port`] closes.
struct Patient {
    device: Box<dyn SerialPort>,
    open: Weak<()>,
}

impl Read for Patient {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.open.strong_count() > 0 {
            // Windows holds a write back for as long as a read of the same port waits, so there a
            // read asks only for what has come.
            let waiting = if cfg!(windows) { self.device.bytes_to_read()? } else { u32::MAX };
            let wanted = buffer.len().min(waiting as usize);
            if waiting == 0 {
                thread::sleep(POLL);
                continue;
            }
            match self.device.read(&mut buffer[..wanted]) {
                Err(error) if error.kind() == ErrorKind::TimedOut => {}
                result => return result,
            }
        }
        Ok(0)
    }
}
