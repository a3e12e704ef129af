//! `--events`: a flushed line of JSON for each thing that happens.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use gomoku_console::PlayEvent;
use gomoku_engine::Game;
use gomoku_files::Journal;
use gomoku_input::Rumble;

/// A file, or else standard output.
pub struct Events(Option<Journal>);

impl Events {
    pub fn create(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self(None));
        }
        let file =
            Journal::create(path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self(Some(file)))
    }

    /// Keeps the file from the machine's other users, before it gets a network game's code.
    pub fn make_private(&self) {
        self.0.iter().for_each(Journal::make_private);
    }

    /// The line for `event`. `game` is the one on the screen, whose set-up stones and passes no event holds.
    pub fn of_event(event: &PlayEvent, game: &Game) -> String {
        match event {
            PlayEvent::Move(stone, point) => {
                line("move", &[("colour", stone.to_string()), ("point", point.to_string())])
            }
            PlayEvent::Undo(point) => line("undo", &[("point", point.to_string())]),
            PlayEvent::Over(outcome) => line("over", &[("result", outcome.to_string())]),
            PlayEvent::Resume(_) => line("resume", &[("position", game.to_string())]),
            PlayEvent::Screen(name) => line("screen", &[("name", (*name).to_owned())]),
            PlayEvent::Hosting(address, code) => {
                line("hosting", &[("address", address.clone()), ("code", code.clone())])
            }
            PlayEvent::Link(is_up) => {
                line("link", &[("state", if *is_up { "connected" } else { "lost" }.to_owned())])
            }
            PlayEvent::Pad(slot, connected) => {
                let state = if *connected { "connected" } else { "lost" };
                line("pad", &[("slot", slot.to_string()), ("state", state.to_owned())])
            }
        }
    }

    pub fn of_rumble(rumble: Rumble) -> String {
        let reason = if rumble == Rumble::Turn { "turn" } else { "end" };
        line("rumble", &[("reason", reason.to_owned())])
    }

    /// Writes the line in one piece, so that a reader or a kill never finds half of it.
    pub fn write(&mut self, line: &str) -> Result<()> {
        let written = match &mut self.0 {
            Some(file) => file.add(line),
            None => io::stdout().write_all(line.as_bytes()).and_then(|()| io::stdout().flush()),
        };
        written.context("cannot write an event")
    }
}

/// The keys keep their order, for people who match lines as text.
fn line(event: &str, fields: &[(&str, String)]) -> String {
    let field = |(key, value): &(&str, String)| format!(",\"{key}\":{}", serde_json::json!(value));
    format!("{{\"event\":\"{event}\"{}}}\n", fields.iter().map(field).collect::<String>())
}
