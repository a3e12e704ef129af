//! What earlier releases wrote opens whole. The files under `v0.1.0` and `format-2` are their own
//! output.

use gomoku_console::store::{Id, Memory, SaveStatus, Storage};
use gomoku_console::{
    Console, Effect, GameState, PlayerKind, Puzzle, PuzzleProgress, Seat, Settings, Store,
    Termination, save_format,
};
use gomoku_engine::{Level, Procedure, Rule, Style};

use crate::Sandbox;

fn copy_of(release: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("cp -R '{}/tests/files/{release}/.' .", env!("CARGO_MANIFEST_DIR")));
    sandbox
}

fn released() -> Sandbox {
    copy_of("v0.1.0")
}

/// The text after reading it as a `T` and writing it again.
fn rewritten<T: save_format::Stored>(text: &str) -> String {
    save_format::encode(&save_format::decode::<T>(text).unwrap())
}

#[test]
fn its_games_settings_and_puzzles_keep_every_value() {
    let sandbox = released();
    let game = |name| save_format::decode::<GameState>(&sandbox.read(name)).unwrap();
    let unfinished = game("home/game.json");
    assert_eq!(
        (unfinished.game.rules().rule(), unfinished.clock.used_ms),
        (Rule::Standard, [320, 700])
    );
    let PlayerKind::Computer(computer) = unfinished.player(Seat::Second) else {
        panic!("a person")
    };
    assert_eq!((computer.level, computer.style), (Level::Club, Style::Attacking));
    assert_eq!(game("home/games/0001.json").winner(), Some(Seat::First));
    assert_eq!(game("home/games/0002.json").termination, Some(Termination::Resigned(Seat::First)));
    assert_eq!(game("home/games/0003.json").game.to_string(), "t20a1j10");
    let settings: Settings = save_format::decode(&sandbox.read("home/settings.json")).unwrap();
    assert_eq!(
        (settings.rules.size(), settings.rules.rule(), settings.opening),
        (13, Rule::Standard, Some(Procedure::Swap2))
    );
    assert!(settings.fabric && !settings.demo);
    let progress: PuzzleProgress = save_format::decode(&sandbox.read("home/puzzles.json")).unwrap();
    assert_eq!(Puzzle::all().iter().filter(|puzzle| puzzle.is_solved(&progress)).count(), 1);
}

/// That file is the output of the last release that had no FPGA switch and no demo mode.
#[test]
fn settings_of_format_2_keep_every_value_and_gain_the_defaults() {
    let text = include_str!("format-2/settings.json");
    let mut expected: serde_json::Value = text.parse().unwrap();
    (expected["fabric"], expected["demo"]) = (true.into(), false.into());
    let written: serde_json::Value = rewritten::<Settings>(text).parse().unwrap();
    let is_kept = |(key, _): &(&String, _)| !["version", "friend"].contains(&&key[..]);
    for (key, value) in expected.as_object().unwrap().iter().filter(is_kept) {
        assert_eq!(written[key], *value, "{key}");
    }
}

#[test]
fn its_folder_plays_on_with_no_warning_and_no_listed_game_changed() {
    let sandbox = released();
    let kept = || sandbox.run("cat home/settings.json home/puzzles.json home/games/000[123].*").0;
    let before = kept();
    let (events, said) = sandbox.play("--resume --nodes 100", "a1");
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
    let sandbox = released();
    for (file, rule, win, result, games) in [
        ("home/games/0001.sgf", "renju", 5, "black", 1),
        ("home/games/0002.sgf", "freestyle", 4, "white", 1),
        ("match.sgf", "freestyle", 5, "draw", 2),
        ("unfinished.psq", "renju", 5, "ongoing", 1),
    ] {
        let shown = sandbox.json(&format!("gomoku show {file}"));
        let found = ["rule", "win", "result", "games"].map(|key| shown[key].clone());
        assert_eq!(found, [rule.into(), win.into(), result.into(), serde_json::json!(games)]);
    }
}

#[test]
fn its_weights_are_the_ones_that_play() {
    let sandbox = released();
    for (weights, position) in
        [("freestyle.weights", "h8i9j8i8"), ("run/best.weights", "d4c3 --size 7 --win 4")]
    {
        let score = |weights| {
            sandbox.json(&format!("gomoku best {position} --depth 1 --weights {weights}"))["score"]
                .take()
        };
        assert_ne!(score(weights), score("zero"), "{weights}");
    }
}

#[test]
fn its_training_run_goes_on_from_where_it_stopped() {
    let sandbox = released();
    let curve = sandbox.read("run/curve.csv");
    let report = sandbox.json("gomoku train --out run --games 60 --nodes 50 --size 7 --win 4");
    assert_eq!((&report["games"], &report["seed"]), (&60.into(), &1.into()));
    let longer = sandbox.read("run/curve.csv");
    assert!(longer.starts_with(&curve) && longer.len() > curve.len(), "{longer}");
}

