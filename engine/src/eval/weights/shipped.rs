//! The weights that ship with the engine.

use std::sync::LazyLock;

use super::pattern_values::PatternValues;
use super::set::Weights;
use crate::game::{Rule, Rules};

/// The weights in a file of `engine/weights`, which is read when they are first wanted.
macro_rules! shipped {
    ($name:literal) => {{
        static WEIGHTS: LazyLock<Weights> = LazyLock::new(|| {
            let text = include_str!(concat!("../../../weights/", $name, ".weights"));
            text.parse().expect("a test reads every shipped weights file")
        });
        &WEIGHTS
    }};
}

impl Weights {
    /// The weights that the engine plays with unless it is given others: the rule's network,
    /// which serves every size. Other win lengths than five take [`Weights::shipped_table`].
    pub fn shipped_network(rules: Rules) -> Self {
        let weights: &LazyLock<Self> = match rules.rule() {
            _ if rules.win() != 5 => return Self::shipped_table(rules),
            Rule::Freestyle => shipped!("networks/freestyle"),
            Rule::Standard => shipped!("networks/standard"),
            Rule::Renju => shipped!("networks/renju"),
            Rule::Caro | Rule::CaroExact => shipped!("networks/caro"),
        };
        weights.adapted(rules)
    }

    /// Tables with no network. They were trained on 15x15 and serve every size. Win lengths under
    /// five lack most of their patterns and take a plain guess.
    pub fn shipped_table(rules: Rules) -> Self {
        let weights: &LazyLock<Self> = match rules.rule() {
            _ if rules.win() < 5 => return PatternValues::GUESS.weights(rules),
            Rule::Standard => shipped!("standard"),
            Rule::Freestyle | Rule::Renju | Rule::Caro | Rule::CaroExact => shipped!("freestyle"),
        };
        weights.adapted(rules)
    }
}
