//! The tactical motifs by which a game is won.

use std::fmt;

use gomoku_engine::{Engine, Force, Game, Move, Point, Threat};
use serde::{Deserialize, Serialize};

use crate::words;

/// How a forced win begins. Stored reviews have these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Motif {
    /// With the five itself.
    Five,
    /// With a four that is open at both ends.
    OpenFour,
    /// With two fours from one stone.
    DoubleFour,
    /// With a four and an open three from one stone.
    FourThree,
    /// With two open threes from one stone.
    DoubleThree,
    /// In renju, with fours of which the last can only be blocked by a foul.
    Trap,
    /// With this many fours in a row.
    Fours(usize),
    /// With other threats.
    Threats,
}

impl Motif {
    /// The motif of `line`, by which the side to move wins `game`.
    pub fn of(engine: &mut Engine, game: &Game, line: &[Point]) -> Self {
        let prospects = engine.list_moves(game);
        let first = prospects.iter().find(|prospect| Some(&prospect.point) == line.first());
        let fives_after = |plies: usize| {
            let moves = line.iter().take(plies).copied().map(Move::At);
            game.clone().replayed(moves).map_or(Vec::new(), |it| fives(&it))
        };
        let only_fours = (1..line.len()).step_by(2).all(|plies| !fives_after(plies).is_empty());
        match first.map(|prospect| prospect.own).unwrap_or_default() {
            Threat { force: Force::Five, .. } => Self::Five,
            _ if only_fours && line.len().is_multiple_of(2) => Self::Trap,
            Threat { force: Force::OpenFour, .. } => match fives_after(1)[..] {
                [one, other] if are_ends(one, other, game.rules().win()) => Self::OpenFour,
                _ => Self::DoubleFour,
            },
            Threat { force: Force::Four, fork: true } => Self::FourThree,
            Threat { force: Force::Quiet, fork: true } => Self::DoubleThree,
            _ if only_fours => Self::Fours(line.len() / 2),
            _ => Self::Threats,
        }
    }

    /// `a four-three at k9`, where that is its first point.
    pub fn at(self, point: Point) -> String {
        match self {
            Self::Trap | Self::Fours(_) | Self::Threats => {
                format!("{self}, starting at {point}")
            }
            _ => format!("{self} at {point}"),
        }
    }

    /// The same with no count, so that motifs of one kind are equal.
    pub const fn kind(self) -> Self {
        match self {
            Self::Fours(_) => Self::Fours(0),
            other => other,
        }
    }
}

impl fmt::Display for Motif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match *self {
            Self::Five => "a five".to_owned(),
            Self::OpenFour => "an open four".to_owned(),
            Self::DoubleFour => "a double four".to_owned(),
            Self::FourThree => "a four-three".to_owned(),
            Self::DoubleThree => "a double three".to_owned(),
            Self::Trap => "a four that black may not block".to_owned(),
            Self::Fours(0) => "continuous fours".to_owned(),
            Self::Fours(count) => format!("{} continuous fours", words::number(count)),
            Self::Threats => "a forced win".to_owned(),
        })
    }
}

/// Where the side that has just moved would make five.
pub(crate) fn fives(game: &Game) -> Vec<Point> {
    game.board().empty_points().filter(|&at| game.board().wins(at, !game.to_move())).collect()
}

/// Whether one stone short of a winning line fits between the two.
fn are_ends(one: Point, other: Point, win: u8) -> bool {
    let gaps = [one.column.abs_diff(other.column), one.row.abs_diff(other.row)];
    gaps.iter().all(|gap| [0, win].contains(gap))
}
