//! What the driver has read from the fabric and need not read again.

use std::collections::HashMap;

use gomoku_engine::{Candidate, Filter, Report, Spot, Stone};

/// The moves of one position, as far as they have been read.
#[derive(Default)]
pub struct Listing {
    pub of: Option<(Stone, Filter)>,
    /// The move that the first of `moves` comes after, then `moves` themselves; `None` ends them.
    pub after: Option<Candidate>,
    pub moves: [Option<Candidate>; 4],
}

impl Listing {
    /// The move that follows `after`, or that none does, if that much has been read.
    pub fn next(&self, of: (Stone, Filter), after: Option<Candidate>) -> Option<Option<Candidate>> {
        let earlier = [self.after, self.moves[0], self.moves[1], self.moves[2]];
        let place = earlier.iter().position(|&candidate| candidate == after)?;
        // A `None` among the moves is their end, not their beginning.
        (self.of == Some(of) && (place == 0 || after.is_some())).then(|| self.moves[place])
    }
}

#[derive(Default)]
struct Position {
    listing: Listing,
    /// The report that follows each stone tried here, for the other side.
    replies: HashMap<(Spot, Stone), Report>,
}

/// The answers for the current position and for each one before it, which so outlast the search
/// of a child.
#[derive(Default)]
pub struct Known {
    current: Position,
    /// Each with the stone that was played in it.
    earlier: Vec<(Position, (Spot, Stone))>,
}

impl Known {
    pub fn play(&mut self, spot: Spot, stone: Stone) {
        self.earlier.push((std::mem::take(&mut self.current), (spot, stone)));
    }

    pub fn undo(&mut self) {
        self.current = self.earlier.pop().map(|(position, _)| position).unwrap_or_default();
    }

    pub fn listing(&mut self) -> &mut Listing {
        &mut self.current.listing
    }

    pub fn report(&self, side: Stone) -> Option<Report> {
        let (parent, played) = self.earlier.last().filter(|(_, (_, stone))| *stone != side)?;
        parent.replies.get(played).copied()
    }

    pub fn learn_report(&mut self, side: Stone, report: Report) {
        if let Some((parent, played)) = self.earlier.last_mut().filter(|(_, (_, s))| *s != side) {
            parent.replies.insert(*played, report);
        }
    }
}
