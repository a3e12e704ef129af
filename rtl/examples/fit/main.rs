//! Area and timing from the open tools, against the budget. `scripts/fit` runs this.

mod area;
mod timing;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use gomoku_rtl::{Core, verilog, with_room};
use serde_json::Value;

const TOP: &str = "gomoku_core";

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let [folder, parts] = &arguments[..] else { bail!("usage: fit DIR area|timing|both") };
    let tools = Tools { folder: folder.into() };
    fs::create_dir_all(folder).with_context(|| format!("cannot make {folder}"))?;
    let text = with_room(|| verilog(TOP, Core::default()));
    fs::write(tools.folder.join(format!("{TOP}.v")), text)?;

    let mut overruns = Vec::new();
    if parts != "timing" {
        overruns.extend(area::report(&tools)?);
    }
    if parts != "area" {
        overruns.extend(timing::report(&tools)?);
    }
    ensure!(overruns.is_empty(), "over budget: {}", overruns.join("; "));
    println!("Within budget.");
    Ok(())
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

    /// Runs `script` on the design.
    fn yosys(&self, name: &str, script: &str) -> Result<()> {
        let file = format!("{name}.ys");
        let script = format!("read_verilog {TOP}.v\nhierarchy -top {TOP}\n{script}\n");
        fs::write(self.folder.join(&file), script)?;
        self.run("YOSYS", "yosys", &format!("{name}.log"), &["-s", &file])
    }

    fn json(&self, file: &str) -> Result<Value> {
        let path = self.folder.join(file);
        let read = || Ok::<_, anyhow::Error>(serde_json::from_slice(&fs::read(&path)?)?);
        read().with_context(|| format!("cannot read {}", path.display()))
    }
}
