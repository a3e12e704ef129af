//! The accelerator's idea at a small size: logic scores all the windows of a point at once.
//!
//! A move's score is 1, plus the worth of each of the 20 windows of five points that hold it. The rule
//! is freestyle, on 15x15. A score of 0x40000 or more makes five, and else one of 0x2000 or more
//! blocks a five.
//!
//! The board passes through two shift registers, a point a cycle. Neighbours on a row are 1 apart in
//! them, on a column 16, and on the diagonals 15 and 17, so the lines of the point in the middle are
//! fixed bits. No line wraps round an edge, because row 15 and column 15 count as both colours.

mod line_scorer;
pub mod model;
mod ranking;
pub mod values;
mod window_scorer;

use gomoku_registers::scorer::{SCORER_MOVES, SCORER_SCORE};
use gomoku_rtl::prelude::*;

use crate::{COORD_BITS, POINT_BITS, Point};
use line_scorer::LineScorer;
use ranking::Ranking;

/// How many moves it keeps.
pub const RANKS: usize = SCORER_MOVES.words as usize;
pub(crate) const RANK_BITS: usize = clog2(RANKS);
const SCORE_BITS: usize = width(SCORER_SCORE);
pub(crate) type Score = Bits<SCORE_BITS>;

/// From a point to the far end of its longest diagonal.
const REACH: usize = 4 * 17;
/// The points of the shift registers.
type Points = Bits<{ 2 * REACH + 1 }>;
/// From a point's address to its offer: the memory, the shift to the middle, and two sums.
const LATENCY: u64 = 1 + (REACH as u64 + 1) + 2;
const COUNT_BITS: usize = POINT_BITS + 1;

/// What is on a point.
#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
pub struct Content {
    /// It is not empty.
    pub stone: Bit,
    /// The stone's colour.
    pub white: Bit,
}

/// A move and its score, as in `SCORER_MOVES`.
#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
pub struct Move {
    /// Row × 16 + column.
    pub point: Point,
    /// 0 if there is no move.
    pub score: Score,
}

/// Holds a board, which is empty at power-on, and finds its eight best moves. It needs no reset.
#[derive(LogicBlock, Default)]
pub struct MoveScorer {
    /// The one clock.
    pub clock: Signal<In, Clock>,
    /// Writes `content` to `point` at the clock's edge. While `busy`, that may come too late to count.
    pub write: Signal<In, Bit>,
    /// Row × 16 + column, each 0 to 14.
    pub point: Signal<In, Point>,
    /// What to write.
    pub content: Signal<In, Content>,
    /// Starts the scoring, unless it is `busy`.
    pub start: Signal<In, Bit>,
    /// With `start`: white is to move.
    pub for_white: Signal<In, Bit>,
    /// High for the 311 cycles after `start`.
    pub busy: Signal<Out, Bit>,
    /// High in the first cycle after those.
    pub done: Signal<Out, Bit>,
    /// 0 is the best move. Of equal scores the lower point comes first.
    pub rank: Signal<In, Bits<RANK_BITS>>,
    /// The move of that rank, in the same cycle, while it is not `busy`. A score of 0 is no move.
    pub ranked: Signal<Out, Move>,
    board: Zeroed<BlockRam<Content, POINT_BITS>>,
    /// The row, and then the three steps of 15, 16 and 17.
    lines: [LineScorer; 4],
    ranking: Ranking,
    running: DFF<Bit>,
    finished: DFF<Bit>,
    white: DFF<Bit>,
    /// The point to read. It runs on past the board until the last point has been offered.
    count: DFF<Bits<COUNT_BITS>>,
    /// The point that has been read is on the board.
    on_board: DFF<Bit>,
    /// The latest points, newest lowest: 0 for the mover's stone, and off the board.
    not_own: DFF<Points>,
    /// The same for the opponent.
    not_foe: DFF<Points>,
    /// The point that the lines have scored is empty.
    empty: DFF<Bit>,
    score: DFF<Score>,
    latency: Const<POINT_BITS, LATENCY>,
    last_count: Const<COUNT_BITS, { 0xee + LATENCY }>,
    /// The point in the middle is. The lines rest otherwise, which also makes a simulation faster.
    is_empty: Signal<Local, Bit>,
    own: Signal<Local, Points>,
    foe: Signal<Local, Points>,
}

