//! The clock that the design routes at on the stand-in, since no open tool times a Cyclone V.

use anyhow::{Context, Result};

use crate::{TOP, Tools};

/// A fifth above the board's 50 MHz.
const LEAST_MHZ: f64 = 60.0;

/// Memories are mapped before the design is flattened, which is many times quicker.
///
/// `-no-rw-check`: the design never uses what a block RAM reads from the word being written, so
/// Yosys need not build the bypass that an M10K would not need either.
const SYNTHESIS: &str = "\
setattr -mod -set keep_hierarchy 1 *$banks$? *$banks$?? *$search *$evaluator *$video
synth_ecp5 -no-rw-check -run :map_gates
setattr -mod -unset keep_hierarchy
flatten
synth_ecp5 -run map_gates:check
blackbox =A:whitebox
write_json ecp5.json";

/// Prints the figures and returns what is over budget.
pub fn report(tools: &Tools) -> Result<Option<String>> {
    tools.yosys("ecp5", &SYNTHESIS.replace("synth_ecp5", &format!("synth_ecp5 -top {TOP}")))?;
    let options = format!(
        "--85k --speed 8 --package CABGA756 --json ecp5.json --report timing.json \
         --freq {LEAST_MHZ} --timing-allow-fail --seed 1"
    );
    tools.run("NEXTPNR", "nextpnr-ecp5", "timing.log", &options.split(' ').collect::<Vec<_>>())?;
    let report = tools.json("timing.json")?;

    let clocks = report["fmax"].as_object().into_iter().flat_map(|clocks| clocks.values());
    let slowest = clocks.filter_map(|clock| clock["achieved"].as_f64()).reduce(f64::min);
    let mhz = slowest.context("nextpnr timed no clock")?;
    println!("Timing on the stand-in, an ECP5-85k at speed 8 under nextpnr; not a Cyclone V\n");
    for (name, cell) in
        [("LUT4", "TRELLIS_COMB"), ("registers", "TRELLIS_FF"), ("block RAMs", "DP16KD")]
    {
        let usage = &report["utilization"][cell];
        println!("{name:<26}{:>11} of {}", usage["used"].to_string(), usage["available"]);
    }
    println!("{:<26}{mhz:>11.1} MHz, for a budget of {LEAST_MHZ} or more\n", "clock");
    Ok((mhz < LEAST_MHZ).then(|| format!("the clock, {mhz:.1} MHz")))
}
