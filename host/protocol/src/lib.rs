//! The Gomocup protocol. A [`Brain`], which is Gomocup's word for an engine, answers the commands
//! of a manager, which is a GUI or a tournament program. The [`link`] carries them over a serial
//! line.

mod brain;
pub mod link;
pub mod wire;

pub use brain::Brain;
