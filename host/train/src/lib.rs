//! Learning weights from self-play.
//!
//! A [`Run`] lives in a folder and advances a generation at a time. Each generation makes a
//! challenger, by gradient descent on fresh games or by mutation, and plays it against the
//! champion, which it replaces only by winning.

mod curve;
mod descent;
mod evolve;
mod files;
mod games;
mod plan;
mod run;
mod samples;
mod tune;

pub use curve::Generation;
pub use files::read_weights;
pub use plan::{Method, Plan};
pub use run::Run;
pub use tune::tune;

/// Sets how many games this process plays at once; zero, as by default, is one for each core.
///
/// # Errors
/// If the threads cannot be started, or a run has already started them.
pub fn use_threads(count: usize) -> anyhow::Result<()> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(count).build_global()?)
}
