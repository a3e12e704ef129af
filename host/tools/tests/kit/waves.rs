//! What `scripts/wave` writes, and the manual's diagrams that are drawn from it.

use std::path::Path;
use std::{env, fs};

use vcd::{Command, Parser};

use crate::kit;

/// Records `wave`, checks its layout and its diagram, and gives the names that its states took.
fn record(wave: &str) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    kit(&format!("wave {wave}"), &folder.path().join("run.vcd"));
    let read = |kind| fs::read_to_string(folder.path().join("run").with_extension(kind)).unwrap();
    let (trace, layout, drawing) = (read("vcd"), read("gtkw"), read("svg"));

    let mut parser = Parser::new(trace.as_bytes());
    let header = parser.parse_header().unwrap();
    let shown: Vec<_> = layout.lines().filter_map(|line| Some(line.split_once("} ")?.1)).collect();
    assert!(shown.len() > 5, "{layout}");
    for signal in shown {
        let path: Vec<_> = signal.split('[').next().unwrap().split('.').collect();
        assert!(header.find_var(&path).is_some(), "the trace has no {signal}");
    }

    let image =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../../docs/images/wave-{wave}.svg"));
    if env::var_os("GOMOKU_BLESS").is_some() {
        fs::write(&image, &drawing).unwrap();
    }
    assert!(
        fs::read_to_string(image).unwrap() == drawing,
        "the diagram has changed: run with GOMOKU_BLESS=1"
    );
    let name =
        |command| if let Command::ChangeString(_, name) = command { Some(name) } else { None };
    parser.map(Result::unwrap).filter_map(name).collect()
}

#[test]
fn the_beam() {
    record("vga");
}

#[test]
fn a_bus_access() {
    assert!(record("bus").iter().any(|name| name == "Wait"));
}

#[test]
#[ignore = "compiles the accelerator again, with tracing: .ci/run runs it"]
fn a_stone() {
    assert!(!record("score").iter().any(|name| name == "Searching"));
}

#[test]
#[ignore = "compiles the accelerator again, with tracing: .ci/run runs it"]
fn a_search() {
    assert!(record("search").iter().any(|name| name == "Searching"));
}

#[test]
#[ignore = "compiles the accelerator again, with tracing: .ci/run runs it"]
fn a_vcf_search() {
    assert!(record("vcf").iter().any(|name| name == "Undo"));
}
