//! The limits that hold for more than one format.

use crate::Error;

/// The largest file that is read, unless its format may hold an archive.
pub const MAX_FILE_MIB: u64 = 8;
/// The largest file in a format that holds many games or a tree: SGF, XML, PlayOK and RenLib.
pub const MAX_ARCHIVE_MIB: u64 = 128;
/// The most games in one file.
pub const MAX_GAMES: usize = 1_000_000;
/// The most nodes in one game's tree.
pub const MAX_NODES: usize = 32_000_000;
/// The most branch points along one line of a tree.
pub const MAX_NESTING: usize = 1_000_000;

/// Makes a parser that runs out of memory end in an error. Any of its many small allocations would abort
/// the program if it failed, so room for them is tried first.
#[derive(Default)]
pub struct Headroom {
    /// The bytes of input since that was last done.
    unchecked: usize,
}

impl Headroom {
    const PERIOD: usize = 1 << 16;
    /// The most that short texts grow by as they are kept.
    const EXPANSION: usize = 64;

    /// Comes before keeping what `bytes` of input hold.
    pub fn check(&mut self, bytes: usize) -> Result<(), Error> {
        self.unchecked += bytes;
        if self.unchecked < Self::PERIOD {
            return Ok(());
        }
        self.unchecked = 0;
        probe(Self::PERIOD * Self::EXPANSION + 2 * bytes)
    }
}

/// Whether the system would grant `bytes`. None of them is touched.
pub fn probe(bytes: usize) -> Result<(), Error> {
    let mut room = Vec::<u8>::new();
    room.try_reserve_exact(bytes)?;
    std::hint::black_box(room);
    Ok(())
}
