//! The console, played through its public interface with a simulated clock.

mod analysis;
mod book;
mod clock;
mod controls;
mod demo;
mod family;
mod game;
mod harness;
mod learning;
mod link;
mod page;
mod puzzles;
mod renju;
mod review;
mod store;
mod tournament;
