//! The accelerator's page: the move scorer and the search unit.
//!
//! A *spot* is `row * 16 + column`. Signed numbers have an offset added, so that the fabric needs
//! only unsigned arithmetic.

/// Added to a score to make its 14 bits.
pub const SCORE_OFFSET: i32 = 8192;
/// Added to a depth to make its 10 bits.
pub const DEPTH_OFFSET: i32 = 512;
/// Added to a value to make its 10 bits.
pub const VALUE_OFFSET: i32 = 512;
/// Added to a bias to make its 12 bits.
pub const BIAS_OFFSET: i32 = 2048;
/// The spot that stands for none.
pub const NO_SPOT: u32 = 255;
/// A move score above all others: every move comes after it.
pub const ABOVE_ALL_MOVES: u32 = 127;

/// A word of [`SHAPES`].
pub const fn shape_word(own_value: i16, foe_value: i16, attack: u8, defence: u8) -> u32 {
    SHAPES_OWN_VALUE.put((own_value as i32 + VALUE_OFFSET) as u32)
        | SHAPES_FOE_VALUE.put((foe_value as i32 + VALUE_OFFSET) as u32)
        | SHAPES_ATTACK.put(attack as u32)
        | SHAPES_DEFENCE.put(defence as u32)
}

/// A word of [`BIASES`].
pub const fn bias_word(bias: i16) -> u32 {
    BIASES_VALUE.put((bias as i32 + BIAS_OFFSET) as u32)
}

crate::page! {
    "Accelerator" @ crate::ACCELERATOR_BASE,
    "The move scorer and the search unit. A spot is row x 16 + column, and a score has 8192 added. While the unit is busy it answers at once and refuses every write but `ABORT`; otherwise an access waits, for at most 23 cycles, for the work that it depends on.";

    UNIT @ 0x00 [1] Read "The unit's state, and the result of its last search." {
        UNIT_BUSY @ 0 [1] "It is clearing or searching.",
        UNIT_STOPPED @ 1 [1] "The budget or an abort ended the search, so it has no result.",
        UNIT_SCORE @ 2 [14] "The score for the side to move.",
        UNIT_BEST @ 16 [8] "The last move that raised alpha, or 255.",
        UNIT_REFUSED @ 24 [1] "A write was refused, or the design reset, since the last `RULES`.",
    }
    NODES @ 0x04 [1] Read "Stones played by the current or last search." {}
    SEARCH_CYCLES @ 0x08 [1] Read "Cycles spent searching since power-on, modulo 2^32." {}
    RULES @ 0x10 [1] Write "Empties the board and the hash table, and takes up newly loaded weights. Busy for a cycle a hash entry. Reset gives freestyle on 15x15." {
        RULES_SIZE @ 0 [4] "Points along a side.",
        RULES_EXACT @ 4 [1] "Six in a row do not win.",
    }
    FORGET @ 0x14 [1] Write "Empties the hash table. Busy for a cycle an entry." {}
    STEP @ 0x18 [1] Write "Plays a stone on an empty point or takes back the latest, then fills `REPORT` and `MOVES` for the side whose turn it is: blocks if the foe can make five, defences if it can make an open four, else all moves." {
        STEP_SPOT @ 0 [8] "Where.",
        STEP_WHITE @ 8 [1] "The stone is white.",
        STEP_LIFT @ 9 [1] "Take it back.",
    }
    QUERY @ 0x1C [1] Write "Fills `REPORT` and `MOVES` anew. The first move is the best whose score and spot, read as one number, are below those given." {
        QUERY_WHITE @ 0 [1] "White is to move.",
        QUERY_AFTER_SPOT @ 1 [8] "The spot to come after.",
        QUERY_AFTER_SCORE @ 9 [7] "The move score to come after; 127 starts from the best.",
        QUERY_FILTER @ 16 [3] "0 all, 1 fours, 2 defences, 3 blocks, 4 wins, 5 as for `STEP`.",
    }
    REPORT @ 0x20 [1] Read "The position as the side to move sees it." {
        REPORT_EVALUATION @ 0 [14] "The evaluation.",
        REPORT_OWN @ 16 [6] "What it can make, from the lowest bit: five, open four, four or more, four-three, double three, five on two points.",
        REPORT_FOE @ 24 [6] "What the other side could.",
    }
    MOVES @ 0x24 [2] Read "Four moves, best first, two to a word with the better in the low half." {
        MOVES_FOUR @ 0 [1] "It makes a four or more.",
        MOVES_SPOT @ 1 [8] "Where.",
        MOVES_SCORE @ 9 [7] "Its move score, or 0 if there are no more moves.",
        MOVES_NEXT @ 16 [16] "The same three fields for the next move.",
    }
    WINDOW @ 0x30 [1] Write "The window of the next search." {
        WINDOW_ALPHA @ 0 [14] "Alpha.",
        WINDOW_BETA @ 16 [14] "Beta, above alpha.",
    }
    BUDGET @ 0x34 [1] Write "The most stones that each search may play." {}
    START @ 0x38 [1] Write "Starts a search of the position." {
        START_DEPTH @ 0 [10] "Quarter plies, -128 to 255, plus 512.",
        START_PLY @ 16 [7] "Stones played since the root of the whole search.",
        START_WHITE @ 24 [1] "White is to move.",
    }
    ABORT @ 0x3C [1] Write "Makes the search play no more stones and take back those it has." {}
    SHAPES @ 0x800 [497] Write "The weights of each shape. Write `RULES` afterwards." {
        SHAPES_OWN_VALUE @ 0 [10] "Its value with its colour to move, plus 512.",
        SHAPES_FOE_VALUE @ 10 [10] "Its value with the other colour to move, plus 512.",
        SHAPES_ATTACK @ 20 [6] "Its share of its colour's move score, at least 1.",
        SHAPES_DEFENCE @ 26 [6] "Its share of the other colour's.",
    }
    BIASES @ 0x1000 [128] Write "What each threat state adds to the evaluation." {
        BIASES_VALUE @ 0 [12] "The bias, plus 2048.",
    }
}
