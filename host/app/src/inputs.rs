//! The files that a command reads, which none of its outputs may replace.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use gomoku_files::{is_same_file, is_standard_input};

/// A command's input files. Standard input is always one of them.
#[derive(Clone, Default)]
pub struct Inputs {
    files: Vec<PathBuf>,
    is_save: Option<fn(&Path) -> bool>,
}

impl Inputs {
    pub fn with(mut self, file: Option<impl AsRef<Path>>) -> Self {
        self.files.extend(file.map(|file| file.as_ref().to_owned()));
        self
    }

    /// Adds the file that a POSITION names, if it names one.
    pub fn with_position(self, position: &str) -> Self {
        self.with((!gomoku_records::is_typed(position)).then_some(position))
    }

    /// Adds the console's saved files.
    pub fn with_saves(self, is_save: fn(&Path) -> bool) -> Self {
        Self { is_save: Some(is_save), ..self }
    }

    /// Refuses an `output` that is one of them, under any name.
    pub fn check_output(&self, output: &Path) -> Result<()> {
        let name = output.display();
        let is_input = self.files.iter().any(|input| is_same_file(input, output));
        ensure!(
            !is_input && !is_standard_input(output),
            "{name} is the input; write to another file"
        );
        let is_save = self.is_save.is_some_and(|is_save| is_save(output));
        ensure!(!is_save, "{name} is one of the console's saves; write to another file");
        Ok(())
    }
}
