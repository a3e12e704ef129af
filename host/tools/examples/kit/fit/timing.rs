//! Estimates the clock rate by routing on an ECP5, since nextpnr's Cyclone V back end has no DSP
//! block, true dual-port memory or PLL.

use std::collections::BTreeSet;
use std::fs;

use anyhow::{Context, Result};
use gomoku_engine::unit_parameters::INDEX_BITS;
use gomoku_rtl::fit::{Instance, Netlist, is_within};

use super::figure::MIN_MHZ;
use super::{Tools, floorplan};
use crate::project::Design;

/// Each of Quartus's RAM styles, and the nearest for the ECP5. Yosys refuses a style that it does
/// not know.
const STYLES: [(&str, &str); 3] = [
    (r#"style = "M10K""#, r#"style = "block""#),
    (r#"style = "M10K, no_rw_check""#, r#"style = "block", no_rw_check"#),
    (r#"style = "MLAB, no_rw_check""#, r#"style = "distributed", no_rw_check"#),
];

/// An M10K of so few words becomes distributed RAM, as even half the design would not fit
/// otherwise.
const TINY_WORDS: u64 = 4;

/// Nor would it with the whole transposition table, which is cut to this many address bits.
const TABLE_BITS: u32 = 11;

/// Memories are mapped before the design is flattened, which is many times quicker.
///
/// `-no-rw-check`: an M10K returns old data by itself, so Yosys need not build the bypass that an
/// ECP5 would need. The ECP5 has too few pins for the spare page's port, which the wrapper ties off too.
/// `-nowidelut`: LUTs that are paired into wider ones must share a slice, which lengthens the wires.
const SYNTHESIS: &str = "\
proc
delete -port gomoku_core/spare_*
setundef -undriven -zero gomoku_core
setattr -mod -set keep_hierarchy 1 *_bank *_search *_head *_video
synth_ecp5 -no-rw-check -run :map_gates
setattr -mod -unset keep_hierarchy
flatten
synth_ecp5 -nowidelut -run map_gates:check
blackbox =A:whitebox
write_json ecp5.json";

/// The default placer and router do not finish with the block RAMs this full. The router stops
/// improving a path once it meets the clock that it is given.
const ROUTING: &str = "--placer static --router router2 --tmg-ripup";

/// The ECP5 has too few block RAMs for the full design, so that is routed twice. In each pair the
/// first block is timed with the rest of the design, and the second is replaced by a stub.
pub fn halves(design: Design) -> &'static [(&'static str, &'static str)] {
    match design {
        Design::Full => &[("accelerator", "video"), ("video", "accelerator")],
        Design::Video => &[("video", "accelerator")],
    }
}

/// `instance` as one row of registers from its inputs to its outputs, so that the paths to and from
/// it stay.
fn stub(instance: &Instance) -> String {
    let names = |is_input| {
        let ports = instance.ports().into_iter().filter(|port| port.is_input == is_input);
        ports.map(|port| port.name).filter(|&name| name != "clock").collect::<Vec<_>>().join(", ")
    };
    let head = instance.head().replace("output wire", "output reg");
    let (outputs, inputs) = (names(false), names(true));
    format!("{head}always @(posedge clock) {{{outputs}}} <= {{2{{{inputs}}}}};\nendmodule\n")
}

/// The Verilog of one way of the transposition table, with only [`TABLE_BITS`] of its address.
fn shallower(text: &str) -> String {
    let words = |bits: u32| format!("[0:{}]", (1 << bits) - 1);
    let address = format!("_address[{}:0]]", TABLE_BITS - 1);
    text.replace(&words(INDEX_BITS), &words(TABLE_BITS)).replace("_address]", &address)
}

/// Prints the figures of one of the [`halves`], and gives the MHz of each of its clocks.
pub fn report(
    tools: &Tools,
    netlist: &Netlist,
    (half, left_out): (&str, &str),
    seed: u32,
) -> Result<Vec<f64>> {
    let memories = netlist.memories();
    let is_tiny = |path: &str| memories.iter().any(|it| it.path == path && it.depth <= TINY_WORDS);
    let module = |instance: &Instance| match is_within(&instance.path, left_out) {
        true if instance.path == left_out => stub(instance),
        true => String::new(),
        false if is_tiny(&instance.path) => instance.text.replace("M10K", "distributed") + "\n",
        false if instance.path.contains("transposition_table.ways") => {
            shallower(instance.text) + "\n"
        }
        false => format!("{}\n", instance.text),
    };
    let verilog: String =
        netlist.instances.iter().map(module).collect::<BTreeSet<_>>().into_iter().collect();
    let restyled = STYLES.iter().fold(verilog, |text, (from, to)| text.replace(from, to));
    let top = netlist.instances[0].module;
    let script = SYNTHESIS.replace("synth_ecp5", &format!("synth_ecp5 -top {top}"));
    tools.yosys("ecp5", &restyled, top, &script)?;
    let mut mapped = tools.json("ecp5.json")?;
    if half == "accelerator" {
        floorplan::constrain(mapped["modules"][top]["cells"].as_object_mut().context("no cells")?)?;
    }
    fs::write(tools.folder.join("ecp5.json"), mapped.to_string())?;
    let options = format!(
        "--85k --speed 8 --package CABGA756 --json ecp5.json --report timing.json \
         --freq {MIN_MHZ} --timing-allow-fail --sdf timing.sdf {ROUTING} --seed {seed}"
    );
    let (log, options) = (format!("timing-{half}.log"), options.split(' ').collect::<Vec<_>>());
    tools.run("NEXTPNR", "nextpnr-ecp5", &log, &options)?;
    let report = tools.json("timing.json")?;

    println!("The {half} on the stand-in, an ECP5-85k at speed 8 under nextpnr; not a Cyclone V\n");
    for (name, cell) in
        [("LUT4", "TRELLIS_COMB"), ("registers", "TRELLIS_FF"), ("block RAMs", "DP16KD")]
    {
        let usage = &report["utilization"][cell];
        println!("{name:<26}{:>11} of {}", usage["used"].to_string(), usage["available"]);
    }
    let clocks = report["fmax"].as_object().context("nextpnr timed no clock")?;
    let mut achieved = Vec::new();
    for (name, clock) in clocks {
        let Some(mhz) = clock["achieved"].as_f64() else { continue };
        let name = if name.contains("pll") { "the PLL's clock" } else { "the board's clock" };
        println!("{name:<26}{mhz:>11.1} MHz");
        achieved.push(mhz);
    }
    println!();
    Ok(achieved)
}
