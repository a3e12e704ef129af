//! Edge detection: from the set of buttons that are down to presses and releases.

use crate::{Button, Input, Source};

/// The buttons of one source that were last reported as down.
pub struct ButtonState {
    source: Source,
    down: [bool; Button::ALL.len()],
}

impl ButtonState {
    /// With these down from the start.
    pub fn new(source: Source, buttons: impl IntoIterator<Item = Button>) -> Self {
        let mut down = [false; Button::ALL.len()];
        for button in buttons {
            down[button as usize] = true;
        }
        Self { source, down }
    }

    /// Sends the differences, releases first, so that opposite directions never overlap.
    pub fn update(
        &mut self,
        buttons: impl IntoIterator<Item = Button>,
        send: &mut impl FnMut(Input),
    ) {
        let before = std::mem::replace(self, Self::new(self.source, buttons));
        before.beyond(self).for_each(|button| send(Input::Released(self.source, button)));
        self.beyond(&before).for_each(|button| send(Input::Pressed(self.source, button)));
    }

    /// The buttons that are down here and up in `other`.
    fn beyond(&self, other: &Self) -> impl Iterator<Item = Button> {
        Button::ALL.into_iter().filter(|&b| self.down[b as usize] && !other.down[b as usize])
    }
}
