//! Nothing is lost, nothing is counted twice, and nothing is called saved until it is.

use gomoku_console::store::{Id, Memory, SaveStatus, Storage};
use gomoku_console::view::Mark;
use gomoku_console::{Effect, Exit, Opponent, Settings, Store, TimeControl};
use gomoku_engine::{Level, Stone};
use gomoku_records::{Collection, Opened, RuleChoice};

use crate::harness::Harness;

const BLACK_WINS: &str = "h8a1i8a2j8a3k8a4l8";
const RESIGN: &str = "start @resign a @resign a";
const LEAVE: &str = "start @save a";

fn new() -> Harness {
    Harness::new(Settings::default())
}

/// The moves of each stored game, the latest first.
fn games(test: &Harness) -> Vec<String> {
    let mut store = test.stored();
    let ids = store.ids().into_iter().filter(|id| matches!(id, Id::Game(..)));
    ids.map(|id| store.game(id).unwrap().game.to_string()).collect()
}

fn records(test: &Harness) -> Vec<[u64; 3]> {
    let store = test.stored();
    store.profiles().players.iter().map(|player| store.record(player)).collect()
}

fn rows(test: &Harness) -> Vec<String> {
    let view = test.console.view();
    let rows = view.menu().map_or(&[][..], |menu| menu.0);
    rows.iter().map(|row| format!("{} {}", row.label, row.value).trim().to_owned()).collect()
}

fn analysis(test: &Harness) -> Opened {
    let text = test.storage.text("games/analysis-1.sgf").unwrap();
    Collection::of_text(&text).unwrap().open(0, RuleChoice::default()).unwrap()
}

fn with_file(name: &str, bytes: impl AsRef<[u8]>) -> Harness {
    let storage = Memory::default();
    storage.insert(&format!("games/{name}"), bytes);
    let mut test = Harness::on(storage);
    test.script("@your a");
    test
}

#[test]
fn a_game_played_from_the_analysis_of_another_leaves_both_once() {
    let mut test = Harness::playing(Opponent::Friend, "");
    test.script(&format!("h8i9j10 start @analyse a start @play_from a c3 {LEAVE}"));
    test.console.shut_down();
    test.settle();
    let [first, second] = &games(&test)[..] else { panic!("{:?}", games(&test)) };
    assert!(first == "h8i9j10" && second.starts_with("h8i9j10c3"));
}

#[test]
fn an_analysis_is_saved_as_it_changes_and_comes_back_where_it_was() {
    let mut test = new();
    test.script("@analysis a h8i9 b g7");
    assert_eq!(
        (test.reloaded().console.screen(), test.reloaded().position()),
        ("analysis", "h8g7".into())
    );
    let mut next = test.restarted();
    assert_eq!(rows(&next)[0], "Continue analysis");
    next.script("a g8 start @save a start @save a");
    assert!(next.shows("Saved in Your games as analysis-1.sgf"));
    next.script("start @leave a @your a y x x j10 start @leave a");
    assert_eq!(rows(&next), ["Analysis 1"]);
    assert_eq!(analysis(&next).record.game.to_string(), "h8i9j10");
    assert!(!next.restarted().shows("Continue"));
}

#[test]
fn nothing_is_called_saved_until_it_is() {
    let mut test = new();
    test.console.offer_exit(Exit::Quit);
    test.holds_puts = true;
    test.script("@analysis a h8 start @save a");
    assert!(!test.shows("Saved"));
    test.script("start @leave a");
    assert!(test.shows("Leave?") && test.shows("Saving..."));

    test.holds_puts = false;
    test.fails = Box::new(|_| true);
    test.script("@save a");
    assert!(test.shows("Leave?") && test.shows("not saved: the card is full"));
    test.script("@just_leave a");
    assert!(test.shows("Some changes are not saved"));
    test.script("@your a");
    assert_eq!(rows(&test), ["Analysis 1"], "it is still in memory");
    test.script("b @quit a");
    assert!(test.shows("not saved") && !test.shows("are saved"));
    assert_eq!(test.effects.iter().filter(|it| matches!(it, Effect::Warning(_))).count(), 1);

    test.fails = Box::new(|_| false);
    test.wait(10_000);
    assert!(test.shows("Your games and puzzles are saved"));
    assert_eq!(analysis(&test).record.game.to_string(), "h8");
}

#[test]
fn the_editor_undoes_one_stone_at_a_time_and_survives_a_reload() {
    let mut test = new();
    test.script("@analysis a start @set_up a c3d4e5 y b b");
    assert_eq!((test.console.screen(), test.position().as_str()), ("editor", "c3d4//b"));
    let next = test.reloaded();
    assert_eq!((next.console.screen(), next.position().as_str()), ("editor", "c3d4//b"));
    test.script("b b b");
    assert_eq!((test.console.screen(), test.position().as_str()), ("analysis", ""));
}

