//! The stones, and the order in which they were played.

use gomoku_rtl::prelude::*;

use crate::move_scorer::Content;
use crate::{POINT_BITS, Point};

/// The point that is being scanned, and what is on it.
#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
pub struct Scan {
    /// High in every second cycle.
    pub valid: Bit,
    pub point: Point,
    pub stone: Bit,
    pub white: Bit,
}

/// A key's request waits until its point is scanned, 10 µs at most.
#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum Request {
    Idle,
    Place,
    TakeBack,
    Clear,
}

/// Reads its 256 points out on `scan`, in order and for ever, two cycles each. It places a stone at
/// `cursor`, takes the last back or clears the board as the scan passes.
#[derive(LogicBlock, Default)]
pub struct BoardMemory {
    pub clock: Signal<In, Clock>,
    pub cursor: Signal<In, Point>,
    /// Each of these three is high for a cycle.
    pub place: Signal<In, Bit>,
    pub take_back: Signal<In, Bit>,
    pub clear: Signal<In, Bit>,
    pub scan: Signal<Out, Scan>,
    pub whites_turn: Signal<Out, Bit>,
    pub empty: Signal<Out, Bit>,
    pub full: Signal<Out, Bit>,
    /// On an empty board, any point.
    pub last_move: Signal<Out, Point>,
    /// A second read port: `content` is what is on `address`, 1 cycle later.
    pub address: Signal<In, Point>,
    pub content: Signal<Out, Content>,
    points: Zeroed<BlockRam<Content, POINT_BITS>>,
    copy: Zeroed<BlockRam<Content, POINT_BITS>>,
    /// The point of each move.
    history: Zeroed<BlockRam<Point, POINT_BITS>>,
    moves: DFF<Bits<POINT_BITS>>,
    point: DFF<Point>,
    /// The memory has had a cycle to read the point.
    read_valid: DFF<Bit>,
    request: DFF<Request>,
    placing: Signal<Local, Bit>,
    removing: Signal<Local, Bit>,
}

impl Logic for BoardMemory {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, points, copy, history, moves, point, read_valid);
        dff_setup!(self, clock, request);
        self.read_valid.d.next = !self.read_valid.q.val();
        self.point.d.next = self.point.q.val() + self.read_valid.q.val();
        self.points.read_address.next = self.point.q.val();
        self.history.read_address.next = self.moves.q.val() - 1;
        self.whites_turn.next = self.moves.q.val().get_bit(0);
        self.last_move.next = self.history.read_data.val();
        self.empty.next = self.moves.q.val() == 0;
        self.full.next = self.moves.q.val() == 225;
        self.scan.next.valid = self.read_valid.q.val();
        self.scan.next.point = self.point.q.val();
        connect!(points.read_data.val() => scan.next: stone, white);

        self.placing.next = false;
        self.removing.next = false;
        match self.request.q.val() {
            Request::Idle => {
                if self.place.val() {
                    self.request.d.next = Request::Place;
                } else if self.take_back.val() {
                    self.request.d.next = Request::TakeBack;
                } else if self.clear.val() {
                    self.request.d.next = Request::Clear;
                }
            }
            Request::Place => {
                if self.read_valid.q.val() && self.point.q.val() == self.cursor.val() {
                    self.placing.next = !self.points.read_data.val().stone;
                    self.request.d.next = Request::Idle;
                }
            }
            // Clearing takes back every move.
            _ => {
                if self.moves.q.val() == 0 {
                    self.request.d.next = Request::Idle;
                } else if self.read_valid.q.val()
                    && self.point.q.val() == self.history.read_data.val()
                {
                    self.removing.next = true;
                    if self.request.q.val() == Request::TakeBack {
                        self.request.d.next = Request::Idle;
                    }
                }
            }
        }

        self.points.write_enable.next = self.placing.val() || self.removing.val();
        self.points.write_address.next = self.point.q.val();
        self.points.write_data.next.stone = self.placing.val();
        self.points.write_data.next.white = self.placing.val() && self.whites_turn.val();
        connect!(points => copy: write_enable, write_address, write_data);
        self.copy.read_address.next = self.address.val();
        self.content.next = self.copy.read_data.val();
        self.history.write_enable.next = self.placing.val();
        self.history.write_address.next = self.moves.q.val();
        self.history.write_data.next = self.point.q.val();
        self.moves.d.next = self.moves.q.val() + self.placing.val();
        if self.removing.val() {
            self.moves.d.next = self.moves.q.val() - 1;
        }
    }
}
