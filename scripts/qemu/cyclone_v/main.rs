//! `cyclone_v CARD MSEL DESIGN CALIBRATION RAM`: runs a card's preloader, U-Boot and boot script on
//! Unicorn's Cortex-A9, up to the kernel's first instruction. `scripts/check-arm loader` uses it.
//!
//! The FPGA accepts only the bytes of the file DESIGN. CALIBRATION is the address of the preloader's
//! SDRAM calibration, the one routine that is skipped. The serial port is standard output, and the
//! memory that the kernel would find is written to the file RAM.

mod boot_rom;
mod devices;
mod sd;

use std::error::Error;
use std::ffi::{c_int, c_uint, c_void};
use std::{env, fs, ptr};

use devices::{BASE, Devices};

type Engine = *mut c_void;
type Read = extern "C" fn(Engine, u64, c_uint, *mut Devices) -> u64;
type Write = extern "C" fn(Engine, u64, c_uint, u64, *mut Devices);

// From unicorn.h, version 2.
#[expect(improper_ctypes, reason = "Unicorn only hands the devices back")]
unsafe extern "C" {
    fn uc_open(architecture: c_int, mode: c_int, engine: *mut Engine) -> c_int;
    fn uc_ctl(engine: Engine, control: c_uint, ...) -> c_int;
    fn uc_mem_map(engine: Engine, address: u64, bytes: usize, rights: u32) -> c_int;
    fn uc_mem_read(engine: Engine, address: u64, into: *mut u8, bytes: usize) -> c_int;
    fn uc_mem_write(engine: Engine, address: u64, from: *const u8, bytes: usize) -> c_int;
    fn uc_mmio_map(
        engine: Engine,
        address: u64,
        bytes: usize,
        read: Read,
        reader: *mut Devices,
        write: Write,
        writer: *mut Devices,
    ) -> c_int;
    fn uc_reg_read(engine: Engine, register: c_int, value: *mut u32) -> c_int;
    fn uc_emu_start(engine: Engine, from: u64, to: u64, microseconds: u64, steps: usize) -> c_int;
}

const ARM: c_int = 1;
const SET_CPU_MODEL: c_uint = 7 | 1 << 26 | 1 << 30;
const CORTEX_A9: c_int = 16;
const ALL_RIGHTS: u32 = 7;
const PC: c_int = 11;
const R2: c_int = 68;

const ON_CHIP_RAM: u32 = 0xFFFF_0000;
const KERNEL: u32 = 0x0100_0000;
/// U-Boot's `bootm_size`: all that it hands over lies below.
const HANDED_OVER: usize = 0x0A00_0000;
/// Thumb for `movs r0, #1` and `bx lr`.
const RETURN_TRUE: [u8; 4] = [0x01, 0x20, 0x70, 0x47];

/// The guest's memory. Unicorn checks every address.
#[derive(Clone, Copy)]
struct Memory(Engine);

impl Memory {
    fn read(self, address: u32, bytes: usize) -> Vec<u8> {
        let mut data = vec![0; bytes];
        // SAFETY: `data` has that length.
        assert_eq!(unsafe { uc_mem_read(self.0, address.into(), data.as_mut_ptr(), bytes) }, 0);
        data
    }

    fn write(self, address: u32, data: &[u8]) {
        // SAFETY: as above.
        assert_eq!(unsafe { uc_mem_write(self.0, address.into(), data.as_ptr(), data.len()) }, 0);
    }
}

fn word(bytes: &[u8], offset: usize) -> u32 {
    u32::from_le_bytes(bytes[offset..offset + 4].try_into().unwrap())
}

extern "C" fn read(_: Engine, offset: u64, _: c_uint, devices: *mut Devices) -> u64 {
    // SAFETY: `main` keeps the devices, and leaves them alone while the guest runs.
    unsafe { &mut *devices }.read(BASE + offset as u32).into()
}

extern "C" fn write(engine: Engine, offset: u64, _: c_uint, value: u64, devices: *mut Devices) {
    // SAFETY: as above.
    unsafe { &mut *devices }.write(BASE + offset as u32, value as u32, Memory(engine));
}

fn main() -> Result<(), Box<dyn Error>> {
    let [card, msel, design, calibration, ram] = &Vec::from_iter(env::args().skip(1))[..] else {
        return Err("usage: cyclone_v CARD MSEL DESIGN CALIBRATION RAM".into());
    };
    let card = fs::read(card)?;
    let preloader = boot_rom::preloader(&card)?.to_vec();
    let mut devices = Devices::new(card, u32::from_str_radix(msel, 2)?, fs::read(design)?);
    let (mut engine, mut stopped_at, mut tree) = (ptr::null_mut(), 0, 0);
    // SAFETY: these follow unicorn.h, and every pointer outlives the run.
    let fault = unsafe {
        let (shared, span) = (&raw mut devices, (ON_CHIP_RAM - BASE) as usize);
        let set_up = [
            uc_open(ARM, 0, &raw mut engine),
            uc_ctl(engine, SET_CPU_MODEL, CORTEX_A9),
            uc_mem_map(engine, 0, 1 << 30, ALL_RIGHTS),
            uc_mem_map(engine, ON_CHIP_RAM.into(), 1 << 16, ALL_RIGHTS),
            uc_mmio_map(engine, BASE.into(), span, read, shared, write, shared),
        ];
        assert_eq!(set_up, [0; 5]);
        Memory(engine).write(ON_CHIP_RAM, &preloader);
        Memory(engine).write(u32::from_str_radix(calibration, 16)?, &RETURN_TRUE);
        let entry = ON_CHIP_RAM + boot_rom::ENTRY;
        let fault = uc_emu_start(engine, entry.into(), KERNEL.into(), 60_000_000, 0);
        uc_reg_read(engine, PC, &raw mut stopped_at);
        uc_reg_read(engine, R2, &raw mut tree);
        fault
    };
    if stopped_at != KERNEL {
        return Err(format!("stopped at {stopped_at:#x}, with Unicorn's code {fault}").into());
    }
    fs::write(ram, Memory(engine).read(0, HANDED_OVER))?;
    println!("device tree: {tree}\n{devices}");
    Ok(())
}
