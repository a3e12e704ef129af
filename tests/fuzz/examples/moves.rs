//! Typed moves, diagrams, numbered lists, links and lists of openings.

#![no_main]

use gomoku_engine::{Game, Rules};
use gomoku_records::{Collection, openings};
use libfuzzer_sys::fuzz_target;

fuzz_target!(|text: &str| {
    gomoku_fuzz::check(Collection::of_text(text));
    let rules = Rules::default();
    if let Ok(game) = Game::parse(rules, text) {
        assert_eq!(Game::parse(rules, &game.to_string()), Ok(game));
    }
    let games = openings::parse(text, rules).unwrap_or_default();
    for game in games.into_iter().filter(|game| game.stone_count() > 0) {
        assert_eq!(openings::parse(&openings::to_offsets(&game), rules).unwrap(), [game]);
    }
});
