//! Detects the Linux image that the program runs on, since the fix for a fault differs between
//! images.

use std::fs;
use std::path::{Path, PathBuf};

use crate::UsbDevice;
use crate::sysfs::{entries, read};

/// The board's USB serial port.
const SERIAL: &str = "ttyS0";

/// Where bitstreams are kept: on our FAT partition, by the University image, and for the kernel.
const BITSTREAM_FOLDERS: [&str; 3] = ["boot", "home/root", "lib/firmware"];

/// The kinds of SD card, by what loads the FPGA.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Card {
    /// Terasic's, or a mainline distribution: U-Boot loads `soc_system.rbf`.
    #[default]
    Stock,
    /// Intel's University image: `/etc/init.d/programfpga` loads a file from `/home/root`.
    University,
    /// The one that `scripts/image` builds: U-Boot loads the file that suits MSEL. It has no login.
    Own,
}

/// The properties in which images differ. The default is a mainline kernel with init scripts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LinuxImage {
    /// It runs on a Cyclone V SoC.
    pub board: bool,
    /// The kernel's major and minor version, if it can be read.
    pub kernel: Option<(u32, u32)>,
    /// systemd is running.
    pub systemd: bool,
    /// There is a `sudo`.
    pub sudo: bool,
    /// This process is root's.
    pub root: bool,
    /// The kernel is locked down, which closes `/dev/mem` to everybody.
    pub locked_down: bool,
    /// The kernel has a driver for `/dev/mem`.
    pub devmem: bool,
    /// The kind of card.
    pub card: Card,
    /// The `.rbf` files in the usual folders.
    pub bitstreams: Vec<PathBuf>,
    /// The bridge has a switch under `/sys/class/fpga-bridge`, as in Altera's 3.x kernels.
    pub bridge_switch: bool,
    /// The Xbox pad driver is loaded.
    pub xpad: bool,
    /// What is plugged in by USB, and the hubs.
    pub usb: Vec<UsbDevice>,
    /// How to end the login on the serial port, if there is one.
    pub serial_login: Option<String>,
}

impl LinuxImage {
    /// Inspects this machine.
    pub fn running() -> Self {
        Self::under(Path::new("/"))
    }

    /// Inspects the machine whose file system starts at `root`.
    pub fn under(root: &Path) -> Self {
        let has = |path: &str| root.join(path).exists();
        let release = read(root, "proc/sys/kernel/osrelease");
        let mut numbers = release.split(|c: char| !c.is_ascii_digit()).map(|n| n.parse().ok());
        let systemd = has("run/systemd/system");
        let is_own = |line: &str| line.replace(['"', '\''], "").trim() == "ID=gomoku";
        let card = if read(root, "etc/os-release").lines().any(is_own) {
            Card::Own
        } else if has("etc/init.d/programfpga") {
            Card::University
        } else {
            Card::Stock
        };
        Self {
            board: is_cyclone_v(root),
            kernel: numbers.next().flatten().zip(numbers.next().flatten()),
            systemd,
            sudo: has("usr/bin/sudo") || has("bin/sudo"),
            root: is_root(&read(root, "proc/self/status")),
            locked_down: read(root, "sys/kernel/security/lockdown")
                .split_whitespace()
                .any(|mode| mode.starts_with('[') && mode != "[none]"),
            devmem: has("sys/class/mem/mem"),
            card,
            bitstreams: bitstreams(root),
            bridge_switch: has("sys/class/fpga-bridge/lwhps2fpga/enable"),
            xpad: has("sys/bus/usb/drivers/xpad"),
            usb: UsbDevice::all_under(root),
            serial_login: match systemd {
                _ if card == Card::Own => None,
                true => systemd_login(root),
                false => inittab_login(root).or_else(|| upstart_login(root)),
            },
        }
    }

