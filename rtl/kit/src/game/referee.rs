//! Looks for five in a row of one colour.
//!
//! It remembers which of the last 69 spots held such a stone. Neighbours on a row are 1 apart there,
//! on a column 16, and on the diagonals 17 and 15, so each kind of five is one pattern of bits. No
//! five can run round an edge, because the spots off the board are empty.

use gomoku_rtl::block;
use gomoku_rtl::prelude::*;
use gomoku_rtl::table::constant;

use super::table::Visit;

/// For each of the video page's headings: the spots from a stone to the next, and from the last one
/// visited back to the one that the line is drawn from.
const HEADINGS: [(u32, u32); 4] = [(1, 4), (16, 64), (17, 68), (15, 0)];

#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
pub struct Five {
    pub exists: Bit,
    pub start: Bits<8>,
    pub heading: Bits<2>,
}

#[derive(LogicBlock)]
pub struct Referee {
    pub clock: Signal<In, Clock>,
    pub visit: Signal<In, Visit>,
    /// The last that it saw in the last whole lap.
    pub five: Signal<Out, Five>,
    /// Bit 0 is the spot before the one being visited.
    recent: DFF<Bits<69>>,
    this_lap: DFF<Five>,
    last_lap: DFF<Five>,
    for_white: Constant<Bit>,
    patterns: [Constant<Bits<69>>; 4],
    lengths: [Constant<Bits<8>>; 4],
}

impl Referee {
    pub fn new(for_white: bool) -> Self {
        let pattern = |step: u32| (0..5).map(|stone| 1 << (stone * step)).sum::<u128>().to_bits();
        block!(Self {
            for_white: Constant::new(for_white),
            patterns: HEADINGS.map(|(step, _)| Constant::new(pattern(step))),
            lengths: HEADINGS.map(|(_, length)| constant(length));
            clock, visit, five, recent, this_lap, last_lap
        })
    }
}

impl Logic for Referee {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, recent, this_lap, last_lap);
        self.five.next = self.last_lap.q.val();
        if self.visit.val().now {
            self.recent.d.next = (self.recent.q.val() << 1).replace_bit(
                0,
                self.visit.val().stone && self.visit.val().white == self.for_white.val(),
            );
            for heading in 0..4 {
                if (self.recent.q.val() & self.patterns[heading].val())
                    == self.patterns[heading].val()
                {
                    self.this_lap.d.next.exists = true;
                    self.this_lap.d.next.start =
                        self.visit.val().spot - 1 - self.lengths[heading].val();
                    self.this_lap.d.next.heading = heading.to_bits();
                }
            }
            if self.visit.val().spot == 255 {
                self.last_lap.d.next = self.this_lap.q.val();
                self.this_lap.d.next.exists = false;
            }
        }
    }
}
