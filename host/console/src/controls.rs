//! Auto-repeat for held directions, and the stick's dead zone.

use std::time::Duration;

use gomoku_input::{Button, Source};

/// How long a direction is held before it repeats.
const FIRST_REPEAT: Duration = Duration::from_millis(300);
/// The time between repeats: half a board in about half a second.
const NEXT_REPEAT: Duration = Duration::from_millis(80);

/// A direction that repeats at `due`.
struct Repeat {
    source: Source,
    button: Button,
    due: Duration,
}

/// What is held on every pad and keyboard.
#[derive(Default)]
pub struct Controls {
    held: Vec<Repeat>,
    /// The directions that each pad's stick points in.
    tilted: Vec<(u8, Button)>,
}

impl Controls {
    /// Notes that `button` went down.
    pub fn press(&mut self, source: Source, button: Button, now: Duration) {
        self.release(source, button);
        if button.step().is_some() {
            self.held.push(Repeat { source, button, due: now + FIRST_REPEAT });
        }
    }

    /// Notes that `button` came up.
    pub fn release(&mut self, source: Source, button: Button) {
        self.held.retain(|held| (held.source, held.button) != (source, button));
    }

    /// Takes a stick's position, and returns the directions that it newly presses. `dead_zone` is in
    /// percent of full travel.
    pub fn tilt(&mut self, pad: u8, x: i16, y: i16, dead_zone: u8) -> Vec<Button> {
        let (x, y) = (i32::from(x), i32::from(y));
        let threshold = i32::from(i16::MAX) * i32::from(dead_zone) / 100;
        let axes = [
            (Button::Left, -x, y),
            (Button::Right, x, y),
            (Button::Up, -y, x),
            (Button::Down, y, x),
        ];
        let mut entered = Vec::new();
        for (button, along, across) in axes {
            // A push within 34 degrees of an axis is straight. The release threshold is a quarter
            // lower (hysteresis), so a stick that rests on the edge does not chatter.
            let needed = threshold.max(across.abs() * 2 / 3);
            if !self.tilted.contains(&(pad, button)) {
                if along > needed {
                    self.tilted.push((pad, button));
                    entered.push(button);
                }
            } else if along <= needed * 3 / 4 {
                self.tilted.retain(|&tilt| tilt != (pad, button));
                self.release(Source::Pad(pad), button);
            }
        }
        entered
    }

    /// Stops every repeat. A direction must be pressed again to count again.
    pub fn stop_repeats(&mut self) {
        self.held.clear();
    }

    /// Forgets a pad that was unplugged.
    pub fn forget(&mut self, pad: u8) {
        self.held.retain(|held| held.source != Source::Pad(pad));
        self.tilted.retain(|&(slot, _)| slot != pad);
    }

    /// Takes one repeat that has come due. Repeats missed during a stall are dropped.
    pub fn repeat(&mut self, now: Duration) -> Option<(Source, Button)> {
        let held = self.held.iter_mut().find(|held| held.due <= now)?;
        held.due = now + NEXT_REPEAT;
        Some((held.source, held.button))
    }

    /// When the next repeat is due.
    pub fn wake(&self) -> Option<Duration> {
        self.held.iter().map(|held| held.due).min()
    }
}
