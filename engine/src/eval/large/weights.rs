//! A complete set of the large network's weights, and its file format.
//!
//! A file starts with a line of text, such as
//! `gomoku-large-weights 1 rule renju size 15 win 5 groups 2`. Each colour's [layers](LargeLayer) follow,
//! the features as bytes and the others as little-endian 16-bit numbers. A little-endian CRC-32 of
//! all that ends it.

use std::fmt;
use std::sync::{Arc, OnceLock};

use super::network::{LargeLayer, LargeNetwork};
use super::packed::Packed;
use crate::eval::weights::{Weights, WeightsError, Words};
use crate::game::{Rules, Stone};

const MAGIC: &str = "gomoku-large-weights";
const VERSION: i32 = 1;

/// The large network for one rule. Clones share their memory.
///
/// ```
/// use gomoku_engine::{LargeNetwork, LargeWeights, Rules};
/// let weights = LargeWeights::new(Rules::default(), |_| LargeNetwork::zero(1));
/// assert_eq!(LargeWeights::from_bytes(&weights.to_bytes()), Ok(weights));
/// ```
#[derive(Clone)]
pub struct LargeWeights {
    rules: Rules,
    shared: Arc<Shared>,
}

struct Shared {
    /// As many as [`Weights::table_count`].
    networks: Vec<LargeNetwork>,
    packed: OnceLock<Arc<Packed>>,
}

impl LargeWeights {
    /// Takes network `n` from `network(n)`, for each `n` below [`Weights::table_count`]. All must
    /// have the same groups.
    pub fn new(rules: Rules, network: impl FnMut(usize) -> LargeNetwork) -> Self {
        let networks = (0..Weights::table_count(rules)).map(network).collect();
        Self { rules, shared: Arc::new(Shared { networks, packed: OnceLock::new() }) }
    }

    /// What these weights are for.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The same weights for other rules, as [`Weights::adapted`] makes them.
    pub fn adapted(&self, rules: Rules) -> Self {
        let count = Weights::table_count(rules);
        match count == self.shared.networks.len() {
            true => Self { rules, shared: self.shared.clone() },
            false => Self::new(rules, |_| self.network(Stone::White).clone()),
        }
    }

    /// The network of `stone`'s colour.
    pub fn network(&self, stone: Stone) -> &LargeNetwork {
        &self.shared.networks[stone.index() % self.shared.networks.len()]
    }

    pub(super) fn packed(&self) -> Arc<Packed> {
        let pack = || Arc::new(Packed::new(Stone::BOTH.map(|stone| self.network(stone))));
        self.shared.packed.get_or_init(pack).clone()
    }

    /// The eight hexadecimal digits that identify these weights.
    pub fn checksum(&self) -> String {
        format!("{:08x}", crc32fast::hash(&self.body()))
    }

    fn body(&self) -> Vec<u8> {
        let (rule, size, win) = (self.rules.rule(), self.rules.size(), self.rules.win());
        let groups = self.network(Stone::Black).groups;
        let mut bytes =
            format!("{MAGIC} {VERSION} rule {rule} size {size} win {win} groups {groups}\n")
                .into_bytes();
        for LargeNetwork { layers: [features, others @ ..], .. } in &self.shared.networks {
            bytes.extend(features.iter().map(|&number| number as u8));
            bytes.extend(others.iter().flatten().flat_map(|number| number.to_le_bytes()));
        }
        bytes
    }

    /// The contents of a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.body();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        bytes
    }

    /// Whether `bytes` start as such a file does.
    pub fn is_file(bytes: &[u8]) -> bool {
        bytes.starts_with(MAGIC.as_bytes())
    }

    /// Reads the contents of a file.
    ///
    /// # Errors
    /// If it has another format, or is damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, WeightsError> {
        let line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        let header = String::from_utf8_lossy(line);
        let mut words = Words(header.split_whitespace().map(|word| (word, 1)));
        words.version(MAGIC, VERSION)?;
        let rules = words.rules()?;
        words.keyword("groups")?;
        let groups = words.number(1..=LargeNetwork::MAX_GROUPS)?;

        let mut rest = bytes.get(line.len() + 1..).unwrap_or_default();
        let mut networks = vec![LargeNetwork::zero(groups); Weights::table_count(rules)];
        for network in &mut networks {
            for (numbers, layer) in network.layers.iter_mut().zip(LargeLayer::ALL) {
                let width = if layer == LargeLayer::Features { 1 } else { 2 };
                let stored = rest.split_off(..width * numbers.len());
                let stored = stored.ok_or(WeightsError::Truncated("more weights".into()))?;
                *numbers = match width {
                    1 => stored.iter().map(|&byte| byte.cast_signed().into()).collect(),
                    _ => stored.as_chunks().0.iter().map(|&it| i16::from_le_bytes(it)).collect(),
                };
                numbers.iter_mut().for_each(|it| *it = (*it).clamp(-layer.limit(), layer.limit()));
            }
        }
        if rest != crc32fast::hash(&bytes[..bytes.len() - rest.len()]).to_le_bytes() {
            return Err(WeightsError::Checksum);
        }
        Ok(Self { rules, shared: Arc::new(Shared { networks, packed: OnceLock::new() }) })
    }
}

impl PartialEq for LargeWeights {
    fn eq(&self, other: &Self) -> bool {
        let is_shared = Arc::ptr_eq(&self.shared, &other.shared);
        self.rules == other.rules && (is_shared || self.shared.networks == other.shared.networks)
    }
}

impl Eq for LargeWeights {}

impl fmt::Debug for LargeWeights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "LargeWeights({}, {})", self.rules, self.checksum())
    }
}
