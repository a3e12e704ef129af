//! The mouse and the finger.
//!
//! No screen hears what a pointer passes over: that only shows in the view. A click chooses what it
//! is on and presses a button. The second click of a double click counts only on a control that is
//! made to be pressed again, and is still the same.

use std::{collections::BTreeMap, time::Duration};

use gomoku_engine::{Point, Stone};

use super::Console;
use crate::view::{Mark, Target, View};
use crate::{Button, Seek, Source, screens::Action};

/// The longest time between the clicks of a double click, as on Windows and macOS.
const DOUBLE_CLICK: Duration = Duration::from_millis(500);
/// How far apart they may be, in pixels, by a mouse and by a finger.
const MOUSE_SLOP: u16 = 8;
const FINGER_SLOP: u16 = 24;

#[derive(Default)]
pub(super) struct Pointer {
    /// The last click that acted.
    last_click: Option<LastClick>,
    /// Whether the mouse has shown the cursor somewhere else than where it really is.
    has_crossed_board: bool,
    /// The point that a finger has put the cursor on, and which its next tap there plays.
    aimed: Option<Point>,
    /// By the screen's name, where its menu stood when a row was clicked.
    scrolls: BTreeMap<&'static str, Scroll>,
}

struct LastClick {
    time: Duration,
    place: (u16, u16),
    /// What it was on, if that may be pressed again at once.
    control: Option<Control>,
}

/// A screen's name, a target on it, and the target's label.
type Control = (&'static str, Target, String);

#[derive(Clone, Copy)]
struct Scroll {
    /// It holds for as long as this row is the chosen one.
    chosen: usize,
    centre: usize,
}

impl Console {
    /// Takes a mouse that has moved onto `target`, or onto nothing.
    pub fn hover(&mut self, target: Option<Target>) {
        self.act(Action::PointerMoved);
        let is_point = matches!(target, Some(Target::Point(_)));
        self.context.hovered = target.filter(|_| !is_point || has_free_cursor(&self.view()));
        self.pointer.has_crossed_board |= is_point;
    }

    /// Takes a click on `target`, or on nothing. `place` is in pixels, and only tells a double
    /// click from two clicks.
    pub fn click(&mut self, target: Option<Target>, place: (u16, u16)) {
        if !self.is_second_click(target, place, MOUSE_SLOP) {
            self.activate(target, place);
        }
    }

    /// Takes a finger's tap. A finger is wider than a point, so its first tap on one only moves the
    /// cursor there.
    pub fn touch(&mut self, target: Option<Target>, place: (u16, u16)) {
        match target {
            _ if self.is_second_click(target, place, FINGER_SLOP) => {}
            // Confirm moves asks for the second tap by itself.
            Some(Target::Point(point))
                if self.pointer.aimed != Some(point)
                    && !self.settings().confirm
                    && self.view().board.cursor.is_some() =>
            {
                self.put_cursor(point);
                self.pointer.aimed = Some(point);
            }
            _ => self.activate(target, place),
        }
    }

    /// The point that a finger's next tap there would play.
    pub fn aimed(&self) -> Option<Point> {
        self.pointer.aimed
    }

    /// Comes before a press of a key or a pad, which acts on the cursor where it shows.
    pub(super) fn leave_pointer(&mut self) {
        if let Some(Target::Point(point)) = self.context.hovered {
            self.put_cursor(point);
        }
        self.forget_pointer();
    }

    /// Drops what the pointer was on, which the next screen may not have.
    pub(super) fn forget_pointer(&mut self) {
        self.context.hovered = None;
        (self.pointer.aimed, self.pointer.has_crossed_board) = (None, false);
    }

    /// The row that the menu of `view` is centred on, if a click has held it there.
    pub(super) fn held_row(&self, view: &View) -> Option<usize> {
        let (scroll, (_, chosen)) = (self.pointer.scrolls.get(self.screen())?, view.menu()?);
        (scroll.chosen == chosen).then_some(scroll.centre)
    }

    pub(super) fn put_cursor(&mut self, point: Point) {
        self.forget_pointer();
        self.act(Action::SelectPoint(point));
    }

    fn is_second_click(&self, target: Option<Target>, (x, y): (u16, u16), slop: u16) -> bool {
        self.pointer.last_click.as_ref().is_some_and(|last| {
            self.context.now < last.time + DOUBLE_CLICK
                && x.abs_diff(last.place.0).max(y.abs_diff(last.place.1)) <= slop
                && (last.control.is_none() || last.control != self.repeatable(target))
        })
    }

    /// What is at `target`, unless it is a thing to be chosen once.
    fn repeatable(&self, target: Option<Target>) -> Option<Control> {
        let (view, target) = (self.view(), target?);
        let label = match (target, view.menu()) {
            // The editor's stones are no moves, so its points go round at each click.
            (Target::Point(point), _) => {
                let is_offered = view.board.marks.contains(&(point, Mark::Proposal(Stone::Black)));
                format!("{:?}", (view.board.game.moves().contains(&point), is_offered))
            }
            (Target::Row(row, _), Some((rows, _))) => {
                rows.get(row).filter(|row| row.adjustable)?.label.clone()
            }
            (Target::Row(..), None) | (Target::Graph(_), _) => String::new(),
            (Target::Hint(button), _) => {
                let hint = view.hints.iter().find(|hint| hint.0 == button);
                hint.map_or("", |hint| hint.1).to_owned()
            }
        };
        Some((self.screen(), target, label))
    }

    fn activate(&mut self, target: Option<Target>, place: (u16, u16)) {
        let control = self.repeatable(target);
        if self.press(target) {
            self.pointer.last_click = Some(LastClick { time: self.context.now, place, control });
        }
    }

    /// Chooses `target` and presses its button. False if it is a row that has only been previewed.
    pub(super) fn press(&mut self, target: Option<Target>) -> bool {
        let (screen, view) = (self.screen(), self.view());
        self.act(Action::PointerMoved);
        let button = match target.filter(|_| self.screen() == screen) {
            Some(Target::Point(point)) if view.board.cursor.is_some() => {
                self.put_cursor(point);
                self.pointer.aimed = Some(point);
                Some(Button::A)
            }
            Some(Target::Row(row, button)) => {
                if !self.select_row(row, &view) {
                    return false;
                }
                Some(button)
            }
            // On its way here the mouse showed the cursor on other points, so none is clearly meant.
            Some(Target::Hint(Button::A))
                if self.pointer.has_crossed_board
                    && has_free_cursor(&view)
                    && !view.board.marks.iter().any(|it| matches!(it.1, Mark::Ghost(_))) =>
            {
                self.notify("Click the point itself.");
                None
            }
            Some(Target::Hint(button)) => Some(button),
            Some(Target::Graph(moves)) => {
                self.seek(Seek::To(moves));
                None
            }
            _ => None,
        };
        button.into_iter().for_each(|button| self.act(Action::Press(Source::Pointer, button)));
        true
    }

    /// Chooses `row` and holds the menu where it is. False if this click is to do no more.
    fn select_row(&mut self, row: usize, view: &View) -> bool {
        let chosen = view.menu().map(|(_, chosen)| chosen);
        if let Some(centre) = view.centre_row.or(chosen) {
            self.pointer.scrolls.insert(self.screen(), Scroll { chosen: row, centre });
        }
        self.act(Action::SelectRow(row));
        chosen == Some(row) || !self.top().previews_rows(&self.context)
    }
}

/// Whether the board has a cursor that can be moved, and is not showing a variation.
fn has_free_cursor(view: &View) -> bool {
    view.board.cursor.is_some() && view.board.variation_length == 0
}
