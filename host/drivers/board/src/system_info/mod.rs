//! System information for a bug report, with private details left out.

mod logs;

use std::path::Path;

use crate::LinuxImage;
use crate::sysfs::{entries, fingerprint, read};

/// Where kernels show the FPGA and its bridges: mainline's classes, and those of Altera's 3.x.
const FPGA_CLASSES: [&str; 5] = ["fpga_manager", "fpga_bridge", "fpga", "fpga-bridge", "uio"];

/// The report's sections, as titles and texts, for the file system at `root`. What cannot be read
/// is empty.
pub fn system_info(root: &Path) -> Vec<(&'static str, String)> {
    let image = LinuxImage::under(root);
    let text = |path| read(root, path);
    let tree = ["model", "compatible"].map(|it| read(root, &format!("proc/device-tree/{it}")));
    let xpad = if image.xpad { "loaded" } else { "not loaded" };
    vec![
        ("Kernel", text("proc/version")),
        ("Kernel command line", without_secrets(&text("proc/cmdline"))),
        ("Device tree", tree.join("\n").replace('\0', " ")),
        ("System", text("etc/os-release")),
        ("Seconds up, and idle", text("proc/uptime")),
        ("Memory", lines_from(&text("proc/meminfo"), &["Mem"])),
        ("FPGA drivers and bridges", fpga_drivers(root)),
        ("Bitstreams", join(image.bitstreams.iter().map(|file| fingerprint(file)))),
        ("Claims in /proc/iomem", text("proc/iomem")),
        ("Mounts", mounts(root)),
        ("Input devices", lines_from(&text("proc/bus/input/devices"), &["I:", "N:", "H:"])),
        ("USB devices", join(image.usb.iter().map(ToString::to_string))),
        ("xpad", xpad.into()),
        ("The console's log", logs::console(root, &image)),
        ("The kernel's log", logs::kernel(root, &image)),
    ]
}

fn join(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

fn lines_from(text: &str, starts: &[&str]) -> String {
    join(text.lines().filter(|line| starts.iter().any(|it| line.starts_with(it))).map(Into::into))
}

/// Hides the value of each `KEY=VALUE` that may be a secret, with all up to the next key.
fn without_secrets(line: &str) -> String {
    let mut hiding = false;
    let words = line.split(' ').filter_map(|word| {
        let Some((key, _)) = word.split_once('=') else {
            return (!hiding).then(|| word.to_owned());
        };
        let secrets = ["pass", "key", "psk", "secret", "token", "credential", "code"];
        hiding = secrets.iter().any(|it| key.to_lowercase().contains(it));
        Some(if hiding { format!("{key}=(left out)") } else { word.into() })
    });
    words.collect::<Vec<_>>().join(" ")
}

fn fpga_drivers(root: &Path) -> String {
    let devices =
        FPGA_CLASSES.iter().flat_map(|class| entries(root, &format!("sys/class/{class}")));
    join(devices.map(|device| {
        let values = ["name", "state", "status", "enable"].map(|name| (name, read(&device, name)));
        let values = values.iter().filter(|(_, value)| !value.is_empty());
        let values: String = values.map(|(name, value)| format!(", {name} {value}")).collect();
        format!("{}{values}", device.file_name().unwrap_or_default().display())
    }))
}

/// The card's partitions and the places that the console uses. Other mounts may be named for people.
fn mounts(root: &Path) -> String {
    join(read(root, "proc/mounts").lines().filter_map(|line| {
        let [source, place, kind, options, ..] = *line.split(' ').collect::<Vec<_>>() else {
            return None;
        };
        let is_used = ["/", "/boot", "/dev", "/home", "/var", "/var/lib/gomoku"].contains(&place);
        if !is_used && !source.starts_with("/dev/mmcblk") {
            return None;
        }
        let options = options.split(',').filter(|it| ["ro", "rw", "nodev", "sync"].contains(it));
        let options = options.collect::<Vec<_>>().join(",");
        let space = rustix::fs::statvfs(root.join(place.trim_start_matches('/'))).map(|it| {
            let [free, all] = [it.f_bavail, it.f_blocks].map(|blocks| blocks * it.f_frsize / 1024);
            format!("{free} of {all} KiB free")
        });
        let space = space.unwrap_or_else(|error| error.to_string());
        let place = if is_used { place } else { "another folder" };
        Some(format!("{source} on {place}: {kind}, {options}, {space}"))
    }))
}
