//! One connection: lines of text, with limits on their size and rate.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use gomoku_console::link::LinkEvent;

use super::SocketEvent;

/// The guest's first line is this word, the version and the code. The host answers with one of the
/// others.
pub const GREETING: &str = "GOMOKU";
pub const VERSION: &str = "1";
pub const ADMITTED: &str = "OK";
/// A final refusal, followed by its reason.
pub const REFUSED: &str = "NO ";
/// A temporary refusal, followed by its reason.
pub const BUSY: &str = "BUSY ";

const MAX_LINE: u64 = 1024;
/// An empty line goes out after this long without another...
const HEARTBEAT: Duration = Duration::from_secs(1);
/// ...so this long a silence means that the link is gone.
pub const IDLE_TIMEOUT: Duration = Duration::from_secs(5);
/// A token bucket limits the lines: its rate, and its size for each side. A host may send a whole
/// series at once.
const LINES_A_SECOND: f32 = 100.0;
pub const GUEST_BURST: f32 = 300.0;
pub const HOST_BURST: f32 = 6000.0;
/// What a refused client has sent is read for this long, as closing on it could discard the refusal.
const DRAINING: Duration = Duration::from_millis(500);

pub struct Connection(BufReader<TcpStream>);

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
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(IDLE_TIMEOUT))?;
        Ok(Self(BufReader::new(stream)))
    }

    pub fn write(&mut self, line: &str) -> io::Result<()> {
        self.0.get_mut().write_all(format!("{line}\n").as_bytes())
    }

    /// The next line, which must be whole within `time`. A fault of the sender's is `InvalidData`.
    pub fn read(&mut self, time: Duration) -> io::Result<String> {
        let (deadline, mut line) = (Instant::now() + time, Vec::new());
        let silent = || io::Error::new(ErrorKind::TimedOut, "the other console is silent");
        while line.last() != Some(&b'\n') {
            let left = deadline.checked_duration_since(Instant::now()).filter(|it| !it.is_zero());
            self.0.get_ref().set_read_timeout(Some(left.ok_or_else(silent)?))?;
            let mut bytes = match self.0.fill_buf() {
                Ok([]) => return Err(io::Error::other("the other console has left")),
                Err(error)
                    if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted) =>
                {
                    continue;
                }
                bytes => bytes?,
            };
            let length = bytes.read_until(b'\n', &mut line)?;
            self.0.consume(length);
            if line.len() as u64 > MAX_LINE {
                return Err(protocol_error(format!("a message is longer than {MAX_LINE} bytes")));
            }
        }
        Ok(String::from_utf8_lossy(&line).trim().to_owned())
    }

    /// Sends `line`, and closes the connection.
    pub fn refuse(mut self, line: &str) {
        self.write(line).ok();
        self.0.get_ref().shutdown(Shutdown::Write).ok();
        self.drain();
    }

    fn drain(&mut self) {
        let deadline = Instant::now() + DRAINING;
        self.0.get_ref().set_read_timeout(Some(DRAINING)).ok();
        while Instant::now() < deadline
            && self.0.read(&mut [0; 4096]).is_ok_and(|length| length > 0)
        {}
    }

    /// Passes lines both ways until the connection ends, and says why it has.
    pub fn run(mut self, burst: f32, send: &dyn Fn(SocketEvent)) {
        let (lines, queue) = mpsc::channel();
        let writer = self.0.get_ref().try_clone();
        let writer = writer
            .and_then(|stream| thread::Builder::new().spawn(move || write_all(stream, &queue)));
        let end = writer.map_or_else(std::convert::identity, |writer| {
            send(SocketEvent::Up(Writer { lines: lines.clone(), writer: Some(writer) }));
            self.listen(burst, send)
        });
        let is_fault = end.kind() == ErrorKind::InvalidData;
        if is_fault {
            lines.send(Some(format!("{REFUSED}{end}"))).ok();
        }
        lines.send(None).ok();
        send(SocketEvent::Link(LinkEvent::Down(end.to_string())));
        if is_fault {
            self.drain();
        }
    }

    fn listen(&mut self, burst: f32, send: &dyn Fn(SocketEvent)) -> io::Error {
        let (mut tokens, mut last) = (burst, Instant::now());
        loop {
            let line = match self.read(IDLE_TIMEOUT) {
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

fn write_all(mut stream: TcpStream, queue: &Receiver<Option<String>>) {
    loop {
        let line = match queue.recv_timeout(HEARTBEAT) {
            Ok(Some(line)) => line,
            Err(RecvTimeoutError::Timeout) => String::new(),
            _ => break,
        };
        if stream.write_all(format!("{line}\n").as_bytes()).is_err() {
            // So that the reader notices too.
            stream.shutdown(Shutdown::Both).ok();
            return;
        }
    }
    stream.shutdown(Shutdown::Write).ok();
}
