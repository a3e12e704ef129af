//! The search and the computer player.

use fastrand::Rng;
use gomoku_engine::{
    Engine, Game, Goal, Level, Limits, Outcome, Problem, Proof, Rule, Rules, Score, Settings,
    Stone, Style, Tuning,
};

use crate::{crowded_game, depth, game, nodes, point, rules};

const QUIET: &str = "c3e4f6d7h5g3";

fn settings() -> Settings {
    Settings { seed: Some(0), hash_bytes: 1 << 20, ..Settings::default() }
}

fn engine() -> Engine {
    Engine::new(settings())
}

/// Plays to the end, with `players[0]` as black.
fn play_out(mut game: Game, players: &mut [Engine], limits: Limits) -> Game {
    while let Some(result) = players[game.to_move().index() % players.len()].best(&game, limits) {
        game.play(result.best).unwrap();
    }
    game
}

#[test]
fn it_blocks_a_four_even_when_lost() {
    let game = game(Rule::Freestyle, "h8h7i7g9h6g5g7i6g8f8f6e5f5j10i10i11k9h10j12l10");
    for level in Level::LADDER.into_iter().filter(|&level| level >= Level::Seven) {
        let result = Engine::new(Settings { level, ..settings() }).best(&game, depth(6)).unwrap();
        assert_eq!(result.best, point("e7"), "{level}");
    }
}

#[test]
fn a_forced_reply_needs_no_limit() {
    let result =
        engine().best(&game(Rule::Freestyle, "h8g8i8a1j8a3k8"), Limits::default()).unwrap();
    assert_eq!((result.best, result.depth), (point("l8"), 1));
}

#[test]
fn it_plays_a_legal_move_when_the_only_block_is_a_foul() {
    let game = game(Rule::Renju, "h8g6f6g5f7g4h7g3g2a1");
    let result = engine().best(&game, Limits::default()).unwrap();
    assert!(!game.forbidden().contains(&result.best));
    assert_eq!(result.score, -Score::win_at(2));
}

#[test]
fn a_finished_game_has_no_move() {
    assert_eq!(engine().best(&game(Rule::Freestyle, "h8a1i8a2j8a3k8a4l8"), depth(2)), None);
}

#[test]
fn it_takes_the_shortest_win_and_the_longest_loss() {
    // Black has an open three, and a four elsewhere that would only put the win off.
    let win = engine().best(&game(Rule::Freestyle, "h8o1i8o3j8o5a1o7b1o9c1m15"), depth(8)).unwrap();
    assert_eq!((win.score, win.pv.len()), (Score::win_at(3), 3));
    // White faces two open threes and has one four to play, which buys two plies.
    let position = "h8a1i8b1j8c1h11o15i11o13j11";
    let loss = engine().best(&game(Rule::Freestyle, position), depth(8)).unwrap();
    assert_eq!(loss.score, -Score::win_at(6));
    assert!([point("d1"), point("e1")].contains(&loss.best));
}

#[test]
fn it_finds_the_short_wins_that_the_solver_proves() {
    let (mut random, mut engine, mut found) = (Rng::with_seed(3), engine(), 0);
    for rule in Rule::ALL.into_iter().cycle().take(100) {
        let game = crowded_game(rules(rule, 15, 5), 24, &mut random);
        let solution =
            engine.solve(&game, &Problem::shortest(game.to_move()), depth(5), &false.into());
        if let Proof::Win(line) = solution.proof {
            let result = engine.best(&game, nodes(20_000)).unwrap();
            assert!(result.score >= Score::win_at(line.len() as i32), "{rule}: {game}");
            found += 1;
        }
    }
    assert!(found > 20, "only {found} of the positions were wins");
}

#[test]
fn three_by_three_is_drawn_and_four_by_four_is_blacks() {
    for seed in 0..8 {
        let players = &mut [Engine::new(Settings { seed: Some(seed), ..settings() })];
        let mut small = Game::new(rules(Rule::Freestyle, 3, 3));
        small.play(small.rules().points().nth(seed as usize).unwrap()).unwrap();
        assert_eq!(play_out(small, players, nodes(20_000)).outcome(), Some(Outcome::Draw));
        let larger = play_out(Game::new(rules(Rule::Freestyle, 4, 3)), players, nodes(20_000));
        assert_eq!(larger.outcome(), Some(Outcome::Win(Stone::Black)));
    }
}

#[test]
fn games_under_every_rule_are_legal_and_their_distances_fit_the_board() {
    let (mut random, mut engine) = (Rng::with_seed(4), engine());
    let sizes = [(5, 4), (7, 5), (9, 3), (15, 5), (20, 5), (12, 10)];
    let all =
        Rule::ALL.into_iter().flat_map(|rule| sizes.map(|(size, win)| Rules::new(rule, size, win)));
    for rules in all.flatten() {
        let mut game = crowded_game(rules, 4, &mut random);
        while let Some(result) = engine.best(&game, nodes(400)) {
            let (empty, forbidden) = (rules.area() - game.moves().len(), game.forbidden());
            assert!(result.score.plies_to_end().unwrap_or(0) as usize <= empty, "{rules}: {game}");
            assert!(!forbidden.contains(&result.best) || forbidden.len() == empty);
            assert_eq!(result.pv.first(), Some(&result.best));
            game.play(result.best).unwrap();
        }
    }
}

