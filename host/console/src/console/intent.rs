//! Input by meaning, from a front end that draws controls of its own.

use gomoku_engine::Point;
use serde::Deserialize;

use super::Console;
use crate::screens::{Action, Transition};
use crate::view::{Listing, Row, Target, Widget};
use crate::{Button, Seek, Source};

/// What a person has asked for. A row is named by its [id](Row::ids), so a list that has changed
/// meanwhile gives them no other row.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub enum Intent {
    /// Play this point.
    Point(Point),
    /// Put the cursor on it.
    Cursor(Point),
    /// Press a button on this row.
    Row(String, Button),
    /// Only choose it.
    Select(String),
    /// Give it this one of its choices.
    Value(String, usize),
    /// Do what the hint of this button says.
    Hint(Button),
    /// End the text field with this text.
    Text(String),
    /// Move through the game, or the list.
    Seek(Seek),
    /// Show only the rows that hold these words.
    Search(String),
    /// Close the dialog, or else go up one screen.
    Back,
}

/// The click or tap behind an [`Intent`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
pub struct Click {
    /// In pixels. It only tells a double click from two clicks.
    pub place: (u16, u16),
    /// Whether it was by a finger that is wider than a point of the board.
    pub is_coarse: bool,
}

impl Console {
    /// Takes one thing that a person has asked for, with a pointer or without.
    pub fn perform(&mut self, intent: Intent, click: Option<Click>) {
        self.is_dirty = true;
        if !matches!(intent, Intent::Point(_)) {
            self.forget_pointer();
        }
        let view = self.view();
        let row = |id: &str| Row::ids(view.menu()?.0).iter().position(|it| it == id);
        let is_on_board = |point| view.board.game.rules().contains(point);
        let target = match intent {
            Intent::Point(point) => is_on_board(point).then_some(Target::Point(point)),
            Intent::Row(id, button) => row(&id).map(|row| Target::Row(row, button)),
            Intent::Hint(button) => Some(Target::Hint(button)),
            Intent::Cursor(point) if is_on_board(point) => return self.put_cursor(point),
            Intent::Cursor(_) => None,
            Intent::Select(id) => {
                return row(&id).into_iter().for_each(|row| self.act(Action::SelectRow(row)));
            }
            Intent::Value(id, choice) => {
                let Some(row) = row(&id) else { return };
                self.act(Action::SelectRow(row));
                return self.step(|screen, context| {
                    screen.set_value(row, choice, context);
                    Transition::Stay
                });
            }
            Intent::Text(text) => return self.enter_text(&text, &view.panel),
            Intent::Seek(seek) => return self.seek(seek),
            Intent::Search(query) => {
                return self.step(|screen, context| {
                    screen.search(query, context);
                    Transition::Stay
                });
            }
            Intent::Back => return self.back(),
        };
        match click {
            Some(Click { place, is_coarse: true }) => self.touch(target, place),
            Some(Click { place, .. }) => self.click(target, place),
            None => _ = self.press(target),
        }
    }

    fn enter_text(&mut self, text: &str, panel: &[Widget]) {
        let press = |button| Action::Press(Source::Pointer, button);
        for widget in panel {
            if let Widget::Keypad(keypad) = widget {
                let erase = keypad.text.chars().map(|_| press(Button::B));
                let actions = erase.chain(text.chars().map(Action::Character));
                actions.chain([press(Button::Start)]).for_each(|action| self.act(action));
            }
        }
    }

    /// Whether a dialog is open over the screen.
    pub fn has_dialog(&self) -> bool {
        self.top().dialog().is_some()
    }

    /// How the menu stands in its list, if that can be searched.
    pub fn listing(&self) -> Option<Listing> {
        self.top().listing()
    }

    /// Whether a row is only chosen at first, and shows something before it is opened.
    pub fn previews_rows(&self) -> bool {
        self.top().previews_rows(&self.context)
    }
}
