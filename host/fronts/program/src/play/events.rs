//! `--events`: a flushed line of JSON for each thing that happens.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Context, Result};
use gomoku_console::{PlayEvent, Rumble};
use gomoku_engine::Game;
use gomoku_files::Journal;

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

    /// `game` is the one on the screen, whose set-up stones and passes no event holds.
    pub fn event(&mut self, event: &PlayEvent, game: &Game) -> Result<()> {
        match event {
            PlayEvent::Move(stone, point) => {
                self.write("move", &[("colour", stone.to_string()), ("point", point.to_string())])
            }
            PlayEvent::Undo(point) => self.write("undo", &[("point", point.to_string())]),
            PlayEvent::Over(outcome) => self.write("over", &[("result", outcome.to_string())]),
            PlayEvent::Resume(_) => self.write("resume", &[("position", game.to_string())]),
            PlayEvent::Screen(name) => self.write("screen", &[("name", (*name).to_owned())]),
            PlayEvent::Hosting(address, code) => {
                self.write("hosting", &[("address", address.clone()), ("code", code.clone())])
            }
            PlayEvent::Link(is_up) => self
                .write("link", &[("state", if *is_up { "connected" } else { "lost" }.to_owned())]),
            PlayEvent::Pad(slot, connected) => {
                let state = if *connected { "connected" } else { "lost" };
                self.write("pad", &[("slot", slot.to_string()), ("state", state.to_owned())])
            }
        }
    }

    pub fn rumble(&mut self, rumble: Rumble) -> Result<()> {
        let reason = if rumble == Rumble::Turn { "turn" } else { "end" };
        self.write("rumble", &[("reason", reason.to_owned())])
    }

    /// Writes the line in one piece, so that a reader or a kill never finds half of it. The keys
    /// keep their order, for people who match lines as text.
    fn write(&mut self, event: &str, fields: &[(&str, String)]) -> Result<()> {
        let field =
            |(key, value): &(&str, String)| format!(",\"{key}\":{}", serde_json::json!(value));
        let line =
            format!("{{\"event\":\"{event}\"{}}}\n", fields.iter().map(field).collect::<String>());
        let written = match &mut self.0 {
            Some(file) => file.add(line),
            None => io::stdout().write_all(line.as_bytes()).and_then(|()| io::stdout().flush()),
        };
        written.context("cannot write an event")
    }
}
