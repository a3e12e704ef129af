//! A person at the console that the card has started: walks the menus and plays at random.
//!
//! It prints each game that the card holds at the start, and each game as the program reports its end.

use std::path::Path;
use std::time::Duration;
use std::{fs, thread};

use anyhow::{Context, Result};
use serde_json::Value;

use crate::events::{EVENTS, Events};
use crate::gadget::{A, D_PAD, Gadget, START, TIMEOUT, X};

/// After so long with no event, the last press is taken to have met a stone.
const SILENCE: Duration = Duration::from_secs(8);

struct Player {
    pad: Gadget,
    events: Events,
    screen: String,
    moves: String,
    finished: u32,
}

pub fn play(games: u32, seed: u64) -> Result<()> {
    let pad = Gadget::new(0)?;
    // The program has opened its saves by the time it makes this file.
    while !Path::new(EVENTS).exists() {
        thread::sleep(Duration::from_millis(20));
    }
    list_saves()?;
    let (events, screen, moves) = (Events::open()?, "title".into(), String::new());
    let mut player = Player { pad, events, screen, moves, finished: 0 };
    player.pad.plug()?;
    while player.events.next(TIMEOUT)?.context("the pad was not found")?["event"] != "pad" {}

    let (mut random, [up, down, left, right]) = (fastrand::Rng::with_seed(seed), D_PAD);
    loop {
        let mut steps = |either: [_; 2]| vec![either[random.usize(..2)]; random.usize(1..4)];
        let presses = match (player.screen.as_str(), player.finished < games) {
            ("title" | "winner", true) => vec![A],
            ("setup", true) => vec![X],
            ("game", true) => [steps([up, down]), steps([left, right]), vec![A]].concat(),
            ("game", false) => vec![],
            ("title", false) => vec![up, A],
            ("quit", false) => vec![down, A],
            _ => vec![START],
        };
        presses.into_iter().try_for_each(|control| player.pad.tap(control))?;
        player.watch()?;
    }
}

fn list_saves() -> Result<()> {
    for file in fs::read_dir("/var/lib/gomoku/games").into_iter().flatten() {
        let path = file?.path();
        if path.extension().is_some_and(|it| it == "json") {
            let save: Value = serde_json::from_slice(&fs::read(path)?)?;
            println!("rig: kept {}", save["game"]["moves"].as_str().context("no moves")?);
        }
    }
    println!("rig: those are all");
    Ok(())
}

impl Player {
    /// Follows the program until it shows another screen, or it is our turn.
    fn watch(&mut self) -> Result<()> {
        let mut wait = SILENCE;
        while let Some(event) = self.events.next(wait)? {
            let text = |key: &str| event[key].as_str().unwrap_or_default();
            match text("event") {
                "resume" => self.moves = text("position").into(),
                "move" => {
                    self.moves += text("point");
                    wait = TIMEOUT;
                }
                "over" => {
                    println!("rig: finished {}", std::mem::take(&mut self.moves));
                    self.finished += 1;
                }
                // The result screen ignores presses that come at once.
                "screen" => (self.screen, wait) = (text("name").into(), crate::A_WHILE),
                "rumble" => {
                    let motors = self.pad.rumble(TIMEOUT).context("no rumble reached the pad")?;
                    println!("rig: {} rumble of {motors:?}", text("reason"));
                    if text("reason") == "turn" {
                        wait = Duration::ZERO;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}