#[test]
fn delete_from_here_is_undone_in_its_place_with_the_result() {
    let mut test = with_file("a.sgf", "(;SZ[15]RE[B+R];B[hh](;W[ig];B[jh])(;W[hg]))");
    test.script("y x x start @delete a");
    assert_eq!(analysis(&test).record.game.to_string(), "h8h9");
    assert_eq!(analysis(&test).record.outcome(), None);
    test.script("a1 start @undo a");
    let Opened { record, tree, .. } = analysis(&test);
    assert_eq!((test.position().as_str(), record.game.to_string().as_str()), ("h8i9", "h8i9j8"));
    assert!(record.ruling.is_some() && tree.to_sgf().contains("W[ao]"));
}

#[test]
fn what_was_played_stays_the_main_line() {
    // White ignores an open three, and resigns.
    let played = "(;SZ[15]RE[B+R];B[hh];W[aa];B[ih];W[ac];B[jh];W[oo])";
    for words in ["a y start @save a", "y x x x x x x k8", "y x x x x x x y x"] {
        let mut test = with_file("lost.sgf", played);
        test.script(words);
        let Opened { record, tree, .. } = analysis(&test);
        assert_eq!(record.game.to_string(), "h8a15i8a13j8o1", "{words}");
        assert!(tree.has_variations() && record.ruling.is_some(), "{words}");
    }
}

#[test]
fn stones_that_are_set_up_make_a_marked_branch() {
    for steps in ["x", "x x x"] {
        let mut test = with_file("a.sgf", "(;SZ[15]RE[B+R];B[hh];W[ig];B[jh])");
        test.script(&format!("y {steps} start @set_up a c3 start"));
        assert!(test.shows("A set-up position"));
        assert_eq!(analysis(&test).record.game.to_string(), "h8i9j8");
        let mut next = test.restarted();
        next.script(&format!("@your a y {steps}"));
        let mark = ("c3".parse().unwrap(), Mark::Proposal(Stone::Black));
        assert!(next.shows("A set-up branches off") && next.board().marks.contains(&mark));
        next.script("start @show_set-up a");
        assert_eq!(next.position(), test.position());
    }
}

#[test]
fn a_puzzle_a_lesson_and_a_game_with_no_stone_go_on_after_a_reload() {
    for (words, screen) in [
        ("@puzzles a @15. a a1 a3", "puzzle"),
        ("@lessons a a g5 a e2 a", "lesson"),
        ("@play_a_friend a @board left x", "game"),
    ] {
        let mut test = Harness::playing(Opponent::Friend, "");
        test.script(&format!("c3 {LEAVE} {words}"));
        let next = test.reloaded();
        assert_eq!((test.console.screen(), next.console.screen()), (screen, screen));
        assert_eq!(next.board().game, test.board().game);
        assert_eq!(games(&next), ["c3"]);
    }
}

#[test]
fn a_rematch_keeps_the_score_before_its_first_stone() {
    let mut test = Harness::playing(Opponent::Friend, "");
    test.script(&format!("{BLACK_WINS} a {BLACK_WINS} a {BLACK_WINS} a"));
    let wins = |test: &Harness| Vec::from_iter(test.cards().iter().map(|card| card.wins));
    assert_eq!(wins(&test.reloaded()), [2, 1]);
    test.script(&format!("{LEAVE} @continue a"));
    assert_eq!((wins(&test), test.stones()), (vec![2, 1], 0));
}

#[test]
fn a_game_that_is_taken_up_again_is_one_game_counted_once() {
    let settings = Settings { level: Level::Club, ..Settings::default() };
    let mut test = Harness::playing_with(settings, Opponent::Computer, "g8h8a1i8a3j8a5k8");
    test.script("o15 @take_back a");
    assert_eq!(records(&test), [[0; 3]]);
    assert_eq!(test.storage.text("games/0001.sgf"), None);
    test.script("o14");
    assert_eq!((games(&test).len(), records(&test)), (1, vec![[0, 0, 1]]));
    assert!(test.storage.text("games/0001.sgf").unwrap().contains("B[ob]"));

    let mut test = Harness::playing(Opponent::Friend, "");
    test.script(&format!("h8a1i8a2j8a3k8a4 {LEAVE} @play_a_friend a a c3 {LEAVE}"));
    test.script("@your a @game_1 x l8 @leave a @your a");
    assert_eq!(rows(&test), ["Game 1 Black won", "Game 2 Unfinished"]);
    assert_eq!(records(&test), [[1, 0, 0]]);
}

