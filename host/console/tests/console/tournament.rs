//! Opening procedures, clocks and serious games.

use std::time::Duration;

use gomoku_console::view::Mark;
use gomoku_console::{
    Assignment, Contest, Effect, Keep, Memory, Settings, Side, TimeControl, stored,
};
use gomoku_engine::{Procedure, Rule, Rules, Stone};

use crate::rig::Rig;

fn renju(procedure: Procedure) -> Settings {
    let rules = Rules::new(Rule::Renju, 15, 5).unwrap();
    Settings { rules, opening: Some(procedure), ..Settings::default() }
}

/// The console as the next run finds it, in its unfinished game.
fn restarted(rig: &Rig) -> Rig {
    let saved = rig.effects.iter().rev().find_map(|effect| match effect {
        Effect::Keep(Keep::Unfinished(contest)) => contest.as_ref(),
        _ => None,
    });
    let unfinished = stored::decode::<Contest>(&stored::encode(saved.unwrap())).ok();
    let mut rig = Rig::remembering(Memory { unfinished, ..Memory::default() });
    rig.script("a");
    rig
}

#[test]
fn two_people_play_soosyrv_across_a_restart() {
    let mut rig = Rig::new(renju(Procedure::Soosyrv8));
    rig.script("@play_a_friend a a a1");
    assert!(rig.says("the first stone goes on h8"));
    rig.script("h8h9h7 @take_black a h6 @2 a @take_white a g8i8");
    assert!(rig.says("i8 is a mirror image of g8") && rig.says("D8 Shogetsu"));
    let mut rig = restarted(&rig);
    rig.script("a1 b i9");
    let offers = ["g8", "i9"].map(|name| (name.parse().unwrap(), Mark::Proposal(Stone::Black)));
    assert_eq!(rig.board().marks, offers);
    rig.script("a1 i9 b");
    assert_eq!(rig.position(), "h8h9h7h6i9");
    assert!(rig.cards().iter().all(|card| card.active == (card.stone == Stone::White)));
    assert_eq!(rig.cards()[0].stone, Stone::Black, "two swaps");
}

#[test]
fn the_computer_sees_every_procedure_through_from_either_seat() {
    for (procedure, side) in
        Procedure::ALL.into_iter().flat_map(|it| [(it, Side::Black), (it, Side::White)])
    {
        let mut rig = Rig::new(Settings { side, ..renju(procedure) });
        rig.script("a a");
        let mut points: Vec<_> = rig.board().game.rules().points().collect();
        points.sort_by_key(|point| point.distance("h8".parse().unwrap()));
        for point in points.iter().cycle().take(2000) {
            match rig.console.screen() {
                _ if rig.says("Your turn") => break,
                "game" => rig.script(&point.to_string()),
                _ => rig.script("a"),
            }
        }
        assert!(rig.says("Your turn") && rig.stones() <= 6, "{procedure} {side:?}");
    }
}

#[test]
fn a_serious_game_gives_no_help() {
    let mut rig =
        Rig::new(Settings { serious: true, coach: true, evaluation: true, ..Settings::default() });
    rig.script("a a h8 b y");
    assert!(rig.stones() == 2 && rig.says("no hints") && !rig.says("Balance"));
    assert!(rig.board().marks.is_empty() && rig.board().scores.is_empty());
    let mut rig = restarted(&rig);
    rig.script("b start");
    assert!(rig.stones() == 2 && !rig.says("Analyse"));
}

#[test]
fn the_computer_is_offered_its_share_of_a_long_clock() {
    let clock = Some(TimeControl { minutes: 16, increment: 4 });
    let mut rig = Rig::new(Settings { clock, ..Settings::default() });
    rig.script("a a h8");
    let shares = rig.effects.iter().find_map(|effect| match effect {
        Effect::Start(_, Assignment::Move(.., share)) => *share,
        _ => None,
    });
    assert_eq!(shares, Some(Duration::from_secs(63)));
}
