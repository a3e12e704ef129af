//! The sound block against a WM8731 model that sees only its pins.

use gomoku_bench::Model;
use gomoku_sim::designs;
use gomoku_tunes::Sound;

const NANOSECONDS_PER_CYCLE: u64 = 20;

/// The codec's control port.
#[derive(Default)]
struct I2cSlave {
    /// Register and value of each whole write.
    writes: Vec<(u32, u32)>,
    /// The byte of this number, counted from power-on, gets no acknowledgement.
    nack_byte: Option<usize>,
    bytes_seen: usize,
    /// The bits since the start condition, and whether they still make a valid write.
    transfer: Option<(Vec<bool>, bool)>,
    acknowledging: bool,
}

impl I2cSlave {
    /// Watches the bus until the block is ready, checking standard-mode I2C timing on the way.
    fn monitor(&mut self, model: &mut Model) {
        let [sclk, sda_low, sda, ready] =
            ["i2c_sclk", "i2c_sda_low", "i2c_sda", "ready"].map(|name| model.pin(name));
        let (mut was, mut clock_edge, mut data_edge) = ((true, true), 0, 0);
        for _ in 0..400_000 {
            let now = (model.is_high(sclk), !model.is_high(sda_low) && !self.acknowledging);
            let time = model.cycles() * NANOSECONDS_PER_CYCLE;
            if now.0 != was.0 {
                assert!(time - clock_edge >= 4700, "SCL is too fast");
                assert!(
                    time - data_edge >= if now.0 { 250 } else { 4000 },
                    "SDA moved too near SCL"
                );
                clock_edge = time;
                self.clock_edge(now.0, now.1);
            } else if now.1 != was.1 {
                data_edge = time;
                if now.0 {
                    assert!(time - clock_edge >= 4700, "a start or stop came too soon");
                    self.condition(now.1);
                }
            }
            was = now;
            model.set(sda, now.1);
            model.tick();
            if model.is_high(ready) {
                return assert!(
                    now == (true, true) && self.transfer.is_none(),
                    "the bus is not idle"
                );
            }
        }
        panic!("the set-up never ends");
    }

    fn clock_edge(&mut self, rising: bool, data: bool) {
        let (bits, valid) = self.transfer.as_mut().expect("a clock with no start");
        if rising {
            return bits.push(data);
        }
        self.acknowledging = false;
        if bits.len() % 9 == 8 {
            self.acknowledging = self.nack_byte != Some(self.bytes_seen);
            *valid &= self.acknowledging;
            self.bytes_seen += 1;
        }
    }

    fn condition(&mut self, stop: bool) {
        if !stop {
            return assert!(
                self.transfer.replace((Vec::new(), true)).is_none(),
                "a start inside a write"
            );
        }
        let (bits, valid) = self.transfer.take().expect("a stop with no start");
        assert_eq!(bits.len(), 3 * 9 + 1);
        let word = bits
            .chunks_exact(9)
            .flat_map(|byte| &byte[..8])
            .fold(0, |word, &bit| word << 1 | u32::from(bit));
        assert_eq!(word >> 16, 0x1a << 1, "not a write to the codec");
        self.writes.extend(valid.then_some((word >> 9 & 0x7f, word & 0x1ff)));
    }

    /// Checks that the writes leave the codec playing what [`capture`] decodes.
    fn assert_playing(&self) {
        const DEFAULTS: [u32; 10] = [0x97, 0x97, 0x79, 0x79, 0x0a, 0x08, 0x9f, 0x0a, 0, 0];
        let mut registers = DEFAULTS;
        for &(register, value) in &self.writes {
            assert!(
                registers[9] == 0 || !matches!(register, 7 | 8),
                "the format changed while active"
            );
            match register {
                15 => registers = DEFAULTS,
                _ => registers[register as usize] = value,
            }
        }
        assert_eq!(self.writes[0].0, 15, "the set-up starts with a reset");
        assert_eq!(registers[2] & 0x7f, 0x79, "0 dB");
        assert_eq!(registers[4] & 0x38, 0x10, "only the DAC reaches the outputs");
        assert_eq!(registers[5] & 0x08, 0, "not muted");
        assert_eq!(registers[6] & 0x98, 0, "the chip, the DAC and the outputs have power");
        assert_eq!(registers[7..], [1, 0, 1], "a left-justified 16-bit slave at 256 fs, active");
    }
}

