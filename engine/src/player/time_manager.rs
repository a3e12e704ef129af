//! Time management: more time for an unstable best move or a falling score.

use crate::eval::Score;
use crate::game::Point;
use crate::search::SearchResult;

/// An iteration takes about as long as all before it, so none starts after this share of the move's
/// usual time...
const LAST_START: f32 = 0.7;
/// ...times this, by the number of iterations in a row that have kept the best move.
const STABILITY_FACTORS: [f32; 6] = [1.8, 1.4, 1.1, 0.9, 0.7, 0.55];
/// A fall of this many points from the best score of the search so far doubles it.
const DOUBLING_DROP: f32 = 200.0;
/// The first iterations' scores swing too much to count.
const MIN_RELIABLE_DEPTH: u32 = 6;

/// Follows one search from iteration to iteration.
#[derive(Default)]
pub(super) struct TimeManager {
    best_move: Option<Point>,
    stability: usize,
    peak: Option<Score>,
}

impl TimeManager {
    /// Whether to start another iteration, with the share `spent` of the usual time or nodes gone.
    pub fn should_continue(&mut self, result: &SearchResult, spent: f32) -> bool {
        let agrees = self.best_move.replace(result.best) == Some(result.best);
        self.stability =
            if agrees { (self.stability + 1).min(STABILITY_FACTORS.len() - 1) } else { 0 };
        if result.depth >= MIN_RELIABLE_DEPTH {
            self.peak = self.peak.max(Some(result.score));
        }
        let drop = self.peak.map_or(0, |peak| peak.0 - result.score.0) as f32;
        spent
            < LAST_START
                * STABILITY_FACTORS[self.stability]
                * (1.0 + (drop / DOUBLING_DROP).min(1.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The share of the usual effort at which a search with these answers stops, in tenths.
    fn stopping_point(answer: impl Fn(u32) -> (u8, i32)) -> Option<u32> {
        let mut manager = TimeManager::default();
        (1..100).find(|&depth| {
            let (column, score) = answer(depth);
            let (best, score) = (Point::new(column, 0), Score(score));
            let result = SearchResult { best, score, depth, nodes: 0, pv: vec![best] };
            !manager.should_continue(&result, depth.saturating_sub(10) as f32 / 10.0)
        })
    }

    #[test]
    fn an_unstable_move_and_a_falling_score_each_get_more_time() {
        let settled = stopping_point(|_| (0, 0));
        assert!(settled.is_some());
        assert!(settled < stopping_point(|depth| ((depth % 2) as u8, 0)));
        assert!(settled < stopping_point(|depth| (0, -30 * depth as i32)));
    }
}
