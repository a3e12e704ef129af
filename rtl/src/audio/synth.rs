//! The synthesiser. `gomoku_tunes::Sound::samples` is its model.

use gomoku_tunes::{ATTACK, Note, Sound, half_sine};

use super::EFFECT_BITS;
use crate::memory::LogicRom;
use crate::prelude::*;
use crate::table::constant;

/// Bits in the address of a note: its sound, and three for its place in the sound.
const NOTE_BITS: usize = EFFECT_BITS + 3;

/// One property of every note, at `8 × sound + note`. Elsewhere it is 0, and no samples means silence.
fn note_rom<const W: usize>(property: impl Fn(&Note) -> u16) -> LogicRom<Bits<W>, NOTE_BITS> {
    let mut words = [0; 1 << NOTE_BITS];
    for sound in Sound::ALL {
        for (index, note) in (8 * sound as usize..).zip(sound.notes()) {
            words[index] = property(note);
        }
    }
    LogicRom::new(words.map(|word| bits(word.into())))
}

/// Plays decaying sine notes. `sample` is ready 5 cycles after `advance` or `start`.
#[derive(LogicBlock)]
pub struct Synthesiser {
    pub clock: Signal<In, Clock>,
    /// Begins `effect` from its first sample.
    pub start: Signal<In, Bit>,
    pub effect: Signal<In, Bits<EFFECT_BITS>>,
    /// Moves on to the next sample.
    pub advance: Signal<In, Bit>,
    /// Two's complement.
    pub sample: Signal<Out, Bits<16>>,
    pub sounding: Signal<Out, Bit>,
    steps: LogicRom<Bits<16>, NOTE_BITS>,
    decays: LogicRom<Bits<4>, NOTE_BITS>,
    lengths: LogicRom<Bits<16>, NOTE_BITS>,
    sine: LogicRom<Bits<7>, 7>,
    note: DFF<Bits<NOTE_BITS>>,
    played: DFF<Bits<16>>,
    phase: DFF<Bits<16>>,
    loudness: DFF<Bits<20>>,
    loss: DFF<Bits<20>>,
    length: DFF<Bits<16>>,
    height: DFF<Bits<7>>,
    scaled: DFF<Bits<16>>,
    level: DFF<Bits<16>>,
    attack: Constant<Bits<20>>,
    note_ends: Signal<Local, Bit>,
    product: Signal<Local, Bits<32>>,
}

impl Default for Synthesiser {
    fn default() -> Self {
        crate::block!(Self {
            steps: note_rom(|note| note.step),
            decays: note_rom(|note| note.decay.into()),
            lengths: note_rom(|note| note.samples),
            sine: LogicRom::new((0..128).map(|index| bits(half_sine(index).into()))),
            attack: constant(ATTACK);
            clock, start, effect, advance, sample, sounding, note, played, phase, loudness, loss, length,
            height, scaled, level, note_ends, product
        })
    }
}

impl Logic for Synthesiser {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, note, played, phase, loudness);
        clock!(self, clock, loss, length, height, scaled, level);
        self.steps.address.next = self.note.q.val();
        self.decays.address.next = self.note.q.val();
        self.lengths.address.next = self.note.q.val();
        self.length.d.next = self.lengths.data.val();
        self.loss.d.next = self.loudness.q.val() >> self.decays.data.val();
        self.sounding.next = self.length.q.val().any();

        self.note_ends.next = false;
        if self.advance.val() && self.length.q.val().any() {
            self.played.d.next = self.played.q.val() + 1;
            self.phase.d.next = self.phase.q.val() + self.steps.data.val();
            self.loudness.d.next = self.loudness.q.val() - self.loss.q.val();
            self.note_ends.next = self.played.q.val() == self.length.q.val();
        }
        if self.note_ends.val() || self.start.val() {
            self.note.d.next = self.note.q.val() + 1;
            self.played.d.next = 1.into();
            self.phase.d.next = 0.into();
            self.loudness.d.next = self.attack.val();
        }
        if self.start.val() {
            self.note.d.next = bit_cast::<NOTE_BITS, EFFECT_BITS>(self.effect.val()) << 3;
        }

        // In silence the phase rests at 0, where the sine is 0.
        self.sine.address.next = self.phase.q.val().get_bits::<7>(8);
        self.height.d.next = self.sine.data.val();
        self.product.next = bit_cast::<16, 7>(self.height.q.val())
            * bit_cast::<16, 12>(self.loudness.q.val().get_bits::<12>(8));
        self.scaled.d.next = self.product.val().get_bits::<16>(5);
        self.level.d.next = self.scaled.q.val();
        if self.phase.q.val().get_bit(15) {
            self.level.d.next = bits::<16>(0) - self.scaled.q.val();
        }
        self.sample.next = self.level.q.val();
    }
}
