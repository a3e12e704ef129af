//! The Linux image that the program runs on. The cure for a fault differs between images.

use std::fs;
use std::path::Path;

/// The board's USB serial port.
const SERIAL: &str = "ttyS0";

/// What sets one image apart from another. The default is a mainline kernel with init scripts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Image {
    /// The kernel's major and minor version, if it can be read.
    pub kernel: Option<(u32, u32)>,
    /// systemd is running.
    pub systemd: bool,
    /// There is a `sudo`.
    pub sudo: bool,
    /// `/etc/init.d/programfpga` loads the FPGA at every boot, as on Intel's University image.
    pub loads_fpga: bool,
    /// The bridge has a switch under `/sys/class/fpga-bridge`, as in Altera's 3.x kernels.
    pub bridge_switch: bool,
    /// The Xbox pad driver is loaded.
    pub xpad: bool,
    /// How to end the login on the serial port, if there is one.
    pub serial_login: Option<String>,
}

impl Image {
    /// This machine's.
    pub fn running() -> Self {
        Self::under(Path::new("/"))
    }

    /// That of the machine whose files start at `root`.
    pub fn under(root: &Path) -> Self {
        let has = |path: &str| root.join(path).exists();
        let release = read(root, "proc/sys/kernel/osrelease");
        let mut numbers = release.split(|c: char| !c.is_ascii_digit()).map(|n| n.parse().ok());
        let systemd = has("run/systemd/system");
        Self {
            kernel: numbers.next().flatten().zip(numbers.next().flatten()),
            systemd,
            sudo: has("usr/bin/sudo") || has("bin/sudo"),
            loads_fpga: has("etc/init.d/programfpga"),
            bridge_switch: has("sys/class/fpga-bridge/lwhps2fpga/enable"),
            xpad: has("sys/bus/usb/drivers/xpad"),
            serial_login: match systemd {
                true => systemd_login(root),
                false => inittab_login(root).or_else(|| upstart_login(root)),
            },
        }
    }

    /// How to get root's rights.
    pub fn become_root(&self) -> &'static str {
        if self.sudo { "run it as root, with sudo" } else { "log in as root and run it again" }
    }

    /// What to do when no pad is found.
    pub fn find_a_pad(&self) -> String {
        let driver = match self.xpad {
            true => "plug one in by USB",
            false => {
                "plug one in by USB; an Xbox pad also needs xpad, which is not loaded: see \
                 build-pad-drivers in the bundle"
            }
        };
        self.pad_limit().map_or(driver.into(), |limit| format!("{driver}; {limit}"))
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

fn read(root: &Path, path: &str) -> String {
    fs::read_to_string(root.join(path)).unwrap_or_default()
}

fn names_the_port(text: &str) -> bool {
    text.lines().any(|line| !line.trim_start().starts_with('#') && line.contains(SERIAL))
}

/// systemd starts one on the kernel's console unless its unit is masked.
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
