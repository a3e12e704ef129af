//! The guest's side: it sends its player's actions as requests, and checks every entry from the
//! host.

use super::{Context, Phase, printable_reason};
use crate::link::{Entry, Message, PlayerAction, Role};

impl Context {
    pub(super) fn send_hello(&mut self) {
        let saved = self.series.as_ref().filter(|series| series.endpoint.role == Role::Guest);
        let (series, entries) =
            (saved.map(|it| it.header.id), saved.map_or(0, |it| it.entries.len()));
        self.send(&Message::Hello { name: self.player().name.clone(), series, entries });
    }

    /// Saves the request before sending it, so that after a crash the guest still recognises the
    /// entry that grants it.
    pub(super) fn request_from_host(&mut self, action: PlayerAction) -> Result<(), String> {
        let series = self.series.as_ref().ok_or("there is no game")?;
        if series.pending.is_some() {
            return Err("the host has not answered yet".into());
        }
        let after = series.entries.len();
        let mut trial = self.shared().cloned().ok_or("there is no game")?;
        trial.apply(&Entry { by: Role::Guest, action, used_ms: trial.used_ms() })?;
        self.save_series(|series| series.pending = Some(action));
        self.send(&Message::Request { after, action });
        Ok(())
    }

    pub(super) fn on_host_message(&mut self, message: Message) {
        if let Err(why) = self.apply_host_message(message) {
            return self.give_up(&format!("The host broke the rules: {why}."));
        }
        let Some((link, series)) = self.link.as_ref().zip(self.series.as_ref()) else {
            return;
        };
        let (after, pending) = (series.entries.len(), series.pending);
        if matches!(link.phase, Phase::Syncing { entries, .. } if entries <= after) {
            self.set_phase(Phase::Up);
            self.send(&Message::Ready);
            pending.into_iter().for_each(|action| self.send(&Message::Request { after, action }));
        }
    }

    fn apply_host_message(&mut self, message: Message) -> Result<(), String> {
        let Some(link) = &mut self.link else { return Ok(()) };
        let saved = self.series.as_ref();
        let (had, pending) =
            (saved.map_or(0, |it| it.entries.len()), saved.and_then(|it| it.pending));
        match (link.phase, message) {
            (Phase::Greeting, Message::Welcome { header, first, entries }) => {
                let is_known = saved.is_some_and(|it| it.header == header) && first == had;
                let trusts = !is_known || self.resume_series(header.id).is_none();
                if trusts && first > 0 {
                    return Err("its game is not this one".into());
                } else if trusts {
                    self.begin_series(header);
                }
                self.set_phase(Phase::Syncing { entries, trusts });
            }
            (phase @ (Phase::Syncing { .. } | Phase::Up), Message::Entry(entry)) => {
                let is_trusted = matches!(phase, Phase::Syncing { trusts: true, .. });
                if entry.by == Role::Guest && !is_trusted && pending != Some(entry.action) {
                    return Err("it acted in your name".into());
                }
                self.append_entry(entry)?;
            }
            (Phase::Up, Message::Clocks(used_ms)) => {
                let running =
                    link.shared.iter_mut().filter(|shared| shared.state.outcome().is_none());
                running.for_each(|shared| shared.set_used_ms(used_ms));
            }
            (_, Message::Refused(why)) => {
                self.save_series(|series| series.pending = None);
                self.notify(format!("Not now. {}.", printable_reason(&why)));
            }
            _ => return Err("a message was out of place".into()),
        }
        Ok(())
    }
}
