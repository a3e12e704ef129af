//! The solver against a checker and a minimax that know only the rules.

use fastrand::Rng;
use gomoku_engine::{
    Board, Diagram, Engine, Game, Limits, Move, Outcome, Point, Problem, Proof, Rule, Rules,
    Settings, Solution, SolveMode, Stone, parse_points,
};

use crate::proof_checker::check;
use crate::{crowded_game, depth, game, nodes, point, rules};

fn engine() -> Engine {
    Engine::new(Settings { hash_bytes: 0, ..Settings::default() })
}

/// Any win is checked, and its line replayed.
fn solve(engine: &mut Engine, game: &Game, problem: &Problem, limits: Limits) -> Solution {
    let solution = engine.solve(game, problem, limits, &false.into());
    assert!(solution.nodes <= limits.nodes.unwrap_or(u64::MAX));
    if let (Proof::Win(line), Some(tree)) = (&solution.proof, &solution.tree) {
        let (rules, mut end) = (game.rules(), game.clone());
        assert_eq!(check(game, problem.attacker, tree), Ok(()), "{rules}: {game}");
        line.iter().for_each(|&point| end.play(point).unwrap());
        assert_eq!(end.outcome(), Some(Outcome::Win(problem.attacker)), "{rules}: {end}");
        assert!(line.len() as u32 <= 2 * tree.moves(tree.root()), "{rules}: {end}");
    }
    solution
}

fn shortest(game: &Game, mode: SolveMode, limits: Limits) -> Solution {
    solve(&mut engine(), game, &Problem { mode, ..Problem::shortest(game.to_move()) }, limits)
}

#[test]
fn every_proof_holds_against_every_defence() {
    let (mut random, mut engine) = (Rng::with_seed(1), engine());
    // Renju's fouls have the most ways to go wrong.
    for rule in Rule::ALL.into_iter().chain([Rule::Renju; 3]) {
        let mut long = 0;
        for (size, stones) in [(9, 18), (11, 30), (15, 14), (20, 22)].repeat(12) {
            let game = crowded_game(rules(rule, size, 5), stones + random.usize(..2), &mut random);
            for attacker in Stone::BOTH {
                let problem = Problem { shortening_nodes: 500, ..Problem::any_win(attacker) };
                long +=
                    usize::from(solve(&mut engine, &game, &problem, nodes(4000)).moves() > Some(3));
            }
        }
        assert!(long >= 4, "{rule}: only {long} of the wins were long");
    }
}

/// Whether `attacker`, to move, wins by `mode` in at most `moves`. The defender may pass.
fn wins(board: &Board, attacker: Stone, mode: SolveMode, moves: u32) -> bool {
    let has_five = |board: &Board, stone| board.empty_points().any(|at| board.wins(at, stone));
    let legal = |board: &Board, stone| {
        let with = |at: Point| {
            let mut next = board.clone();
            next.set(at, Some(stone));
            next
        };
        Vec::from_iter(board.empty_points().filter(|&at| board.foul(at, stone).is_none()).map(with))
    };
    let works = |next: &Board| {
        let after_pass = match mode {
            SolveMode::Vcf => has_five(next, attacker),
            SolveMode::Vct => wins(next, attacker, SolveMode::Vcf, moves - 1),
            SolveMode::Any => wins(next, attacker, mode, moves - 1),
        };
        after_pass
            && !has_five(next, !attacker)
            && legal(next, !attacker).iter().all(|reply| wins(reply, attacker, mode, moves - 1))
    };
    has_five(board, attacker) || moves > 1 && legal(board, attacker).iter().any(works)
}

/// Stones on all but some 18 points, of which none makes a line at once.
fn late_position(rules: Rules, random: &mut Rng) -> Game {
    let (mut board, mut points) = (Board::new(rules), Vec::from_iter(rules.points()));
    random.shuffle(&mut points);
    // White keeps to the edge, as black's fouls need room.
    for point in points.into_iter().skip(18) {
        let is_outer = point.distance(rules.centre()) >= rules.size() / 2;
        board.set(
            point,
            Some(Stone::BOTH[usize::from(random.u8(..10) < if is_outer { 7 } else { 3 })]),
        );
        if Stone::BOTH.iter().any(|&it| board.empty_points().any(|at| board.wins(at, it))) {
            board.set(point, None);
        }
    }
    Game::from_diagram(rules, &Diagram::of(&board, Stone::after(random.usize(..2)))).unwrap()
}

#[test]
fn the_shortest_win_and_what_is_ruled_out_agree_with_minimax() {
    let (mut random, mut engine, mut lengths) = (Rng::with_seed(2), engine(), [0; 5]);
    let all = Rule::ALL.map(|rule| rules(rule, 7, 5)).into_iter();
    for rules in all.chain([rules(Rule::Standard, 5, 4), rules(Rule::Caro, 6, 4)]) {
        for _ in 0..if rules.rule() == Rule::Renju { 60 } else { 15 } {
            let game = late_position(rules, &mut random);
            for mode in [SolveMode::Vcf, SolveMode::Vct, SolveMode::Any] {
                let truth = (1..=4).find(|&moves| wins(game.board(), game.to_move(), mode, moves));
                let problem = Problem { mode, ..Problem::shortest(game.to_move()) };
                let solution = solve(&mut engine, &game, &problem, depth(7));
                let found = (solution.moves(), solution.least_moves);
                assert_eq!(found, (truth, truth.unwrap_or(5)), "{rules}, {mode:?}: {game}");
                lengths[truth.unwrap_or(0) as usize] += 1;
            }
        }
    }
    assert!([0, 2, 3, 4].iter().all(|&moves| lengths[moves] >= 5), "{lengths:?}");
}

