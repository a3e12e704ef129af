//! `gomoku review`.

mod report;
mod summary;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use gomoku_console::review::{self, Progress, Subject};
use gomoku_engine::{Engine, Limits, Rules};
use gomoku_records::{Collection, Opened, is_typed};
use indicatif::ProgressBar;
use serde_json::{Value, json};

use super::options::{SearchOptions, report_fault};
use super::output::{Output, games_bar};
use super::position::{PositionOptions, note, note_variations};
use crate::{game_files, say};
use report::GameReview;
use summary::MistakeSummary;

const HELP: &str = "\
Folders are searched for .sgf, .psq, .rec, .lib, .xml, .rif, .sav, .pos, .txt and .pgn files.
Any of those that cannot be read is named and left out.

The limit is for each position, and covers every search. What one does not need goes to the others.

With --json it prints result, players, date, opening, opening_stones, nodes, and:
  turning_point  the number, from 1, of the move that lost the game. It is null if there is no loser, if
           the loser did not stand lost at the end, or if lost_from_opening
  moves    colour, point, score (for black, after the move), best and fault of each. A marked move
           also has why, line, and line_from: the number of the game's moves before that line
  games    for several games, each as above with file and game. One file of many games also gives
           its first game's keys at the top
  summary  for several games, the mistake, times and games of each kind";

#[derive(Args)]
#[command(after_help = HELP)]
pub struct Review {
    /// Moves (h8i9), game files, folders of them, or - for standard input
    #[arg(required = true, value_name = "POSITION")]
    positions: Vec<String>,
    /// Of several games, take only this player's, and sum up only their moves
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Also write the review to this SGF file, as comments and variations
    #[arg(long, value_name = "FILE")]
    sgf: Option<PathBuf>,
    /// How many stones an opening procedure laid, if the file does not say. They are not marked
    #[arg(long, value_name = "N")]
    opening_stones: Option<usize>,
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
        if let Some(sgf) = &self.sgf {
            let is_source = sources.iter().any(|it| gomoku_files::is_same_file(it.0.as_ref(), sgf));
            ensure!(!is_source, "{} is being reviewed: give --sgf another file", sgf.display());
        }
        let (engine, is_folder) = (&mut None, Path::new(&self.positions[0]).is_dir());
        match &sources[..] {
            [(name, games)]
                if (games.count() == 1 || self.reader.has_game())
                    && !is_folder
                    && self.player.is_none() =>
            {
                let opened = self.reader.one(games, name)?;
                note_variations(name, &opened);
                let bar = ProgressBar::new(100);
                let report = self.review(name, opened, engine, &|share| {
                    bar.set_position((100.0 * share) as u64)
                })?;
                bar.finish_and_clear();
                report.rule_note.iter().for_each(|text| note(name, text));
                self.output.print(&report.json(), &report.text_lines().join("\n"))?;
                self.write_sgf(&report.sgf())
            }
            _ => self.review_all(&sources, engine),
        }
    }

    /// Opens every POSITION. A file that cannot be read is an error if it was named, and is skipped
    /// if it was found in a folder.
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
        position: &str,
        opened: Opened,
        engine: &mut Option<(Rules, Engine)>,
        progress: &dyn Fn(f32),
    ) -> Result<GameReview> {
        let (game, limits) =
            (&opened.record.game, self.search.limits.or(Limits::nodes(review::Review::NODES)));
        let (_, engine) = match engine.take().filter(|(rules, _)| *rules == game.rules()) {
            Some(kept) => engine.insert(kept),
            None => engine.insert((game.rules(), self.search.repeatable_engine(game.rules())?)),
        };
        let mut subject = Subject::new(game.clone(), &opened.tree);
        self.opening_stones
            .inspect(|&stones| subject.opening_stones = stones.min(game.history().len()));
        let progress = &mut |step| {
            if let Progress::Share(share) = step {
                progress(share);
            }
        };
        let review = review::Review::of(engine, &subject, limits, &false.into(), progress)
            .unwrap_or_default();
        report_fault(engine);
        // The rule of typed moves is that of --rule.
        let rule_note = review.other_rule.filter(|_| position == "-" || !is_typed(position));
        let rule_note = rule_note.and_then(|other| opened.note_of(other.0));
        Ok(GameReview { record: opened.record, tree: opened.tree, review, rule_note })
    }

    fn write_sgf(&self, text: &str) -> Result<()> {
        let Some(path) = &self.sgf else { return Ok(()) };
        gomoku_files::replace(path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display()))
    }

    fn review_all(
        &self,
        sources: &[NamedGames],
        engine: &mut Option<(Rules, Engine)>,
    ) -> Result<()> {
        let total: usize = sources.iter().map(|(_, games)| self.reader.indexes(games).len()).sum();
        let bar = games_bar(total as u64)?;
        let (mut summary, mut reviewed) =
            (MistakeSummary::new(self.player.as_deref()), Vec::<Value>::new());
        let mut sgf = String::new();
        for (name, games) in sources {
            for index in self.reader.indexes(games) {
                let place = if games.count() > 1 {
                    format!("{name}, game {}", index + 1)
                } else {
                    name.clone()
                };
                match games.open(index, self.reader.rules.choice()) {
                    Ok(opened) if summary.includes_game(&opened.record) => {
                        bar.suspend(|| {
                            opened.notes.iter().for_each(|it| say(format_args!("{place}: {it}")))
                        });
                        let report = self.review(name, opened, engine, &|_| bar.tick())?;
                        sgf.extend(self.sgf.as_ref().map(|_| report.sgf()));
                        if let Some(text) = &report.rule_note {
                            bar.suspend(|| say(format_args!("{place}: {text}")));
                        }
                        summary.add(&report);
                        bar.suspend(|| {
                            self.output.print_early(&report.marked_moves(&place).join("\n"))
                        })?;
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
        // For a single file, the first game's keys also stand at the top level.
        let mut json = if sources.len() == 1 { first.clone() } else { json!({}) };
        (json["summary"], json["games"]) = (summary.json(), reviewed.into());
        self.output.print(&json, &summary.text_lines().join("\n"))?;
        self.write_sgf(&sgf)
    }
}
