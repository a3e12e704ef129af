//! The export, the small design, the components, the course, the virtual board, the waveforms and the estimates, as a user gets them.

mod board;
mod component;
mod course;
mod export;
mod fit;
mod folders;
mod game;
mod move_scorer;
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

/// One of `scripts/`, and its arguments.
fn script(words: &str) -> Command {
    let mut words = words.split(' ');
    let scripts = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scripts");
    let mut command = Command::new(scripts.join(words.next().unwrap()));
    command.args(words);
    command
}

#[track_caller]
fn kit(words: &str, path: &Path) {
    output(script(words).arg(path));
}
