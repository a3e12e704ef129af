//! The ends of the console's log and of the kernel's.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::os::unix::fs::OpenOptionsExt;
use std::path::Path;
use std::process::Command;

use super::{join, without_secrets};
use crate::LinuxImage;

const LINES: usize = 200;

/// The log files of our own card and of the init script.
const FILES: [&str; 4] =
    ["boot/gomoku.log.old", "boot/gomoku.log", "var/log/gomoku.log.old", "var/log/gomoku.log"];

/// How the program's messages on the hardware begin. Any other may name a player or a network code.
const HARDWARE_PREFIXES: [&str; 15] = [
    "accelerator: ",
    "another gomoku ",
    "cannot map ",
    "cannot open /dev/",
    "no display ",
    "no simulated FPGA ",
    "the accelerator ",
    "the bitstream ",
    "the FPGA ",
    "the kernel ",
    "the lightweight bridge ",
    "the picture ",
    "the scratch register ",
    "the simulated FPGA ",
    "there is no terminal ",
];

/// These warnings are kept without their detail, which names a file.
const WARNINGS: [&str; 2] = ["warning: Cannot save", "warning: The board did not shut down"];

/// The prefixes of systemd's lines, and of the line that locates a panic.
const SERVICE_PREFIXES: [&str; 5] =
    ["gomoku.service: ", "Started ", "Starting ", "Stop", "thread '"];

pub fn console(root: &Path, image: &LinuxImage) -> String {
    let files =
        FILES.iter().filter_map(|name| Some((format!("/{name}"), end_of(&root.join(name))?)));
    let journal = image.systemd.then(|| {
        let mut journalctl = Command::new("journalctl");
        journalctl.args(["--unit=gomoku", "--output=cat", "--quiet", &format!("--lines={LINES}")]);
        Some(("journalctl -u gomoku".into(), journalctl.output().ok()?.stdout))
    });
    join(files.chain(journal.flatten()).map(|(name, bytes)| {
        let lines = String::from_utf8_lossy(&bytes).lines().map(redact).collect();
        format!("{name}:\n{}", tail(lines))
    }))
}

/// The file's last 64 KiB, from the start of a line.
fn end_of(path: &Path) -> Option<Vec<u8>> {
    const BYTES: u64 = 64 << 10;
    let mut file = BufReader::new(File::open(path.is_file().then_some(path)?).ok()?);
    if file.seek(SeekFrom::End(-(BYTES as i64))).is_ok() {
        file.skip_until(b'\n').ok()?;
    }
    let mut bytes = Vec::new();
    file.take(BYTES).read_to_end(&mut bytes).ok().map(|_| bytes)
}

fn redact(line: &str) -> String {
    let begins = |text: &str, starts: &[&str]| starts.iter().any(|it| text.starts_with(it));
    let before = |text: &str, mark| text.split(mark).next().unwrap_or_default().to_owned();
    match line.split_once(": ") {
        Some(("gomoku", message)) if begins(message, &HARDWARE_PREFIXES) => line.into(),
        Some(("gomoku", message)) if begins(message, &WARNINGS) => before(line, " ("),
        // Our own card's scripts quote the user's options after a colon.
        Some(("card", message)) => format!("card: {}", before(message, ": ")),
        _ if begins(line, &SERVICE_PREFIXES) || line.trim().is_empty() => line.trim_end().into(),
        _ => "(a message that may be private)".into(),
    }
}

/// A PC's log is mostly of other things, so there only the pad driver's lines are taken.
pub fn kernel(root: &Path, image: &LinuxImage) -> String {
    let file =
        File::options().read(true).custom_flags(libc::O_NONBLOCK).open(root.join("dev/kmsg"));
    // A read must have room for a whole record, and fails when none is left.
    let records = match file {
        Ok(file) => BufReader::with_capacity(16 << 10, file).lines().map_while(Result::ok),
        Err(error) => return format!("/dev/kmsg: {error}"),
    };
    let lines = records.filter_map(|record| {
        let (head, message) = record.split_once(';')?;
        let microseconds: u64 = head.split(',').nth(2)?.parse().ok()?;
        let is_private = ["SerialNumber:", "gomoku: "].iter().any(|it| message.contains(it));
        (!is_private && (image.board || message.contains("xpad")))
            .then(|| format!("[{:9.3}] {}", microseconds as f64 / 1e6, without_secrets(message)))
    });
    tail(lines.collect())
}

fn tail(lines: Vec<String>) -> String {
    lines[lines.len().saturating_sub(LINES)..].join("\n")
}
