//! `gomoku doctor --report`, on a machine that is no board.

use crate::Sandbox;

#[test]
fn the_report_is_written_although_a_step_fails() {
    let sandbox = Sandbox::new();
    let output = sandbox.command("gomoku doctor --json --report report.txt").output().unwrap();
    assert!(!output.status.success() && output.stdout.starts_with(br#"{"ok":false"#));
    let report = sandbox.read("report.txt");
    let version = concat!("version: ", env!("CARGO_PKG_VERSION"));
    for part in ["failed  board", "fix: run this on the DE1-SoC", version, "== Mounts =="] {
        assert!(report.contains(part), "{part} is not in {report}");
    }
    assert!(!report.contains("did not finish"));
}

#[test]
fn standard_output_gets_the_report_once_and_nothing_else() {
    let sandbox = Sandbox::new();
    for file in ["-", "/dev/stdout"] {
        let (stdout, _) = sandbox.run(&format!("gomoku doctor --report {file} | cat"));
        assert!(stdout.starts_with("gomoku doctor's report"), "{stdout}");
        assert_eq!(stdout.matches("failed  board").count(), 1, "{stdout}");
    }
    assert!(sandbox.list("").is_empty());
}

#[test]
fn a_report_that_cannot_be_written_says_so() {
    let output = Sandbox::new().command("gomoku doctor --report no/report.txt").output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write no/report.txt"));
}
