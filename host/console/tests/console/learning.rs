//! Hints, the coach, the lessons and the trainee.

use gomoku_console::coach::{Advice, advise};
use gomoku_console::{Lesson, Opponent, Settings, view::Mark};
use gomoku_engine::{
    Board, Engine, Force, Game, Level, Limits, Move, MoveInfo, Point, Problem, Rule, Rules, Stone,
};

use crate::harness::Harness;

#[test]
fn a_hint_marks_the_block_and_leaves_the_cursor() {
    let mut test = Harness::playing(Opponent::Friend, "a1h8a2h9a3h10a4");
    test.script("y");
    assert_eq!(test.board().marks, [("a5".parse().unwrap(), Mark::Hint)]);
    assert_eq!(test.cursor(), "h8");
}

#[test]
fn the_coach_names_the_threat_and_offers_only_what_meets_it() {
    let settings = Settings { coach: true, evaluation: true, ..Settings::default() };
    for (position, words, offers) in [
        ("g8h8g7i8h7j8f5k8", "Block the four", &["l8"][..]),
        ("a1h8c1i8a3j8", "White has an open three", &["g8", "k8"]),
    ] {
        let mut test = Harness::playing_with(settings.clone(), Opponent::Friend, position);
        let marked = |mark| {
            Vec::from_iter(
                test.board().marks.iter().filter(|it| it.1 == mark).map(|it| it.0.to_string()),
            )
        };
        assert!(
            test.shows(words) && test.shows("EvaluationBar") && test.board().scores.is_empty(),
            "{position}"
        );
        assert!(
            !marked(Mark::Suggestion).is_empty()
                && marked(Mark::Suggestion).iter().all(|it| offers.contains(&&it[..]))
        );
        assert!(marked(Mark::Threat).starts_with(&["h8".into(), "i8".into(), "j8".into()]));
        test.script("y");
        assert!(test.shows("It blocks the"));
    }
}

/// The most that the side to move threatens by the plain rules: 2 for a five, 1 for a move with two.
fn threat_level(board: &Board, stone: Stone) -> u8 {
    let fives = |board: &Board| board.empty_points().filter(|&it| board.wins(it, stone)).count();
    let is_near = |point: &Point| board.points_of(stone).any(|it| it.distance(*point) == 1);
    let makes_two = |point| {
        let mut next = board.clone();
        next.set(point, Some(stone));
        fives(&next) > 1
    };
    if fives(board) > 0 { 2 } else { board.empty_points().filter(is_near).any(makes_two).into() }
}

#[test]
fn in_a_thousand_threats_the_coach_offers_a_block_or_a_proved_win() {
    let engine = |level, seed| {
        Engine::new(gomoku_engine::Settings {
            level,
            seed,
            hash_bytes: 1 << 16,
            ..Default::default()
        })
    };
    let (mut coach, mut faced, limits) =
        (engine(Level::Master, Some(0)), 0, Limits { nodes: Some(2000), ..Limits::default() });
    let mut judge = engine(Level::Master, None);
    for seed in 0.. {
        let rules =
            Rules::new([Rule::Freestyle, Rule::Standard][seed as usize % 2], 11, 5).unwrap();
        let (mut player, mut game) = (engine(Level::Five, Some(seed)), Game::new(rules));
        while let Some(thought) = player.best(&game, limits) {
            let (side, threat) = (game.to_move(), threat_level(game.board(), !game.to_move()));
            let after = |point| game.clone().replayed([Move::At(point)]).unwrap();
            let blocks = |point| threat_level(after(point).board(), !side) < threat;
            let mut wins = |point| {
                let limits = Limits::nodes(200_000);
                judge
                    .solve(&after(point), &Problem::any_win(side), limits, &false.into())
                    .moves()
                    .is_some()
            };
            if threat > 0 {
                let Advice { mut offers, hint, .. } =
                    advise(&mut coach, &game, None, limits, &false.into());
                assert!(offers.is_empty() || offers.first() == hint.as_ref().map(|it| &it.0));
                offers.push(hint.unwrap().0);
                let is_sound = offers.iter().all(|&it| blocks(it) || wins(it));
                assert!(is_sound || !game.board().empty_points().any(blocks), "{game}: {offers:?}");
                faced += 1;
            }
            game.play(thought.best).unwrap();
        }
        if faced >= 1000 {
            break;
        }
    }
}

#[test]
fn each_task_of_a_lesson_lists_just_the_points_that_do_it() {
    let mut engine = Engine::new(gomoku_engine::Settings::default());
    for (index, lesson) in Lesson::ALL.iter().enumerate() {
        assert!(lesson.tasks().len() >= 3);
        for (game, mut answers) in lesson.tasks() {
            let blocks = |point| {
                threat_level(
                    game.clone().replayed([Move::At(point)]).unwrap().board(),
                    Stone::White,
                ) == 0
            };
            let does_it = |it: &MoveInfo| match index {
                0 => it.own.force == Force::Five,
                1 | 3 => blocks(it.point),
                2 => it.own.force == Force::OpenFour,
                4 | 5 => it.own.fork && (it.own.force == Force::Four) == (index == 5),
                _ => it.foe.fork,
            };
            let mut found: Vec<_> =
                engine.list_moves(&game).into_iter().filter(does_it).map(|it| it.point).collect();
            found.sort();
            answers.sort();
            assert_eq!(found, answers, "{}: {game}", lesson.title);
        }
    }
}

