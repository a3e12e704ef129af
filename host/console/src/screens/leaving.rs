//! Ending the program, or switching the board off.

use super::{Action, MENU_HINTS, Screen, Selection, Transition, cover};
use crate::view::{Row, Tone, View, Widget};
use crate::{Button, Effect, Exit, context::Context, store::SaveStatus, words};

/// The most characters that show of why a save failed.
const MAX_CAUSE: usize = 60;

pub(super) struct Leaving {
    exit: Exit,
    selection: Selection,
    is_decided: bool,
}

impl Leaving {
    pub fn new(exit: Exit) -> Self {
        Self { exit, selection: Selection::default(), is_decided: false }
    }
}

impl Screen for Leaving {
    fn name(&self) -> &'static str {
        "quit"
    }

    fn enter(&mut self, context: &mut Context) {
        context.store.retry();
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match (self.selection.update(action, 2), self.selection.0) {
            (Some(Button::A), 1) if !self.is_decided => {
                self.is_decided = true;
                context.effects.push(Effect::Exit(self.exit));
                Transition::Stay
            }
            (Some(Button::A), 0) | (Some(Button::B | Button::Start), _) => Transition::Back,
            _ => Transition::Stay,
        }
    }

    fn view(&self, context: &Context) -> View {
        let mut hints = MENU_HINTS.to_vec();
        let panel = if self.is_decided && self.exit == Exit::PowerOff {
            hints = vec![(Button::B, "Back, if nothing happens")];
            let advice = "Wait half a minute. Then it is safe to press the board's power button.";
            vec![Widget::heading("Switching off"), Widget::Gap, Widget::text(advice, Tone::Accent)]
        } else {
            vec![
                Widget::Heading(format!("{}?", self.exit.label())),
                Widget::Menu(["Stay", self.exit.label()].map(Row::plain).into(), self.selection.0),
                status(context),
            ]
        };
        View::small_board(cover(), panel, hints)
    }
}

/// Says whether everything is saved.
pub(super) fn status(context: &Context) -> Widget {
    match context.store.status() {
        SaveStatus::Saved => Widget::text("Your games and puzzles are saved.", Tone::Plain),
        SaveStatus::Saving => Widget::text("Saving...", Tone::Quiet),
        SaveStatus::Failed(cause) => {
            let cause =
                words::shorten(&words::one_line(&cause), |it| it.chars().count() <= MAX_CAUSE);
            Widget::Text(format!("Some changes are not saved: {cause}."), Tone::Bad)
        }
    }
}
