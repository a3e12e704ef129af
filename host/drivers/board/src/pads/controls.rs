//! From one pad's evdev events to the console's inputs. No I/O.

use std::ops::RangeInclusive;

use evdev::{AbsoluteAxisCode as Axis, EventSummary, InputEvent, KeyCode, SynchronizationCode};
use gomoku_input::{Button, ButtonState, Input, Source};

/// What each of a pad's keys is.
pub type Keymap = [(KeyCode, Button); 13];

/// An Xbox pad's. Its left button, X, has the code that the kernel also calls `BTN_NORTH`.
const XBOX: Keymap = [
    (KeyCode::BTN_SOUTH, Button::A),
    (KeyCode::BTN_EAST, Button::B),
    (KeyCode(0x133), Button::X),
    (KeyCode(0x134), Button::Y),
    (KeyCode::BTN_START, Button::Start),
    (KeyCode::BTN_DPAD_UP, Button::Up),
    (KeyCode::BTN_DPAD_DOWN, Button::Down),
    (KeyCode::BTN_DPAD_LEFT, Button::Left),
    (KeyCode::BTN_DPAD_RIGHT, Button::Right),
    // The D-pad of xpad's wireless receiver before Linux 6.17.
    (KeyCode::BTN_TRIGGER_HAPPY1, Button::Left),
    (KeyCode::BTN_TRIGGER_HAPPY2, Button::Right),
    (KeyCode::BTN_TRIGGER_HAPPY3, Button::Up),
    (KeyCode::BTN_TRIGGER_HAPPY4, Button::Down),
];

/// The keymap that makes X the left face button and Y the top one. `xpad` and `hid-steam` give the
/// codes of an Xbox pad's letters. `hid-sony`, `hid-playstation`, `hid-nintendo`, `hid-wiimote` and
/// `hid-bigbenff` give those of the compass. All agree on the bottom and the right, A and B.
pub fn keymap(vendor: u16, product: u16) -> Keymap {
    const SONY: u16 = 0x054c;
    const NINTENDO: u16 = 0x057e;
    const BIGBEN_PS3: (u16, u16) = (0x146b, 0x0902);
    let by_compass = matches!((vendor, product), (SONY | NINTENDO, _) | BIGBEN_PS3);
    XBOX.map(|(key, button)| match key {
        KeyCode::BTN_WEST if by_compass => (key, Button::X),
        KeyCode::BTN_NORTH if by_compass => (key, Button::Y),
        _ => (key, button),
    })
}

/// The left stick, then the D-pad as a hat.
pub const AXES: [Axis; 4] = [Axis::ABS_X, Axis::ABS_Y, Axis::ABS_HAT0X, Axis::ABS_HAT0Y];

/// The state of a pad's controls, in the order of its [`Keymap`] and [`AXES`].
#[derive(Clone, Copy, Default)]
pub struct State {
    pub keys: [bool; XBOX.len()],
    pub axes: [i32; AXES.len()],
}

impl State {
    /// Some drivers report the D-pad both as a hat and as buttons; merged, a press counts once.
    fn buttons(&self, keymap: Keymap) -> impl Iterator<Item = Button> {
        let [_, _, x, y] = self.axes;
        let hat = [
            (x < 0, Button::Left),
            (x > 0, Button::Right),
            (y < 0, Button::Up),
            (y > 0, Button::Down),
        ];
        let keys = self.keys.into_iter().zip(keymap.map(|(_, button)| button));
        keys.chain(hat).filter_map(|(down, button)| down.then_some(button))
    }
}

/// Decodes a pad's events and reports what changed at the end of each packet.
pub struct PadDecoder {
    slot: u8,
    keymap: Keymap,
    /// Travel of the stick's two axes: signed over USB, unsigned over Bluetooth.
    travel: [RangeInclusive<i32>; 2],
    state: State,
    held: ButtonState,
    stick: (i16, i16),
}

impl PadDecoder {
    /// Starts from `state`: a button already down as the pad arrives is no press.
    pub fn new(slot: u8, keymap: Keymap, travel: [RangeInclusive<i32>; 2], state: State) -> Self {
        let held = ButtonState::new(Source::Pad(slot), state.buttons(keymap));
        let mut controls = Self { slot, keymap, travel, state, held, stick: (0, 0) };
        controls.stick = controls.scaled_stick();
        controls
    }

