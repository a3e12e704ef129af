//! The guest's side: it asks for its player's deeds, and checks all that the host decrees.

use super::{Context, State, reason};
use crate::link::{Deed, Entry, Message, Role};

impl Context {
    pub(super) fn greet(&mut self) {
        let saved = self.memory.series.as_ref().filter(|series| series.meeting.role == Role::Guest);
        let (series, entries) =
            (saved.map(|it| it.charter.id), saved.map_or(0, |it| it.entries.len()));
        self.send(&Message::Hello { name: self.player().name.clone(), series, entries });
    }

    /// Saves the wish first, so that the entry that grants it is known for one's own after a crash.
    pub(super) fn petition(&mut self, deed: Deed) -> Result<(), String> {
        let series = self.memory.series.as_ref().ok_or("there is no game")?;
        if series.pending.is_some() {
            return Err("the host has not answered yet".into());
        }
        let after = series.entries.len();
        let mut trial = self.table().cloned().ok_or("there is no game")?;
        trial.apply(&Entry { by: Role::Guest, deed, used_ms: trial.used_ms() })?;
        self.save_series(|series| series.pending = Some(deed));
        self.send(&Message::Request { after, deed });
        Ok(())
    }

    pub(super) fn hear_host(&mut self, message: Message) {
        if let Err(why) = self.follow_host(message) {
            return self.give_up(&format!("The host broke the rules: {why}."));
        }
        let Some((link, series)) = self.link.as_ref().zip(self.memory.series.as_ref()) else {
            return;
        };
        let (after, pending) = (series.entries.len(), series.pending);
        if matches!(link.state, State::Syncing { entries, .. } if entries <= after) {
            self.set_state(State::Up);
            self.send(&Message::Ready);
            pending.into_iter().for_each(|deed| self.send(&Message::Request { after, deed }));
        }
    }

    fn follow_host(&mut self, message: Message) -> Result<(), String> {
        let Some(link) = &mut self.link else { return Ok(()) };
        let saved = self.memory.series.as_ref();
        let (had, pending) =
            (saved.map_or(0, |it| it.entries.len()), saved.and_then(|it| it.pending));
        match (link.state, message) {
            (State::Greeting, Message::Welcome { charter, first, entries }) => {
                let is_known = saved.is_some_and(|it| it.charter == charter) && first == had;
                let trusts = !is_known || self.resume_series(charter.id).is_none();
                if trusts && first > 0 {
                    return Err("its game is not this one".into());
                } else if trusts {
                    self.begin_series(charter);
                }
                self.set_state(State::Syncing { entries, trusts });
            }
            (state @ (State::Syncing { .. } | State::Up), Message::Entry(entry)) => {
                let is_trusted = matches!(state, State::Syncing { trusts: true, .. });
                if entry.by == Role::Guest && !is_trusted && pending != Some(entry.deed) {
                    return Err("it acted in your name".into());
                }
                self.enter(entry)?;
            }
            (State::Up, Message::Clocks(used_ms)) => {
                let running =
                    link.table.iter_mut().filter(|table| table.contest.outcome().is_none());
                running.for_each(|table| table.set_used_ms(used_ms));
            }
            (_, Message::Refused(why)) => {
                self.save_series(|series| series.pending = None);
                self.tell(format!("Not now. {}.", reason(&why)));
            }
            _ => return Err("a message was out of place".into()),
        }
        Ok(())
    }
}
