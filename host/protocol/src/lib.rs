//! The Gomocup protocol.

pub mod wire;
