//! Players, levels and uneven games, and what a child meets at the end of one.

use gomoku_console::{Opponent, Profiles, Settings, TimeControl};
use gomoku_engine::{Level, Stone};
use gomoku_input::{Button, Input, Source};

use crate::harness::Harness;

fn profiles(test: &Harness) -> Profiles {
    test.stored().profiles().clone()
}

#[test]
fn each_player_has_a_level_a_coach_a_record_and_puzzles() {
    let mut test = Harness::new(Settings::default());
    // By pad, and then by keys.
    test.script("@players a x a right a start @new a \"Bo a a");
    test.script("@options a @coach a b @lessons a a g5 b b @play_the a @level right b");
    test.script("@play_a_friend a @second right x h8a1i8a2j8a3k8a4l8");
    let [first, second] = &profiles(&test).players[..] else { panic!("two players") };
    assert_eq!(
        (&first.name[..], first.level, first.coach, test.stored().record(first)),
        ("Ab", Level::Two, false, [0, 0, 1])
    );
    assert_eq!(
        (&second.name[..], second.level, second.coach, test.stored().record(second)),
        ("Bo", Level::Three, true, [1, 0, 0])
    );
    assert_eq!([first, second].map(|it| it.progress.solved.len()), [0, 1]);

    let mut test = test.restarted();
    test.script("@players a @new a \"bO start");
    assert!(test.shows("already a player"));
    test.script("b b b @bo y @remove a a @lessons a");
    assert!(profiles(&test).players.len() == 1 && !test.shows("1 of 4"));
}

#[test]
fn two_losses_suggest_a_step_down() {
    let mut test = Harness::new(Settings { level: Level::Club, ..Settings::default() });
    test.script("a a a1 start @resign a @resign a");
    assert!(test.shows("You lost") && !test.shows("Step") && !test.shows("Trophy"));
    test.script("a a1 start @resign a @resign a @step_down_to_level_8 a");
    assert!(test.shows("level 8"));
    test.script("a1 start @resign a @resign a");
    assert!(!test.shows("Step"), "the streak starts again at the new level");
}

#[test]
fn a_head_start_and_a_shorter_clock_follow_their_player_into_the_rematch() {
    let clock = Some(TimeControl { minutes: 10, increment: 0 });
    let mut test = Harness::new(Settings {
        head_start: 2,
        clock,
        their_minutes: Some(1),
        ..Settings::default()
    });
    test.script("@play_a_friend a a");
    assert_eq!(test.position(), "f6j10//b");
    test.script("a1");
    test.wait(51_000);
    assert!(test.cards()[1].hurried && test.shows("Hurry"));
    test.wait(20_000);
    test.script("a");
    assert_eq!((test.position().as_str(), test.cards()[0].stone), ("/f6j10/b", Stone::White));
    assert_eq!([0, 1].map(|seat| test.cards()[seat].clock.clone()), ["10:00", "1:00"]);
}

#[test]
fn hammering_on_the_winning_move_does_not_skip_the_result() {
    let mut test = Harness::playing(Opponent::Friend, "g8a1i8a2j8a3k8a4");
    for _ in 0..40 {
        test.console.input(Input::Pressed(Source::Keys, Button::A));
        test.wait(150);
    }
    assert_eq!(test.console.screen(), "winner");
}

#[test]
fn a_loss_can_be_taken_back() {
    let settings = Settings { level: Level::Club, ..Settings::default() };
    let mut test = Harness::playing_with(settings, Opponent::Computer, "g8h8a1i8a3j8a5k8");
    test.script("o15");
    assert!(test.shows("You lost"));
    test.script("b");
    assert_eq!((test.console.screen(), test.stones()), ("game", 8));
}

#[test]
fn start_leaves_the_set_up_and_continue_shows_the_game() {
    let mut test = Harness::playing(Opponent::Friend, "");
    test.script("a1 a1");
    assert_eq!(test.board().remark.as_deref(), Some("a1 is taken."));
    test.script("start @save a");
    assert_eq!(test.position(), "a1");
    test.script("@play_the a start");
    assert_eq!(test.console.screen(), "title");
}
