//! The host's side: it admits a guest to a series, and decides the order of all actions.

use super::{Context, Phase};
use crate::link::{Entry, Message, PlayerAction, Role, SeriesHeader};
use crate::words;

impl Context {
    pub(super) fn on_guest_message(&mut self, message: Message) {
        let Some(phase) = self.link.as_ref().map(|link| link.phase) else { return };
        let entries = self.series.as_ref().map_or(0, |series| series.entries.len());
        let result = match (phase, message) {
            (Phase::Greeting, Message::Hello { name, series, entries }) => {
                self.welcome(&name, series.map(|id| (id, entries)));
                Ok(())
            }
            (Phase::Syncing { .. }, Message::Ready) => {
                self.set_phase(Phase::Up);
                Ok(())
            }
            (Phase::Up, Message::Request { after, action }) if after == entries => {
                self.commit(Role::Guest, action)
            }
            (Phase::Up, Message::Request { .. }) => Err("the game has moved on".to_owned()),
            _ => Err("that message is out of place".to_owned()),
        };
        result.unwrap_or_else(|why| self.send(&Message::Refused(why)));
    }

    /// Appends `action` to the log and sends it, if the rules allow it.
    pub(super) fn commit(&mut self, by: Role, action: PlayerAction) -> Result<(), String> {
        let shared = self.shared().ok_or("there is no game")?;
        let entry = Entry { by, action, used_ms: shared.used_ms() };
        self.append_entry(entry)?;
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
            self.begin_series(SeriesHeader { id, terms, names, date: self.today.clone() });
        }
        let Some(series) = self.series.clone() else { return };
        let entries = series.entries.len();
        let first = known
            .filter(|&(id, had)| id == series.header.id && had <= entries)
            .map_or(0, |it| it.1);
        self.set_phase(Phase::Syncing { entries, trusts: false });
        self.send(&Message::Welcome { header: series.header, first, entries });
        series.entries[first..].iter().for_each(|&entry| self.send(&Message::Entry(entry)));
    }

    fn series_to_resume(&self, known: Option<(u32, usize)>) -> Option<u32> {
        let (link, series) = (self.link.as_ref()?, self.series.as_ref()?);
        let had = known.filter(|(id, _)| *id == series.header.id).map(|(_, had)| had);
        let is_unfinished = series.is_unfinished();
        let is_wanted = match &link.terms {
            _ if link.shared.is_some() => true,
            None => true,
            Some(terms) => {
                let goes_on = had.is_some_and(|had| is_unfinished || had < series.entries.len());
                link.resumes_series && goes_on && *terms == series.header.terms
            }
        };
        is_wanted.then_some(series.header.id)
    }
}
