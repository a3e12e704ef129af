//! What can stand between the program and the fabric, and the cure for each.

use std::io;
use std::path::PathBuf;

use gomoku_registers::BusError;
use gomoku_registers::system::VERSION_VALUE;

use crate::Image;

/// Why the FPGA cannot be used. The message names the cause and [`Self::fix`] the cure.
#[derive(Debug, thiserror::Error)]
pub enum BridgeError {
    /// The device tree names some other processor, where these addresses mean something else.
    #[error("this machine is not a Cyclone V SoC, so it has no FPGA bridge")]
    NotABoard,
    /// The device could not be opened or mapped.
    #[error("cannot use {}: {}", .0.display(), .1)]
    Device(PathBuf, io::Error),
    /// Another process holds the device's lock.
    #[error("another gomoku is using the FPGA")]
    Busy,
    /// The FPGA is not in user mode.
    #[error("the FPGA is not configured (MSEL is {msel:05b})")]
    NotConfigured {
        /// The setting of the board's MSEL switches.
        msel: u32,
    },
    /// The design in the FPGA gave this word where ours gives its identity.
    #[error("the FPGA holds another design (its identity reads {0:#010x})")]
    ForeignDesign(u32),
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
    /// What the user should do about it, on this machine's image.
    pub fn fix(&self) -> &'static str {
        self.fix_on(&Image::running())
    }

    /// What a user of `image` should do about it.
    pub fn fix_on(&self, image: &Image) -> &'static str {
        match self {
            Self::NotABoard => "run this on the DE1-SoC, or choose `model` or `rtl` for `fpga`",
            Self::Device(_, error) if error.kind() == io::ErrorKind::PermissionDenied => {
                image.become_root()
            }
            Self::Device(..) => "use a kernel with CONFIG_DEVMEM, or apply gomoku.dtbo for UIO",
            Self::Busy if image.systemd => {
                "end it first; if it started at boot: systemctl stop gomoku"
            }
            Self::Busy => "end it first; if it started at boot: /etc/init.d/gomoku stop",
            Self::NotConfigured { msel: 0b01010 } | Self::ForeignDesign(_) if image.loads_fpga => {
                "this image loads its own bitstream in /etc/init.d/programfpga: run the bundle's \
                 install, which puts gomoku-msel-01010.rbf in its place, and reboot"
            }
            Self::NotConfigured { .. } if image.loads_fpga => {
                "run the bundle's install, power off, and set switches 1 to 5 of SW10 (under the \
                 board) to ON OFF ON OFF ON, which this image needs"
            }
            Self::NotConfigured { msel: 0b00000 } => {
                "copy gomoku-msel-00000.rbf to the SD card's FAT partition as soc_system.rbf, and \
                 reboot; if it is there already, U-Boot does not load it: see board.md"
            }
            Self::NotConfigured { msel: 0b01010 } | Self::ForeignDesign(_) => {
                "copy the .rbf that matches the MSEL switches (gomoku-msel-00000.rbf or \
                 gomoku-msel-01010.rbf) to the SD card's FAT partition as soc_system.rbf, and \
                 reboot; if it is there already, U-Boot does not load it: see board.md"
            }
            Self::NotConfigured { .. } => {
                "power off, set switches 1 to 5 of SW10 (under the board) to ON, and copy \
                 gomoku-msel-00000.rbf to the SD card's FAT partition as soc_system.rbf"
            }
            Self::InReset | Self::SwitchedOff if image.bridge_switch => {
                "as root: echo 1 >/sys/class/fpga-bridge/lwhps2fpga/enable"
            }
            Self::InReset | Self::SwitchedOff => {
                "have U-Boot run `bridge enable` (in 2013.01: `run bridge_enable_handoff`) after \
                 `fpga load`, or apply gomoku.dtbo"
            }
            Self::Silent if image.loads_fpga => {
                "power-cycle the board, and let only /etc/init.d/programfpga load the bitstream"
            }
            Self::Silent => {
                "power-cycle the board, and let U-Boot load the bitstream before Linux starts"
            }
            Self::Version(_) => "take the program and the bitstream from one scripts/bundle",
            Self::Scratch { .. } => "build the bitstream again and check that it meets timing",
            Self::Bus(BusError::Timeout(_) | BusError::Address(_)) => "power-cycle the board",
            Self::Socket(..) | Self::Bus(_) => "start the simulation, or unset GOMOKU_BRIDGE",
        }
    }
}