#[test]
fn a_lesson_shows_why_a_move_fails_and_remembers_what_is_done() {
    let mut test = Harness::new(Settings::default());
    test.script("@lessons a @2 a a1");
    assert!(test.shows("White wins: follow the numbers") && test.board().variation_length == 2);
    for _ in 0..Lesson::ALL[1].tasks().len() {
        test.script("y");
        test.script(&format!("{} a", test.board().marks[0].0));
    }
    assert!(test.console.screen() == "lessons" && test.shows("Done"));
}

#[test]
fn a_four_that_only_delays_a_loss_does_not_move_the_bar() {
    // White's four at a4 must be blocked, and then black has two open threes.
    let settings = Settings { evaluation: true, ..Settings::default() };
    let test = Harness::playing_with(settings, Opponent::Friend, "h8a1i8a2j8a3h12o15i12o1j12a4");
    assert!(test.shows("Black wins in 3"));
}

fn coached(position: &str) -> Harness {
    Harness::playing_with(
        Settings { coach: true, ..Settings::default() },
        Opponent::Friend,
        position,
    )
}

fn marked(test: &Harness, mark: Mark) -> Vec<String> {
    let mut points = Vec::from_iter(
        test.board().marks.iter().filter(|it| it.1 == mark).map(|it| it.0.to_string()),
    );
    points.sort();
    points
}

#[test]
fn the_coach_boxes_every_three_and_offers_nothing_in_a_lost_game() {
    let mut test = coached("a1o1a15/h8i8j8c3c4c5/b");
    assert_eq!(marked(&test, Mark::Threat), ["c3", "c4", "c5", "h8", "i8", "j8"]);
    assert!(marked(&test, Mark::Suggestion).is_empty() && !test.shows("Good moves"));
    test.script("y");
    assert!(test.shows("It holds out longest"));
}

#[test]
fn the_coach_rings_both_good_blocks_and_the_hint_is_one_of_them() {
    let mut test = coached("e5k5d12l12/g8h8i8/b");
    let rings = marked(&test, Mark::Suggestion);
    assert_eq!(rings, ["f8", "j8"]);
    test.script("y");
    assert!(
        rings.contains(&marked(&test, Mark::Hint)[0]) && marked(&test, Mark::Suggestion) == rings
    );
}

#[test]
fn the_threat_of_a_fork_is_marked_on_its_stones_where_no_ring_covers_it() {
    let test = coached("d3f3e7b4/c2d2e3e4/b");
    assert!(test.shows("Their threat") && test.shows("a double three at e2"));
    assert_eq!(marked(&test, Mark::Threat), ["c2", "d2", "e3", "e4"]);
}

#[test]
fn on_an_empty_board_the_coach_rings_the_centre() {
    assert_eq!(marked(&coached(""), Mark::Suggestion), ["h8"]);
}

#[test]
fn a_lesson_takes_another_try_at_once_and_goes_on_where_it_was_left() {
    let mut test = Harness::new(Settings::default());
    test.script("@lessons a a a1 g5");
    assert!(test.shows("You win!"));
    test.script("a a1 up");
    assert!(test.shows("Make five in a row") && test.cursor() == "a2");
    test.script("e2 b");
    assert!(test.console.screen() == "lessons" && test.shows("2 of 4"));
    test.script("a");
    assert!(test.shows("Make five, 3 of 4"));
}

/// With the state of a freestyle trainee whose first generation is finished, or is not.
fn with_trainee(is_trained: bool, rule: Rule) -> Harness {
    let row = |generation| {
        format!(
            r#"{{"generation":{generation},"games":0,"win_rate":0.5,"elo":0,"score_against_previous":0.5,"accepted":true}}"#
        )
    };
    let curve = Vec::from_iter((0..=u32::from(is_trained)).map(row)).join(",");
    let test = Harness::new(Settings {
        rules: Rules::new(rule, 15, 5).unwrap(),
        opponent: Opponent::Trained,
        ..Settings::default()
    });
    test.storage.insert("trainee/freestyle-15-5/run.json", format!(r#"{{"curve":[{curve}]}}"#));
    test.storage.insert("trainee/freestyle-15-5/best.weights", "");
    test.restarted()
}

#[test]
fn a_trainee_plays_only_what_it_has_learnt_and_is_found_under_another_rule() {
    let mut test = with_trainee(false, Rule::Freestyle);
    test.script("@play_the a");
    assert!(!test.shows("Your trainee"));

    let mut test = with_trainee(true, Rule::Renju);
    test.script("@play_the a a");
    assert!(test.console.screen() == "setup" && test.shows("has learnt only"));
    test.script("b @train a @rule right @play_your a a");
    assert!(
        test.console.screen() == "game" && test.shows("Your trainee") && test.shows("Freestyle")
    );
}
