//! The computer as a player.
//!
//! The way from a game to a move has one name at each level:
//!
//! | Function | Does |
//! |---|---|
//! | [`Engine::think`] | plays a move that needs no search, or asks for a search |
//! | `Engine::search` | sets up the position, checks the hardware, and starts again after a fault |
//! | `SearchPlan::run_threads` | runs the main thread and the helpers, and picks among their results |
//! | `Searcher::iterative_deepening` | one thread's iterations, each an `aspiration_search` |
//! | `Searcher::search_root` | one pass over the root's moves |
//! | `Searcher::search_node` | any other node, unless `search_in_unit` hands it to the search unit |

mod beginner;
mod bench;
mod engine;
mod level;
mod opener;
mod root_bias;
mod settings;
mod style;
mod think;
mod threads;
mod time_manager;

pub use bench::Signature;
pub use engine::Engine;
pub use level::Level;
pub use settings::{MoveInfo, NetworkChoice, Settings};
pub use style::Style;
pub use think::Goal;
