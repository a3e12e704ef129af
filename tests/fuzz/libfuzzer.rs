//! Runs the target that `GOMOKU_FUZZ_TARGET` names under libFuzzer.

#![no_main]

mod targets;

static NAME: std::sync::LazyLock<String> =
    std::sync::LazyLock::new(|| std::env::var("GOMOKU_FUZZ_TARGET").unwrap());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    targets::target(&NAME)(bytes);
});
