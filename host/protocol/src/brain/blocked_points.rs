//! Points that a manager has excluded from the root of the search.

use gomoku_engine::{Game, Point, Stone};

/// The points that each colour may not play, as the first move of a search.
#[derive(Default)]
pub struct BlockedPoints([Vec<Point>; 2]);

impl BlockedPoints {
    /// Blocks or frees `points` for both colours.
    pub fn set(&mut self, points: &[Point], is_blocked: bool) {
        Stone::BOTH.into_iter().for_each(|stone| self.set_for(stone, points, is_blocked));
    }

    pub fn set_for(&mut self, stone: Stone, points: &[Point], is_blocked: bool) {
        let blocked = &mut self.0[stone.index()];
        blocked.retain(|point| !points.contains(point));
        blocked.extend(points.iter().filter(|_| is_blocked));
    }

    /// The blocked points that are empty in `game`, for the side to move.
    pub fn excluded(&self, game: &Game) -> Vec<Point> {
        let blocked = &self.0[game.to_move().index()];
        game.board().empty_points().filter(|point| blocked.contains(point)).collect()
    }
}
