//! The command line as a user runs it, with the files that it reads, writes and keeps.

mod analysis;
mod book;
mod doctor;
#[cfg(target_os = "linux")]
mod memory;
mod outputs;
mod positions;
mod reasons;
mod released;
mod review;
mod solve;
mod store;
mod tournament;
mod unnamed_rule;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;

const PROGRAM: &str = env!("CARGO_BIN_EXE_gomoku");

/// A temporary working directory, with the user's folder in it as `home`.
struct Sandbox(tempfile::TempDir);

impl Sandbox {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// The names in a folder, in order.
    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A shell's command, in which `gomoku` is the program.
    fn command(&self, line: &str) -> Command {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("gomoku() {{ \"$0\" \"$@\"; }}; {line}"), PROGRAM]);
        command.current_dir(self.0.path()).env("GOMOKU_HOME", self.path("home"));
        command.env_remove("DISPLAY").env_remove("GOMOKU_BRIDGE");
        command
    }

    /// Runs a command that must succeed, and returns its standard output and standard error.
    fn run(&self, line: &str) -> (String, String) {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        let [output, messages] = [stdout, stderr].map(|text| String::from_utf8(text).unwrap());
        assert!(status.success(), "{line}: {messages}");
        (output, messages)
    }

    fn json(&self, line: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{line} --json")).0).unwrap()
    }

    /// Runs a command that must fail, and returns its standard error.
    fn fail(&self, line: &str) -> String {
        let output = self.command(line).output().unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)), "{line}: {}", output.status);
        String::from_utf8(output.stderr).unwrap()
    }

    /// Plays a script, and returns its events and standard error.
    fn play(&self, options: &str, script: &str) -> (String, String) {
        self.run(&format!(
            "echo {script} | gomoku play --video model --script - --events - {options}"
        ))
    }

    /// The position that `--resume` goes on from, if any.
    fn resumed(&self) -> Option<String> {
        let events = self.play("--resume", "").0;
        let first: Value = serde_json::from_str(events.lines().next()?).unwrap();
        first["position"].as_str().map(str::to_owned)
    }
}
