//! The host's side: it admits a guest to a series, and has the last word on every deed.

use super::{Context, State};
use crate::link::{Charter, Deed, Entry, Message, Role};
use crate::words;

impl Context {
    pub(super) fn hear_guest(&mut self, message: Message) {
        let Some(state) = self.link.as_ref().map(|link| link.state) else { return };
        let entries = self.memory.series.as_ref().map_or(0, |series| series.entries.len());
        let result = match (state, message) {
            (State::Greeting, Message::Hello { name, series, entries }) => {
                self.welcome(&name, series.map(|id| (id, entries)));
                Ok(())
            }
            (State::Syncing { .. }, Message::Ready) => {
                self.set_state(State::Up);
                Ok(())
            }
            (State::Up, Message::Request { after, deed }) if after == entries => {
                self.decree(Role::Guest, deed)
            }
            (State::Up, Message::Request { .. }) => Err("the game has moved on".to_owned()),
            _ => Err("that message is out of place".to_owned()),
        };
        result.unwrap_or_else(|why| self.send(&Message::Refused(why)));
    }

    /// Makes `deed` the next entry, if the rules allow it.
    pub(super) fn decree(&mut self, by: Role, deed: Deed) -> Result<(), String> {
        let table = self.table().ok_or("there is no game")?;
        let entry = Entry { by, deed, used_ms: table.used_ms() };
        self.enter(entry)?;
        self.send(&Message::Entry(entry));
        Ok(())
    }

    /// `known` is the guest's series, and how many of its entries it has.
    fn welcome(&mut self, name: &str, known: Option<(u32, usize)>) {
        if self.series_to_resume(known).and_then(|id| self.resume_series(id)).is_none() {
            let terms = self.link.as_ref().and_then(|link| link.terms.clone());
            let terms = terms.unwrap_or_else(|| self.settings().into());
            // Not from the seed, which would give every series the same.
            let id = fastrand::u32(..);
            let names = [self.player().name.clone(), words::name(name)];
            self.begin_series(Charter { id, terms, names, date: self.today.clone() });
        }
        let Some(series) = self.memory.series.clone() else { return };
        let entries = series.entries.len();
        let first = known
            .filter(|&(id, had)| id == series.charter.id && had <= entries)
            .map_or(0, |it| it.1);
        self.set_state(State::Syncing { entries, trusts: false });
        self.send(&Message::Welcome { charter: series.charter, first, entries });
        series.entries[first..].iter().for_each(|&entry| self.send(&Message::Entry(entry)));
    }

    fn series_to_resume(&self, known: Option<(u32, usize)>) -> Option<u32> {
        let (link, series) = (self.link.as_ref()?, self.memory.series.as_ref()?);
        let had = known.filter(|(id, _)| *id == series.charter.id).map(|(_, had)| had);
        let is_unfinished = series.is_unfinished();
        let is_wanted = match &link.terms {
            _ if link.table.is_some() => true,
            None => true,
            Some(terms) => {
                let goes_on = had.is_some_and(|had| is_unfinished || had < series.entries.len());
                link.resumes && goes_on && *terms == series.charter.terms
            }
        };
        is_wanted.then_some(series.charter.id)
    }
}
