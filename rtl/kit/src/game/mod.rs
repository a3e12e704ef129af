//! The small design: a game for two at the board's keys, with no processor.
//!
//! | Switch | KEY3 | KEY2 | KEY1 | KEY0 |
//! |---|---|---|---|---|
//! | SW0 down | left | right | take back | place, or start again |
//! | SW0 up | up | down | the same | the same |
//!
//! The board memory is scanned continuously, a point every second cycle. The five detectors and the
//! scene writer work on that stream.

mod board;
mod cursor;
mod five_detector;
mod inputs;
pub mod look;
mod scene_writer;

use gomoku_rtl::block;
use gomoku_rtl::bus::PageMaster;
use gomoku_rtl::prelude::*;
use gomoku_rtl::system::{KEY_COUNT, LED_COUNT, SWITCH_COUNT};
use gomoku_rtl::video::{BoardVideo, PixelRate, VgaPins};

use board::BoardMemory;
use cursor::Cursor;
use five_detector::FiveDetector;
use inputs::Inputs;
use scene_writer::SceneWriter;

/// A column or a row, from the top left.
const COORD_BITS: usize = 4;
/// A point is row × 16 + column. Row 15 and column 15 are off the board, and always empty.
const POINT_BITS: usize = 2 * COORD_BITS;
type Point = Bits<POINT_BITS>;

/// The top level: freestyle Gomoku on 15x15. It needs no reset.
#[derive(LogicBlock)]
pub struct Game {
    /// 50 MHz.
    pub clock: Signal<In, Clock>,
    /// The keys; 0 is pressed.
    pub key_n: Signal<In, Bits<KEY_COUNT>>,
    /// The switches.
    pub sw: Signal<In, Bits<SWITCH_COUNT>>,
    /// The red LEDs, from the right: black's turn, white's turn, black has won, white has won.
    pub ledr: Signal<Out, Bits<LED_COUNT>>,
    /// To the video DAC.
    pub vga: VgaPins,
    inputs: Inputs,
    cursor: Cursor,
    board: BoardMemory,
    black: FiveDetector,
    white: FiveDetector,
    scene_writer: SceneWriter,
    video: BoardVideo,
    over: Signal<Local, Bit>,
}

impl Default for Game {
    fn default() -> Self {
        block!(Self {
            black: FiveDetector::new(false),
            white: FiveDetector::new(true),
            video: BoardVideo::showing(PixelRate::HalfClock, &look::scene(), &look::art());
            clock, key_n, sw, ledr, vga, inputs, cursor, board, scene_writer, over
        })
    }
}

impl Logic for Game {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, inputs, cursor, board, black, white, scene_writer, video);
        self.inputs.key_n.next = self.key_n.val();
        self.inputs.switch.next = self.sw.val().get_bit(0);
        self.cursor.decrement.next = self.inputs.pressed.val().get_bit(3);
        self.cursor.increment.next = self.inputs.pressed.val().get_bit(2);
        self.cursor.vertical.next = self.inputs.switch_up.val();

        self.over.next =
            self.black.five.val().found || self.white.five.val().found || self.board.full.val();
        self.board.cursor.next = self.cursor.point.val();
        self.board.take_back.next = self.inputs.pressed.val().get_bit(1);
        self.board.place.next = self.inputs.pressed.val().get_bit(0) && !self.over.val();
        self.board.clear.next = self.inputs.pressed.val().get_bit(0) && self.over.val();
        connect!(board => black, white: scan);

        connect!(board => scene_writer: scan, whites_turn);
        self.scene_writer.cursor.next = self.cursor.point.val();
        self.scene_writer.over.next = self.over.val();
        self.scene_writer.five.next = self.black.five.val();
        if self.white.five.val().found {
            self.scene_writer.five.next = self.white.five.val();
        }
        PageMaster::join(&mut self.scene_writer.bus, &mut self.video.bus);
        self.video.reset.next = false;
        self.video.end_line.next = false;
        VgaPins::link(&mut self.vga, &mut self.video.vga);

        self.ledr.next = bits::<LED_COUNT>(0)
            .replace_bit(0, !self.over.val() && !self.board.whites_turn.val())
            .replace_bit(1, !self.over.val() && self.board.whites_turn.val())
            .replace_bit(2, self.black.five.val().found)
            .replace_bit(3, self.white.five.val().found);
    }
}
