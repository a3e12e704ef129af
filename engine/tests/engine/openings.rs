//! Opening procedures: what they allow, and the computer's part in them.

use std::collections::BTreeSet;

use gomoku_engine::{
    Act, Duty, Engine, Game, NamedOpening, OpeningBook, OpeningError, Procedure, Rule, Settings,
    Stage, Stone, Symmetry,
};

use crate::{game, nodes, point};

fn acts(words: &str) -> Vec<Act> {
    words.replace("keep", "black").split_whitespace().map(|word| word.parse().unwrap()).collect()
}

fn reach(procedure: Procedure, words: &str) -> (Game, Stage) {
    let mut game = game(Rule::Renju, "");
    let stage = Stage::reached(procedure, &mut game, &acts(words)).unwrap();
    (game, stage)
}

fn open(procedure: Procedure, words: &str, seed: u64) -> Vec<Act> {
    let (game, stage) = reach(procedure, words);
    let mut engine = Engine::new(Settings { seed: Some(seed), ..Settings::default() });
    engine.open(&game, stage, nodes(60_000), &false.into())
}

#[test]
fn each_breach_is_refused_by_name() {
    use Procedure::*;
    let fourth = "h8 keep h9 keep h7 keep h6";
    for (procedure, before, act, breach) in [
        (Soosyrv8, "", "h9", OpeningError::OffCentre(point("h8"))),
        (Soosyrv8, "h8", "h10", OpeningError::Outside { side: 3 }),
        (Soosyrv8, "h8 h9", "k8", OpeningError::Outside { side: 5 }),
        (Soosyrv8, "h8 h9 h7", "branch", OpeningError::OutOfTurn),
        (Soosyrv8, "h8 h9 h7 keep a1", "9", OpeningError::TooMany(8)),
        (Soosyrv8, "h8 h9 h7 keep a1 2 keep g8 g7", "g6", OpeningError::NotOffered(point("g6"))),
        (Taraguchi10, "h8 keep h9 keep h7 keep", "l8", OpeningError::Outside { side: 7 }),
        (Taraguchi10, &format!("{fourth} keep"), "m8", OpeningError::Outside { side: 9 }),
        // The axis between rows 7 and 8 is not one of the board's.
        (
            Taraguchi10,
            &format!("{fourth} branch g8"),
            "i7",
            OpeningError::Mirrors(point("i7"), point("g8")),
        ),
        (Swap2, "a1", "a1", OpeningError::Taken(point("a1"))),
    ] {
        let (mut game, stage) = reach(procedure, before);
        assert_eq!(stage.after(&mut game, acts(act)[0]), Err(breach), "{before} {act}");
    }
}

#[test]
fn the_central_squares_hold_26_named_openings() {
    let (mut names, rules) = (BTreeSet::new(), game(Rule::Renju, "").rules());
    for (second, third) in rules.points().flat_map(|one| rules.points().map(move |two| (one, two)))
    {
        let Ok(game) = Game::from_moves(rules, &[point("h8"), second, third]) else { continue };
        let is_central = second.distance(point("h8")) < 2 && third.distance(point("h8")) < 3;
        let opening = NamedOpening::of(&game);
        assert_eq!(opening.is_some(), is_central, "{game}");
        names.extend(opening.map(|opening| opening.name));
    }
    assert_eq!(names.len(), 26);
    assert_eq!(NamedOpening::of(&game(Rule::Renju, "h8g9g7")).unwrap().to_string(), "I7 Hogetsu");
}

#[test]
fn the_computer_finishes_every_procedure_by_its_rules_on_any_budget() {
    for (procedure, seed) in
        Procedure::ALL.into_iter().flat_map(|it| (0..4).map(move |seed| (it, seed)))
    {
        let mut engine = Engine::new(Settings { seed: Some(seed), ..Settings::default() });
        let (mut game, mut stage) = (game(Rule::Renju, ""), Some(Stage::first(procedure)));
        while let Some(now) = stage {
            let acts = engine.open(&game, now, nodes(30_u64.pow(seed as u32)), &false.into());
            assert!(!acts.is_empty());
            acts.into_iter().for_each(|act| stage = stage.unwrap().after(&mut game, act).unwrap());
        }
        assert!([3, 5].contains(&game.stone_count()));
    }
}