impl Logic for MoveScorer {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, board, ranking, finished, on_board, not_own, not_foe, empty, score);
        dff_setup!(self, clock, running, white, count);
        self.board.write_enable.next = self.write.val();
        self.board.write_address.next = self.point.val();
        self.board.write_data.next = self.content.val();
        self.board.read_address.next = self.count.q.val().get_bits::<POINT_BITS>(0);
        self.busy.next = self.running.q.val();
        self.done.next = self.finished.q.val();

        self.finished.d.next = self.count.q.val() == self.last_count.val();
        if !self.running.q.val() {
            self.running.d.next = self.start.val();
            self.white.d.next = self.for_white.val();
        } else if self.count.q.val() == self.last_count.val() {
            self.running.d.next = false;
            self.count.d.next = 0.into();
        } else {
            self.count.d.next = self.count.q.val() + 1;
        }

        self.on_board.d.next = self.running.q.val()
            && self.count.q.val() < 0xf0
            && self.count.q.val().get_bits::<COORD_BITS>(0) != 15;
        self.not_own.d.next = (self.not_own.q.val() << 1).replace_bit(
            0,
            self.on_board.q.val()
                && !(self.board.read_data.val().stone
                    && self.board.read_data.val().white == self.white.q.val()),
        );
        self.not_foe.d.next = (self.not_foe.q.val() << 1).replace_bit(
            0,
            self.on_board.q.val()
                && !(self.board.read_data.val().stone
                    && self.board.read_data.val().white != self.white.q.val()),
        );
        self.own.next = !self.not_own.q.val();
        self.foe.next = !self.not_foe.q.val();

        self.is_empty.next = !self.own.val().get_bit(68) && !self.foe.val().get_bit(68);
        self.empty.d.next = self.is_empty.val();
        for i in 0..4 {
            self.lines[i].clock.next = self.clock.val();
            self.lines[i].enable.next = self.is_empty.val();
            self.lines[i].own.next = 0.into();
            self.lines[i].foe.next = 0.into();
        }
        if self.is_empty.val() {
            self.lines[0].own.next = (bit_cast::<8, _>(self.own.val().get_bits::<4>(69)) << 4)
                | bit_cast::<8, _>(self.own.val().get_bits::<4>(64));
            self.lines[0].foe.next = (bit_cast::<8, _>(self.foe.val().get_bits::<4>(69)) << 4)
                | bit_cast::<8, _>(self.foe.val().get_bits::<4>(64));
            for i in 1..4 {
                self.lines[i].own.next = bits::<8>(0)
                    .replace_bit(0, self.own.val().get_bit(68 - 4 * (14 + i)))
                    .replace_bit(1, self.own.val().get_bit(68 - 3 * (14 + i)))
                    .replace_bit(2, self.own.val().get_bit(68 - 2 * (14 + i)))
                    .replace_bit(3, self.own.val().get_bit(68 - (14 + i)))
                    .replace_bit(4, self.own.val().get_bit(68 + (14 + i)))
                    .replace_bit(5, self.own.val().get_bit(68 + 2 * (14 + i)))
                    .replace_bit(6, self.own.val().get_bit(68 + 3 * (14 + i)))
                    .replace_bit(7, self.own.val().get_bit(68 + 4 * (14 + i)));
                self.lines[i].foe.next = bits::<8>(0)
                    .replace_bit(0, self.foe.val().get_bit(68 - 4 * (14 + i)))
                    .replace_bit(1, self.foe.val().get_bit(68 - 3 * (14 + i)))
                    .replace_bit(2, self.foe.val().get_bit(68 - 2 * (14 + i)))
                    .replace_bit(3, self.foe.val().get_bit(68 - (14 + i)))
                    .replace_bit(4, self.foe.val().get_bit(68 + (14 + i)))
                    .replace_bit(5, self.foe.val().get_bit(68 + 2 * (14 + i)))
                    .replace_bit(6, self.foe.val().get_bit(68 + 3 * (14 + i)))
                    .replace_bit(7, self.foe.val().get_bit(68 + 4 * (14 + i)));
            }
        }

        self.score.d.next = 0.into();
        if self.empty.q.val() {
            self.score.d.next = self.lines[0].score.val()
                + self.lines[1].score.val()
                + self.lines[2].score.val()
                + self.lines[3].score.val()
                + 1;
        }
        self.ranking.clear.next = self.start.val() && !self.running.q.val();
        self.ranking.offer.next.score = self.score.q.val();
        self.ranking.offer.next.point =
            self.count.q.val().get_bits::<POINT_BITS>(0) - self.latency.val();
        self.ranking.rank.next = self.rank.val();
        self.ranked.next = self.ranking.ranked.val();
    }
}
