//! The two players' clocks.

use std::time::Duration;

use crate::{Seat, TimeControl};

/// A Fischer clock for each seat. Time belongs to seats, not colours, and both counts only grow, so
/// a take-back or a swap changes nobody's time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// Each seat's time control, if the game is timed.
    pub controls: Option<[TimeControl; 2]>,
    /// The thinking time of each seat, in milliseconds.
    pub used_ms: [u32; 2],
    /// The increments that each seat has earned.
    pub increments: [u16; 2],
    /// Whether a timed game stands paused, and so opens paused.
    pub is_paused: bool,
}

impl Clock {
    /// Unstarted clocks. The second seat has the first's control, unless it has its own.
    pub fn new(first: Option<TimeControl>, second: Option<TimeControl>) -> Self {
        Self { controls: first.map(|first| [first, second.unwrap_or(first)]), ..Self::default() }
    }

    /// Whether time can run out.
    pub fn is_timed(&self) -> bool {
        self.controls.is_some()
    }

    /// The time control of `seat`, if the game is timed.
    pub fn control(&self, seat: Seat) -> Option<TimeControl> {
        Some(self.controls?[seat as usize])
    }

    /// The time that `seat` has used.
    pub fn used(&self, seat: Seat) -> Duration {
        Duration::from_millis(self.used_ms[seat as usize].into())
    }

    /// What `seat` has left, if the game is timed.
    pub fn left(&self, seat: Seat) -> Option<Duration> {
        let allowance = self.control(seat)?.allowance(self.increments[seat as usize].into());
        Some(allowance.saturating_sub(self.used(seat)))
    }

    /// Charges the whole milliseconds of `time` to `seat`, up to what it has left.
    pub(crate) fn charge(&mut self, seat: Seat, time: Duration) {
        let time = self.left(seat).map_or(time, |left| time.min(left));
        let used = &mut self.used_ms[seat as usize];
        *used = used.saturating_add(time.as_millis().try_into().unwrap_or(u32::MAX));
    }

    /// Gives `seat` the increment for the move with this `number`, from 1. Each number earns one
    /// once, so a move that is taken back and played again earns no second.
    pub(crate) fn earn(&mut self, seat: Seat, number: usize) {
        if self.increments.into_iter().map(usize::from).sum::<usize>() < number {
            self.increments[seat as usize] = self.increments[seat as usize].saturating_add(1);
        }
    }
}
