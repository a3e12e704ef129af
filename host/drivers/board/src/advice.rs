//! The fix for each [`BridgeError`], on each kind of SD card.

use std::io::{self, ErrorKind};
use std::path::Path;

use gomoku_registers::BusError;

use crate::{BridgeError, Card, LinuxImage};

/// The settings of MSEL for which there is a bitstream: uncompressed, and compressed.
const MSEL_X16: u32 = 0b00000;
const MSEL_X32: u32 = 0b01010;

/// Linux's numbers for the errors that `ErrorKind` does not tell apart.
const ENXIO: i32 = 6;
const ENODEV: i32 = 19;

const OVERLAY: &str = "apply gomoku.dtbo for UIO";

impl BridgeError {
    /// What the user should do about it, on this machine's image.
    pub fn fix(&self) -> String {
        self.fix_on(&LinuxImage::running())
    }

    /// What a user of `image` should do about it.
    pub fn fix_on(&self, image: &LinuxImage) -> String {
        let own = image.card == Card::Own;
        match self {
            Self::NotABoard => "run this on the DE1-SoC, or choose `model` or `rtl` for `fpga`",
            Self::Device(path, error) => return open_the_device(image, path, error),
            Self::Map { error, .. } if error.kind() == ErrorKind::OutOfMemory => {
                "end other programs, or raise `ulimit -v`"
            }
            Self::Map { .. } => {
                return format!("add iomem=relaxed to the kernel's command line, or {OVERLAY}");
            }
            Self::Claimed { region: "lightweight bridge", .. } => {
                "the device tree describes another design: remove its nodes behind the bridge"
            }
            Self::Claimed { .. } => {
                return format!(
                    "only those registers can show that a read will not hang Linux: add \
                     iomem=relaxed to the kernel's command line, or {OVERLAY}"
                );
            }
            Self::Busy if own => "switch the board off and on",
            Self::Busy if image.systemd => {
                "end it first; if it started at boot: systemctl stop gomoku"
            }
            Self::Busy => "end it first; if it started at boot: /etc/init.d/gomoku stop",
            Self::NotConfigured { msel } => return load_the_fpga(image, *msel, false),
            Self::ForeignDesign { msel: Some(msel), .. } => {
                return load_the_fpga(image, *msel, true);
            }
            Self::InReset | Self::SwitchedOff if own => {
                "U-Boot switches it on only when it loads the bitstream itself: put the .rbf files \
                 on the SD card's FAT partition, and switch the board off and on"
            }
            Self::InReset | Self::SwitchedOff if image.bridge_switch => {
                "as root: echo 1 >/sys/class/fpga-bridge/lwhps2fpga/enable"
            }
            Self::InReset | Self::SwitchedOff => {
                "have U-Boot run `bridge enable` (in 2013.01: `run bridge_enable_handoff`) after \
                 `fpga load`, or apply gomoku.dtbo"
            }
            Self::Silent if image.card == Card::University => {
                "power-cycle the board, and let only /etc/init.d/programfpga load the bitstream"
            }
            Self::Silent => {
                "power-cycle the board, and let only U-Boot load the bitstream, before Linux starts"
            }
            Self::Version(_) if own => {
                "build the bitstream from the Quartus project of this card's release, and copy the \
                 .rbf files to the SD card's FAT partition"
            }
            Self::Version(_) => "take the program and the bitstream from one release",
            Self::ForeignDesign { msel: None, .. } | Self::Scratch { .. } => Self::REBUILD,
            Self::Bus(BusError::Timeout(_) | BusError::Address(_)) => "power-cycle the board",
            Self::Socket(..) | Self::Bus(_) => "start the simulation, or unset GOMOKU_BRIDGE",
        }
        .into()
    }

    /// The fix when our own design misbehaves.
    pub const REBUILD: &str =
        "build the bitstream again, check that it meets timing, and power-cycle the board";
}

fn open_the_device(image: &LinuxImage, path: &Path, error: &io::Error) -> String {
    let no_driver =
        format!("this kernel has no /dev/mem: build it with CONFIG_DEVMEM, or {OVERLAY}");
    match error.kind() {
        ErrorKind::PermissionDenied if image.locked_down && path.ends_with("mem") => {
            format!("the kernel is locked down: boot it without lockdown, or {OVERLAY}")
        }
        ErrorKind::PermissionDenied if !image.root => image.become_root().into(),
        ErrorKind::PermissionDenied => "this process is root but confined: give it CAP_SYS_RAWIO \
            and the device, and see that /dev is not mounted nodev"
            .into(),
        ErrorKind::NotFound if image.devmem || !path.ends_with("mem") => {
            "the kernel has the device, but /dev lacks it: mount -t devtmpfs devtmpfs /dev".into()
        }
        ErrorKind::NotFound => no_driver,
        _ if matches!(error.raw_os_error(), Some(ENXIO | ENODEV)) => no_driver,
        _ => {
            "reboot; if it happens again, send us the file of `gomoku doctor --report FILE`".into()
        }
    }
}

fn bitstream(msel: u32) -> String {
    format!("gomoku-msel-{msel:05b}.rbf")
}

/// A switch that is on gives a zero, and switch 1 is bit 0.
fn set_switches(msel: u32) -> String {
    let switches = [0, 1, 2, 3, 4].map(|bit| if msel >> bit & 1 == 0 { "ON" } else { "OFF" });
    format!(
        "power off, and set switches 1 to 5 of SW10 (under the board) to {}",
        switches.join(" ")
    )
}

/// At any other MSEL, such as the factory's, the FPGA ignores the card and may load itself from flash.
fn load_the_fpga(image: &LinuxImage, msel: u32, holds_another: bool) -> String {
    let suits = [MSEL_X16, MSEL_X32].contains(&msel);
    let file = bitstream(if suits { msel } else { MSEL_X16 });
    // FAT ignores case.
    let names = || image.bitstreams.iter().filter_map(|file| file.file_name());
    let is_on_card = |msel: &u32| names().any(|name| name.eq_ignore_ascii_case(bitstream(*msel)));
    match image.card {
        Card::University if msel == MSEL_X32 => format!(
            "this image loads its own bitstream in /etc/init.d/programfpga: run the bundle's \
             install, which puts {file} in its place, and reboot"
        ),
        Card::University => {
            format!("run the bundle's install, {}, which this image needs", set_switches(MSEL_X32))
        }
        Card::Stock if suits => format!(
            "copy {file} to the SD card's FAT partition as soc_system.rbf, and reboot; if it is \
             there already, U-Boot does not load it: see own-card.md"
        ),
        Card::Stock => format!(
            "copy {file} to the SD card's FAT partition as soc_system.rbf, {}",
            set_switches(MSEL_X16)
        ),
        Card::Own if is_on_card(&msel) && holds_another => format!(
            "{file} on the SD card is not our full design, or another was loaded over JTAG: copy \
             the file that the full Quartus project writes, and switch the board off and on"
        ),
        Card::Own if is_on_card(&msel) => format!(
            "U-Boot could not load {file}, so it is cut short, renamed or for another chip: copy \
             it from the Quartus project again, and eject the card before pulling it"
        ),
        Card::Own => match [MSEL_X16, MSEL_X32].into_iter().find(is_on_card) {
            Some(other) => {
                format!("the SD card has {}: {}", bitstream(other), set_switches(other))
            }
            None if suits => {
                format!("the SD card has no bitstream: copy {file} to its FAT partition")
            }
            None => format!(
                "the SD card has no bitstream: copy {file} to its FAT partition, {}",
                set_switches(MSEL_X16)
            ),
        },
    }
}
