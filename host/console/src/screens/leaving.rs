//! Ending the program, or switching the board off.

use super::{Action, MENU_HINTS, Screen, Selection, Transition, cover};
use crate::view::{Row, Tone, View, Widget};
use crate::{Button, Effect, Exit, context::Context};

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

    fn view(&self, _: &Context) -> View {
        let mut hints = MENU_HINTS.to_vec();
        let panel = if self.is_decided && self.exit == Exit::PowerOff {
            hints = vec![(Button::B, "Back, if nothing happens")];
            let advice = "Wait half a minute. Then it is safe to press the board's power button.";
            vec![Widget::heading("Switching off"), Widget::Gap, Widget::text(advice, Tone::Accent)]
        } else {
            vec![
                Widget::Heading(format!("{}?", self.exit.label())),
                Widget::text("Your games and puzzles are saved.", Tone::Plain),
                Widget::Menu(["Stay", self.exit.label()].map(Row::plain).into(), self.selection.0),
            ]
        };
        View::small_board(cover(), panel, hints)
    }
}
