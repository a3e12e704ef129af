//! Writes the scene to the video page, as the console's program does in the full design.

use gomoku_registers::video::*;
use gomoku_rtl::block;
use gomoku_rtl::bus::{DATA_BITS, PageMaster, Word, WordAddress};
use gomoku_rtl::prelude::*;
use gomoku_scene::{Place, encode};

use super::board::Scan;
use super::five_detector::Five;
use super::look;
use crate::{COORD_BITS, POINT_BITS, Point};

/// Makes one write on `bus` for each point of `scan`, 1 cycle later. The points of row 15 are off the
/// board, so their writes serve for the cursor, the winning line and the swap. It never waits for a
/// swap, since each scan writes everything again.
#[derive(LogicBlock)]
pub struct SceneWriter {
    pub clock: Signal<In, Clock>,
    pub scan: Signal<In, Scan>,
    pub cursor: Signal<In, Point>,
    pub whites_turn: Signal<In, Bit>,
    pub over: Signal<In, Bit>,
    pub five: Signal<In, Five>,
    pub bus: PageMaster,
    /// Whether each point is a star point.
    stars: LogicRom<Bit, POINT_BITS>,
    /// The pixel of each column, and of each row.
    xs: LogicRom<Bits<{ width(PLACE_X) }>, COORD_BITS>,
    ys: LogicRom<Bits<{ width(PLACE_X) }>, COORD_BITS>,
    write: DFF<Bit>,
    address: DFF<WordAddress>,
    word: DFF<Word>,
    row: Signal<Local, WordAddress>,
    points_address: Address<{ address(POINTS) }>,
    cursor_address: Address<{ address(CURSOR) }>,
    line_start_address: Address<{ address(LINE_START) }>,
    line_address: Address<{ address(LINE) }>,
    swap_address: Address<{ address(SWAP) }>,
    star_word: Parameter<DATA_BITS>,
    cursor_word: Parameter<DATA_BITS>,
    line_word: Parameter<DATA_BITS>,
    stone_bit: Shift<{ shift(POINT_STONE) }>,
    white_bit: Shift<{ shift(POINT_WHITE) }>,
    faint_bit: Shift<{ shift(POINT_FAINT) }>,
    row_lsb: Shift<{ shift(CURSOR_ROW) }>,
    y_lsb: Shift<{ shift(PLACE_Y) }>,
    direction_lsb: Shift<{ shift(LINE_DIRECTION) }>,
}

impl Default for SceneWriter {
    fn default() -> Self {
        let (board, (_, empty)) = (look::board(), encode::banked(&look::scene()).remove(0));
        let word = |point: usize| empty[21 * (point / 16) + point % 16];
        let centre = |index: u8| board.centre(Place { column: index, row: index });
        block!(Self {
            stars: LogicRom::new((0..256).map(|point| word(point) != 0)),
            xs: LogicRom::new((0..15).map(|column| centre(column).0.to_bits())),
            ys: LogicRom::new((0..15).map(|row| centre(row).1.to_bits())),
            star_word: parameter(word(0x77)),
            cursor_word: parameter(CURSOR_INK.put(look::CURSOR_INK.0.into())),
            line_word: parameter(
                LINE_LENGTH.put(4 * u32::from(board.pitch)) | LINE_INK.put(look::LINE_INK.0.into())
            );
            clock, scan, cursor, whites_turn, over, five, bus, write, address, word, row, points_address,
            cursor_address, line_start_address, line_address, swap_address, stone_bit, white_bit,
            faint_bit, row_lsb, y_lsb, direction_lsb
        })
    }
}

impl Logic for SceneWriter {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, write);
        dff_setup!(self, clock, address, word);
        self.stars.address.next = self.scan.val().point;
        self.xs.address.next = self.five.val().first.get_bits::<COORD_BITS>(0);
        self.ys.address.next = self.five.val().first.get_bits::<COORD_BITS>(4);
        self.row.next =
            bit_cast::<ADDRESS_BITS, _>(self.scan.val().point.get_bits::<COORD_BITS>(4));

        self.write.d.next = self.scan.val().valid;
        if self.scan.val().valid {
            self.word.d.next = 0.into();
            if self.row.val() != 15 {
                self.address.d.next = self.points_address.val()
                    + (self.row.val() << 4)
                    + (self.row.val() << 2)
                    + self.row.val()
                    + bit_cast::<ADDRESS_BITS, _>(self.scan.val().point.get_bits::<COORD_BITS>(0));
                if self.scan.val().stone {
                    self.word.d.next = bits::<DATA_BITS>(0)
                        .replace_bit(self.stone_bit.val().index(), true)
                        .replace_bit(self.white_bit.val().index(), self.scan.val().white);
                } else if self.scan.val().point == self.cursor.val() && !self.over.val() {
                    self.word.d.next = bits::<DATA_BITS>(0)
                        .replace_bit(self.stone_bit.val().index(), true)
                        .replace_bit(self.white_bit.val().index(), self.whites_turn.val())
                        .replace_bit(self.faint_bit.val().index(), true);
                } else if self.stars.data.val() {
                    self.word.d.next = self.star_word.val();
                }
            } else if self.scan.val().point == 0xf0 {
                self.address.d.next = self.line_start_address.val();
                self.word.d.next = (bit_cast::<DATA_BITS, _>(self.ys.data.val())
                    << self.y_lsb.val())
                    | bit_cast::<DATA_BITS, _>(self.xs.data.val());
            } else if self.scan.val().point == 0xf1 {
                self.address.d.next = self.line_address.val();
                if self.five.val().found {
                    self.word.d.next = self.line_word.val()
                        | (bit_cast::<DATA_BITS, _>(self.five.val().direction)
                            << self.direction_lsb.val());
                }
            } else if self.scan.val().point == 0xff {
                self.address.d.next = self.swap_address.val();
            } else {
                self.address.d.next = self.cursor_address.val();
                self.word.d.next = self.cursor_word.val()
                    | (bit_cast::<DATA_BITS, _>(self.cursor.val().get_bits::<COORD_BITS>(4))
                        << self.row_lsb.val())
                    | bit_cast::<DATA_BITS, _>(self.cursor.val().get_bits::<COORD_BITS>(0));
            }
        }
        self.bus.write.next = self.write.q.val();
        self.bus.read.next = false;
        self.bus.address.next = self.address.q.val();
        self.bus.write_data.next = self.word.q.val();
    }
}
