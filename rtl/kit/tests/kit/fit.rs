//! What `scripts/fit` refuses.

use std::process::Command;

#[test]
fn only_the_figures_of_a_whole_design_on_one_clock_can_be_recorded() {
    let folder = tempfile::tempdir().unwrap();
    for variant in ["--pll", "accelerator"] {
        let mut fit = Command::new(env!("CARGO_BIN_EXE_gomoku-kit"));
        fit.args(["fit", "memory", variant, "--record", "--folder"]).arg(folder.path());
        let output = fit.output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains("'--record'"), "{variant}: {message}");
    }
}
