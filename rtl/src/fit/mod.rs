//! What exported Verilog takes of the chip, counted as Quartus would place it. All are estimates.
//!
//! Memories are counted here, from the text. `scripts/fit` adds the logic, from Yosys.

mod memory;
mod netlist;

pub use memory::{Memory, Style};
pub use netlist::{Instance, Netlist, Port, is_within};

/// The most ALMs that the whole design may take, of the chip's 32,070.
pub const ALM_BUDGET: u64 = 30_500;
/// The most M10K blocks, of 397.
pub const M10K_BUDGET: u64 = 370;
/// The most MLABs: only this many of the chip's 3,207 logic blocks can be one.
pub const MLAB_BUDGET: u64 = 750;
/// The most DSP blocks, of 87.
pub const DSP_BUDGET: u64 = 80;

/// The ALMs of so much logic and so many MLABs. Builds for this chip pack 1.3 to 1.66 ALUTs into an
/// ALM, and this takes the worst.
pub fn alms(aluts: u64, mlabs: u64) -> u64 {
    (10 * aluts).div_ceil(13) + 10 * mlabs
}

/// The fewest and the most DSP blocks for so many multipliers of up to 9, 18 and 27 bits.
///
/// A block can hold three, two or one, all of one size. Quartus Lite does not promise to pack them,
/// except for each of `summed_pairs`: a sum of two products is one of the block's own modes.
pub fn dsps([small, medium, large]: [u64; 3], summed_pairs: u64) -> [u64; 2] {
    [small.div_ceil(3) + medium.div_ceil(2) + large, small + medium + large - summed_pairs]
}
