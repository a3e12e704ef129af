//! The first cost of a move, from the network's value and policy. The constants were tuned on renju
//! problems, and none is critical.

use super::best_first::Edge;
use crate::eval::Score;
use crate::game::Spot;

/// At this value for the attacker, a position costs twice the least...
const EASY_VALUE: f32 = 1200.0;
/// ...and the excess doubles with each this much less.
const VALUE_DOUBLING: f32 = 800.0;
/// The gap below the best policy score that doubles an attack's first cost...
const ATTACK_DOUBLING: f32 = 10.0;
/// ...that doubles its lasting weight...
const WEIGHT_DOUBLING: f32 = 70.0;
/// ...and that halves a defence's cost.
const DEFENCE_HALVING: f32 = 3.5;
/// An untried attack costs as much as this many good defences.
const ATTACK_COST: f32 = 4.0;
/// The least weight of an attack. It is above one, so that of two lines the shorter goes first.
const LEAST_WEIGHT: f32 = 1.2;
/// The cost of a defence that is refuted at once, and of all those to a quiet move.
const IDLE_COST: f32 = 0.3;
const ALL_IDLE_COST: f32 = 100.0;

/// The cost of the best defence in a position.
#[derive(Clone, Copy)]
pub(super) struct Costs(f32);

impl Costs {
    /// A pass counts as a move this far below the best.
    pub const PASS_GAP: u8 = 6;

    /// `value` is for the attacker.
    pub fn new(value: Score) -> Self {
        Self(1.0 + exp2((EASY_VALUE - value.0 as f32) / VALUE_DOUBLING))
    }

    /// For a move whose policy score is `gap` below the best.
    pub fn attack(self, spot: Spot, gap: u8) -> Edge {
        let weight = LEAST_WEIGHT * exp2(f32::from(gap) / WEIGHT_DOUBLING);
        let cost = weight * ATTACK_COST * self.0 * exp2(f32::from(gap) / ATTACK_DOUBLING);
        Edge { spot: Some(spot), cost, weight }
    }

    pub fn defence(self, spot: Option<Spot>, gap: u8) -> Edge {
        Edge {
            spot,
            cost: IDLE_COST + self.0 * exp2(-f32::from(gap) / DEFENCE_HALVING),
            weight: 1.0,
        }
    }

    /// The defences to a quiet move that are not listed yet.
    pub fn idle_defences(self) -> f32 {
        ALL_IDLE_COST + 2.0 * self.0
    }
}

/// Two to the `power`, within 6%. Unlike the library's, it is the same on every machine.
fn exp2(power: f32) -> f32 {
    f32::from_bits(((power + 127.0) * (1 << 23) as f32) as u32)
}
