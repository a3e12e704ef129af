//! The USB devices that Linux has found, whether or not a driver has taken them.

use std::fmt;
use std::fs;
use std::path::Path;

use crate::sysfs::{entries, read};

/// The class, subclass and protocol of a wired Xbox 360 pad and of an Xbox One pad.
const XBOX_PADS: [&str; 2] = ["ff/5d/01", "ff/47/d0"];

/// A device, or the root hub of a host controller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UsbDevice {
    /// Its vendor and product numbers, and the name that it gives.
    name: String,
    /// The class, subclass and protocol of each interface, and its driver.
    interfaces: Vec<(String, Option<String>)>,
}

impl UsbDevice {
    /// The devices of the machine whose file system starts at `root`.
    pub(crate) fn all_under(root: &Path) -> Vec<Self> {
        let devices = entries(root, "sys/bus/usb/devices").into_iter();
        devices.filter(|path| path.join("idVendor").exists()).map(|path| Self::at(&path)).collect()
    }

    fn at(path: &Path) -> Self {
        let [vendor, product, name] = ["idVendor", "idProduct", "product"].map(|it| read(path, it));
        let interface = |path: &Path| {
            let kind =
                ["Class", "SubClass", "Protocol"].map(|it| read(path, &format!("bInterface{it}")));
            let driver = fs::read_link(path.join("driver")).ok();
            let driver = driver.and_then(|it| Some(it.file_name()?.to_string_lossy().into()));
            path.join("bInterfaceClass").exists().then(|| (kind.join("/"), driver))
        };
        let interfaces = entries(path, "").iter().filter_map(|path| interface(path)).collect();
        Self { name: format!("{vendor}:{product} {name}").trim_end().into(), interfaces }
    }

    /// If it is an Xbox pad, whether a driver has taken it.
    pub(crate) fn xbox_pad_has_driver(&self) -> Option<bool> {
        let pads = self.interfaces.iter().filter(|(kind, _)| XBOX_PADS.contains(&kind.as_str()));
        pads.map(|(_, driver)| driver.is_some()).max()
    }
}

impl fmt::Display for UsbDevice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.name)?;
        self.interfaces.iter().try_for_each(|(kind, driver)| {
            write!(f, "; {kind} {}", driver.as_deref().unwrap_or("has no driver"))
        })
    }
}
