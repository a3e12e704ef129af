//! The guest's side: it sends its player's actions as requests, and checks every entry from the
//! host.

use super::{Context, Link, Phase, printable_reason};
use crate::link::{Entry, Message, PlayerAction, Role, SeriesHeader};

/// A line holds this many series beside a name.
const MAX_SERIES: usize = 32;

impl Context {
    pub(super) fn send_hello(&mut self) {
        let known = self.series_with_peer().map(|series| (series.header.id, series.entries.len()));
        let series = known.take(MAX_SERIES).collect();
        self.send(&Message::Hello { name: self.player().name.clone(), series });
    }

    /// Saves the request before sending it, so that after a crash the guest still recognises the
    /// entry that grants it.
    pub(super) fn request_from_host(&mut self, action: PlayerAction) -> Result<(), String> {
        if self.link.as_ref().and_then(Link::pending).is_some() {
            return Err("the host has not answered yet".into());
        }
        let mut trial = self.shared().cloned().ok_or("there is no game")?;
        trial.apply(&Entry { by: Role::Guest, action, used_ms: trial.used_ms() })?;
        self.save_series(|series| series.pending = Some(action));
        self.send_clock_and_request();
        Ok(())
    }

    fn send_clock_and_request(&mut self) {
        self.report_clock();
        let series = self.link.as_ref().and_then(|link| link.series.as_ref());
        if let Some((after, action)) = series.and_then(|it| Some((it.entries.len(), it.pending?))) {
            self.send(&Message::Request { after, action });
        }
    }

    pub(super) fn on_host_message(&mut self, message: Message) {
        if let Err(why) = self.apply_host_message(message) {
            return self.give_up(&format!("The host broke the rules: {why}."));
        }
        if let Some(Link { phase: Phase::Syncing { entries, .. }, series: Some(series), .. }) =
            &self.link
            && *entries <= series.entries.len()
        {
            self.set_phase(Phase::Up);
            self.send(&Message::Ready);
            self.send_clock_and_request();
        }
    }

    /// Takes up the series of which the host will send the entries from `first`. Says whether it is
    /// new to this console.
    fn accept_series(&mut self, header: SeriesHeader, first: usize) -> Result<bool, String> {
        let saved = self.store.series().find(|series| series.header.id == header.id).cloned();
        if saved.as_ref().zip(self.link.as_ref()).is_some_and(|(series, link)| !link.owns(series)) {
            return Err("that series is with another console".into());
        }
        let known = saved.filter(|series| series.header == header && series.entries.len() == first);
        if known.and_then(|series| self.resume_series(series)).is_some() {
            return Ok(false);
        } else if first > 0 {
            return Err("its game is not this one".into());
        }
        self.begin_series(header);
        Ok(true)
    }

    fn apply_host_message(&mut self, message: Message) -> Result<(), String> {
        let Some(link) = &self.link else { return Ok(()) };
        match (link.phase, message) {
            (Phase::Greeting, Message::Welcome { header, first, entries }) => {
                let trusts = self.accept_series(header, first)?;
                self.set_phase(Phase::Syncing { entries, trusts });
            }
            (phase @ (Phase::Syncing { .. } | Phase::Up), Message::Entry(entry)) => {
                let is_trusted = matches!(phase, Phase::Syncing { trusts: true, .. });
                if entry.by == Role::Guest && !is_trusted && link.pending() != Some(entry.action) {
                    return Err("it acted in your name".into());
                }
                self.append_entry(entry)?;
            }
            (Phase::Up, Message::Clock(used_ms)) => self.on_peer_clock(used_ms),
            (_, Message::Refused(why)) => {
                self.save_series(|series| series.pending = None);
                self.notify(format!("Not now. {}.", printable_reason(&why)));
            }
            _ => return Err("a message was out of place".into()),
        }
        Ok(())
    }
}
