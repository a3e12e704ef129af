//! `gomoku play` and `gomoku review`, run as a user runs them.

#[cfg(all(target_os = "linux", feature = "rtl"))]
mod fabric;
mod gallery;
mod network;
mod pointer;
mod relay;
mod saves;
mod script;
mod walk;
#[cfg(all(target_os = "linux", feature = "window"))]
mod window;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use serde_json::Value;
use tempfile::TempDir;

/// A player's folder, which is also the working directory.
struct Home(TempDir);

impl Home {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_gomoku"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env("GOMOKU_HOME", self.0.path()).env_remove("DISPLAY").env_remove("GOMOKU_BRIDGE");
        command
    }

    fn run(&self, arguments: &str, input: &str) -> Output {
        assert_cmd::Command::from_std(self.command(arguments)).write_stdin(input).output().unwrap()
    }

    /// Plays a script that must succeed, and returns its events and what it said.
    fn play(&self, arguments: &str, script: &str) -> (Vec<Value>, String) {
        let output =
            self.run(&format!("play --script - --events events.jsonl {arguments}"), script);
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(output.status.success(), "{said}");
        let events = fs::read_to_string(self.path("events.jsonl")).unwrap();
        (events.lines().map(|line| serde_json::from_str(line).unwrap()).collect(), said)
    }
}

/// The `key` of every event of one `kind`.
fn values<'a>(events: &'a [Value], kind: &str, key: &str) -> Vec<&'a str> {
    events
        .iter()
        .filter(|event| event["event"] == kind)
        .map(|event| event[key].as_str().unwrap())
        .collect()
}
