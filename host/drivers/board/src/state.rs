//! What the hard processor system knows of the FPGA, with no access over the bridge.

use std::fmt;

use gomoku_registers::system::IDENTITY_VALUE;

use crate::BridgeError;

/// The FPGA manager's names for its modes.
const MODES: [&str; 5] = ["powered off", "in reset", "configuring", "initialising", "user mode"];
const USER_MODE: u32 = 4;

/// A reading of the FPGA manager and the reset manager.
#[derive(Clone, Copy, Debug)]
pub struct FpgaState {
    /// The FPGA manager's mode.
    pub mode: u32,
    /// The setting of the board's MSEL switches.
    pub msel: u32,
    /// 32 wires from the fabric. Our design drives its identity on them.
    pub identity: u32,
    /// Whether the lightweight bridge is held in reset, if the kernel lets us see.
    pub bridge_in_reset: Option<bool>,
}

impl FpgaState {
    /// Fails unless our design is there to answer a read over the bridge.
    pub fn check(self) -> Result<(), BridgeError> {
        let Self { mode, msel, identity, bridge_in_reset } = self;
        if mode != USER_MODE {
            Err(BridgeError::NotConfigured { msel })
        } else if identity != IDENTITY_VALUE {
            Err(BridgeError::ForeignDesign { identity, msel: Some(msel) })
        } else if bridge_in_reset == Some(true) {
            Err(BridgeError::InReset)
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for FpgaState {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { mode, msel, identity, bridge_in_reset } = *self;
        writeln!(f, "MSEL: {msel:05b}")?;
        writeln!(f, "mode: {mode} ({})", MODES.get(mode as usize).unwrap_or(&"unknown"))?;
        writeln!(f, "identity: {identity:#010x} (ours is {IDENTITY_VALUE:#010x})")?;
        let reset = bridge_in_reset.map_or("hidden by the kernel", |held| match held {
            true => "held",
            false => "released",
        });
        write!(f, "lightweight bridge's reset: {reset}")
    }
}
