//! Swap2 with no added stones. [`Engine::open`] plays it in full.

use std::sync::atomic::AtomicBool;

use super::Engine;
use crate::{Act, Game, Limits, Point, Procedure, Rules, Score, Stage};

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
        let acts = self.open(&Game::new(rules), Stage::first(Procedure::Swap2), limits, stop);
        std::array::from_fn(|index| match acts.get(index) {
            Some(&Act::Stone(point)) => point,
            _ => Point::new(index as u8, 0),
        })
    }

    /// Takes the better side of an opening in which white is to move.
    pub fn swap2_choice(&mut self, game: &Game, limits: Limits, stop: &AtomicBool) -> Swap2Choice {
        match self.think(game, limits, stop, &mut |_| ()) {
            Some(thought) if thought.score >= Score(0) => Swap2Choice::PlayWhite(thought.best),
            _ => Swap2Choice::TakeBlack,
        }
    }
}
