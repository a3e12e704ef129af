//! A whole table from one value for each line pattern.

use super::set::Weights;
use super::table::{ShapeTable, ShapeWeights};
use crate::game::Rules;
use crate::pattern::{Pattern, Shape};

/// What each line pattern is worth by itself. A shape is worth the sum of its lines.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PatternValues {
    /// By pattern, in evaluation points.
    pub worth: [f32; Pattern::ALL.len()],
    /// How much the other side's shapes count against those of the side to move.
    pub caution: f32,
}

impl PatternValues {
    /// Nothing is worth anything.
    pub const ZERO: Self = Self { worth: [0.0; Pattern::ALL.len()], caution: 0.7 };

    /// A guess that plays a fair game under any rule.
    pub const GUESS: Self = Self {
        worth: [0.0, 0.0, 1.0, 3.0, 7.0, 10.0, 16.0, 44.0, 46.0, 150.0, 400.0],
        caution: 0.7,
    };

    /// Policy scores grow with the square root of the worth, so that six bits cover every shape.
    const ORDER_PER_ROOT: f32 = 4.5;

    /// The tables that these values give.
    pub fn weights(&self, rules: Rules) -> Weights {
        let mut shapes = ShapeTable::ZERO.shapes;
        for (weights, patterns) in shapes.iter_mut().zip(Shape::all()) {
            let worth: f32 = patterns.iter().map(|&pattern| self.worth[pattern as usize]).sum();
            let order = Self::ORDER_PER_ROOT * worth.max(0.0).sqrt();
            let foe = self.caution;
            *weights = ShapeWeights::quantised([worth, -foe * worth, order, foe * order]);
        }
        Weights::new(rules, |_| ShapeTable { shapes, bias: [0; ShapeTable::BIASES] })
    }
}
