//! The playing screen as a window on a game that two consoles share.

use super::{Advice, Dialog, Playing, Topic};
use crate::{Seat, context::Context, view::Tone};

impl Playing {
    /// Takes over the shared game. Its events, sounds and saves are the link's business.
    pub(super) fn mirror(&mut self, context: &Context) {
        let Some(table) = context.table() else {
            return;
        };
        let before = std::mem::replace(&mut self.contest, table.contest.clone());
        let now = &self.contest;
        if (&before.game, &before.acts, before.stoppage) != (&now.game, &now.acts, now.stoppage) {
            self.dropped =
                (now.game.stone_count() > before.game.stone_count()).then_some(context.now);
            (self.advice, self.ghost) = (Advice::default(), None);
            (self.changed, self.used_ms) = (context.now, now.used_ms);
            let is_over = self.over();
            self.dialog.take_if(|dialog| is_over || dialog.topic == Topic::Opening);
        }
        let is_asked = matches!(table.asked, Some((Seat::Second, _))) && !self.over();
        if is_asked != self.dialog.as_ref().is_some_and(|dialog| dialog.topic == Topic::Question) {
            self.dialog = is_asked.then(|| Dialog::new(Topic::Question, Seat::First));
        }
    }

    /// What keeps the game from going on, if the link does.
    pub(super) fn hold_up(&self, context: &Context) -> Option<(String, Tone)> {
        let (link, name) = (context.link.as_ref()?, self.contest.title(Seat::Second));
        Some(match (&link.refusal, link.table.as_ref()?.asked) {
            (Some(why), _) => (why.clone(), Tone::Bad),
            _ if !link.is_up() => (
                format!("{name} is not connected. The game waits, and no move is lost."),
                Tone::Bad,
            ),
            (_, Some((Seat::First, _))) => (format!("{name} has yet to agree..."), Tone::Quiet),
            _ if !self.persons_turn() => (format!("{name} is thinking..."), Tone::Quiet),
            _ => return None,
        })
    }
}
