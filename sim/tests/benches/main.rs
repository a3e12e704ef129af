//! Test benches over the Verilated design, in one binary so that it is linked once.

mod frames;
mod scenes;
