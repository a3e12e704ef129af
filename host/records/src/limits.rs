//! The limits that hold for more than one format.

/// The largest file that is read, unless its format may hold an archive.
pub const MAX_FILE_MIB: u64 = 8;
/// The largest file in a format that holds many games or a tree: SGF, XML, PlayOK and RenLib.
pub const MAX_ARCHIVE_MIB: u64 = 128;
/// The most games in one file.
pub const MAX_GAMES: usize = 1_000_000;
/// The most nodes in one game's tree.
pub const MAX_NODES: usize = 4_000_000;
