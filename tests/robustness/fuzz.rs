//! Every parser, on damaged input: no panic, a short error, and whatever it accepts can be used.

use std::fmt::Display;
use std::io::{Cursor, Write};
use std::{thread, time::Duration};

use gomoku_console::{Console, GameState, SavedData, save_format};
use gomoku_engine::{Engine, Game, Limits, Rule, Rules, Settings, Tuning, Weights};
use gomoku_input::Button;
use gomoku_paint::Painter;
use gomoku_protocol::link::{self, DEFAULT_BAUD, Port};
use gomoku_protocol::{Brain, wire::Lines};
use gomoku_records::{Error, Format, Reading, Record, RuleChoice, openings, parse, parse_rec};
use serialport::{SerialPort, TTYPort};

use crate::mutator::{effort, fuzz, mutate};

const MAX_ERROR: usize = 400;

fn texts(samples: &[&str]) -> Vec<String> {
    samples.iter().map(|&sample| sample.to_owned()).collect()
}

/// Whether `result` is good, after checking what it holds.
fn accepted<T>(result: Result<T, impl Display>, check: impl FnOnce(T)) -> bool {
    let error = result.map(check).err().map(|error| error.to_string());
    assert!(error.as_ref().is_none_or(|error| error.len() < MAX_ERROR), "{error:?}");
    error.is_none()
}

