//! The system page: identity, keys and switches, sound.

/// What [`IDENTITY`] reads: "GMKU".
pub const IDENTITY_VALUE: u32 = u32::from_be_bytes(*b"GMKU");

/// What [`VERSION`] reads. It rises whenever a driver and an older bitstream would disagree.
pub const VERSION_VALUE: u32 = 5;

/// The unit of [`ACCELERATOR_CLOCK`].
pub const CLOCK_UNIT_HZ: u32 = 100_000;

/// Cycles of the board's clock in one measurement of [`ACCELERATOR_CLOCK`]: 80 µs.
pub const CLOCK_GATE_CYCLES: u32 = 4000;

crate::page! {
    "System" @ 0, "Bring-up, the board's own keys and displays, and sound.";

    IDENTITY @ 0x00 [1] Read "The letters `GMKU`, 0x474D4B55." {}
    VERSION @ 0x04 [1] Read "The version of this register map." {}
    SCRATCH @ 0x08 [1] ReadWrite "Keeps what is written; 0 after reset." {}
    STATUS @ 0x0C [1] Read "The health of the design." {
        STATUS_TIMED_OUT @ 0 [1] "A page has failed to answer since reset.",
        STATUS_CODEC_READY @ 1 [1] "The audio codec acknowledged its whole set-up.",
        STATUS_SOUNDING @ 2 [1] "A sound is playing.",
    }
    KEYS @ 0x10 [1] Read "The keys and switches. Compare a count with its last value to find every press; reading changes nothing." {
        KEYS_HELD @ 0 [4] "1 for each of KEY0 to KEY3 that is down.",
        KEYS_SWITCHES @ 4 [10] "1 for each of SW0 to SW9 that is up.",
        KEYS_PRESSES @ 16 [16] "Four bits a key, KEY0 lowest: its presses, modulo 16.",
    }
    DIGITS @ 0x14 [1] ReadWrite "What the seven-segment displays show." {
        DIGITS_VALUE @ 0 [24] "A hexadecimal digit for each display, HEX0 lowest.",
        DIGITS_LIT @ 24 [6] "1 for each display to light. With none lit they spell `PLAY 5`.",
    }
    SOUND @ 0x18 [1] Write "Starts a sound, cutting short the one that is playing." {
        SOUND_EFFECT @ 0 [3] "0 silence, 1 stone, 2 turn, 3 win or draw, 4 loss.",
    }
    ACCELERATOR_CLOCK @ 0x1C [1] Read "The accelerator's clock, counted against the board's 50 MHz every 80 µs." {
        ACCELERATOR_CLOCK_RATE @ 0 [11] "In units of 100 kHz, give or take one; 0 if it has stopped.",
    }
}
