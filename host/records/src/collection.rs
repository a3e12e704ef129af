//! A file of one game or many: which format it is in, and where each game lies.
//!
//! Games are parsed only when they are opened, so an archive costs little more than its text.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::ops::Range;
use std::path::Path;

use gomoku_files::read_within;

use crate::decode::{self, Encoding};
use crate::sgf_syntax::first_tree;
use crate::text::extension;
use crate::{Error, MAX_ARCHIVE_MIB, MAX_FILE_MIB, MAX_GAMES, Opened, RuleChoice};
use crate::{
    c5, move_list, openings, piskvork, playok, renlib, sgf, text_board, unread, xml, yixin,
};

/// How much of a long file is looked at to see whether it may be an archive.
const HEAD_BYTES: usize = 4096;

#[derive(Debug)]
enum FileKind {
    Sgf,
    PlayOk,
    C5,
    TextBoard,
    Xml(xml::IdTables),
    Psq,
    /// With the file's stem, which tells who began.
    Rec(String),
    Sav,
    /// Typed moves. The flag is set if the text may really be a file or link of an unknown kind, so
    /// that an error should list the formats.
    List(bool),
    /// One position a line.
    Lines,
    Pos(Vec<u8>),
    RenLib(Vec<u8>, Option<Encoding>),
}

/// The games of one file.
#[derive(Debug)]
pub struct Collection {
    kind: FileKind,
    text: String,
    /// Where each game lies in `text`. There is at least one.
    games: Vec<Range<usize>>,
    notes: Vec<String>,
}

impl Collection {
    /// Reads a file. `encoding` outranks the file's own label, but not a byte-order mark.
    ///
    /// # Errors
    /// If it cannot be read or is past a limit.
    pub fn read(path: &Path, encoding: Option<Encoding>) -> Result<Self, Error> {
        Self::of_stream(File::open(path)?, path, encoding)
    }

