//! The small design: a game at the board's keys, with no processor.
//!
//! | Switch | KEY3 | KEY2 | KEY1 | KEY0 |
//! |---|---|---|---|---|
//! | SW0 down | left | right | take back | place, or start again |
//! | SW0 up | up | down | the same | the same |
//!
//! With SW1 up the move scorer plays white, and with SW2 up black.
//!
//! The board memory is scanned continuously, a point every second cycle. The opponent and the scene
//! writer work on that stream.

mod board;
mod cursor;
mod five_detector;
mod inputs;
pub mod look;
mod opponent;
mod scene_writer;

use gomoku_registers::CLOCK_HZ;
use gomoku_registers::system::DIGITS_LIT;
use gomoku_rtl::block;
use gomoku_rtl::bus::{DATA_BITS, PageMaster};
use gomoku_rtl::prelude::*;
use gomoku_rtl::system::{Displays, KEY_COUNT, LED_COUNT, SEGMENT_COUNT, SWITCH_COUNT, Segments};
use gomoku_rtl::video::{BoardVideo, PixelRate, VgaPins};

use board::BoardMemory;
use cursor::Cursor;
use five_detector::Five;
pub use five_detector::FiveDetector;
use inputs::Inputs;
use opponent::Opponent;
use scene_writer::SceneWriter;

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
    /// The displays, from the right; 0 lights a segment. They show in hexadecimal the score of the
    /// scorer's last move, or when two people play, of the best move.
    pub hex: [Signal<Out, Segments>; 6],
    /// To the video DAC.
    pub vga: VgaPins,
    inputs: Inputs,
    cursor: Cursor,
    board: BoardMemory,
    detector: FiveDetector,
    opponent: Opponent,
    scene_writer: SceneWriter,
    video: BoardVideo,
    displays: Displays,
    /// Through the last move. Play stops at a five, so there is no other.
    five: DFF<Five>,
    all_lit: Const<DATA_BITS, { DIGITS_LIT.put(u32::MAX) as u64 }>,
    over: Signal<Local, Bit>,
}

impl Game {
    /// The game with an opponent that waits so long before each move: at least 20,000 cycles.
    pub fn with_pause(cycles: u32) -> Self {
        block!(Self {
            opponent: Opponent::new(cycles),
            video: BoardVideo::showing(PixelRate::HalfClock, &look::scene(), &look::art());
            clock, key_n, sw, ledr, hex, vga, inputs, cursor, board, detector, scene_writer, displays,
            five, all_lit, over
        })
    }
}

impl Default for Game {
    fn default() -> Self {
        Self::with_pause(CLOCK_HZ / 10)
    }
}

impl Logic for Game {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, inputs, cursor, board, detector, opponent, scene_writer, video);
        dff_setup!(self, clock, five);
        connect!(self => inputs: key_n, sw);
        self.cursor.decrement.next = self.inputs.pressed.val().get_bit(3);
        self.cursor.increment.next = self.inputs.pressed.val().get_bit(2);
        self.cursor.vertical.next = self.inputs.switches.val().get_bit(0);

        self.detector.start.next = true;
        self.detector.point.next = self.board.last_move.val();
        self.board.address.next = self.detector.address.val();
        self.detector.content.next = self.board.content.val();
        if self.detector.done.val() {
            self.five.d.next = self.detector.five.val();
        }
        self.over.next = self.five.q.val().found || self.board.full.val();

        connect!(board => opponent: scan, whites_turn, empty);
        self.opponent.over.next = self.over.val();
        self.opponent.plays.next = self.inputs.switches.val().get_bits::<2>(1);
        self.opponent.place_pressed.next = self.inputs.pressed.val().get_bit(0);
        self.opponent.take_back_pressed.next = self.inputs.pressed.val().get_bit(1);

        self.board.cursor.next = self.cursor.point.val();
        self.board.place.next = self.inputs.pressed.val().get_bit(0) && !self.over.val();
        if self.opponent.to_move.val() {
            self.board.cursor.next = self.opponent.point.val();
            self.board.place.next = self.opponent.place.val();
        }
        self.board.take_back.next =
            self.inputs.pressed.val().get_bit(1) || self.opponent.take_back.val();
        self.board.clear.next = self.inputs.pressed.val().get_bit(0) && self.over.val();

        connect!(board => scene_writer: scan, whites_turn);
        self.scene_writer.cursor.next = self.cursor.point.val();
        self.scene_writer.over.next = self.over.val();
        self.scene_writer.five.next = self.five.q.val();
        PageMaster::join(&mut self.scene_writer.bus, &mut self.video.bus);
        self.video.reset.next = false;
        self.video.end_line.next = false;
        VgaPins::link(&mut self.vga, &mut self.video.vga);

        self.ledr.next = bits::<LED_COUNT>(0)
            .replace_bit(0, !self.over.val() && !self.board.whites_turn.val())
            .replace_bit(1, !self.over.val() && self.board.whites_turn.val())
            .replace_bit(2, self.five.q.val().found && !self.five.q.val().white)
            .replace_bit(3, self.five.q.val().found && self.five.q.val().white);
        self.displays.digits.next =
            self.all_lit.val() | bit_cast::<DATA_BITS, _>(self.opponent.score.val());
        for i in 0..6 {
            self.hex[i].next = self.displays.hex_n.val().get_bits::<SEGMENT_COUNT>(7 * i);
        }
    }
}
