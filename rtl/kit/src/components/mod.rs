//! Blocks behind an Avalon-MM slave, for Platform Designer or the console's spare page.

mod accelerator;
mod scorer;
mod scorer_slave;
mod video;

pub use accelerator::AvalonAccelerator;
pub use scorer::AvalonScorer;
pub use video::AvalonVideo;