    /// How to get root's rights.
    pub fn become_root(&self) -> &'static str {
        if self.sudo { "run it as root, with sudo" } else { "log in as root and run it again" }
    }

    /// Why no pad was found, and the fix.
    pub fn missing_pad(&self) -> (&'static str, String) {
        let stock_board = self.board && self.card != Card::Own;
        let (cause, fix) = match self.usb.iter().filter_map(UsbDevice::xbox_pad_has_driver).max() {
            Some(true) => (
                "an Xbox pad has its driver, but no node in /dev/input",
                "as root: modprobe evdev; then see that /dev is a devtmpfs",
            ),
            Some(false) if self.xpad => (
                "an Xbox pad is plugged in, but this kernel's xpad does not take it",
                "plug it in again, or use one of Microsoft's",
            ),
            Some(false) => (
                "an Xbox pad is plugged in, but xpad is not loaded",
                match stock_board {
                    true => "as root: modprobe xpad; if there is none, run build-pad-drivers",
                    false => "as root: modprobe xpad",
                },
            ),
            // The board always has a root hub, and behind it the hub of its two sockets.
            None if self.board && self.usb.is_empty() => (
                "Linux has found no USB controller",
                "the kernel needs dwc2, and the device tree must enable usb@ffb40000",
            ),
            None if self.board && self.usb.len() == 1 => (
                "Linux has not found the board's USB hub",
                "power-cycle the board; the device tree must give usb@ffb40000 dr_mode \"host\"",
            ),
            None if stock_board && !self.xpad => (
                "no pad found",
                "plug one in by USB; an Xbox pad also needs xpad, which is not loaded: see \
                 build-pad-drivers in the bundle",
            ),
            None => ("no pad found", "plug one in by USB, with a cable that carries data"),
        };
        (cause, self.pad_limit().map_or(fix.into(), |limit| format!("{fix}; {limit}")))
    }

    /// What to do when a pad takes no rumble.
    pub fn missing_rumble(&self) -> String {
        let driver = "this pad has no motors, or its driver cannot work them";
        match self.card {
            _ if self.board && !self.root => self.become_root().into(),
            Card::Stock | Card::University if self.board => {
                format!("{driver}; build-pad-drivers builds an xpad that can")
            }
            _ => format!("{driver}; use a wired Xbox pad"),
        }
    }

    /// What keeps Xbox One pads from working fully on this kernel.
    pub fn pad_limit(&self) -> Option<&'static str> {
        match self.kernel? {
            old if old < (3, 17) => {
                Some("use an Xbox 360 pad, since Xbox One pads need Linux 3.17")
            }
            old if old < (4, 7) => Some(
                "use an Xbox 360 pad, since Xbox One pads with firmware from 2015 on can crash \
                 Linux before 4.7",
            ),
            old if old < (4, 9) => {
                Some("Xbox One pads may not rumble before Linux 4.9; 360 pads do")
            }
            _ => None,
        }
    }
}

/// Whether the machine whose files start at `root` is a Cyclone V SoC.
pub fn is_cyclone_v(root: &Path) -> bool {
    fs::read(root.join("proc/device-tree/compatible")).is_ok_and(|names| {
        names.split(|&byte| byte == 0).any(|name| name == b"altr,socfpga-cyclone5")
    })
}

/// The effective user is the second on the line.
fn is_root(status: &str) -> bool {
    let users = status.lines().find_map(|line| line.strip_prefix("Uid:"));
    users.and_then(|users| users.split_whitespace().nth(1)) == Some("0")
}

fn bitstreams(root: &Path) -> Vec<PathBuf> {
    let files = BITSTREAM_FOLDERS.iter().flat_map(|folder| entries(root, folder));
    files.filter(|file| file.extension().is_some_and(|it| it.eq_ignore_ascii_case("rbf"))).collect()
}

fn names_the_port(text: &str) -> bool {
    text.lines().any(|line| !line.trim_start().starts_with('#') && line.contains(SERIAL))
}

/// systemd starts a login on the kernel's console unless its unit is masked.
fn systemd_login(root: &Path) -> Option<String> {
    let unit = format!("serial-getty@{SERIAL}.service");
    let link = fs::read_link(root.join("etc/systemd/system").join(&unit));
    let masked = link.is_ok_and(|target| target == Path::new("/dev/null"));
    (names_the_port(&read(root, "proc/cmdline")) && !masked)
        .then(|| format!("systemctl stop {unit}"))
}

fn inittab_login(root: &Path) -> Option<String> {
    names_the_port(&read(root, "etc/inittab"))
        .then(|| format!("put a # before the {SERIAL} line of /etc/inittab, then kill -HUP 1"))
}

/// Linaro's job finds the port in the kernel's command line, and so never names it.
fn upstart_login(root: &Path) -> Option<String> {
    fs::read_dir(root.join("etc/init")).ok()?.flatten().find_map(|file| {
        let name = file.file_name().into_string().ok()?;
        let job = name.strip_suffix(".conf")?;
        let logs_in = job == "auto-serial-console"
            || names_the_port(&read(root, &format!("etc/init/{name}")));
        logs_in.then(|| format!("initctl stop {job}"))
    })
}