    /// Takes the events of one read. If the kernel's queue overflowed, `reread` is asked for the
    /// pad's present state, and the rest of `events`, being older than that, is discarded.
    pub fn feed<E>(
        &mut self,
        events: impl IntoIterator<Item = InputEvent>,
        reread: impl FnOnce() -> Result<State, E>,
        send: &mut impl FnMut(Input),
    ) -> Result<(), E> {
        for event in events {
            match event.destructure() {
                EventSummary::Key(_, code, value) => {
                    if let Some(index) = self.keymap.iter().position(|&(key, _)| key == code) {
                        self.state.keys[index] = value != 0;
                    }
                }
                EventSummary::AbsoluteAxis(_, code, value) => {
                    if let Some(index) = AXES.iter().position(|&axis| axis == code) {
                        self.state.axes[index] = value;
                    }
                }
                EventSummary::Synchronization(_, SynchronizationCode::SYN_REPORT, _) => {
                    self.report(send);
                }
                EventSummary::Synchronization(_, SynchronizationCode::SYN_DROPPED, _) => {
                    self.state = reread()?;
                    self.report(send);
                    break;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn report(&mut self, send: &mut impl FnMut(Input)) {
        self.held.update(self.state.buttons(self.keymap), send);
        let (x, y) = self.scaled_stick();
        if std::mem::replace(&mut self.stick, (x, y)) != (x, y) {
            send(Input::Stick { pad: self.slot, x, y });
        }
    }

    fn scaled_stick(&self) -> (i16, i16) {
        (scale(self.state.axes[0], &self.travel[0]), scale(self.state.axes[1], &self.travel[1]))
    }
}

/// Stretches `value` from `travel` to the whole of `i16`. An axis with no travel is centred.
fn scale(value: i32, travel: &RangeInclusive<i32>) -> i16 {
    let (low, high) = (i64::from(*travel.start()), i64::from(*travel.end()));
    if low >= high {
        return 0;
    }
    let along = (i64::from(value).clamp(low, high) - low) * i64::from(u16::MAX) / (high - low);
    (along + i64::from(i16::MIN)) as i16
}

#[cfg(test)]
mod tests {
    use super::*;

    // Events are given as the kernel's numbers, so that the tables above are checked too.
    type Raw = (u16, u16, i32);
    const REPORT: Raw = (0, 0, 0);
    const DROPPED: Raw = (0, 3, 0);
    const USB: RangeInclusive<i32> = -32768..=32767;

    fn feed(mut controls: PadDecoder, events: &[Raw], truth: State) -> Vec<Input> {
        let mut inputs = Vec::new();
        let events = events.iter().map(|&(kind, code, value)| InputEvent::new(kind, code, value));
        controls.feed(events, || Ok::<_, ()>(truth), &mut |input| inputs.push(input)).unwrap();
        inputs
    }

    fn inputs(events: &[Raw]) -> Vec<Input> {
        feed(PadDecoder::new(1, XBOX, [USB, USB], State::default()), events, State::default())
    }

    fn tap(button: Button) -> [Input; 2] {
        [Input::Pressed(Source::Pad(1), button), Input::Released(Source::Pad(1), button)]
    }

    #[test]
    fn face_buttons_go_by_position_on_every_make() {
        use Button::*;
        // Each driver's codes for the bottom, right, left and top buttons, and Start.
        for (name, vendor, product, codes) in [
            ("Xbox One S", 0x045e, 0x02ea, [0x130, 0x131, 0x133, 0x134, 0x13b]),
            ("BigBen for the Xbox 360", 0x146b, 0x0601, [0x130, 0x131, 0x133, 0x134, 0x13b]),
            ("DualShock 4", 0x054c, 0x09cc, [0x130, 0x131, 0x134, 0x133, 0x13b]),
            ("DualSense", 0x054c, 0x0ce6, [0x130, 0x131, 0x134, 0x133, 0x13b]),
            ("Switch Pro", 0x057e, 0x2009, [0x130, 0x131, 0x134, 0x133, 0x13b]),
        ] {
            for (code, button) in codes.into_iter().zip([A, B, X, Y, Start]) {
                let pad = PadDecoder::new(1, keymap(vendor, product), [USB, USB], State::default());
                let events = [(1, code, 1), REPORT, (1, code, 0), REPORT];
                assert_eq!(feed(pad, &events, State::default()), tap(button), "{name}");
            }
        }
    }

    #[test]
    fn each_form_of_d_pad_counts_once_alone_or_together() {
        for (button, hat, tilt, old, new) in [
            (Button::Left, 0x10, -1, 0x2c0, 0x222),
            (Button::Right, 0x10, 1, 0x2c1, 0x223),
            (Button::Up, 0x11, -1, 0x2c2, 0x220),
            (Button::Down, 0x11, 1, 0x2c3, 0x221),
        ] {
            let (hat, old, new) = ((3, hat, tilt), (1, old, 1), (1, new, 1));
            for down in [&[hat][..], &[old], &[new], &[hat, old], &[new, hat]] {
                let up: Vec<_> = down.iter().map(|&(kind, code, _)| (kind, code, 0)).collect();
                assert_eq!(inputs(&[down, &[REPORT], &up, &[REPORT]].concat()), tap(button));
            }
        }
    }

    #[test]
    fn a_hat_rocked_across_releases_before_it_presses() {
        let events = [(3, 0x10, 1), REPORT, (3, 0x10, -1), REPORT, (3, 0x10, 0), REPORT];
        assert_eq!(inputs(&events), [tap(Button::Right), tap(Button::Left)].concat());
    }

    #[test]
    fn sticks_of_any_travel_span_the_same_range() {
        for travel in [USB, 0..=65535, 0..=255, -1..=1, i32::MIN..=i32::MAX] {
            let events = [(3, 0, *travel.end()), (3, 1, *travel.start()), REPORT, REPORT];
            let controls = PadDecoder::new(0, XBOX, [travel.clone(), travel], State::default());
            assert_eq!(
                feed(controls, &events, State::default()),
                [Input::Stick { pad: 0, x: i16::MAX, y: i16::MIN }]
            );
        }
        assert_eq!(scale(32768, &(0..=65535)), 0);
        assert_eq!(scale(900, &(0..=255)), i16::MAX);
        assert_eq!(scale(0, &(0..=0)), 0);
    }

    #[test]
    fn lost_events_leave_nothing_held_and_invent_no_press() {
        let events = [(3, 0x11, -1), REPORT, DROPPED, (1, 0x130, 1), REPORT];
        assert_eq!(inputs(&events), tap(Button::Up));
    }

    #[test]
    fn a_button_held_while_plugging_in_is_no_press() {
        let mut state = State::default();
        state.keys[0] = true;
        assert_eq!(feed(PadDecoder::new(0, XBOX, [USB, USB], state), &[REPORT], state), []);
    }
}
