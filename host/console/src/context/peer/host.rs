//! The host's side: it admits a guest to a series, and decides the order of all actions.

use super::{Context, Phase};
use crate::link::{Entry, Message, PlayerAction, Role, Series, SeriesHeader};
use crate::words;

impl Context {
    pub(super) fn on_guest_message(&mut self, message: Message) {
        let Some(phase) = self.link.as_ref().map(|link| link.phase) else { return };
        let result = match (phase, message) {
            (Phase::Greeting, Message::Hello { name, series }) => {
                return self.welcome(&name, &series);
            }
            (Phase::Syncing { .. }, Message::Ready) => {
                self.set_phase(Phase::Up);
                return self.report_clock();
            }
            (Phase::Up, Message::Clock(used_ms)) => return self.on_peer_clock(used_ms),
            (Phase::Up, Message::Request { after, action }) => match self.shared() {
                Some(shared) if shared.still_applies(action, after) => {
                    self.commit(Role::Guest, action)
                }
                // The guest drops the request when it gets the entry that crossed it.
                _ => return,
            },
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

    /// `known` has the id and length of the guest's series with this host.
    fn welcome(&mut self, name: &str, known: &[(u32, usize)]) {
        let had = |series: &Series| known.iter().find(|it| it.0 == series.header.id).map(|it| it.1);
        let resumed = self.series_with_peer().find(|it| self.is_to_resume(it, had(it))).cloned();
        // After failed writes this log can be behind the guest's, whose moves must not be undone.
        let is_behind = |series: &Series| had(series).is_some_and(|had| had > series.entries.len());
        if resumed.as_ref().is_some_and(is_behind) {
            self.notify("This console could not save the last moves, so a new game begins.");
        }
        if resumed
            .filter(|series| !is_behind(series))
            .and_then(|series| self.resume_series(series))
            .is_none()
        {
            let terms = self.link.as_ref().and_then(|link| link.terms.clone());
            let terms = terms.unwrap_or_else(|| self.settings().into());
            // Not from the seed, which would give every series the same.
            let id = fastrand::u32(..);
            let names = [self.player().name.clone(), words::name(name)];
            self.begin_series(SeriesHeader { id, terms, names, date: self.today.clone() });
        }
        let Some(series) = self.link.as_ref().and_then(|link| link.series.clone()) else { return };
        let entries = series.entries.len();
        let first = had(&series).unwrap_or(0);
        self.set_phase(Phase::Syncing { entries, trusts: false });
        self.send(&Message::Welcome { header: series.header, first, entries });
        series.entries[first..].iter().for_each(|&entry| self.send(&Message::Entry(entry)));
    }

    /// `had` is how many entries of `series` the guest has, if it knows it.
    fn is_to_resume(&self, series: &Series, had: Option<usize>) -> bool {
        let Some(link) = &self.link else { return false };
        match (&link.series, &link.terms) {
            (Some(current), _) => current.header.id == series.header.id,
            (None, None) => link.chosen_series == Some(series.header.id),
            (None, Some(terms)) => {
                let goes_on = |had| series.is_unfinished() || had < series.entries.len();
                link.resumes_series && *terms == series.header.terms && had.is_some_and(goes_on)
            }
        }
    }
}
