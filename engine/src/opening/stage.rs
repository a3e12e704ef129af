//! How far an opening procedure has got, and what may happen next.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use super::procedure::{Duty, Procedure, Step};
use crate::game::{Game, NotationError, Point, Stone, Symmetry};

const MOST_OFFERS: usize = 10;

/// One thing that a player does in an opening.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Act {
    /// Lays, offers or picks this point, whichever is due.
    Stone(Point),
    /// Holds this colour from now on.
    Take(Stone),
    /// Adds two stones in swap2, or offers ten fifths in Taraguchi-10.
    Branch,
    /// Asks for this many fifth moves.
    Declare(u8),
}

impl fmt::Display for Act {
    /// `h8`, `black`, `white`, `branch` or `5`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Stone(point) => point.fmt(f),
            Self::Take(stone) => stone.fmt(f),
            Self::Branch => f.pad("branch"),
            Self::Declare(count) => count.fmt(f),
        }
    }
}

impl FromStr for Act {
    type Err = NotationError;

    fn from_str(word: &str) -> Result<Self, NotationError> {
        Ok(match (word, word.parse()) {
            ("black", _) => Self::Take(Stone::Black),
            ("white", _) => Self::Take(Stone::White),
            ("branch", _) => Self::Branch,
            (_, Ok(count)) => Self::Declare(count),
            _ => Self::Stone(word.parse()?),
        })
    }
}

/// Why an [`Act`] is refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum OpeningError {
    #[error("the opening asks for something else")]
    OutOfTurn,
    #[error("{0} is not free")]
    Taken(Point),
    #[error("the first stone goes on {0}")]
    OffCentre(Point),
    #[error("this stone goes in the central {side} x {side} square")]
    Outside { side: u8 },
    #[error("{0} is forbidden")]
    Forbidden(Point),
    #[error("{0} is a mirror image of {1}")]
    Mirrors(Point, Point),
    #[error("{0} is not on offer")]
    NotOffered(Point),
    #[error("from 1 to {0} fifth moves may be asked for")]
    TooMany(u8),
}

/// A step of a [`Procedure`] that is still to be done.
///
/// ```
/// use gomoku_engine::{Act, Duty, Game, Procedure, Rules, Stage, Stone};
/// let (mut game, stage) = (Game::new(Rules::default()), Stage::first(Procedure::Taraguchi10));
/// assert!(stage.after(&mut game, Act::Stone("a1".parse().unwrap())).is_err());
/// let next = stage.after(&mut game, Act::Stone("h8".parse().unwrap())).unwrap().unwrap();
/// assert_eq!((next.holder(), next.duty()), (Stone::White, Duty::Choose));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stage {
    procedure: Procedure,
    branched: bool,
    /// An index into the current sequence of steps.
    step: usize,
    fifths: u8,
    offers: [Option<Point>; MOST_OFFERS],
}

impl Stage {
    /// The start.
    pub const fn first(procedure: Procedure) -> Self {
        let fifths = procedure.description().fifths;
        Self { procedure, branched: false, step: 0, fifths, offers: [None; MOST_OFFERS] }
    }

    /// The stage that `acts` reach from the start, if they are in order and do not end the opening.
    /// They are played on `game`.
    pub fn reached(procedure: Procedure, game: &mut Game, acts: &[Act]) -> Option<Self> {
        acts.iter().try_fold(Self::first(procedure), |stage, &act| stage.after(game, act).ok()?)
    }

    /// The procedure.
    pub const fn procedure(self) -> Procedure {
        self.procedure
    }

