//! RenLib's libraries.

#![no_main]

use libfuzzer_sys::fuzz_target;

const HEADER: &[u8] = b"\xffRenLib\xff";

fuzz_target!(|bytes: &[u8]| gomoku_fuzz::game_file(&[HEADER, bytes].concat(), "a.lib"));
