//! Test benches over the Verilated design, in one binary so that it is linked once.

mod audio;
mod axi;
mod frames;
mod memories;
mod pins;
mod scenes;
mod system;
mod timing;
mod top_level;
