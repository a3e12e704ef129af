//! Weights as text: a header that names their game, the numbers, and a checksum of both.

use std::fmt::{self, Write};
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use super::network::{Network, ShapeChannels};
use super::set::Weights;
use super::table::{ShapeTable, ShapeWeights};
use crate::game::{Rules, RulesError};

const MAGIC: &str = "gomoku-weights";
/// Format 1 has the tables alone, and format 2 adds their networks.
const VERSION: i32 = 2;
const BIASES_PER_LINE: usize = 8;
const VICINITIES_PER_LINE: usize = 20;

/// Why a text holds no weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum WeightsError {
    #[error("not a weights file: it does not start with `{MAGIC}`")]
    NotWeights,
    #[error("weights format {found} is unknown to this program, which reads up to {newest}")]
    Version { found: i32, newest: i32 },
    #[error(transparent)]
    Rules(#[from] RulesError),
    #[error("damaged at line {line}: expected {expected}, found {found:?}")]
    Unexpected { line: usize, expected: String, found: String },
    #[error("cut short: it ends where {0} should be")]
    Truncated(String),
    #[error("damaged: the numbers do not match the checksum")]
    Checksum,
}

impl Weights {
    /// The eight hexadecimal digits that end the file and identify these weights.
    pub fn checksum(&self) -> String {
        checksum(&self.body().unwrap_or_default())
    }

    /// The file without its checksum, in the canonical form over which that is computed.
    fn body(&self) -> Result<String, fmt::Error> {
        let (rule, size, win) = (self.rules.rule(), self.rules.size(), self.rules.win());
        let version = if self.networks.is_empty() { 1 } else { VERSION };
        let mut text = format!("{MAGIC} {version}\nrule {rule}\nsize {size}\nwin {win}\n");
        for table in &self.tables {
            let shapes = table.shapes.map(|shape| shape.numbers().map(|number| number as i16));
            section(&mut text, "shapes", shapes)?;
            section(&mut text, "bias", table.bias.chunks(BIASES_PER_LINE))?;
        }
        for network in &self.networks {
            let channels = |shape: &ShapeChannels| shape.own.into_iter().chain(shape.foe);
            section(&mut text, "lanes", network.shapes.iter().map(channels))?;
            section(&mut text, "vicinities", network.vicinities.chunks(VICINITIES_PER_LINE))?;
            section(&mut text, "hidden", network.hidden)?;
            section(&mut text, "hidden-bias", network.hidden_bias)?;
            section(&mut text, "output", [network.output])?;
        }
        Ok(text)
    }
}

fn section(
    text: &mut String,
    name: &str,
    lines: impl IntoIterator<Item: IntoIterator<Item: fmt::Display>>,
) -> fmt::Result {
    writeln!(text, "{name}")?;
    for line in lines {
        line.into_iter().try_for_each(|number| write!(text, "{number} "))?;
        text.pop();
        text.push('\n');
    }
    Ok(())
}

fn checksum(body: &str) -> String {
    format!("{:08x}", crc32fast::hash(body.as_bytes()))
}

impl fmt::Display for Weights {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = self.body()?;
        writeln!(f, "{body}checksum {}", checksum(&body))
    }
}

impl FromStr for Weights {
    type Err = WeightsError;

    fn from_str(text: &str) -> Result<Self, WeightsError> {
        let lines = text.trim_start_matches('\u{feff}').lines().zip(1..);
        let mut words = Words(
            lines.flat_map(|(text, line)| text.split_whitespace().map(move |word| (word, line))),
        );
        let (version, rules) = (words.version(MAGIC, VERSION)?, words.rules()?);
        let tables = (0..Self::table_count(rules)).map(|_| words.table());
        let tables: Vec<_> = tables.collect::<Result<_, _>>()?;
        let networks = tables.iter().filter(|_| version > 1).map(|_| words.network().map(Arc::new));
        let weights = Self { rules, networks: networks.collect::<Result<_, _>>()?, tables };
        words.keyword("checksum")?;
        let stated = words.next("the checksum", |word| Some(word.to_ascii_lowercase()))?;
        if weights.checksum() != stated {
            return Err(WeightsError::Checksum);
        }
        match words.next("the end of the file", |_| None::<()>) {
            Err(surplus @ WeightsError::Unexpected { .. }) => Err(surplus),
            _ => Ok(weights),
        }
    }
}

