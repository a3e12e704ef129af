//! A wired Xbox One pad, emulated as a USB gadget. The kernel's xpad driver sees only USB packets.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

/// Generous, because the guest's clock runs on while a busy host keeps it waiting.
pub const TIMEOUT: Duration = Duration::from_secs(90);

/// A vendor-specific interface of the Xbox One protocol, with an interrupt endpoint each way.
const DESCRIPTORS: [&[u8]; 3] =
    [&[9, 4, 0, 0, 2, 0xff, 0x47, 0xd0, 0], &[7, 5, 0x02, 3, 64, 0, 4], &[7, 5, 0x82, 3, 64, 0, 4]];

/// Something to hold: a byte of the input report, and its value.
#[derive(Clone, Copy)]
pub struct Control(usize, u8);

pub const START: Control = Control(4, 0x04);
pub const A: Control = Control(4, 0x10);
pub const X: Control = Control(4, 0x40);
/// Up, down, left, right.
pub const D_PAD: [Control; 4] = [Control(5, 1), Control(5, 2), Control(5, 4), Control(5, 8)];
/// Up, down, left, right, by the high byte of each axis. On the wire up is positive.
pub const STICK: [Control; 4] =
    [Control(13, 0x7f), Control(13, 0x80), Control(11, 0x80), Control(11, 0x7f)];
/// A worn stick at rest, a tenth of the way to the right.
pub const DRIFT: Control = Control(11, 0x0c);

/// The speeds of the heavy and the light motor.
pub type Motors = (u8, u8);

/// Makes the folder that describes a USB device of this vendor and product.
pub fn define(name: &str, [vendor, product]: [&str; 2]) -> Result<PathBuf> {
    let folder = Path::new("/sys/kernel/config/usb_gadget").join(name);
    fs::create_dir(&folder).context("no USB gadget support; run scripts/check-arm")?;
    fs::write(folder.join("idVendor"), vendor)?;
    fs::write(folder.join("idProduct"), product)?;
    fs::create_dir(folder.join("configs/c.1"))?;
    Ok(folder)
}

pub fn add_function(device: &Path, name: &str, settings: &[(&str, &[u8])]) -> Result<()> {
    let function = device.join("functions").join(name);
    fs::create_dir(&function)?;
    settings.iter().try_for_each(|(name, value)| fs::write(function.join(name), value))?;
    Ok(symlink(function, device.join("configs/c.1").join(name))?)
}

pub struct Gadget {
    folder: PathBuf,
    controller: String,
    /// The function exists while its control endpoint is open.
    _control: File,
    endpoints: PathBuf,
    link: Option<(File, Receiver<Vec<u8>>)>,
}

impl Gadget {
    /// Makes an unplugged pad on the dummy controller of this number.
    pub fn new(number: u8) -> Result<Self> {
        let name = format!("pad{number}");
        let folder = define(&name, ["0x045e", "0x02ea"])?;
        add_function(&folder, &format!("ffs.{name}"), &[])?;

        let endpoints = PathBuf::from("/tmp").join(&name);
        fs::create_dir(&endpoints)?;
        let mount = Command::new("busybox")
            .args(["mount", "-t", "functionfs", &name])
            .arg(&endpoints)
            .status();
        ensure!(mount?.success(), "cannot mount functionfs");
        let mut control = File::options().read(true).write(true).open(endpoints.join("ep0"))?;
        let words = |words: &[u32]| words.iter().flat_map(|w| w.to_le_bytes()).collect::<Vec<_>>();
        // FunctionFS headers: magic, length, then full and high speed with three descriptors each.
        let descriptors = DESCRIPTORS.concat().repeat(2);
        let header = words(&[3, 20 + descriptors.len() as u32, 0b11, 3, 3]);
        control.write_all(&[header, descriptors].concat())?;
        let no_strings = words(&[2, 16, 0, 0]);
        control.write_all(&no_strings)?;
        let controller = format!("dummy_udc.{number}");
        Ok(Self { folder, controller, _control: control, endpoints, link: None })
    }

    pub fn plug(&mut self) -> Result<()> {
        fs::write(self.folder.join("UDC"), &self.controller)?;
        let mut from_host = File::open(self.endpoints.join("ep1"))?;
        let to_host = File::options().write(true).open(self.endpoints.join("ep2"))?;
        let (packets, received) = mpsc::channel();
        thread::spawn(move || {
            let mut packet = [0; 64];
            while let Ok(length) = from_host.read(&mut packet)
                && packets.send(packet[..length].to_vec()).is_ok()
            {}
        });
        self.link = Some((to_host, received));
        Ok(())
    }

    pub fn unplug(&mut self) -> Result<()> {
        fs::write(self.folder.join("UDC"), "\n")?;
        self.link = None;
        Ok(())
    }

    /// Reports these controls as held, and no others.
    pub fn hold(&mut self, controls: &[Control]) -> Result<()> {
        let mut report = [0; 18];
        report[..4].copy_from_slice(&[0x20, 0, 0, 14]);
        controls.iter().for_each(|&Control(byte, value)| report[byte] |= value);
        Ok(self.link.as_mut().context("unplugged")?.0.write_all(&report)?)
    }

    pub fn tap(&mut self, control: Control) -> Result<()> {
        self.hold(&[control])?;
        self.hold(&[])
    }

    pub fn forget_rumbles(&mut self) {
        while self.rumble(Duration::ZERO).is_some() {}
    }

    /// The next packet that starts the motors, if one comes within `wait`.
    pub fn rumble(&mut self, wait: Duration) -> Option<Motors> {
        let (_, received) = self.link.as_ref()?;
        loop {
            if let [0x09, _, _, _, _, _, _, _, heavy, light, ..] =
                received.recv_timeout(wait).ok()?[..]
                && (heavy, light) != (0, 0)
            {
                return Some((heavy, light));
            }
        }
    }
}
