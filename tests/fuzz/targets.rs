//! The fuzz targets. Each gives bytes to one parser, panics if it finds a fault, and returns whether
//! the input was accepted. `tests/robustness` runs them on seeded mutations, and `scripts/fuzz` under
//! libFuzzer.

use std::fmt::{Debug, Display};
use std::io::Cursor;
use std::str::FromStr;
use std::sync::{LazyLock, Mutex};
use std::time::Duration;

use gomoku_console::link::{ConsoleId, Endpoint, LinkEvent, Role, Terms};
use gomoku_console::{Console, Store, TimeControl};
use gomoku_engine::{
    Act, Engine, Game, Level, Limits, Point, Procedure, Rule, Rules, Settings, Style, Tuning,
    Weights,
};
use gomoku_input::{Button, Input};
use gomoku_protocol::{Brain, wire::Lines};
use gomoku_records::{Collection, Error, Format, Opened, RuleChoice, openings};

// These three are private to their crates.
#[allow(dead_code)]
#[path = "../../host/protocol/src/link/packet.rs"]
mod packet;
#[path = "../../host/app/src/commands/matches/spec.rs"]
mod spec;
#[path = "../../host/app/src/play/script/words.rs"]
mod words;

/// The target with this name, which is also that of its folder in `seeds`.
pub fn target(name: &str) -> fn(&[u8]) -> bool {
    match name {
        "link" => |bytes| link(&text(bytes)),
        "moves" => |bytes| moves(&text(bytes)),
        "openings" => |bytes| opening_list(&text(bytes)),
        // A `.psq` file, or with no header a `.rec` file.
        "piskvork" => |bytes| game_file(b"", bytes, "0102abcd02.rec"),
        "playok" => |bytes| game_file(b"[Round \"-\"]\n", bytes, ""),
        "protocol" => protocol,
        "renlib" => |bytes| game_file(b"\xffRenLib\xff", bytes, "a.lib"),
        "sgf" => |bytes| game_file(b"", bytes, "a.sgf"),
        "tuning" => |bytes| tuning(&text(bytes)),
        "weights" => |bytes| round_trips::<Weights>(&text(bytes)),
        "words" => words,
        "xml" => |bytes| game_file(b"<", bytes, ""),
        // A `.pos` file starts with its length.
        "yixin" => {
            |bytes| game_file(b"", bytes, "a.sav") | game_file(&[bytes.len() as u8], bytes, "a.pos")
        }
        _ => panic!("there is no fuzz target {name}"),
    }
}

pub fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

/// In characters.
const MAX_ERROR: usize = 400;

/// The value, if there is one. An error must be short.
pub fn accepted<T>(result: Result<T, impl Display>) -> Option<T> {
    let check = |error: String| assert!(error.chars().count() < MAX_ERROR, "{error}");
    result.map_err(|error| check(error.to_string())).ok()
}

fn round_trips<T: FromStr<Err: Display> + Display + PartialEq + Debug>(text: &str) -> bool {
    let Some(value) = accepted(text.parse::<T>()) else { return false };
    assert_eq!(value.to_string().parse().ok(), Some(value));
    true
}

fn game_file(header: &[u8], bytes: &[u8], name: &str) -> bool {
    first_games(Collection::of_stream(&[header, bytes].concat()[..], name.as_ref(), None))
}

fn first_games(file: Result<Collection, Error>) -> bool {
    let Some(file) = accepted(file) else { return false };
    let games = (0..file.count().min(4)).map(|index| file.open(index, RuleChoice::default()));
    games.filter_map(accepted).map(is_the_same_in_each_format).count() > 0
}

fn is_the_same_in_each_format(Opened { tree, record, .. }: Opened) {
    let rules = record.game.rules();
    let reread = |text: &str, choice| {
        let file = Collection::of_stream(text.as_bytes(), "".as_ref(), None).unwrap();
        assert_eq!(file.count(), 1, "{text}");
        file.open(0, choice).unwrap_or_else(|error| panic!("{error}: {text}"))
    };
    let sgf = tree.to_sgf();
    let again = reread(&sgf, RuleChoice::default());
    assert_eq!(again.tree.to_sgf(), sgf);
    assert_eq!(again.record.game, record.game, "{sgf}");
    assert_eq!(again.record.outcome(), record.outcome(), "{sgf}");
    let main_line = record.to_text(Format::Sgf);
    assert_eq!(reread(&main_line, RuleChoice::default()).record.game, record.game, "{main_line}");

    let choice =
        RuleChoice { rule: Some(rules.rule()), size: Some(rules.size()), win: Some(rules.win()) };
    assert_eq!(reread(&record.to_text(Format::Position), choice).record.game, record.game);
    let psq = record.to_text(Format::Psq);
    if record.fits(Format::Psq) {
        let again = reread(&psq, choice).record;
        assert_eq!(again.game.board(), record.game.board(), "{psq}");
        assert_eq!(again.outcome(), record.outcome(), "{psq}");
    }
}

