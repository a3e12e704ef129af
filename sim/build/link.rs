//! Compiles the designs side by side, and links them into the crate.

use std::path::PathBuf;
use std::{env, fs, thread};

use anyhow::Result;
use gomoku_bench::shim;
use gomoku_bench::verilator::Toolchain;

/// Replaces the accelerator inside a core with calls to the design `accelerator`, which is the same
/// block and takes half a minute to compile. The lint and Icarus still read the whole core.
fn with_shared_accelerator(core: &str, verilog: &str) -> String {
    let name = format!("{core}_accelerator");
    let header = format!("module {name}(");
    let stub = include_str!("shared_accelerator.sv").replace("shared_accelerator", &name);
    let modules = verilog.split_inclusive("endmodule");
    modules.map(|module| if module.contains(&header) { &stub } else { module }).collect()
}

/// Also writes `designs.rs`, which declares each design, and each design's Verilog.
pub fn link(designs: &[(&str, String)]) -> Result<()> {
    println!("cargo::rerun-if-env-changed=GOMOKU_VERILATED");
    println!("cargo::rerun-if-env-changed=CXX");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // OUT_DIR is target/PROFILE/build/PACKAGE/out, and all profiles can share the objects.
    let beside_profiles = out.ancestors().nth(4).unwrap_or(&out).join("verilated");
    let cache = env::var_os("GOMOKU_VERILATED").map_or(beside_profiles, PathBuf::from);
    let toolchain = &Toolchain::find(cache, false)?;

    let objects = thread::scope(|scope| {
        let mut jobs = vec![scope.spawn(|| toolchain.runtime())];
        jobs.extend(designs.iter().map(|(name, verilog)| {
            scope.spawn(|| toolchain.design(name, &with_shared_accelerator(name, verilog)))
        }));
        jobs.into_iter().map(|job| job.join().expect("a job panicked")).collect::<Result<Vec<_>>>()
    })?;
    cc::Build::new().objects(objects.concat()).cpp(true).try_compile("verilated")?;

    for (name, verilog) in designs {
        fs::write(out.join(format!("{name}.v")), verilog)?;
    }
    let bindings: String =
        designs.iter().map(|(name, verilog)| shim::rust(name, verilog)).collect();
    Ok(fs::write(out.join("designs.rs"), bindings)?)
}
