//! One connection: lines of text, with limits on their size and rate.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use gomoku_console::link::News;

use super::Signal;

/// The guest's first line is this word, the version and the code. The host answers with one of the
/// others.
pub const GREETING: &str = "GOMOKU";
pub const VERSION: &str = "1";
pub const ADMITTED: &str = "OK";
/// With a reason, which holds for good...
pub const REFUSED: &str = "NO ";
/// ...or for now.
pub const BUSY: &str = "BUSY ";

const LONGEST_LINE: u64 = 1024;
/// An empty line goes out after this long without another...
const HEARTBEAT: Duration = Duration::from_secs(1);
/// ...so this long a silence means that the link is gone.
pub const SILENCE: Duration = Duration::from_secs(5);
/// Lines may come this fast for ever, and so many at once. A host may send a whole series.
const LINES_A_SECOND: f32 = 100.0;
pub const GUEST_BURST: f32 = 300.0;
pub const HOST_BURST: f32 = 6000.0;
/// What a refused caller has sent is read for this long, as closing on it could discard the refusal.
const DRAINING: Duration = Duration::from_millis(500);

pub struct Wire(BufReader<TcpStream>);

/// The way to send on a [`Wire`]. Dropping it sends what is left, and closes the connection.
pub struct Peer {
    /// None ends the stream.
    lines: Sender<Option<String>>,
    writer: Option<JoinHandle<()>>,
}

impl Peer {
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

impl Drop for Peer {
    fn drop(&mut self) {
        self.lines.send(None).ok();
    }
}

impl Wire {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(SILENCE))?;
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
            if line.len() as u64 > LONGEST_LINE {
                return Err(fault(format!("a message is longer than {LONGEST_LINE} bytes")));
            }
        }
        Ok(String::from_utf8_lossy(&line).trim().to_owned())
    }

    /// Says `line`, and hangs up.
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
    pub fn converse(mut self, burst: f32, tell: &dyn Fn(Signal)) {
        let (lines, queue) = mpsc::channel();
        let writer = self.0.get_ref().try_clone();
        let writer = writer
            .and_then(|stream| thread::Builder::new().spawn(move || write_all(stream, &queue)));
        let end = writer.map_or_else(std::convert::identity, |writer| {
            tell(Signal::Up(Peer { lines: lines.clone(), writer: Some(writer) }));
            self.listen(burst, tell)
        });
        let is_fault = end.kind() == ErrorKind::InvalidData;
        if is_fault {
            lines.send(Some(format!("{REFUSED}{end}"))).ok();
        }
        lines.send(None).ok();
        tell(Signal::News(News::Down(end.to_string())));
        if is_fault {
            self.drain();
        }
    }

    fn listen(&mut self, burst: f32, tell: &dyn Fn(Signal)) -> io::Error {
        let (mut allowance, mut last) = (burst, Instant::now());
        loop {
            let line = match self.read(SILENCE) {
                Ok(line) => line,
                Err(error) => return error,
            };
            let since = std::mem::replace(&mut last, Instant::now()).elapsed();
            allowance = (allowance + LINES_A_SECOND * since.as_secs_f32()).min(burst) - 1.0;
            if allowance < 0.0 {
                return fault(format!("there are more than {LINES_A_SECOND} messages a second"));
            } else if let Some(reason) = line.strip_prefix(REFUSED) {
                return io::Error::other(reason.to_owned());
            } else if !line.is_empty() {
                tell(Signal::News(News::Line(line)));
            }
        }
    }
}

fn fault(reason: String) -> io::Error {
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
