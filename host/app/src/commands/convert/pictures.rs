//! A game as the console draws it.

use std::time::Duration;

use anyhow::Result;
use clap::{Args, ValueEnum, value_parser};
use gomoku_console::{Theme, words};
use gomoku_engine::Outcome;
use gomoku_records::Record;
use gomoku_scene::Frame;

use super::animation;

/// How many moves' time the last position stays before the animation starts again.
const FINAL_PAUSE_MOVES: u32 = 5;

#[derive(Args)]
pub struct PictureOptions {
    /// The board's colours
    #[arg(long, value_enum, default_value = "green", ignore_case = true)]
    theme: ThemeName,
    /// Leave the move numbers off the stones
    #[arg(long)]
    no_numbers: bool,
    /// How long an animation shows each move
    #[arg(long, value_name = "N", default_value_t = 600, value_parser = value_parser!(u64).range(20..=60_000))]
    delay_ms: u64,
}

/// The console's themes, in the order of [`Theme::ALL`].
#[derive(Clone, Copy, ValueEnum)]
enum ThemeName {
    Green,
    Wood,
    Contrast,
}

impl PictureOptions {
    /// The last position, as a PNG.
    pub fn still(&self, record: &Record) -> Result<Vec<u8>> {
        let mut png = Vec::new();
        self.frame(record).write_png(&mut png)?;
        Ok(png)
    }

    /// Every position from the empty board on, as a GIF.
    pub fn animation(&self, record: &Record) -> Result<Vec<u8>> {
        let (last, delay) = (record.game.history().len(), Duration::from_millis(self.delay_ms));
        let frames = (0..=last).map(|moves| {
            let mut so_far = record.clone();
            so_far.truncate(moves);
            (self.frame(&so_far), if moves == last { delay * FINAL_PAUSE_MOVES } else { delay })
        });
        Ok(animation::encode(frames)?)
    }

    fn frame(&self, record: &Record) -> Frame {
        let names = record.players.each_ref().map(String::as_str);
        let theme = Theme::ALL[self.theme as usize];
        let (scene, art) =
            gomoku_paint::still(&record.game, names, &caption(record), theme, !self.no_numbers);
        gomoku_scene::render(&scene, &art)
    }
}

fn caption(record: &Record) -> String {
    let reason = record.ruling.as_ref().filter(|ruling| !ruling.reason.is_empty());
    let reason = reason.map(|ruling| format!(" ({})", ruling.reason)).unwrap_or_default();
    match record.outcome() {
        Some(Outcome::Win(stone)) => format!("{} wins{reason}", words::capital(stone)),
        Some(Outcome::Draw) => format!("Drawn{reason}"),
        None => String::new(),
    }
}
