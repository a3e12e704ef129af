//! Weights as text: a header that names their game, the numbers, and a checksum of both.

use std::fmt::{self, Write};
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{ShapeWeights, Table, Weights};
use crate::{Rules, RulesError, Shape};

const MAGIC: &str = "gomoku-weights";
const VERSION: i32 = 1;
const BIASES_PER_LINE: usize = 8;

/// Why a text holds no weights.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum WeightsError {
    #[error("not a weights file: it does not start with `{MAGIC}`")]
    NotWeights,
    #[error("weights format {0} is unknown to this program, which reads format {VERSION}")]
    Version(i32),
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
    /// Everything but the checksum, in the one spelling that the checksum is taken of.
    fn body(&self) -> Result<String, fmt::Error> {
        let (rule, size, win) = (self.rules.rule(), self.rules.size(), self.rules.win());
        let mut text = format!("{MAGIC} {VERSION}\nrule {rule}\nsize {size}\nwin {win}\n");
        for table in &self.tables {
            text.push_str("shapes\n");
            for ShapeWeights { own_value, foe_value, attack, defence } in table.shapes {
                writeln!(text, "{own_value} {foe_value} {attack} {defence}")?;
            }
            text.push_str("bias\n");
            for line in table.bias.chunks(BIASES_PER_LINE) {
                writeln!(
                    text,
                    "{}",
                    line.iter().map(i16::to_string).collect::<Vec<_>>().join(" ")
                )?;
            }
        }
        Ok(text)
    }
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
        words.keyword(MAGIC).map_err(|_| WeightsError::NotWeights)?;
        match words.number(0..=i32::MAX)? {
            VERSION => {}
            other => return Err(WeightsError::Version(other)),
        }
        words.keyword("rule")?;
        let rule = words.next("a rule", |word| word.parse().ok())?;
        let size = words.keyword("size").and_then(|()| words.number(0..=u8::MAX))?;
        let win = words.keyword("win").and_then(|()| words.number(0..=u8::MAX))?;
        let rules = Rules::new(rule, size, win)?;
        let tables = (0..Self::table_count(rules)).map(|_| words.table());
        let weights = Self { rules, tables: tables.collect::<Result<_, _>>()? };
        words.keyword("checksum")?;
        let stated = words.next("the checksum", |word| Some(word.to_ascii_lowercase()))?;
        if weights.body().map(|body| checksum(&body)) != Ok(stated) {
            return Err(WeightsError::Checksum);
        }
        match words.next("the end of the file", |_| None::<()>) {
            Err(surplus @ WeightsError::Unexpected { .. }) => Err(surplus),
            _ => Ok(weights),
        }
    }
}

/// The words of a text, each with its line number.
struct Words<I>(I);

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

    fn keyword(&mut self, keyword: &str) -> Result<(), WeightsError> {
        self.next(format_args!("`{keyword}`"), |word| {
            word.eq_ignore_ascii_case(keyword).then_some(())
        })
    }

    fn number<T>(&mut self, range: RangeInclusive<T>) -> Result<T, WeightsError>
    where
        T: FromStr + PartialOrd + fmt::Display,
    {
        self.next(format_args!("a number from {} to {}", range.start(), range.end()), |word| {
            word.parse().ok().filter(|number| range.contains(number))
        })
    }

    fn table(&mut self) -> Result<Table, WeightsError> {
        let blank = ShapeWeights::quantised([0.0; 4]);
        let mut table = Table { shapes: [blank; Shape::COUNT], bias: [0; Table::BIASES] };
        self.keyword("shapes")?;
        for shape in &mut table.shapes {
            *shape = ShapeWeights {
                own_value: self.number(-ShapeWeights::MAX_VALUE..=ShapeWeights::MAX_VALUE)?,
                foe_value: self.number(-ShapeWeights::MAX_VALUE..=ShapeWeights::MAX_VALUE)?,
                attack: self.number(1..=ShapeWeights::MAX_ORDER)?,
                defence: self.number(0..=ShapeWeights::MAX_ORDER)?,
            };
        }
        self.keyword("bias")?;
        for bias in &mut table.bias {
            *bias = self.number(-Table::MAX_BIAS..=Table::MAX_BIAS)?;
        }
        Ok(table)
    }
}
