//! A script's words, a match's SIDE, and the short names and numbers that options take.

#![no_main]

use std::{fmt::Debug, fmt::Display, str::FromStr};

use gomoku_console::TimeControl;
use gomoku_engine::{Act, Level, Point, Procedure, Rule, Style};
use libfuzzer_sys::fuzz_target;

// These two are private to the program.
#[path = "../../../host/fronts/program/src/commands/matches/spec.rs"]
mod spec;
#[path = "../../../host/fronts/program/src/play/script/words.rs"]
mod words;

fn reads_back<T: FromStr + Display + PartialEq + Debug>(text: &str) {
    if let Ok(value) = text.parse::<T>() {
        assert_eq!(value.to_string().parse().ok(), Some(value));
    }
}

fuzz_target!(|bytes: &[u8]| {
    let mut script = words::Words::new(bytes);
    while let Ok(Some(word)) = script.word() {
        assert!(!word.is_empty() && !word.contains('\n'));
    }
    assert!(script.line <= bytes.split(|&byte| byte == b'\n').count());

    let text = String::from_utf8_lossy(bytes);
    let settings = spec::settings(&text);
    assert!(settings.iter().rev().skip(1).all(|(key, _)| key != "cmd"), "a command ends a side");

    reads_back::<Act>(&text);
    reads_back::<Level>(&text);
    reads_back::<Point>(&text);
    reads_back::<Procedure>(&text);
    reads_back::<Rule>(&text);
    reads_back::<Style>(&text);
    reads_back::<TimeControl>(&text);
});
