//! The mistakes that recur over many games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use gomoku_console::{review::Cause, words};
use gomoku_records::Record;
use serde_json::{Value, json};

use super::report::GameReview;

pub struct MistakeSummary<'a> {
    /// Whose moves count, if not everybody's.
    player: Option<&'a str>,
    games: usize,
    /// For each kind of mistake, the game number of every occurrence.
    times: BTreeMap<Cause, Vec<usize>>,
}

impl<'a> MistakeSummary<'a> {
    pub fn new(player: Option<&'a str>) -> Self {
        Self { player, games: 0, times: BTreeMap::new() }
    }

    fn includes_player(&self, name: &str) -> bool {
        self.player.is_none_or(|player| player.trim().to_lowercase() == name.to_lowercase())
    }

    pub fn includes_game(&self, record: &Record) -> bool {
        record.players.iter().any(|name| self.includes_player(name))
    }

    pub fn add(&mut self, report: &GameReview) {
        self.games += 1;
        for turn in report.turns() {
            if let Some(reason) = turn
                .reason
                .filter(|_| self.includes_player(&report.record.players[turn.stone.index()]))
            {
                self.times.entry(reason.cause.kind()).or_default().push(self.games);
            }
        }
    }

    /// Each cause with its occurrences and the number of games it occurs in, the commonest first.
    fn ranked(&self) -> Vec<(Cause, usize, usize)> {
        let count =
            |(&cause, times): (_, &Vec<_>)| (cause, times.len(), BTreeSet::from_iter(times).len());
        let mut ranked: Vec<_> = self.times.iter().map(count).collect();
        ranked.sort_by_key(|&(_, times, _)| Reverse(times));
        ranked
    }

    pub fn json(&self) -> Value {
        let entry = |(cause, times, games): (Cause, _, _)| json!({ "mistake": cause.to_string(), "times": times, "games": games });
        self.ranked().into_iter().map(entry).collect()
    }

    pub fn text_lines(&self) -> Vec<String> {
        let marked = words::count(self.times.values().map(Vec::len).sum(), "marked move");
        let whose = self.player.map(|name| format!(" by {name}")).unwrap_or_default();
        let title = format!("{marked}{whose} in {}", words::count(self.games, "game"));
        let row = |(cause, times, games): (Cause, usize, _)| {
            format!("{times:5}  {cause}, in {}", words::count(games, "game"))
        };
        [title].into_iter().chain(self.ranked().into_iter().map(row)).collect()
    }
}
