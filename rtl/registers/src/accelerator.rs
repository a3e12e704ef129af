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
/// Added to a shape's part of an NNUE channel to make its 6 bits.
pub const LANE_OFFSET: i32 = 32;
/// Added to a vicinity's weight to make its 5 bits.
pub const VICINITY_OFFSET: i32 = 16;
/// Added to a weight of the hidden or the output layer to make its 8 bits.
pub const WEIGHT_OFFSET: i32 = 128;
/// Added to a hidden unit's bias to make its 16 bits.
pub const HIDDEN_BIAS_OFFSET: i32 = 32768;
/// The word of [`VICINITIES`] at which those on a diagonal start.
pub const DIAGONAL_VICINITIES: u32 = 1024;
/// The first row of [`MARGINS`] and [`LIMITS`] for a node that faces an open three.
pub const THREATENED_ROWS: u32 = 32;
/// The first for the root.
pub const ROOT_ROWS: u32 = 64;
/// The spot that stands for none.
pub const NO_SPOT: u32 = 255;
/// A move score above all others: every move comes after it.
pub const ABOVE_ALL_MOVES: u32 = 127;

/// The first of a shape's words of [`SHAPES`].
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
    "The move scorer and the search unit. A spot is row x 16 + column, and a score has 8192 added. While the unit is busy it answers at once and refuses every write but `ABORT`; otherwise an access waits, for at most 33 cycles, for the last `STEP` or `QUERY`. It powers up with no weights and no margins.";

    UNIT @ 0x00 [1] Read "The unit's state, and the result of its last search." {
        UNIT_BUSY @ 0 [1] "It is clearing or searching.",
        UNIT_STOPPED @ 1 [1] "The budget or an abort ended the search, so it has no result.",
        UNIT_SCORE @ 2 [14] "The score for the side to move.",
        UNIT_BEST @ 16 [8] "The last move that raised alpha, or 255.",
        UNIT_REFUSED @ 24 [1] "A write was refused, or the design reset, since the last `RULES`.",
        UNIT_FOUR @ 25 [1] "That move makes a four.",
    }
    NODES @ 0x04 [1] Read "Stones played by the current or last search, but for those of its VCF searches." {}
    SEARCH_CYCLES @ 0x08 [1] Read "Cycles spent searching since power-on, modulo 2^32." {}
    DIGEST @ 0x0C [1] Read "For each evaluation of that search in turn: rotate left by one, and add its low 13 bits." {}
    RULES @ 0x10 [1] Write "Empties the board and the transposition table, and takes up newly loaded weights. Busy for 21,504 cycles. Reset gives freestyle on 15x15." {
        RULES_SIZE @ 0 [4] "Points along a side.",
        RULES_EXACT @ 4 [1] "Six in a row do not win.",
        RULES_RENJU @ 5 [1] "Black may not make six, two fours or two open threes. A win or a loss may then be false.",
    }
    FORGET @ 0x14 [1] Write "Empties the transposition table. Busy for a cycle a pair of entries." {
        FORGET_CORNER @ 0 [1] "Only the 16 pairs that a self-check uses.",
        FORGET_AGE @ 1 [1] "A new generation begins: the entries that stay are the first to be replaced.",
    }
    STEP @ 0x18 [1] Write "Plays a stone on an empty point, or takes back the latest." {
        STEP_SPOT @ 0 [8] "Where.",
        STEP_WHITE @ 8 [1] "The stone is white.",
        STEP_LIFT @ 9 [1] "Take it back.",
    }
    QUERY @ 0x1C [1] Write "Fills `REPORT` and `MOVES` anew. The move is the best whose score and spot, read as one number, are below those given." {
        QUERY_WHITE @ 0 [1] "White is to move.",
        QUERY_AFTER_SPOT @ 1 [8] "The spot to come after.",
        QUERY_AFTER_SCORE @ 9 [7] "The move score to come after; 127 starts from the best.",
        QUERY_FILTER @ 16 [3] "0 all, 1 fours, 2 defences, 3 blocks, 4 wins, 5 linked fours.",
    }
    REPORT @ 0x20 [1] Read "The position as the side to move sees it." {
        REPORT_EVALUATION @ 0 [14] "The evaluation.",
        REPORT_OWN @ 16 [6] "What it can make, from the lowest bit: five, open four, four or more, four-three, double three, five on two points.",
        REPORT_FOE @ 24 [6] "What the other side could.",
    }
    MOVES @ 0x24 [1] Read "The selected move, and the transposition table's." {
        MOVES_FOUR @ 0 [1] "It makes a four or more.",
        MOVES_SPOT @ 1 [8] "Where.",
        MOVES_SCORE @ 9 [7] "Its move score, or 0 if there are no more moves.",
        MOVES_RECALLED @ 16 [8] "The spot that the transposition table has for the position, or 255.",
    }
    WINDOW @ 0x30 [1] Write "The window of the next search." {
        WINDOW_ALPHA @ 0 [14] "Alpha.",
        WINDOW_BETA @ 16 [14] "Beta, above alpha.",
    }
    BUDGET @ 0x34 [1] Write "The most stones that each search may play." {}
    START @ 0x38 [1] Write "Starts a search of the position." {
        START_DEPTH @ 0 [10] "Quarter plies, 0 to 255, plus 512.",
        START_PLY @ 10 [7] "Stones played since the root of the whole search.",
        START_WHITE @ 17 [1] "White is to move.",
        START_SPOT @ 18 [8] "The move that the next three are about.",
        START_FOUR @ 26 [1] "It makes a four.",
        START_FIRST @ 27 [1] "Try it first.",
        START_AFTER @ 28 [1] "The position is the root, and that move has been searched.",
        START_REHEARSAL @ 29 [1] "A self-check: use only the first 16 pairs.",
    }
    ABORT @ 0x3C [1] Write "Makes the search play no more stones and take back those it has." {}
    COSTS @ 0x40 [1] Write "Depth in quarter plies." {
        COSTS_QUIET @ 0 [5] "What a move costs.",
        COSTS_FOUR @ 5 [5] "What a four does.",
        COSTS_DEFENCE @ 10 [5] "What an answer to an open three does.",
        COSTS_STALLING @ 15 [5] "What a four does that only puts off that answer.",
        COSTS_RELIEF @ 20 [5] "Reduction spared on the principal variation.",
    }
    PATIENCE @ 0x44 [1] Write "Two limits on the moves of a node." {
        PATIENCE_LOSING @ 0 [8] "Moves tried before a node in which all lose is taken for lost.",
        PATIENCE_VCF_STEPS @ 8 [8] "Fours that a VCF search may try. With 0 there is none.",
    }
    SHAPES @ 0x2000 [1988] Write "Four words for each shape. The first has these fields. The others, lowest first, are 16 parts of 6 bits, plus 32: of its own colour's NNUE channels, then of the other's. Write `RULES` after any weights." {
        SHAPES_OWN_VALUE @ 0 [10] "Its value with its colour to move, plus 512.",
        SHAPES_FOE_VALUE @ 10 [10] "Its value with the other colour to move, plus 512.",
        SHAPES_ATTACK @ 20 [6] "Its share of its colour's move score, at least 1.",
        SHAPES_DEFENCE @ 26 [6] "Its share of the other colour's.",
    }
    VICINITIES @ 0x4000 [1844] Write "By a vicinity's number as black sees it: 820 on a row or a column, and from word 1024 those on a diagonal." {
        VICINITIES_BLACK @ 0 [5] "What it adds to black's move score, plus 16.",
        VICINITIES_WHITE @ 5 [5] "What it adds to white's.",
    }
    HIDDEN @ 0x6000 [64] Write "Four words for each hidden unit: a byte for each input, plus 128." {}
    HIDDEN_BIASES @ 0x8000 [2048] Write "Eight words for each threat state, with black to move and then with white: 16 bits for each hidden unit, plus 32768." {}
    OUTPUTS @ 0xA000 [4] Write "A byte for each hidden unit: its weight in the evaluation, plus 128." {}
    BIASES @ 0xC000 [256] Write "What each threat state adds to the evaluation, likewise." {
        BIASES_VALUE @ 0 [12] "The bias, plus 2048.",
    }
    MARGINS @ 0xE000 [96] Write "Three sets of 32 rows, by depth in plies: for a quiet node, one that faces an open three, and the root." {
        MARGINS_FUTILITY @ 0 [14] "The reverse futility margin, above beta.",
        MARGINS_RAZOR @ 16 [14] "The razoring margin, below alpha.",
    }
    LIMITS @ 0x10000 [96] Write "The same rows." {
        LIMITS_MOVES @ 0 [8] "Moves to try.",
        LIMITS_GAP @ 8 [7] "How far below the best a move's score may be.",
    }
    LATE_REDUCTIONS @ 0x12000 [1024] Write "Quarter plies, up to 255: 32 words for each row, by the moves tried before." {}
    GAP_REDUCTIONS @ 0x14000 [128] Write "Further quarter plies, by how far below the best the move's score is." {}
}
