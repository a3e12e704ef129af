//! RenjuNet's and Renju Offline's XML.

#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| gomoku_fuzz::game_file(&[b"<", bytes].concat(), ""));
