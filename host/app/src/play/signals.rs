//! The signals that end play once every save is on the disk.

use std::io;
use std::sync::{Arc, atomic::AtomicBool};

use signal_hook::{consts, flag};

/// A flag that SIGTERM, SIGINT and SIGHUP set, in place of killing the program.
pub fn termination_flag() -> io::Result<Arc<AtomicBool>> {
    let is_set = Arc::<AtomicBool>::default();
    flag::register(consts::SIGTERM, is_set.clone())?;
    flag::register(consts::SIGINT, is_set.clone())?;
    #[cfg(unix)]
    if !ignores_hangup() {
        flag::register(consts::SIGHUP, is_set.clone())?;
    }
    Ok(is_set)
}

/// Whether the program runs under `nohup`, and so must outlive its terminal.
#[cfg(unix)]
fn ignores_hangup() -> bool {
    // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(libc::SIGHUP, std::ptr::null(), &mut action);
        action.sa_sigaction == libc::SIG_IGN
    }
}
