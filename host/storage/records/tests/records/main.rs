//! Game files, as written here, by other programs, by people, and by accident.

mod damage;
mod dialects;
mod encodings;
mod formats;
mod opening_lists;
mod round_trips;
mod trees;

use std::{fs, time::Duration};

use fastrand::Rng;
use gomoku_engine::{Game, Outcome, Rule, Rules, Stone};
use gomoku_records::{Collection, Error, Format, Opened, Reading, Record, RuleChoice, Ruling};

const FORMATS: [(Format, &str); 3] =
    [(Format::Psq, "game.psq"), (Format::Sgf, "game.sgf"), (Format::Position, "game.txt")];

/// Reads `content` from a real file called `name`.
fn open(name: &str, content: impl AsRef<[u8]>, choice: RuleChoice) -> Result<Reading, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    gomoku_records::read(&folder.path().join(name), choice)
}

fn reading(name: &str, content: impl AsRef<[u8]>) -> Reading {
    open(name, content, RuleChoice::default()).unwrap()
}

fn collection(content: impl AsRef<[u8]>) -> Collection {
    Collection::of_stream(content.as_ref(), "".as_ref(), None).unwrap()
}

/// The game at `index` of a stream with no name.
fn opened(content: impl AsRef<[u8]>, index: usize) -> Opened {
    collection(content).open(index, RuleChoice::default()).unwrap()
}

fn random_record(rng: &mut Rng) -> Record {
    let rules = Rules::new(rng.choice(Rule::ALL).unwrap(), rng.u8(5..=20), 5).unwrap();
    let mut points: Vec<_> = rules.points().collect();
    rng.shuffle(&mut points);
    let mut game = Game::new(rules);
    for &point in &points[..rng.usize(..=points.len())] {
        game.play(point).ok();
    }
    let verdict = Ruling { outcome: Outcome::Win(Stone::White), reason: "time".into() };
    Record {
        players: ["Ünï [1] \\ (;B[aa])".into(), "second, 3".into()],
        times: game.moves().iter().map(|_| Duration::from_millis(rng.u64(..3) * 700)).collect(),
        verdict: game.outcome().is_none().then_some(verdict),
        game,
    }
}
