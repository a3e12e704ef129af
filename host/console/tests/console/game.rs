//! Games from set-up to rematch.

use gomoku_console::view::Mark;
use gomoku_console::{
    Answer, Contest, Effect, Keep, Memory, Opponent, PlayEvent, Settings, Side, TimeControl, stored,
};
use gomoku_engine::{Rule, Rules, Stone};

use crate::rig::Rig;

const BLACK_WINS: &str = "h8a1i8a2j8a3k8a4l8";

fn last_save(rig: &Rig) -> Option<Contest> {
    let saved = |effect: &Effect| match effect {
        Effect::Keep(Keep::Unfinished(contest)) => Some(contest.clone()),
        _ => None,
    };
    let contest = rig.effects.iter().rev().find_map(saved)??;
    Some(stored::decode(&stored::encode(&contest)).unwrap())
}

#[test]
fn the_first_stone_takes_three_presses() {
    let mut rig = Rig::new(Settings::default());
    rig.script("a a a");
    assert!(rig.position().starts_with("h8") && rig.stones() == 2);
}

#[test]
fn a_stone_that_was_taken_back_wins_nothing() {
    let mut rig = Rig::playing(Opponent::Friend, "");
    rig.script("h8a1i8a3j8a5k8 b l8a7o15a9g8");
    assert_eq!((rig.stones(), rig.result()), (11, None));
}

#[test]
fn the_computer_does_not_move_after_the_game_has_ended() {
    let mut rig = Rig::playing(Opponent::Computer, "h8a1i8a2j8a3k8a4");
    rig.script("l8");
    assert_eq!((rig.position().as_str(), rig.console.screen()), (BLACK_WINS, "winner"));
    assert!(!rig.effects.iter().any(|effect| matches!(effect, Effect::Start(..))));
}

#[test]
fn take_back_keeps_the_persons_colour_and_redo_undoes_it() {
    for (side, opening) in [(Side::Black, 0), (Side::White, 1)] {
        let mut rig = Rig::new(Settings { side, ..Settings::default() });
        rig.script("a a a1 o15");
        let (before, colour) = (rig.position(), rig.cards()[0].stone);
        rig.script("b b b b");
        assert_eq!(
            (rig.stones(), rig.cards()[0].stone, rig.cards()[0].active),
            (opening, colour, true)
        );
        rig.script("x x x");
        assert_eq!(rig.position(), before);
        rig.script("b a15 x");
        assert_eq!(rig.stones(), opening + 4);
    }
}

#[test]
fn an_answer_to_a_move_that_was_taken_back_is_ignored() {
    let mut rig = Rig::playing(Opponent::Computer, "");
    rig.stalled = true;
    rig.script("a b up a");
    let first = rig.effects.iter().find_map(|effect| match effect {
        Effect::Start(ticket, _) => Some(*ticket),
        _ => None,
    });
    rig.console.answer(first.unwrap(), Answer::Stones(vec!["a1".parse().unwrap()]));
    rig.wait(1000);
    assert_eq!(rig.position(), "h9");
}

#[test]
fn the_loser_takes_black_and_the_series_is_counted() {
    let mut rig = Rig::playing(Opponent::Friend, "");
    let standing =
        |rig: &Rig| rig.cards().iter().map(|card| (card.stone, card.wins)).collect::<Vec<_>>();
    rig.script(&format!("{BLACK_WINS} a"));
    assert_eq!(standing(&rig), [(Stone::White, 1), (Stone::Black, 0)]);
    rig.script("start down down a down a a");
    assert_eq!(standing(&rig), [(Stone::White, 2), (Stone::Black, 0)]);
}

#[test]
fn renju_shows_and_refuses_a_forbidden_point() {
    let rules = Rules::new(Rule::Renju, 15, 5).unwrap();
    let settings = Settings { rules, ..Settings::default() };
    let mut rig = Rig::playing_with(settings, Opponent::Friend, "a1a15b1c15c1e15e1g15f1i15");
    assert_eq!(rig.board().marks, [("d1".parse().unwrap(), Mark::Forbidden)]);
    rig.script("d1");
    assert!(rig.stones() == 10 && rig.says("d1 is forbidden"));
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
        let mut rig = Rig::new(Settings { swap2: true, ..Settings::default() });
        rig.script(&format!("down a a h8h9h10 {choice}"));
        let (cards, stones) = (rig.cards(), rig.stones());
        assert_eq!(cards[0].stone, opener, "{choice}");
        assert!(cards.iter().all(|card| card.active == (card.stone == Stone::White)));
        rig.script("b");
        assert_eq!(rig.stones(), stones, "the opening stands");
    }
}

