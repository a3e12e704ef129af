//! Thinking time is charged once, whatever interrupts it.

use gomoku_console::{Effect, Reply, Settings, Task, TimeControl};
use gomoku_engine::Procedure;

use crate::harness::Harness;

fn timed(increment: u8) -> Settings {
    Settings { clock: Some(TimeControl { minutes: 1, increment }), ..Settings::default() }
}

fn clocks(test: &Harness) -> Vec<String> {
    test.cards().into_iter().map(|card| card.clock).collect()
}

/// The console after a crash, back in its game.
fn reloaded(test: &Harness) -> Harness {
    let mut test = test.restarted();
    assert!(test.console.resume());
    test
}

#[test]
fn a_paused_game_comes_back_paused_and_one_that_was_left_goes_on() {
    let mut test = Harness::new(timed(0));
    test.script("@play_a_friend a a h8");
    test.wait(10_000);
    test.script("start");
    let mut test = reloaded(&test);
    test.wait(600_000);
    assert_eq!((test.console.screen(), test.result()), ("pause", None));
    assert_eq!(clocks(&test), ["1:00", "0:50"]);
    test.script("@save a");
    assert_eq!(reloaded(&test).console.screen(), "game");
}

#[test]
fn a_crash_gives_none_of_the_turn_back_and_a_page_opens_the_game_paused() {
    let mut test = Harness::new(timed(0));
    test.script("@play_a_friend a a h8");
    test.wait(20_000);
    let mut test = reloaded(&test);
    test.console.stop_clock();
    test.wait(600_000);
    assert_eq!(clocks(&test), ["1:00", "0:40"]);
}

#[test]
fn time_that_was_earned_stays_through_take_backs_and_is_earned_once() {
    let mut test = Harness::new(timed(30));
    test.script("@play_a_friend a a h8 i9");
    test.wait(62_000);
    let before = clocks(&test);
    assert_eq!(before, ["0:28", "1:30"]);
    test.script("b b");
    test.wait(100);
    assert_eq!((test.result(), clocks(&test)), (None, before.clone()));
    assert_eq!(clocks(&reloaded(&test)), before);
    test.script("x x");
    assert_eq!(clocks(&test), before);
    test.script("j10");
    assert_eq!(clocks(&test), ["0:58", "1:30"]);
}

#[test]
fn a_swap_moves_no_time_between_the_players() {
    for choice in ["@take_black", "@take_white"] {
        let mut test = Harness::new(Settings { opening: Some(Procedure::Swap2), ..timed(30) });
        test.script("@play_a_friend a a h8h9h10");
        assert_eq!(clocks(&test), ["2:30", "1:00"]);
        test.script(&format!("{choice} a"));
        assert_eq!(clocks(&test), ["2:30", "1:00"], "{choice}");
    }
}

#[test]
fn the_computer_pays_only_for_the_search_that_gives_its_move() {
    let mut test = Harness::new(timed(0));
    test.stalled = true;
    test.script("a a h8");
    for _ in 0..32 {
        test.wait(3000);
        assert_eq!(clocks(&test)[1], "0:57");
        test.script("start b");
    }
    test.wait(2000);
    let search = test.effects.iter().rev().find_map(|effect| match effect {
        Effect::Start(id, Task::Move(..)) => Some(*id),
        _ => None,
    });
    test.console.reply(search.unwrap(), Reply::Acts(vec!["a1".parse().unwrap()]));
    test.settle();
    assert_eq!(test.unfinished().unwrap().clock.used_ms[1], 2000);
}

#[test]
fn a_draw_offer_in_an_opening_is_answered_and_the_clock_goes_on() {
    let side = gomoku_console::Side::White;
    let mut test = Harness::new(Settings { side, opening: Some(Procedure::Swap2), ..timed(0) });
    test.script("a a start @offer a");
    assert!(test.console.screen() == "swap2" && test.shows("declines"));
    test.wait(10_000);
    assert_eq!(clocks(&test)[0], "0:50");
}

#[test]
fn a_pause_during_an_openings_choice_saves_the_time() {
    let mut test =
        Harness::new(Settings { opening: Some(Procedure::Swap2), ..Settings::default() });
    test.script("@play_a_friend a a h8h9h10");
    test.wait(10_000);
    test.script("start");
    assert!(test.unfinished().unwrap().clock.used_ms[1] >= 10_000);
}

#[test]
fn an_engine_that_never_answers_costs_nobody_time() {
    for words in ["a a h8", "a a h8 b start @offer a"] {
        let mut test = Harness::new(timed(0));
        test.stalled = true;
        test.script(words);
        test.wait(600_000);
        test.script("start");
        assert_eq!((test.result(), clocks(&test)), (None, vec!["1:00".to_owned(); 2]), "{words}");
    }
}
