//! Matches between our engine and players that misbehave on purpose.

use std::time::Duration;

use gomoku_arena::{Entrant, Internal, Match, Openings, Played, Standing, balanced_opening};
use gomoku_elo::{Hypothesis, Sprt};
use gomoku_engine::{Engine, Game, Level, Limits, Rule, Rules, Settings};

const QUICK: Limits = Limits { depth: None, nodes: Some(500), time: None };
const AMPLE: Duration = Duration::from_secs(600);

fn ours(level: Level) -> Entrant {
    let settings = Settings { level, hash_bytes: 1 << 16, ..Settings::default() };
    Entrant {
        name: level.to_string(),
        move_time: None,
        tolerance: AMPLE,
        make: Box::new(move || Ok(Box::new(Internal::new(Engine::new(settings.clone()), QUICK)))),
    }
}

fn against(opponent: Entrant, pairs: u64) -> Match {
    let rules = Rules::default();
    Match {
        entrants: [ours(Level::default()), opponent],
        rules,
        openings: Openings::Listed(vec![Game::parse(rules, "h8j9e7").unwrap()]),
        pairs,
        concurrency: 1,
        seed: 1,
        sprt: None,
    }
}

fn play(plan: &Match) -> (Standing, Vec<Played>) {
    let mut games = Vec::new();
    (plan.run(|pair, _| games.extend_from_slice(pair)).unwrap(), games)
}

#[test]
fn equal_sides_share_every_pair() {
    let (standing, games) = play(&against(ours(Level::default()), 3));
    assert_eq!(standing.pairs.0, [0, 0, 3 - standing.repeated_pairs, 0, 0]);
    assert_eq!(games.iter().map(|game| game.black).collect::<Vec<_>>(), [0, 1, 0, 1, 0, 1]);
}

#[test]
fn a_short_list_comes_round_under_all_eight_symmetries() {
    let (_, games) = play(&against(ours(Level::NAMED[0]), 9));
    let mut openings: Vec<_> = games.iter().map(|game| &game.record.game.moves()[..3]).collect();
    openings.dedup();
    assert_eq!((openings.len(), openings[0]), (9, openings[8]));
    openings.sort();
    openings.dedup();
    assert_eq!(openings.len(), 8);
}

#[test]
fn concurrency_changes_no_game() {
    let games = |concurrency| {
        let (_, games) = play(&Match { concurrency, ..against(ours(Level::NAMED[1]), 6) });
        games.into_iter().map(|game| game.record.game).collect::<Vec<_>>()
    };
    assert_eq!(games(1), games(3));
}

#[test]
fn a_sequential_test_stops_a_one_sided_match() {
    let sprt = Sprt::new(0.0, 50.0);
    let (standing, _) = play(&Match { sprt: Some(sprt), ..against(ours(Level::NAMED[0]), 1000) });
    assert_eq!(sprt.decide(&standing.pairs), Some(Hypothesis::Alternative));
    assert!(standing.games() < 100 && standing.wins > standing.losses);
}

#[test]
fn generated_openings_are_seeded_varied_and_in_play() {
    for (rule, size, win) in [(Rule::Renju, 15, 5), (Rule::Freestyle, 3, 3), (Rule::Standard, 4, 3)]
    {
        let rules = Rules::new(rule, size, win).unwrap();
        let opening = balanced_opening(rules, 1, 0);
        assert_eq!((&opening, opening.outcome()), (&balanced_opening(rules, 1, 0), None));
    }
    let opening = |seed, index| balanced_opening(Rules::default(), seed, index);
    assert_ne!(opening(0, 1), opening(1, 0));
}

#[cfg(unix)]
mod other_programs {
    use gomoku_arena::External;

    use super::*;

