//! Plays a level against a stand-in for a young child, and prints the child's results.
//!
//! `cargo run --release -p gomoku-engine --example simple_player -- LEVEL GAMES`
//!
//! The child makes five when it can, blocks 70% of fours and 30% of open threes, and otherwise
//! extends its longest line. Colours alternate, from the empty board.

use std::error::Error;

use fastrand::Rng;
use gomoku_engine::{Direction, Engine, Game, Limits, Outcome, Point, Rules, Settings, Stone};

/// The longest unbroken line that `stone` would make on `point`, and whether both its ends are
/// free.
fn longest(game: &Game, point: Point, stone: Stone) -> (usize, bool) {
    let line = |direction| {
        let [ahead, behind] = [1, -1].map(|sign| {
            let at = |steps| point.step(direction, sign * steps, game.rules().size());
            let run = (1..)
                .take_while(|&it| at(it).is_some_and(|it| game.board().get(it) == Some(stone)));
            let run = run.count();
            (run, at(run as i32 + 1).is_some_and(|end| game.board().get(end).is_none()))
        });
        (ahead.0 + behind.0 + 1, ahead.1 && behind.1)
    };
    Direction::ALL.map(line).into_iter().max().unwrap_or_default()
}

fn child(game: &Game, random: &mut Rng) -> Option<Point> {
    let (side, mut points) = (game.to_move(), Vec::from_iter(game.board().empty_points()));
    random.shuffle(&mut points);
    let block = |length| points.iter().copied().find(|&it| longest(game, it, !side) >= length);
    let centre = Some(game.rules().centre()).filter(|_| game.stone_count() == 0);
    let is_near = |point: Point| game.stones().any(|(stone, _)| stone.distance(point) == 1);
    (centre.or(game.winning_move()))
        .or(block((5, false)).filter(|_| random.f32() < 0.7))
        .or(block((4, true)).filter(|_| random.f32() < 0.3))
        .or(points.iter().copied().max_by_key(|&it| (longest(game, it, side).0, is_near(it))))
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [level, games] = &arguments[..] else { return Err("expected LEVEL GAMES".into()) };
    let (level, mut random, mut results) = (level.parse()?, Rng::with_seed(1), [0; 3]);
    for number in 0..games.parse()? {
        let seed = Some(number as u64);
        let mut engine =
            Engine::new(Settings { level, seed, hash_bytes: 1 << 20, ..Settings::default() });
        let (mut game, childs) = (Game::new(Rules::default()), Stone::after(number));
        while game.outcome().is_none() {
            let limits = Limits::nodes(100_000);
            let point = match game.to_move() == childs {
                true => child(&game, &mut random),
                false => engine.best(&game, limits).map(|result| result.best),
            };
            game.play(point.ok_or("no move")?)?;
        }
        results[match game.outcome() {
            Some(Outcome::Win(winner)) => 2 * usize::from(winner != childs),
            _ => 1,
        }] += 1;
    }
    println!("the child won {}, drew {} and lost {}", results[0], results[1], results[2]);
    Ok(())
}