#[test]
fn the_first_reply_is_near_the_first_stone_when_the_line_is_long() {
    for win in 6..=10 {
        let game = Game::parse(rules(Rule::Caro, 19, win), "j10").unwrap();
        let reply = engine().best(&game, depth(2)).unwrap().best;
        assert!(reply.distance(point("j10")) <= 2, "{reply} with {win} to win");
    }
}

#[test]
fn one_thread_is_reproducible_and_keeps_to_its_node_limit() {
    for handoff in [0, 3] {
        let mut engine = Engine::new(Settings { handoff: Some(handoff), ..settings() });
        let game = game(Rule::Freestyle, QUIET);
        let first = engine.best(&game, nodes(20_000)).unwrap();
        engine.clear();
        assert_eq!(engine.best(&game, nodes(20_000)).as_ref(), Some(&first));
        assert_eq!(first.nodes, 20_000);
    }
}

#[test]
fn threads_share_a_node_limit() {
    let mut engine = Engine::new(Settings { threads: 3, ..settings() });
    let result = engine.best(&game(Rule::Freestyle, QUIET), nodes(30_000)).unwrap();
    assert!((30_000..31_000).contains(&result.nodes), "{}", result.nodes);
}

#[test]
fn a_search_stopped_before_it_starts_still_answers_the_threat() {
    let game = game(Rule::Freestyle, "h8a1i8a3j8");
    let result =
        engine().think(&game, Goal::Move, Limits::default(), &true.into(), &mut |_| ()).unwrap();
    assert_eq!((result.nodes, result.best.row), (0, 7));
}

#[test]
fn plain_search_tries_twenty_moves_a_node() {
    let mut engine = Engine::new(Settings { tuning: Tuning::plain(), ..settings() });
    let result = engine.best(&game(Rule::Freestyle, "h8"), depth(3)).unwrap();
    // The smallest tree that proves a value three plies deep.
    assert!(result.nodes >= 20 * 20, "{}", result.nodes);
}

#[test]
fn play_varies_unless_seeded() {
    let replies = |seed| {
        let mut engine = Engine::new(Settings { seed, ..settings() });
        let reply = |_| {
            engine.clear();
            engine.best(&game(Rule::Freestyle, "h8"), nodes(5000)).unwrap().best
        };
        (0..40).map(reply).collect::<std::collections::BTreeSet<_>>().len()
    };
    assert_eq!(replies(Some(5)), 1);
    assert!(replies(None) > 1);
}

/// How many of 300 moves by `level` are not on `answers`.
fn misses(level: Level, position: &str, answers: &str) -> usize {
    let (game, mut engine) =
        (game(Rule::Freestyle, position), Engine::new(Settings { level, ..settings() }));
    let misses = |&seed: &u64| {
        engine.configure(|settings| settings.seed = Some(seed));
        let choice = engine.best(&game, depth(3)).unwrap().best;
        assert!(
            game.stones().any(|(stone, _)| stone.distance(choice) <= 2),
            "{choice} is nonsense"
        );
        !answers.split(' ').any(|answer| choice == point(answer))
    };
    (0..300).filter(misses).count()
}

#[test]
fn low_levels_miss_what_people_do() {
    let plain = misses(Level::Three, "h8c3i8a9j8", "g8 k8");
    assert!((30..120).contains(&plain), "{plain}");
    for (position, answers) in
        [("h8c3i9a9j10", "g7 k11"), ("h8c3i8a9k8", "g8 j8 l8"), ("h8c3i8a9j8o1b14", "g8 k8")]
    {
        assert!(misses(Level::Three, position, answers) > plain + 20, "{position}");
    }
    assert!(misses(Level::One, "h8g8i8a1j8a9k8o1", "l8") > 30, "its own five");
    assert_eq!(misses(Level::Club, "h8c3i9a9j10", "g7 k11"), 0);
}

#[test]
fn a_level_is_read_by_its_number_or_its_name() {
    for level in Level::LADDER {
        assert_eq!(
            [level.number().to_string(), level.to_string()].map(|it| it.parse()),
            [Ok(level), Ok(level)]
        );
    }
    assert!("16".parse::<Level>().unwrap_err().to_string().ends_with("master, or 1 to 15"));
}

#[test]
fn named_levels_keep_their_numbers_and_all_compare_by_strength() {
    assert_eq!(Level::NAMED.map(Level::number), [4, 6, 9, 11, 13, 15]);
    assert!(Level::LADDER.is_sorted_by(|weaker, stronger| weaker < stronger));
}

#[test]
fn an_attacker_makes_more_threats_than_a_defender() {
    let threats = |style| {
        let (mut random, mut engine) =
            (Rng::with_seed(6), Engine::new(Settings { style, ..settings() }));
        let mut count = 0;
        for _ in 0..150 {
            let mut game = crowded_game(Rules::default(), 8, &mut random);
            game.play(engine.best(&game, depth(2)).unwrap().best).unwrap();
            count +=
                engine.list_moves(&game).iter().filter(|it| it.foe != Default::default()).count();
        }
        count
    };
    assert!(threats(Style::Attacking) > threats(Style::Defending));
}
