//! An FPGA for the guest, so that the program takes the path it takes on a board.
//!
//! `/dev/mem` becomes a sparse file. Behind it there is no picture and no accelerator, only memory,
//! the keys, and a thread that grants every request to swap scenes.

use std::fs::File;
use std::os::unix::fs::FileExt;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use gomoku_board::REGIONS;
use gomoku_registers::Register;
use gomoku_registers::system::{
    ACCELERATOR_CLOCK, IDENTITY, IDENTITY_VALUE, KEYS, KEYS_PRESSES, KEYS_SWITCHES, VERSION,
    VERSION_VALUE,
};
use gomoku_registers::video::SWAP;

pub struct Board {
    memory: File,
    presses: [u32; 4],
}

fn set(memory: &File, register: Register, value: u32) -> Result<()> {
    let address = REGIONS[1].address + register.address;
    Ok(memory.write_all_at(&value.to_le_bytes(), address.into())?)
}

impl Board {
    /// Fails on any real machine, where the file is the kernel's.
    pub fn new() -> Result<Self> {
        let memory = File::create_new("/dev/mem").context("run this through scripts/check-arm")?;
        memory.set_len(1 << 32)?;
        let (manager, user_mode) = (u64::from(REGIONS[0].address), 4);
        memory.write_all_at(&[user_mode], manager)?;
        memory.write_all_at(&IDENTITY_VALUE.to_le_bytes(), manager + 0x14)?;
        set(&memory, IDENTITY, IDENTITY_VALUE)?;
        set(&memory, VERSION, VERSION_VALUE)?;
        set(&memory, ACCELERATOR_CLOCK, 500)?;
        let video = memory.try_clone()?;
        thread::spawn(move || {
            while set(&video, SWAP, 0).is_ok() {
                thread::sleep(Duration::from_millis(8));
            }
        });
        Ok(Self { memory, presses: [0; 4] })
    }

    /// Taps a key with the switches so set, and leaves the program time to notice.
    pub fn tap(&mut self, switches: u32, key: usize) -> Result<()> {
        self.presses[key] += 1;
        let presses = self.presses.iter().rev().fold(0, |word, count| (word << 4) | (count % 16));
        set(&self.memory, KEYS, KEYS_PRESSES.put(presses) | KEYS_SWITCHES.put(switches))?;
        thread::sleep(crate::A_WHILE);
        Ok(())
    }
}
