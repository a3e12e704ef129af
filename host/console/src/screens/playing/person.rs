//! What a person's buttons do at the board.

use gomoku_engine::{Act, Point};

use super::{Action, Dialog, Playing, Purpose, Topic};
use crate::link::{Deed, Proposal};
use crate::{Button, PlayEvent, Seat, Source, context::Context, screens::step_cursor, words};

impl Playing {
    pub(super) fn obey(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Press(source, button) => self.press(source, button, context),
            Action::Aim(point) => self.aim(point),
            Action::Place(point) if self.contest.game.rules().contains(point) => {
                (self.cursor, self.ghost) = (point, Some(point));
                self.put(context);
            }
            Action::Place(point) => self.remark = Some(format!("{point} is off the board.")),
            Action::PadLost => self.pause(Source::Keys, context),
            Action::Choose(_) | Action::Stir | Action::Write(_) => {}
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
            Button::Y if self.contest.serious => {
                self.remark = Some("A serious game has no hints.".into())
            }
            Button::Y => self.advice.hint_wanted = self.gets_help() && !self.advice.hinted,
            direction => self.aim(step_cursor(self.cursor, direction, &self.contest.game)),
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
        let breach = self.contest.stage().and_then(|stage| stage.check(game, point).err());
        let objection =
            words::objection(game, point).or(breach.map(|it| format!("Not there: {it}")));
        if let Some(objection) = objection {
            return self.remark = Some(objection + ".");
        }
        if context.settings().confirm && ghost != Some(point) {
            self.ghost = Some(point);
        } else {
            self.undone.clear();
            self.perform(&[Act::Stone(point)], context);
        }
    }

    pub(super) fn take_back(&mut self, context: &mut Context) {
        if self.contest.serious {
            return self.remark = Some("A serious game has no take-backs.".into());
        } else if self.purpose == Purpose::Remote {
            return context.request(Deed::Propose(Proposal::TakeBack));
        }
        let before = self.contest.game.moves().to_vec();
        let taken: Vec<_> = match self.contest.retract() {
            Some(Act::Stone(point)) => vec![point],
            _ => (0..self.contest.take_back_length())
                .filter_map(|_| self.contest.game.undo())
                .collect(),
        };
        if !taken.is_empty() {
            self.undone.extend(&taken);
            self.dropped = None;
            let stones = taken.into_iter().filter(|point| before.contains(point));
            self.moved_on(stones.map(PlayEvent::Undo).collect(), context);
        }
    }

    /// Puts back one take-back: the person's stone, and the computer's reply if it had made one.
    fn redo(&mut self, context: &mut Context) {
        if !self.persons_turn() {
            return;
        }
        while let Some(point) = self.undone.pop() {
            self.perform(&[Act::Stone(point)], context);
            if self.persons_turn() || self.contest.choosing() {
                break;
            }
        }
    }
}
