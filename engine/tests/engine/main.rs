//! The engine's tests, in one executable so that they link once.

mod analysis;
mod claims;
mod diagrams;
mod geometry;
mod hardware;
mod large;
mod minimax;
mod obvious;
mod openings;
mod player;
mod proof_checker;
mod rules;
mod scorer;
mod signature;
mod solver;
mod truth;
mod weights;

use fastrand::Rng;
use gomoku_engine::{Game, Limits, Point, Rule, Rules};

fn rules(rule: Rule, size: u8, win: u8) -> Rules {
    Rules::new(rule, size, win).unwrap()
}

fn game(rule: Rule, position: &str) -> Game {
    Game::parse(rules(rule, 15, 5), position).unwrap()
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn depth(plies: u32) -> Limits {
    Limits::depth(plies)
}

fn nodes(count: u64) -> Limits {
    Limits::nodes(count)
}

/// An unfinished game of up to `stones` random moves, close enough together to make threats.
fn crowded_game(rules: Rules, stones: usize, random: &mut Rng) -> Game {
    let mut points: Vec<Point> = rules.points().collect();
    random.shuffle(&mut points);
    let middle = points[0];
    let mut game = Game::new(rules);
    for point in points.into_iter().filter(|point| point.distance(middle) <= 4).take(stones) {
        game.play(point).unwrap();
        if game.outcome().is_some() {
            game.undo();
        }
    }
    game
}
