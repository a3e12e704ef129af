//! The playing screen in a network game.

use super::{Dialog, DialogKind, EngineResults, Playing};
use crate::{Seat, context::Context, view::Tone};

impl Playing {
    /// Copies the shared game. The link makes its events, sounds and saves.
    pub(super) fn sync_shared_game(&mut self, context: &Context) {
        let Some(shared) = context.shared() else {
            return;
        };
        let before = std::mem::replace(&mut self.state, shared.state.clone());
        let now = &self.state;
        if (&before.game, &before.acts, before.termination)
            != (&now.game, &now.acts, now.termination)
        {
            self.drop_start =
                (now.game.stone_count() > before.game.stone_count()).then_some(context.now);
            (self.engine, self.ghost) = (EngineResults::default(), None);
            (self.changed_at, self.used_ms) = (context.now, now.clock.used_ms);
            let is_over = self.is_over();
            self.dialog.take_if(|dialog| is_over || dialog.kind == DialogKind::Opening);
        }
        // With the link down no answer could be sent, and the question would bar the way out.
        let can_answer = context.link.as_ref().is_some_and(|link| link.is_up()) && !self.is_over();
        let is_asked = matches!(shared.asked, Some((Seat::Second, _))) && can_answer;
        if is_asked
            != self.dialog.as_ref().is_some_and(|dialog| dialog.kind == DialogKind::Question)
        {
            self.dialog = is_asked.then(|| Dialog::new(DialogKind::Question, Seat::First));
        }
    }

    /// The status line while the game waits for the other console.
    pub(super) fn link_status(&self, context: &Context) -> Option<(String, Tone)> {
        let (link, name) = (context.link.as_ref()?, self.state.display_name(Seat::Second));
        Some(match (&link.refusal, link.shared.as_ref()?.asked) {
            (Some(why), _) => (why.clone(), Tone::Bad),
            _ if !link.is_up() => (
                format!("{name} is not connected. The game waits, and no move is lost."),
                Tone::Bad,
            ),
            (_, Some((Seat::First, _))) => (format!("{name} has yet to agree..."), Tone::Quiet),
            _ if !self.is_persons_turn() => (format!("{name} is thinking..."), Tone::Quiet),
            _ => return None,
        })
    }
}
