//! What is so by the plain rules alone.

use std::collections::HashMap;

use gomoku_engine::{Game, Outcome, Score, SearchResult, Spot, zobrist_key};

/// The true score.
pub fn brute_force(game: &mut Game, key: u64, known: &mut HashMap<u64, Score>) -> Score {
    match (game.outcome(), known.get(&key)) {
        (Some(Outcome::Win(winner)), _) if winner == game.to_move() => return Score::WIN,
        (Some(Outcome::Win(_)), _) => return -Score::WIN,
        (Some(Outcome::Draw), _) => return Score(0),
        (None, Some(&score)) => return score,
        (None, None) if game.winning_move().is_some() => return Score::win_at(1),
        (None, None) => {}
    }
    let mut best = -Score::INFINITE;
    for point in game.board().empty_points().collect::<Vec<_>>() {
        let key = key ^ zobrist_key(Spot::of(point, game.rules()), game.to_move());
        game.play(point).unwrap();
        let score = -brute_force(game, key, known).0;
        game.undo();
        best = best.max(Score(score - score.signum()));
    }
    known.insert(key, best);
    best
}

pub fn assert_line_wins(game: &Game, result: &SearchResult) {
    let mut end = game.clone();
    result.pv.iter().for_each(|&point| end.play(point).unwrap());
    let winner = if result.score.is_loss() { !game.to_move() } else { game.to_move() };
    assert_eq!(end.outcome(), Some(Outcome::Win(winner)), "{game}: {result:?}");
    assert_eq!(Some(result.pv.len() as u32), result.score.plies_to_end(), "{game}: {result:?}");
}
