//! The stones, and the order in which they were played.

use gomoku_rtl::block;
use gomoku_rtl::memory::BlockRam;
use gomoku_rtl::prelude::*;

/// One point as it goes by. Row 15 and column 15 are off the board, and always empty.
#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
pub struct Visit {
    /// The rest is right in this cycle, which is every second one.
    pub now: Bit,
    /// Row × 16 + column, from the top left.
    pub spot: Bits<8>,
    pub stone: Bit,
    pub white: Bit,
}

#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
struct Point {
    stone: Bit,
    white: Bit,
}

/// Whatever a key has asked for waits until its point is visited, 10 µs at most.
#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum Wish {
    Nothing,
    Place,
    TakeBack,
    Clear,
}

/// Visits its 256 spots in order, over and over.
#[derive(LogicBlock)]
pub struct Table {
    pub clock: Signal<In, Clock>,
    pub cursor: Signal<In, Bits<8>>,
    /// Each of these three is high for a cycle.
    pub place: Signal<In, Bit>,
    pub take_back: Signal<In, Bit>,
    pub clear: Signal<In, Bit>,
    pub visit: Signal<Out, Visit>,
    pub whites_turn: Signal<Out, Bit>,
    pub full: Signal<Out, Bit>,
    points: BlockRam<Point, 8>,
    /// The spot of each move.
    history: BlockRam<Bits<8>, 8>,
    moves: DFF<Bits<8>>,
    spot: DFF<Bits<8>>,
    /// The memory has had a cycle to read the spot.
    ready: DFF<Bit>,
    wish: DFF<Wish>,
    placing: Signal<Local, Bit>,
    lifting: Signal<Local, Bit>,
}

impl Default for Table {
    fn default() -> Self {
        block!(Self {
            points: BlockRam::new([]);
            clock, cursor, place, take_back, clear, visit, whites_turn, full, history, moves, spot,
            ready, wish, placing, lifting
        })
    }
}

impl Logic for Table {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, points, history, moves, spot, ready);
        dff_setup!(self, clock, wish);
        self.ready.d.next = !self.ready.q.val();
        self.spot.d.next = self.spot.q.val() + self.ready.q.val();
        self.points.read_address.next = self.spot.q.val();
        self.history.read_address.next = self.moves.q.val() - 1;
        self.whites_turn.next = self.moves.q.val().get_bit(0);
        self.full.next = self.moves.q.val() == 225;
        self.visit.next.now = self.ready.q.val();
        self.visit.next.spot = self.spot.q.val();
        self.visit.next.stone = self.points.read_data.val().stone;
        self.visit.next.white = self.points.read_data.val().white;

        self.placing.next = false;
        self.lifting.next = false;
        match self.wish.q.val() {
            Wish::Nothing => {
                if self.place.val() {
                    self.wish.d.next = Wish::Place;
                } else if self.take_back.val() {
                    self.wish.d.next = Wish::TakeBack;
                } else if self.clear.val() {
                    self.wish.d.next = Wish::Clear;
                }
            }
            Wish::Place => {
                if self.ready.q.val() && self.spot.q.val() == self.cursor.val() {
                    self.placing.next = !self.points.read_data.val().stone;
                    self.wish.d.next = Wish::Nothing;
                }
            }
            _ => {
                if self.moves.q.val() == 0 {
                    self.wish.d.next = Wish::Nothing;
                } else if self.ready.q.val() && self.spot.q.val() == self.history.read_data.val() {
                    self.lifting.next = true;
                    if self.wish.q.val() == Wish::TakeBack {
                        self.wish.d.next = Wish::Nothing;
                    }
                }
            }
        }

        self.points.write_enable.next = self.placing.val() || self.lifting.val();
        self.points.write_address.next = self.spot.q.val();
        self.points.write_data.next.stone = self.placing.val();
        self.points.write_data.next.white = self.placing.val() && self.whites_turn.val();
        self.history.write_enable.next = self.placing.val();
        self.history.write_address.next = self.moves.q.val();
        self.history.write_data.next = self.spot.q.val();
        self.moves.d.next = self.moves.q.val() + self.placing.val();
        if self.lifting.val() {
            self.moves.d.next = self.moves.q.val() - 1;
        }
    }
}
