//! A [`Bus`] over a Unix socket, so that the ARM program under QEMU can drive a simulated FPGA.
//!
//! A request is three little-endian words (operation, address, value) and its reply is one.

use std::io::{Read, Write};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use crate::{Bus, BusError};

/// The operation whose reply is the word at the address.
pub const READ: u32 = 0;
/// The operation that writes the value.
pub const WRITE: u32 = 1;
/// The operation that lets the value pass, in nanoseconds.
pub const WAIT: u32 = 2;

/// Makes one client's accesses on `bus`, until the client leaves.
pub fn serve(bus: &dyn Bus, mut client: UnixStream) -> Result<(), BusError> {
    let mut request = [[0; 4]; 3];
    while client.read_exact(request.as_flattened_mut()).is_ok() {
        let reply = match request.map(u32::from_le_bytes) {
            [READ, address, _] => bus.read(address)?,
            [WRITE, address, value] => bus.write(address, value).map(|()| 0)?,
            [WAIT, _, time] => bus.wait(Duration::from_nanos(time.into())).map(|()| 0)?,
            [other, ..] => return Err(BusError::Fault(format!("unknown request {other}"))),
        };
        if client.write_all(&reply.to_le_bytes()).is_err() {
            break;
        }
    }
    Ok(())
}
