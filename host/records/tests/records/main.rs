//! Game files, as written here, by other programs, by people, and by accident.

mod damage;
mod dialects;
mod encodings;
mod formats;
mod habits;
mod opening_lists;
mod round_trips;
mod trees;

use std::{fs, time::Duration};

use fastrand::Rng;
use gomoku_engine::{Game, Outcome, Rule, Rules, Stone};
use gomoku_records::{Collection, Error, Format, Opened, Record, RuleChoice, Ruling};

const FORMATS: [(Format, &str); 3] =
    [(Format::Psq, "game.psq"), (Format::Sgf, "game.sgf"), (Format::Position, "game.txt")];

/// The ways in which editors and people change a text file.
const VARIANTS: [fn(&str) -> String; 8] = [
    |text| text.replace('\n', "\r\n"),
    |text| text.replace('\n', "\r"),
    |text| format!("\u{feff}{text}"),
    |text| text.to_uppercase(),
    |text| text.to_lowercase(),
    |text| format!("\n \n{}\n\n", text.replace('\n', " \t\n\n  ")),
    |text| text.replace(' ', "  ").replace(',', " , "),
    |text| text.trim_end().to_owned(),
];

/// The first game of a real file called `name`, with the file's notes too.
fn open(name: &str, content: impl AsRef<[u8]>, choice: RuleChoice) -> Result<Opened, Error> {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    let games = Collection::read(&folder.path().join(name), None)?;
    let mut opened = games.open(0, choice)?;
    opened.notes.extend_from_slice(games.notes());
    Ok(opened)
}

fn read_file(name: &str, content: impl AsRef<[u8]>) -> Opened {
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
    let ruling = Ruling { outcome: Outcome::Win(Stone::White), reason: "time".into() };
    Record {
        players: ["Ünï [1] \\ (;B[aa])".into(), "second, 3".into()],
        times: game.moves().iter().map(|_| Duration::from_millis(rng.u64(..3) * 700)).collect(),
        ruling: game.outcome().is_none().then_some(ruling),
        game,
        is_rule_assumed: false,
    }
}
