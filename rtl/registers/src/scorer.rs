//! The registers of the move scorer's component. They are no part of `gomoku_core`.

/// What [`SCORER_IDENTITY`] reads: "GMSC".
pub const IDENTITY_VALUE: u32 = u32::from_be_bytes(*b"GMSC");

crate::page! {
    "Move scorer" @ 0,
    "Write the stones to `SCORER_POINTS`, write `SCORER_START`, wait until `SCORER_DONE` is set, and read `SCORER_MOVES`. A point is row × 16 + column, each 0 to 14. Words that are not listed read 0.";

    SCORER_IDENTITY @ 0x00 [1] Read "The letters `GMSC`, 0x474D5343." {}
    SCORER_START @ 0x04 [1] Write "Scores every empty point, in about 310 cycles, and clears `SCORER_DONE`. Write it only while the scorer is not busy." {
        SCORER_FOR_WHITE @ 0 [1] "White is to move.",
    }
    SCORER_STATUS @ 0x08 [1] ReadWrite "Write 1 to `SCORER_DONE` to clear it." {
        SCORER_BUSY @ 0 [1] "It is scoring.",
        SCORER_DONE @ 1 [1] "It has finished; 0 after reset.",
    }
    SCORER_INTERRUPT @ 0x0C [1] ReadWrite "The interrupt's mask; 0 after reset." {
        SCORER_ENABLE @ 0 [1] "The interrupt is high while `SCORER_DONE` is set.",
    }
    SCORER_MOVES @ 0x20 [8] Read "The best moves, best first. Of equal ones the lower point comes first." {
        SCORER_POINT @ 0 [8] "The point.",
        SCORER_SCORE @ 8 [24] "Its score, or 0 if there are no more moves.",
    }
    SCORER_POINTS @ 0x400 [256] Write "The board, by point. It is empty at power-on, and a reset leaves it as it is." {
        SCORER_STONE @ 0 [1] "A stone lies here.",
        SCORER_WHITE @ 1 [1] "It is white.",
    }
}
