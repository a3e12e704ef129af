//! Exports each design to Verilog and compiles it with Verilator.

mod shim;
mod verilator;

use gomoku_rtl::verilog;
use gomoku_rtl::video::{PixelRate, Video};

/// The designs, by module name. Each becomes `designs::NAME`, and needs an input named `clock`.
fn designs() -> Vec<(&'static str, String)> {
    let mut designs = vec![];
    let mut add = |name, export: &dyn Fn(&str) -> String| designs.push((name, export(name)));
    add("live_video", &|name| verilog(name, Video::new(PixelRate::FullClock)));
    if std::env::var_os("CARGO_FEATURE_BENCHES").is_some() {
        add("axi_slave", &|name| verilog(name, gomoku_rtl::bus::AxiSlave::default()));
    }
    designs
}

fn main() -> anyhow::Result<()> {
    println!("cargo::rerun-if-changed=build");
    // rust-hdl builds a block on the stack, and some are larger than the main thread's.
    let export = std::thread::Builder::new().stack_size(256 << 20).spawn(designs)?;
    let designs = export.join().map_err(|_| anyhow::anyhow!("a design cannot be exported"))?;
    verilator::build(&designs)
}
