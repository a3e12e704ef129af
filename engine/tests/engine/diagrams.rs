//! Positions that no game reaches: set-up stones, either side to move, and passes.

use fastrand::Rng;
use gomoku_engine::{
    Diagram, Engine, Game, Move, Outcome, Problem, Rule, Rules, Settings, SolveMode, Stone,
    parse_moves, parse_points,
};

use crate::{crowded_game, depth, game, nodes, point, rules};

#[test]
fn a_pass_gives_the_next_stone_to_the_other_side() {
    for text in ["h8 i9 -- h10", "h8i9--h10", "H8,I9,Pass,H10", "h8i9passh10"] {
        let mut game = game(Rule::Freestyle, text);
        assert_eq!(game.board().get(point("h10")), Some(Stone::White));
        assert_eq!((game.to_move(), game.to_string().as_str()), (Stone::Black, "h8i9,pass,h10"));
        assert_eq!(game.undo(), Some(point("h10")));
        assert_eq!((game.undo(), game.to_move()), (Some(point("i9")), Stone::White));
    }
    assert_eq!(game(Rule::Freestyle, "h8-i9 - h10").to_string(), "h8i9h10");
    assert!(parse_points("h8--i9").is_err());
}

#[test]
fn only_a_game_with_no_diagram_and_no_pass_is_plain() {
    for (text, is_plain) in [("h8i9", true), ("//b/h8", true), ("h8--", false), ("//w/h8", false)] {
        assert_eq!(game(Rule::Freestyle, text).is_plain(), is_plain, "{text}");
    }
}

#[test]
fn a_pass_is_a_turn_of_the_history() {
    let game = game(Rule::Freestyle, "a1//White/h8--i9");
    let [first, last] = ["h8", "i9"].map(|name| Move::At(point(name)));
    assert_eq!(game.history(), [first, Move::Pass, last]);
    let earlier = [0, 1, 2, 4].map(|turns| game.after(turns).to_string());
    assert_eq!(earlier, ["a1//w", "a1//w/h8", "a1//w/h8,pass", "a1//w/h8,pass,i9"]);
}

#[test]
fn any_position_reads_back_from_its_text() {
    let mut random = Rng::with_seed(1);
    for _ in 0..200 {
        let rules = rules(random.choice(Rule::ALL).unwrap(), random.u8(5..=20), 5);
        let mut points: Vec<_> = rules.points().collect();
        random.shuffle(&mut points);
        let stones = [(); 2].map(|()| points.split_off(points.len() - random.usize(..8)));
        let diagram = Diagram { stones, to_move: Stone::after(random.usize(..2)) };
        let mut game = Game::from_diagram(rules, &diagram).unwrap();
        for &point in &points[..random.usize(..9)] {
            game.replay(if random.u8(..3) == 0 { Move::Pass } else { Move::At(point) }).ok();
        }
        assert_eq!(Game::parse(rules, &game.to_string()).as_ref(), Ok(&game));
        assert_eq!(game.stones().count(), game.stone_count());
        assert!(game.stones().all(|(point, stone)| game.board().get(point) == Some(stone)));
    }
}

#[test]
fn a_bad_diagram_is_named() {
    for (text, cause) in [
        ("h8/h8/w", "the diagram: h8 is already taken"),
        ("h8/p1/w", "the diagram: p1 is off the 15x15 board"),
        ("h8/i9/w/h8", "move 1: h8 is already taken"),
        ("h8/i9/x", "expected a point such as h8, found \"/x\""),
        ("h8 --- i9", "expected a point such as h8, found \"--- i9\""),
        ("a1a2a3a4a5//b/h8", "move 1: h8 comes after the end of the game"),
    ] {
        assert_eq!(Game::parse(Rules::default(), text).unwrap_err().to_string(), cause);
    }
}

#[test]
fn set_up_stones_commit_no_foul_but_may_hold_a_line() {
    assert_eq!(
        game(Rule::Renju, "h8a1i8a3j9a5j10a7j8").outcome(),
        Some(Outcome::Win(Stone::White))
    );
    assert_eq!(game(Rule::Renju, "h8i8j9j10j8/a1a3a5a7/w").outcome(), None);
    assert_eq!(game(Rule::Renju, "a1a2a3a4a5a6//w").outcome(), None);
    let won = game(Rule::Freestyle, "h8/a1a2a3a4a5/w");
    assert_eq!(won.outcome(), Some(Outcome::Win(Stone::White)));
    assert_eq!(won.winning_line(), parse_points("a1a2a3a4a5").ok());
    let full = Game::parse(rules(Rule::Freestyle, 3, 3), "a1c1a2b3/b1b2c2a3/b/c3").unwrap();
    assert_eq!(full.outcome(), Some(Outcome::Draw));
}

#[test]
fn of_two_set_up_lines_the_one_of_the_side_that_waits_wins() {
    for (side, winner) in [("b", Stone::White), ("w", Stone::Black)] {
        let game = game(Rule::Freestyle, &format!("a1a2a3a4a5/c1c2c3c4c5/{side}"));
        assert_eq!(game.outcome(), Some(Outcome::Win(winner)));
    }
}

#[test]
fn a_text_holds_up_to_800_turns() {
    assert_eq!(parse_moves(&"pass,".repeat(800)).unwrap().len(), 800);
    assert!(parse_moves(&"pass,".repeat(801)).is_err());
}

#[test]
fn one_engine_tells_the_same_stones_apart_by_the_side_to_move() {
    let mut engine = Engine::new(Settings { seed: Some(1), ..Settings::default() });
    for (side, ends) in [("b", ["g8", "k8"]), ("w", ["c2", "g2"]), ("b", ["g8", "k8"])] {
        let mut game = game(Rule::Freestyle, &format!("h8i8j8o15o13/d2e2f2/{side}"));
        let (mover, result) = (game.to_move(), engine.best(&game, depth(6)).unwrap());
        assert!(ends.map(point).contains(&result.best), "{side}: {}", result.best);
        result.pv.iter().for_each(|&point| game.play(point).unwrap());
        assert_eq!(game.outcome(), Some(Outcome::Win(mover)));
    }
}

#[test]
fn the_solver_answers_a_diagram_as_it_does_the_game_with_the_colours_changed() {
    let (mut random, mut wins) = (Rng::with_seed(2), 0);
    let mut engine = Engine::new(Settings::default());
    for _ in 0..40 {
        let played = crowded_game(Rules::default(), 24, &mut random);
        let mut diagram = Diagram::of(played.board(), !played.to_move());
        diagram.stones.reverse();
        let changed = Game::from_diagram(played.rules(), &diagram).unwrap();
        let [one, other] = [played, changed].map(|game| {
            let problem = Problem { mode: SolveMode::Vcf, ..Problem::shortest(game.to_move()) };
            engine.solve(&game, &problem, nodes(50_000), &false.into()).moves()
        });
        assert_eq!(one, other);
        wins += usize::from(one.is_some());
    }
    assert!(wins > 3, "only {wins} of the positions were wins");
}
