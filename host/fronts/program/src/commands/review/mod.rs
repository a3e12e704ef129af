//! `gomoku review`.

mod habits;
mod report;

use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result, ensure};
use clap::Args;
use gomoku_console::review::{MoveVerdict, reasons, verdicts};
use gomoku_engine::{Engine, Limits, Rules};
use gomoku_records::{Collection, Opened, is_typed};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::options::{SearchOptions, report_fault};
use super::output::{Output, games_bar};
use super::position::{PositionOptions, note_variations};
use crate::{game_files, say};
use habits::Habits;
use report::Report;

#[derive(Args)]
pub struct Review {
    /// Moves (h8i9), game files, folders of them, or - for standard input
    #[arg(required = true, value_name = "POSITION")]
    positions: Vec<String>,
    /// Of several games, take only this player's, and sum up only their moves
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    #[command(flatten)]
    reader: PositionOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: Output,
}

/// Games, and the POSITION that they came from.
type NamedGames = (String, Collection);

impl Review {
    pub fn run(self) -> Result<()> {
        let sources = self.sources()?;
        let (engine, is_folder) = (&mut None, Path::new(&self.positions[0]).is_dir());
        match &sources[..] {
            [(name, games)]
                if (games.count() == 1 || self.reader.has_game())
                    && !is_folder
                    && self.player.is_none() =>
            {
                let opened = self.reader.one(games, name)?;
                note_variations(name, &opened);
                let bar = ProgressBar::new(opened.record.game.history().len() as u64);
                let report = self.review(opened, engine, &|| bar.inc(1))?;
                bar.finish_and_clear();
                self.output.print(&report.json(), &report.listing().join("\n"))
            }
            _ => self.review_all(&sources, engine),
        }
    }

    /// A file that was named must open. One that was only found in a folder may not.
    fn sources(&self) -> Result<Vec<NamedGames>> {
        let mut sources = Vec::new();
        for position in &self.positions {
            if is_typed(position) || !Path::new(position).is_dir() {
                sources.push((position.clone(), self.reader.collection(position)?));
                continue;
            }
            let paths = game_files::find(position.as_ref())
                .with_context(|| format!("cannot read {position}"))?;
            ensure!(!paths.is_empty(), "{position} holds no game files");
            for path in paths {
                match self.reader.file(&path) {
                    Ok(games) => sources.push((path.display().to_string(), games)),
                    Err(error) => say(format_args!("{error:#}; it is left out")),
                }
            }
        }
        Ok(sources)
    }

    fn review(
        &self,
        opened: Opened,
        engine: &mut Option<(Rules, Engine)>,
        progress: &dyn Fn(),
    ) -> Result<Report> {
        let (game, stop) = (&opened.record.game, &AtomicBool::new(false));
        let limits =
            self.search.limits.or(Limits { nodes: Some(MoveVerdict::NODES), ..Limits::default() });
        let (_, engine) = match engine.take().filter(|(rules, _)| *rules == game.rules()) {
            Some(kept) => engine.insert(kept),
            None => {
                engine.insert((game.rules(), self.search.repeatable_engine(game.rules(), limits)?))
            }
        };
        let verdicts =
            verdicts(engine, game, limits, stop, &mut |_| progress()).unwrap_or_default();
        let reasons = reasons(engine, game, &verdicts, limits, stop);
        report_fault(engine);
        Ok(Report { date: opened.tree.date(), record: opened.record, verdicts, reasons })
    }

    fn review_all(
        &self,
        sources: &[NamedGames],
        engine: &mut Option<(Rules, Engine)>,
    ) -> Result<()> {
        let total: usize = sources.iter().map(|(_, games)| self.reader.indexes(games).len()).sum();
        let bar = games_bar(total as u64)?;
        let (mut habits, mut reviewed) = (Habits::new(self.player.as_deref()), Vec::<Value>::new());
        for (name, games) in sources {
            for index in self.reader.indexes(games) {
                let place = if games.count() > 1 {
                    format!("{name}, game {}", index + 1)
                } else {
                    name.clone()
                };
                match games.open(index, self.reader.rules.choice()) {
                    Ok(opened) if habits.concerns(&opened.record) => {
                        bar.suspend(|| {
                            opened.notes.iter().for_each(|it| say(format_args!("{place}: {it}")))
                        });
                        let report = self.review(opened, engine, &|| bar.tick())?;
                        habits.add(&report);
                        bar.suspend(|| self.output.print_early(&report.digest(&place).join("\n")))?;
                        let mut json = report.json();
                        (json["file"], json["game"]) = (json!(name), json!(index + 1));
                        reviewed.push(json);
                    }
                    Ok(_) => {}
                    Err(error) => bar.suspend(|| say(format_args!("{place} is left out: {error}"))),
                }
                bar.inc(1);
            }
        }
        bar.finish_and_clear();
        let whose = self.player.as_ref().map(|name| format!(" of {name}'s")).unwrap_or_default();
        let first =
            reviewed.first().with_context(|| format!("there is no game{whose} to review"))?;
        // Programs that know only of one game at a time go on getting a file's first.
        let mut json = if sources.len() == 1 { first.clone() } else { json!({}) };
        (json["summary"], json["games"]) = (habits.json(), reviewed.into());
        self.output.print(&json, &habits.listing().join("\n"))
    }
}
