//! Looks for five in a row of one colour.
//!
//! A shift register holds which of the last 69 points had such a stone. Neighbours on a row are 1
//! apart in it, on a column 16, and on the diagonals 17 and 15, so each direction is one pattern of
//! bits. No five can wrap round an edge, because the points off the board are empty.

use gomoku_rtl::block;
use gomoku_rtl::prelude::*;

use super::Point;
use super::board::Scan;

/// For each of the video page's line directions: the points from one stone to the next, and from the
/// last stone scanned back to the one that the line is drawn from.
const DIRECTIONS: [(u32, u32); 4] = [(1, 4), (16, 64), (17, 68), (15, 0)];
const DIRECTION_BITS: usize = 2;
const HISTORY_BITS: usize = 4 * 17 + 1;

#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
pub struct Five {
    pub found: Bit,
    pub start: Point,
    pub direction: Bits<DIRECTION_BITS>,
}

/// Watches `scan`. `five` changes at the end of each whole scan, to the last five found in it.
#[derive(LogicBlock)]
pub struct FiveDetector {
    pub clock: Signal<In, Clock>,
    pub scan: Signal<In, Scan>,
    pub five: Signal<Out, Five>,
    /// Bit 0 is the point before the one being scanned.
    history: DFF<Bits<HISTORY_BITS>>,
    this_scan: DFF<Five>,
    last_scan: DFF<Five>,
    for_white: Constant<Bit>,
    patterns: [Constant<Bits<HISTORY_BITS>>; 4],
    lengths: [Constant<Point>; 4],
}

impl FiveDetector {
    pub fn new(for_white: bool) -> Self {
        let pattern = |step: u32| (0..5).map(|stone| 1 << (stone * step)).sum::<u128>().to_bits();
        block!(Self {
            for_white: Constant::new(for_white),
            patterns: DIRECTIONS.map(|(step, _)| Constant::new(pattern(step))),
            lengths: DIRECTIONS.map(|(_, length)| Constant::new(length.to_bits()));
            clock, scan, five, history, this_scan, last_scan
        })
    }
}

impl Logic for FiveDetector {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, history, this_scan, last_scan);
        self.five.next = self.last_scan.q.val();
        if self.scan.val().valid {
            self.history.d.next = (self.history.q.val() << 1).replace_bit(
                0,
                self.scan.val().stone && self.scan.val().white == self.for_white.val(),
            );
            for direction in 0..4 {
                if (self.history.q.val() & self.patterns[direction].val())
                    == self.patterns[direction].val()
                {
                    self.this_scan.d.next.found = true;
                    self.this_scan.d.next.start =
                        self.scan.val().point - 1 - self.lengths[direction].val();
                    self.this_scan.d.next.direction = direction.to_bits();
                }
            }
            if self.scan.val().point == 255 {
                self.last_scan.d.next = self.this_scan.q.val();
                self.this_scan.d.next.found = false;
            }
        }
    }
}
