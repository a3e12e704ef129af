//! The list of games and analyses: its order, and renaming and deleting.

use std::cmp::Reverse;
use std::io::{self, ErrorKind};

use super::{Header, Id, Store, reviews, series};
use crate::link::Series;
use crate::save_format::{Label, Labelled};

/// What it takes to undo a deletion.
pub(super) struct Deleted {
    title: String,
    /// None for an imported file.
    entry: Option<(Id, Header)>,
    values: Vec<(String, Vec<u8>)>,
    /// The series that went with its unfinished game.
    series: Option<Labelled<Series>>,
}

impl Store {
    /// Every game and analysis, the latest saved first.
    pub fn ids(&self) -> Vec<Id> {
        self.newest_first(|_| true)
    }

    pub(crate) fn newest_first(&self, is_wanted: impl Fn(&Header) -> bool) -> Vec<Id> {
        let wanted = self.headers.iter().filter(|(_, header)| is_wanted(header));
        let mut keys: Vec<_> = wanted.map(|(&id, header)| (header.label.sequence, id)).collect();
        // Versions 1 and 2 have no sequence numbers, and listed games before analyses.
        keys.sort_by_key(|&(sequence, id)| Reverse((sequence, matches!(id, Id::Game(..)), id)));
        keys.into_iter().map(|(_, id)| id).collect()
    }

    pub(crate) fn header(&self, id: Id) -> Option<&Header> {
        self.headers.get(&id)
    }

    /// Whether it is in the current player's list. An analysis from version 2 is in everybody's.
    pub(crate) fn is_own(&self, header: &Header) -> bool {
        header.seat_of(self.player().id).is_some()
            || header.game.is_none() && header.owners() == [None; 2]
    }

    /// Whether it is the current player's, or nobody's.
    pub(crate) fn may_change(&self, header: &Header) -> bool {
        let is_nobodys = header.owners().iter().all(|&owner| self.profiles.get(owner).is_none());
        is_nobodys || self.is_own(header)
    }

    /// The id after the last of its kind, past any whose names are taken.
    pub(super) fn free_id(&self, id: fn(u32) -> Id) -> Id {
        let deleted = self.deleted.iter().filter_map(|it| Some(&it.entry.as_ref()?.0));
        let number = |used: &Id| match (*used, id(0)) {
            (Id::Game(number, _), Id::Game(..)) | (Id::Analysis(number), Id::Analysis(_)) => number,
            _ => 0,
        };
        let last = self.headers.keys().chain(deleted).map(number).max().unwrap_or(0);
        let is_free = |id: &Id| {
            let aside = id.sgf_name().replace(".sgf", ".damaged-1");
            [id.to_string(), id.sgf_name(), aside].iter().all(|it| self.values.stamp(it).is_none())
        };
        let numbers = (last..u32::MAX).chain(0..last).map(|number| number + 1);
        numbers.map(id).find(is_free).expect("no folder holds four billion games")
    }

    /// An empty `title` brings back the number.
    pub(crate) fn rename(&mut self, id: Id, title: &str) {
        let Some(header) = self.headers.get(&id) else { return };
        let title = (!title.is_empty()).then(|| title.to_owned());
        let label = Label { title, ..header.label.clone() };
        if let Id::Game(..) = id {
            let Some(content) = self.game(id) else { return };
            self.put_game(id, Labelled { label, content });
        } else if let Some(mut tree) = self.analysis(id) {
            self.put_analysis(id, label, &mut tree);
        }
    }

    /// Deletes a game or an analysis, unless it cannot be read and so could not be brought back.
    pub(crate) fn delete(&mut self, id: Id) -> io::Result<()> {
        let header = self.headers.get(&id).cloned().ok_or(ErrorKind::NotFound)?;
        let in_play = self.series_in_play(&header);
        // The copy goes first: alone, it would be listed as an imported file.
        let review =
            header.game.as_ref().and_then(|_| self.game(id)).map(|it| reviews::name(&it.game));
        let names = Vec::from_iter(review.into_iter().chain([id.sgf_name(), id.to_string()]));
        self.delete_values(header.title(id), Some((id, header)), &names)?;
        self.headers.remove(&id);
        self.copies.remove(&id);
        if let Some((index, deleted)) = in_play.zip(self.deleted.last_mut()) {
            let series = deleted.series.insert(self.series.remove(index));
            self.values.remove(&series::name(&series.content));
        }
        Ok(())
    }

    pub(super) fn delete_values(
        &mut self,
        title: String,
        entry: Option<(Id, Header)>,
        names: &[String],
    ) -> io::Result<()> {
        let mut values = Vec::new();
        for name in names.iter().filter(|name| self.values.stamp(name).is_some()) {
            values.push((name.clone(), self.values.bytes(name)?));
        }
        values.dedup();
        values.iter().for_each(|(name, _)| self.values.remove(name));
        self.deleted.push(Deleted { title, entry, values, series: None });
        Ok(())
    }

    /// The title of what [`Self::undo_delete`] would bring back.
    pub(crate) fn last_deleted(&self) -> Option<&str> {
        Some(&self.deleted.last()?.title)
    }

    pub(crate) fn undo_delete(&mut self) -> Option<Id> {
        let Deleted { entry, values, series, .. } = self.deleted.pop()?;
        // The other console may have brought a network game back since.
        let key = entry.as_ref().and_then(|(_, header)| header.game.as_ref()?.series);
        if let Some(id) = self.network_game(key) {
            return Some(id);
        }
        values.iter().rev().for_each(|(name, bytes)| self.values.put(name, bytes));
        let (id, header) = entry?;
        if let Some(series) =
            series.filter(|it| self.series().all(|other| other.header.id != it.content.header.id))
        {
            self.put_series(series);
        }
        let has_copy = matches!(id, Id::Game(..)) && values.iter().any(|it| it.0 == id.sgf_name());
        self.copies.extend(has_copy.then_some(id));
        self.headers.insert(id, header);
        Some(id)
    }

    /// Whether a deletion that can still be undone held this name.
    pub(super) fn was_deleted(&self, name: &str) -> bool {
        self.deleted.iter().flat_map(|it| &it.values).any(|(deleted, _)| deleted == name)
    }

    /// Every header, those that can be brought back included.
    pub(super) fn all_headers(&self) -> impl Iterator<Item = &Header> {
        let deleted = self.deleted.iter().filter_map(|it| Some(&it.entry.as_ref()?.1));
        self.headers.values().chain(deleted)
    }
}
