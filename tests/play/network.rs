//! Consoles that play each other over the loopback.

use std::collections::HashSet;
use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use fastrand::Rng;
use gomoku_console::{GameState, save_format};
use gomoku_engine::{Game, Point, Rule, Rules};
use serde_json::Value;

use crate::Home;
use crate::relay::{Damage, GUEST, HOST, Relay};

/// Only a fault makes anything take so long.
const TIMEOUT: Duration = Duration::from_secs(60);
const SMALL: &str = "--size 5 --win 4";

/// A running console that takes its script from the test.
struct Console {
    child: Child,
    events: Receiver<Value>,
}

impl Console {
    fn start(home: &Home, options: &str) -> Self {
        Self::with_video(home, "model", options)
    }

    fn with_video(home: &Home, video: &str, options: &str) -> Self {
        let mut command =
            home.command(&format!("play --video {video} --script - --events - {options}"));
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let (lines, (sender, events)) =
            (BufReader::new(child.stdout.take().unwrap()).lines(), mpsc::channel());
        thread::spawn(move || {
            lines
                .map_while(Result::ok)
                .try_for_each(|it| sender.send(serde_json::from_str(&it).unwrap()))
        });
        Self { child, events }
    }

    /// A host on a free port, and its address.
    fn host(home: &Home, options: &str) -> (Self, String) {
        let host = Self::start(home, &format!("--host 127.0.0.1:0 --code K7 {options}"));
        let address = host.next("hosting")["address"].as_str().unwrap().to_owned();
        (host, address)
    }

    fn say(&mut self, words: impl std::fmt::Display) {
        writeln!(self.child.stdin.as_mut().unwrap(), "{words}").unwrap();
    }

    fn next(&self, kind: &str) -> Value {
        std::iter::repeat_with(|| self.events.recv_timeout(TIMEOUT).unwrap())
            .find(|it| it["event"] == kind)
            .unwrap()
    }
}

