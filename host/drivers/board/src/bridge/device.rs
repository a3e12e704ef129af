//! The device file through which the hard processor system's registers are mapped.

use std::fs::{self, File, TryLockError};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};

use gomoku_registers::SPAN_BYTES;

use super::BridgeError;
use super::window::Window;

/// The page size of ARMv7 Linux.
pub const PAGE: u32 = 4096;

/// A range of physical addresses that the program maps.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    /// Its place in the `reg` list of `constraints/gomoku.dtso`.
    pub uio_map: u32,
    /// Its physical address.
    pub address: u32,
    /// Its length.
    pub bytes: u32,
}

pub const FPGA_MANAGER: Region = Region { uio_map: 0, address: 0xFF70_6000, bytes: PAGE };
pub const RESET_MANAGER: Region = Region { uio_map: 1, address: 0xFFD0_5000, bytes: PAGE };
pub const LIGHTWEIGHT: Region = Region { uio_map: 2, address: 0xFF20_0000, bytes: SPAN_BYTES };

/// Whether the machine whose files start at `root` is a Cyclone V SoC.
pub fn is_cyclone_v(root: &Path) -> bool {
    fs::read(root.join("proc/device-tree/compatible")).is_ok_and(|names| {
        names.split(|&byte| byte == 0).any(|name| name == b"altr,socfpga-cyclone5")
    })
}

/// Our UIO node or else `/dev/mem`, open and locked. The first step towards a [`super::Bridge`].
pub struct Device {
    path: PathBuf,
    file: File,
    uio: bool,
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
        let node = uio_node(root);
        let uio = node.is_some();
        let path = node.unwrap_or_else(|| root.join("dev/mem"));
        let opened = File::options().read(true).write(true).custom_flags(libc::O_SYNC).open(&path);
        let file = opened.map_err(|error| BridgeError::Device(path.clone(), error))?;
        // Two programs would garble each other's picture and positions.
        match file.try_lock() {
            Ok(()) => Ok(Self { path, file, uio }),
            Err(TryLockError::WouldBlock) => Err(BridgeError::Busy),
            Err(TryLockError::Error(error)) => Err(BridgeError::Device(path, error)),
        }
    }

    /// The device file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn map(&self, region: Region) -> Result<Window, BridgeError> {
        // UIO selects its Nth map by an offset of N pages.
        let offset = if self.uio { region.uio_map * PAGE } else { region.address };
        Window::map(&self.file, offset, region.bytes)
            .map_err(|error| BridgeError::Device(self.path.clone(), error))
    }
}

/// The UIO node with exactly our maps. Its number and its name both vary between kernels.
fn uio_node(root: &Path) -> Option<PathBuf> {
    let holds = |node: &Path, region: Region| {
        let number = |name: &str| {
            let text = fs::read_to_string(node.join(format!("maps/map{}/{name}", region.uio_map)));
            u32::from_str_radix(text.ok()?.trim().strip_prefix("0x")?, 16).ok()
        };
        number("addr") == Some(region.address) && number("size") >= Some(region.bytes)
    };
    let mut nodes = fs::read_dir(root.join("sys/class/uio")).ok()?.flatten();
    let ours = nodes.find(|node| super::REGIONS.iter().all(|&r| holds(&node.path(), r)))?;
    Some(root.join("dev").join(ours.file_name()))
}