#[test]
fn the_computer_plays_both_parts_of_swap2() {
    let mut rig = Rig::new(Settings { swap2: true, ..Settings::default() });
    rig.script("a a h8a1h9");
    assert!(rig.says("takes black") && rig.cards()[0].active);

    let mut rig = Rig::new(Settings { swap2: true, side: Side::White, ..Settings::default() });
    rig.script("a a");
    assert_eq!((rig.stones(), rig.console.screen()), (3, "swap2"));
    rig.script("a");
    assert_eq!((rig.stones(), rig.cards()[0].stone), (4, Stone::Black));
}

#[test]
fn a_clock_gains_its_increment_stops_in_a_pause_and_runs_out() {
    let clock = Some(TimeControl { minutes: 1, increment: 2 });
    let mut rig = Rig::new(Settings { clock, ..Settings::default() });
    rig.script("down a a");
    rig.wait(10_000);
    rig.script("a start");
    rig.wait(600_000);
    assert_eq!(
        rig.cards().iter().map(|card| card.clock.as_str()).collect::<Vec<_>>(),
        ["0:52", "1:00"]
    );
    rig.script("a");
    rig.wait(59_000);
    assert_eq!(rig.result(), None);
    rig.wait(1000);
    assert_eq!(rig.result().unwrap(), "black");
}

#[test]
fn waiting_for_a_person_needs_no_waking() {
    let mut rig = Rig::playing(Opponent::Computer, "");
    rig.script("a");
    assert_eq!(rig.console.wake(), None);
}

#[test]
fn confirm_takes_a_second_press_on_the_same_point() {
    let mut rig =
        Rig::playing_with(Settings { confirm: true, ..Settings::default() }, Opponent::Friend, "");
    rig.script("a up a b a");
    assert_eq!(rig.position(), "");
    rig.script("a");
    assert_eq!(rig.position(), "h9");
}

#[test]
fn the_computer_takes_a_draw_only_when_it_is_worse() {
    for (position, result) in
        [("h8a1i8a3j8a5", Some("draw".to_owned())), ("a1h8a15i8o1j8o15i9", None)]
    {
        let mut rig = Rig::playing(Opponent::Computer, position);
        rig.script("start down a");
        assert_eq!(rig.result(), result);
    }
}

#[test]
fn a_move_is_saved_before_it_is_told_and_continue_takes_it_up() {
    let mut rig = Rig::playing(Opponent::Computer, "");
    rig.script("a a1");
    let mut saved = Vec::new();
    for effect in &rig.effects {
        match effect {
            Effect::Keep(Keep::Unfinished(Some(contest))) => saved = contest.game.moves().to_vec(),
            Effect::Event(PlayEvent::Move(_, point)) => assert!(saved.contains(point)),
            _ => {}
        }
    }
    let mut next = Rig::remembering(Memory { unfinished: last_save(&rig), ..Memory::default() });
    next.script("a");
    assert_eq!((next.stones(), next.position()), (4, rig.position()));
}

#[test]
fn a_game_that_a_new_one_displaces_can_be_taken_up_from_the_list() {
    let mut rig = Rig::playing(Opponent::Friend, "");
    rig.script("a1b2 start @save a @play_a_friend a a o15 start @save a @your a x");
    assert_eq!((rig.console.screen(), rig.position().as_str()), ("game", "a1b2"));
}

#[test]
fn the_title_plays_a_silent_unsaved_demo_until_a_button_is_pressed() {
    let mut rig = Rig::new(Settings::default());
    rig.wait(34_000);
    assert!(rig.console.screen() == "demo" && rig.stones() > 3);
    rig.script("a");
    assert_eq!(rig.console.screen(), "title");
    let loud =
        |effect: &Effect| matches!(effect, Effect::Keep(_) | Effect::Sound(_) | Effect::Rumble(..));
    assert!(!rig.effects.iter().any(loud));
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
        let mut rig = Rig::playing_with(settings, opponent, position);
        rig.script(words);
        assert_eq!(rig.last_sound(), Some(sound), "{opponent:?} {position} {words}");
    }
}
