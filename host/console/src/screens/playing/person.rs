//! What a person's buttons do at the board.

use gomoku_engine::{Act, Point};

use super::{Action, Dialog, DialogKind, PlayMode, Playing};
use crate::link::{PlayerAction, Proposal};
use crate::{Button, PlayEvent, Seat, Source, context::Context, screens::step_cursor, words};

impl Playing {
    pub(super) fn on_board_action(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::Press(source, button) => self.press(source, button, context),
            Action::SelectPoint(point) => self.move_cursor(point),
            Action::Place(point) if self.state.game.rules().contains(point) => {
                (self.cursor, self.ghost) = (point, Some(point));
                self.place_stone(context);
            }
            Action::Place(point) => self.remark = Some(format!("{point} is off the board.")),
            Action::Pause => self.pause(Source::Keys, context),
            Action::SelectRow(_) | Action::PointerMoved | Action::Character(_) => {}
        }
    }

    /// The seat that `source` is bound to, when two people have a pad each.
    pub(super) fn holder(&self, source: Source, context: &Context) -> Option<Seat> {
        Seat::BOTH
            .into_iter()
            .find(|&seat| self.pad(seat, context).map(Source::Pad) == Some(source))
    }

    pub(super) fn pause(&mut self, source: Source, context: &mut Context) {
        let unbound = if self.state.people() == 2 { self.state.actor() } else { Seat::First };
        let seat = self.holder(source, context).unwrap_or(unbound);
        (self.dialog, self.draw_offered) = (Some(Dialog::new(DialogKind::Pause, seat)), false);
        self.save_pause(context);
        self.save_clocks(context);
    }

    fn press(&mut self, source: Source, button: Button, context: &mut Context) {
        match button {
            Button::Start => self.pause(source, context),
            Button::B if self.state.people() == 0 => self.pause(source, context),
            Button::B if self.ghost.is_some() => self.ghost = None,
            Button::B => self.take_back(context),
            _ if self.holder(source, context) == Some(!self.state.actor()) => {}
            Button::A => self.place_stone(context),
            Button::X => self.redo(context),
            Button::Y if self.state.serious => {
                self.remark = Some("A serious game has no hints.".into())
            }
            Button::Y => self.engine.hint_wanted = self.gets_help(),
            direction => self.move_cursor(step_cursor(self.cursor, direction, &self.state.game)),
        }
    }

    fn move_cursor(&mut self, point: Point) {
        self.cursor = point;
        self.ghost.take_if(|ghost| *ghost != point);
    }

    /// Plays at the cursor, if that is allowed.
    fn place_stone(&mut self, context: &mut Context) {
        let (game, point) = (&self.state.game, self.cursor);
        let ghost = self.ghost.take();
        if !self.is_persons_turn() || self.draw_offered {
            return;
        }
        let breach = self.state.stage().and_then(|stage| stage.check(game, point).err());
        let illegal_reason =
            words::illegal_reason(game, point).or(breach.map(|it| format!("Not there: {it}")));
        if let Some(illegal_reason) = illegal_reason {
            return self.remark = Some(illegal_reason + ".");
        }
        if context.settings().confirm && ghost != Some(point) {
            self.ghost = Some(point);
        } else {
            self.state.undone.clear();
            self.perform(&[Act::Stone(point)], context);
        }
    }

    pub(super) fn take_back(&mut self, context: &mut Context) {
        if self.state.serious {
            return self.remark = Some("A serious game has no take-backs.".into());
        } else if self.mode == PlayMode::Remote {
            return context.submit(PlayerAction::Propose(Proposal::TakeBack));
        }
        let before = self.state.game.moves().to_vec();
        let taken: Vec<_> = match self.state.retract() {
            Some(Act::Stone(point)) => vec![point],
            _ => {
                (0..self.state.take_back_length()).filter_map(|_| self.state.game.undo()).collect()
            }
        };
        if !taken.is_empty() {
            self.state.undone.extend(&taken);
            self.drop_start = None;
            let stones = taken.into_iter().filter(|point| before.contains(point));
            self.after_change(stones.map(PlayEvent::Undo).collect(), context);
        }
    }

    /// Puts back one take-back: the person's stone, and the computer's reply if it had made one.
    fn redo(&mut self, context: &mut Context) {
        if !self.is_persons_turn() {
            return;
        }
        while let Some(point) = self.state.undone.pop() {
            self.perform(&[Act::Stone(point)], context);
            if self.is_persons_turn() || self.state.choosing() {
                break;
            }
        }
    }
}
