//! From the evdev events of a mouse or a tablet to a place on the picture. No I/O.

use std::ops::RangeInclusive;

use evdev::{AbsoluteAxisCode, EventSummary, KeyCode, RelativeAxisCode};
use gomoku_input::{DeviceEvent, Input, Seek};
use gomoku_scene::{HEIGHT, WIDTH};

/// A mouse of 1,000 counts an inch then crosses the picture in 33 mm.
const COUNTS_PER_PIXEL: i64 = 2;
const LAST_COUNT: [i64; 2] =
    [WIDTH as i64 * COUNTS_PER_PIXEL - 1, HEIGHT as i64 * COUNTS_PER_PIXEL - 1];

/// The one pointer that every mouse and tablet moves, in counts from the left and from the top.
pub struct Position([i64; 2]);

impl Default for Position {
    fn default() -> Self {
        Self(LAST_COUNT.map(|last| last / 2))
    }
}

impl Position {
    fn pixel(&self) -> [u16; 2] {
        self.0.map(|count| (count / COUNTS_PER_PIXEL) as u16)
    }
}

/// A tablet's axis: its travel, which spans the picture, and its latest value.
pub type Axis = (RangeInclusive<i32>, i32);

/// The events since the last `SYN_REPORT`.
#[derive(Default)]
struct Packet {
    motion: [i64; 2],
    is_placed: bool,
    /// Some tablets report a corner as the pen leaves.
    pen_left: bool,
    wheel: i32,
    click: bool,
}

/// Decodes the events of one mouse or tablet.
pub struct PointerDecoder {
    axes: [Axis; 2],
    packet: Packet,
}

impl PointerDecoder {
    pub fn new(axes: [Axis; 2]) -> Self {
        Self { axes, packet: Packet::default() }
    }

    pub fn take(&mut self, event: &EventSummary) {
        let packet = &mut self.packet;
        match *event {
            EventSummary::RelativeAxis(_, code, by) => match code {
                RelativeAxisCode::REL_X => packet.motion[0] += i64::from(by),
                RelativeAxisCode::REL_Y => packet.motion[1] += i64::from(by),
                RelativeAxisCode::REL_WHEEL => packet.wheel = by,
                _ => {}
            },
            EventSummary::AbsoluteAxis(
                _,
                code @ (AbsoluteAxisCode::ABS_X | AbsoluteAxisCode::ABS_Y),
                value,
            ) => (self.axes[usize::from(code.0)].1, packet.is_placed) = (value, true),
            EventSummary::Key(_, KeyCode::BTN_LEFT, 1) => packet.click = true,
            EventSummary::Key(_, KeyCode::BTN_TOUCH, 1) => {
                (packet.click, packet.is_placed) = (true, true);
            }
            EventSummary::Key(_, KeyCode::BTN_TOOL_PEN | KeyCode::BTN_TOOL_RUBBER, 0) => {
                packet.pen_left = true;
            }
            _ => {}
        }
    }

    /// Forgets a packet whose end was lost.
    pub fn discard(&mut self) {
        self.packet = Packet::default();
    }

    /// Ends the packet, and sends what it did.
    pub fn report(&mut self, position: &mut Position, send: &mut impl FnMut(DeviceEvent)) {
        let (packet, before) = (std::mem::take(&mut self.packet), position.pixel());
        for (axis, count) in position.0.iter_mut().enumerate() {
            let (travel, value) = &self.axes[axis];
            let [low, high, value] = [travel.start(), travel.end(), value].map(|&it| i64::from(it));
            if packet.is_placed && !packet.pen_left && low < high {
                *count = (value - low) * LAST_COUNT[axis] / (high - low);
            }
            *count = (*count + packet.motion[axis]).clamp(0, LAST_COUNT[axis]);
        }
        let [x, y] = position.pixel();
        if packet.click {
            send(DeviceEvent::Click(x, y));
        } else if [x, y] != before {
            send(DeviceEvent::Hover(x, y));
        }
        if packet.wheel != 0 {
            send(Input::Seek(if packet.wheel > 0 { Seek::Back } else { Seek::Forward }).into());
        }
    }
}
