//! Tournament opening procedures, which make the start of a game fair, renju's named openings, and
//! the scores of some from long searches.

mod book;
mod names;
mod procedure;
mod stage;

pub use book::{BookEntry, OpeningBook};
pub use names::NamedOpening;
pub use procedure::{Duty, Procedure};
pub(crate) use stage::equivalent_moves;
pub use stage::{Act, OpeningError, Stage, duplicate_fifths};
