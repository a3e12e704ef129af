//! Windows and macOS, which never run on the board.

mod pads;

use std::path::Path;
use std::time::Duration;

use gomoku_registers::{Bus, BusError};
pub use pads::Pads;

use crate::{BridgeError, FpgaState};

/// Whether this machine is a Cyclone V SoC.
pub fn on_board() -> bool {
    false
}

/// Only Linux has files that describe it.
pub fn system_info(_root: &Path) -> Vec<(&'static str, String)> {
    Vec::new()
}

/// Keyboards and mice are the window system's.
pub fn peripherals() -> Vec<String> {
    Vec::new()
}

/// The device file that only Linux has.
pub enum Device {}

impl Device {
    /// Always fails.
    pub fn open() -> Result<Self, BridgeError> {
        Err(BridgeError::NotABoard)
    }

    /// The device file.
    pub fn path(&self) -> &Path {
        match *self {}
    }

    /// Reads the FPGA's state.
    pub fn state(&self) -> Result<FpgaState, BridgeError> {
        match *self {}
    }
}

/// The bus to an FPGA, real or simulated, that only Linux has.
pub enum Bridge {}

impl Bridge {
    /// Maps the bridge.
    pub fn open(device: Device) -> Result<Self, BridgeError> {
        match device {}
    }

    /// Always fails.
    pub fn connect(_socket: &Path) -> Result<Self, BridgeError> {
        Err(BridgeError::NotABoard)
    }
}

impl Bus for Bridge {
    fn read(&self, _: u32) -> Result<u32, BusError> {
        match *self {}
    }

    fn write(&self, _: u32, _: u32) -> Result<(), BusError> {
        match *self {}
    }

    fn wait(&self, _: Duration) -> Result<(), BusError> {
        match *self {}
    }
}
