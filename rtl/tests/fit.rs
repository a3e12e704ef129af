//! The memories of the exported design against the chip's, and the count that says so.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use gomoku_rtl::fit::{M10K_BUDGET, MLAB_BUDGET, Memory, Netlist, Style, alms, dsps};
use gomoku_rtl::memory::{BlockRam, BlockRom, ClockedMlab, DualRam, LogicRom, Mlab};
use gomoku_rtl::{Core, verilog, with_large_stack};
use rust_hdl::prelude::*;

static CORE: LazyLock<String> =
    LazyLock::new(|| with_large_stack(|| verilog("gomoku_core", Core::default())));

#[test]
fn every_memory_of_the_design_names_its_block_and_together_they_fit() {
    let netlist = Netlist::new("gomoku_core", &CORE);
    let memories = netlist.memories();
    let unmarked: Vec<_> = memories.iter().filter(|found| found.style == Style::Unmarked).collect();
    assert!(unmarked.is_empty(), "use the types of gomoku_rtl::memory for {unmarked:#?}");
    let styled = netlist.instances.iter().filter(|instance| instance.text.contains("style = \""));
    assert_eq!(memories.len(), styled.count(), "the count missed some");

    assert!(memories.iter().map(Memory::mlabs).sum::<u64>() <= MLAB_BUDGET);
    let m10ks: u64 = memories.iter().map(Memory::m10ks).sum();
    assert!(m10ks <= M10K_BUDGET, "{m10ks} M10K; scripts/fit memory lists them");
    let recorded = include_str!("../../constraints/estimates.tcl");
    let is_current = recorded.contains(&format!("set estimate(m10k) {m10ks}\n"));
    assert!(is_current, "the design now takes {m10ks} M10K: run scripts/fit --record area");
}

#[test]
fn modules_and_instances_have_plain_names() {
    let netlist = Netlist::new("gomoku_core", &CORE);
    let used: BTreeSet<_> = netlist.instances.iter().map(|instance| instance.module).collect();
    assert_eq!(used.len(), CORE.matches("\nmodule ").count());
    for instance in netlist.instances {
        for name in instance.path.split('.').chain([instance.module]) {
            assert!(name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'), "{name}");
        }
    }
}

#[test]
fn quartus_is_told_to_keep_delay_lines_as_registers_and_state_machines_safe() {
    let before_top = CORE.split_once("\nmodule gomoku_core(").unwrap().0;
    let settings = "-name AUTO_SHIFT_REGISTER_RECOGNITION OFF; -name SAFE_STATE_MACHINE ON\" *)";
    assert!(before_top.ends_with(settings));
}

/// M10K blocks, MLABs and joining ALUTs.
fn cost_of(verilog: &str) -> [u64; 3] {
    let [memory] = &Netlist::new("one", verilog).memories()[..] else { panic!("{verilog}") };
    [memory.m10ks(), memory.mlabs(), memory.joining_aluts()]
}

fn cost(memory: impl Block) -> [u64; 3] {
    cost_of(&verilog("one", memory))
}

#[test]
fn each_kind_of_memory_takes_the_blocks_that_its_shapes_allow() {
    assert_eq!(cost(BlockRam::<Bit, 1>::default()), [1, 0, 0]);
    assert_eq!(cost(BlockRam::<Bits<40>, 8>::default()), [1, 0, 0]);
    assert_eq!(cost(BlockRam::<Bits<41>, 8>::default()), [2, 0, 0]);
    assert_eq!(cost(BlockRam::<Bits<40>, 9>::default()), [2, 0, 0]);
    assert_eq!(cost(BlockRam::<Bits<20>, 14>::default()), [40, 0, 22]);
    assert_eq!(cost(BlockRam::<Bits<20>, 14>::default().dense()), [32, 0, 68]);
    assert_eq!(cost(DualRam::<Bits<40>, 8>::default()), [2, 0, 0]);
    assert_eq!(cost(DualRam::<Bits<72>, 9>::default()), [4, 0, 0]);
    assert_eq!(cost(BlockRom::<Bits<11>, 10>::new([bits(1)])), [2, 0, 0]);
    assert_eq!(cost(Mlab::<Bits<20>, 5>::default()), [0, 1, 0]);
    assert_eq!(cost(ClockedMlab::<Bits<21>, 6>::default()), [0, 4, 23]);
    assert_eq!(cost(LogicRom::<Bits<8>, 6>::new([bits(1)])), [0, 0, 0]);
}

#[test]
fn an_unmarked_memory_is_an_m10k_however_small() {
    let contents = || [bits(1)].into_iter();
    assert_eq!(cost(RAM::<Bits<8>, 4>::default()), [1, 0, 0]);
    assert_eq!(cost(SyncROM::<Bits<8>, 4>::from(contents())), [1, 0, 0]);
    assert_eq!(cost(ROM::<Bits<8>, 11>::from(contents())), [2, 0, 0]);
    let small = verilog("one", Mlab::<Bits<8>, 4>::default());
    assert_eq!(cost_of(&small.replace(", no_rw_check", "")), [1, 0, 0]);
}

#[test]
fn mlabs_cost_alms_and_multipliers_share_blocks_by_size() {
    assert_eq!((alms(1300, 0), alms(1, 7)), (1000, 71));
    let ranges = [[3, 2, 1], [4, 0, 0], [1, 1, 0]].map(|multipliers| dsps(multipliers, 0));
    assert_eq!((ranges, dsps([6, 0, 0], 2)), ([[3, 6], [2, 4], [2, 2]], [2, 4]));
}

#[test]
fn the_hidden_layers_products_are_summed_in_pairs() {
    let instances = Netlist::new("gomoku_core", &CORE).instances;
    assert_eq!(instances.iter().map(|instance| instance.summed_pairs()).sum::<u64>(), 32);
}

#[test]
#[should_panic = "a memory of 4 words was given more"]
fn contents_that_do_not_fit_are_refused() {
    BlockRom::<Bit, 2>::new(std::iter::repeat(true));
}
