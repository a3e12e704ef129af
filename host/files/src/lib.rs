//! Reading a file within a limit, writing one whole or not at all, exporting many, and locking a folder.
//!
//! Every file that the program writes is written here.

mod export;
mod journal;
mod lock;
mod read;
mod write;

pub use export::{Generated, MANIFEST, Owner, export, exported_as};
pub use journal::Journal;
pub use lock::Lock;
pub use read::{is_same_file, is_standard_input, is_stream, read, read_within, too_large};
pub use write::{create, ignore_file_size_signal, replace, replace_private};
