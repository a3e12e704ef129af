//! Matches between two players: our engine in this process, or any Gomocup engine in its own.
//!
//! A [`Match`] plays each opening twice, with the colours swapped, and keeps the [`Standing`].

mod external;
mod internal;
mod openings;
mod player;
mod process;
mod referee;
mod runner;
mod standing;

pub use external::External;
pub use internal::Internal;
pub use openings::{Openings, balanced_opening};
pub use player::{Entrant, Fault, FaultKind, Player, Reply};
pub use referee::Played;
pub use runner::Match;
pub use standing::{Conduct, Standing};
