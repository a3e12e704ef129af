//! Demo mode.

use gomoku_console::{Exit, Settings, TimeControl};
use gomoku_input::Input;

use crate::harness::Harness;

const MINUTE: u64 = 60_000;

fn demo(minutes: Option<u8>) -> Harness {
    let clock = minutes.map(|minutes| TimeControl { minutes, increment: 0 });
    Harness::new(Settings { demo: true, clock, ..Settings::default() })
}

#[test]
fn it_hides_switch_off_and_without_it_nothing_is_abandoned() {
    let mut test = demo(None);
    test.console.offer_exit(Exit::PowerOff);
    assert!(!test.shows("Switch off"));
    test.script("@options a @demo a b");
    assert!(test.shows("Switch off"));
    test.script("@play_a_friend a a h8");
    test.wait(60 * MINUTE);
    assert_eq!(test.console.screen(), "game");
}

#[test]
fn two_minutes_after_the_last_press_the_title_offers_the_game() {
    for deeper in ["up", "start", "start @options a", "start @analyse a"] {
        let mut test = demo(None);
        test.script("@play_a_friend a a h8 i9");
        test.wait(MINUTE);
        test.script(deeper);
        test.wait(2 * MINUTE - 1);
        assert_ne!(test.console.screen(), "title");
        test.wait(1);
        assert_eq!(test.console.screen(), "title");
        test.script("a");
        assert_eq!((test.console.screen(), test.position()), ("game", "h8i9".into()));
    }
}

#[test]
fn a_timed_game_is_kept_with_the_time_that_it_had_at_the_last_press() {
    // The shorter clock would run out before the two minutes do.
    for (minutes, left) in [(3, "2:50"), (1, "0:50")] {
        let mut test = demo(Some(minutes));
        test.script("@play_a_friend a a");
        test.console.input(Input::Typed("h8".parse().unwrap()));
        test.wait(10_000);
        test.script("up");
        // The title's own demo must not finish a game.
        test.stalled = true;
        test.wait(2 * MINUTE);
        assert_eq!(test.result(), None);
        assert_eq!(test.unfinished().unwrap().clock.used_ms, [0, 10_000]);
        if test.console.screen() == "demo" {
            test.script("b");
        }
        test.script("@continue a");
        assert_eq!(test.cards()[1].clock, left);
    }
}

#[test]
fn somebody_who_is_there_can_still_lose_on_time() {
    let mut test = demo(Some(1));
    test.script("@play_a_friend a a h8");
    test.wait(45_000);
    test.script("up");
    test.wait(20_000);
    assert_eq!(test.result().unwrap(), "black");
}

#[test]
fn waiting_for_the_computer_or_for_training_is_not_absence() {
    for (start, screen) in [("@play_the a a", "game"), ("@train a", "train")] {
        let mut test = demo(None);
        test.script(start);
        test.stalled = true;
        test.script("a");
        test.wait(10 * MINUTE);
        assert_eq!(test.console.screen(), screen);
    }
}
