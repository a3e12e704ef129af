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
use crate::{Error, Format, MAX_ARCHIVE_MIB, MAX_FILE_MIB, MAX_GAMES, Opened, Reading, RuleChoice};
use crate::{list, openings, piskvork, playok, renlib, sgf, xml, yixin};

/// How much of a long file is looked at to see whether it may be an archive.
const HEAD_BYTES: usize = 4096;

#[derive(Debug)]
enum Kind {
    Sgf,
    PlayOk,
    Xml(xml::Tables),
    Psq,
    /// With the file's name.
    Rec(String),
    Sav,
    /// Moves as people write them, and whether they could be a file or a link of another kind.
    List(bool),
    /// One position a line.
    Lines,
    Pos(Vec<u8>),
    RenLib(Vec<u8>, Option<Encoding>),
}

/// The games of one file.
#[derive(Debug)]
pub struct Collection {
    kind: Kind,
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

    /// The same from a stream. The content tells the format; `name`, which may be empty, settles
    /// what the content leaves open.
    ///
    /// # Errors
    /// As [`Collection::read`].
    pub fn of_stream(
        mut stream: impl Read,
        name: &Path,
        encoding: Option<Encoding>,
    ) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        if let Err(error) = read_within(&mut stream, MAX_FILE_MIB, &mut bytes) {
            if error.kind() != ErrorKind::FileTooLarge || !is_archive(&bytes, encoding) {
                return Err(error.into());
            }
            read_within(stream, MAX_ARCHIVE_MIB, &mut bytes)?;
        }
        if bytes.is_empty() {
            return Err(Error::Empty);
        } else if renlib::is_library(&bytes, name) {
            return Self::new(Kind::RenLib(bytes, encoding), String::new());
        } else if yixin::is_pos(&bytes, name) {
            return Self::new(Kind::Pos(bytes), String::new());
        }
        let (text, notes) = decode::text(bytes, encoding)?;
        let mut collection = Self::new(kind_of(&text, name, true), text)?;
        collection.notes.splice(..0, notes);
        Ok(collection)
    }

    /// Takes text that was typed or pasted, in any format that is text.
    ///
    /// # Errors
    /// If it is past a limit.
    pub fn of_text(text: &str) -> Result<Self, Error> {
        let text = decode::with_plain_line_ends(text.to_owned());
        Self::new(kind_of(&text, Path::new(""), text.contains("://")), text)
    }

    pub(crate) fn in_format(text: &str, format: Format) -> Result<Self, Error> {
        let kind = match format {
            Format::Psq => Kind::Psq,
            Format::Sgf => Kind::Sgf,
            Format::Position => Kind::List(false),
        };
        Self::new(kind, text.to_owned())
    }

    fn new(mut kind: Kind, text: String) -> Result<Self, Error> {
        let mut notes = Vec::new();
        let games = match &mut kind {
            Kind::Sgf => sgf::games(&text, &mut notes)?,
            Kind::PlayOk => playok::games(&text),
            Kind::Xml(tables) => xml::games(&text, tables, &mut notes)?,
            Kind::Lines => openings::spans(&text).take(MAX_GAMES + 1).collect(),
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
        let draft = match &self.kind {
            Kind::Psq => return piskvork::open_psq(text, choice),
            Kind::Sgf => sgf::read(&self.text, span),
            Kind::PlayOk => playok::read(text),
            Kind::Xml(tables) => xml::read(text, tables),
            Kind::Rec(name) => piskvork::read_rec(text, name, choice.size),
            Kind::Sav => yixin::read_sav(text),
            Kind::List(true) => list::read(text).map_err(|error| error.or_unknown_format(text)),
            Kind::List(false) => list::read(text),
            Kind::Lines => openings::read_line(text, choice.size),
            Kind::Pos(bytes) => yixin::read_pos(bytes),
            Kind::RenLib(bytes, encoding) => renlib::read(bytes, *encoding),
        };
        draft?.open(choice)
    }

    /// The main line of the game at `index`, or else of the first, with every note that bears on it.
    ///
    /// # Errors
    /// As [`Collection::open`].
    pub fn main_line(&self, index: Option<usize>, choice: RuleChoice) -> Result<Reading, Error> {
        let Opened { tree, record, notes } = self.open(index.unwrap_or(0), choice)?;
        let mut notes = [self.notes.clone(), notes].concat();
        notes.extend(self.choice_note().filter(|_| index.is_none()));
        if tree.has_variations() {
            notes.push("the game has variations; this is its main line".to_owned());
        }
        Ok(Reading { record, notes })
    }

    /// What to say on taking the first game unasked, if there are others.
    pub fn choice_note(&self) -> Option<String> {
        let count = self.count();
        (count > 1).then(|| format!("this is the first of {count} games; --game picks another"))
    }
}

fn is_archive(bytes: &[u8], encoding: Option<Encoding>) -> bool {
    let head = &bytes[..bytes.len().min(HEAD_BYTES)];
    let kind = decode::text(head.to_vec(), encoding).map(|it| kind_of(&it.0, Path::new(""), true));
    renlib::is_library(head, Path::new(""))
        || matches!(kind, Ok(Kind::Sgf | Kind::PlayOk | Kind::Xml(_)))
}

fn kind_of(text: &str, name: &Path, may_be_other: bool) -> Kind {
    let extension = extension(name);
    if piskvork::has_header(text) {
        Kind::Psq
    } else if xml::is_xml(text) {
        Kind::Xml(xml::Tables::default())
    } else if playok::has_tags(text) {
        Kind::PlayOk
    } else if first_tree(text).is_some() || extension == "sgf" {
        Kind::Sgf
    } else if extension == "psq" {
        Kind::Psq
    } else if extension == "rec" || piskvork::is_rec(text) {
        Kind::Rec(name.file_stem().unwrap_or_default().to_string_lossy().into_owned())
    } else if yixin::is_sav(text) {
        Kind::Sav
    } else if openings::is_list(text) {
        Kind::Lines
    } else {
        Kind::List(may_be_other)
    }
}
