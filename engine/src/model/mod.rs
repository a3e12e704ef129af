//! The scorer in software. It gives the fabric's answers bit for bit where the fabric serves the
//! rules, and serves all the others too.

mod hidden;
mod lazy;
mod lines;
mod policy;
mod position;
mod select;
mod sized;
mod terms;
mod value;

pub(crate) use lazy::{LazyScorer, Notes};
use sized::SizedScorer;

use crate::{Candidate, Filter, Pattern, Report, Scorer, Shape, Spot, Stone, Vicinity, Weights};

/// A [`Scorer`] in plain Rust.
pub struct ModelScorer(Width);

enum Width {
    Narrow(Box<SizedScorer<u64, 240>>),
    Wide(Box<SizedScorer<u128, { Spot::LIMIT }>>),
}

macro_rules! sized {
    ($width:expr, $scorer:ident => $call:expr) => {
        match $width {
            Width::Narrow($scorer) => $call,
            Width::Wide($scorer) => $call,
        }
    };
}

impl ModelScorer {
    /// An empty board, under the rules that `weights` are for.
    pub fn new(weights: &Weights) -> Self {
        Self(if weights.rules().size() <= Spot::NARROW_SIZE {
            Width::Narrow(Box::new(SizedScorer::new(weights)))
        } else {
            Width::Wide(Box::new(SizedScorer::new(weights)))
        })
    }

    /// What `stone` would make on `spot` in each of [`Direction::ALL`](crate::Direction::ALL), if
    /// the spot is an empty point.
    pub fn patterns(&self, spot: Spot, stone: Stone) -> Option<[Pattern; 4]> {
        sized!(&self.0, scorer => scorer.patterns(spot, stone))
    }

    /// The report with no limit on its evaluation, which the fabric corrects before it limits it.
    #[inline(always)]
    fn raw_report(&self, side: Stone) -> Report {
        sized!(&self.0, scorer => scorer.raw_report(side))
    }

    /// The shape of those patterns.
    pub fn shape(&self, spot: Spot, stone: Stone) -> Option<Shape> {
        sized!(&self.0, scorer => scorer.shape(spot, stone))
    }

    /// The vicinity of `spot` on each of those lines with `side` to move, if it is an empty point.
    pub fn vicinities(&self, spot: Spot, side: Stone) -> Option<[Vicinity; 4]> {
        sized!(&self.0, scorer => scorer.vicinities(spot, side))
    }
}

impl Scorer for ModelScorer {
    #[inline(always)]
    fn play(&mut self, spot: Spot, stone: Stone) {
        sized!(&mut self.0, scorer => scorer.play(spot, stone));
    }

    #[inline(always)]
    fn undo(&mut self, spot: Spot, stone: Stone) {
        sized!(&mut self.0, scorer => scorer.undo(spot, stone));
    }

    #[inline(always)]
    fn report(&mut self, side: Stone) -> Report {
        sized!(&mut self.0, scorer => scorer.report(side))
    }

    #[inline(always)]
    fn next_move(
        &mut self,
        side: Stone,
        filter: Filter,
        after: Option<Candidate>,
    ) -> Option<Candidate> {
        sized!(&mut self.0, scorer => scorer.next_move(side, filter, after))
    }

    #[inline(always)]
    fn allows(&mut self, spot: Spot, side: Stone) -> bool {
        sized!(&mut self.0, scorer => scorer.allows(spot, side))
    }
}
