//! The board's pins, and the ports that they are joined to.

use gomoku_bench::{Model, Pin};

pub const DISPLAYS: [&str; 6] = ["HEX0", "HEX1", "HEX2", "HEX3", "HEX4", "HEX5"];
pub const VGA: [&str; 7] =
    ["VGA_HS", "VGA_VS", "VGA_BLANK_N", "VGA_R", "VGA_G", "VGA_B", "VGA_CLK"];
const CLOCKS: [&str; 4] = ["CLOCK_50", "CLOCK2_50", "CLOCK3_50", "CLOCK4_50"];

/// Terasic's name for a port. Quartus ignores case here, and `gomoku_core` has two names of its own.
pub fn board_name(port: &str) -> Option<&'static str> {
    let port = match port {
        "clock" => "CLOCK_50",
        "key_n" => "KEY",
        _ => port,
    };
    let mut names = [&CLOCKS[..], &["KEY", "SW", "LEDR"], &DISPLAYS, &VGA].into_iter().flatten();
    names.find(|name| name.eq_ignore_ascii_case(port)).copied()
}

pub fn is_clock(port: &str) -> bool {
    board_name(port).is_some_and(|name| CLOCKS.contains(&name))
}

/// A port of the top module. In its values, bit `n` is the port's `[n]`, however that was declared.
#[derive(Clone, Copy)]
pub struct Signal {
    /// Terasic's name if it has one, and else its own.
    pub name: &'static str,
    pub pin: Pin,
    pub is_input: bool,
    pub lowest: u32,
    pub width: u32,
    pub ascends: bool,
}

impl Signal {
    /// The bits that it has.
    pub fn mask(self) -> u64 {
        u64::MAX >> (64 - self.width) << self.lowest
    }

    pub fn get(self, model: &Model) -> u64 {
        self.ordered(model.get(self.pin)) << self.lowest
    }

    pub fn set(self, model: &mut Model, value: u64) {
        model.set(self.pin, self.ordered((value & self.mask()) >> self.lowest));
    }

    fn ordered(self, bits: u64) -> u64 {
        if self.ascends { bits.reverse_bits() >> (64 - self.width) } else { bits }
    }
}
