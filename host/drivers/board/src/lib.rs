//! What the program touches on a real DE1-SoC: the bridge to the FPGA, the board's keys, pads,
//! and the Linux image. Other systems get pads of their own, and a board that is never found.

mod advice;
#[cfg(target_os = "linux")]
mod bridge;
mod checks;
mod clock;
mod error;
mod image;
mod keys;
#[cfg(not(target_os = "linux"))]
mod non_linux;
#[cfg(target_os = "linux")]
mod pads;
#[cfg(target_os = "linux")]
mod remote;
mod state;
mod sysfs;
#[cfg(target_os = "linux")]
mod system_info;
mod usb;

pub use checks::{check_identity, check_scratch};
pub use clock::clock_is_synchronised;
pub use error::BridgeError;
pub use image::{Card, LinuxImage};
pub use keys::Keys;
#[cfg(not(target_os = "linux"))]
pub use non_linux::{Bridge, Bridge as Remote, Device, Pads, on_board, peripherals, system_info};
pub use state::FpgaState;
pub use sysfs::fingerprint;
pub use usb::UsbDevice;
#[cfg(target_os = "linux")]
pub use {
    bridge::{Bridge, Device, REGIONS, Region, on_board},
    pads::{Pads, peripherals},
    remote::Remote,
    system_info::system_info,
};
