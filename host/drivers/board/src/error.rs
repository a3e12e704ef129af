//! The errors of opening the bridge to the FPGA.

use std::io;
use std::path::PathBuf;

use gomoku_registers::BusError;
use gomoku_registers::system::VERSION_VALUE;

/// Why the FPGA cannot be used. The message names the cause and [`Self::fix`] the remedy.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum BridgeError {
    /// The device tree names some other processor, where these addresses mean something else.
    #[error("this machine is not a Cyclone V SoC, so it has no FPGA bridge")]
    NotABoard,
    #[error("cannot open {}: {}", .0.display(), .1)]
    Device(PathBuf, io::Error),
    #[error("the kernel keeps the {region} for its driver {driver}")]
    Claimed { region: &'static str, driver: String },
    #[error("cannot map the {region} through {}: {error}", path.display())]
    Map { region: &'static str, path: PathBuf, error: io::Error },
    #[error("another gomoku is using the FPGA")]
    Busy,
    #[error("the FPGA is not configured (MSEL is {msel:05b})")]
    NotConfigured { msel: u32 },
    /// The design in the FPGA does not give our identity. `msel` is known if the identity came
    /// from the FPGA manager and not over the bridge.
    #[error("the FPGA holds another design (its identity reads {identity:#010x})")]
    ForeignDesign { identity: u32, msel: Option<u32> },
    #[error("the lightweight bridge is held in reset")]
    InReset,
    #[error("the lightweight bridge is switched off (reading it raised a bus error)")]
    SwitchedOff,
    #[error("the FPGA did not answer a read")]
    Silent,
    #[error("the bitstream has register map {0}, and this program needs {VERSION_VALUE}")]
    Version(u32),
    #[error("the scratch register read {read:#010x} after {wrote:#010x} was written")]
    Scratch { wrote: u32, read: u32 },
    #[error("no simulated FPGA at {}: {}", .0.display(), .1)]
    Socket(PathBuf, io::Error),
    #[error(transparent)]
    Bus(#[from] BusError),
}

impl BridgeError {
    /// Whether a later try may succeed with no reboot, as when a bitstream comes over JTAG.
    pub fn is_transient(&self) -> bool {
        use BridgeError::*;
        match self {
            Busy | InReset | SwitchedOff | Socket(..) | Bus(_) => true,
            NotConfigured { .. } | ForeignDesign { .. } => true,
            NotABoard | Device(..) | Claimed { .. } | Map { .. } => false,
            Silent | Version(_) | Scratch { .. } => false,
        }
    }
}