impl Drop for Console {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

fn records(home: &Home) -> Vec<GameState> {
    let read = |number| fs::read_to_string(home.path(format!("games/{number:04}.json"))).ok();
    (1..).map_while(read).map(|text| save_format::decode(&text).unwrap()).collect()
}

#[test]
fn two_scripts_play_a_game_and_both_hear_every_move() {
    let homes = [Home::new(), Home::new()];
    let (mut host, address) = Console::host(&homes[0], "");
    host.say("h8 i8 j8 k8 l8");
    let (events, _) =
        homes[1].play(&format!("--video model --join {address} --code k7"), "a1 a2 a3 a4");
    assert_eq!(crate::values(&events, "move", "point").concat(), "h8a1i8a2j8a3k8a4l8");
    assert_eq!(crate::values(&events, "rumble", "reason").join(" "), "turn turn turn turn end");
    assert_eq!(host.next("over")["result"], "black");
    let [sgf, other] =
        homes.each_ref().map(|home| fs::read_to_string(home.path("games/0001.sgf")).unwrap());
    assert_eq!(sgf, other);
}

/// A home whose player has this name.
fn home_of(name: &str) -> Home {
    let player = serde_json::json!({
        "name": name, "level": "club", "coach": false, "record": [0, 0, 0], "streak": 0,
        "progress": { "solved": [] },
    });
    let players = serde_json::json!({ "version": 2, "players": [player], "current": 0 });
    let home = Home::new();
    fs::write(home.path("players.json"), players.to_string()).unwrap();
    home
}

/// Why a console that joins with `code` fails.
fn refusal(home: &Home, address: &str, code: &str) -> String {
    let line = format!("play --video model --script - --join {address} --code {code}");
    let output = home.run(&line, "start row Resign a row Resign a");
    assert!(!output.status.success());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_recording_holds_no_code_name_or_move() {
    const CODE: &str = "Tr0ub4dor";
    let (homes, relay) = (["Annabel", "Bernard"].map(home_of), Relay::default());
    let mut host = Console::start(&homes[0], &format!("--host 127.0.0.1:0 --code {CODE}"));
    relay.lead_to(host.next("hosting")["address"].as_str().unwrap());
    host.say("h8 i8 j8 k8 l8");
    let address = relay.listen();
    homes[1].play(&format!("--video model --join {address} --code {CODE}"), "a1 a2 a10 a11");
    let copy = fs::read_to_string(homes[1].path("games/0001.sgf")).unwrap();
    assert!(copy.contains("PB[Annabel]PW[Bernard]RE[B+]"), "{copy}");

    // After the handshake come frames of one length, no two alike.
    for (bytes, handshake) in relay.recording().iter().zip([3 + 33 + 3 + 96, 9 + 33 + 48 + 64]) {
        let text = String::from_utf8_lossy(bytes).to_lowercase();
        for secret in [CODE, "Annabel", "Bernard", "\"h8\"", "\"a10\"", "entry", "hello"] {
            assert!(!text.contains(&secret.to_lowercase()), "{secret} is in the clear");
        }
        assert!(bytes.split(|byte| !byte.is_ascii()).all(|run| run.len() < 64));
        let frames = bytes[handshake..].chunks(272);
        assert!(frames.len() > 5 && frames.clone().all(|frame| frame.len() == 272));
        assert_eq!(frames.len(), frames.map(|frame| &frame[..16]).collect::<HashSet<_>>().len());
    }

    // Played to the host again, it opens nothing.
    let mut replay = TcpStream::connect(relay.host()).unwrap();
    replay.write_all(&relay.recording()[GUEST]).unwrap();
    let mut answer = Vec::new();
    replay.read_to_end(&mut answer).unwrap();
    assert!(answer.ends_with(b"NO the code is wrong\n"));
}

#[test]
fn a_changed_or_repeated_byte_ends_the_link_and_loses_no_game() {
    let (homes, relay) = ([Home::new(), Home::new()], Relay::default());
    let (host, address) = Console::host(&homes[0], "");
    relay.lead_to(&address);
    let guest = Console::start(&homes[1], &format!("--join {} --code K7", relay.listen()));
    let mut consoles = [host, guest];
    let all_report = |consoles: &[Console; 2], state| {
        consoles.iter().for_each(|it| assert_eq!(it.next("link")["state"], state));
    };
    all_report(&consoles, "connected");
    let damage: [Damage; 4] = [
        |bytes| bytes[0] ^= 1,
        |bytes| *bytes.last_mut().unwrap() ^= 0x80,
        |bytes| bytes.extend_from_within(..),
        |bytes| bytes.insert(1, bytes[0]),
    ];
    let moves = gomoku_engine::parse_points("h8a1i8a3j8a5k8a7l8").unwrap();
    for (number, point) in moves[..8].iter().enumerate() {
        let side = number % 2;
        relay.damage(side, damage[number / 2]);
        consoles[side].say(point);
        all_report(&consoles, "lost");
        all_report(&consoles, "connected");
        await_moves(&homes, &moves[..=number]);
    }
    // The same in each message of the handshake that follows a cut.
    for (side, earlier) in
        [HOST, GUEST].into_iter().flat_map(|side| (0..3).map(move |it| (side, it)))
    {
        relay.cut_and_damage(side, earlier, damage[1]);
        all_report(&consoles, "lost");
        all_report(&consoles, "connected");
        assert!(!relay.has_damage_to_do());
    }
    consoles[HOST].say(moves[8]);
    consoles.iter().for_each(|console| assert_eq!(console.next("over")["result"], "black"));
    assert!(
        homes.iter().all(|home| matches!(&records(home)[..], [it] if it.game.moves() == moves))
    );
}

#[test]
fn another_guest_with_the_code_cannot_take_over_a_game() {
    let homes = [Home::new(), Home::new(), Home::new()];
    let (mut host, address) = Console::host(&homes[0], "");
    assert!(refusal(&homes[1], &address, "K8").contains("the code is wrong"));
    host.say("h8");
    let guest = Console::start(&homes[1], &format!("--join {address} --code K7"));
    guest.next("move");
    drop(guest);
    assert!(refusal(&homes[2], &address, "K7").contains("in a series with another console"));
    drop(host);
    let mut host = Console::start(&homes[0], "--resume");
    assert_eq!(host.next("hosting")["address"], address);
    assert!(refusal(&homes[2], &address, "K7").contains("in a series with another console"));
    host.say("i8 j8 k8 l8");
    let (events, _) = homes[1].play("--video model --resume", "a1 a2 a3 a4");
    assert_eq!(crate::values(&events, "over", "result"), ["black"]);
    assert!(records(&homes[2]).is_empty());
}

#[test]
fn a_console_of_the_first_release_is_told_to_update_and_so_is_ours() {
    let home = Home::new();
    let (host, address) = Console::host(&home, "");
    for (greeting, refusal) in [
        ("GOMOKU 1 K7", "update the older console"),
        ("GET / HTTP/1.1", "no greeting"),
        (&"x".repeat(5000), "no greeting"),
    ] {
        let (mut stream, mut answer) = (TcpStream::connect(&address).unwrap(), String::new());
        writeln!(stream, "{greeting}").unwrap();
        stream.read_to_string(&mut answer).unwrap();
        assert!(answer.starts_with("NO ") && answer.contains(refusal), "{answer}");
    }
    drop(host);
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let first_release = thread::spawn(move || {
        let (mut stream, mut greeting) = (listener.accept().unwrap().0, [0; 9 + 33]);
        stream.read_exact(&mut greeting).unwrap();
        writeln!(stream, "NO the host speaks version 1 of the link; update the older console")
            .unwrap();
        greeting
    });
    assert!(refusal(&home, &address, "K7").contains("update the older console"));
    assert!(first_release.join().unwrap().starts_with(b"GOMOKU 2\n"));
}

#[cfg(unix)]
#[test]
fn only_its_owner_can_read_a_file_with_the_code_or_the_key() {
    use std::os::unix::fs::PermissionsExt;
    let homes = [Home::new(), Home::new()];
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut guest = Console::start(&homes[1], &format!("--join {address} --code Tr0ub4dor"));
    guest.say("a1");
    homes[0].play(&format!("--video model --host {address} --code Tr0ub4dor"), "h8");
    drop(guest);
    for (home, count) in homes.iter().zip([3, 2]) {
        let files = walkdir::WalkDir::new(home.path("")).into_iter().map(Result::unwrap);
        let secrets = files.filter(|file| {
            let text =
                String::from_utf8_lossy(&fs::read(file.path()).unwrap_or_default()).into_owned();
            text.contains("Tr0ub4dor") || text.starts_with("gomoku key")
        });
        let modes = Vec::from_iter(secrets.map(|it| it.metadata().unwrap().permissions().mode()));
        assert!(modes.len() >= count && modes.iter().all(|mode| mode & 0o77 == 0), "{modes:?}");
    }
}

fn await_moves(homes: &[Home; 2], moves: &[Point]) {
    let are_saved = |_| {
        thread::sleep(Duration::from_millis(5));
        homes.iter().all(|home| saved_moves(home) == moves)
    };
    assert!((0..12_000).any(are_saved), "{:?}", homes.each_ref().map(saved_moves));
}

/// The moves that `home` has saved of the series' game.
fn saved_moves(home: &Home) -> Vec<Point> {
    let file =
        fs::read_dir(home.path("series")).into_iter().flatten().flatten().map(|it| it.path());
    let text = file
        .filter(|it| it.extension().is_some_and(|it| it == "json"))
        .find_map(|it| fs::read_to_string(it).ok());
    let series: Value = serde_json::from_str(&text.unwrap_or("{}".into())).unwrap();
    let entries = series["entries"].as_array().into_iter().flatten();
    entries.filter_map(|entry| entry["deed"]["play"].as_str()?.parse().ok()).collect()
}

/// One game, in which a move is often followed within milliseconds by a cut or a kill. Gives how many were.
fn interrupted_game(random: &mut Rng) -> usize {
    let (homes, relay) = ([Home::new(), Home::new()], Relay::default());
    let address = relay.listen();
    let start = |side: usize| match side {
        0 => {
            let (host, place) = Console::host(&homes[0], SMALL);
            relay.lead_to(&place);
            host
        }
        _ => Console::start(&homes[1], &format!("--join {address} --code K7")),
    };
    let (mut consoles, mut interruptions) = ([0, 1].map(|side| Some(start(side))), 0);
    let mut game = Game::new(Rules::new(Rule::Freestyle, 5, 4).unwrap());
    while game.outcome().is_none() {
        let (mover, free) = (game.to_move().index(), Vec::from_iter(game.board().empty_points()));
        let point = game.winning_move().or(random.choice(free)).unwrap();
        game.play(point).unwrap();
        consoles[mover].as_mut().unwrap().say(point);
        thread::sleep(Duration::from_micros(random.u64(..12_000)));
        let interruption = random.usize(..15);
        interruptions += usize::from(interruption < 3);
        match interruption {
            side @ 0..2 => {
                consoles[side] = None;
                consoles[side] = Some(start(side));
            }
            2 => relay.cut(),
            _ => {}
        }
        for wait in 1.. {
            if homes.iter().all(|home| saved_moves(home) == game.moves()) {
                break;
            } else if wait % 200 == 0 {
                // A console that was killed before it took the press needs it again. To any other the point is taken.
                consoles[mover].as_mut().unwrap().say(point);
            }
            assert!(wait < 12_000, "{game}: {:?}", homes.each_ref().map(saved_moves));
            thread::sleep(Duration::from_millis(5));
        }
    }
    let is_filed = |_| {
        thread::sleep(Duration::from_millis(5));
        homes.iter().all(|home| records(home).iter().any(|it| it.outcome().is_some()))
    };
    assert!((0..12_000).any(is_filed), "{game} is not in both lists");
    let [host, guest] = homes.each_ref().map(records);
    assert_eq!((host.len(), guest.len(), &host[0].game), (1, 1, &game));
    assert_eq!(host[0].tree(), guest[0].tree());
    assert_eq!(host[0].clock.used_ms, [guest[0].clock.used_ms[1], guest[0].clock.used_ms[0]]);
    interruptions
}

fn interrupted_games(count: u64) {
    let play = |first| {
        thread::spawn(move || {
            (first..count)
                .step_by(4)
                .map(|seed| interrupted_game(&mut Rng::with_seed(seed)))
                .sum::<usize>()
        })
    };
    let interruptions: usize =
        [0, 1, 2, 3].map(play).into_iter().map(|games| games.join().unwrap()).sum();
    println!("{count} games, with {interruptions} cuts and kills");
    assert!(interruptions as u64 > count);
}

#[test]
fn cuts_and_kills_leave_both_records_equal() {
    interrupted_games(8);
}

#[test]
#[ignore = "takes minutes"]
fn so_they_do_in_two_hundred_games() {
    interrupted_games(200);
}

/// The screens that need two consoles, as the host at `address` shows them.
fn pictures(video: &str, address: &str) -> [Vec<u8>; 3] {
    let homes = [Home::new(), Home::new()];
    let mut host = Console::with_video(&homes[0], video, &format!("--host {address} --code K7M2Q"));
    host.next("hosting");
    host.say("peek lobby.png");
    while !homes[0].path("lobby.png").exists() {
        thread::sleep(Duration::from_millis(20));
    }
    let mut guest = Console::start(&homes[1], &format!("--join {address} --code K7M2Q"));
    host.say("h8 shot question.png");
    guest.say("start row Offer a");
    while !homes[0].path("question.png").exists() {
        thread::sleep(Duration::from_millis(20));
    }
    host.say("b");
    while host.next("screen")["name"] != "question" {}
    host.next("screen");
    drop(guest);
    while host.next("link")["state"] != "lost" {}
    host.say("peek paused.png");
    drop(host.child.stdin.take());
    host.child.wait().unwrap();
    ["lobby.png", "question.png", "paused.png"].map(|name| fs::read(homes[0].path(name)).unwrap())
}

#[test]
fn the_links_screens_are_the_same_on_the_pins() {
    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let on_model = pictures("model", &address);
    if let Some(folder) = std::env::var_os("GOMOKU_GALLERY") {
        for (name, png) in ["lobby.png", "question.png", "paused.png"].iter().zip(&on_model) {
            fs::write(std::path::Path::new(&folder).join(name), png).unwrap();
        }
    }
    assert!(on_model[0] != on_model[1] && on_model[1] != on_model[2]);
    assert!(!cfg!(feature = "rtl") || pictures("rtl", &address) == on_model);
}
