//! The system page: identity, the board's keys and lights, and the way to the sound.
//!
//! It answers every access on the next cycle, in reset too.

mod frequency;
mod keys;
mod lights;

use gomoku_registers::system::*;

use crate::audio::EFFECT_BITS;
use crate::bus::PagePort;
use crate::prelude::*;
use crate::table::{Address, Shift, address, constant, shift};
use frequency::{FrequencyCounter, RATE_BITS};
use keys::Keys;
use lights::{Digit, Leds};

/// The page and what hangs on it.
#[derive(LogicBlock)]
pub struct System {
    /// The fabric clock.
    pub clock: Signal<In, Clock>,
    /// The accelerator's clock, which is only measured.
    pub accelerator_clock: Signal<In, Clock>,
    /// Synchronous, active high.
    pub reset: Signal<In, Bit>,
    /// From the bus slave.
    pub bus: PagePort,
    /// High for a cycle on each access: bit 0 for any, bit 1 for the accelerator's.
    pub traffic: Signal<In, Bits<2>>,
    /// High for a cycle when a page fails to answer.
    pub timed_out: Signal<In, Bit>,
    /// From the sound.
    pub codec_ready: Signal<In, Bit>,
    /// From the sound.
    pub sounding: Signal<In, Bit>,
    /// High for a cycle to play `effect`.
    pub play: Signal<Out, Bit>,
    /// The sound to play.
    pub effect: Signal<Out, Bits<EFFECT_BITS>>,
    /// The keys, asynchronous; 0 is pressed.
    pub key_n: Signal<In, Bits<4>>,
    /// The switches, asynchronous.
    pub sw: Signal<In, Bits<10>>,
    /// The red LEDs.
    pub ledr: Signal<Out, Bits<10>>,
    /// The six displays, seven bits each, HEX0 lowest; 0 lights a segment.
    pub hex: Signal<Out, Bits<42>>,
    /// What `IDENTITY` reads.
    pub identity: Signal<Out, Bits<32>>,
    keys: Keys,
    frequency: FrequencyCounter,
    leds: Leds,
    displays: [Digit; 6],
    scratch: DFF<Bits<32>>,
    digits: DFF<Bits<32>>,
    has_timed_out: DFF<Bit>,
    answer: DFF<Bits<32>>,
    answering: DFF<Bit>,
    identity_value: Constant<Bits<32>>,
    version_value: Constant<Bits<32>>,
    identity_address: Address,
    version_address: Address,
    scratch_address: Address,
    status_address: Address,
    keys_address: Address,
    digits_address: Address,
    sound_address: Address,
    clock_address: Address,
    timed_out_at: Shift,
    codec_ready_at: Shift,
    sounding_at: Shift,
    effect_at: Shift,
    status: Signal<Local, Bits<32>>,
    digit: Signal<Local, Bits<7>>,
    segments: Signal<Local, Bits<42>>,
}

impl Default for System {
    fn default() -> Self {
        crate::block!(Self {
            displays: std::array::from_fn(Digit::new),
            identity_value: constant(IDENTITY_VALUE),
            version_value: constant(VERSION_VALUE),
            identity_address: address(IDENTITY),
            version_address: address(VERSION),
            scratch_address: address(SCRATCH),
            status_address: address(STATUS),
            keys_address: address(KEYS),
            digits_address: address(DIGITS),
            sound_address: address(SOUND),
            clock_address: address(ACCELERATOR_CLOCK),
            timed_out_at: shift(STATUS_TIMED_OUT),
            codec_ready_at: shift(STATUS_CODEC_READY),
            sounding_at: shift(STATUS_SOUNDING),
            effect_at: shift(SOUND_EFFECT);
            clock, reset, bus, traffic, timed_out, codec_ready, sounding, play, effect, key_n, sw, ledr, hex,
            identity, keys, leds, scratch, digits, has_timed_out, answer, answering, status, digit, segments,
            accelerator_clock, frequency
        })
    }
}

impl Logic for System {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, scratch, digits, has_timed_out);
        clock!(self, clock, keys, leds, answer, answering, frequency);
        self.frequency.measured_clock.next = self.accelerator_clock.val();
        self.identity.next = self.identity_value.val();
        self.keys.key_n.next = self.key_n.val();
        self.keys.sw.next = self.sw.val();

        self.status.next = ((bits::<32>(0) + self.has_timed_out.q.val())
            << self.timed_out_at.val())
            | ((bits::<32>(0) + self.codec_ready.val()) << self.codec_ready_at.val())
            | ((bits::<32>(0) + self.sounding.val()) << self.sounding_at.val());
        self.answer.d.next = 0.into();
        self.play.next = false;
        self.effect.next =
            self.bus.write_data.val().get_bits::<EFFECT_BITS>(self.effect_at.val().index());
        if self.bus.address.val() == self.identity_address.val() {
            self.answer.d.next = self.identity_value.val();
        } else if self.bus.address.val() == self.version_address.val() {
            self.answer.d.next = self.version_value.val();
        } else if self.bus.address.val() == self.status_address.val() {
            self.answer.d.next = self.status.val();
        } else if self.bus.address.val() == self.keys_address.val() {
            self.answer.d.next = self.keys.word.val();
        } else if self.bus.address.val() == self.clock_address.val() {
            self.answer.d.next = bit_cast::<32, RATE_BITS>(self.frequency.rate.val());
        } else if self.bus.address.val() == self.sound_address.val() {
            self.play.next = self.bus.write.val();
        } else if self.bus.address.val() == self.scratch_address.val() {
            self.answer.d.next = self.scratch.q.val();
            if self.bus.write.val() {
                self.scratch.d.next = self.bus.write_data.val();
            }
        } else if self.bus.address.val() == self.digits_address.val() {
            self.answer.d.next = self.digits.q.val();
            if self.bus.write.val() {
                self.digits.d.next = self.bus.write_data.val();
            }
        }
        self.answering.d.next = self.bus.read.val() || self.bus.write.val();
        self.bus.read_data.next = self.answer.q.val();
        self.bus.done.next = self.answering.q.val();

        self.has_timed_out.d.next = self.has_timed_out.q.val() || self.timed_out.val();
        if self.reset.val() {
            self.scratch.d.next = 0.into();
            self.digits.d.next = 0.into();
            self.has_timed_out.d.next = false;
        }

        self.leds.reset.next = self.reset.val();
        self.leds.traffic.next = self.traffic.val();
        self.leds.timed_out.next = self.has_timed_out.q.val();
        self.leds.codec_ready.next = self.codec_ready.val();
        self.leds.keys.next = self.keys.held.val();
        self.ledr.next = self.leds.ledr.val();
        self.segments.next = 0.into();
        for i in 0..6 {
            self.displays[i].digits.next = self.digits.q.val();
            self.digit.next = self.displays[i].segments_n.val();
            self.segments.next =
                (self.segments.val() >> 7) | (bit_cast::<42, 7>(self.digit.val()) << 35);
        }
        self.hex.next = self.segments.val();
    }
}
