//! Piskvork's `.psq`, or with no header its `.rec`.

#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| gomoku_fuzz::game_file(bytes, "0102abcd02.rec"));
