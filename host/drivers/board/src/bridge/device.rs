//! The device file through which the hard processor system's registers are mapped.

use std::fs::{self, File, TryLockError};
use std::io;
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use gomoku_registers::SPAN_BYTES;

use super::BridgeError;
use super::mapping::Mapping;
use crate::image::is_cyclone_v;

/// The page size of ARMv7 Linux.
const PAGE: u32 = 4096;

/// A range of physical addresses that the program maps.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    /// What is there.
    pub name: &'static str,
    /// Its physical address.
    pub address: u32,
    /// Its length.
    pub bytes: u32,
}

pub const FPGA_MANAGER: Region = Region { name: "FPGA manager", address: 0xFF70_6000, bytes: PAGE };
pub const RESET_MANAGER: Region =
    Region { name: "reset manager", address: 0xFFD0_5000, bytes: PAGE };
pub const LIGHTWEIGHT: Region =
    Region { name: "lightweight bridge", address: 0xFF20_0000, bytes: SPAN_BYTES };

/// The open device file: our UIO node, or else `/dev/mem`. A [`super::Bridge`] is mapped from it.
pub struct Device {
    root: PathBuf,
    path: PathBuf,
    file: File,
    /// The node's folder in sysfs, if it is UIO's.
    uio: Option<PathBuf>,
    /// Replaced in tests, to imitate a kernel that refuses a mapping.
    pub(super) mmap: fn(&File, u32, u32) -> io::Result<Mapping>,
}

impl Device {
    /// Opens this machine's device, unless it is no Cyclone V SoC.
    pub fn open() -> Result<Self, BridgeError> {
        Self::open_under(Path::new("/"))
    }

    pub(super) fn open_under(root: &Path) -> Result<Self, BridgeError> {
        if !is_cyclone_v(root) {
            return Err(BridgeError::NotABoard);
        }
        let uio = uio_node(root);
        let name = uio.as_deref().and_then(Path::file_name).unwrap_or("mem".as_ref());
        let path = root.join("dev").join(name);
        let opened = File::options().read(true).write(true).custom_flags(libc::O_SYNC).open(&path);
        let file = opened.map_err(|error| BridgeError::Device(path.clone(), error))?;
        Ok(Self { root: root.into(), path, file, uio, mmap: Mapping::map })
    }

    /// The device file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Takes an exclusive lock, since two programs would corrupt each other's picture and
    /// positions.
    pub(super) fn lock(&self) -> Result<(), BridgeError> {
        self.file.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => BridgeError::Busy,
            TryLockError::Error(error) => BridgeError::Device(self.path.clone(), error),
        })
    }

    pub(super) fn map(&self, region: Region) -> Result<Mapping, BridgeError> {
        let offset = match &self.uio {
            // UIO selects its Nth map by an offset of N pages.
            Some(node) => uio_map(node, region).map(|map| map * PAGE),
            None => Some(region.address),
        };
        let offset = offset.ok_or(io::ErrorKind::NotFound.into());
        offset.and_then(|offset| (self.mmap)(&self.file, offset, region.bytes)).map_err(|error| {
            match claiming_driver(&self.root, region) {
                Some(driver) if error.raw_os_error() == Some(libc::EPERM) => {
                    BridgeError::Claimed { region: region.name, driver }
                }
                _ => BridgeError::Map { region: region.name, path: self.path.clone(), error },
            }
        })
    }
}

impl Drop for Device {
    /// Unlocks explicitly, since a child that another thread has forked may share the handle.
    fn drop(&mut self) {
        self.file.unlock().ok();
    }
}

/// What `/proc/iomem` lists in `region`. Under `CONFIG_IO_STRICT_DEVMEM`, `/dev/mem` refuses every
/// page that a driver has claimed, even to root.
fn claiming_driver(root: &Path, region: Region) -> Option<String> {
    let (first, last) = (u64::from(region.address), u64::from(region.address + (region.bytes - 1)));
    let claims = fs::read_to_string(root.join("proc/iomem")).ok()?;
    // A claim comes after the bus that holds it.
    claims.lines().rev().find_map(|line| {
        let (range, name) = line.trim().split_once(" : ")?;
        let (start, end) = range.split_once('-')?;
        let [start, end] = [start, end].map(|it| u64::from_str_radix(it, 16).ok());
        (start? <= last && end? >= first).then(|| name.to_owned())
    })
}

/// The UIO node that has the maps we need. Its number and its name both vary between kernels.
fn uio_node(root: &Path) -> Option<PathBuf> {
    let nodes = fs::read_dir(root.join("sys/class/uio")).ok()?.flatten();
    nodes
        .map(|node| node.path())
        .find(|node| super::REGIONS.iter().all(|&region| uio_map(node, region).is_some()))
}

/// The number of the node's map that holds `region`.
fn uio_map(node: &Path, region: Region) -> Option<u32> {
    /// Linux's `MAX_UIO_MAPS`.
    const MAPS: u32 = 5;
    (0..MAPS).find(|map| {
        let number = |name: &str| {
            let text = fs::read_to_string(node.join(format!("maps/map{map}/{name}")));
            u32::from_str_radix(text.ok()?.trim().strip_prefix("0x")?, 16).ok()
        };
        number("addr") == Some(region.address) && number("size") >= Some(region.bytes)
    })
}