    fn sequence(self) -> &'static [Step] {
        self.procedure.description().sequences[usize::from(self.branched)]
    }

    /// The current colour of the player who must act.
    pub fn holder(self) -> Stone {
        self.sequence()[self.step].0
    }

    /// What that player must do.
    pub fn duty(self) -> Duty {
        self.sequence()[self.step].1
    }

    /// This duty and the following ones that the same player does in one turn: stones to lay, and a
    /// number to declare.
    pub fn turn(self) -> impl Iterator<Item = Duty> {
        let own =
            self.sequence()[self.step..].iter().take_while(move |step| step.0 == self.holder());
        own.map(|step| step.1).take_while(|duty| matches!(duty, Duty::Lay(_) | Duty::Declare(_)))
    }

    /// Whether the player must name a point.
    pub fn wants_point(self) -> bool {
        matches!(self.duty(), Duty::Lay(_) | Duty::Offer | Duty::Pick)
    }

    /// How many fifth moves are to be offered.
    pub const fn fifths(self) -> u8 {
        self.fifths
    }

    /// The fifth moves offered so far.
    pub fn offers(self) -> impl Iterator<Item = Point> {
        self.offers.into_iter().flatten()
    }

    /// Does `act`, which may put a stone on `game`, and gives the next stage if there is one.
    ///
    /// # Errors
    /// If the procedure does not allow it; the game is then unchanged.
    pub fn after(mut self, game: &mut Game, act: Act) -> Result<Option<Self>, OpeningError> {
        match (self.duty(), act) {
            (Duty::Offer, Act::Stone(point)) => {
                self.check(game, point)?;
                let count = self.offers().count();
                self.offers[count] = Some(point);
                if count + 1 < self.fifths.into() {
                    return Ok(Some(self));
                }
            }
            (Duty::Lay(_) | Duty::Pick, Act::Stone(point)) => {
                self.check(game, point)?;
                game.play(point).map_err(|_| OpeningError::Taken(point))?;
            }
            (Duty::Choose | Duty::ChooseOrBranch, Act::Take(_)) => {}
            (Duty::ChooseOrBranch, Act::Branch) => {
                return Ok(Some(Self { branched: true, step: 0, ..self }));
            }
            (Duty::Declare(most), Act::Declare(count)) => {
                self.fifths = (1..=most)
                    .contains(&count)
                    .then_some(count)
                    .ok_or(OpeningError::TooMany(most))?;
            }
            _ => return Err(OpeningError::OutOfTurn),
        }
        self.step += 1;
        Ok((self.step < self.sequence().len()).then_some(self))
    }

    /// Whether `point` may be laid, offered or picked now.
    ///
    /// # Errors
    /// Says why not.
    pub fn check(self, game: &Game, point: Point) -> Result<(), OpeningError> {
        let (centre, is_offered) = (game.rules().centre(), self.offers().any(|it| it == point));
        if !game.rules().contains(point) || game.board().get(point).is_some() {
            return Err(OpeningError::Taken(point));
        }
        match self.duty() {
            _ if game.board().foul(point, game.to_move()).is_some() => {
                Err(OpeningError::Forbidden(point))
            }
            Duty::Lay(Some(0)) if point != centre => Err(OpeningError::OffCentre(centre)),
            Duty::Lay(Some(reach)) if point.distance(centre) > reach => {
                Err(OpeningError::Outside { side: 2 * reach + 1 })
            }
            Duty::Offer if is_offered => Err(OpeningError::Taken(point)),
            Duty::Offer => {
                let equivalent_moves = equivalent_moves(game, point);
                let mirrored = self.offers().find(|offer| equivalent_moves.contains(offer));
                mirrored.map_or(Ok(()), |mirrored| Err(OpeningError::Mirrors(point, mirrored)))
            }
            Duty::Pick if !is_offered => Err(OpeningError::NotOffered(point)),
            Duty::Lay(_) | Duty::Pick => Ok(()),
            _ => Err(OpeningError::OutOfTurn),
        }
    }
}

/// The moves that give the same arrangement of stones as `point`, up to rotation and reflection. As
/// in renju's rules, the edges of the board are ignored.
pub(crate) fn equivalent_moves(game: &Game, point: Point) -> Vec<Point> {
    // Measured from the middle of the stones in half points, as that may lie between two points.
    let doubled = |at: Point, along: fn(Point) -> u8| {
        let all = || game.stones().map(|(point, _)| i32::from(along(point)));
        2 * i32::from(along(at)) - all().min().unwrap_or(0) - all().max().unwrap_or(0)
    };
    let offset = |at: Point| (doubled(at, |it| it.column), doubled(at, |it| it.row));
    let stones: Vec<_> = game.stones().map(|(at, stone)| (offset(at), stone)).collect();
    let images: Vec<_> = (Symmetry::ALL.into_iter())
        .filter(|it| stones.iter().all(|&(at, stone)| stones.contains(&(it.vector(at), stone))))
        .map(|symmetry| symmetry.vector(offset(point)))
        .collect();
    game.rules().points().filter(|&other| images.contains(&offset(other))).collect()
}

/// The empty points that could not be offered as a fifth move beside a mirror image that is nearer to
/// the centre.
pub fn duplicate_fifths(game: &Game) -> Vec<Point> {
    let centre = game.rules().centre();
    let is_duplicate = |&point: &Point| {
        equivalent_moves(game, point).into_iter().min_by_key(|it| it.distance(centre))
            != Some(point)
    };
    game.board().empty_points().filter(is_duplicate).collect()
}
