//! Area and timing from the open tools, against the budget.

mod area;
mod figure;
mod floorplan;
mod memories;
mod timing;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use clap::{Args, ValueEnum};
use gomoku_rtl::fit::{Instance, Netlist, is_within};
use serde_json::Value;

use crate::project::Design;
use figure::Figure;

#[derive(Clone, Copy, Default, PartialEq, ValueEnum)]
enum ReportKind {
    /// Area and timing
    #[default]
    Both,
    /// Every memory, and the blocks that Quartus should give it
    Memory,
    /// Cyclone V ALMs, M10K and DSP by block
    Area,
    /// The clock that it routes at on the stand-in
    Timing,
}

#[derive(Args)]
pub struct Fit {
    /// What to estimate
    #[arg(value_enum, default_value_t)]
    report: ReportKind,
    /// A part of the design, such as accelerator.scorer.banks_0
    #[arg(default_value = "", hide_default_value = true, conflicts_with = "record")]
    block: String,
    /// The design to estimate
    #[arg(long, value_enum, default_value_t)]
    design: Design,
    /// Give the full design's accelerator a clock of its own
    #[arg(long, conflicts_with = "record")]
    pll: bool,
    /// The placer's seed; try another if the routing does not settle
    #[arg(long, default_value_t = 1)]
    seed: u32,
    /// Also write the figures to the design's estimates.tcl
    #[arg(long)]
    record: bool,
    /// Where the logs and netlists go
    #[arg(long, default_value = "target/fit")]
    folder: PathBuf,
}

impl Fit {
    pub fn run(self) -> Result<()> {
        let (tools, path) = (Tools { folder: self.folder }, self.block.as_str());
        fs::create_dir_all(&tools.folder)
            .with_context(|| format!("cannot make {}", tools.folder.display()))?;
        let (file, text) = self.design.verilog(self.pll)?;
        let netlist = Netlist::new(file.trim_end_matches(".v"), &text);
        let block = find(&netlist, path)?;

        let mut figures = match self.report {
            ReportKind::Memory => vec![memories::report(&netlist, path)],
            ReportKind::Timing => Vec::new(),
            _ => area::report(&tools, &netlist, block, self.design)?,
        };
        if matches!(self.report, ReportKind::Timing | ReportKind::Both) {
            let mut clocks = Vec::new();
            for &half in timing::halves(self.design).iter().filter(|it| is_within(it.0, path)) {
                clocks.extend(timing::report(&tools, &netlist, half, self.seed)?);
            }
            let slowest = clocks.into_iter().reduce(f64::min);
            figures
                .push(Figure::Mhz(slowest.context("only accelerator and video are timed alone")?));
        }
        for figure in &figures {
            let verdict = if figure.is_within_budget(self.design) { "ok" } else { "OVER" };
            println!("{verdict:<6}{}", figure.describe(self.design));
            if self.record {
                figure.record(self.design)?;
            }
        }
        ensure!(figures.iter().all(|figure| figure.is_within_budget(self.design)), "over budget");
        println!("Within budget.");
        Ok(())
    }
}

/// The instance at `path`. If there is none, the error lists those of the nearest one above it.
fn find<'a>(netlist: &'a Netlist, path: &str) -> Result<&'a Instance<'a>> {
    let all = netlist.instances.iter();
    let nearest = all.clone().rfind(|instance| is_within(path, &instance.path));
    let nearest = nearest.expect("everything is within the top");
    if nearest.path != path {
        let parent = |path: &'a str| path.rsplit_once('.').map_or("", |(parent, _)| parent);
        let paths = all.skip(1).map(|instance| instance.path.as_str());
        let parts: Vec<_> = paths.filter(|part| parent(part) == nearest.path).collect();
        bail!("the design has no block {path}; try one of: {}", parts.join(" "));
    }
    Ok(nearest)
}

/// Runs the tools inside one folder, which is all that their WebAssembly builds can see.
struct Tools {
    folder: PathBuf,
}

impl Tools {
    /// Runs the program that `variable` names, or else `default`. It logs to `log`.
    fn run(&self, variable: &str, default: &str, log: &str, arguments: &[&str]) -> Result<()> {
        let program = env::var_os(variable).unwrap_or_else(|| default.into());
        let (name, path) = (Path::new(&program).display(), self.folder.join(log));
        eprintln!("Running {default}; its log is {}", path.display());
        let output = Command::new(&program)
            .current_dir(&self.folder)
            .args(["-q", "-l", log])
            .args(arguments)
            .stdin(Stdio::null())
            .output()
            .with_context(|| format!("cannot run {name}"))?;
        let errors = String::from_utf8_lossy(&output.stderr);
        let last = errors.lines().rfind(|line| line.contains("ERROR")).unwrap_or("see its log");
        ensure!(output.status.success(), "{name} failed: {last}");
        Ok(())
    }

    /// Runs `script` on module `top` of `verilog`.
    fn yosys(&self, name: &str, verilog: &str, top: &str, script: &str) -> Result<()> {
        let file = format!("{name}.ys");
        let script = format!("read_verilog {name}.v\nhierarchy -top {top}\n{script}\n");
        fs::write(self.folder.join(format!("{name}.v")), verilog)?;
        fs::write(self.folder.join(&file), script)?;
        self.run("YOSYS", "yosys", &format!("{name}.log"), &["-s", &file])
    }

    fn json(&self, file: &str) -> Result<Value> {
        let path = self.folder.join(file);
        let read = || Ok::<_, anyhow::Error>(serde_json::from_slice(&fs::read(&path)?)?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }
}
