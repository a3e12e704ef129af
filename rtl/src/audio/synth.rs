//! The synthesiser. `gomoku_tunes::Sound::samples` is its model.

use gomoku_tunes::{ATTACK, Note, Sound, half_sine};

use super::{EFFECT_BITS, SAMPLE_BITS};
use crate::prelude::*;

/// Bits in the address of a note: its sound, and three for its place in the sound.
const NOTE_BITS: usize = EFFECT_BITS + 3;
const PHASE_BITS: usize = 16;
/// A note's length, in samples.
const LENGTH_BITS: usize = 16;
const ENVELOPE_BITS: usize = 20;
const DECAY_BITS: usize = 4;
/// The table holds the positive half of a sine.
const SINE_ADDRESS_BITS: usize = 7;
const SINE_BITS: usize = 7;

/// One property of every note, at `8 × sound + note`. Elsewhere it is 0, and a length of 0 is silence.
fn note_rom<const W: usize>(property: impl Fn(&Note) -> u16) -> LogicRom<Bits<W>, NOTE_BITS> {
    let mut words = [0; 1 << NOTE_BITS];
    for sound in Sound::ALL {
        for (index, note) in (8 * sound as usize..).zip(sound.notes()) {
            words[index] = property(note);
        }
    }
    LogicRom::new(words.map(|word| bits(word.into())))
}

/// Direct digital synthesis: a phase accumulator and a sine table, times an exponential envelope.
/// `sample` is ready 5 cycles after `advance` or `start`.
#[derive(LogicBlock)]
pub struct Synthesiser {
    pub clock: Signal<In, Clock>,
    /// Begins `effect` from its first sample.
    pub start: Signal<In, Bit>,
    pub effect: Signal<In, Bits<EFFECT_BITS>>,
    /// Moves on to the next sample.
    pub advance: Signal<In, Bit>,
    /// Two's complement.
    pub sample: Signal<Out, Bits<SAMPLE_BITS>>,
    pub sounding: Signal<Out, Bit>,
    phase_steps: LogicRom<Bits<PHASE_BITS>, NOTE_BITS>,
    decays: LogicRom<Bits<DECAY_BITS>, NOTE_BITS>,
    lengths: LogicRom<Bits<LENGTH_BITS>, NOTE_BITS>,
    sine: LogicRom<Bits<SINE_BITS>, SINE_ADDRESS_BITS>,
    note: DFF<Bits<NOTE_BITS>>,
    elapsed: DFF<Bits<LENGTH_BITS>>,
    phase: DFF<Bits<PHASE_BITS>>,
    envelope: DFF<Bits<ENVELOPE_BITS>>,
    decay_step: DFF<Bits<ENVELOPE_BITS>>,
    length: DFF<Bits<LENGTH_BITS>>,
    amplitude: DFF<Bits<SINE_BITS>>,
    scaled: DFF<Bits<SAMPLE_BITS>>,
    signed_sample: DFF<Bits<SAMPLE_BITS>>,
    attack: Const<ENVELOPE_BITS, { ATTACK as u64 }>,
    note_ends: Signal<Local, Bit>,
    product: Signal<Local, Product>,
}

impl Default for Synthesiser {
    fn default() -> Self {
        crate::block!(Self {
            phase_steps: note_rom(|note| note.step),
            decays: note_rom(|note| note.decay.into()),
            lengths: note_rom(|note| note.samples),
            sine: LogicRom::new((0..128).map(|index| bits(half_sine(index).into())));
            clock, start, effect, advance, sample, sounding, note, elapsed, phase, envelope, decay_step, length,
            amplitude, scaled, signed_sample, note_ends, product, attack
        })
    }
}

impl Logic for Synthesiser {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, note, elapsed, phase, envelope);
        clock!(self, clock, decay_step, length, amplitude, scaled, signed_sample);
        self.phase_steps.address.next = self.note.q.val();
        self.decays.address.next = self.note.q.val();
        self.lengths.address.next = self.note.q.val();
        self.length.d.next = self.lengths.data.val();
        self.decay_step.d.next = self.envelope.q.val() >> self.decays.data.val();
        self.sounding.next = self.length.q.val().any();

        self.note_ends.next = false;
        if self.advance.val() && self.length.q.val().any() {
            self.elapsed.d.next = self.elapsed.q.val() + 1;
            self.phase.d.next = self.phase.q.val() + self.phase_steps.data.val();
            self.envelope.d.next = self.envelope.q.val() - self.decay_step.q.val();
            self.note_ends.next = self.elapsed.q.val() == self.length.q.val();
        }
        if self.note_ends.val() || self.start.val() {
            self.note.d.next = self.note.q.val() + 1;
            self.elapsed.d.next = 1.into();
            self.phase.d.next = 0.into();
            self.envelope.d.next = self.attack.val();
        }
        if self.start.val() {
            self.note.d.next = bit_cast::<NOTE_BITS, _>(self.effect.val()) << 3;
        }

        // In silence the phase rests at 0, where the sine is 0.
        self.sine.address.next = self.phase.q.val().get_bits::<SINE_ADDRESS_BITS>(8);
        self.amplitude.d.next = self.sine.data.val();
        self.product.next = bit_cast::<FACTOR_BITS, _>(self.amplitude.q.val())
            * bit_cast::<FACTOR_BITS, _>(self.envelope.q.val() >> 8);
        self.scaled.d.next = self.product.val().get_bits::<SAMPLE_BITS>(5);
        self.signed_sample.d.next = self.scaled.q.val();
        if self.phase.q.val().get_bit(15) {
            self.signed_sample.d.next = 0 - self.scaled.q.val();
        }
        self.sample.next = self.signed_sample.q.val();
    }
}
