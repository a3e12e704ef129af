//! What version 0.1.0 wrote opens whole. The files under `v0.1.0` are that program's own output.

use gomoku_console::{Contest, PlayerKind, Progress, Puzzle, Seat, Settings, Stoppage, stored};
use gomoku_engine::{Level, Rule, Style};

use crate::Desk;

fn released() -> Desk {
    let desk = Desk::new();
    desk.run(&format!("cp -R '{}/tests/files/v0.1.0/.' .", env!("CARGO_MANIFEST_DIR")));
    desk
}

#[test]
fn its_games_settings_and_puzzles_keep_every_value() {
    let desk = released();
    let game = |name| stored::decode::<Contest>(&desk.read(name)).unwrap();
    let unfinished = game("home/game.json");
    assert_eq!((unfinished.game.rules().rule(), unfinished.used_ms), (Rule::Standard, [320, 700]));
    let PlayerKind::Computer(computer) = unfinished.player(Seat::Second) else {
        panic!("a person")
    };
    assert_eq!((computer.level, computer.style), (Level::Club, Style::Attacking));
    assert_eq!(game("home/games/0001.json").winner(), Some(Seat::First));
    assert_eq!(game("home/games/0002.json").stoppage, Some(Stoppage::Resigned(Seat::First)));
    assert_eq!(game("home/games/0003.json").game.to_string(), "t20a1j10");
    let settings: Settings = stored::decode(&desk.read("home/settings.json")).unwrap();
    assert_eq!(
        (settings.rules.size(), settings.rules.rule(), settings.swap2),
        (13, Rule::Standard, true)
    );
    assert!(settings.fabric && !settings.demo);
    let progress: Progress = stored::decode(&desk.read("home/puzzles.json")).unwrap();
    assert_eq!(Puzzle::all().iter().filter(|puzzle| puzzle.is_solved(&progress)).count(), 1);
}

/// That file is the output of the last release that had no FPGA switch and no demo mode.
#[test]
fn settings_of_format_2_keep_every_value_and_gain_the_defaults() {
    let text = include_str!("format-2/settings.json");
    let mut expected: serde_json::Value = text.parse().unwrap();
    (expected["fabric"], expected["demo"]) = (true.into(), false.into());
    let rewritten = stored::encode(&stored::decode::<Settings>(text).unwrap());
    assert_eq!(rewritten.parse::<serde_json::Value>().unwrap(), expected);
}

#[test]
fn its_folder_plays_on_with_no_warning_and_no_file_changed() {
    let desk = released();
    let kept = || desk.run("cat home/settings.json home/puzzles.json home/games/*").0;
    let before = kept();
    let (events, said) = desk.play("--resume --nodes 100", "a1");
    assert!(events.starts_with(r#"{"event":"resume","position":"h8j8g7i9"}"#), "{events}");
    assert_eq!((events.matches("\"move\"").count(), said.as_str()), (2, ""));
    assert_eq!(kept(), before);
}

#[test]
fn its_saves_become_the_first_players() {
    let (screens, _) = released().run("echo row players a | gomoku play --video model");
    assert!(
        screens.contains("Won 1, drawn 0, lost 1") && screens.contains("1 of 80 puzzles"),
        "{screens}"
    );
}

#[test]
fn its_game_files_keep_their_rules_and_results() {
    let desk = released();
    for (file, rule, win, result, games) in [
        ("home/games/0001.sgf", "renju", 5, "black", 1),
        ("home/games/0002.sgf", "freestyle", 4, "white", 1),
        ("match.sgf", "freestyle", 5, "draw", 2),
        ("unfinished.psq", "renju", 5, "ongoing", 1),
    ] {
        let shown = desk.json(&format!("gomoku show {file}"));
        let found = ["rule", "win", "result", "games"].map(|key| shown[key].clone());
        assert_eq!(found, [rule.into(), win.into(), result.into(), serde_json::json!(games)]);
    }
}

#[test]
fn its_weights_are_the_ones_that_play() {
    let desk = released();
    for (weights, position) in
        [("freestyle.weights", "h8i9j8i8"), ("run/best.weights", "d4c3 --size 7 --win 4")]
    {
        let score = |weights| {
            desk.json(&format!("gomoku best {position} --depth 1 --weights {weights}"))["score"]
                .take()
        };
        assert_ne!(score(weights), score("zero"), "{weights}");
    }
}

#[test]
fn its_training_run_goes_on_from_where_it_stopped() {
    let desk = released();
    let curve = desk.read("run/curve.csv");
    let report = desk.json("gomoku train --out run --games 60 --nodes 50 --size 7 --win 4");
    assert_eq!((&report["games"], &report["seed"]), (&60.into(), &1.into()));
    let longer = desk.read("run/curve.csv");
    assert!(longer.starts_with(&curve) && longer.len() > curve.len(), "{longer}");
}
