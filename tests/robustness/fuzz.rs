//! Every parser on mutated input: no panic, a short error, and whatever it accepts can be used.

use std::io::Write;
use std::{fs, thread, time::Duration};

use gomoku_console::{Console, GameState, Store, save_format, store::Memory};
use gomoku_engine::{Game, Rule, Rules, Weights};
use gomoku_input::Button;
use gomoku_paint::Painter;
use gomoku_protocol::link::{self, DEFAULT_BAUD, Port};
use gomoku_protocol::wire::Lines;
use gomoku_records::{Format, Record};
use serialport::{SerialPort, TTYPort};

use crate::mutator::{effort, fuzz, mutate};
use crate::targets::{accepted, brain, target, text};

/// Fuzzes from `samples`, which must be accepted, and from `seeds`, which need not be.
fn fuzz_samples(
    samples: impl IntoIterator<Item = impl Into<Vec<u8>>>,
    mut seeds: Vec<Vec<u8>>,
    count: usize,
    mut target: impl FnMut(&[u8]) -> bool,
) {
    for sample in samples.into_iter().map(Into::into) {
        assert!(target(&sample), "{} is refused", sample.escape_ascii());
        seeds.push(sample);
    }
    fuzz(&seeds, count, target);
}

/// The files from which libFuzzer starts on this target.
fn seeds(name: &str) -> Vec<Vec<u8>> {
    let folder = format!("{}/tests/fuzz/seeds/{name}", env!("CARGO_MANIFEST_DIR"));
    (1..).map_while(|number| fs::read(format!("{folder}/{number}")).ok()).collect()
}

fn games() -> [Game; 3] {
    [
        (Rule::Renju, 15, 5, "h8g6f6g5f7g4h7a1"),
        (Rule::Caro, 20, 6, "t20a1j10"),
        (Rule::Freestyle, 3, 3, "a1a2b1b2c1"),
    ]
    .map(|(rule, size, win, moves)| {
        Game::parse(Rules::new(rule, size, win).unwrap(), moves).unwrap()
    })
}

#[test]
fn the_formats_that_are_also_written() {
    let record = |game| Record { players: ["One".into(), "Two [2]".into()], ..Record::new(game) };
    for (name, format, count) in [
        ("moves", Format::Position, 20_000),
        ("piskvork", Format::Psq, 40_000),
        ("sgf", Format::Sgf, 20_000),
    ] {
        let mut seeds = seeds(name);
        let [renju, others @ ..] = games().map(|game| record(game).to_text(format).into_bytes());
        seeds.extend(others);
        fuzz_samples([renju], seeds, count, target(name));
    }
}

#[test]
fn the_other_targets() {
    for name in ["link", "openings", "playok", "renlib", "tuning", "words", "xml", "yixin"] {
        fuzz(&seeds(name), if name == "openings" { 20_000 } else { 1000 }, target(name));
    }
}

#[test]
fn a_changed_weights_file_is_refused_or_holds_the_same_weights() {
    let originals = games().map(|game| Weights::shipped_table(game.rules()));
    assert!(seeds("weights").iter().all(|seed| target("weights")(seed)));
    fuzz_samples(originals.iter().map(Weights::to_string), vec![], 2000, |bytes| {
        accepted(text(bytes).parse()).inspect(|it| assert!(originals.contains(it))).is_some()
    });
}

/// Starts a console on `bytes` under these names, presses random buttons and paints the last screen.
fn use_saved_data(names: &[&str], bytes: &[u8], painter: &mut Painter, random: &mut fastrand::Rng) {
    let storage = Memory::default();
    names.iter().for_each(|name| storage.insert(name, bytes));
    let mut console = Console::new(Store::load(storage), 0);
    if random.bool() {
        console.resume();
    }
    for press in 1..30 {
        let button = Button::ALL[random.usize(..Button::ALL.len())];
        console.advance(Duration::from_millis(400) * press);
        console.tap(button);
        console.view();
    }
    painter.paint(&console.view());
}

#[test]
fn saved_games() {
    let clock = Some(gomoku_console::TimeControl { minutes: 1, increment: 2 });
    let settings = gomoku_console::Settings {
        clock,
        opening: Some(gomoku_engine::Procedure::Swap2),
        ..Default::default()
    };
    let games = games().into_iter().chain([Game::new(Rules::default())]);
    let save =
        |game: Game| save_format::encode(&GameState::new(&settings, game.clone(), game.to_move()));
    let (mut painter, mut random) = (Painter::default(), fastrand::Rng::with_seed(0));
    fuzz_samples(games.map(save), vec![], 4000, |bytes| {
        accepted(save_format::decode(&text(bytes)))
            .map(|_: GameState| {
                use_saved_data(&["game.json", "games/0001.json"], bytes, &mut painter, &mut random)
            })
            .is_some()
    });
}

#[test]
fn saved_settings() {
    let clock = Some(gomoku_console::TimeControl { minutes: 1, increment: 2 });
    let sample = save_format::encode(&gomoku_console::Settings { clock, ..Default::default() });
    let (mut painter, mut random) = (Painter::default(), fastrand::Rng::with_seed(0));
    fuzz_samples([sample], vec![], 1500, |bytes| {
        accepted(save_format::decode(&text(bytes)))
            .map(|_: gomoku_console::Settings| {
                use_saved_data(&["settings.json"], bytes, &mut painter, &mut random)
            })
            .is_some()
    });
}

const SESSIONS: [&str; 3] = [
    "START 15\nINFO rule 4\nINFO max_depth 3\nTURN 7,7\nTAKEBACK 7,7\nYXSHOWFORBID\nRESTART\nBEGIN",
    "RECTSTART 9,9\nINFO time_left 900\nBOARD\n1,1,2\n2,2,1\n3,3,2\nDONE\nPLAY 0,8\nABOUT",
    "INFO timeout_match 50\nSTART 20\nSWAP2BOARD\n1,1\n9,9\n5,3\nDONE\nYXBOARD\n4,4,1\nDONE\nYXSTOP",
];

#[test]
fn protocol_sessions() {
    fuzz_samples(SESSIONS, seeds("protocol"), 1000, target("protocol"));
}

/// Packets are mutated before their checksum is computed, or nothing after that check would run.
#[test]
fn serial_packets() {
    let (mut cable, device) = TTYPort::pair().unwrap();
    cable.set_timeout(Duration::from_secs(600)).unwrap();
    let port = Port::open(&device.name().unwrap(), DEFAULT_BAUD).unwrap();
    thread::spawn(move || link::serve(&mut brain(), port));
    let mut replies = Lines::new(cable.try_clone_native().unwrap());
    let listener = thread::spawn(move || {
        replies.find(|line| line.contains(" B feed ") && line.contains("name="))
    });

    let mut send = |body: &str| {
        write!(cable, "\n#GMK1 {:08x} {body}\n", crc32fast::hash(body.as_bytes())).unwrap();
    };
    let mut random = fastrand::Rng::with_seed(effort() as u64);
    let bodies =
        ["R 7 0 0 :START 15|BEGIN|", "R 7 1 1 :TURN 0,0||", "R 7 ffffffff 2 :", "B 7 0 1 :OK|"];
    for _ in 0..3000 * effort() {
        let [body, other] = [(); 2].map(|()| bodies[random.usize(..bodies.len())]);
        send(&text(&mutate(body.as_bytes(), other.as_bytes(), &mut random)));
    }
    send("R feed 0 0 :ABOUT|");
    assert!(listener.join().unwrap().is_some(), "the board no longer answers");
}
