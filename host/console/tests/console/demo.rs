//! Demo mode.

use gomoku_console::{Effect, Exit, Input, Keep, Settings, TimeControl};

use crate::rig::Rig;

const MINUTE: u64 = 60_000;

fn demo(minutes: Option<u8>) -> Rig {
    let clock = minutes.map(|minutes| TimeControl { minutes, increment: 0 });
    Rig::new(Settings { demo: true, clock, ..Settings::default() })
}

#[test]
fn it_hides_switch_off_and_without_it_nothing_is_abandoned() {
    let mut rig = demo(None);
    rig.console.offer_exit(Exit::PowerOff);
    assert!(!rig.says("Switch off"));
    rig.script("@options a @demo a b");
    assert!(rig.says("Switch off"));
    rig.script("@play_a_friend a a h8");
    rig.wait(60 * MINUTE);
    assert_eq!(rig.console.screen(), "game");
}

#[test]
fn two_minutes_after_the_last_press_the_title_offers_the_game() {
    for deeper in ["up", "start", "start @options a", "start @analyse a"] {
        let mut rig = demo(None);
        rig.script("@play_a_friend a a h8 i9");
        rig.wait(MINUTE);
        rig.script(deeper);
        rig.wait(2 * MINUTE - 1);
        assert_ne!(rig.console.screen(), "title");
        rig.wait(1);
        assert_eq!(rig.console.screen(), "title");
        rig.script("a");
        assert_eq!((rig.console.screen(), rig.position()), ("game", "h8i9".into()));
    }
}

#[test]
fn a_timed_game_is_kept_with_the_time_that_it_had_at_the_last_press() {
    // The shorter clock would run out before the two minutes do.
    for (minutes, left) in [(3, "2:50"), (1, "0:50")] {
        let mut rig = demo(Some(minutes));
        rig.script("@play_a_friend a a");
        rig.console.input(Input::Typed("h8".parse().unwrap()));
        rig.wait(10_000);
        rig.script("up");
        // The title's own demo must not finish a game.
        rig.stalled = true;
        rig.wait(2 * MINUTE);
        assert_eq!(rig.result(), None);
        let kept = rig.effects.iter().rev().find_map(|effect| match effect {
            Effect::Keep(Keep::Unfinished(contest)) => contest.as_ref(),
            _ => None,
        });
        assert_eq!(kept.unwrap().used_ms, [0, 10_000]);
        if rig.console.screen() == "demo" {
            rig.script("b");
        }
        rig.script("@continue a");
        assert_eq!(rig.cards()[1].clock, left);
    }
}

#[test]
fn somebody_who_is_there_can_still_lose_on_time() {
    let mut rig = demo(Some(1));
    rig.script("@play_a_friend a a h8");
    rig.wait(45_000);
    rig.script("up");
    rig.wait(20_000);
    assert_eq!(rig.result().unwrap(), "black");
}

#[test]
fn waiting_for_the_computer_or_for_training_is_not_absence() {
    for (start, screen) in [("@play_the a a", "game"), ("@train a", "train")] {
        let mut rig = demo(None);
        rig.script(start);
        rig.stalled = true;
        rig.script("a");
        rig.wait(10 * MINUTE);
        assert_eq!(rig.console.screen(), screen);
    }
}