#[test]
fn games_belong_to_players_whatever_they_are_called() {
    let mut test = new();
    test.script(&format!("@players a x \"Ann start b @play_the a a h8 {LEAVE}"));
    test.script("@players a x \"ie start @new a \"Bob start b");
    assert!(!test.shows("Continue"));
    let mut test = test.reloaded();
    assert_eq!(test.console.screen(), "title", "Bob is not put into Ann's game");
    test.script(&format!("@players a @annie a @continue a {RESIGN} @leave a @your a"));
    assert_eq!(rows(&test), ["Game 1 You lost"]);
    assert_eq!(records(&test), [[0, 0, 1], [0; 3]]);

    test.script("b @players a @bob a @your a");
    assert_eq!(rows(&test), ["Others' games"]);
    test.script("a");
    assert!(rows(&test) == ["Game 1 Annie lost"] && test.shows("Annie (black)"));
    test.script("start");
    assert_eq!(rows(&test), ["Back"], "it is not Bob's to delete");
}

#[test]
fn a_newcomer_inherits_nothing_and_a_removal_can_be_undone() {
    let mut test = new();
    test.script(&format!("@players a @new a \"Ann start b @play_the a a h8 {RESIGN} a c3 {LEAVE}"));
    test.script("@players a @ann y @remove a");
    let mut next = test.restarted();
    next.script("@players a @new a \"Ann start b");
    assert!(!next.shows("Continue") && records(&next) == [[0; 3]; 2]);
    test.script("@undo a b");
    assert!(test.shows("Continue") && records(&test) == [[0; 3], [0, 0, 1]]);
}

#[test]
fn the_second_player_stays_chosen_when_renamed() {
    let mut test = new();
    test.script("@players a @new a \"Bo start @player_1 a @play_a_friend a @second right b");
    test.script("@players a @bo x \"b start b @play_a_friend a");
    assert!(rows(&test).contains(&"Second player Bob".into()));
    test.script(&format!("a {BLACK_WINS}"));
    assert_eq!(records(&test), [[1, 0, 0], [0, 0, 1]]);
}

#[test]
fn watching_the_computer_has_a_level_of_its_own() {
    let mut test = new();
    test.script("@watch a @level right right b");
    let mut test = test.restarted();
    assert_eq!(test.stored().player().level, Level::Two);
    test.script("@watch a");
    assert!(rows(&test).contains(&"Level 4, beginner".into()));
    test.script("b @play_the a");
    assert!(rows(&test).contains(&"Level 2".into()));
}

