//! A complete set of weights: a table, and optionally a network, for each colour.

use std::sync::Arc;

use super::network::Network;
use super::table::ShapeTable;
use crate::game::{Rule, Rules, Stone};

/// Weights for one rule, size and win length. `Display` and `FromStr` give their file format.
///
/// ```
/// use gomoku_engine::{Rules, Weights};
/// let weights = Weights::shipped_network(Rules::default());
/// assert_eq!(weights.to_string().parse(), Ok(weights));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Weights {
    pub(super) rules: Rules,
    pub(super) tables: Vec<ShapeTable>,
    /// One for each table, or none.
    pub(super) networks: Vec<Arc<Network>>,
}

impl Weights {
    /// Takes table `n` from `table(n)`, for each `n` below [`Weights::table_count`].
    pub fn new(rules: Rules, table: impl FnMut(usize) -> ShapeTable) -> Self {
        let tables = (0..Self::table_count(rules)).map(table).collect();
        Self { rules, tables, networks: Vec::new() }
    }

    /// The same tables, each with the network that `network` gives for its number.
    pub fn with_networks(self, network: impl FnMut(usize) -> Network) -> Self {
        Self { networks: (0..self.tables.len()).map(network).map(Arc::new).collect(), ..self }
    }

    /// The untrained start: every position is level and every move alike.
    pub fn zero(rules: Rules) -> Self {
        Self::new(rules, |_| ShapeTable::ZERO)
    }

    /// Renju treats the colours differently, so it has a table for each. The other rules have one.
    pub fn table_count(rules: Rules) -> usize {
        if rules.rule() == Rule::Renju { 2 } else { 1 }
    }

    /// The same weights for other rules. From renju's two tables, a rule with one table takes
    /// white's, as white has no fouls.
    pub fn adapted(&self, rules: Rules) -> Self {
        let stones = &Stone::BOTH[2 - Self::table_count(rules)..];
        let network = |stone: &Stone| self.networks.get(stone.index() % self.tables.len()).cloned();
        Self {
            rules,
            tables: stones.iter().map(|&stone| self.table(stone).clone()).collect(),
            networks: stones.iter().filter_map(network).collect(),
        }
    }

    /// What these weights are for.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The table of `stone`'s colour.
    pub fn table(&self, stone: Stone) -> &ShapeTable {
        &self.tables[stone.index() % self.tables.len()]
    }

    /// Black's table and white's.
    pub(crate) fn tables(&self) -> [ShapeTable; 2] {
        Stone::BOTH.map(|stone| self.table(stone).clone())
    }

    /// Whether the colours differ in nothing but their biases and their vicinities. The fabric has
    /// room for one copy of the rest.
    pub fn are_tied(&self) -> bool {
        let [black, white] = Stone::BOTH.map(|stone| {
            let layers = self.network(stone).map(|it| (&it.shapes, &it.hidden, &it.output));
            (&self.table(stone).shapes, layers)
        });
        black == white
    }

    /// Whether these are tables with no network.
    pub fn is_table(&self) -> bool {
        self.networks.is_empty()
    }

    /// The network of `stone`'s colour. Weights that have one were trained with it, so their tables
    /// play poorly alone.
    pub fn network(&self, stone: Stone) -> Option<&Network> {
        self.networks.get(stone.index() % self.tables.len()).map(Arc::as_ref)
    }
}
