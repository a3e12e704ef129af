//! Consoles that play each other over the loopback.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use fastrand::Rng;
use gomoku_console::{GameState, save_format};
use gomoku_engine::{Game, Point, Rule, Rules};
use serde_json::Value;

use crate::Home;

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

/// A raw TCP client that is no console.
struct RawClient(BufReader<TcpStream>);

impl RawClient {
    fn call(address: &str, greeting: &str) -> (Self, String) {
        let mut client = Self(BufReader::new(TcpStream::connect(address).unwrap()));
        client.0.get_ref().set_read_timeout(Some(TIMEOUT)).unwrap();
        let answer = client.ask(greeting);
        (client, answer)
    }

    fn admitted(address: &str) -> Self {
        let calls = std::iter::repeat_with(|| Self::call(address, "GOMOKU 1 K7"));
        let mut calls = calls.inspect(|_| thread::sleep(Duration::from_millis(50))).take(200);
        calls.find(|(_, answer)| answer == "OK").unwrap().0
    }

    fn ask(&mut self, text: &str) -> String {
        writeln!(self.0.get_mut(), "{text}").ok();
        (&mut self.0)
            .lines()
            .map_while(Result::ok)
            .find(|line| !line.is_empty())
            .unwrap_or_default()
    }
}

#[test]
fn each_abuse_is_refused_by_name_and_the_host_plays_on() {
    let homes = [Home::new(), Home::new()];
    let (mut host, address) = Console::host(&homes[0], "");
    let wrong =
        homes[1].run(&format!("play --video model --script - --join {address} --code K8"), "a1");
    assert!(
        !wrong.status.success()
            && String::from_utf8(wrong.stderr).unwrap().contains("the code is wrong")
    );
    for (greeting, refusal) in [
        ("GOMOKU 2 K7", "version 1"),
        ("GET / HTTP/1.1", "no greeting"),
        (&"x".repeat(5000), "longer than 1024"),
    ] {
        let answer = RawClient::call(&address, greeting).1;
        assert!(answer.starts_with("NO ") && answer.contains(refusal), "{answer}");
    }
    assert!(RawClient::admitted(&address).ask(&"x".repeat(100_000)).contains("longer than 1024"));
    assert!(RawClient::admitted(&address).ask(&"\n".repeat(5000)).contains("messages a second"));

    let mut cheat = RawClient::admitted(&address);
    assert!(RawClient::call(&address, "GOMOKU 1 K7").1.starts_with("BUSY"));
    let welcome = cheat.ask(
        r#"{"hello":{"name":"\u001b[2J];B[aa and a great deal more","series":null,"entries":0}}"#,
    );
    assert!(welcome.contains(r#""\\u001b[2J]""#), "{welcome}");
    host.say("h8");
    assert!(cheat.ask(r#""ready""#).contains("h8"));
    for (deed, refusal) in [
        (r#"{"play":"h8"}"#, "h8 is taken"),
        (r#"{"play":"z9"}"#, "off the board"),
        (r#""flag""#, "no time"),
        ("7", "no message"),
    ] {
        let answer = cheat.ask(&format!(r#"{{"request":{{"after":1,"deed":{deed}}}}}"#));
        assert!(answer.contains("refused") && answer.contains(refusal), "{answer}");
    }
    drop(cheat);
    host.say("i8 j8 k8 l8");
    let (events, _) =
        homes[1].play(&format!("--video model --join {address} --code K7"), "a1 a2 a3 a4");
    assert_eq!(crate::values(&events, "over", "result"), ["black"]);
}

/// A TCP proxy to the host's current address, whose connections can be cut.
#[derive(Clone, Default)]
struct Proxy {
    host: Arc<Mutex<String>>,
    ends: Arc<Mutex<Vec<TcpStream>>>,
}

impl Proxy {
    /// The address to call.
    fn listen(&self) -> String {
        let (listener, proxy) = (TcpListener::bind("127.0.0.1:0").unwrap(), self.clone());
        let address = listener.local_addr().unwrap().to_string();
        thread::spawn(move || {
            for near in listener.incoming().flatten() {
                let Ok(far) = TcpStream::connect(&*proxy.host.lock().unwrap()) else { continue };
                for (from, to) in [(&near, &far), (&far, &near)] {
                    let [mut from, mut to, end] = [from, to, to].map(|it| it.try_clone().unwrap());
                    end.set_nodelay(true).ok();
                    proxy.ends.lock().unwrap().push(end);
                    thread::spawn(move || {
                        (std::io::copy(&mut from, &mut to).ok(), to.shutdown(Shutdown::Both).ok())
                    });
                }
            }
        });
        address
    }

    fn cut(&self) {
        self.ends.lock().unwrap().drain(..).for_each(|end| drop(end.shutdown(Shutdown::Both)));
    }
}

/// The moves that `home` has saved of the series' game.
fn saved_moves(home: &Home) -> Vec<Point> {
    let file =
        fs::read_dir(home.path("series")).into_iter().flatten().flatten().map(|it| it.path());
    let text =
        file.filter(|it| it.extension().is_some()).find_map(|it| fs::read_to_string(it).ok());
    let series: Value = serde_json::from_str(&text.unwrap_or("{}".into())).unwrap();
    let entries = series["entries"].as_array().into_iter().flatten();
    entries.filter_map(|entry| entry["deed"]["play"].as_str()?.parse().ok()).collect()
}

/// One game, in which a move is often followed within milliseconds by a cut or a kill. Gives how many were.
fn interrupted_game(random: &mut Rng) -> usize {
    let (homes, proxy) = ([Home::new(), Home::new()], Proxy::default());
    let address = proxy.listen();
    let start = |side: usize| match side {
        0 => {
            let (host, place) = Console::host(&homes[0], SMALL);
            *proxy.host.lock().unwrap() = place;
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
            2 => proxy.cut(),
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
        homes.iter().all(|home| !records(home).is_empty())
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
