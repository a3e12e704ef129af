//! Device memory mapped into the process.

use std::fs::File;
use std::time::{Duration, Instant};
use std::{io, thread};

use gomoku_registers::BusError;
use memmap2::{MmapOptions, MmapRaw};

use super::BridgeError;

/// A mapping that allows only what the bridge allows: aligned, whole-word, volatile accesses.
pub struct Mapping(MmapRaw);

impl Mapping {
    pub fn map(file: &File, offset: u32, bytes: u32) -> io::Result<Self> {
        MmapOptions::new().offset(offset.into()).len(bytes as usize).map_raw(file).map(Self)
    }

    fn word(&self, address: u32) -> Result<*mut u32, BusError> {
        if address.is_multiple_of(4) && (address as usize) < self.0.len() {
            Ok(self.0.as_mut_ptr().wrapping_add(address as usize).cast())
        } else {
            Err(BusError::Address(address))
        }
    }

    pub fn read(&self, address: u32) -> Result<u32, BusError> {
        // SAFETY: `word` is aligned and inside the mapping.
        self.word(address).map(|word| unsafe { word.read_volatile() })
    }

    pub fn write(&self, address: u32, value: u32) -> Result<(), BusError> {
        // SAFETY: `word` is aligned and inside the mapping.
        self.word(address).map(|word| unsafe { word.write_volatile(value) })
    }

    /// Has a child process make the first read. No register tells whether the bridge is switched
    /// on, and reading one that is off kills the reader with a bus error.
    pub fn try_first_read(&self) -> Result<(), BridgeError> {
        const TIMEOUT: Duration = Duration::from_secs(5);
        // SAFETY: the child makes only async-signal-safe calls, and reads a mapping it inherits.
        let child = unsafe {
            let child = libc::fork();
            if child == 0 {
                libc::signal(libc::SIGBUS, bus_error as *const () as libc::sighandler_t);
                self.0.as_ptr().cast::<u32>().read_volatile();
                libc::_exit(0);
            }
            child
        };
        let deadline = Instant::now() + TIMEOUT;
        let mut status = 0;
        while child > 0 && Instant::now() < deadline {
            // SAFETY: `status` outlives the call, and the child is ours.
            match unsafe { libc::waitpid(child, &raw mut status, libc::WNOHANG) } {
                0 => thread::sleep(Duration::from_millis(1)),
                _ if status == 0 => return Ok(()),
                _ => return Err(BridgeError::SwitchedOff),
            }
        }
        // If `fork` failed, the check is skipped and the caller makes the first read.
        if child < 0 { Ok(()) } else { Err(BridgeError::Silent) }
    }
}

extern "C" fn bus_error(_signal: libc::c_int) {
    // SAFETY: `_exit` is async-signal-safe. Dying of the signal would leave a core file.
    unsafe { libc::_exit(1) }
}
