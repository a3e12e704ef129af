//! The export, the small design, the component, the waveforms and the estimates, as a user gets them.

mod component;
mod export;
mod fit;
mod game;
mod waves;

use std::path::Path;
use std::process::Command;

/// What the command prints. It must succeed, with no complaint.
#[track_caller]
fn output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && complaints.is_empty(), "{command:?}: {complaints}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
fn kit(arguments: &str, path: &Path) {
    output(Command::new(env!("CARGO_BIN_EXE_gomoku-kit")).args(arguments.split(' ')).arg(path));
}
