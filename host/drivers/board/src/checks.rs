//! Start-up checks of the design's identity and of the bus's data wires.

use gomoku_registers::Bus;
use gomoku_registers::system::{IDENTITY, IDENTITY_VALUE, SCRATCH, VERSION, VERSION_VALUE};

use crate::BridgeError;

/// Checks that the design behind `bus` is ours, with the register map that this program knows.
pub fn check_identity(bus: &dyn Bus) -> Result<(), BridgeError> {
    let identity = bus.read(IDENTITY.address)?;
    if identity != IDENTITY_VALUE {
        return Err(BridgeError::ForeignDesign { identity, msel: None });
    }
    match bus.read(VERSION.address)? {
        VERSION_VALUE => Ok(()),
        other => Err(BridgeError::Version(other)),
    }
}

/// Walks a one and a zero through the scratch register, to find any stuck or crossed data wire.
pub fn check_scratch(bus: &dyn Bus) -> Result<(), BridgeError> {
    (0..32).flat_map(|bit| [1 << bit, !(1 << bit)]).try_for_each(|wrote| {
        bus.write(SCRATCH.address, wrote)?;
        match bus.read(SCRATCH.address)? {
            read if read == wrote => Ok(()),
            read => Err(BridgeError::Scratch { wrote, read }),
        }
    })
}
