//! The `fpga` bus: the lightweight HPS-to-FPGA bridge, and the checks that make it safe to touch.
//!
//! An access that the fabric does not answer hangs Linux until the power is cycled. So nothing
//! crosses the bridge until the hard processor system's own registers show that our design is there.

mod device;
mod mapping;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::time::{Duration, Instant};
use std::{hint, thread};

use gomoku_registers::{Bus, BusError, Field};

pub use device::{Device, Region};
use device::{FPGA_MANAGER, LIGHTWEIGHT, RESET_MANAGER};
use mapping::Mapping;

use crate::{BridgeError, FpgaState};

/// Everything that the program must map, in the order of the device-tree overlay.
pub const REGIONS: [Region; 2] = [FPGA_MANAGER, LIGHTWEIGHT];

const MANAGER_STATUS: u32 = 0x00;
const MODE: Field = Field { name: "mode", shift: 0, width: 3, doc: "The FPGA's state." };
const MSEL: Field = Field { name: "msel", shift: 3, width: 5, doc: "The mode switches." };
const MANAGER_INPUT: u32 = 0x14;
const BRIDGE_RESETS: u32 = 0x1C;
const LIGHTWEIGHT_RESET: u32 = 1 << 1;

/// Linux oversleeps by about this much, so shorter waits spin.
const MIN_SLEEP: Duration = Duration::from_micros(100);

/// Whether this machine is a Cyclone V SoC, by its device tree.
pub fn on_board() -> bool {
    crate::image::is_cyclone_v(Path::new("/"))
}

impl Device {
    /// Reads the FPGA's state. This is safe whatever the FPGA holds, and while another program uses it.
    pub fn state(&self) -> Result<FpgaState, BridgeError> {
        let manager = self.map(FPGA_MANAGER)?;
        let status = manager.read(MANAGER_STATUS)?;
        // Mainline kernels claim this page. U-Boot and Linux both take a bridge off the memory map
        // when they hold it in reset, so without the page the first read finds the same fault.
        let resets = self.map(RESET_MANAGER).ok().map(|page| page.read(BRIDGE_RESETS));
        Ok(FpgaState {
            mode: MODE.get(status),
            msel: MSEL.get(status),
            identity: manager.read(MANAGER_INPUT)?,
            bridge_in_reset: resets.transpose()?.map(|resets| resets & LIGHTWEIGHT_RESET != 0),
        })
    }
}

/// The real fabric's registers.
pub struct Bridge {
    mapping: Mapping,
    _lock: Device,
}

impl Bridge {
    /// Maps the bridge, once the FPGA is known to hold our design and the bridge to be on.
    pub fn open(device: Device) -> Result<Self, BridgeError> {
        device.lock()?;
        device.state()?.check()?;
        let mapping = device.map(LIGHTWEIGHT)?;
        mapping.try_first_read()?;
        Ok(Self { mapping, _lock: device })
    }
}

impl Bus for Bridge {
    fn read(&self, address: u32) -> Result<u32, BusError> {
        self.mapping.read(address)
    }

    fn write(&self, address: u32, value: u32) -> Result<(), BusError> {
        self.mapping.write(address, value)
    }

    fn wait(&self, time: Duration) -> Result<(), BusError> {
        if time >= MIN_SLEEP {
            thread::sleep(time);
        } else {
            let start = Instant::now();
            while start.elapsed() < time {
                hint::spin_loop();
            }
        }
        Ok(())
    }
}
