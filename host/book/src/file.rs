//! A book's file. Numbers are little-endian.
//!
//! | Bytes | Hold |
//! |---|---|
//! | 8 | `GMKBOOK` and the version |
//! | 1 | `bits`: there are 2^`bits` buckets, and a key's leading bits choose one |
//! | 4 each | where each section starts, and where the last ends |
//! | the rest | the sections: the buckets, the starts and the games. Each ends in a CRC-32 that starts from its index |
//!
//! A bucket has records in the order of their keys: 8 bytes of key, a length in LEB128, and an
//! [entry](crate::encoding). The starts are the positions that lines begin from, one on a line:
//! `renju 15 5 h8/i9/b`. The games are 8 bytes each, a hash by which a game is counted only once.

use std::collections::BTreeSet;
use std::io::{Cursor, ErrorKind, Read, Seek, SeekFrom};

use gomoku_engine::{Game, Rules};

use crate::encoding::{self, put_sized, take_array, take_sized};
use crate::key::Position;
use crate::{Entry, Error};

const MAGIC: &[u8; 7] = b"GMKBOOK";
pub const VERSION: u8 = 1;
const HEADER_BYTES: usize = 9;
pub const MAX_BYTES: usize = 1 << 30;
const MAX_BITS: u8 = 24;
/// About this many records make a bucket.
const BUCKET_RECORDS: usize = 32;
const CHECK_BYTES: usize = 4;

/// What a book is read from.
pub trait ReadSeek: Read + Seek {}

impl<T: Read + Seek> ReadSeek for T {}

/// A book's file, of which only what is looked up is read. The default is empty.
pub struct Book {
    file: Box<dyn ReadSeek>,
    bits: u8,
}

impl Default for Book {
    fn default() -> Self {
        let bytes = Writer::new(0).finish(&BTreeSet::new(), &BTreeSet::new());
        bytes.and_then(Self::of_bytes).expect("an empty book takes a few bytes")
    }
}

impl Book {
    /// Reads the header.
    ///
    /// # Errors
    /// If that is not a book's of this or an earlier version.
    pub fn open(file: Box<dyn ReadSeek>) -> Result<Self, Error> {
        let mut book = Self { file, bits: 0 };
        match book.read(0, HEADER_BYTES)?.strip_prefix(MAGIC) {
            Some(&[later, _]) if later > VERSION => Err(Error::Newer(later)),
            Some(&[VERSION, bits @ ..=MAX_BITS]) => Ok(Self { bits, ..book }),
            _ => Err(Error::Damaged),
        }
    }

    /// The same from memory.
    ///
    /// # Errors
    /// As [`Self::open`].
    pub fn of_bytes(bytes: Vec<u8>) -> Result<Self, Error> {
        Self::open(Box::new(Cursor::new(bytes)))
    }

    /// What it has for `game`'s position, turned as that is.
    ///
    /// # Errors
    /// If that part of the file cannot be read or is damaged.
    pub fn entry(&mut self, game: &Game) -> Result<Entry, Error> {
        self.entry_at(&Position::of(game))
    }

    pub(crate) fn entry_at(&mut self, position: &Position) -> Result<Entry, Error> {
        let (wanted, symmetry) = position.key();
        let bucket = self.section(bucket_of(wanted, self.bits))?;
        let mut rest = &bucket[..];
        while !rest.is_empty() {
            let (key, bytes) = take_record(&mut rest)?;
            if key == wanted {
                let entry = encoding::entry(bytes, position.size).ok_or(Error::Damaged)?;
                return Ok(entry.turned(symmetry.inverse(), position.size));
            }
        }
        Ok(Entry::default())
    }

    /// Reads the whole file into memory, which is worth it before millions of look-ups.
    pub(crate) fn load(&mut self) -> Result<(), Error> {
        let length = self.file.seek(SeekFrom::End(0))?.min(MAX_BYTES as u64);
        self.file = Box::new(Cursor::new(self.read(0, length as usize)?));
        Ok(())
    }

    pub(crate) fn buckets(&self) -> usize {
        1 << self.bits
    }

    /// About how many records it has.
    pub(crate) fn records(&mut self) -> Result<usize, Error> {
        /// Those of a position with one move.
        const LEAST_RECORD_BYTES: u64 = 11;
        let bytes = self.file.seek(SeekFrom::End(0))?.min(MAX_BYTES as u64);
        Ok((bytes / LEAST_RECORD_BYTES) as usize)
    }

    pub(crate) fn starts(&mut self) -> Result<BTreeSet<String>, Error> {
        let text = String::from_utf8(self.section(self.buckets())?).or(Err(Error::Damaged))?;
        Ok(text.lines().map(str::to_owned).collect())
    }

    pub(crate) fn games(&mut self) -> Result<BTreeSet<u64>, Error> {
        let bytes = self.section(self.buckets() + 1)?;
        Ok(bytes.as_chunks().0.iter().map(|&hash| u64::from_le_bytes(hash)).collect())
    }