    /// An engine that runs the shell command `on_move` whenever it is to move.
    fn scripted(on_start: &str, on_move: &str, tolerance: Duration) -> Entrant {
        let script = format!(
            "n=0; while read -r word rest; do case $word in START) {on_start};; END) exit;; \
             ABOUT) echo name=x;; PLAY) echo $rest;; BEGIN|TURN|DONE) n=$((n + 1)); {on_move};; esac; done"
        );
        let command = ["sh".to_owned(), "-c".to_owned(), script];
        let make = move || Ok(Box::new(External::spawn(&command, QUICK, tolerance, None)?) as _);
        Entrant { name: "script".into(), move_time: None, tolerance, make: Box::new(make) }
    }

    #[test]
    fn a_fault_loses_that_game_only() {
        let short = Duration::from_millis(50);
        for (on_move, tolerance, counts, reason) in [
            ("exit 3", AMPLE, [0, 2, 0], "crash"),
            ("echo 7,7", AMPLE, [0, 0, 2], "illegal move"),
            ("echo 15,-1", AMPLE, [0, 0, 2], "illegal move"),
            ("echo ERROR no", short, [2, 0, 0], "time"),
            ("exec yes MESSAGE thinking", short, [2, 0, 0], "time"),
        ] {
            let (standing, games) = play(&against(scripted("echo OK", on_move, tolerance), 1));
            let script = &standing.conduct[1];
            assert_eq!([script.time_losses, script.crashes, script.illegal_moves], counts);
            assert_eq!(standing.wins, 2, "{on_move}");
            assert_eq!(games[1].record.ruling.as_ref().unwrap().reason, reason);
        }
    }

    #[test]
    fn a_repeated_game_is_no_evidence() {
        // From the one opening, turned or mirrored, our engine makes five or the other forfeits.
        let (sprt, opponent) = (Sprt::new(0.0, 10.0), scripted("echo OK", "echo 15,-1", AMPLE));
        let four = Game::parse(Rules::default(), "a1b1a2o15a3o13a4o11").unwrap();
        let plan = Match { openings: Openings::Listed(vec![four]), ..against(opponent, 10_000) };
        let (standing, _) = play(&Match { sprt: Some(sprt), ..plan });
        assert_eq!((standing.pairs.0, standing.repeated_pairs), ([0, 0, 0, 0, 1], 100));
        assert_eq!((standing.wins, sprt.decide(&standing.pairs)), (202, None));
        assert!(standing.pairs.elo().low < 0.0);
    }

    /// Plays a pair that our engine wins with its second move, whichever colour it has.
    fn assert_no_forfeit(on_start: &str, on_move: &str) {
        let opening = Game::parse(Rules::default(), "g8g3h8h3i8i3").unwrap();
        let plan = against(scripted(on_start, on_move, Duration::from_secs(20)), 1);
        let (standing, games) = play(&Match { openings: Openings::Listed(vec![opening]), ..plan });
        assert_eq!([&games[0].forfeit, &games[1].forfeit], [&None, &None]);
        assert_eq!((standing.wins, standing.conduct[1].moves), (2, 3));
    }

    #[test]
    fn chatter_suggestions_and_any_line_end_are_understood() {
        let on_move = r"printf 'MESSAGE 1,1\r\n\nDEBUG 2,2\rdepth 3\nsuggest %d,0\n' $n";
        assert_no_forfeit("echo hello; echo OK", on_move);
    }

    #[test]
    fn an_engine_may_drop_what_follows_its_move() {
        assert_no_forfeit("echo OK", "echo $n,0; read -r lost; read -r lost");
    }

    #[test]
    fn an_engine_that_plays_one_game_only_is_started_again() {
        assert_no_forfeit("[ $n = 0 ] || exit; echo OK", "echo $n,0");
    }

    #[test]
    fn an_engine_that_cannot_start_ends_the_match_before_it_begins() {
        let plan = against(scripted("echo ERROR size", "", AMPLE), 1);
        let error = plan.run(|_, _| panic!("a game was played")).unwrap_err().to_string();
        assert!(error.starts_with("script cannot play") && error.contains("ERROR size"), "{error}");
    }
}
