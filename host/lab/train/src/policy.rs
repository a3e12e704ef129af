//! The target of a policy: some moves, each with its weight.

use std::cmp::Reverse;
use std::fmt;
use std::str::FromStr;

use anyhow::{Context, Error, Result};
use fastrand::Rng;
use gomoku_engine::Point;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

/// The weights of a sampled policy add up to this.
const DRAWS: u8 = 24;

/// As text it is each weight before its point: `17h8 6i9 1j10`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Policy(Vec<(Point, u8)>);

impl Policy {
    /// Rounds `shares`, which add up to one, by systematic sampling. An unlikely move is mostly left
    /// out, and yet has its true share on average.
    pub fn sampled(shares: &[(Point, f32)], random: &mut Rng) -> Self {
        let mut sum = random.f32();
        let draws = |&(point, share): &(Point, f32)| {
            let before = sum as u8;
            sum += share * f32::from(DRAWS);
            (point, sum as u8 - before)
        };
        let mut moves: Vec<_> = shares.iter().map(draws).filter(|it| it.1 > 0).collect();
        moves.sort_by_key(|it| Reverse(it.1));
        Self(moves)
    }

    /// The moves, with shares that add up to one.
    pub fn shares(&self) -> impl Iterator<Item = (Point, f32)> {
        let sum: f32 = self.0.iter().map(|it| f32::from(it.1)).sum();
        self.0.iter().map(move |&(point, weight)| (point, f32::from(weight) / sum))
    }

    /// Whether it names no move, and so teaches nothing.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<Point> for Policy {
    fn from(point: Point) -> Self {
        Self(vec![(point, 1)])
    }
}

impl fmt::Display for Policy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves: Vec<_> =
            self.0.iter().map(|(point, weight)| format!("{weight}{point}")).collect();
        f.write_str(&moves.join(" "))
    }
}

impl FromStr for Policy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let one = |word: &str| {
            let (weight, point) = word.split_at(word.find(char::is_alphabetic)?);
            Some((point.parse().ok()?, weight.parse().ok().filter(|&weight| weight > 0)?))
        };
        let moves = text.split_whitespace().map(one).collect::<Option<_>>();
        moves.map(Self).context("a policy is weights from 1 to 255, each before its point")
    }
}

impl Serialize for Policy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Policy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sampled_policy_keeps_a_small_share_on_average_and_reads_back() {
        let shares = [(Point::new(0, 0), 0.79), (Point::new(1, 0), 0.01), (Point::new(2, 9), 0.2)];
        let (mut random, mut sum) = (Rng::with_seed(1), 0.0);
        for _ in 0..2000 {
            let policy = Policy::sampled(&shares, &mut random);
            assert_eq!(policy.to_string().parse::<Policy>().unwrap(), policy);
            sum += policy.shares().filter(|it| it.0 == shares[1].0).map(|it| it.1).sum::<f32>();
        }
        assert!((sum / 2000.0 - 0.01).abs() < 0.002, "{sum}");
    }
}