#[test]
fn a_resignation_before_any_stone_is_in_the_series_the_list_and_the_record() {
    let mut test = new();
    test.script(&format!("a a {RESIGN}"));
    assert!(test.shows(r#"[("You", 0), ("Computer", 1)]"#));
    assert_eq!((games(&test).len(), records(&test)), (1, vec![[0, 0, 1]]));
}

#[test]
fn redo_survives_a_reload() {
    let mut test = Harness::playing(Opponent::Friend, "");
    test.script("h8i9j10 b b");
    let mut next = test.reloaded();
    next.script("x x");
    assert_eq!(next.position(), "h8i9j10");
}

#[test]
fn the_options_of_a_run_last_for_that_run() {
    let storage = Memory::default();
    let mut store = Store::load(storage.clone());
    let settings = store.run_settings();
    (settings.level, settings.serious) = (Level::Master, true);
    settings.clock = Some(TimeControl { minutes: 1, increment: 0 });
    settings.rules =
        RuleChoice { size: Some(9), ..RuleChoice::default() }.over(settings.rules).unwrap();
    let mut test = Harness::on(storage);
    test.console = gomoku_console::Console::new(store, 1);
    test.script(
        "@players a @new a \"Ann start b @options a @coach a b @play_the a @rule right @each right",
    );
    assert_eq!(
        (test.console.settings().level, test.console.settings().serious),
        (Level::Master, true)
    );
    let stored = test.stored();
    let rules = RuleChoice { rule: Some(gomoku_engine::Rule::Standard), ..RuleChoice::default() };
    let rules = rules.over(Default::default()).unwrap();
    assert_eq!(*stored.settings(), Settings { coach: true, rules, ..Settings::default() });
    assert!(stored.profiles().players.iter().all(|player| player.level == Level::Two));
}

#[test]
fn a_kill_between_any_two_puts_leaves_a_win_counted_once_with_its_sgf() {
    let mut test = Harness::playing(Opponent::Friend, "");
    test.script("h8a1i8a2j8a3k8a4");
    test.holds_puts = true;
    test.script("l8");
    assert!(test.held.len() >= 2);
    for put in std::mem::take(&mut test.held) {
        test.storage.put(&put);
        let next = test.restarted();
        assert_eq!((games(&next), records(&next)), (vec![BLACK_WINS.into()], vec![[1, 0, 0]]));
        assert!(next.storage.text("games/0001.sgf").unwrap().contains("RE[B+]"));
    }
}

#[test]
fn games_and_analyses_are_renamed_and_deleted_with_undo() {
    let mut test = Harness::playing(Opponent::Friend, "");
    test.script(&format!("{BLACK_WINS} @leave a @analysis a h8 start @leave a @your a"));
    test.script("start @rename a \"Ideas start down start @rename a \"Final start");
    let listed = ["Ideas Analysis", "Final Black won"];
    let mut test = test.restarted();
    test.script("@your a");
    assert_eq!(rows(&test), listed);
    let before = test.storage.list("games", 1);
    test.script("start @delete a start @delete a");
    assert!(test.storage.list("games", 1).is_empty() && records(&test) == [[0; 3]]);
    test.script("start @undo a start @undo a");
    assert_eq!((rows(&test), records(&test)), (listed.map(String::from).into(), vec![[1, 0, 0]]));
    assert_eq!(test.storage.list("games", 1), before);
}

#[test]
fn ones_own_are_listed_before_a_large_file_whose_every_game_can_be_reached() {
    let game = |number| format!("(;SZ[15]PB[B{number}]PW[W];B[hh];W[ig])\n");
    let mut test = with_file("archive.sgf", (1..=5000).map(game).collect::<String>());
    test.script("b @analysis a h8 start @leave a @your a");
    assert_eq!(rows(&test), ["Analysis 1", "archive.sgf 178 kB"]);
    test.script("down a up");
    assert!(test.shows("B5000 v W") && test.shows("game 5000 of 5000"));
}

#[test]
fn the_readers_notes_show_and_the_rule_and_encoding_can_be_chosen() {
    let mut test = with_file("twice.sgf", "(;SZ[15];B[hh];W[ig];B[hh];W[aa])");
    assert!(test.shows("read up to the move before"));
    test.script("start @rule right right right b");
    assert!(test.shows("Renju 15x15"));

    let mut test = with_file("gbk.sgf", b"(;SZ[15]PB[\xce\xe5\xd7\xd3]PW[W];B[hh])");
    assert!(test.shows("garbled") && !test.shows("--encoding"));
    test.script("start @encoding right right b");
    let mut test = test.restarted();
    test.script("@your a");
    assert!(test.shows("五子 v W") && !test.shows("garbled"));
    test.script("y a1");
    assert_eq!(analysis(&test).record.players[0], "五子");
}

#[test]
fn a_file_that_is_opened_twice_is_kept_once() {
    let mut test = new();
    for text in ["(;SZ[15];B[hh])", "(;SZ[15];B[hh])", "(;SZ[15];B[aa])"] {
        test.console.import("../a.sgf", text.as_bytes());
        test.settle();
    }
    let mut test = test.restarted();
    test.script("@your a");
    assert_eq!(rows(&test), ["..-a (2).sgf", "..-a.sgf"]);
    test.script("start @delete a");
    assert_eq!(test.storage.list("games", 2), ["games/opened/..-a.sgf"]);
}

/// Storage that fails the test if a game is read.
struct IndexOnly(Memory);

impl Storage for IndexOnly {
    fn list(&self, folder: &str, depth: usize) -> Vec<String> {
        self.0.list(folder, depth)
    }

    fn stamp(&self, name: &str) -> Option<gomoku_console::store::Stamp> {
        self.0.stamp(name)
    }

    fn get(&self, name: &str) -> std::io::Result<Box<dyn gomoku_console::store::ReadSeek>> {
        assert!(!name.starts_with("games/"), "{name} is read");
        self.0.get(name)
    }
}

#[test]
fn records_come_from_the_index_which_no_edit_can_make_wrong() {
    let mut test = Harness::playing(Opponent::Friend, "");
    test.script(BLACK_WINS);
    let won = test.storage.text("games/0001.json").unwrap();
    (2..=100).for_each(|number| test.storage.insert(&format!("games/{number:04}.json"), &won));
    let test = test.restarted();
    let store = Store::load(IndexOnly(test.storage.clone()));
    assert_eq!((store.record(store.player()), store.status()), ([100, 0, 0], SaveStatus::Saved));

    test.storage.insert("games/0007.json", won.replace("a4l8", "a4"));
    assert_eq!(records(&test), [[99, 0, 0]]);
    test.storage.insert("index.json", "{");
    assert_eq!(records(&test), [[99, 0, 0]]);
}

#[test]
fn a_damaged_value_is_not_replaced_before_its_copy_is_safe() {
    let storage = Memory::default();
    storage.insert("settings.json", "{");
    let mut test = Harness::on(storage);
    test.fails = Box::new(|put| put.name.contains("damaged"));
    test.script("@options a @theme a");
    assert_eq!(test.storage.text("settings.json").unwrap(), "{");
    test.fails = Box::new(|_| false);
    test.wait(10_000);
    assert_eq!(test.storage.text("settings.damaged-1").unwrap(), "{");
    assert_eq!(test.stored().settings(), test.console.settings());
}
