//! Pads, sticks, repeats and the mouse.

use std::time::Duration;

use gomoku_console::{Effect, Opponent, Settings};
use gomoku_input::Source::{Keys, Pad};
use gomoku_input::{Button, Input, Rumble};

use crate::harness::Harness;

fn stick(x: i16, y: i16) -> Input {
    Input::Stick { pad: 0, x, y }
}

#[test]
fn a_held_direction_repeats_after_a_pause_and_stops_at_the_edge() {
    let mut test = Harness::playing(Opponent::Friend, "");
    test.input(Input::Pressed(Keys, Button::Right));
    test.wait(290);
    assert_eq!(test.cursor(), "i8");
    test.wait(100);
    assert_eq!(test.cursor(), "k8");
    test.wait(2000);
    assert_eq!(test.cursor(), "o8");
}

#[test]
fn the_stick_counts_outside_its_dead_zone_and_does_not_chatter() {
    let mut test = Harness::playing(Opponent::Friend, "");
    test.input(stick(11_000, 0));
    assert_eq!(test.cursor(), "h8");
    for x in [12_000, 11_000, 12_000, 11_000] {
        test.input(stick(x, 3000));
    }
    assert_eq!(test.cursor(), "i8");
    test.input(stick(i16::MIN, i16::MIN));
    test.input(stick(0, 0));
    test.wait(1000);
    assert_eq!(test.cursor(), "h9");

    let wide = Settings { dead_zone: 75, ..Settings::default() };
    let mut test = Harness::playing_with(wide, Opponent::Friend, "");
    test.input(stick(20_000, 0));
    assert_eq!(test.cursor(), "h8");
}

#[test]
fn a_flick_whose_end_waited_behind_a_slow_frame_moves_one_step() {
    let mut test = Harness::playing(Opponent::Friend, "");
    test.input(stick(30_000, 0));
    test.console.catch_up(Duration::from_secs(1));
    test.input(stick(0, 0));
    test.console.advance(Duration::from_secs(1));
    assert_eq!(test.cursor(), "i8");
}

#[test]
fn nothing_stays_held_when_a_menu_opens_or_the_pad_is_pulled() {
    for hold in [Input::Pressed(Pad(0), Button::Down), stick(0, 30_000)] {
        for interruption in [Input::Pressed(Pad(0), Button::Start), Input::PadLost(0)] {
            let mut test = Harness::playing(Opponent::Friend, "");
            test.input(Input::PadConnected(0));
            test.input(hold);
            test.input(interruption);
            let paused = test.console.view();
            assert_eq!(test.console.screen(), "pause");
            test.wait(400);
            assert_eq!(test.console.view(), paused);
            test.script("a");
            test.wait(2000);
            assert_eq!(test.cursor(), "h7");
        }
    }
}

#[test]
fn with_two_pads_each_person_moves_and_feels_only_their_own_turn() {
    let mut test = Harness::playing(Opponent::Friend, "");
    test.input(Input::PadConnected(0));
    test.input(Input::PadConnected(1));
    for (pad, button) in [(1, Button::Up), (1, Button::A), (0, Button::A), (0, Button::Left)] {
        test.tap(Pad(pad), button);
    }
    assert_eq!((test.position(), test.cursor()), ("h8".into(), "h8".into()));
    test.tap(Pad(1), Button::Up);
    test.tap(Pad(1), Button::A);
    test.effects.retain(|effect| matches!(effect, Effect::Rumble(..)));
    assert_eq!(test.effects, [1, 0].map(|pad| Effect::Rumble(Some(pad), Rumble::Turn)));

    // The person who offers a draw cannot accept it too.
    for button in [Button::Start, Button::Down, Button::A, Button::Down, Button::A] {
        test.tap(Pad(0), button);
    }
    assert_eq!(test.result(), None);
    test.tap(Pad(1), Button::Down);
    test.tap(Pad(1), Button::A);
    assert_eq!(test.result().unwrap(), "draw");
}

#[test]
fn the_cursor_moves_while_the_engine_thinks() {
    let mut test = Harness::playing(Opponent::Computer, "");
    test.stalled = true;
    test.script("a up left a");
    assert!(test.console.thinking());
    assert_eq!((test.position(), test.cursor()), ("h8".into(), "g9".into()));
}

fn strike(test: &mut Harness, keys: &[&'static str]) {
    let inputs = keys.iter().flat_map(|&key| [Input::KeyDown(key), Input::KeyUp(key)]);
    inputs.for_each(|input| test.input(input));
}

#[test]
fn enter_finishes_a_name_and_escape_cancels_it() {
    let mut test = Harness::new(Settings::default());
    test.script("@players a x \"Anne start");
    strike(&mut test, &["r", "Backspace", "Enter"]);
    assert!(test.console.screen() == "players" && test.shows("\"Ann\""));
    strike(&mut test, &["r", "a", "Escape"]);
    assert!(test.console.screen() == "players" && test.shows("\"Ann\""));
}

#[test]
fn named_keys_play_and_type_a_name_with_the_same_letters() {
    let mut test = Harness::playing(Opponent::Friend, "");
    strike(&mut test, &["Enter", "ArrowUp", " ", "Backspace", "r"]);
    assert_eq!((test.position(), test.console.view().names_keys), ("h8h9".into(), true));

    let mut test = Harness::new(Settings::default());
    test.script("@players a");
    strike(&mut test, &["r", "R", "h", "i", "x", "Backspace", "Enter"]);
    assert!(test.console.screen() == "players" && test.shows("\"Rhi\""));
}
