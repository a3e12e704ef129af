//! The pattern classifier: line patterns in logic, for eleven points at once.

use gomoku_engine::Pattern;

use crate::accelerator::prelude::*;

type Points = Bits<CENTRED_W>;

// A kernel can index `least` only by number.
const _: () = assert!(Pattern::Two as u8 == 3 && Pattern::Three as u8 == 6);
const _: () = assert!(Pattern::Four as u8 == 8 && Pattern::Five as u8 == 10);

/// One colour's [`Pattern`] on each of the middle eleven points of a line. Combinational, and
/// meaningful only on empty points.
///
/// Every signal has a bit for each point of the line. A *window* is five points in a row that could
/// become a five, and a *span* is four with an empty point at both ends, which could become an open
/// four. Each sits in the bit of its first point. Counts are "at least": where a window has more
/// stones than asked, a stronger pattern takes over anyway.
#[derive(LogicBlock, Default)]
pub struct Classifier {
    /// Points that are empty or this colour's.
    pub open: Signal<In, Points>,
    /// Points that are empty or the other colour's.
    pub open_to_foe: Signal<In, Points>,
    /// Six in a row do not win.
    pub exact: Signal<In, Bit>,
    /// The colour is black, in renju. Two more patterns then show the fouls of one line: 12 is a dead
    /// line that makes six, and 13 an open four that is two fours.
    pub has_fouls: Signal<In, Bit>,
    /// A nibble for each point.
    pub patterns: Signal<Out, Bits<PATTERNS_W>>,
    own: Signal<Local, Points>,
    empty: Signal<Local, Points>,
    /// Own stones that would make a five beside them too long.
    overline_stones: Signal<Local, Points>,
    /// Four points in a row that are open to this colour.
    clear: Signal<Local, Points>,
    either: Signal<Local, Points>,
    both: Signal<Local, Points>,
    /// Four points in a row that hold at least `n` stones.
    stones: [Signal<Local, Points>; 5],
    /// Windows and spans with at least `n` stones, and the points that they cover.
    windows: [Signal<Local, Points>; 5],
    spans: [Signal<Local, Points>; 4],
    in_window: [Signal<Local, Points>; 5],
    in_span: [Signal<Local, Points>; 4],
    /// Points with at least `n` own stones in a row just below them, and just above.
    below: [Signal<Local, Points>; 6],
    above: [Signal<Local, Points>; 6],
    overlines: Signal<Local, Points>,
    first_gap: Signal<Local, Points>,
    last_gap: Signal<Local, Points>,
    /// Points whose pattern is at least number `n`.
    least: [Signal<Local, Points>; 11],
    /// The binary digits of each point's pattern.
    digits: [Signal<Local, Points>; 4],
    every_point: Const<CENTRED_W, { (1 << 21) - 1 }>,
}