/// Takes so many samples off the pins, checking the clocks and that both channels agree.
fn capture(model: &mut Model, samples: usize) -> Vec<i16> {
    let [xck, bclk, lrck, data] =
        ["aud_xck", "aud_bclk", "aud_daclrck", "aud_dacdat"].map(|name| model.pin(name));
    let mut bits = Vec::new();
    let mut master_clocks = 0;
    for _ in 0..(samples + 2) * 1024 {
        let before = [xck, bclk, lrck, data].map(|pin| model.is_high(pin));
        model.tick();
        master_clocks += usize::from(model.is_high(xck) && !before[0]);
        if model.is_high(bclk) && !before[1] {
            assert_eq!(
                [model.is_high(lrck), model.is_high(data)],
                before[2..],
                "a pin moved as BCLK rose"
            );
            bits.push((before[2], before[3]));
        }
    }
    assert_eq!(master_clocks, (samples + 2) * 256);
    let words = bits.chunk_by(|a, b| a.0 == b.0).skip(1).skip_while(|word| !word[0].0);
    let words: Vec<_> =
        words.take(2 * samples).inspect(|word| assert_eq!(word.len(), 32)).collect();
    let value = |word: &[(bool, bool)]| {
        word[..16].iter().fold(0, |value, bit| value << 1 | i16::from(bit.1))
    };
    words
        .chunks(2)
        .inspect(|pair| assert_eq!(value(pair[0]), value(pair[1])))
        .map(|pair| value(pair[0]))
        .collect()
}

/// Starts a sound and returns the next samples, from the last silent one.
fn play(model: &mut Model, sound: Sound, samples: usize) -> Vec<i16> {
    model.drive("effect", sound as u8);
    model.pulse("start");
    assert!(model.is_high(model.pin("sounding")));
    let captured = capture(model, samples + 3);
    let first = captured.iter().position(|&sample| sample != 0).expect("silence");
    captured[first.saturating_sub(1)..][..samples].to_vec()
}

#[test]
fn the_codec_is_set_up_even_if_it_first_refuses_a_byte() {
    for nack_byte in [None, Some(0), Some(7), Some(26)] {
        let mut model = Model::new(&designs::AUDIO)
            .recording("i2c", nack_byte.map_or(0, |byte| byte as u64 + 1));
        let mut codec = I2cSlave { nack_byte, ..I2cSlave::default() };
        codec.monitor(&mut model);
        codec.assert_playing();
        assert_eq!(codec.writes.len(), 9 + nack_byte.unwrap_or(0) / 3);
    }
}

#[test]
fn reset_silences_the_sound_and_sets_the_codec_up_again() {
    let mut model = Model::new(&designs::AUDIO).recording("audio-reset", 0);
    I2cSlave::default().monitor(&mut model);
    play(&mut model, Sound::End, 10);
    model.pulse("reset");
    let mut codec = I2cSlave::default();
    codec.monitor(&mut model);
    codec.assert_playing();
    assert_eq!(capture(&mut model, 10), [0; 10]);
}

fn assert_whole_sound(sound: Sound) {
    let mut model = Model::new(&designs::AUDIO);
    assert_eq!(capture(&mut model, 4), [0; 4]);
    let mut expected = sound.samples();
    expected.extend([0; 50]);
    let captured = play(&mut model, sound, expected.len());
    let wrong = captured.iter().zip(&expected).position(|(a, b)| a != b);
    assert_eq!(wrong, None, "the first wrong sample of {sound:?}");
    assert!(!model.is_high(model.pin("sounding")));
}

#[test]
fn the_stone_sound_and_the_start_of_the_others_equal_the_model() {
    assert_whole_sound(Sound::Stone);
    for sound in [Sound::Turn, Sound::End] {
        assert_eq!(play(&mut Model::new(&designs::AUDIO), sound, 300), sound.samples()[..300]);
    }
}

#[test]
#[ignore = "simulates 90 million cycles"]
fn every_sound_equals_the_model_to_its_end() {
    Sound::ALL.into_iter().for_each(assert_whole_sound);
}
