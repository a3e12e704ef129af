//! Does what the console's program does: writes the scene to the video page.
//!
//! Each visit is one write. Those of row 15, which has no points, serve for the cursor, the winning
//! line and the swap. It never waits for a swap, since each lap writes the same things again.

use gomoku_registers::video::*;
use gomoku_rtl::block;
use gomoku_rtl::bus::PageMaster;
use gomoku_rtl::memory::LogicRom;
use gomoku_rtl::prelude::*;
use gomoku_rtl::table::{Address, Shift, address, constant, shift};
use gomoku_scene::{Place, encode};

use super::look;
use super::referee::Five;
use super::table::Visit;

#[derive(LogicBlock)]
pub struct Painter {
    pub clock: Signal<In, Clock>,
    pub visit: Signal<In, Visit>,
    pub cursor: Signal<In, Bits<8>>,
    pub whites_turn: Signal<In, Bit>,
    pub over: Signal<In, Bit>,
    pub five: Signal<In, Five>,
    pub bus: PageMaster,
    /// By spot.
    stars: LogicRom<Bit, 8>,
    /// The pixel of each column, and of each row.
    xs: LogicRom<Bits<10>, 4>,
    ys: LogicRom<Bits<10>, 4>,
    write: DFF<Bit>,
    address: DFF<Bits<15>>,
    word: DFF<Bits<32>>,
    row: Signal<Local, Bits<15>>,
    points_address: Address,
    cursor_address: Address,
    line_start_address: Address,
    line_address: Address,
    swap_address: Address,
    star_word: Constant<Bits<32>>,
    cursor_word: Constant<Bits<32>>,
    line_word: Constant<Bits<32>>,
    stone_at: Shift,
    white_at: Shift,
    faint_at: Shift,
    row_at: Shift,
    y_at: Shift,
    direction_at: Shift,
}

impl Default for Painter {
    fn default() -> Self {
        let (board, (_, empty)) = (look::board(), encode::banked(&look::scene()).remove(0));
        let word = |spot: usize| empty[21 * (spot / 16) + spot % 16];
        let centre = |index: u8| board.centre(Place { column: index, row: index });
        block!(Self {
            stars: LogicRom::new((0..256).map(|spot| word(spot) != 0)),
            xs: LogicRom::new((0..15).map(|column| centre(column).0.to_bits())),
            ys: LogicRom::new((0..15).map(|row| centre(row).1.to_bits())),
            points_address: address(POINTS),
            cursor_address: address(CURSOR),
            line_start_address: address(LINE_START),
            line_address: address(LINE),
            swap_address: address(SWAP),
            star_word: constant(word(0x77)),
            cursor_word: constant(CURSOR_INK.put(look::CURSOR_INK.0.into())),
            line_word: constant(
                LINE_LENGTH.put(4 * u32::from(board.pitch)) | LINE_INK.put(look::LINE_INK.0.into())
            ),
            stone_at: shift(POINT_STONE),
            white_at: shift(POINT_WHITE),
            faint_at: shift(POINT_FAINT),
            row_at: shift(CURSOR_ROW),
            y_at: shift(PLACE_Y),
            direction_at: shift(LINE_DIRECTION);
            clock, visit, cursor, whites_turn, over, five, bus, write, address, word, row
        })
    }
}

impl Logic for Painter {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, write);
        dff_setup!(self, clock, address, word);
        self.stars.address.next = self.visit.val().spot;
        self.xs.address.next = self.five.val().start.get_bits::<4>(0);
        self.ys.address.next = self.five.val().start.get_bits::<4>(4);
        self.row.next = bit_cast::<15, 4>(self.visit.val().spot.get_bits::<4>(4));

        self.write.d.next = self.visit.val().now;
        if self.visit.val().now {
            self.word.d.next = 0.into();
            if self.row.val() != 15 {
                self.address.d.next = self.points_address.val()
                    + (self.row.val() << 4)
                    + (self.row.val() << 2)
                    + self.row.val()
                    + bit_cast::<15, 4>(self.visit.val().spot.get_bits::<4>(0));
                if self.visit.val().stone {
                    self.word.d.next = bits::<32>(0)
                        .replace_bit(self.stone_at.val().index(), true)
                        .replace_bit(self.white_at.val().index(), self.visit.val().white);
                } else if self.visit.val().spot == self.cursor.val() && !self.over.val() {
                    self.word.d.next = bits::<32>(0)
                        .replace_bit(self.stone_at.val().index(), true)
                        .replace_bit(self.white_at.val().index(), self.whites_turn.val())
                        .replace_bit(self.faint_at.val().index(), true);
                } else if self.stars.data.val() {
                    self.word.d.next = self.star_word.val();
                }
            } else if self.visit.val().spot == 0xf0 {
                self.address.d.next = self.line_start_address.val();
                self.word.d.next = (bit_cast::<32, 10>(self.ys.data.val()) << self.y_at.val())
                    | bit_cast::<32, 10>(self.xs.data.val());
            } else if self.visit.val().spot == 0xf1 {
                self.address.d.next = self.line_address.val();
                if self.five.val().exists {
                    self.word.d.next = self.line_word.val()
                        | (bit_cast::<32, 2>(self.five.val().heading) << self.direction_at.val());
                }
            } else if self.visit.val().spot == 0xff {
                self.address.d.next = self.swap_address.val();
            } else {
                self.address.d.next = self.cursor_address.val();
                self.word.d.next = self.cursor_word.val()
                    | (bit_cast::<32, 4>(self.cursor.val().get_bits::<4>(4)) << self.row_at.val())
                    | bit_cast::<32, 4>(self.cursor.val().get_bits::<4>(0));
            }
        }
        self.bus.write.next = self.write.q.val();
        self.bus.read.next = false;
        self.bus.address.next = self.address.q.val();
        self.bus.write_data.next = self.word.q.val();
    }
}
