//! Games from set-up to rematch.

use gomoku_console::view::Mark;
use gomoku_console::{
    Effect, GameState, Opponent, PlayEvent, Reply, Settings, Side, TimeControl, save_format,
};
use gomoku_engine::{Procedure, Rule, Rules, Stone};

use crate::harness::Harness;

fn swap2() -> Settings {
    Settings { opening: Some(Procedure::Swap2), ..Settings::default() }
}

const BLACK_WINS: &str = "h8a1i8a2j8a3k8a4l8";

#[test]
fn the_first_stone_takes_three_presses() {
    let mut test = Harness::new(Settings::default());
    test.script("a a a");
    assert!(test.position().starts_with("h8") && test.stones() == 2);
}

#[test]
fn a_stone_that_was_taken_back_wins_nothing() {
    let mut test = Harness::playing(Opponent::Friend, "");
    test.script("h8a1i8a3j8a5k8 b l8a7o15a9g8");
    assert_eq!((test.stones(), test.result()), (11, None));
}

#[test]
fn the_computer_does_not_move_after_the_game_has_ended() {
    let mut test = Harness::playing(Opponent::Computer, "h8a1i8a2j8a3k8a4");
    test.script("l8");
    assert_eq!((test.position().as_str(), test.console.screen()), (BLACK_WINS, "winner"));
    assert!(!test.effects.iter().any(|effect| matches!(effect, Effect::Start(..))));
}

#[test]
fn take_back_keeps_the_persons_colour_and_redo_undoes_it() {
    for (side, opening) in [(Side::Black, 0), (Side::White, 1)] {
        let mut test = Harness::new(Settings { side, ..Settings::default() });
        test.script("a a a1 o15");
        let (before, colour) = (test.position(), test.cards()[0].stone);
        test.script("b b b b");
        assert_eq!(
            (test.stones(), test.cards()[0].stone, test.cards()[0].active),
            (opening, colour, true)
        );
        test.script("x x x");
        assert_eq!(test.position(), before);
        test.script("b a15 x");
        assert_eq!(test.stones(), opening + 4);
    }
}

#[test]
fn an_answer_to_a_move_that_was_taken_back_is_ignored() {
    let mut test = Harness::playing(Opponent::Computer, "");
    test.stalled = true;
    test.script("a b up a");
    let first = test.effects.iter().find_map(|effect| match effect {
        Effect::Start(id, _) => Some(*id),
        _ => None,
    });
    test.console.reply(first.unwrap(), Reply::Acts(vec!["a1".parse().unwrap()]));
    test.wait(1000);
    assert_eq!(test.position(), "h9");
}

#[test]
fn the_loser_takes_black_and_the_series_is_counted() {
    let mut test = Harness::playing(Opponent::Friend, "");
    let standing = |test: &Harness| {
        test.cards().iter().map(|card| (card.stone, card.wins)).collect::<Vec<_>>()
    };
    test.script(&format!("{BLACK_WINS} a"));
    assert_eq!(standing(&test), [(Stone::White, 1), (Stone::Black, 0)]);
    test.script("start down down a down a a");
    assert_eq!(standing(&test), [(Stone::White, 2), (Stone::Black, 0)]);
}

#[test]
fn renju_shows_and_refuses_a_forbidden_point() {
    let rules = Rules::new(Rule::Renju, 15, 5).unwrap();
    let settings = Settings { rules, ..Settings::default() };
    let mut test = Harness::playing_with(settings, Opponent::Friend, "a1a15b1c15c1e15e1g15f1i15");
    assert_eq!(test.board().marks, [("d1".parse().unwrap(), Mark::Forbidden)]);
    test.script("d1");
    assert!(test.stones() == 10 && test.shows("d1 is forbidden"));
}

#[test]
fn swap2_between_people_gives_each_choice_its_colours() {
    let choices = [
        ("a", Stone::White),
        ("down a", Stone::Black),
        ("up a c3d3 a", Stone::Black),
        ("up a c3d3 down a", Stone::White),
    ];
    for (choice, opener) in choices {
        let mut test = Harness::new(swap2());
        test.script(&format!("down a a h8h9h10 {choice}"));
        let (cards, stones) = (test.cards(), test.stones());
        assert_eq!(cards[0].stone, opener, "{choice}");
        assert!(cards.iter().all(|card| card.active == (card.stone == Stone::White)));
        test.script("b");
        assert_eq!(test.stones(), stones, "the opening stands");
    }
}

