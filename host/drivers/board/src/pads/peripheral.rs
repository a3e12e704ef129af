//! The event node of a keyboard, a mouse or a tablet. One node may be several of them.

use std::io;
use std::os::fd::{AsFd, BorrowedFd};

use evdev::raw_stream::{self, RawDevice};
use evdev::{
    AbsoluteAxisCode, EventSummary, InputEvent, KeyCode, PropType, RelativeAxisCode,
    SynchronizationCode,
};
use gomoku_input::DeviceEvent;

use super::keyboard::KeyDecoder;
use super::pointer::{Axis, PointerDecoder, Position};

/// The names of the keyboards, mice and tablets that the console would take. None is grabbed.
pub fn peripherals() -> Vec<String> {
    let devices = raw_stream::enumerate().filter(|(_, device)| Peripheral::matches(device));
    devices.map(|(_, device)| device.name().unwrap_or("a device with no name").into()).collect()
}

pub struct Peripheral {
    device: RawDevice,
    decoder: Decoder,
}

impl Peripheral {
    /// Whether the device is a keyboard or a pointing device. A power button is left to the system.
    /// So is a touchpad, such as a PlayStation pad's, whose coordinates do not map to the picture.
    pub fn matches(device: &RawDevice) -> bool {
        let has = |key| device.supported_keys().is_some_and(|keys| keys.contains(key));
        let (relative, absolute) =
            (device.supported_relative_axes(), device.supported_absolute_axes());
        let has_axes = relative.is_some_and(|axes| axes.contains(RelativeAxisCode::REL_X))
            || absolute.is_some_and(|axes| axes.contains(AbsoluteAxisCode::ABS_X));
        let is_touchpad = has(KeyCode::BTN_TOOL_FINGER)
            && !has(KeyCode::BTN_TOOL_PEN)
            && !device.properties().contains(PropType::DIRECT);
        let types = has(KeyCode::KEY_ENTER) || has(KeyCode::KEY_KPENTER);
        types || has_axes && (has(KeyCode::BTN_LEFT) || has(KeyCode::BTN_TOUCH)) && !is_touchpad
    }

    /// Grabs the device until this is dropped, so that no key also reaches a virtual terminal.
    pub fn open(mut device: RawDevice) -> io::Result<Self> {
        device.grab()?;
        let state = device.get_abs_state()?;
        let axes = [&state[0], &state[1]].map(|axis| (axis.minimum..=axis.maximum, axis.value));
        Ok(Self { device, decoder: Decoder::new(axes) })
    }

    /// Reads the waiting events; blocks if there are none. Fails once the device is unplugged.
    pub fn read(
        &mut self,
        position: &mut Position,
        send: &mut impl FnMut(DeviceEvent),
    ) -> io::Result<()> {
        let Self { device, decoder } = self;
        let read = device.fetch_events().map(|events| decoder.feed(events, position, send));
        read.inspect_err(|_| decoder.keyboard.release_all(send))
    }
}

impl AsFd for Peripheral {
    fn as_fd(&self) -> BorrowedFd<'_> {
        self.device.as_fd()
    }
}

struct Decoder {
    keyboard: KeyDecoder,
    pointer: PointerDecoder,
}

impl Decoder {
    fn new(axes: [Axis; 2]) -> Self {
        Self { keyboard: KeyDecoder::default(), pointer: PointerDecoder::new(axes) }
    }