/// Typed moves, diagrams, numbered lists and links.
fn moves(text: &str) -> bool {
    if let Ok(game) = Game::parse(Rules::default(), text) {
        assert_eq!(Game::parse(Rules::default(), &game.to_string()), Ok(game));
    }
    first_games(Collection::of_text(text))
}

fn opening_list(text: &str) -> bool {
    let rules = Rules::default();
    let Some(games) = accepted(openings::parse(text, rules)) else { return false };
    for game in games.into_iter().filter(|game| game.stone_count() > 0) {
        assert_eq!(openings::parse(&openings::to_offsets(&game), rules).unwrap(), [game]);
    }
    true
}

const FEW_NODES: Limits = Limits { depth: None, nodes: Some(50), time: None };

fn small_engine(tuning: Tuning) -> Engine {
    Engine::new(Settings { seed: Some(1), hash_bytes: 1 << 12, tuning, ..Settings::default() })
}

fn tuning(text: &str) -> bool {
    let game = Game::parse(Rules::default(), "h8i9j8i8i7g9").unwrap();
    let search = |tuning| small_engine(tuning).best(&game, FEW_NODES).unwrap();
    accepted(text.parse()).map(search).is_some()
}

pub fn brain() -> Brain {
    Brain::new(small_engine(Tuning::default()), Rules::default(), FEW_NODES)
}

/// A manager's side of the Gomocup protocol, and the serial link's packets.
fn protocol(bytes: &[u8]) -> bool {
    static BRAIN: LazyLock<Mutex<Brain>> = LazyLock::new(|| Mutex::new(brain()));
    /// These end the session, or would spend the run on clearing memory and starting threads.
    const SKIPPED: [&str; 4] = ["END", "HASH_SIZE", "THREAD_NUM", "TIMEOUT_TURN"];

    let text = text(bytes);
    packet::Packet::decode(&text);
    packet::Packet::decode(&format!("#GMK1 {:08x} {text}", crc32fast::hash(text.as_bytes())));

    // Whatever went before, the session must still answer. `START` may be taken for a file's path.
    let lines = Lines::new(Cursor::new([bytes, b"\nSTART 5\nABOUT"].concat()));
    let lines = lines.filter(|line| !SKIPPED.iter().any(|word| line.to_uppercase().contains(word)));
    let mut output = Vec::new();
    BRAIN.lock().unwrap().serve(lines, &mut output).unwrap();
    assert!(!output.contains(&0x1b), "an escape character would reach the terminal");
    let replies: Vec<_> = Lines::new(&output[..]).collect();
    assert!(replies.last().unwrap().starts_with("name="), "{replies:?}");
    assert!(replies.iter().all(|line| line.chars().count() < 5 * MAX_ERROR), "{replies:?}");
    !replies.iter().any(|line| line.starts_with("ERROR") || line.starts_with("UNKNOWN"))
}

/// What another console may send, to a host and to a guest. Counts as accepted if it is all JSON,
/// buttons and points.
fn link(text: &str) -> bool {
    let mut is_well_formed = true;
    for role in [Role::Host, Role::Guest] {
        let mut console = Console::new(Store::default(), 1);
        let endpoint = Endpoint { role, address: String::new(), code: "K".into(), peer: None };
        console.connect(endpoint, Some(Terms::from(&gomoku_console::Settings::default())));
        console.on_link_event(LinkEvent::Up(ConsoleId("peer".into())));
        // A line that names a button or a point is input from this console's own player.
        for (line, second) in text.lines().zip(1..) {
            if let Some(button) = Button::from_name(line) {
                console.tap(button);
            } else if let Ok(point) = line.parse() {
                console.input(Input::Typed(point));
            } else if line.is_empty() {
                console.on_link_event(LinkEvent::Down("cut".into()));
                console.on_link_event(LinkEvent::Up(ConsoleId("peer".into())));
            } else {
                is_well_formed &= line.parse::<serde_json::Value>().is_ok();
                console.on_link_event(LinkEvent::Line(line.to_owned()));
            }
            console.advance(Duration::from_secs(second));
            console.effects();
        }
        console.view();
    }
    is_well_formed
}

/// A script's words, a match's SIDE, and the names and numbers that options take. Counts as accepted
/// if it is a script.
fn words(bytes: &[u8]) -> bool {
    let text = text(bytes);
    let settings = spec::settings(&text);
    assert!(settings.iter().rev().skip(1).all(|(key, _)| key != "cmd"), "a command ends a side");
    round_trips::<Act>(&text);
    round_trips::<Level>(&text);
    round_trips::<Point>(&text);
    round_trips::<Procedure>(&text);
    round_trips::<Rule>(&text);
    round_trips::<Style>(&text);
    round_trips::<TimeControl>(&text);

    let mut script = words::Words::new(bytes);
    let words = std::iter::from_fn(|| script.word().transpose()).collect::<Result<Vec<_>, _>>();
    assert!(words.iter().flatten().all(|word| !word.is_empty() && !word.contains('\n')));
    assert!(script.line <= bytes.split(|&byte| byte == b'\n').count());
    words.is_ok()
}
