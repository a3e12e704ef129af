//! Tunes the search's numbers for a weights file and prints them as they move.

use anyhow::{Result, bail};

const ROUNDS_PER_LINE: usize = 100;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [weights, games, nodes, seed, start @ ..] = arguments.as_slice() else {
        bail!("usage: tune WEIGHTS GAMES NODES SEED [TUNING]");
    };
    let (weights, start) =
        (gomoku_train::read_weights(weights.as_ref())?, start.join(",").parse()?);
    let rounds = gomoku_train::tune(&weights, start, games.parse()?, nodes.parse()?, seed.parse()?);
    rounds
        .skip(ROUNDS_PER_LINE - 1)
        .step_by(ROUNDS_PER_LINE)
        .for_each(|tuning| println!("{tuning}"));
    Ok(())
}
