//! Solves the positions on standard input, one a line, and replays each proof with the tests' checker.
//!
//! `cargo run --release -p gomoku-engine --example check_proofs -- RULE MILLISECONDS < positions`

#[path = "../tests/engine/proof_checker.rs"]
mod proof_checker;

use std::error::Error;
use std::time::Duration;

use gomoku_engine::{Engine, Game, Limits, Problem, Rules, Settings};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, rule, time] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a rule and the milliseconds for each position".into());
    };
    let rules = Rules::new(rule.parse()?, 15, 5)?;
    let limits = Limits { time: Some(Duration::from_millis(time.parse()?)), ..Limits::default() };
    let (mut engine, mut proved, mut all) = (Engine::new(Settings::default()), 0, 0);
    for line in std::io::stdin().lines() {
        let game = Game::parse(rules, line?.trim())?;
        let problem = Problem { is_patient: true, ..Problem::any_win(game.to_move()) };
        engine.clear_proofs();
        if let Some(tree) = engine.solve(&game, &problem, limits, &false.into()).tree {
            proof_checker::check(&game, game.to_move(), &tree)
                .map_err(|why| format!("{game}: {why}"))?;
            proved += 1;
        }
        all += 1;
    }
    println!("{proved} of {all} are proved, and every proof holds");
    Ok(())
}
