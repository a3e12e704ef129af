//! The console, played through its public face with a clock of the tests' own.

mod analysis;
mod controls;
mod demo;
mod family;
mod game;
mod learning;
mod link;
mod monkey;
mod rig;
mod tournament;
