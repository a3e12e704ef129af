//! The weights that ship with the engine.

use std::sync::LazyLock;

use super::{Coefficients, Weights};
use crate::{Rule, Rules};

fn shipped(text: &str) -> Weights {
    text.parse().expect("a test reads every shipped weights file")
}

static FREESTYLE: LazyLock<Weights> =
    LazyLock::new(|| shipped(include_str!("../../weights/freestyle.weights")));
static STANDARD: LazyLock<Weights> =
    LazyLock::new(|| shipped(include_str!("../../weights/standard.weights")));

impl Weights {
    /// The weights that the engine plays with unless it is given others. They were trained on
    /// 15x15 and serve every size. Win lengths under five lack most of their patterns and take a
    /// plain guess.
    pub fn built_in(rules: Rules) -> Self {
        match rules.rule() {
            _ if rules.win() < 5 => Coefficients::GUESS.weights(rules),
            Rule::Standard => STANDARD.adapted(rules),
            Rule::Freestyle | Rule::Renju | Rule::Caro | Rule::CaroExact => {
                FREESTYLE.adapted(rules)
            }
        }
    }
}
