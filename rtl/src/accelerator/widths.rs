//! The widths of the accelerator's signals, in bits.

use super::schedule::{BANK_ROWS, BANKS, LINE_POINTS};

/// A score or an evaluation, with its offset.
pub const SCORE_W: usize = 14;
/// A sum or a difference of two scores.
pub const WIDE_SCORE_W: usize = SCORE_W + 1;
/// A depth in quarter plies, with its offset.
pub const DEPTH_W: usize = 10;
/// A depth in the transposition table, which is never negative.
pub const STORED_DEPTH_W: usize = 8;
/// A number of stones from a root.
pub const PLY_W: usize = 7;
/// What a move takes off the depth.
pub const COST_W: usize = 5;
/// A number of moves in one node.
pub const MOVE_COUNT_W: usize = 8;
/// A move's score from the policy.
pub const MOVE_SCORE_W: usize = 7;
/// The same with a bit more, for a carry or to break a tie.
pub const WIDE_MOVE_SCORE_W: usize = MOVE_SCORE_W + 1;
/// A row, a column or the board's size.
pub const COORDINATE_W: usize = 4;
/// A spot: row x 16 + column.
pub const SPOT_W: usize = 2 * COORDINATE_W;
/// A spot and a colour.
pub const STONE_W: usize = SPOT_W + 1;
/// A context's number, or a node's id among those of its level.
pub const CONTEXT_W: usize = 3;
/// A flag for each such number.
pub const CONTEXT_SET_W: usize = 1 << CONTEXT_W;
/// A context and a version.
pub const VERSION_ADDRESS_W: usize = CONTEXT_W + 1;
/// A cycle of a slot, and so one of a command's four lines or a quarter of the board.
pub const CYCLE_W: usize = 2;
/// A level and an id.
pub const FRAME_ADDRESS_W: usize = PLY_W + CONTEXT_W;
/// A bank's number, or a point among a line's eleven.
pub const BANK_W: usize = 4;
/// A point's address in its bank.
pub const BANK_ADDRESS_W: usize = 5;
/// A context and such an address.
pub const POINT_ADDRESS_W: usize = CONTEXT_W + BANK_ADDRESS_W;
/// The longest line of the board.
pub const LINE_W: usize = 15;
/// A line centred on a stone: ten points to either side.
pub const CENTRED_W: usize = 21;
/// A line pattern.
pub const PATTERN_W: usize = 4;
/// A point's four patterns.
pub const POINT_PATTERNS_W: usize = 4 * PATTERN_W;
/// A shape, which stands for four patterns.
pub const SHAPE_W: usize = 9;
/// One point's contribution to an NNUE channel.
pub const CHANNEL_W: usize = 5;
/// That channel's accumulator.
pub const SUM_W: usize = 13;
/// One point's value from the shape table.
pub const VALUE_W: usize = 11;
/// Its accumulator.
pub const VALUE_SUM_W: usize = 19;
/// A point's value with each colour to move.
pub const VALUES_W: usize = 2 * VALUE_W;
/// Its five kinds of threat, for each colour.
pub const THREAT_FLAGS_W: usize = 10;
/// An input, a weight or a unit of the hidden layer.
pub const BYTE_W: usize = 8;
/// The sum of four of those.
pub const FOUR_BYTES_W: usize = BYTE_W + 2;
/// The product of two.
pub const BYTE_PRODUCT_W: usize = 2 * BYTE_W;
/// The sum of four products.
pub const FOUR_PRODUCTS_W: usize = BYTE_PRODUCT_W + 2;
/// A hidden unit's bias.
pub const HIDDEN_BIAS_W: usize = 16;
/// A hidden unit's sum.
pub const UNIT_SUM_W: usize = 21;
/// A word of the bus.
pub const BUS_W: usize = 32;
/// A word's address in the page.
pub const PAGE_ADDRESS_W: usize = 15;
/// A word's address in one of the page's tables.
pub const TABLE_ADDRESS_W: usize = 11;
/// A flag for each of the points that a stone changes on one line.
pub const POINTS_W: usize = LINE_POINTS;
/// Their patterns, side by side.
pub const PATTERNS_W: usize = LINE_POINTS * PATTERN_W;
/// A vicinity's policy weight.
pub const POLICY_WEIGHT_W: usize = 5;
/// The sum of a point's four.
pub const VICINITY_SUM_W: usize = POLICY_WEIGHT_W + 2;
/// A vicinity's weights, with black to move and with white.
pub const VICINITY_W: usize = 2 * POLICY_WEIGHT_W;
/// Those of a line's points, which are looked up in pairs.
pub const VICINITIES_W: usize = LINE_POINTS.next_multiple_of(2) * VICINITY_W;
/// All sixteen channels of a point.
pub const CHANNELS_W: usize = 16 * CHANNEL_W;
/// The move scores of a bank's rows, side by side.
pub const ROW_SCORES_W: usize = BANK_ROWS * MOVE_SCORE_W;
/// A flag for each point of a quarter of the board, by row and then by bank.
pub const QUARTER_W: usize = BANK_ROWS * BANKS;
/// One side's eight inputs to the hidden layer.
pub const VIEW_W: usize = 8 * BYTE_W;