#[test]
fn the_computer_plays_both_parts_of_swap2() {
    let mut test = Harness::new(swap2());
    test.script("a a h8a1h9");
    assert!(test.shows("takes black") && test.cards()[0].active);

    let mut test = Harness::new(Settings { side: Side::White, ..swap2() });
    test.script("a a");
    assert_eq!((test.stones(), test.console.screen()), (3, "swap2"));
    test.script("a");
    assert_eq!((test.stones(), test.cards()[0].stone), (4, Stone::Black));
}

#[test]
fn a_clock_gains_its_increment_stops_in_a_pause_and_runs_out() {
    let clock = Some(TimeControl { minutes: 1, increment: 2 });
    let mut test = Harness::new(Settings { clock, ..Settings::default() });
    test.script("down a a");
    test.wait(10_000);
    test.script("a start");
    test.wait(600_000);
    assert_eq!(
        test.cards().iter().map(|card| card.clock.as_str()).collect::<Vec<_>>(),
        ["0:52", "1:00"]
    );
    test.script("a");
    test.wait(59_000);
    assert_eq!(test.result(), None);
    test.wait(1000);
    assert_eq!(test.result().unwrap(), "black");
}

#[test]
fn waiting_for_a_person_needs_no_waking() {
    let mut test = Harness::playing(Opponent::Computer, "");
    test.script("a");
    assert_eq!(test.console.wake(), None);
}

#[test]
fn confirm_takes_a_second_press_on_the_same_point() {
    let mut test = Harness::playing_with(
        Settings { confirm: true, ..Settings::default() },
        Opponent::Friend,
        "",
    );
    test.script("a up a b a");
    assert_eq!(test.position(), "");
    test.script("a");
    assert_eq!(test.position(), "h9");
}

#[test]
fn the_computer_takes_a_draw_only_when_it_is_worse() {
    for (position, result) in
        [("h8a1i8a3j8a5", Some("draw".to_owned())), ("a1h8a15i8o1j8o15i9", None)]
    {
        let mut test = Harness::playing(Opponent::Computer, position);
        test.script("start down a");
        assert_eq!(test.result(), result);
    }
}

#[test]
fn a_move_is_saved_before_it_is_told_and_continue_takes_it_up() {
    let mut test = Harness::playing(Opponent::Computer, "");
    test.script("a a1");
    let mut saved = Vec::new();
    for effect in &test.effects {
        match effect {
            Effect::Put(put) if put.name == "games/0001.json" => {
                let text = str::from_utf8(put.value.as_ref().unwrap()).unwrap();
                saved = save_format::decode::<GameState>(text).unwrap().game.moves().to_vec();
            }
            Effect::Event(PlayEvent::Move(_, point)) => assert!(saved.contains(point)),
            _ => {}
        }
    }
    let mut next = test.restarted();
    next.script("a");
    assert_eq!((next.stones(), next.position()), (4, test.position()));
}

#[test]
fn a_game_that_a_new_one_displaces_can_be_taken_up_from_the_list() {
    let mut test = Harness::playing(Opponent::Friend, "");
    test.script("a1b2 start @save a @play_a_friend a a o15 start @save a @your a down x");
    assert_eq!((test.console.screen(), test.position().as_str()), ("game", "a1b2"));
}

#[test]
fn the_title_plays_a_silent_unsaved_demo_until_a_button_is_pressed() {
    let mut test = Harness::new(Settings::default());
    test.wait(34_000);
    assert!(test.console.screen() == "demo" && test.stones() > 3);
    test.script("a");
    assert_eq!(test.console.screen(), "title");
    let loud =
        |effect: &Effect| matches!(effect, Effect::Put(_) | Effect::Sound(_) | Effect::Rumble(..));
    assert!(!test.effects.iter().any(loud));
}

#[test]
fn only_losing_to_the_computer_sounds_like_a_loss() {
    use gomoku_tunes::Sound::{End, Loss};
    for (opponent, position, words, sound) in [
        (Opponent::Computer, "h8a1i8a2j8a3k8a4", "l8", End),
        (Opponent::Computer, "h8a1i8a2j8a3k8", "o15", Loss),
        (Opponent::Computer, "h8i9", "start @resign a @resign a", Loss),
        (Opponent::Friend, "h8a1i8a2j8a3k8", "o15 l8", End),
        (Opponent::Watch, "h8a1i8a2j8a3k8", "up", End),
    ] {
        let settings = Settings { level: gomoku_engine::Level::Master, ..Settings::default() };
        let mut test = Harness::playing_with(settings, opponent, position);
        test.script(words);
        assert_eq!(test.last_sound(), Some(sound), "{opponent:?} {position} {words}");
    }
}
