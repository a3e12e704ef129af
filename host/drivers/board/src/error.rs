//! What can stand between the program and the fabric.

use std::io;
use std::path::PathBuf;

use gomoku_registers::BusError;
use gomoku_registers::system::VERSION_VALUE;

/// Why the FPGA cannot be used. The message names the cause and [`Self::fix`] the cure.
#[derive(Debug, thiserror::Error)]
pub enum BridgeError {
    /// The device tree names some other processor, where these addresses mean something else.
    #[error("this machine is not a Cyclone V SoC, so it has no FPGA bridge")]
    NotABoard,
    /// The device could not be opened.
    #[error("cannot open {}: {}", .0.display(), .1)]
    Device(PathBuf, io::Error),
    /// The kernel keeps some registers for its own driver.
    #[error("the kernel keeps the {region} for its driver {driver}")]
    Claimed {
        /// What was to be mapped.
        region: &'static str,
        /// The name of the claim in `/proc/iomem`.
        driver: String,
    },
    /// Some registers could not be mapped, for another reason.
    #[error("cannot map the {region} through {}: {error}", path.display())]
    Map {
        /// What was to be mapped.
        region: &'static str,
        /// The device.
        path: PathBuf,
        /// The kernel's answer.
        error: io::Error,
    },
    /// Another process holds the device's lock.
    #[error("another gomoku is using the FPGA")]
    Busy,
    /// The FPGA is not in user mode.
    #[error("the FPGA is not configured (MSEL is {msel:05b})")]
    NotConfigured {
        /// The setting of the board's MSEL switches.
        msel: u32,
    },
    /// The design in the FPGA does not give our identity.
    #[error("the FPGA holds another design (its identity reads {identity:#010x})")]
    ForeignDesign {
        /// What it gives.
        identity: u32,
        /// The MSEL switches, if the word came from the FPGA manager and not over the bridge.
        msel: Option<u32>,
    },
    /// The reset manager holds the bridge.
    #[error("the lightweight bridge is held in reset")]
    InReset,
    /// The first access raised a bus error.
    #[error("the lightweight bridge is switched off (reading it raised a bus error)")]
    SwitchedOff,
    /// The first access never ended.
    #[error("the FPGA did not answer a read")]
    Silent,
    /// The bitstream has this version of the register map.
    #[error("the bitstream has register map {0}, and this program needs {VERSION_VALUE}")]
    Version(u32),
    /// The scratch register lost bits.
    #[error("the scratch register read {read:#010x} after {wrote:#010x} was written")]
    Scratch {
        /// The pattern.
        wrote: u32,
        /// What came back.
        read: u32,
    },
    /// The socket to a simulated FPGA could not be reached.
    #[error("no simulated FPGA at {}: {}", .0.display(), .1)]
    Socket(PathBuf, io::Error),
    /// An access failed.
    #[error(transparent)]
    Bus(#[from] BusError),
}

impl BridgeError {
    /// Whether a later try may succeed with no reboot, as when a bitstream comes over JTAG.
    pub fn may_pass(&self) -> bool {
        use BridgeError::*;
        match self {
            Busy | InReset | SwitchedOff | Socket(..) | Bus(_) => true,
            NotConfigured { .. } | ForeignDesign { .. } => true,
            NotABoard | Device(..) | Claimed { .. } | Map { .. } => false,
            Silent | Version(_) | Scratch { .. } => false,
        }
    }
}