impl Logic for Classifier {
    #[hdl_gen]
    fn update(&mut self) {
        self.own.next = self.open.val() & !self.open_to_foe.val();
        self.empty.next = self.open.val() & self.open_to_foe.val();
        self.overline_stones.next = 0.into();
        if self.exact.val() {
            self.overline_stones.next = self.own.val();
        }
        self.clear.next = self.open.val() & (self.open.val() >> 1);
        self.clear.next = self.clear.val() & (self.clear.val() >> 2);

        // Count the stones in every four points.
        self.either.next = self.own.val() | (self.own.val() >> 1);
        self.both.next = self.own.val() & (self.own.val() >> 1);
        self.stones[0].next = self.every_point.val();
        self.stones[1].next = self.either.val() | (self.either.val() >> 2);
        self.stones[2].next = self.both.val()
            | (self.both.val() >> 2)
            | (self.either.val() & (self.either.val() >> 2));
        self.stones[3].next = (self.both.val() & (self.either.val() >> 2))
            | (self.either.val() & (self.both.val() >> 2));
        self.stones[4].next = self.both.val() & (self.both.val() >> 2);

        // Find the windows and spans, and the points that they cover.
        self.windows[0].next = self.clear.val()
            & (self.open.val() >> 4)
            & !((self.overline_stones.val() << 1) | (self.overline_stones.val() >> 5));
        for n in 1..5 {
            self.windows[n].next = self.windows[0].val()
                & (self.stones[n].val() | (self.stones[n - 1].val() & (self.own.val() >> 4)));
        }
        for n in 0..5 {
            self.either.next = self.windows[n].val() | (self.windows[n].val() << 1);
            self.in_window[n].next =
                self.either.val() | (self.either.val() << 2) | (self.windows[n].val() << 4);
        }
        for n in 0..4 {
            self.spans[n].next = self.clear.val()
                & self.stones[n].val()
                & (self.empty.val() << 1)
                & (self.empty.val() >> 4)
                & !((self.overline_stones.val() << 2) | (self.overline_stones.val() >> 5));
            self.either.next = self.spans[n].val() | (self.spans[n].val() << 1);
            self.in_span[n].next = self.either.val() | (self.either.val() << 2);
        }

        // A window of three stones has two gaps. A stone leaves two ways to five exactly when it
        // fills the first gap of one such window and the last gap of another.
        self.first_gap.next = self.windows[3].val();
        self.last_gap.next = self.windows[3].val() << 4;
        for _stone in 0..3 {
            self.first_gap.next =
                self.windows[3].val() | ((self.first_gap.val() & self.own.val()) << 1);
            self.last_gap.next =
                (self.windows[3].val() << 4) | ((self.last_gap.val() & self.own.val()) >> 1);
        }

        // Rank each point's pattern, in unary.
        self.either.next = self.spans[1].val() | (self.spans[1].val() << 1);
        self.both.next = self.spans[1].val() & (self.spans[1].val() << 1);
        self.least[0].next = self.every_point.val();
        self.least[10].next = self.in_window[4].val();
        self.least[9].next = self.least[10].val() | (self.first_gap.val() & self.last_gap.val());
        self.least[8].next = self.in_window[3].val();
        self.least[7].next = self.least[8].val() | self.in_span[2].val();
        self.least[6].next = self.in_window[2].val();
        self.least[5].next = self.least[6].val()
            | self.both.val()
            | (self.both.val() << 2)
            | (self.either.val() & (self.either.val() << 2));
        self.least[4].next = self.least[6].val() | self.in_span[1].val();
        self.least[3].next = self.in_window[1].val();
        self.least[2].next = self.least[3].val() | self.in_span[0].val();
        self.least[1].next = self.in_window[0].val();

        // Unary to binary.
        self.digits[0].next = 0.into();
        for n in 0..5 {
            self.digits[0].next =
                self.digits[0].val() | (self.least[2 * n + 1].val() & !self.least[2 * n + 2].val());
        }
        self.digits[1].next = 0.into();
        for n in 0..2 {
            self.digits[1].next =
                self.digits[1].val() | (self.least[4 * n + 2].val() & !self.least[4 * n + 4].val());
        }
        self.digits[1].next = self.digits[1].val() | self.least[10].val();
        self.digits[2].next = self.least[4].val() & !self.least[8].val();
        self.digits[3].next = self.least[8].val();

        self.below[0].next = self.every_point.val();
        self.above[0].next = self.every_point.val();
        for n in 1..6 {
            self.below[n].next = (self.below[n - 1].val() & self.own.val()) << 1;
            self.above[n].next = (self.above[n - 1].val() & self.own.val()) >> 1;
        }
        self.overlines.next = 0.into();
        for n in 0..6 {
            self.overlines.next =
                self.overlines.val() | (self.below[n].val() & self.above[5 - n].val());
        }
        if self.has_fouls.val() {
            self.digits[2].next = self.digits[2].val()
                | self.overlines.val()
                | (self.least[9].val() & !self.least[10].val() & !self.in_span[3].val());
            self.digits[3].next = self.digits[3].val() | self.overlines.val();
        }

        self.patterns.next = 0.into();
        for point in 0..LINE_POINTS {
            for b in 0..4 {
                self.patterns.next = self
                    .patterns
                    .val()
                    .replace_bit(4 * point + b, self.digits[b].val().get_bit(point + 5));
            }
        }
    }
}
