//! Tournament opening procedures, which make the start of a game fair, and renju's named openings.

mod names;
mod procedure;
mod stage;

pub use names::NamedOpening;
pub use procedure::{Duty, Procedure};
pub(crate) use stage::equivalent_moves;
pub use stage::{Act, OpeningError, Stage};
