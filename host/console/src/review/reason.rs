//! Why a move was marked: a sentence, and the play that bears it out.

use std::fmt;

use gomoku_engine::{Engine, Force, Game, Move, Point};
use serde::{Deserialize, Serialize};

use super::judgement::Line;
use super::{Fault, Motif, for_black, leader};
use crate::words;

/// A line that only gains the upper hand is shown this far.
const QUIET_PLIES: usize = 8;

/// The kind of thing that went wrong. Stored reviews have these names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cause {
    /// The move let the other side win so.
    Allowed(Motif),
    /// The mover could have won so.
    Missed(Motif),
    /// Renju forbids the move.
    Foul,
    /// It was a four or a three whose block helps the other side.
    EarlyThreat,
    /// The other side takes the point that the mover needed.
    KeyPoint,
    /// The other side starts making threats.
    LostAttack,
    /// The other side builds, and the move did not.
    Slow,
}

impl Cause {
    /// The same with no count, so that a habit shows as one cause.
    pub const fn kind(self) -> Self {
        match self {
            Self::Allowed(motif) => Self::Allowed(motif.kind()),
            Self::Missed(motif) => Self::Missed(motif.kind()),
            other => other,
        }
    }
}

impl fmt::Display for Cause {
    /// What the player did: `left an open three`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Allowed(Motif::Five) => f.write_str("left a four"),
            Self::Allowed(Motif::OpenFour) => f.write_str("left an open three"),
            Self::Allowed(motif) => write!(f, "allowed {motif}"),
            Self::Missed(motif) => write!(f, "missed {motif}"),
            Self::Foul => f.write_str("played a forbidden point"),
            Self::EarlyThreat => f.write_str("made a threat too early"),
            Self::KeyPoint => f.write_str("gave up a key point"),
            Self::LostAttack => f.write_str("gave up the attack"),
            Self::Slow => f.write_str("played too slowly"),
        }
    }
}

/// The explanation of one marked move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Reason {
    /// Its kind.
    pub cause: Cause,
    /// The explanation as a sentence.
    pub sentence: String,
    /// How many of the game's moves are on the board when the line starts: the marked move is among
    /// them if the line refutes it, and not if the line replaces it.
    pub from: usize,
    /// The play that shows it.
    pub line: Vec<Point>,
}

/// Why the move from `before` to `after` has `fault`, by the best line in each. `best` is better.
pub(super) fn explain(
    engine: &mut Engine,
    fault: Fault,
    [before, after]: [&Game; 2],
    [instead, reply]: [&Line; 2],
    best: Point,
) -> Reason {
    let (game, line) = match fault {
        Fault::Mistake | Fault::Blunder if after.outcome().is_none() => (after, reply),
        _ => (before, instead),
    };
    let is_decided = line.score.plies_to_end().is_some();
    let moves = Vec::from_iter(line.moves.iter().copied().take(if is_decided {
        usize::MAX
    } else {
        QUIET_PLIES
    }));
    let is_whole = then(game, &moves).outcome().is_some();
    let motif = line
        .score
        .is_win()
        .then(|| if is_whole { Motif::of(engine, game, &moves) } else { Motif::Threats });
    let foul = after.moves().last().and_then(|&at| before.board().foul(at, before.to_move()));
    let (cause, sentence) = match (fault, foul.filter(|_| after.outcome().is_some())) {
        (_, Some(foul)) => {
            (Cause::Foul, format!("It is forbidden, as it makes {}.", words::foul(foul)))
        }
        (Fault::MissedWin(_), _) => {
            let motif = motif.unwrap_or(Motif::Threats);
            (Cause::Missed(motif), format!("It missed {}.", motif.at(best)))
        }
        _ => allowed(engine, after, reply, motif, best),
    };
    Reason { cause, sentence, from: game.history().len(), line: moves }
}

/// What the move that led to `after` let the other side do. It wins by `motif`, if there is one.
fn allowed(
    engine: &mut Engine,
    after: &Game,
    line: &Line,
    motif: Option<Motif>,
    best: Point,
) -> (Cause, String) {
    let (foe, reply) = (after.to_move(), line.moves.first().copied().unwrap_or(best));
    let (cause, detail) = match (motif, pressure(engine, after)) {
        (Some(motif @ (Motif::Five | Motif::OpenFour)), _) => {
            (Cause::Allowed(motif), format!("{foe} makes {}", motif.at(reply)))
        }
        (Some(_), Force::Five) => {
            (Cause::EarlyThreat, format!("the block at {reply} wins for {foe}"))
        }
        (Some(motif), _) => {
            return (Cause::Allowed(motif), format!("It allowed {}.", motif.at(reply)));
        }
        (None, Force::Five | Force::OpenFour) => {
            (Cause::EarlyThreat, format!("the answer at {reply} helps {foe}"))
        }
        _ if reply == best => (Cause::KeyPoint, format!("{foe} takes {reply}")),
        _ => match (pressure(engine, &then(after, &[reply])), leader(for_black(line.score, foe))) {
            (Force::Five, _) => (Cause::LostAttack, format!("{foe} starts with a four at {reply}")),
            (Force::OpenFour, _) => {
                (Cause::LostAttack, format!("{foe} starts with a three at {reply}"))
            }
            (_, None) => (Cause::Slow, format!("{foe} draws level with {reply}")),
            (_, Some(ahead)) if ahead == foe => {
                (Cause::Slow, format!("{foe} gets ahead with {reply}"))
            }
            _ => (Cause::Slow, format!("{foe} narrows the gap with {reply}")),
        },
    };
    (cause, format!("It {cause}: {detail}."))
}

/// The most that the side that has just moved threatens to make.
fn pressure(engine: &mut Engine, game: &Game) -> Force {
    engine.list_moves(game).iter().map(|it| it.foe.force).max().unwrap_or_default()
}

fn then(game: &Game, moves: &[Point]) -> Game {
    game.clone().replayed(moves.iter().copied().map(Move::At)).unwrap_or_else(|_| game.clone())
}
