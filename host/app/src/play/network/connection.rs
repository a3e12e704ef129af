//! An encrypted connection: lines of text, with limits on their size and rate.
//!
//! Each line is padded to whole frames, and each frame is one Noise message whose nonce is its
//! number. So a move looks like a heartbeat, and a frame that is changed, dropped or repeated fails.

use std::io::{self, ErrorKind, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use gomoku_console::link::{ConsoleId, IDLE_TIMEOUT, LinkEvent};
use snow::StatelessTransportState;

use super::SocketEvent;
use super::socket::Socket;

/// A final refusal, followed by its reason.
pub const REFUSED: &str = "NO ";

const PLAIN_BYTES: usize = 256;
const TAG_BYTES: usize = 16;
const FRAME_BYTES: usize = PLAIN_BYTES + TAG_BYTES;
const MAX_LINE: usize = 4 * PLAIN_BYTES;
/// An empty line goes out after this long without another.
const HEARTBEAT: Duration = Duration::from_secs(1);
/// A token bucket limits the lines: its rate, and its size for each side. A host may send a whole
/// series at once.
const LINES_A_SECOND: f32 = 100.0;
pub const GUEST_BURST: f32 = 300.0;
pub const HOST_BURST: f32 = 6000.0;

pub struct Connection {
    socket: Socket,
    encoder: Encoder,
    frames_read: u64,
    /// Who has proved to be at the other end.
    pub peer: ConsoleId,
}

#[derive(Clone)]
struct Encoder {
    keys: Arc<StatelessTransportState>,
    frames_written: u64,
}

impl Encoder {
    fn frames(&mut self, line: &str) -> io::Result<Vec<u8>> {
        let mut plain = format!("{line}\n").into_bytes();
        plain.resize(plain.len().next_multiple_of(PLAIN_BYTES), 0);
        let mut frames = vec![0; plain.len() / PLAIN_BYTES * FRAME_BYTES];
        for (plain, frame) in plain.chunks(PLAIN_BYTES).zip(frames.chunks_mut(FRAME_BYTES)) {
            self.keys.write_message(self.frames_written, plain, frame).map_err(cipher_error)?;
            self.frames_written += 1;
        }
        Ok(frames)
    }
}

/// The sending half of a [`Connection`]. Dropping it sends what is left, and closes the connection.
pub struct Writer {
    /// None ends the stream.
    lines: Sender<Option<String>>,
    writer: Option<JoinHandle<()>>,
}

impl Writer {
    pub fn send(&self, line: String) {
        // If the writer has gone, the reader says so.
        self.lines.send(Some(line)).ok();
    }

    /// Waits until all is sent, for a program that is about to end.
    pub fn finish(mut self) {
        let writer = self.writer.take();
        drop(self);
        writer.map(JoinHandle::join);
    }
}

impl Drop for Writer {
    fn drop(&mut self) {
        self.lines.send(None).ok();
    }
}

impl Connection {
    pub fn new(socket: Socket, keys: StatelessTransportState, peer: ConsoleId) -> Self {
        let encoder = Encoder { keys: Arc::new(keys), frames_written: 0 };
        Self { socket, encoder, frames_read: 0, peer }
    }

    pub fn write(&mut self, line: &str) -> io::Result<()> {
        self.socket.write(&self.encoder.frames(line)?)
    }

    /// The next line. A fault of the sender's, or damage on the way, is `InvalidData`.
    pub fn read(&mut self) -> io::Result<String> {
        let mut line = Vec::new();
        while line.len() < MAX_LINE {
            let (frame, mut plain) =
                (self.socket.read::<FRAME_BYTES>(IDLE_TIMEOUT)?, [0; PLAIN_BYTES]);
            let keys = &self.encoder.keys;
            keys.read_message(self.frames_read, &frame, &mut plain).map_err(cipher_error)?;
            self.frames_read += 1;
            line.extend(plain);
            if let Some(end) = line.iter().position(|&byte| byte == b'\n') {
                return Ok(String::from_utf8_lossy(&line[..end]).into_owned());
            }
        }
        Err(protocol_error(format!("a message is longer than {MAX_LINE} bytes")))
    }

    /// Sends `line`, and closes the connection.
    pub fn refuse(mut self, line: &str) {
        self.write(line).ok();
        self.socket.close();
    }

    /// Passes lines both ways until the connection ends, and says why it has.
    pub fn run(mut self, burst: f32, send: &dyn Fn(SocketEvent)) {
        // Only this copy of the encoder is used from here on, so no nonce is used twice.
        let ((lines, queue), encoder) = (mpsc::channel(), self.encoder.clone());
        let writer = self.socket.stream().try_clone().and_then(|stream| {
            thread::Builder::new().spawn(move || write_all(&stream, encoder, &queue))
        });
        let end = writer.map_or_else(std::convert::identity, |writer| {
            let writer = Writer { lines: lines.clone(), writer: Some(writer) };
            send(SocketEvent::Up(writer, self.peer.clone()));
            self.listen(burst, send)
        });
        let is_fault = end.kind() == ErrorKind::InvalidData;
        if is_fault {
            lines.send(Some(format!("{REFUSED}{end}"))).ok();
        }
        lines.send(None).ok();
        send(SocketEvent::Link(LinkEvent::Down(end.to_string())));
        if is_fault {
            self.socket.drain();
        }
    }

    fn listen(&mut self, burst: f32, send: &dyn Fn(SocketEvent)) -> io::Error {
        let (mut tokens, mut last) = (burst, Instant::now());
        loop {
            let line = match self.read() {
                Ok(line) => line,
                Err(error) => return error,
            };
            let since = std::mem::replace(&mut last, Instant::now()).elapsed();
            tokens = (tokens + LINES_A_SECOND * since.as_secs_f32()).min(burst) - 1.0;
            if tokens < 0.0 {
                return protocol_error(format!(
                    "there are more than {LINES_A_SECOND} messages a second"
                ));
            } else if let Some(reason) = line.strip_prefix(REFUSED) {
                return io::Error::other(reason.to_owned());
            } else if !line.is_empty() {
                send(SocketEvent::Link(LinkEvent::Line(line)));
            }
        }
    }
}

fn protocol_error(reason: String) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, reason)
}

/// For any failure of SPAKE2 or Noise on the other side's bytes.
pub fn cipher_error<E>(_: E) -> io::Error {
    protocol_error("a message was changed on its way".to_owned())
}

fn write_all(mut stream: &TcpStream, mut encoder: Encoder, queue: &Receiver<Option<String>>) {
    loop {
        let line = match queue.recv_timeout(HEARTBEAT) {
            Ok(Some(line)) => line,
            Err(RecvTimeoutError::Timeout) => String::new(),
            _ => break,
        };
        if encoder.frames(&line).and_then(|frames| stream.write_all(&frames)).is_err() {
            // So that the reader notices too.
            stream.shutdown(Shutdown::Both).ok();
            return;
        }
    }
    stream.shutdown(Shutdown::Write).ok();
}
