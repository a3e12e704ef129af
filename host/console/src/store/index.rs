//! Finding every header at start-up.
//!
//! The index is a cache of the headers. An entry counts only while its value has the same stamp, so
//! the index need not be written with each game, and no crash or outside edit can make it wrong.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::header::{GameHeader, Opening};
use super::{Header, Id, Stamp, Store};
use crate::save_format::{self, INDEX, Label, Stored};
use crate::{PlayerId, PlayerKind, Seat, serde_as::Named};

/// The index is written again once start-up has had to read this much: some fifty games.
const MAX_UNINDEXED_BYTES: u64 = 32 << 10;

#[derive(Default)]
struct Index(Vec<(Id, Stamp, Header)>);

/// Its entries are arrays, which are a third of the size of objects and so are read sooner.
#[derive(Serialize, Deserialize)]
struct IndexFile {
    entries: Vec<EntryFields>,
}

type EntryFields = (Named<Id>, u64, u64, LabelFields, Option<GameFields>);
type LabelFields = (Option<String>, u64, Option<[Option<PlayerId>; 2]>, Option<u32>);
type GameFields = (
    [PlayerKind; 2],
    [Option<String>; 2],
    Seat,
    bool,
    Option<Seat>,
    Option<(u32, usize)>,
    Option<Opening>,
);

impl Stored for Index {
    type File = IndexFile;
    const IS_INDENTED: bool = false;

    fn to_file(&self) -> IndexFile {
        let entry = |(id, Stamp { size, revision }, Header { label, game })| {
            let game = game.map(|it: GameHeader| {
                (it.players, it.names, it.black, it.is_over, it.winner, it.series, it.opening)
            });
            (
                Named(id),
                size,
                revision,
                (label.title, label.sequence, label.owners, label.origin),
                game,
            )
        };
        IndexFile { entries: self.0.iter().cloned().map(entry).collect() }
    }

    fn from_file(file: IndexFile) -> Self {
        let game = |(players, names, black, is_over, winner, series, opening)| GameHeader {
            players,
            names,
            black,
            is_over,
            winner,
            series,
            opening,
        };
        let entries = file.entries.into_iter().map(|(id, size, revision, label, fields)| {
            let (title, sequence, owners, origin) = label;
            let header =
                Header { label: Label { title, sequence, owners, origin }, game: fields.map(game) };
            (id.0, Stamp { size, revision }, header)
        });
        Self(entries.collect())
    }
}

impl Store {
    /// The headers of the games and analyses among `names`.
    pub(super) fn read_headers(&mut self, names: &[String]) -> BTreeMap<Id, Header> {
        let text = self.values.bytes(INDEX).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        let old: Index = text.and_then(|text| save_format::decode(&text).ok()).unwrap_or_default();
        let mut known = old.0.into_iter().peekable();
        let mut ids =
            Vec::from_iter(names.iter().filter_map(|name| Some((name.parse::<Id>().ok()?, name))));
        ids.sort_unstable_by_key(|&(id, _)| id);
        let (mut index, mut unindexed) = (Index::default(), 0);
        for (id, name) in ids {
            let Some(stamp) = self.values.stamp(name) else { continue };
            // The index is in the same order.
            while known.next_if(|entry| entry.0 < id).is_some() {}
            let header = match known.next_if(|entry| (entry.0, entry.1) == (id, stamp)) {
                Some((.., header)) => Some(header),
                None => self.read_header(id).inspect(|_| unindexed += stamp.size),
            };
            index.0.extend(header.map(|header| (id, stamp, header)));
        }
        if unindexed > MAX_UNINDEXED_BYTES {
            self.values.put(INDEX, save_format::encode(&index));
        }
        index.0.into_iter().map(|(id, _, header)| (id, header)).collect()
    }

    fn read_header(&mut self, id: Id) -> Option<Header> {
        match id {
            Id::Game(..) => Some(Header::of_game(&self.values.read(&id.to_string())?)),
            Id::Analysis(_) => Some(Header { label: self.read_analysis(id)?.label, game: None }),
        }
    }
}