#[test]
fn the_computer_takes_the_better_side_and_picks_the_worst_offer() {
    assert_eq!(open(Procedure::Swap2, "h8 a1 i8", 0), [Act::Take(Stone::Black)]);
    assert_eq!(open(Procedure::Swap2, "a1 h8 o15", 0), [Act::Take(Stone::White)]);
    assert_eq!(open(Procedure::Soosyrv8, "h8 h9 i9 keep a1 1", 0), [Act::Take(Stone::Black)]);
    assert_eq!(open(Procedure::Soosyrv8, "h8 h9 i9 keep j10 3 keep i8 o1 i7", 0), acts("o1"));
    let hopeless = "h8 keep h9 keep i9 keep e5";
    assert_eq!(open(Procedure::Taraguchi10, hopeless, 0), [Act::Branch]);
}

#[test]
fn the_computer_adds_two_stones_to_an_even_opening() {
    let adds = (0..6).filter(|&seed| {
        let stones = open(Procedure::Swap2, "", seed);
        let mut game = game(Rule::Renju, "");
        let stage = Stage::reached(Procedure::Swap2, &mut game, &stones).unwrap();
        assert_eq!(stage.duty(), Duty::ChooseOrBranch);
        let mut engine = Engine::new(Settings { seed: Some(seed), ..Settings::default() });
        let score = engine.best(&game, nodes(60_000)).unwrap().score;
        assert!(score.0.abs() < 300, "{game}: {score}");
        let answer = engine.open(&game, stage, nodes(60_000), &false.into());
        matches!(answer[..], [Act::Branch, Act::Stone(_), Act::Stone(_)])
    });
    assert!(adds.count() > 0);
}

#[test]
fn the_book_has_each_named_opening_in_any_orientation_with_its_fifth_moves() {
    let (book, rules) = (OpeningBook::shipped(), game(Rule::Renju, "").rules());
    let mut names = BTreeSet::new();
    for (stones, symmetry) in
        NamedOpening::all_stones(rules.centre()).zip(Symmetry::ALL.iter().cycle())
    {
        let mut game = Game::from_moves(rules, &stones).unwrap().transformed(*symmetry);
        names.extend(NamedOpening::of(&game).map(|opening| opening.name));
        let fourths = book.moves(&game);
        assert!(fourths.len() >= 6 && fourths.iter().all(|it| it.1.is_some()), "{game}");
        let has_fifths = |&(fourth, _): &(_, _)| {
            game.play(fourth).unwrap();
            let fifths = book.moves(&game);
            assert!(fifths.iter().all(|it| game.board().get(it.0).is_none()), "{game}");
            game.undo();
            fifths.len() == 8
        };
        assert!(fourths.iter().map(has_fifths).filter(|&it| it).count() >= 4);
    }
    assert_eq!(names.len(), 26);
}

#[test]
fn the_computer_neither_lays_nor_keeps_black_in_an_opening_that_white_wins() {
    let mut laid = BTreeSet::new();
    for seed in 0..200 {
        let mut engine =
            Engine::new(Settings { seed: Some(seed), hash_bytes: 0, ..Settings::default() });
        let (procedure, before) = [
            (Procedure::Soosyrv8, ""),
            (Procedure::Taraguchi10, "h8 keep g8 keep"),
            (Procedure::Taraguchi10, "h8 keep g7 keep"),
        ][seed as usize % 3];
        let (mut game, stage) = reach(procedure, before);
        let acts = engine.open(&game, stage, nodes(1), &false.into());
        acts.into_iter().fold(stage, |stage, act| stage.after(&mut game, act).unwrap().unwrap());
        laid.insert(NamedOpening::of(&game).unwrap().name);
    }
    assert!(laid.len() > 10 && !laid.contains("Yusei") && !laid.contains("Suisei"), "{laid:?}");
    for (seed, stones) in
        [(0, "h8 h9 j6 keep g8"), (1, "h8 i8 f6 keep h9"), (2, "h8 g9 j6 keep h10")]
    {
        assert_eq!(
            open(Procedure::Soosyrv8, &format!("{stones} 1"), seed),
            [Act::Take(Stone::White)]
        );
    }
}

#[test]
fn swap2_starts_come_from_the_book_and_are_even_by_it() {
    for rule in [Rule::Standard, Rule::Freestyle] {
        let lay = |seed| {
            let settings = Settings { seed: Some(seed), hash_bytes: 0, ..Settings::default() };
            let (mut game, stage) = (game(rule, ""), Stage::first(Procedure::Swap2));
            let acts = Engine::new(settings).open(&game, stage, nodes(1), &false.into());
            Stage::reached(Procedure::Swap2, &mut game, &acts).unwrap();
            assert!(OpeningBook::shipped().moves(&game)[0].1.unwrap().0.abs() <= 100, "{game}");
            game.to_string()
        };
        assert!(BTreeSet::from_iter((0..40).map(lay)).len() > 20);
    }
}