#[test]
fn the_checker_refuses_a_proof_that_does_not_fit() {
    let fork = "h8i8j9j10/a1o1a15o15";
    let free = game(Rule::Freestyle, &format!("{fork}/b"));
    let tree = shortest(&free, SolveMode::Any, nodes(10_000)).tree.unwrap();
    for (rule, position, why) in [
        (Rule::Renju, format!("{fork}/b"), "forbidden"),
        (Rule::Freestyle, format!("{fork}b1c1d1/b"), "makes five"),
        (Rule::Freestyle, format!("{fork}b1c1/b"), "makes five"),
        (Rule::Freestyle, format!("{fork}f8l8/b"), "after j8"),
    ] {
        let checked = check(&game(rule, &position), Stone::Black, &tree);
        assert!(checked.as_ref().is_err_and(|it| it.contains(why)), "{position}: {checked:?}");
    }
}

#[test]
fn a_double_three_wins_by_threats_but_not_by_fours_nor_for_black_in_renju() {
    let position = "h8a1i8o1j9a15j10o15";
    let free = game(Rule::Freestyle, position);
    assert_eq!(
        shortest(&free, SolveMode::Vcf, Limits::default()).proof,
        Proof::None(SolveMode::Vcf)
    );
    assert_eq!(shortest(&free, SolveMode::Vct, Limits::default()).moves(), Some(3));
    let renju = shortest(&game(Rule::Renju, position), SolveMode::Any, depth(5));
    assert_eq!((renju.proof, renju.least_moves), (Proof::Unknown, 4));
}

#[test]
fn a_move_that_threatens_a_four_three_is_a_threat() {
    // F4 prepares both f3 and g4, and makes no three itself.
    let game = game(Rule::Freestyle, "c3d3e3f5g1g2g3h4/b3a1o1o15a15/b");
    let solution = shortest(&game, SolveMode::Vct, nodes(200_000));
    assert!(solution.moves() <= Some(4) && solution.is_shortest(), "{:?}", solution.proof);
}

#[test]
fn a_forced_block_may_leave_a_four_three() {
    let game = game(Rule::Renju, "c3d3e3f4f5c12d12e12f11f10m4/b3b12m5m6m7m8/b");
    let solution = shortest(&game, SolveMode::Vct, nodes(200_000));
    assert_eq!((solution.moves(), solution.is_shortest()), (Some(4), true));
    assert_eq!(solution.line().unwrap()[0], point("m9"));
}

#[test]
fn a_move_that_threatens_no_vcf_can_win_too() {
    // After the forced block, black has a double three on either side of the board.
    let game = game(Rule::Freestyle, "c3d3e4e5c12d12e11e10m4/m5m6m7m8/b");
    assert_eq!(
        shortest(&game, SolveMode::Vct, Limits::default()).proof,
        Proof::None(SolveMode::Vct)
    );
    let solution = shortest(&game, SolveMode::Any, nodes(200_000));
    assert_eq!((solution.moves(), solution.is_shortest()), (Some(4), true));
}

#[test]
fn none_says_what_is_ruled_out_and_a_limit_gives_unknown() {
    let quiet = game(Rule::Freestyle, "h8i9");
    assert_eq!(shortest(&quiet, SolveMode::Any, nodes(30_000)).proof, Proof::None(SolveMode::Vct));
    let small = Game::new(rules(Rule::Freestyle, 3, 3));
    assert_eq!(
        shortest(&small, SolveMode::Any, Limits::default()).proof,
        Proof::None(SolveMode::Any)
    );
    let fork = game(Rule::Freestyle, "h8a1i8o1j9a15j10o15");
    assert_eq!(shortest(&fork, SolveMode::Any, nodes(1)).proof, Proof::Unknown);
}

#[test]
fn white_wins_by_a_four_whose_block_is_a_foul() {
    let game = game(Rule::Renju, "h8g6f6g5f7g4h7a1g2a15g8");
    let solution = shortest(&game, SolveMode::Vcf, Limits::default());
    assert_eq!((solution.moves(), solution.line()), (Some(2), parse_points("g3g7").ok()));
}

#[test]
fn excluded_moves_are_not_played_first_even_if_they_have_been_proved() {
    let mut engine = engine();
    let mut first = |position, excluded| {
        let problem = Problem {
            excluded: parse_points(excluded).unwrap(),
            ..Problem::shortest(Stone::Black)
        };
        let line =
            solve(&mut engine, &game(Rule::Freestyle, position), &problem, nodes(20_000)).line();
        line.map(|line| line[0].to_string())
    };
    let three = "h8i8j8/a1a2a3/b";
    assert!(first(three, "").is_some());
    assert_eq!(first(three, "g8").as_deref(), Some("k8"));
    assert_eq!(first(three, "k8").as_deref(), Some("g8"));
    assert_eq!(first("h8i8j8k8/g8a1a2a3a4/b", "l8a5"), None);
}

#[test]
fn a_proved_win_stays_known_along_its_line() {
    let (mut engine, problem) = (engine(), Problem::any_win(Stone::Black));
    let game = game(Rule::Freestyle, "c3d3e4e5c12d12e11e10m4/m5m6m7m8/b");
    let line = solve(&mut engine, &game, &problem, nodes(200_000)).line().unwrap();
    let next = game.replayed([Move::At(line[0])]).unwrap();
    assert!(solve(&mut engine, &next, &problem, nodes(0)).moves().is_some());
    engine.clear_proofs();
    assert_eq!(solve(&mut engine, &next, &problem, nodes(0)).proof, Proof::Unknown);
}