    fn feed(
        &mut self,
        events: impl Iterator<Item = InputEvent>,
        position: &mut Position,
        send: &mut impl FnMut(DeviceEvent),
    ) {
        for event in events.map(InputEvent::destructure) {
            self.pointer.take(&event);
            match event {
                EventSummary::Key(_, code, value) => self.keyboard.key(code, value, send),
                EventSummary::Synchronization(_, SynchronizationCode::SYN_REPORT, _) => {
                    self.pointer.report(position, send);
                }
                EventSummary::Synchronization(_, SynchronizationCode::SYN_DROPPED, _) => {
                    self.keyboard.release_all(send);
                    self.pointer.discard();
                }
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use gomoku_input::DeviceEvent::{Click, Hover};
    use gomoku_input::Input::{KeyDown, KeyUp};
    use gomoku_input::{Input, Seek};

    use super::*;

    // Events are given as the kernel's numbers, so that the tables are checked too.
    type Raw = (u16, u16, i32);
    const REPORT: Raw = (0, 0, 0);
    const DROPPED: Raw = (0, 3, 0);

    fn inputs(events: &[Raw]) -> Vec<DeviceEvent> {
        let (mut decoder, mut inputs) = (Decoder::new([(0..=32767, 0), (100..=900, 500)]), vec![]);
        let events = events.iter().map(|&(kind, code, value)| InputEvent::new(kind, code, value));
        decoder.feed(events, &mut Position::default(), &mut |input| inputs.push(input));
        inputs
    }

    fn taps(codes: &[u16]) -> Vec<Raw> {
        codes.iter().flat_map(|&code| [(1, code, 1), REPORT, (1, code, 0), REPORT]).collect()
    }

    fn names(events: &[Raw]) -> String {
        let name =
            |input| if let DeviceEvent::Input(KeyDown(name)) = input { Some(name) } else { None };
        inputs(events).into_iter().filter_map(name).collect()
    }

    #[test]
    fn keys_type_what_a_us_keyboard_shows() {
        let ends_of_rows = taps(&[2, 13, 16, 27, 30, 41, 43, 53, 57, 71, 83, 15, 59]);
        assert_eq!(names(&ends_of_rows), "1=q]a`\\/ 7.");
        let (shift, caps_lock) = ([(1, 54, 1)], taps(&[58]));
        assert_eq!(
            names(&[&shift[..], &taps(&[50, 39]), &[(1, 54, 0)], &taps(&[23])].concat()),
            "M:i"
        );
        assert_eq!(names(&[&caps_lock[..], &taps(&[50, 2]), &shift, &taps(&[23])].concat()), "M1i");
        assert_eq!(
            names(&taps(&[103, 108, 105, 106, 28, 96, 14, 1])),
            "ArrowUpArrowDownArrowLeftArrowRightEnterEnterBackspaceEscape"
        );
    }

    #[test]
    fn a_key_held_from_before_is_no_press_and_lost_events_leave_none_held() {
        assert_eq!(inputs(&[(1, 28, 2), REPORT, (1, 28, 0), REPORT]), []);
        let events = [(1, 103, 1), REPORT, DROPPED, (1, 103, 2), REPORT];
        assert_eq!(inputs(&events), [KeyDown("ArrowUp"), KeyUp("ArrowUp")].map(Into::into));
    }

    #[test]
    fn a_mouse_starts_in_the_middle_stays_on_the_picture_and_clicks_where_it_has_got_to() {
        let creep = [(2, 0, 1), REPORT];
        assert_eq!(inputs(&creep.repeat(4)), [Hover(320, 239), Hover(321, 239)]);
        let events =
            [(2, 0, i32::MAX), (2, 1, i32::MIN), REPORT, (1, 0x110, 1), (2, 0, -20), REPORT];
        assert_eq!(inputs(&events), [Hover(639, 0), Click(629, 0)]);
        assert_eq!(inputs(&[(2, 8, -1), REPORT]), [Input::Seek(Seek::Forward).into()]);
    }

    #[test]
    fn a_tablet_spans_the_picture_and_a_pen_that_leaves_moves_nothing() {
        let arrives = [(1, 0x140, 1), (3, 0, 32767), REPORT];
        let touches = [(1, 0x14a, 1), (3, 1, 900), REPORT, (1, 0x14a, 0), REPORT];
        let leaves = [(3, 0, 0), (3, 1, 0), (1, 0x140, 0), REPORT];
        assert_eq!(
            inputs(&[&arrives[..], &touches, &leaves].concat()),
            [Hover(639, 239), Click(639, 479)]
        );
        assert_eq!(inputs(&[(3, 0, 8192), (3, 1, 100), (1, 0x110, 1), REPORT]), [Click(159, 0)]);
    }
}
