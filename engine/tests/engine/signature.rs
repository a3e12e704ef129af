//! One search for each set of shipped weights, pinned. Every processor must give these answers, and
//! a change that is meant to keep the play must keep them.

use gomoku_engine::{BOARD_HANDOFF, Engine, Game, Rule, Rules, Settings, Signature, Weights};

use crate::{depth, rules};

fn answer(rules: Rules, settings: Settings) -> String {
    let game = Game::parse(rules, "c3e4f6d7h5g3").unwrap();
    let settings = Settings { seed: Some(0), ..settings };
    let result = Engine::new(settings).best(&game, depth(10)).unwrap();
    format!("{} {} {}", result.best, result.score, result.nodes)
}

fn answer_with(weights: Weights, handoff: u32) -> String {
    let (rules, weights, handoff) = (weights.rules(), Some(weights), Some(handoff));
    answer(rules, Settings { weights, handoff, ..Settings::default() })
}

#[test]
fn every_processor_searches_the_same_trees() {
    let networks = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro]
        .map(|rule| Weights::shipped_network(rules(rule, 15, 5)));
    let wide = Weights::shipped_network(rules(Rule::Freestyle, 20, 5));
    let table = Weights::shipped_table(rules(Rule::Freestyle, 15, 5));
    let answers = networks.into_iter().chain([wide, table]).map(|weights| answer_with(weights, 0));
    assert_eq!(
        answers.collect::<Vec<_>>().join(", "),
        "g6 +1256 3455, g6 +1283 3329, g6 +129 9562, e5 +236 14288, g6 +1217 3714, g6 +661 8553"
    );
}

#[test]
fn every_processor_searches_the_same_trees_with_the_large_networks() {
    let games = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro].map(|rule| (rule, 15));
    let games = games.into_iter().chain([(Rule::Freestyle, 20)]);
    let answers = games.map(|(rule, size)| answer(rules(rule, size, 5), Settings::default()));
    assert_eq!(
        answers.collect::<Vec<_>>().join(", "),
        "g6 +1117 5588, g6 +1511 3775, f7 +219 5244, h6 +223 8186, g6 +1873 3720"
    );
}

#[test]
fn every_processor_models_the_same_unit() {
    let weights = Weights::shipped_network(rules(Rule::Freestyle, 15, 5));
    assert_eq!(answer_with(weights, BOARD_HANDOFF), "g6 +794 4963");
}

#[test]
fn every_processor_gives_the_signature_of_the_bench() {
    let settings = Settings { handoff: Some(BOARD_HANDOFF), seed: Some(0), ..Settings::default() };
    let mut signature = Signature::default();
    for position in Signature::POSITIONS {
        let game = Game::parse(Rules::default(), position).unwrap();
        signature.add(&Engine::new(settings.clone()).best(&game, Signature::LIMITS).unwrap());
    }
    assert_eq!(signature.to_string(), "bd196084");
}
