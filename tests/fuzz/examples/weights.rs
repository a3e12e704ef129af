//! Weights files and `--tuning`.

#![no_main]

use gomoku_engine::{Tuning, Weights};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    text.parse::<Tuning>().ok();
    if let Ok(weights) = text.parse::<Weights>() {
        assert!(weights.to_string().parse::<Weights>().is_ok_and(|again| again == weights));
    }
});
