//! The weights that ship with the engine.

use std::sync::LazyLock;

use super::{Coefficients, Weights};
use crate::Rules;

fn shipped(text: &str) -> Weights {
    text.parse().expect("a test reads every shipped weights file")
}

static FREESTYLE: LazyLock<Weights> =
    LazyLock::new(|| shipped(include_str!("../../weights/freestyle.weights")));

impl Weights {
    /// The weights that the engine plays with unless it is given others: those trained on 15x15
    /// freestyle. Win lengths under five lack most of their patterns and take a plain guess.
    pub fn built_in(rules: Rules) -> Self {
        if rules.win() < 5 {
            return Coefficients::GUESS.weights(rules);
        }
        FREESTYLE.adapted(rules)
    }
}
