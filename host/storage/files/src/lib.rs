//! Reading a file within a limit, writing one whole or not at all, and locking a folder.
//!
//! Every file that the program writes is written here.

mod journal;
mod lock;
mod read;
mod write;

pub use journal::Journal;
pub use lock::Lock;
pub use read::{is_same_file, is_standard_input, is_stream, read, read_within, too_large};
pub use write::{create, relocate, replace, survive_size_limit};
