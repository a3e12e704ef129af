//! Exports each design to Verilog and compiles it with Verilator.

mod faults;
mod link;
#[cfg(feature = "benches")]
mod memories;

use gomoku_rtl::verilog;
use gomoku_rtl::video::{PixelRate, Video};

/// The designs, by module name. Each becomes `designs::NAME`, and needs an input named `clock`.
fn designs() -> Vec<(&'static str, String)> {
    let mut designs = vec![];
    let mut add = |name, export: &dyn Fn(&str) -> String| designs.push((name, export(name)));
    add("live_video", &|name| verilog(name, Video::new(PixelRate::FullClock)));
    #[cfg(feature = "accelerator")]
    add("accelerator", &|name| verilog(name, gomoku_rtl::accelerator::Accelerator::default()));
    #[cfg(feature = "benches")]
    {
        add("gomoku_core", &|name| verilog(name, gomoku_rtl::Core::default()));
        add("pll_core", &|name| verilog(name, gomoku_rtl::PllCore::default()));
        add("system_page", &|name| verilog(name, gomoku_rtl::system::System::default()));
        add("audio", &|name| verilog(name, gomoku_rtl::audio::Audio::default()));
        add("axi_slave", &|name| verilog(name, gomoku_rtl::bus::AxiSlave::default()));
        add("memories", &|name| verilog(name, memories::Memories::new()));
    }
    designs
}

fn main() -> anyhow::Result<()> {
    println!("cargo::rerun-if-changed=build");
    let mut designs = gomoku_rtl::with_large_stack(designs);
    if cfg!(feature = "faults") {
        faults::plant(&mut designs)?;
    }
    link::link(&designs)
}