/// The words of a text, each with its line number.
pub(in crate::eval) struct Words<I>(pub I);

impl<'a, I: Iterator<Item = (&'a str, usize)>> Words<I> {
    fn next<T>(
        &mut self,
        expected: impl fmt::Display,
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<T, WeightsError> {
        let (word, line) =
            self.0.next().ok_or_else(|| WeightsError::Truncated(expected.to_string()))?;
        read(word).ok_or_else(|| WeightsError::Unexpected {
            line,
            expected: expected.to_string(),
            found: word.chars().take(20).collect(),
        })
    }

    /// The format, up to `newest`, of a file that starts with `magic`.
    pub fn version(&mut self, magic: &str, newest: i32) -> Result<i32, WeightsError> {
        self.keyword(magic).map_err(|_| WeightsError::NotWeights)?;
        let found = self.number(0..=i32::MAX)?;
        (1..=newest)
            .contains(&found)
            .then_some(found)
            .ok_or(WeightsError::Version { found, newest })
    }

    pub fn rules(&mut self) -> Result<Rules, WeightsError> {
        self.keyword("rule")?;
        let rule = self.next("a rule", |word| word.parse().ok())?;
        let size = self.keyword("size").and_then(|()| self.number(0..=u8::MAX))?;
        let win = self.keyword("win").and_then(|()| self.number(0..=u8::MAX))?;
        Ok(Rules::new(rule, size, win)?)
    }

    pub fn keyword(&mut self, keyword: &str) -> Result<(), WeightsError> {
        self.next(format_args!("`{keyword}`"), |word| {
            word.eq_ignore_ascii_case(keyword).then_some(())
        })
    }

    pub fn number<T>(&mut self, range: RangeInclusive<T>) -> Result<T, WeightsError>
    where
        T: FromStr + PartialOrd + fmt::Display,
    {
        self.next(format_args!("a number from {} to {}", range.start(), range.end()), |word| {
            word.parse().ok().filter(|number| range.contains(number))
        })
    }

    fn table(&mut self) -> Result<ShapeTable, WeightsError> {
        let mut table = ShapeTable::ZERO;
        self.keyword("shapes")?;
        for shape in &mut table.shapes {
            *shape = ShapeWeights {
                own_value: self.number(-ShapeWeights::MAX_VALUE..=ShapeWeights::MAX_VALUE)?,
                foe_value: self.number(-ShapeWeights::MAX_VALUE..=ShapeWeights::MAX_VALUE)?,
                attack: self.number(1..=ShapeWeights::MAX_ORDER)?,
                defence: self.number(0..=ShapeWeights::MAX_ORDER)?,
            };
        }
        self.section("bias", &mut table.bias, -ShapeTable::MAX_BIAS..=ShapeTable::MAX_BIAS)?;
        Ok(table)
    }

    fn network(&mut self) -> Result<Network, WeightsError> {
        let mut network = Network::ZERO;
        let Network { shapes, vicinities, hidden, hidden_bias, output } = &mut network;
        let within = |most: i8| -most..=most;
        let channels =
            shapes.iter_mut().flat_map(|shape| shape.own.iter_mut().chain(&mut shape.foe));
        self.section("lanes", channels, within(Network::MAX_CHANNEL))?;
        self.section("vicinities", vicinities, within(Network::MAX_VICINITY))?;
        self.section("hidden", hidden.as_flattened_mut(), within(i8::MAX))?;
        self.section("hidden-bias", hidden_bias.as_flattened_mut(), -i16::MAX..=i16::MAX)?;
        self.section("output", output, within(i8::MAX))?;
        Ok(network)
    }

    fn section<'n, T>(
        &mut self,
        name: &str,
        numbers: impl IntoIterator<Item = &'n mut T>,
        range: RangeInclusive<T>,
    ) -> Result<(), WeightsError>
    where
        T: 'n + Clone + FromStr + PartialOrd + fmt::Display,
    {
        self.keyword(name)?;
        for number in numbers {
            *number = self.number(range.clone())?;
        }
        Ok(())
    }
}
