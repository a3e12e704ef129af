//! The brain as a manager sees it, directly and over a serial line.

mod commands;
mod interruptions;
#[cfg(target_os = "linux")]
mod serial;
mod yixin;

use std::io::Cursor;

use gomoku_engine::{Engine, Game, Limits, Rules, Settings};
use gomoku_protocol::{
    Brain,
    wire::{Lines, coordinates},
};

/// Quick, and the same on every run.
const QUICK: Limits = Limits { depth: None, nodes: Some(2000), time: None };

fn brain(cap: Limits) -> Brain {
    let settings = Settings { seed: Some(1), hash_bytes: 1 << 16, ..Settings::default() };
    Brain::new(Engine::new(settings), Rules::default(), cap)
}

/// Every line that `brain` says to `script`.
fn transcript(mut brain: Brain, script: impl Into<Vec<u8>>) -> Vec<String> {
    let mut output = Vec::new();
    brain.serve(Lines::new(Cursor::new(script.into())), &mut output).unwrap();
    String::from_utf8(output).unwrap().lines().map(str::to_owned).collect()
}

/// The replies, without messages, to a script whose lines are separated by `;`.
fn replies(script: &str) -> Vec<String> {
    without_messages(transcript(brain(QUICK), script.replace(';', "\n")))
}

fn without_messages(mut lines: Vec<String>) -> Vec<String> {
    lines.retain(|line| !line.starts_with("MESSAGE "));
    lines
}

/// `position` on 15x15 as the lines of a `BOARD`, with `DONE`.
fn stones(position: &str) -> String {
    let game = Game::parse(Rules::default(), position).unwrap();
    let owners = (1..=game.moves().len()).rev().map(|from_end| 1 + from_end % 2);
    let lines = game.moves().iter().zip(owners);
    lines.map(|(&point, owner)| format!("{},{owner};", coordinates(point, 15))).collect::<String>()
        + "DONE"
}

fn at(point: &str) -> String {
    coordinates(point.parse().unwrap(), 15)
}
