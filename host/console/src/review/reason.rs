//! Why a move was marked: a sentence, and the play that bears it out.

use std::{fmt, sync::atomic::AtomicBool};

use gomoku_engine::{
    Engine, Force, Game, Goal, Limits, Move, Point, Proof, SolveMode, Stone, solve,
};
use serde::{Deserialize, Serialize};

use super::{Fault, Motif, MoveVerdict, THOROUGH, solver_limits};
use crate::words;

/// The verdict's search had the later positions in its transposition table, so this one needs more
/// nodes.
const SEARCH_FACTOR: u64 = 8;
/// A line that only gains the upper hand is shown this far.
const QUIET_PLIES: usize = 8;

/// The kind of thing that went wrong.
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

struct Explainer<'a> {
    engine: &'a mut Engine,
    limits: Limits,
    solver_limits: Limits,
    stop: &'a AtomicBool,
}

/// The reason for each of `verdicts` that has a fault. They are those of `game`, found within `limits`.
pub fn reasons(
    engine: &mut Engine,
    game: &Game,
    verdicts: &[MoveVerdict],
    limits: Limits,
    stop: &AtomicBool,
) -> Vec<Option<Reason>> {
    let nodes = limits.nodes.map(|nodes| nodes.saturating_mul(SEARCH_FACTOR));
    let (solver_limits, limits) = (solver_limits(limits, THOROUGH), Limits { nodes, ..limits });
    let mut explainer = Explainer { engine, limits, solver_limits, stop };
    let reason = |(turns, verdict): (usize, &MoveVerdict)| {
        let (before, after) = (game.after(turns), game.after(turns + 1));
        Some(match verdict.fault? {
            _ if after.outcome().is_some() => explainer.foul(&before, &after, verdict.best),
            Fault::MissedWin(_) => explainer.missed(&before, verdict.best),
            Fault::Mistake | Fault::Blunder => explainer.allowed(&after, verdict.best),
        })
    };
    verdicts.iter().enumerate().map(reason).collect()
}

impl Explainer<'_> {
    /// The expected play, and whether `attacker` wins by it.
    fn line(&mut self, game: &Game, attacker: Stone) -> (Vec<Point>, bool) {
        if let Proof::Win(line) =
            solve(game, attacker, SolveMode::Vct, self.solver_limits, self.stop).proof
        {
            return (line, true);
        }
        let Some(mut thought) =
            self.engine.think(game, Goal::Proof, self.limits, self.stop, &mut |_| ())
        else {
            return (Vec::new(), false);
        };
        let wins = if game.to_move() == attacker { thought.score } else { -thought.score }.is_win();
        thought.pv.truncate(if wins { usize::MAX } else { QUIET_PLIES });
        (thought.pv, wins)
    }

    /// The line that `best` would have begun, and whether it wins.
    fn instead(&mut self, before: &Game, best: Point) -> (Vec<Point>, bool) {
        let (rest, wins) = self.line(&then(before, best), before.to_move());
        ([vec![best], rest].concat(), wins)
    }

    /// Only a foul is both marked and the end of the game.
    fn foul(&mut self, before: &Game, after: &Game, best: Point) -> Reason {
        let foul = after.moves().last().and_then(|&at| before.board().foul(at, before.to_move()));
        let sentence = match foul {
            Some(foul) => format!("It is forbidden, as it makes {}.", words::foul(foul)),
            None => format!("It ends the game, and {best} was better."),
        };
        let (from, line) = (before.history().len(), self.instead(before, best).0);
        Reason { cause: Cause::Foul, sentence, from, line }
    }

    fn missed(&mut self, before: &Game, best: Point) -> Reason {
        let (line, wins) = match self.line(before, before.to_move()) {
            (shortest, true) if shortest.first() == Some(&best) => (shortest, true),
            _ => self.instead(before, best),
        };
        let motif = if wins { Motif::of(self.engine, before, &line) } else { Motif::Threats };
        let (sentence, from) = (format!("It missed {}.", motif.at(best)), before.history().len());
        Reason { cause: Cause::Missed(motif), sentence, from, line }
    }

    fn allowed(&mut self, after: &Game, best: Point) -> Reason {
        let foe = after.to_move();
        let (line, wins) = self.line(after, foe);
        let (reply, pressure) = (line.first().copied().unwrap_or(best), self.pressure(after));
        let motif = wins.then(|| Motif::of(self.engine, after, &line));
        let (cause, detail) = match (motif, pressure) {
            (Some(motif @ (Motif::Five | Motif::OpenFour)), _) => {
                (Cause::Allowed(motif), format!(": {foe} makes {}", motif.at(reply)))
            }
            (Some(_), Force::Five) => {
                (Cause::EarlyThreat, format!(": the block at {reply} wins for {foe}"))
            }
            (Some(motif), _) => {
                let (cause, sentence) =
                    (Cause::Allowed(motif), format!("It allowed {}.", motif.at(reply)));
                return Reason { cause, sentence, from: after.history().len(), line };
            }
            (None, Force::Five | Force::OpenFour) => {
                (Cause::EarlyThreat, format!(": the answer at {reply} helps {foe}"))
            }
            _ if reply == best => (Cause::KeyPoint, format!(": {foe} takes {reply}")),
            _ => match self.pressure(&then(after, reply)) {
                Force::Five => {
                    (Cause::LostAttack, format!(": {foe} starts with a four at {reply}"))
                }
                Force::OpenFour => {
                    (Cause::LostAttack, format!(": {foe} starts with a three at {reply}"))
                }
                _ => (Cause::Slow, format!(": {foe} gets ahead with {reply}")),
            },
        };
        Reason {
            cause,
            sentence: format!("It {cause}{detail}."),
            from: after.history().len(),
            line,
        }
    }

    /// The most that the side that has just moved threatens to make.
    fn pressure(&mut self, game: &Game) -> Force {
        self.engine.list_moves(game).iter().map(|it| it.foe.force).max().unwrap_or_default()
    }
}

fn then(game: &Game, point: Point) -> Game {
    game.clone().replayed([Move::At(point)]).unwrap_or_else(|_| game.clone())
}
