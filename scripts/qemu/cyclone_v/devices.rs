//! The hard processor system's registers, as far as U-Boot looks. Any other holds what was written.

use std::collections::HashMap;
use std::io::{self, Write};
use std::{fmt, process};

use crate::{Memory, sd};

pub const BASE: u32 = 0xFF00_0000;

const SD: u32 = 0xFF70_4000;
const SD_END: u32 = SD + 0xFF;
const FPGA_STATUS: u32 = 0xFF70_6000;
const FPGA_CONTROL: u32 = 0xFF70_6004;
const FPGA_CLOCKS_SENT: u32 = 0xFF70_600C;
const FPGA_PINS: u32 = 0xFF70_6850;
const REMAP: u32 = 0xFF80_0000;
const FPGA_DATA: u32 = 0xFFB9_0000;
const FPGA_DATA_END: u32 = FPGA_DATA + 0xFFF;
const UART_DATA: u32 = 0xFFC0_2000;
const UART_LINE_CONTROL: u32 = 0xFFC0_200C;
const UART_STATUS: u32 = 0xFFC0_2014;
const TIMER: u32 = 0xFFD0_0004;
const PLL_LOCKS: u32 = 0xFFD0_4008;
const PERIPHERAL_RESETS: u32 = 0xFFD0_5014;
const BRIDGE_RESETS: u32 = 0xFFD0_501C;
const BOOT_SOURCE: u32 = 0xFFD0_8014;
const SCAN_STATUS: u32 = 0xFFF0_2000;
const SCAN_WORD: u32 = 0xFFF0_201C;

/// The FPGA's states.
const RESET: u32 = 1;
const CONFIGURING: u32 = 2;
const USER_MODE: u32 = 4;

pub struct Devices {
    registers: HashMap<u32, u32>,
    sd: sd::Controller,
    msel: u32,
    state: u32,
    design: Vec<u8>,
    received: Vec<u8>,
    divisor: u32,
    line: Vec<u8>,
    /// At 25 MHz. Each look at the timer takes 10 µs.
    ticks: u32,
}

impl Devices {
    pub fn new(card: Vec<u8>, msel: u32, design: Vec<u8>) -> Self {
        let registers = HashMap::from([(PERIPHERAL_RESETS, !0), (BRIDGE_RESETS, 7)]);
        // From serial flash, the FPGA has loaded the factory's design by itself.
        let state = if msel & 0x10 == 0 { CONFIGURING } else { USER_MODE };
        let (sd, received, line) = (sd::Controller::new(card), Vec::new(), Vec::new());
        Self { registers, sd, msel, state, design, received, divisor: 0, line, ticks: 0 }
    }

    fn held(&self, address: u32) -> u32 {
        self.registers.get(&address).copied().unwrap_or(0)
    }

    pub fn read(&mut self, address: u32) -> u32 {
        match address {
            SD..=SD_END => self.sd.read(address - SD),
            FPGA_STATUS => self.msel << 3 | self.state,
            FPGA_CLOCKS_SENT => 1,
            // nSTATUS, CONF_DONE and INIT_DONE.
            FPGA_PINS => 7 * u32::from(self.state == USER_MODE),
            UART_STATUS => 0x60,
            TIMER => {
                self.ticks = self.ticks.wrapping_add(250);
                !self.ticks
            }
            PLL_LOCKS => 0x1C0,
            // The SDRAM clocks count their phase shifts down to zero.
            0xFFD0_40C8..=0xFFD0_40D4 => self.held(address) & 0x1FF,
            // An SD card at 3 V.
            BOOT_SOURCE => 5,
            // The JTAG identity of a 5CSEMA5.
            SCAN_WORD => 0x02D1_20DD,
            // The scan engine and the L2 cache's maintenance are never busy.
            SCAN_STATUS | 0xFFFE_F700..=0xFFFE_F7FF => 0,
            _ => self.held(address),
        }
    }

    pub fn write(&mut self, address: u32, value: u32, memory: Memory) {
        match address {
            SD..=SD_END => self.sd.write(address - SD, value, memory),
            FPGA_CONTROL if value & 4 != 0 => (self.state, self.received) = (RESET, Vec::new()),
            FPGA_CONTROL if self.state == RESET => self.state = CONFIGURING,
            FPGA_DATA..=FPGA_DATA_END if self.state == CONFIGURING => {
                self.received.extend(value.to_le_bytes());
                if self.received.starts_with(&self.design) {
                    self.state = USER_MODE;
                }
                return;
            }
            UART_DATA if self.held(PERIPHERAL_RESETS) & 1 << 16 != 0 => {}
            UART_DATA if self.held(UART_LINE_CONTROL) & 0x80 != 0 => self.divisor = value & 0xFF,
            UART_DATA => self.print(value as u8),
            _ => {}
        }
        self.registers.insert(address, value);
    }

    fn print(&mut self, byte: u8) {
        if byte != b'\r' {
            self.line.push(byte);
        }
        let has_stopped = self.line == b"=> " || self.line.starts_with(b"### ERROR");
        if byte == b'\n' || has_stopped {
            io::stdout().write_all(&std::mem::take(&mut self.line)).unwrap();
        }
        if has_stopped {
            println!();
            process::exit(1);
        }
    }
}

impl fmt::Display for Devices {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let is_open = self.held(BRIDGE_RESETS) & 2 == 0 && self.held(REMAP) & 0x10 != 0;
        // The UART's clock is 100 MHz.
        writeln!(out, "baud: {}", 100_000_000 / 16 / self.divisor)?;
        writeln!(out, "design loaded: {}", self.received.starts_with(&self.design))?;
        write!(out, "bridge open: {is_open}")
    }
}
