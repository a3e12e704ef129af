//! The small design: a game for two at the board's keys, with no processor.
//!
//! | Switch | KEY3 | KEY2 | KEY1 | KEY0 |
//! |---|---|---|---|---|
//! | SW0 down | left | right | take back | place, or start again |
//! | SW0 up | up | down | the same | the same |
//!
//! The table reads its points out one after another, for ever. The referees and the painter only
//! watch them go by.

mod cursor;
pub mod look;
mod painter;
mod presses;
mod referee;
mod table;

use gomoku_rtl::block;
use gomoku_rtl::bus::PageMaster;
use gomoku_rtl::prelude::*;
use gomoku_rtl::video::{BoardVideo, PixelRate, VgaPins};

use cursor::Cursor;
use painter::Painter;
use presses::Presses;
use referee::Referee;
use table::Table;

/// Freestyle on 15x15. It needs no reset.
#[derive(LogicBlock)]
pub struct Game {
    /// 50 MHz.
    pub clock: Signal<In, Clock>,
    /// The keys; 0 is pressed.
    pub key_n: Signal<In, Bits<4>>,
    /// The switches.
    pub sw: Signal<In, Bits<10>>,
    /// The red LEDs, from the right: black's turn, white's turn, black has won, white has won.
    pub ledr: Signal<Out, Bits<10>>,
    /// To the video DAC.
    pub vga: VgaPins,
    presses: Presses,
    cursor: Cursor,
    table: Table,
    black: Referee,
    white: Referee,
    painter: Painter,
    video: BoardVideo,
    over: Signal<Local, Bit>,
}

impl Default for Game {
    fn default() -> Self {
        block!(Self {
            black: Referee::new(false),
            white: Referee::new(true),
            video: BoardVideo::showing(PixelRate::HalfClock, &look::scene(), &look::art());
            clock, key_n, sw, ledr, vga, presses, cursor, table, painter, over
        })
    }
}

impl Logic for Game {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, presses, cursor, table, black, white, painter, video);
        self.presses.key_n.next = self.key_n.val();
        self.presses.switch.next = self.sw.val().get_bit(0);
        self.cursor.back.next = self.presses.pressed.val().get_bit(3);
        self.cursor.forth.next = self.presses.pressed.val().get_bit(2);
        self.cursor.vertical.next = self.presses.switched.val();

        self.over.next =
            self.black.five.val().exists || self.white.five.val().exists || self.table.full.val();
        self.table.cursor.next = self.cursor.spot.val();
        self.table.take_back.next = self.presses.pressed.val().get_bit(1);
        self.table.place.next = self.presses.pressed.val().get_bit(0) && !self.over.val();
        self.table.clear.next = self.presses.pressed.val().get_bit(0) && self.over.val();
        self.black.visit.next = self.table.visit.val();
        self.white.visit.next = self.table.visit.val();

        self.painter.visit.next = self.table.visit.val();
        self.painter.cursor.next = self.cursor.spot.val();
        self.painter.whites_turn.next = self.table.whites_turn.val();
        self.painter.over.next = self.over.val();
        self.painter.five.next = self.black.five.val();
        if self.white.five.val().exists {
            self.painter.five.next = self.white.five.val();
        }
        PageMaster::join(&mut self.painter.bus, &mut self.video.bus);
        self.video.reset.next = false;
        self.video.end_line.next = false;
        VgaPins::link(&mut self.vga, &mut self.video.vga);

        self.ledr.next = bits::<10>(0)
            .replace_bit(0, !self.over.val() && !self.table.whites_turn.val())
            .replace_bit(1, !self.over.val() && self.table.whites_turn.val())
            .replace_bit(2, self.black.five.val().exists)
            .replace_bit(3, self.white.five.val().exists);
    }
}
