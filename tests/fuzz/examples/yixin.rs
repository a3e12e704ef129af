//! Yixin-Board's `.sav` and the binary `.pos`.

#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| {
    gomoku_fuzz::game_file(bytes, "a.sav");
    if let Ok(count) = u8::try_from(bytes.len()) {
        gomoku_fuzz::game_file(&[&[count], bytes].concat(), "a.pos");
    }
});
