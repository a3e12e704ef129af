//! Sound for the board's WM8731: its set-up, its clocks and a small synthesiser.

mod codec_setup;
mod synth;

use codec_setup::CodecSetup;
use gomoku_registers::system::SOUND_EFFECT;
use synth::Synthesiser;

use crate::prelude::*;

/// Bits in the number of a sound.
pub const EFFECT_BITS: usize = width(SOUND_EFFECT);
const SAMPLE_BITS: usize = 16;
/// A sample lasts 1,024 cycles.
const CYCLE_BITS: usize = 10;

/// The codec's audio pins: 16 bits, left-justified, the same on both channels.
#[derive(LogicInterface, Default)]
pub struct AudioPins {
    /// The master clock, 12.5 MHz.
    pub xck: Signal<Out, Bit>,
    /// The bit clock, 64 to a sample. The codec reads the other pins as it rises.
    pub bclk: Signal<Out, Bit>,
    /// High for the left channel, at 48,828 Hz.
    pub daclrck: Signal<Out, Bit>,
    /// The sample, highest bit first.
    pub dacdat: Signal<Out, Bit>,
}

/// The codec's control pins.
#[derive(LogicInterface, Default)]
pub struct I2cPins {
    /// The clock.
    pub sclk: Signal<Out, Bit>,
    /// Pull the data line low; otherwise leave it floating.
    pub sda_low: Signal<Out, Bit>,
    /// The level of the data line.
    pub sda: Signal<In, Bit>,
}

/// Plays a sound on request, from the next sample on, and shifts its samples out to the codec.
#[derive(LogicBlock, Default)]
pub struct Audio {
    /// The fabric clock.
    pub clock: Signal<In, Clock>,
    /// Silences the sound and sets the codec up again.
    pub reset: Signal<In, Bit>,
    /// High for a cycle to play `effect`.
    pub start: Signal<In, Bit>,
    /// A value of the `SOUND` register.
    pub effect: Signal<In, Bits<EFFECT_BITS>>,
    /// The codec acknowledged its whole set-up.
    pub ready: Signal<Out, Bit>,
    /// A sound is playing or about to.
    pub sounding: Signal<Out, Bit>,
    /// To the codec.
    pub aud: AudioPins,
    /// To the codec.
    pub i2c: I2cPins,
    setup: CodecSetup,
    synth: Synthesiser,
    /// The cycle within a sample. Its bits are the codec's clocks.
    cycle: DFF<Bits<CYCLE_BITS>>,
    requested: DFF<Bit>,
    requested_effect: DFF<Bits<EFFECT_BITS>>,
    shift_register: DFF<Bits<SAMPLE_BITS>>,
    sample_sent: Signal<Local, Bit>,
}

impl Logic for Audio {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, cycle, requested, requested_effect, shift_register);
        clock!(self, clock, setup, synth);
        self.setup.reset.next = self.reset.val();
        self.setup.sda.next = self.i2c.sda.val();
        connect!(setup => i2c: sclk, sda_low);
        self.ready.next = self.setup.ready.val();

        // The synthesiser moves on only once both channels have loaded its sample.
        self.cycle.d.next = self.cycle.q.val() + 1;
        self.sample_sent.next = self.cycle.q.val() == 0;
        self.synth.advance.next = self.sample_sent.val();
        self.synth.start.next = self.sample_sent.val() && self.requested.q.val();
        self.synth.effect.next = self.requested_effect.q.val();
        if self.cycle.q.val() == 0 {
            self.requested.d.next = false;
        }
        if self.start.val() {
            self.requested.d.next = true;
            self.requested_effect.d.next = self.effect.val();
        }
        if self.reset.val() {
            self.requested.d.next = true;
            self.requested_effect.d.next = 0.into();
        }
        self.sounding.next = self.synth.sounding.val()
            || (self.requested.q.val() && self.requested_effect.q.val().any());

        if self.cycle.q.val().get_bits::<9>(0).all() {
            self.shift_register.d.next = self.synth.sample.val();
        } else if self.cycle.q.val().get_bits::<4>(0).all() {
            self.shift_register.d.next = self.shift_register.q.val() << 1;
        }
        self.aud.xck.next = self.cycle.q.val().get_bit(1);
        self.aud.bclk.next = self.cycle.q.val().get_bit(3);
        self.aud.daclrck.next = self.cycle.q.val().get_bit(9);
        self.aud.dacdat.next = self.shift_register.q.val().get_bit(15);
    }
}