    pub(crate) fn section(&mut self, index: usize) -> Result<Vec<u8>, Error> {
        let offsets = self.read(HEADER_BYTES + 4 * index, 8)?;
        let [start, end] = [0, 1].map(|it| u32::from_le_bytes(offsets.as_chunks().0[it]) as usize);
        let length = end.checked_sub(start).filter(|it| (CHECK_BYTES..=MAX_BYTES).contains(it));
        let mut bytes = self.read(start, length.ok_or(Error::Damaged)?)?;
        let stated = bytes.split_off(bytes.len() - CHECK_BYTES);
        if stated == check(index, &bytes) { Ok(bytes) } else { Err(Error::Damaged) }
    }

    fn read(&mut self, start: usize, length: usize) -> Result<Vec<u8>, Error> {
        // A damaged length may be huge, so the bytes are kept only as they come.
        let mut bytes = Vec::with_capacity(length.min(1 << 16));
        self.file.seek(SeekFrom::Start(start as u64))?;
        match self.file.by_ref().take(length as u64).read_to_end(&mut bytes) {
            Err(error) if error.kind() != ErrorKind::UnexpectedEof => Err(error.into()),
            _ if bytes.len() < length => Err(Error::Damaged),
            _ => Ok(bytes),
        }
    }
}

fn bucket_of(key: u64, bits: u8) -> usize {
    key.unbounded_shr(64 - u32::from(bits)) as usize
}

fn check(index: usize, bytes: &[u8]) -> [u8; CHECK_BYTES] {
    let mut hasher = crc32fast::Hasher::new_with_initial(index as u32);
    hasher.update(bytes);
    hasher.finalize().to_le_bytes()
}

pub fn take_record<'a>(bytes: &mut &'a [u8]) -> Result<(u64, &'a [u8]), Error> {
    let key = take_array(bytes).map(u64::from_le_bytes);
    key.zip(take_sized(bytes)).ok_or(Error::Damaged)
}

/// The line of the starts for a game that has no moves.
pub fn start_line(start: &Game) -> String {
    let rules = start.rules();
    format!("{} {} {} {start}", rules.rule(), rules.size(), rules.win())
}

pub fn parse_start(line: &str) -> Option<Game> {
    let [rule, size, win, diagram] = line.split(' ').collect::<Vec<_>>()[..] else { return None };
    let rules = Rules::new(rule.parse().ok()?, size.parse().ok()?, win.parse().ok()?).ok()?;
    Game::parse(rules, diagram).ok()
}

/// Makes room for `more` items. Doubling would refuse a large book that fits.
pub fn make_room<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    if items.len().saturating_add(more) > MAX_BYTES {
        return Err(Error::Full);
    } else if items.capacity() - items.len() < more {
        items.try_reserve_exact(items.len() / 8 + more.max(256))?;
    }
    Ok(())
}

/// Makes a file from records in the order of their keys.
pub struct Writer {
    bytes: Vec<u8>,
    bits: u8,
    /// The index of the open section, and where it starts.
    section: (usize, usize),
}

impl Writer {
    /// For about this many records.
    pub fn new(records: usize) -> Self {
        let bits = ((records / BUCKET_RECORDS).max(1).ilog2() as u8).min(MAX_BITS);
        let mut bytes = [&MAGIC[..], &[VERSION, bits]].concat();
        bytes.resize(HEADER_BYTES + 4 * ((1 << bits) + 3), 0);
        let mut writer = Self { bits, section: (0, bytes.len()), bytes };
        writer.open_section(0);
        writer
    }

    fn open_section(&mut self, index: usize) {
        self.section = (index, self.bytes.len());
        let offset = (self.bytes.len() as u32).to_le_bytes();
        self.bytes[HEADER_BYTES + 4 * index..][..4].copy_from_slice(&offset);
    }

    /// Closes the sections before `index`, and makes room in that one for `bytes`.
    fn advance(&mut self, index: usize, bytes: usize) -> Result<(), Error> {
        // The keys of a file that is being copied may be out of order, for all its checks.
        let closing = index.checked_sub(self.section.0).ok_or(Error::Damaged)?;
        make_room(&mut self.bytes, closing * CHECK_BYTES + bytes)?;
        for open in self.section.0..index {
            let check = check(open, &self.bytes[self.section.1..]);
            self.bytes.extend_from_slice(&check);
            self.open_section(open + 1);
        }
        Ok(())
    }

    pub fn record(&mut self, key: u64, entry: &[u8]) -> Result<(), Error> {
        /// Of a key and the longest length.
        const HEAD_BYTES: usize = 13;
        self.advance(bucket_of(key, self.bits), HEAD_BYTES + entry.len())?;
        self.bytes.extend_from_slice(&key.to_le_bytes());
        put_sized(&mut self.bytes, entry);
        Ok(())
    }

    pub fn finish(
        mut self,
        starts: &BTreeSet<String>,
        games: &BTreeSet<u64>,
    ) -> Result<Vec<u8>, Error> {
        let starts = Vec::from_iter(starts.iter().flat_map(|line| line.bytes().chain([b'\n'])));
        let games = Vec::from_iter(games.iter().flat_map(|hash| hash.to_le_bytes()));
        for (section, index) in [starts, games, Vec::new()].into_iter().zip(1 << self.bits..) {
            self.advance(index, section.len())?;
            self.bytes.extend(section);
        }
        Ok(self.bytes)
    }
}
