//! The linear part of the evaluation and of the policy, like a piece-square table in chess.

use crate::pattern::Shape;

/// What one colour's shape on an empty point is worth, in the widths of the fabric's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ShapeWeights {
    /// Added to the evaluation when this colour is to move. 10 signed bits.
    pub own_value: i16,
    /// Added to the evaluation when the other colour is. 10 signed bits.
    pub foe_value: i16,
    /// Added to the point's policy score when this colour is to move. 6 bits, at least 1.
    pub attack: u8,
    /// Added to the point's policy score when the other colour is. 6 bits.
    pub defence: u8,
}

impl ShapeWeights {
    /// The largest magnitude of a value.
    pub const MAX_VALUE: i16 = 511;
    /// The largest attack or defence.
    pub const MAX_ORDER: u8 = 63;

    /// The four numbers, in the order of the fields.
    pub fn numbers(self) -> [f32; 4] {
        [self.own_value.into(), self.foe_value.into(), self.attack.into(), self.defence.into()]
    }

    /// The nearest weights that the fabric can hold.
    pub fn quantised([own_value, foe_value, attack, defence]: [f32; 4]) -> Self {
        let value = |x: f32| (x.round() as i16).clamp(-Self::MAX_VALUE, Self::MAX_VALUE);
        let order = |x: f32, least| (x.round() as u8).clamp(least, Self::MAX_ORDER);
        Self {
            own_value: value(own_value),
            foe_value: value(foe_value),
            attack: order(attack, 1),
            defence: order(defence, 0),
        }
    }
}

/// One colour's linear weights.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ShapeTable {
    /// By [`Shape::index`].
    pub shapes: [ShapeWeights; Shape::COUNT],
    /// Added to the evaluation when this colour is to move, by
    /// [`Threats::bias_index`](crate::Threats::bias_index). 12 signed bits.
    pub bias: [i16; Self::BIASES],
}

impl ShapeTable {
    /// Every position is level and every move scores the same.
    pub const ZERO: Self = Self {
        shapes: [ShapeWeights { own_value: 0, foe_value: 0, attack: 1, defence: 0 }; Shape::COUNT],
        bias: [0; Self::BIASES],
    };
    /// How many threat states have a bias.
    pub const BIASES: usize = 128;
    /// The largest magnitude of a bias.
    pub const MAX_BIAS: i16 = 2047;
}
