//! What a person's buttons do at the board.

use gomoku_engine::{Foul, Point};

use super::{Action, Dialog, Playing, Topic};
use crate::{Button, Event, Seat, Source, context::Context};

impl Playing {
    pub(super) fn obey(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Press(source, button) => self.press(source, button, context),
            Action::Aim(point) => self.aim(point),
            Action::Place(point) if self.contest.game.rules().contains(point) => {
                (self.cursor, self.ghost) = (point, Some(point));
                self.put(context);
            }
            Action::Place(point) => context.tell(format!("{point} is off the board.")),
            Action::PadLost => self.pause(Source::Keys, context),
            Action::Choose(_) | Action::Stir => {}
        }
    }

    /// The seat that `source` is bound to, when two people have a pad each.
    pub(super) fn holder(&self, source: Source, context: &Context) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|&seat| self.pad(seat, context).map(Source::Pad) == Some(source))
    }

    pub(super) fn pause(&mut self, source: Source, context: &mut Context) {
        let unbound = if self.contest.people() == 2 { self.contest.actor() } else { Seat::First };
        let seat = self.holder(source, context).unwrap_or(unbound);
        self.dialog = Some(Dialog::new(Topic::Pause, seat));
        self.save_clocks(context);
    }

    fn press(&mut self, source: Source, button: Button, context: &mut Context) {
        match button {
            Button::Start => self.pause(source, context),
            Button::B if self.contest.people() == 0 => self.pause(source, context),
            Button::B if self.ghost.is_some() => self.ghost = None,
            Button::B => self.take_back(context),
            _ if self.holder(source, context) == Some(!self.contest.actor()) => {}
            Button::A => self.put(context),
            Button::X => self.redo(context),
            Button::Y => {
                self.advice.hint_wanted = self.persons_turn() && self.advice.hint.is_none()
            }
            direction => {
                let (right, up) = direction.step().unwrap_or_default();
                let last = self.contest.game.rules().size() - 1;
                let step = |at: u8, by| at.saturating_add_signed(by).min(last);
                self.aim(Point::new(step(self.cursor.column, right), step(self.cursor.row, up)));
            }
        }
    }

    fn aim(&mut self, point: Point) {
        self.cursor = point;
        self.ghost.take_if(|ghost| *ghost != point);
    }

    /// Plays at the cursor, if that is allowed.
    fn put(&mut self, context: &mut Context) {
        let (game, point) = (&self.contest.game, self.cursor);
        let ghost = self.ghost.take();
        if !self.persons_turn() || self.draw_offered {
            return;
        }
        if game.board().get(point).is_some() {
            return context.tell(format!("{point} is taken."));
        }
        // With only fouls left, black has to play one and lose.
        let has_choice = || game.forbidden().len() < game.board().empty_points().count();
        if let Some(foul) = game.board().foul(point, game.to_move()).filter(|_| has_choice()) {
            let kind = match foul {
                Foul::DoubleThree => "a double three",
                Foul::DoubleFour => "a double four",
                Foul::Overline => "six or more in a row",
            };
            return context.tell(format!("{point} is forbidden: it makes {kind}."));
        }
        if context.settings().confirm && ghost != Some(point) {
            self.ghost = Some(point);
        } else {
            self.undone.clear();
            self.place(&[point], context);
        }
    }

    pub(super) fn take_back(&mut self, context: &mut Context) {
        let taken: Vec<_> =
            (0..self.contest.take_back_length()).filter_map(|_| self.contest.game.undo()).collect();
        if !taken.is_empty() {
            self.undone.extend(&taken);
            self.dropped = None;
            self.moved_on(taken.into_iter().map(Event::Undo).collect(), context);
        }
    }

    /// Puts back one take-back: the person's stone, and the computer's reply if it had made one.
    fn redo(&mut self, context: &mut Context) {
        if !self.persons_turn() {
            return;
        }
        while let Some(point) = self.undone.pop() {
            self.place(&[point], context);
            if self.persons_turn() || self.contest.choosing() {
                break;
            }
        }
    }
}
