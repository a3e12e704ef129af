//! The client of a [socket](gomoku_registers::socket) with a simulated FPGA behind it.

use std::io::{self, Read, Write};
use std::net::Shutdown;
use std::os::unix::net::UnixStream;
use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use gomoku_registers::socket::{READ, WAIT, WRITE};
use gomoku_registers::{Bus, BusError};

use crate::BridgeError;

/// A simulation is slow, but one that takes longer than this over a request has hung.
const TIMEOUT: Duration = Duration::from_secs(60);

/// Longer waits are sent in pieces, so that no request needs much simulation.
const MAX_WAIT: Duration = Duration::from_micros(500);

/// A bus to a simulated FPGA in another process.
pub struct Remote(Mutex<UnixStream>);

impl Remote {
    /// Connects to a process that calls [`serve`](gomoku_registers::socket::serve).
    pub fn connect(path: &Path) -> Result<Self, BridgeError> {
        UnixStream::connect(path)
            .and_then(|stream| Self::over(stream, TIMEOUT))
            .map_err(|error| BridgeError::Socket(path.into(), error))
    }

    fn over(stream: UnixStream, timeout: Duration) -> io::Result<Self> {
        stream.set_read_timeout(Some(timeout))?;
        Ok(Self(Mutex::new(stream)))
    }

    fn transact(&self, request: [u32; 3]) -> Result<u32, BusError> {
        let mut stream = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let mut reply = [0; 4];
        let sent = stream.write_all(request.map(u32::to_le_bytes).as_flattened());
        sent.and_then(|()| stream.read_exact(&mut reply)).map_err(|error| {
            // Otherwise a late reply would be taken as the answer to the next request.
            let _ = stream.shutdown(Shutdown::Both);
            BusError::Fault(format!("the simulated FPGA stopped answering: {error}"))
        })?;
        Ok(u32::from_le_bytes(reply))
    }
}

impl Bus for Remote {
    fn read(&self, address: u32) -> Result<u32, BusError> {
        self.transact([READ, address, 0])
    }

    fn write(&self, address: u32, value: u32) -> Result<(), BusError> {
        self.transact([WRITE, address, value]).map(drop)
    }

    fn wait(&self, time: Duration) -> Result<(), BusError> {
        let mut left = time;
        while !left.is_zero() {
            let piece = left.min(MAX_WAIT);
            self.transact([WAIT, 0, piece.subsec_nanos()])?;
            left -= piece;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use gomoku_registers::socket::serve;

    #[derive(Default)]
    struct Log(Mutex<Vec<String>>);

    impl Log {
        fn note(&self, line: String) -> Result<(), BusError> {
            self.0.lock().unwrap().push(line);
            Ok(())
        }
    }

    impl Bus for Log {
        fn read(&self, address: u32) -> Result<u32, BusError> {
            if address == 3 { Err(BusError::Address(3)) } else { Ok(!address) }
        }
        fn write(&self, address: u32, value: u32) -> Result<(), BusError> {
            self.note(format!("{value:x} to {address:x}"))
        }
        fn wait(&self, time: Duration) -> Result<(), BusError> {
            self.note(format!("{time:?}"))
        }
    }

    #[test]
    fn accesses_arrive_in_order_and_a_failure_reaches_the_client() {
        let (near, far) = UnixStream::pair().unwrap();
        let (remote, log) = (Remote::over(near, TIMEOUT).unwrap(), Log::default());
        std::thread::scope(|scope| {
            scope.spawn(|| serve(&log, far).unwrap_err());
            remote.write(0x2_0004, 0xDEAD_BEEF).unwrap();
            remote.wait(Duration::from_micros(700)).unwrap();
            assert_eq!(remote.read(0x10).unwrap(), !0x10);
            assert!(remote.read(3).is_err());
        });
        assert_eq!(*log.0.lock().unwrap(), ["deadbeef to 20004", "500µs", "200µs"]);
    }

    #[test]
    fn a_timeout_closes_the_connection() {
        let (near, mut far) = UnixStream::pair().unwrap();
        let remote = Remote::over(near, Duration::from_millis(10)).unwrap();
        assert!(remote.read(0).is_err());
        let _ = far.write_all(&[0; 4]);
        assert!(remote.read(0).is_err());
    }
}
