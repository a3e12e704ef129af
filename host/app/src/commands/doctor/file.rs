//! The file that `--report` writes.

use std::env::{self, consts};
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use gomoku_board::Device;
use gomoku_console::words::printable;
use gomoku_registers::system::VERSION_VALUE;

use crate::commands::LONG_VERSION;
use crate::inputs::Inputs;
use crate::play::UserFolder;

/// A report that lacks only the steps' results.
pub struct ReportFile<'a> {
    path: &'a Path,
    system_info: String,
}

impl<'a> ReportFile<'a> {
    /// Writes the system information at once, since a step might hang the board.
    pub fn begin(path: &'a Path) -> Result<Self> {
        Inputs::default().with_saves(|path| UserFolder::usual().holds(path)).check_output(path)?;
        let sections = [("Program", program()), ("FPGA manager", fpga())].into_iter();
        let system_info = sections.chain(gomoku_board::system_info(Path::new("/")));
        let file = Self {
            path,
            system_info: system_info.map(|(title, text)| section(title, &text)).collect(),
        };
        if !file.is_output() && !gomoku_files::is_stream(path) {
            file.write("They did not finish: the doctor was stopped, or the board hung.")?;
            // Sync the directory entry too. Not every system allows that.
            File::open(path.with_file_name(".")).and_then(|folder| folder.sync_all()).ok();
        }
        Ok(file)
    }

    /// Whether it goes to standard output, in place of the usual text.
    pub fn is_output(&self) -> bool {
        self.path == "-" || self.path == "/dev/stdout"
    }

    /// Writes it with the results of the `steps`.
    pub fn write(&self, steps: &str) -> Result<()> {
        let text =
            format!("gomoku doctor's report\n{}{}", section("Steps", steps), self.system_info);
        let text = printable(&text);
        match self.is_output() {
            true => io::stdout().write_all(text.as_bytes()),
            false => gomoku_files::replace(self.path, text),
        }
        .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn section(title: &str, text: &str) -> String {
    let text = if text.trim().is_empty() { "none found" } else { text.trim_end() };
    format!("\n== {title} ==\n{text}\n")
}

fn program() -> String {
    let commit = option_env!("GOMOKU_COMMIT").filter(|it| !it.is_empty()).unwrap_or("not known");
    format!(
        "version: {LONG_VERSION}\ncommit: {commit}\nregister map: {VERSION_VALUE}\nbuilt for: {} {}\n{}",
        consts::ARCH,
        consts::OS,
        env::current_exe().map(|file| gomoku_board::fingerprint(&file)).unwrap_or_default()
    )
}

fn fpga() -> String {
    let state = Device::open().and_then(|device| device.state());
    state.map_or_else(|error| error.to_string(), |state| state.to_string())
}
