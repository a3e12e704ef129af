//! Mines the console's puzzles from self-play and prints `puzzles.txt`.
//!
//! `cargo run --release -p gomoku-console --example mine_puzzles > puzzles.new`
//!
//! Each game gives at most one puzzle. A grade follows from the length of the shortest win that the
//! solver finds and from whether fours alone achieve it.

use std::sync::atomic::AtomicBool;

use gomoku_console::Puzzle;
use gomoku_engine::{Engine, Game, Level, Limits, Means, Proof, Rules, Settings, solve};

const EACH_GRADE: usize = 12;
const PROOF_NODES: u64 = 40_000;
/// Enough stones to hide the win, and few enough to take in from a sofa.
const STONES: std::ops::RangeInclusive<usize> = 10..=44;

/// The winner's moves, if the side to move wins by `means`.
fn win(game: &Game, means: Means) -> Option<usize> {
    let limits = Limits { nodes: Some(PROOF_NODES), ..Limits::default() };
    match solve(game, game.to_move(), means, limits, &AtomicBool::new(false)).proof {
        Proof::Win(line) => Some(line.len().div_ceil(2)),
        _ => None,
    }
}

/// The grade and the length of the puzzle that `game` makes, if it makes one.
fn grade(game: &Game) -> Option<(usize, usize)> {
    // A forced block is no puzzle.
    let threatened =
        game.board().empty_points().any(|point| game.board().wins(point, !game.to_move()));
    let moves = win(game, Means::ThreesAndFours).filter(|_| !threatened)?;
    let by_fours = win(game, Means::Fours) == Some(moves);
    let grade = match (moves, by_fours) {
        (3, true) => 0,
        (4, _) => 1,
        (5, _) | (6, true) => 2,
        (6..=7, _) | (8..=9, true) => 3,
        (8..=12, _) => 4,
        _ => return None,
    };
    Some((grade, moves))
}

fn self_play(seed: u64) -> Game {
    let level = [Level::Club, Level::Strong][seed as usize % 2];
    let mut engine = Engine::new(Settings {
        level,
        seed: Some(seed),
        hash_bytes: 1 << 20,
        ..Settings::default()
    });
    let mut game = Game::new(Rules::default());
    while let Some(thought) =
        engine.best(&game, Limits::default()).filter(|_| game.moves().len() < 60)
    {
        game.play(thought.best).expect("the engine's move is legal");
    }
    game
}

fn main() {
    let mut found: [Vec<(usize, String)>; Puzzle::GRADES.len()] = Default::default();
    let mut games = 0;
    while found.iter().any(|grade| grade.len() < EACH_GRADE) {
        games += 1;
        let mut game = self_play(games);
        let mut candidates = Vec::new();
        while game.undo().is_some() {
            if STONES.contains(&game.moves().len()) {
                candidates
                    .extend(grade(&game).map(|(grade, moves)| (grade, moves, game.to_string())));
            }
        }
        let neediest = candidates.into_iter().min_by_key(|&(grade, ..)| found[grade].len());
        if let Some((grade, moves, position)) =
            neediest.filter(|&(grade, ..)| found[grade].len() < EACH_GRADE)
        {
            found[grade].push((moves, position));
        }
    }
    for (grade, puzzles) in found.iter_mut().enumerate() {
        puzzles.sort_by_key(|(moves, position)| (*moves, position.len()));
        puzzles.iter().for_each(|(moves, position)| println!("{grade} {moves} {position}"));
    }
    eprintln!("mined {games} games");
}
