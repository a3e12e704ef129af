//! Opens the real FPGA, for `--video fpga` and `--accel fpga`.

use std::env;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use anyhow::{Result, anyhow};
use gomoku_board::{Bridge, BridgeError, Device, Remote, check_identity, check_scratch};
use gomoku_registers::SharedBus;

use crate::say;

/// The socket of a simulated FPGA, if `GOMOKU_BRIDGE` names one to stand in for the bridge.
pub fn simulation() -> Option<PathBuf> {
    env::var_os("GOMOKU_BRIDGE").filter(|path| !path.is_empty()).map(PathBuf::from)
}

/// Whether `fpga` is the default back end here.
pub fn on_board() -> bool {
    simulation().is_some() || gomoku_board::on_board()
}

/// The checked bus to the FPGA. The display and the engine all get the same one.
pub fn fpga() -> Result<SharedBus> {
    static OPEN: Mutex<Option<SharedBus>> = Mutex::new(None);
    let mut open = OPEN.lock().unwrap_or_else(PoisonError::into_inner);
    let bus = open.take().map_or_else(connect, Ok);
    let bus = bus.map_err(|error| anyhow!("{error}; {}", error.fix()))?;
    Ok(open.insert(bus).clone())
}

/// Whether the FPGA can be used. If not, the user is told why, once.
pub fn usable() -> bool {
    static USABLE: LazyLock<bool> = LazyLock::new(|| {
        fpga().map_err(|error| say(format_args!("{error}. Going on in software."))).is_ok()
    });
    *USABLE
}

fn connect() -> Result<SharedBus, BridgeError> {
    let bus: SharedBus = match simulation() {
        Some(socket) => Arc::new(Remote::connect(&socket)?),
        None => Arc::new(Bridge::open(Device::open()?)?),
    };
    check_identity(&*bus)?;
    check_scratch(&*bus)?;
    Ok(bus)
}
