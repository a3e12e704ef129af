//! The console's sounds. Each is a few decaying sine notes; the tables here become the hardware's
//! ROMs, and [`Sound::samples`] is the model that its sample stream must equal.

use gomoku_registers::system::{SOUND, SOUND_EFFECT};
use gomoku_registers::{Bus, BusError, CLOCK_HZ};

/// Samples a second: the codec's clock is a quarter of the fabric's, and 256 times this.
pub const SAMPLE_HZ: u32 = CLOCK_HZ / 1024;

/// The envelope at which a note starts, of 20 bits.
pub const ATTACK: u32 = (1 << 20) - 1;

/// A sound effect. The numbers are those of the `SOUND` register.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sound {
    /// A stone is put down: a click and a knock.
    Stone = 1,
    /// It is the person's turn: two rising chimes.
    Turn = 2,
    /// The game is won or drawn: a rising major arpeggio.
    End = 3,
    /// The game is lost: a falling minor one.
    Loss = 4,
}

/// A sine wave that dies away.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Note {
    /// What each sample adds to a 16-bit phase.
    pub step: u16,
    /// Each sample takes `envelope >> decay` from the envelope.
    pub decay: u8,
    /// How long it lasts.
    pub samples: u16,
}

const fn note(hertz: u32, decay: u8, milliseconds: u32) -> Note {
    Note {
        step: (hertz * 65536 / SAMPLE_HZ) as u16,
        decay,
        samples: (milliseconds * SAMPLE_HZ / 1000) as u16,
    }
}

/// The value of a sine's positive half at `index` of 128, from 0 to 127.
pub fn half_sine(index: u8) -> u8 {
    ((f64::from(index) * std::f64::consts::PI / 128.0).sin() * 127.0).round() as u8
}

impl Sound {
    /// Every sound.
    pub const ALL: [Self; 4] = [Self::Stone, Self::Turn, Self::End, Self::Loss];

    /// Its notes in order, at most four.
    pub const fn notes(self) -> &'static [Note] {
        match self {
            Self::Stone => const { &[note(2300, 6, 3), note(760, 9, 60)] },
            Self::Turn => const { &[note(659, 11, 110), note(880, 12, 420)] },
            Self::End => {
                const {
                    &[
                        note(523, 11, 130),
                        note(659, 11, 130),
                        note(784, 11, 130),
                        note(1047, 13, 900),
                    ]
                }
            }
            Self::Loss => const { &[note(392, 12, 220), note(311, 12, 220), note(262, 13, 900)] },
        }
    }

    /// The samples that the hardware sends to the codec, at [`SAMPLE_HZ`].
    pub fn samples(self) -> Vec<i16> {
        let mut samples = Vec::new();
        for note in self.notes() {
            let (mut phase, mut envelope) = (0u16, ATTACK);
            for _ in 0..note.samples {
                let amplitude = ((u32::from(half_sine((phase >> 8) as u8 & 127)) * (envelope >> 8))
                    >> 5) as i16;
                samples.push(if phase < 0x8000 { amplitude } else { -amplitude });
                phase = phase.wrapping_add(note.step);
                envelope -= envelope >> note.decay;
            }
        }
        samples
    }

    /// Starts the sound on the board's line output.
    pub fn play(self, bus: &dyn Bus) -> Result<(), BusError> {
        bus.write(SOUND.address, SOUND_EFFECT.put(self as u32))
    }
}
