//! Plays the move scorer's model against each of some levels, and prints its results.
//!
//! `cargo run --release -p gomoku-kit --example scorer_level -- GAMES LEVEL...`
//!
//! Each opening is three random stones near the centre, and is played with both colours.

use std::error::Error;

use fastrand::Rng;
use gomoku_engine::{Engine, Game, Level, Limits, Outcome, Point, Rules, Settings, Stone};
use gomoku_kit::move_scorer::model::{Board, best_moves};

fn scorers_move(game: &Game) -> Point {
    let mut board = Board::default();
    for (point, stone) in game.stones() {
        board[usize::from(point.row)][usize::from(point.column)] = Some(stone == Stone::White);
    }
    let (point, _) = best_moves(&board, game.to_move() == Stone::White)[0];
    Point::new(point % 16, point / 16)
}

/// The scorer's half points.
fn play(level: Level, number: usize) -> Result<usize, Box<dyn Error>> {
    let (mut game, mut random) = (Game::new(Rules::default()), Rng::with_seed(number as u64 / 2));
    while game.stone_count() < 3 {
        game.play(Point::new(random.u8(5..10), random.u8(5..10))).ok();
    }
    let settings =
        Settings { level, seed: Some(number as u64), hash_bytes: 1 << 20, ..Settings::default() };
    let (mut engine, scorers) = (Engine::new(settings), Stone::after(number));
    while game.outcome().is_none() {
        game.play(match game.to_move() == scorers {
            true => scorers_move(&game),
            false => engine.best(&game, Limits::nodes(180_000)).ok_or("no move")?.best,
        })?;
    }
    Ok(match game.outcome() {
        Some(Outcome::Win(winner)) => 2 * usize::from(winner == scorers),
        _ => 1,
    })
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let games: usize = arguments.next().ok_or("expected GAMES LEVEL...")?.parse()?;
    for level in arguments {
        let mut results = [0; 3];
        for number in 0..games {
            results[play(level.parse()?, number)?] += 1;
        }
        let [lost, drew, won] = results;
        println!("against level {level} the scorer won {won}, drew {drew} and lost {lost}");
    }
    Ok(())
}
