//! When the clocks run, and who is charged.
//!
//! A person is charged as time passes. The computer is charged when it moves, for the search that
//! chose the move, and for no longer than that search was allowed. So a search that is cancelled
//! or never answers costs it nothing.

use std::time::Duration;

use super::{DialogKind, PlayMode, Playing, Transition};
use crate::{Clock, Task, Termination, context::Context, task::MAX_TIME_FACTOR};

/// In demo mode, a player whose time runs out after this long a silence has walked away.
const IDLE_LIMIT: Duration = Duration::from_secs(30);
/// On a clock a move usually takes one part in this many of what is left, and most of the increment...
const USUAL_SHARE: u32 = 16;
/// ...but never more than one in this many.
const LARGEST_SHARE: u32 = 5;

impl Playing {
    pub(super) fn is_paused(&self) -> bool {
        self.dialog.as_ref().is_some_and(|dialog| dialog.kind != DialogKind::Opening)
    }

    pub(super) fn clock_runs(&self) -> bool {
        !self.is_over() && !self.is_paused() && !self.draw_offered
    }

    /// Charges a person for the time since the last call, and ends the game if it was their last.
    pub(super) fn run_clock(&mut self, context: &mut Context) -> Transition {
        // Whole milliseconds are charged, and the rest is carried to the next call.
        let elapsed = Duration::from_millis((context.now - self.charged).as_millis() as u64);
        self.charged += elapsed;
        let actor = self.state.actor();
        if !self.clock_runs() || self.mode == PlayMode::Remote || !self.state.is_person(actor) {
            return Transition::Stay;
        }
        let seconds_left =
            |clock: &Clock| clock.left(actor).map(|it| it.as_millis().div_ceil(1000));
        let before = seconds_left(&self.state.clock);
        self.state.charge(elapsed);
        match seconds_left(&self.state.clock) {
            Some(0)
                if context.settings().demo && context.now >= context.last_active + IDLE_LIMIT =>
            {
                return Transition::Abandon;
            }
            Some(0) => self.stop(Termination::OutOfTime(actor), context),
            // Every reading that shows is saved, so a crash gives back less than a second.
            after if after != before => self.save_clocks(context),
            _ => {}
        }
        Transition::Stay
    }

    /// Saves a timed game as paused or running, if that has changed.
    pub(super) fn save_pause(&mut self, context: &mut Context) {
        let is_paused =
            self.is_paused() && self.state.clock.is_timed() && self.mode != PlayMode::Remote;
        if std::mem::replace(&mut self.state.clock.is_paused, is_paused) != is_paused {
            self.save_clocks(context);
        }
    }

    /// The time that the player to act can afford for a move.
    pub(super) fn share(&self) -> Option<Duration> {
        let (clock, seat) = (&self.state.clock, self.state.actor());
        let (left, increment) = (clock.left(seat)?, clock.control(seat)?.increment);
        let increment = Duration::from_secs(increment.into());
        Some((left / USUAL_SHARE + increment * 3 / 4).min(left / LARGEST_SHARE))
    }

    /// The time that the computer's coming move has cost so far.
    pub(super) fn thinking_time(&self, context: &Context) -> Duration {
        let Some(Task::Move(..) | Task::Opening(..) | Task::Defend(..)) = self.asked else {
            return self.engine.thought_for;
        };
        let time = context.now - self.asked_at;
        self.share().map_or(time, |share| time.min(share.mul_f32(MAX_TIME_FACTOR)))
    }

    /// When the running clock next shows another second.
    pub(super) fn next_second(&self, context: &Context) -> Option<Duration> {
        let left = self
            .state
            .clock
            .left(self.state.actor())
            .filter(|_| self.clock_runs() && self.mode != PlayMode::Remote)?;
        let left = left.saturating_sub(self.thinking_time(context));
        Some(self.charged + Duration::from_millis((left.as_millis() as u64 + 999) % 1000 + 1))
    }
}