#[test]
fn a_swap2_of_format_1_is_written_as_it_was_read_and_plays_on() {
    for (opening, moves, script) in [("three", "h8j8g7", "a"), ("five", "h8j8g7i9", "a1 a")] {
        let sandbox = released();
        let mut game: serde_json::Value = sandbox.read("home/game.json").parse().unwrap();
        (game["opening"], game["game"]["moves"]) = (opening.into(), moves.into());
        game["players"][1] = "person".into();
        assert!(rewritten::<GameState>(&game.to_string()).contains(&format!("\"{opening}\"")));
        sandbox.write("home/game.json", game.to_string());
        sandbox.play("--resume", script);
        assert!(sandbox.read("home/games/0004.json").contains("\"done\""), "{opening}");
    }
}

/// A released folder's values, under the names that `rename` gives them.
fn values_of(release: &str, rename: fn(&str) -> String) -> Memory {
    let (sandbox, storage) = (copy_of(release), Memory::default());
    for name in sandbox.run("cd home; find * -type f").0.lines() {
        storage.insert(&rename(name), sandbox.read(&format!("home/{name}")));
    }
    storage
}

/// Every game with its owners, every series, and every player with their record.
fn contents(storage: &Memory) -> String {
    let mut store = Store::load(storage.snapshot());
    let game = |id| GameState { id: None, ..store.game(id).unwrap() };
    let games: Vec<_> = Store::load(storage.snapshot()).ids().into_iter().map(game).collect();
    let unfinished = store.unfinished().map(|state| state.game);
    let players = store.profiles().players.iter().map(|it| (it, store.record(it)));
    format!(
        "{games:?} {unfinished:?} {:?} {:?}",
        Vec::from_iter(players),
        Vec::from_iter(store.series())
    )
}

/// Starts a console, and does its first `count` puts. Says whether those were all.
fn migrate(storage: &Memory, count: usize) -> bool {
    let (mut console, mut done) = (Console::new(Store::load(storage.clone()), 1), 0);
    while console.store().status() != SaveStatus::Saved {
        for effect in console.effects() {
            let Effect::Put(put) = effect else { panic!("{effect:?}") };
            if done == count {
                return false;
            }
            storage.put(&put);
            console.answer_put(put.id, Ok(()));
            done += 1;
        }
    }
    true
}

#[test]
fn a_migration_that_is_killed_after_any_put_loses_and_repeats_nothing() {
    let as_in_a_browser = |name: &str| name.replace("games/", "games/00");
    for (release, rename) in [
        ("v0.1.0", str::to_owned as fn(&str) -> String),
        ("format-2", str::to_owned),
        ("format-2", as_in_a_browser),
    ] {
        let expected = contents(&values_of(release, rename));
        for count in 0.. {
            let storage = values_of(release, rename);
            let is_whole = migrate(&storage, count);
            assert!(migrate(&storage, usize::MAX) && migrate(&storage, 0));
            assert_eq!(contents(&storage), expected, "{release}, {count}");
            assert!(
                storage.stamp("game.json").is_none() && storage.stamp("network.json").is_none()
            );
            if is_whole {
                assert!(count >= 2);
                break;
            }
        }
    }
}

#[test]
fn format_2_keeps_its_games_records_series_and_second_player() {
    let storage = values_of("format-2", str::to_owned);
    let old = |name| save_format::decode::<GameState>(&storage.text(name).unwrap()).unwrap();
    let games = ["game.json", "games/0002.json", "games/0001.json"].map(old);
    let series = save_format::decode(&storage.text("network.json").unwrap()).unwrap();
    migrate(&storage, usize::MAX);
    let mut store = Store::load(storage);
    let [mia, dad] = &store.profiles().players.clone()[..] else { panic!("two players") };
    assert_eq!([mia, dad].map(|player| store.record(player)), [[1, 0, 1], [0, 0, 1]]);
    assert_eq!((store.settings().friend, store.series().next()), (Some(dad.id), Some(&series)));
    assert_eq!(store.ids(), [3, 2, 1].map(|number| Id::Game(number, 4)));
    for (id, old) in store.ids().into_iter().zip(games) {
        let owners = [Some(mia.id), old.series.is_none().then_some(dad.id)];
        assert_eq!(store.game(id), Some(GameState { id: Some(id), owners, ..old }));
    }
}

#[test]
fn a_folder_of_format_2_plays_on_with_its_players_and_no_warning() {
    let sandbox = copy_of("format-2");
    let (screens, _) = sandbox.run("echo row players a | gomoku play --video model");
    assert!(screens.contains("Won 1, drawn 0, lost 1") && screens.contains("1 of 80"), "{screens}");
    let (events, said) = sandbox.play("--resume", "a");
    assert!(events.starts_with(r#"{"event":"resume","position":"h8i9g8g10"}"#), "{events}");
    assert_eq!(said, "");
    assert!(sandbox.read("home/games/0003.json").contains("Dad"));
}

#[test]
fn a_shard_and_the_network_that_was_fitted_to_it_are_read_whole() {
    let sandbox = copy_of("format-2");
    let text = sandbox.read("network.weights");
    assert_eq!(text.parse::<gomoku_engine::Weights>().unwrap().to_string(), text);
    let (printed, _) = sandbox.run("gomoku train --out fit --shards shards --epochs 1");
    assert!(printed.contains("124 positions of 6 games"), "{printed}");
}
