//! Opens the real FPGA, for `--video fpga` and `--accel fpga`.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::{Arc, LazyLock};
use std::{env, fmt};

use anyhow::Result;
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

/// Why the FPGA cannot be used, and the fix.
#[derive(Clone, Debug)]
pub struct Unusable {
    message: String,
    is_transient: bool,
}

impl Unusable {
    /// Tells a service whether to try again: `EX_TEMPFAIL` or `EX_UNAVAILABLE` of `sysexits.h`.
    pub fn exit_code(&self) -> ExitCode {
        if self.is_transient { 75 } else { 69 }.into()
    }
}

impl fmt::Display for Unusable {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Unusable {}

/// The checked bus to the FPGA. The display and the engine all get the same one, or the same error.
pub fn fpga() -> Result<SharedBus> {
    static OPEN: LazyLock<Result<SharedBus, Unusable>> = LazyLock::new(|| {
        connect().map_err(|error| Unusable {
            message: format!("{error}; {}", error.fix()),
            is_transient: error.is_transient(),
        })
    });
    Ok(OPEN.clone()?)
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
