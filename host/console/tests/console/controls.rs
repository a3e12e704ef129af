//! Pads, sticks, repeats and the mouse.

use std::time::Duration;

use gomoku_console::Source::{Keys, Pad};
use gomoku_console::{Button, Effect, Input, Opponent, Painter, Rumble, Settings};

use crate::rig::Rig;

fn stick(x: i16, y: i16) -> Input {
    Input::Stick { pad: 0, x, y }
}

#[test]
fn a_held_direction_repeats_after_a_pause_and_stops_at_the_edge() {
    let mut rig = Rig::playing(Opponent::Friend, "");
    rig.input(Input::Pressed(Keys, Button::Right));
    rig.wait(290);
    assert_eq!(rig.cursor(), "i8");
    rig.wait(100);
    assert_eq!(rig.cursor(), "k8");
    rig.wait(2000);
    assert_eq!(rig.cursor(), "o8");
}

#[test]
fn the_stick_counts_outside_its_dead_zone_and_does_not_chatter() {
    let mut rig = Rig::playing(Opponent::Friend, "");
    rig.input(stick(11_000, 0));
    assert_eq!(rig.cursor(), "h8");
    for x in [12_000, 11_000, 12_000, 11_000] {
        rig.input(stick(x, 3000));
    }
    assert_eq!(rig.cursor(), "i8");
    rig.input(stick(i16::MIN, i16::MIN));
    rig.input(stick(0, 0));
    rig.wait(1000);
    assert_eq!(rig.cursor(), "h9");

    let wide = Settings { dead_zone: 75, ..Settings::default() };
    let mut rig = Rig::playing_with(wide, Opponent::Friend, "");
    rig.input(stick(20_000, 0));
    assert_eq!(rig.cursor(), "h8");
}

#[test]
fn a_flick_whose_end_waited_behind_a_slow_frame_moves_one_step() {
    let mut rig = Rig::playing(Opponent::Friend, "");
    rig.input(stick(30_000, 0));
    rig.console.catch_up(Duration::from_secs(1));
    rig.input(stick(0, 0));
    rig.console.advance(Duration::from_secs(1));
    assert_eq!(rig.cursor(), "i8");
}

#[test]
fn nothing_stays_held_when_a_menu_opens_or_the_pad_is_pulled() {
    for hold in [Input::Pressed(Pad(0), Button::Down), stick(0, 30_000)] {
        for interruption in [Input::Pressed(Pad(0), Button::Start), Input::PadLost(0)] {
            let mut rig = Rig::playing(Opponent::Friend, "");
            rig.input(Input::PadConnected(0));
            rig.input(hold);
            rig.input(interruption);
            let paused = rig.console.showing().view;
            assert_eq!(rig.console.screen(), "pause");
            rig.wait(400);
            assert_eq!(rig.console.showing().view, paused);
            rig.script("a");
            rig.wait(2000);
            assert_eq!(rig.cursor(), "h7");
        }
    }
}

#[test]
fn with_two_pads_each_person_moves_and_feels_only_their_own_turn() {
    let mut rig = Rig::playing(Opponent::Friend, "");
    rig.input(Input::PadConnected(0));
    rig.input(Input::PadConnected(1));
    for (pad, button) in [(1, Button::Up), (1, Button::A), (0, Button::A), (0, Button::Left)] {
        rig.tap(Pad(pad), button);
    }
    assert_eq!((rig.position(), rig.cursor()), ("h8".into(), "h8".into()));
    rig.tap(Pad(1), Button::Up);
    rig.tap(Pad(1), Button::A);
    rig.effects.retain(|effect| matches!(effect, Effect::Rumble(..)));
    assert_eq!(rig.effects, [1, 0].map(|pad| Effect::Rumble(Some(pad), Rumble::Turn)));

    // The person who offers a draw cannot accept it too.
    for button in [Button::Start, Button::Down, Button::A, Button::Down, Button::A] {
        rig.tap(Pad(0), button);
    }
    assert_eq!(rig.result(), None);
    rig.tap(Pad(1), Button::Down);
    rig.tap(Pad(1), Button::A);
    assert_eq!(rig.result().unwrap(), "draw");
}

#[test]
fn the_cursor_moves_while_the_engine_thinks() {
    let mut rig = Rig::playing(Opponent::Computer, "");
    rig.stalled = true;
    rig.script("a up left a");
    assert!(rig.console.thinking());
    assert_eq!((rig.position(), rig.cursor()), ("h8".into(), "g9".into()));
}

#[test]
fn the_mouse_works_menus_points_and_hints() {
    let mut rig = Rig::new(Settings::default());
    rig.input(Input::Click(150, 152));
    assert!(rig.says("A friend"));
    rig.input(Input::Click(150, 72));
    rig.input(Input::Hover(234, 26));
    assert_eq!(rig.cursor(), "a15");
    rig.input(Input::Click(234, 26));
    assert_eq!(rig.position(), "a15");
    rig.input(Input::Click(230, 456));
    assert_eq!(rig.position(), "");
}

#[test]
fn named_keys_play_and_type_a_name_with_the_same_letters() {
    let strike = |rig: &mut Rig, keys: &[&'static str]| {
        let inputs = keys.iter().flat_map(|&key| [Input::KeyDown(key), Input::KeyUp(key)]);
        inputs.for_each(|input| rig.input(input));
    };
    let mut rig = Rig::playing(Opponent::Friend, "");
    strike(&mut rig, &["Enter", "ArrowUp", " ", "Backspace", "r"]);
    assert_eq!((rig.position(), rig.console.showing().keys), ("h8h9".into(), true));

    let mut rig = Rig::new(Settings::default());
    rig.script("@players a");
    strike(&mut rig, &["r", "R", "h", "i", "x", "Backspace", "Enter"]);
    assert!(rig.console.screen() == "players" && rig.says("\"Rhi\""));
}

#[test]
fn where_nothing_else_draws_a_pointer_it_shows_over_every_screen_until_it_rests() {
    let mut rig = Rig::playing(Opponent::Friend, "h8a1i8a2j8a3k8a4");
    rig.input(Input::Hover(300, 300));
    assert_eq!(rig.console.showing().pointer, None);

    rig.console.draw_pointer();
    let mut painter = Painter::default();
    let mut shows_arrow = |rig: &Rig| {
        let (scene, art) = painter.paint(&rig.console.showing());
        let pixels = gomoku_scene::render(scene, art).pixels;
        [pixels[226 * 640 + 528], pixels[230 * 640 + 529]] == [0x07090b, 0xffffff]
    };
    rig.input(Input::Hover(529, 226));
    assert!(!shows_arrow(&rig));
    rig.input(Input::Hover(528, 226));
    assert!(shows_arrow(&rig));
    rig.console.input(Input::Click(528, 226));
    assert!(rig.board().falling.is_some() && shows_arrow(&rig));
    rig.settle();
    assert!(rig.says("Trophy") && shows_arrow(&rig));
    rig.wait(5000);
    assert!(!shows_arrow(&rig));
}
