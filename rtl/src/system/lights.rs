//! The red LEDs and the seven-segment displays.

use gomoku_registers::system::DIGITS_LIT;

use super::{DISPLAY_COUNT, HEX_BITS, KEY_COUNT, LED_COUNT, Segments, Traffic};
use crate::bus::Word;
use crate::prelude::*;

const DIGIT_BITS: usize = 4;
/// The top bit of so wide a counter is the heartbeat.
const UPTIME_BITS: usize = 25;

/// Segments by letter, `a` at the top and on clockwise, `g` in the middle.
const HEXADECIMAL: [&str; 16] = [
    "abcdef", "bc", "abdeg", "abcdg", "bcfg", "acdfg", "acdefg", "abc", "abcdefg", "abcdfg",
    "abcefg", "cdefg", "adef", "bcdeg", "adefg", "aefg",
];
/// "PLAY 5", from HEX0 on the right.
const GREETING: [&str; DISPLAY_COUNT] = ["acdfg", "", "bcdfg", "abcefg", "def", "abefg"];

fn segments(letters: &str) -> Segments {
    bits(letters.bytes().map(|letter| 1 << (letter - b'a')).sum())
}

/// The seven-segment decoders. With no digit lit, they show the greeting. Combinational.
#[derive(LogicBlock)]
pub struct Displays {
    /// The `DIGITS` register.
    pub digits: Signal<In, Word>,
    /// The six displays, HEX0 lowest; 0 lights a segment.
    pub hex_n: Signal<Out, Bits<HEX_BITS>>,
    decoders: [LogicRom<Segments, DIGIT_BITS>; DISPLAY_COUNT],
    greeting: [Constant<Segments>; DISPLAY_COUNT],
    lit_lsb: Shift<{ shift(DIGITS_LIT) }>,
    lit: Signal<Local, Bits<DISPLAY_COUNT>>,
    segments: Signal<Local, Segments>,
}

impl Default for Displays {
    fn default() -> Self {
        crate::block!(Self {
            decoders: std::array::from_fn(|_| LogicRom::new(HEXADECIMAL.map(segments))),
            greeting: GREETING.map(segments).map(Constant::new);
            digits, hex_n, lit_lsb, lit, segments
        })
    }
}

impl Logic for Displays {
    #[hdl_gen]
    fn update(&mut self) {
        self.lit.next = self.digits.val().get_bits::<DISPLAY_COUNT>(self.lit_lsb.val().index());
        self.hex_n.next = 0.into();
        for i in 0..DISPLAY_COUNT {
            self.decoders[i].address.next = self.digits.val().get_bits::<DIGIT_BITS>(4 * i);
            self.segments.next = 0.into();
            if self.lit.val().get_bit(i) {
                self.segments.next = self.decoders[i].data.val();
            } else if self.lit.val() == 0 {
                self.segments.next = self.greeting[i].val();
            }
            self.hex_n.next =
                (self.hex_n.val() >> 7) | (bit_cast::<HEX_BITS, _>(!self.segments.val()) << 35);
        }
    }
}

/// Drives `ledr`. From LEDR0: a heartbeat of 1.5 Hz, reset, bus traffic, traffic of the accelerator, a
/// page that timed out, the codec ready, and the four keys. Traffic is stretched to 42 to 84 ms.
#[derive(LogicBlock, Default)]
pub struct Leds {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub traffic: Signal<In, Traffic>,
    pub timed_out: Signal<In, Bit>,
    pub codec_ready: Signal<In, Bit>,
    pub keys: Signal<In, Bits<KEY_COUNT>>,
    pub ledr: Signal<Out, Bits<LED_COUNT>>,
    uptime: DFF<Bits<UPTIME_BITS>>,
    this_period: DFF<Traffic>,
    last_period: DFF<Traffic>,
    lit: Signal<Local, Bits<LED_COUNT>>,
}

impl Logic for Leds {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, uptime, this_period, last_period);
        self.uptime.d.next = self.uptime.q.val() + 1;
        self.this_period.d.next = self.this_period.q.val() | self.traffic.val();
        if self.uptime.q.val().get_bits::<21>(0).all() {
            self.this_period.d.next = self.traffic.val();
            self.last_period.d.next = self.this_period.q.val();
        }
        self.lit.next = (bit_cast::<LED_COUNT, _>(self.keys.val()) << 1) + self.codec_ready.val();
        self.lit.next = (self.lit.val() << 1) + self.timed_out.val();
        self.lit.next = (self.lit.val() << 2)
            | bit_cast::<LED_COUNT, _>(self.this_period.q.val() | self.last_period.q.val());
        self.lit.next = (self.lit.val() << 1) + self.reset.val();
        self.ledr.next = (self.lit.val() << 1) + self.uptime.q.val().get_bit(24);
    }
}
