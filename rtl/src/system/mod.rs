//! The system page: identity, the board's keys and lights, and the sound's register.

mod frequency;
mod keys;
mod lights;

use gomoku_registers::system::*;

use crate::audio::EFFECT_BITS;
use crate::bus::{DATA_BITS, PagePort, Word};
use crate::prelude::*;
use frequency::FrequencyCounter;
use keys::Keys;
pub use lights::Displays;
use lights::Leds;

/// KEY0 to KEY3.
pub const KEY_COUNT: usize = width(KEYS_HELD);
/// SW0 to SW9.
pub const SWITCH_COUNT: usize = width(KEYS_SWITCHES);
/// LEDR0 to LEDR9.
pub const LED_COUNT: usize = 10;
/// The segments of a display.
pub const SEGMENT_COUNT: usize = 7;
/// A display: the top segment in bit 0, then on clockwise, and the middle one in bit 6.
pub type Segments = Bits<SEGMENT_COUNT>;
const DISPLAY_COUNT: usize = width(DIGITS_LIT);
const HEX_BITS: usize = DISPLAY_COUNT * SEGMENT_COUNT;
/// High for a cycle after each bus access: bit 0 for any, bit 1 for one of the accelerator.
pub(crate) type Traffic = Bits<2>;

/// The system registers and the peripherals behind them. It acknowledges every access on the next
/// cycle, in reset too.
#[derive(LogicBlock, Default)]
pub struct System {
    /// The fabric clock.
    pub clock: Signal<In, Clock>,
    /// The accelerator's clock, which is only measured.
    pub accelerator_clock: Signal<In, Clock>,
    /// Synchronous, active high.
    pub reset: Signal<In, Bit>,
    /// The system page of the register map. Raise `bus_read` or `bus_write` for one cycle, and hold the
    /// word address and the data until `bus_done`.
    pub bus: PagePort,
    /// From the address decoder.
    pub traffic: Signal<In, Traffic>,
    /// High for a cycle when a page fails to answer.
    pub timed_out: Signal<In, Bit>,
    /// The audio codec is set up.
    pub codec_ready: Signal<In, Bit>,
    /// A sound is playing.
    pub sounding: Signal<In, Bit>,
    /// High for a cycle to play `effect`.
    pub sound_start: Signal<Out, Bit>,
    /// The sound to play.
    pub effect: Signal<Out, Bits<EFFECT_BITS>>,
    /// The keys, asynchronous; 0 is pressed.
    pub key_n: Signal<In, Bits<KEY_COUNT>>,
    /// The switches, asynchronous.
    pub sw: Signal<In, Bits<SWITCH_COUNT>>,
    /// The red LEDs.
    pub ledr: Signal<Out, Bits<LED_COUNT>>,
    /// The six displays, seven bits each, HEX0 lowest; 0 lights a segment.
    pub hex: Signal<Out, Bits<HEX_BITS>>,
    /// What `IDENTITY` reads.
    pub identity: Signal<Out, Word>,
    keys: Keys,
    frequency: FrequencyCounter,
    leds: Leds,
    displays: Displays,
    scratch: DFF<Word>,
    digits: DFF<Word>,
    has_timed_out: DFF<Bit>,
    read_data: DFF<Word>,
    done: DFF<Bit>,
    identity_value: Const<DATA_BITS, { IDENTITY_VALUE as u64 }>,
    version_value: Const<DATA_BITS, { VERSION_VALUE as u64 }>,
    identity_address: Address<{ address(IDENTITY) }>,
    version_address: Address<{ address(VERSION) }>,
    scratch_address: Address<{ address(SCRATCH) }>,
    status_address: Address<{ address(STATUS) }>,
    keys_address: Address<{ address(KEYS) }>,
    digits_address: Address<{ address(DIGITS) }>,
    sound_address: Address<{ address(SOUND) }>,
    clock_address: Address<{ address(ACCELERATOR_CLOCK) }>,
    timed_out_bit: Shift<{ shift(STATUS_TIMED_OUT) }>,
    codec_ready_bit: Shift<{ shift(STATUS_CODEC_READY) }>,
    sounding_bit: Shift<{ shift(STATUS_SOUNDING) }>,
    effect_lsb: Shift<{ shift(SOUND_EFFECT) }>,
    status: Signal<Local, Word>,
}

impl Logic for System {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, scratch, digits, has_timed_out);
        clock!(self, clock, keys, leds, read_data, done, frequency);
        self.frequency.measured_clock.next = self.accelerator_clock.val();
        self.identity.next = self.identity_value.val();
        connect!(self => keys: key_n, sw);

        self.status.next = bits::<DATA_BITS>(0)
            .replace_bit(self.timed_out_bit.val().index(), self.has_timed_out.q.val())
            .replace_bit(self.codec_ready_bit.val().index(), self.codec_ready.val())
            .replace_bit(self.sounding_bit.val().index(), self.sounding.val());
        self.read_data.d.next = 0.into();
        self.sound_start.next = false;
        self.effect.next =
            self.bus.write_data.val().get_bits::<EFFECT_BITS>(self.effect_lsb.val().index());
        if self.bus.address.val() == self.identity_address.val() {
            self.read_data.d.next = self.identity_value.val();
        } else if self.bus.address.val() == self.version_address.val() {
            self.read_data.d.next = self.version_value.val();
        } else if self.bus.address.val() == self.status_address.val() {
            self.read_data.d.next = self.status.val();
        } else if self.bus.address.val() == self.keys_address.val() {
            self.read_data.d.next = self.keys.word.val();
        } else if self.bus.address.val() == self.clock_address.val() {
            self.read_data.d.next = bit_cast::<DATA_BITS, _>(self.frequency.rate.val());
        } else if self.bus.address.val() == self.sound_address.val() {
            self.sound_start.next = self.bus.write.val();
        } else if self.bus.address.val() == self.scratch_address.val() {
            self.read_data.d.next = self.scratch.q.val();
            if self.bus.write.val() {
                self.scratch.d.next = self.bus.write_data.val();
            }
        } else if self.bus.address.val() == self.digits_address.val() {
            self.read_data.d.next = self.digits.q.val();
            if self.bus.write.val() {
                self.digits.d.next = self.bus.write_data.val();
            }
        }
        self.done.d.next = self.bus.read.val() || self.bus.write.val();
        self.bus.read_data.next = self.read_data.q.val();
        self.bus.done.next = self.done.q.val();

        self.has_timed_out.d.next = self.has_timed_out.q.val() || self.timed_out.val();
        if self.reset.val() {
            self.scratch.d.next = 0.into();
            self.digits.d.next = 0.into();
            self.has_timed_out.d.next = false;
        }

        connect!(self => leds: reset, traffic, codec_ready);
        self.leds.timed_out.next = self.has_timed_out.q.val();
        self.leds.keys.next = self.keys.held.val();
        self.ledr.next = self.leds.ledr.val();
        self.displays.digits.next = self.digits.q.val();
        self.hex.next = self.displays.hex_n.val();
    }
}
