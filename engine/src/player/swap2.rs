//! The computer's part in the swap2 opening.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Engine, Limits};
use crate::{Game, Point, Rules, Score};

/// Openings weighed before one is offered; they share the limits.
const TRIALS: u32 = 16;

/// The answer to three or five opening stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Swap2Choice {
    /// Take black; the other player moves next, as white.
    TakeBlack,
    /// Take white and play here.
    PlayWhite(Point),
}

impl Engine {
    /// Black, white and black stones that leave as little as it can find to choose between the
    /// colours.
    pub fn swap2_opening(&mut self, rules: Rules, limits: Limits, stop: &AtomicBool) -> [Point; 3] {
        let share = Limits {
            nodes: limits.nodes.map(|nodes| nodes.div_ceil(TRIALS.into())),
            time: limits.time.map(|time| time / TRIALS),
            ..limits
        };
        let mut random = self.random(0);
        let mut fairest = (Score::INFINITE.0, [0, 1, 2].map(|column| Point::new(column, 0)));
        for _ in 0..TRIALS {
            let Some(&stones) = rules.random_cluster(&mut random).first_chunk() else { continue };
            let game = Game::from_moves(rules, &stones).ok();
            if let Some(thought) = game.and_then(|game| self.think(&game, share, stop, &mut |_| ()))
            {
                fairest = fairest.min((thought.score.0.abs(), stones));
            }
            if stop.load(Relaxed) {
                break;
            }
        }
        fairest.1
    }

    /// Takes the better side of an opening in which white is to move.
    pub fn swap2_choice(&mut self, game: &Game, limits: Limits, stop: &AtomicBool) -> Swap2Choice {
        match self.think(game, limits, stop, &mut |_| ()) {
            Some(thought) if thought.score >= Score(0) => Swap2Choice::PlayWhite(thought.best),
            _ => Swap2Choice::TakeBlack,
        }
    }
}
