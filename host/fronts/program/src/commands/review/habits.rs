//! The mistakes that recur over many games.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use gomoku_console::{review::Cause, words};
use gomoku_records::Record;
use serde_json::{Value, json};

use super::report::Report;

pub struct Habits<'a> {
    /// Whose moves count, if not everybody's.
    player: Option<&'a str>,
    games: usize,
    /// The number of the game, once for each time.
    times: BTreeMap<Cause, Vec<usize>>,
}

impl<'a> Habits<'a> {
    pub fn new(player: Option<&'a str>) -> Self {
        Self { player, games: 0, times: BTreeMap::new() }
    }

    fn counts(&self, name: &str) -> bool {
        self.player.is_none_or(|player| player.trim().to_lowercase() == name.to_lowercase())
    }

    pub fn concerns(&self, record: &Record) -> bool {
        record.players.iter().any(|name| self.counts(name))
    }

    pub fn add(&mut self, report: &Report) {
        self.games += 1;
        for turn in report.turns() {
            if let Some(reason) =
                turn.reason.filter(|_| self.counts(&report.record.players[turn.stone.index()]))
            {
                self.times.entry(reason.cause.kind()).or_default().push(self.games);
            }
        }
    }

    /// Each cause with its times and its games, the commonest first.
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

    pub fn listing(&self) -> Vec<String> {
        let marked = words::count(self.times.values().map(Vec::len).sum(), "marked move");
        let whose = self.player.map(|name| format!(" by {name}")).unwrap_or_default();
        let title = format!("{marked}{whose} in {}", words::count(self.games, "game"));
        let row = |(cause, times, games): (Cause, usize, _)| {
            format!("{times:5}  {cause}, in {}", words::count(games, "game"))
        };
        [title].into_iter().chain(self.ranked().into_iter().map(row)).collect()
    }
}
