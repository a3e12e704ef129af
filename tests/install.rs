//! What someone who has only Rust needs of the repository.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use serde_json::Value;
use walkdir::{DirEntry, WalkDir};

/// `cargo install --git` searches the whole repository, and refuses to choose between packages
/// that have programs. So the project's tools are examples.
#[test]
fn only_the_console_has_programs() {
    let files = WalkDir::new(env!("CARGO_MANIFEST_DIR")).min_depth(1).into_iter();
    let is_built = |it: &DirEntry| it.file_name() == "target" || it.file_name() == "node_modules";
    let sources = files.filter_entry(|it| !is_built(it)).flatten();
    let mut programs = BTreeSet::new();
    for manifest in sources.filter(|it| it.file_name() == "Cargo.toml") {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["metadata", "--no-deps", "--format-version=1", "--manifest-path"]);
        let output = cargo.arg(manifest.path()).output().unwrap();
        let workspace: Value = serde_json::from_slice(&output.stdout).unwrap();
        let packages = workspace["packages"].as_array().unwrap().iter();
        let targets = packages.flat_map(|it| it["targets"].as_array().unwrap());
        let names = targets.filter(|it| it["kind"][0] == "bin").map(|it| it["name"].as_str());
        programs.extend(names.flatten().map(String::from));
    }
    assert_eq!(Vec::from_iter(programs), ["gomoku", "pbrain-gomoku"]);
}

/// Plain `cargo` cannot find a Verilator that the scripts unpacked.
#[test]
fn the_manual_builds_the_simulation_only_through_a_script() {
    let files = WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).into_iter().flatten();
    let pages = files.filter(|it| it.path().extension().is_some_and(|it| it == "md"));
    let manual: String = pages.map(|it| fs::read_to_string(it.path()).unwrap()).collect();
    let simulates = |it: &&str| it.contains("--features rtl") || it.contains("-p gomoku-sim");
    let commands: Vec<_> = manual.split(['\n', '`']).filter(simulates).collect();
    assert!(!commands.is_empty());
    for command in commands {
        assert!(command.starts_with("scripts/"), "{command}");
    }
}
