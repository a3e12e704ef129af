//! A TCP stream whose reads have deadlines.

use std::io::{self, BufReader, ErrorKind, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use gomoku_console::link::IDLE_TIMEOUT;

/// The longest line in the clear.
const MAX_LINE: usize = 200;
/// What a refused client has sent is read for this long, as closing on it could discard the refusal.
const DRAINING: Duration = Duration::from_millis(500);

pub struct Socket(BufReader<TcpStream>);

impl Socket {
    pub fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_write_timeout(Some(IDLE_TIMEOUT))?;
        Ok(Self(BufReader::new(stream)))
    }

    pub fn stream(&self) -> &TcpStream {
        self.0.get_ref()
    }

    pub fn write(&self, bytes: &[u8]) -> io::Result<()> {
        self.stream().write_all(bytes)
    }

    /// The next `N` bytes, which must all come within `time`.
    pub fn read<const N: usize>(&mut self, time: Duration) -> io::Result<[u8; N]> {
        use ErrorKind::{Interrupted, TimedOut, WouldBlock};
        let (deadline, mut bytes, mut length) = (Instant::now() + time, [0; N], 0);
        while length < N {
            let left = deadline.saturating_duration_since(Instant::now());
            // What came while this process was stopped is still read.
            self.stream().set_read_timeout(Some(left.max(Duration::from_millis(1))))?;
            match self.0.read(&mut bytes[length..]) {
                Ok(0) => return Err(io::Error::other("the other console has left")),
                Ok(added) => length += added,
                Err(error) if !matches!(error.kind(), Interrupted | TimedOut | WouldBlock) => {
                    return Err(error);
                }
                Err(_) if left.is_zero() => {
                    return Err(io::Error::new(TimedOut, "the other console is silent"));
                }
                Err(_) => {}
            }
        }
        Ok(bytes)
    }

    /// A line in the clear, or the start of one that is too long.
    pub fn read_line(&mut self, time: Duration) -> io::Result<String> {
        let (deadline, mut line) = (Instant::now() + time, Vec::new());
        while line.len() < MAX_LINE {
            match self.read(deadline.saturating_duration_since(Instant::now()))? {
                [b'\n'] => break,
                [byte] => line.push(byte),
            }
        }
        Ok(String::from_utf8_lossy(&line).into_owned())
    }

    /// Closes the connection so that what has been written still arrives.
    pub fn close(mut self) {
        self.stream().shutdown(Shutdown::Write).ok();
        self.drain();
    }

    pub fn drain(&mut self) {
        let deadline = Instant::now() + DRAINING;
        while Instant::now() < deadline && self.read::<4096>(DRAINING).is_ok() {}
    }
}
