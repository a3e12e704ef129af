//! What `scripts/fit` refuses.

use crate::script;

#[test]
fn only_the_figures_of_a_whole_design_on_one_clock_can_be_recorded() {
    for variant in ["--pll", "accelerator"] {
        let output = script(&format!("fit memory {variant} --record")).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && message.contains("'--record'"), "{variant}: {message}");
    }
}
