//! The serial device: a reader thread turns its input into events, and packets are written to it.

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
pub enum LinkEvent {
    /// A packet was received.
    Packet(Packet),
    /// A line is to be sent, in this session.
    Line(u32, String),
    /// The device has gone.
    Unplugged,
    /// The turn is nearly over, and the other end has not moved.
    Overdue,
}

/// An open serial device.
pub struct Port {
    device: Box<dyn SerialPort>,
    events: Receiver<LinkEvent>,
    pub(super) sender: Sender<LinkEvent>,
    /// The reader thread, which runs until the `Arc` is dropped.
    reader_thread: Option<(JoinHandle<()>, Arc<()>)>,
}

impl Port {
    /// Opens `path` raw, 8N1, with no flow control.
    ///
    /// # Errors
    /// If the device is missing, busy, forbidden or not a serial port.
    pub fn open(path: &str, baud: u32) -> io::Result<Self> {
        let device = serialport::new(path, baud).timeout(IO_TIMEOUT).open()?;
        let (sender, events) = mpsc::channel();
        let (open, packets) = (Arc::new(()), sender.clone());
        let reader = BlockingReader { device: device.try_clone()?, open: Arc::downgrade(&open) };
        let thread = thread::spawn(move || {
            let received =
                Lines::new(reader).filter_map(|line| Packet::decode(&line)).map(LinkEvent::Packet);
            received.chain([LinkEvent::Unplugged]).try_for_each(|event| packets.send(event)).ok();
        });
        Ok(Self { device, events, sender, reader_thread: Some((thread, open)) })
    }

    /// The next event. If none is queued, this first sends what `channel` has due, so that a burst
    /// of lines shares one packet.
    pub(super) fn next_event(
        &mut self,
        channel: Option<&mut Channel>,
    ) -> io::Result<Option<LinkEvent>> {
        let event = match (self.events.try_recv(), channel) {
            (Ok(event), _) => Ok(event),
            (Err(_), None) => self.events.recv().map_err(RecvTimeoutError::from),
            (Err(_), Some(channel)) => {
                self.transmit(channel)?;
                self.events.recv_timeout(channel.time_until_due(Instant::now()))
            }
        };
        match event {
            Ok(LinkEvent::Unplugged) => Err(io::Error::other("the serial device has gone")),
            event => Ok(event.ok()),
        }
    }

    pub(super) fn transmit(&mut self, channel: &mut Channel) -> io::Result<()> {
        let Some(packet) = channel.poll(Instant::now()) else { return Ok(()) };
        match self.device.write_all(packet.encode().as_bytes()) {
            // A full output buffer only loses this packet, which is sent again.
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
        if let Some((thread, open)) = self.reader_thread.take() {
            drop(open);
            thread.join().ok();
        }
    }
}

/// A reader that retries after a timeout, until its [`Port`] closes.
struct BlockingReader {
    device: Box<dyn SerialPort>,
    open: Weak<()>,
}

impl Read for BlockingReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.open.strong_count() > 0 {
            // On Windows a pending read blocks writes to the same port, so there we read only what
            // has arrived.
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
