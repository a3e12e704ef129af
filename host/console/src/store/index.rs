//! Finding every header at start-up.
//!
//! The index is a cache of the headers. An entry counts only while its value has the same stamp, so
//! the index need not be written with each game, and no crash or outside edit can make it wrong.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Header, Id, Stamp, Store};
use crate::save_format::{self, INDEX, Stored};
use crate::serde_as::Named;

/// The index is written again once start-up has had to read this much: some fifty games.
const MAX_UNINDEXED_BYTES: u64 = 32 << 10;

#[derive(Clone, Default, Serialize, Deserialize)]
struct Index {
    entries: Vec<(Named<Id>, Stamp, Header)>,
}

impl Stored for Index {
    type File = Self;
    const IS_INDENTED: bool = false;

    fn to_file(&self) -> Self {
        self.clone()
    }

    fn from_file(file: Self) -> Self {
        file
    }
}

impl Store {
    /// The headers of the games and analyses among `names`.
    pub(super) fn read_headers(&mut self, names: &[String]) -> BTreeMap<Id, Header> {
        let text = self.values.bytes(INDEX).ok().and_then(|bytes| String::from_utf8(bytes).ok());
        let old: Index = text.and_then(|text| save_format::decode(&text).ok()).unwrap_or_default();
        let mut known: BTreeMap<_, _> =
            old.entries.into_iter().map(|(id, stamp, header)| (id.0, (stamp, header))).collect();
        let (mut index, mut unindexed) = (Index::default(), 0);
        for name in names {
            let Ok(id) = name.parse() else { continue };
            let Some(stamp) = self.values.stamp(name) else { continue };
            let header = match known.remove(&id) {
                Some((indexed, header)) if indexed == stamp => Some(header),
                _ => self.read_header(id).inspect(|_| unindexed += stamp.size),
            };
            index.entries.extend(header.map(|header| (Named(id), stamp, header)));
        }
        if unindexed > MAX_UNINDEXED_BYTES {
            self.values.put(INDEX, save_format::encode(&index));
        }
        index.entries.into_iter().map(|(id, _, header)| (id.0, header)).collect()
    }

    fn read_header(&mut self, id: Id) -> Option<Header> {
        match id {
            Id::Game(..) => Some(Header::of_game(&self.values.read(&id.to_string())?)),
            Id::Analysis(_) => Some(Header { label: self.read_analysis(id)?.label, game: None }),
        }
    }
}
