//! Tunes the search's numbers for a weights file and prints them as they move.

use anyhow::{Result, bail};

const ROUNDS_PER_LINE: usize = 100;

fn main() -> Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [weights, games, nodes, seed, start @ ..] = arguments.as_slice() else {
        bail!("usage: tune WEIGHTS GAMES NODES SEED [TUNING]");
    };
    let (weights, start) =
        (gomoku_train::AnyWeights::read(weights.as_ref())?.small()?, start.join(",").parse()?);
    let rounds = gomoku_train::tune(&weights, start, games.parse()?, nodes.parse()?, seed.parse()?);
    let mut rounds = rounds.zip(1..).peekable();
    while let Some((tuning, round)) = rounds.next() {
        if round % ROUNDS_PER_LINE == 0 || rounds.peek().is_none() {
            println!("{tuning}");
        }
    }
    Ok(())
}