fn saves_again(reading: Result<Reading, Error>) -> bool {
    accepted(reading, |Reading { record, .. }| {
        let [sgf, ..] = [Format::Sgf, Format::Psq, Format::Position].map(|to| record.to_text(to));
        let again = parse(&sgf, Format::Sgf, RuleChoice::default()).unwrap();
        assert_eq!(again.record.game, record.game);
    })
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

fn game_files(format: Format, foreign: &str) {
    let record = |game| Record { players: ["One".into(), "Two [2]".into()], ..Record::new(game) };
    let mut samples = games().map(|game| record(game).to_text(format)).to_vec();
    samples.retain(|text| parse(text, format, RuleChoice::default()).is_ok());
    samples.push(foreign.to_owned());
    fuzz(&samples, 20_000, |text| saves_again(parse(text, format, RuleChoice::default())));
}

#[test]
fn positions() {
    game_files(Format::Position, "H8, I9; j10-a15\n");
}

#[test]
fn psq_files() {
    game_files(Format::Psq, "Piskvorky 20x20, 11:11, 1\n10,10,0\n9,9\nA.zip\nB.zip\n-1\n1,Renju");
}

#[test]
fn sgf_files() {
    game_files(
        Format::Sgf,
        "(;GM[4]SZ[15:15]AB[aa:ba]AW[cc]RE[W+R];W[hh]C[4ms](;B[ii];W[])(;B[jj]))",
    );
}

#[test]
fn rec_files() {
    let samples = texts(&["One\nTwo\n10,10,0\n9,9,120\n0,19,3\n-1"]);
    fuzz(&samples, 20_000, |text| saves_again(parse_rec(text, RuleChoice::default())));
}

#[test]
fn opening_lists() {
    let rules = Rules::default();
    fuzz(&texts(&["0,0, 1,-1, -7,7\nh8i9j10 # two\n"]), 20_000, |text| {
        accepted(openings::parse(text, rules), |games| {
            for game in games {
                assert_eq!(openings::parse(&openings::to_offsets(&game), rules).unwrap(), [game]);
            }
        })
    });
}

#[test]
fn weights_files() {
    let originals = games().map(|game| Weights::built_in(game.rules()));
    fuzz(&originals.each_ref().map(Weights::to_string), 2000, |text| {
        accepted(text.parse::<Weights>(), |weights| assert!(originals.contains(&weights)))
    });
}

fn small_engine(tuning: Tuning) -> Engine {
    Engine::new(Settings { seed: Some(1), hash_bytes: 1 << 12, tuning, ..Settings::default() })
}

const FEW_NODES: Limits = Limits { depth: None, nodes: Some(50), time: None };

#[test]
fn tunings() {
    let game = Game::parse(Rules::default(), "h8i9j8i8i7g9").unwrap();
    fuzz(&texts(&["razor=200,gap=30", "moves=40/futility=1600/fours=3"]), 1000, |text| {
        accepted(text.parse(), |tuning| drop(small_engine(tuning).best(&game, FEW_NODES).unwrap()))
    });
}

/// Goes through the saved things with a few presses, and paints where it ends up.
fn use_memory(saved: SavedData, painter: &mut Painter, random: &mut fastrand::Rng) {
    let mut console = Console::new(saved, 0);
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
    let opening = Some(gomoku_engine::Procedure::Swap2);
    let settings = gomoku_console::Settings { clock, opening, ..Default::default() };
    let games = games().into_iter().chain([Game::new(Rules::default())]);
    let save =
        |game: Game| save_format::encode(&GameState::new(&settings, game.clone(), game.to_move()));
    let (mut painter, mut random) = (Painter::default(), fastrand::Rng::with_seed(0));
    fuzz(&games.map(save).collect::<Vec<_>>(), 4000, |text| {
        accepted(save_format::decode(text), |state: GameState| {
            let unfinished = Some(state.clone()).filter(|state| state.outcome().is_none());
            let saved = SavedData { unfinished, played: vec![state], ..SavedData::default() };
            use_memory(saved, &mut painter, &mut random);
        })
    });
}

#[test]
fn saved_settings() {
    let clock = Some(gomoku_console::TimeControl { minutes: 1, increment: 2 });
    let sample = save_format::encode(&gomoku_console::Settings { clock, ..Default::default() });
    let (mut painter, mut random) = (Painter::default(), fastrand::Rng::with_seed(0));
    fuzz(&[sample], 1500, |text| {
        accepted(save_format::decode(text), |settings| {
            use_memory(SavedData { settings, ..SavedData::default() }, &mut painter, &mut random);
        })
    });
}

fn brain() -> Brain {
    Brain::new(small_engine(Tuning::default()), Rules::default(), FEW_NODES)
}

/// The hash table's size is left out: it is honoured up to 2 GiB, which takes long to clear.
const SESSIONS: [&str; 3] = [
    "START 15\nINFO rule 4\nINFO max_depth 3\nTURN 7,7\nTAKEBACK 7,7\nYXSHOWFORBID\nRESTART\nBEGIN",
    "RECTSTART 9,9\nINFO time_left 900\nBOARD\n1,1,2\n2,2,1\n3,3,2\nDONE\nPLAY 0,8\nABOUT",
    "INFO timeout_match 50\nSTART 20\nSWAP2BOARD\n1,1\n9,9\n5,3\nDONE\nYXBOARD\n4,4,1\nDONE\nYXSTOP",
];

#[test]
fn protocol_sessions() {
    let mut brain = brain();
    fuzz(&texts(&SESSIONS), 1000, |text| {
        // Whatever went before, the session must still answer.
        let (input, mut output) = (Cursor::new(format!("{text}\nSTART 5\nABOUT")), Vec::new());
        brain
            .serve(Lines::new(input).filter(|line| !line.starts_with("END")), &mut output)
            .unwrap();
        let replies: Vec<_> = Lines::new(&output[..]).collect();
        assert!(replies.last().unwrap().starts_with("name="), "{replies:?}");
        assert!(replies.iter().all(|line| line.len() < 5 * MAX_ERROR), "{replies:?}");
        !replies.iter().any(|line| line.starts_with("ERROR") || line.starts_with("UNKNOWN"))
    });
}

/// Packets are damaged before their checksum is taken, or nothing behind it would be reached.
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
        send(&mutate(body, other, &mut random));
    }
    send("R feed 0 0 :ABOUT|");
    assert!(listener.join().unwrap().is_some(), "the board no longer answers");
}
