//! Opening procedures, clocks and serious games.

use std::time::Duration;

use gomoku_console::view::Mark;
use gomoku_console::{Effect, Settings, Side, Task, TimeControl};
use gomoku_engine::{Procedure, Rule, Rules, Stone};
use gomoku_records::{Record, Tree};

use crate::harness::Harness;

fn renju(procedure: Procedure) -> Settings {
    let rules = Rules::new(Rule::Renju, 15, 5).unwrap();
    Settings { rules, opening: Some(procedure), ..Settings::default() }
}

/// The console as the next run finds it, in its unfinished game.
fn restarted(test: &Harness) -> Harness {
    let mut test = test.restarted();
    test.script("a");
    test
}

#[test]
fn two_people_play_soosyrv_across_a_restart() {
    let mut test = Harness::new(renju(Procedure::Soosyrv8));
    test.script("@play_a_friend a a a1");
    assert!(test.shows("the first stone goes on h8"));
    test.script("h8h9h7 @take_black a h6 @2 a @take_white a g8i8");
    assert!(test.shows("i8 is a mirror image of g8") && test.shows("D8 Shogetsu"));
    let mut test = restarted(&test);
    test.script("a1 b i9");
    let offers = ["g8", "i9"].map(|name| (name.parse().unwrap(), Mark::Proposal(Stone::Black)));
    assert_eq!(test.board().marks, offers);
    test.script("a1 i9 b");
    assert_eq!(test.position(), "h8h9h7h6i9");
    assert!(test.cards().iter().all(|card| card.active == (card.stone == Stone::White)));
    assert_eq!(test.cards()[0].stone, Stone::Black, "two swaps");
}

#[test]
fn the_computer_sees_every_procedure_through_from_either_seat() {
    for (procedure, side) in
        Procedure::ALL.into_iter().flat_map(|it| [(it, Side::Black), (it, Side::White)])
    {
        let mut test = Harness::new(Settings { side, ..renju(procedure) });
        test.script("a a");
        let mut points: Vec<_> = test.board().game.rules().points().collect();
        points.sort_by_key(|point| point.distance("h8".parse().unwrap()));
        for point in points.iter().cycle().take(2000) {
            match test.console.screen() {
                _ if test.shows("Your turn") => break,
                "game" => test.script(&point.to_string()),
                _ => test.script("a"),
            }
        }
        assert!(test.shows("Your turn") && test.stones() <= 6, "{procedure} {side:?}");
    }
}

#[test]
fn either_of_two_people_can_resign() {
    for (loser, winner) in [("black", "white"), ("white", "black")] {
        let mut test = Harness::new(Settings::default());
        test.script(&format!("@play_a_friend a a h8 start @resign a @resign_as_{loser} a"));
        assert_eq!(test.result().unwrap(), winner);
    }
}

#[test]
fn the_rows_show_which_of_a_head_start_and_an_opening_will_be_played() {
    let mut test = Harness::new(renju(Procedure::Swap2));
    test.script("a @head right");
    assert!(test.shows("1 for you") && !test.shows("Swap2"));
    test.script("@opening right");
    assert!(!test.shows("1 for you") && test.shows("Swap2"));
    test.script("x");
    assert!(test.shows("Swap2: lay stone 1") && test.board().game.stone_count() == 0);
}

#[test]
fn a_serious_game_gives_no_help() {
    let mut test = Harness::new(Settings {
        serious: true,
        coach: true,
        evaluation: true,
        ..Settings::default()
    });
    test.script("a a h8 b y");
    assert!(test.stones() == 2 && test.shows("no hints") && !test.shows("EvaluationBar"));
    assert!(test.board().marks.is_empty() && test.board().scores.is_empty());
    let mut test = restarted(&test);
    test.script("b start");
    assert!(test.stones() == 2 && !test.shows("Analyse"));
}

#[test]
fn a_serious_game_is_not_analysed_from_its_link_or_the_list_until_it_is_over() {
    let mut test = Harness::new(Settings { serious: true, ..Settings::default() });
    test.script("@play_a_friend a a h8 i9");
    let link = Tree::from(&Record::new(test.board().game));
    let mut test = test.reloaded();
    test.console.analyse(link.clone());
    assert!(test.console.screen() == "game" && test.shows("no analysis until"));
    test.script("start @save a @play_a_friend a a a1 start @save a @your a down y a");
    assert_eq!((test.console.screen(), test.position().as_str()), ("games", "h8i9"));
    test.script("x start @resign a @resign a");
    test.console.analyse(link);
    assert_eq!(test.console.screen(), "analysis");
}

#[test]
fn the_computer_is_offered_its_share_of_a_long_clock() {
    let clock = Some(TimeControl { minutes: 16, increment: 4 });
    let mut test = Harness::new(Settings { clock, ..Settings::default() });
    test.script("a a h8");
    let shares = test.effects.iter().find_map(|effect| match effect {
        Effect::Start(_, Task::Move(.., share)) => *share,
        _ => None,
    });
    assert_eq!(shares, Some(Duration::from_secs(63)));
}