    /// Reads a stream. The format is recognised from the content, and the file `name`, which may be
    /// empty, decides ambiguous cases.
    ///
    /// # Errors
    /// As [`Collection::read`].
    pub fn of_stream(
        mut stream: impl Read,
        name: &Path,
        encoding: Option<Encoding>,
    ) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let read = read_within(&mut stream, MAX_FILE_MIB, &mut bytes);
        if let Some(what) = unread::describe(&bytes, &extension(name))
            && !yixin::is_pos(&bytes, name)
        {
            return Err(Error::Unplayable(format!("the file is {what}")));
        } else if let Err(error) = read {
            if error.kind() != ErrorKind::FileTooLarge || !is_archive(&bytes, encoding) {
                return Err(error.into());
            }
            read_within(stream, MAX_ARCHIVE_MIB, &mut bytes)?;
        }
        if bytes.is_empty() {
            return Err(Error::Empty);
        } else if renlib::is_library(&bytes, name) {
            return Self::new(FileKind::RenLib(bytes, encoding), String::new());
        } else if yixin::is_pos(&bytes, name) {
            return Self::new(FileKind::Pos(bytes), String::new());
        }
        let (text, notes) = decode::text(bytes, encoding)?;
        let mut collection = Self::new(detect_format(&text, name, true), text)?;
        collection.notes.splice(..0, notes);
        Ok(collection)
    }

    /// Takes text that was typed or pasted, in any format that is text.
    ///
    /// # Errors
    /// If it is past a limit.
    pub fn of_text(text: &str) -> Result<Self, Error> {
        let text = decode::with_plain_line_ends(text.to_owned());
        Self::new(detect_format(&text, Path::new(""), text.contains("://")), text)
    }

    fn new(mut kind: FileKind, text: String) -> Result<Self, Error> {
        let mut notes = Vec::new();
        let games = match &mut kind {
            FileKind::Sgf => sgf::find_games(&text, &mut notes)?,
            FileKind::PlayOk => playok::find_games(&text),
            FileKind::C5 => c5::find_games(&text),
            FileKind::Xml(tables) => xml::find_games(&text, tables, &mut notes)?,
            FileKind::Lines => openings::spans(&text).take(MAX_GAMES + 1).collect(),
            _ => std::iter::once(0..text.len()).collect(),
        };
        match games.len() {
            0 => Err(Error::Unplayable("the file holds no games".into())),
            1..=MAX_GAMES => Ok(Self { kind, text, games, notes }),
            _ => Err(Error::Unplayable(format!("the file holds over {MAX_GAMES} games"))),
        }
    }

    /// How many games it holds: one or more.
    pub fn count(&self) -> usize {
        self.games.len()
    }

    /// What was left out or assumed of the file as a whole, in sentences for the user.
    pub fn notes(&self) -> &[String] {
        &self.notes
    }

    /// Opens the game at `index`, from 0. `choice` outranks the rule that it states.
    ///
    /// # Errors
    /// If there is no such game, or it is malformed or cannot be played at all.
    pub fn open(&self, index: usize, choice: RuleChoice) -> Result<Opened, Error> {
        let span = self.games.get(index).cloned().ok_or_else(|| {
            let (number, count) = (index.saturating_add(1), self.count());
            Error::Unplayable(format!("there is no game {number}; the last is game {count}"))
        })?;
        let text = &self.text[span.clone()];
        let parsed = match &self.kind {
            FileKind::Psq => return piskvork::open_psq(text, choice),
            FileKind::Sgf => sgf::parse(&self.text, span),
            FileKind::PlayOk => playok::parse(text),
            FileKind::C5 => c5::parse(text),
            FileKind::TextBoard => text_board::parse(text),
            FileKind::Xml(tables) => xml::parse(text, tables),
            FileKind::Rec(name) => piskvork::parse_rec(text, name, choice.size),
            FileKind::Sav => yixin::parse_sav(text),
            FileKind::List(true) => {
                move_list::parse(text).map_err(|error| error.or_unknown_format(text))
            }
            FileKind::List(false) => move_list::parse(text),
            FileKind::Lines => openings::parse_line(text, choice.size),
            FileKind::Pos(bytes) => yixin::parse_pos(bytes),
            FileKind::RenLib(bytes, encoding) => renlib::parse(bytes, *encoding),
        };
        parsed?.open(choice)
    }

    /// The note for a user who got the first game of several without choosing it.
    pub fn choice_note(&self) -> Option<String> {
        let count = self.count();
        (count > 1).then(|| format!("this is the first of {count} games; --game picks another"))
    }
}

fn is_archive(bytes: &[u8], encoding: Option<Encoding>) -> bool {
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    let kind =
        decode::text(head.to_vec(), encoding).map(|it| detect_format(&it.0, Path::new(""), true));
    renlib::is_library(head, Path::new(""))
        || matches!(kind, Ok(FileKind::Sgf | FileKind::PlayOk | FileKind::Xml(_)))
}

fn detect_format(text: &str, name: &Path, may_be_other: bool) -> FileKind {
    let extension = extension(name);
    if piskvork::has_header(text) {
        FileKind::Psq
    } else if xml::is_xml(text) {
        FileKind::Xml(xml::IdTables::default())
    } else if c5::is_record(text) {
        FileKind::C5
    } else if playok::has_tags(text) {
        FileKind::PlayOk
    } else if first_tree(text).is_some() || extension == "sgf" {
        FileKind::Sgf
    } else if extension == "psq" {
        FileKind::Psq
    } else if text_board::is_board(text) {
        FileKind::TextBoard
    } else if extension == "rec" || piskvork::is_rec(text) {
        FileKind::Rec(name.file_stem().unwrap_or_default().to_string_lossy().into_owned())
    } else if yixin::is_sav(text) {
        FileKind::Sav
    } else if openings::is_list(text) {
        FileKind::Lines
    } else {
        FileKind::List(may_be_other)
    }
}
