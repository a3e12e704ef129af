//! Learning weights from self-play.
//!
//! The network learns in two steps: [`SelfPlay`] writes games to shards, and a [`Fit`] reads them.
//!
//! A table learns in minutes, in a [`Run`], which lives in a folder and advances a generation at a
//! time. Each generation makes a challenger, by gradient descent on fresh games or by mutation, and
//! plays it against the champion, which it replaces only by winning.

mod any_weights;
mod curve;
mod evolve;
mod files;
mod fit;
mod folder;
mod games;
mod plan;
mod policy;
mod run;
mod shards;
mod trainee;
mod tune;

pub use any_weights::AnyWeights;
pub use curve::Generation;
pub use fit::{Fit, Fitted, LabelledPosition, replay};
pub use folder::{Disk, Folder};
pub use games::{Episode, random_opening};
pub use plan::{Method, Plan};
pub use policy::Policy;
pub use run::Run;
pub use shards::{SelfPlay, Shard};
pub use trainee::{Progress, Trainee};
pub use tune::tune;

/// Sets how many games this process plays at once; zero, as by default, is one for each core.
///
/// # Errors
/// If the threads cannot be started, or a run has already started them.
pub fn use_threads(count: usize) -> anyhow::Result<()> {
    Ok(rayon::ThreadPoolBuilder::new().num_threads(count).build_global()?)
}
