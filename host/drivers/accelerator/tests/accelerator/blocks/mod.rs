//! The accelerator's main blocks, each alone against a plain model, so that a fault points at one.

mod head;
mod scorer;
mod selector;
mod transposition_table;
mod vcf;

use gomoku_bench::Bench;
use gomoku_engine::{PruningTables, Rule, Tuning, Weights};
use gomoku_registers::Register;
use gomoku_registers::accelerator as map;
use gomoku_rtl::accelerator::schedule::SLOT_CYCLES;
use gomoku_rtl::accelerator::types::{LineTag, Rules, TableWrite, Threats};
use gomoku_rtl::prelude::*;

/// A struct as the one word that its port carries.
fn word(value: impl Synth) -> u64 {
    gomoku_rtl::literal_value(&value.verilog()).try_into().unwrap()
}

/// `tag` as a stage sees it in `cycle`, if that stage gets line 0 in cycle `stage`.
fn tag_at(tag: LineTag, cycle: usize, stage: usize) -> u64 {
    word(LineTag { line: (cycle.wrapping_sub(stage) % SLOT_CYCLES).to_bits(), ..tag })
}

fn rules_word(rule: Rule) -> u64 {
    word(Rules { exact: rule == Rule::Standard, renju: rule == Rule::Renju })
}

fn threats(it: gomoku_engine::Threats) -> u64 {
    let gomoku_engine::Threats { five, open_four, four, four_three, double_three, two_fives } = it;
    word(Threats { five, open_four, four, four_three, double_three, two_fives })
}

/// Gives the block the words that the driver would write for `weights`, one a cycle.
fn load(bench: &mut Bench, weights: &Weights) {
    let margins = PruningTables::new(&Tuning::default());
    for (address, data) in gomoku_accelerator::setup_words(weights, &margins) {
        let is_in =
            |table: Register| (table.address..table.address + 4 * table.words).contains(&address);
        let write = TableWrite {
            address: (address / 4 % 2048).to_bits(),
            data: data.to_bits(),
            shapes: is_in(map::SHAPES),
            vicinities: is_in(map::VICINITIES),
            hidden: is_in(map::HIDDEN),
            hidden_biases: is_in(map::HIDDEN_BIASES),
            outputs: is_in(map::OUTPUTS),
            biases: is_in(map::BIASES),
            ..TableWrite::default()
        };
        bench.set("table_write", word(write));
        bench.tick();
    }
    bench.set("table_write", 0);
    bench.run(16);
}
