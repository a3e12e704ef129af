//! The shape encoder: from a point's four line patterns to its shape, which is their index as an
//! unordered set, and its threat.

use gomoku_engine::{Pattern, Shape};

use super::types::Threat;
use crate::accelerator::prelude::*;

/// A pattern in unary. The two above a four have shapes of their own.
const UNARY_W: usize = Pattern::Four as usize;

/// [`Shape::of`] and [`Threat::of`](gomoku_engine::Threat::of) in logic, a cycle after the
/// patterns. Both leave registers, since the shape goes far.
///
/// Pattern `n` is put in unary (thermometer) code, as `n` ones. Sorting four such codes takes one
/// gate a bit: the largest is their OR, the next has the bits set in two of them, and so on. The
/// index is a sum of one binomial coefficient for each sorted pattern, and each bit of a
/// coefficient is an XOR of bits of the code.
#[derive(LogicBlock, Default)]
pub struct ShapeEncoder {
    pub clock: Signal<In, Clock>,
    /// Four nibbles, in any order.
    pub patterns: Signal<In, Bits<POINT_PATTERNS_W>>,
    /// A constant. Only black has patterns of fouls, and only in renju, so the shape need not wait
    /// for the rule.
    pub is_black: Signal<In, Bit>,
    pub renju: Signal<In, Bit>,
    pub shape: Signal<Out, Bits<SHAPE_W>>,
    pub threat: Signal<Out, Threat>,
    pattern: Signal<Local, Bits<PATTERN_W>>,
    ones: [Signal<Local, Bits<UNARY_W>>; 4],
    any: [Signal<Local, Bits<UNARY_W>>; 2],
    both: [Signal<Local, Bits<UNARY_W>>; 2],
    /// Weakest first.
    sorted: [Signal<Local, Bits<UNARY_W>>; 4],
    unary: Signal<Local, Bits<UNARY_W>>,
    term: Signal<Local, Bits<SHAPE_W>>,
    terms: [Signal<Local, Bits<SHAPE_W>>; 4],
    /// By place, then by `n`: the bits of the term that change from pattern `n` to `n + 1`.
    flips: [Part<Constant<Bits<SHAPE_W>>>; 32],
    held_shape: DFF<Bits<SHAPE_W>>,
    held_threat: DFF<Threat>,
    /// One line has one of the classifier's two fouls.
    any_line_foul: Signal<Local, Bit>,
    any_five: Signal<Local, Bit>,
    any_open_four: Signal<Local, Bit>,
    /// No other pattern has all the bits of either of these.
    five_pattern: Const<PATTERN_W, { Pattern::Five as u64 }>,
    open_four_pattern: Const<PATTERN_W, { Pattern::OpenFour as u64 }>,
    /// The bit of the unary code that is set in this pattern and in all stronger ones.
    four_bit: Const<3, { Pattern::Four as u64 - 1 }>,
    open_three_bit: Const<3, { Pattern::OpenThree as u64 - 1 }>,
    three_bit: Const<3, { Pattern::Three as u64 - 1 }>,
    five_shape: Const<SHAPE_W, { Shape::FIVE.index() as u64 }>,
    open_four_shape: Const<SHAPE_W, { Shape::OPEN_FOUR.index() as u64 }>,
}

impl ShapeEncoder {
    pub fn new() -> Self {
        // C(n + place, place + 1).
        let term = |place, n: usize| (0..=place).fold(1, |product, k| product * (n + k) / (k + 1));
        let flip = |place, n| part(Constant::new((term(place, n) ^ term(place, n + 1)).to_bits()));
        Self { flips: std::array::from_fn(|index| flip(index / 8, index % 8)), ..Self::default() }
    }
}

impl Logic for ShapeEncoder {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held_shape, held_threat);
        self.shape.next = self.held_shape.q.val();
        self.threat.next = self.held_threat.q.val();
        self.any_line_foul.next = false;
        self.any_five.next = false;
        self.any_open_four.next = false;
        for d in 0..4 {
            self.pattern.next = self.patterns.val().get_bits::<PATTERN_W>(4 * d);
            // A shift would say the same, but Yosys spends minutes trying to share shifters.
            self.unary.next = bit_cast::<UNARY_W, _>(self.pattern.val().get_bits::<1>(0));
            if self.pattern.val().get_bit(1) {
                self.unary.next = (self.unary.val() << 2) | 0x03;
            }
            if self.pattern.val().get_bit(2) {
                self.unary.next = (self.unary.val() << 4) | 0x0f;
            }
            if self.pattern.val().get_bit(3) {
                self.unary.next = 0xff.into();
            }
            if self.is_black.val() && self.pattern.val().get_bit(3) && self.pattern.val().get_bit(2)
            {
                self.any_line_foul.next = true;
                if !self.pattern.val().get_bit(0) {
                    self.unary.next = 0.into();
                }
            }
            self.ones[d].next = self.unary.val();
            self.any_five.next = self.any_five.val()
                || ((self.pattern.val() & self.five_pattern.val()) == self.five_pattern.val());
            self.any_open_four.next = self.any_open_four.val()
                || ((self.pattern.val() & self.open_four_pattern.val())
                    == self.open_four_pattern.val());
        }
        for half in 0..2 {
            self.any[half].next = self.ones[2 * half].val() | self.ones[2 * half + 1].val();
            self.both[half].next = self.ones[2 * half].val() & self.ones[2 * half + 1].val();
        }
        self.sorted[0].next = self.both[0].val() & self.both[1].val();
        self.sorted[1].next =
            (self.both[0].val() & self.any[1].val()) | (self.any[0].val() & self.both[1].val());
        self.sorted[2].next =
            self.both[0].val() | self.both[1].val() | (self.any[0].val() & self.any[1].val());
        self.sorted[3].next = self.any[0].val() | self.any[1].val();

        // Add the four coefficients.
        for place in 0..4 {
            self.unary.next = self.sorted[place].val();
            self.term.next = 0.into();
            for n in 0..8 {
                if self.unary.val().get_bit(n) {
                    self.term.next = self.term.val() ^ self.flips[8 * place + n].val();
                }
            }
            self.terms[place].next = self.term.val();
        }
        self.held_shape.d.next =
            self.terms[0].val() + self.terms[1].val() + self.terms[2].val() + self.terms[3].val();
        if self.any_five.val() {
            self.held_shape.d.next = self.five_shape.val();
        } else if self.any_open_four.val() {
            self.held_shape.d.next = self.open_four_shape.val();
        }

        self.held_threat.d.next.five = self.any_five.val();
        self.held_threat.d.next.open_four = self.any_five.val()
            || self.any_open_four.val()
            || self.sorted[2].val().get_bit(self.four_bit.val().index());
        self.held_threat.d.next.four = self.sorted[3].val().get_bit(self.four_bit.val().index());
        self.held_threat.d.next.linked = self.any_five.val()
            || self.any_open_four.val()
            || (self.sorted[3].val().get_bit(self.four_bit.val().index())
                && self.sorted[2].val().get_bit(self.three_bit.val().index()));
        self.held_threat.d.next.fork =
            self.sorted[2].val().get_bit(self.open_three_bit.val().index());
        // Two open threes may lie beside a four, or beside none.
        self.held_threat.d.next.foul = self.is_black.val()
            && self.renju.val()
            && !self.any_five.val()
            && (self.any_line_foul.val()
                || self.sorted[2].val().get_bit(self.four_bit.val().index())
                || self.sorted[1].val().get_bit(self.open_three_bit.val().index())
                || (self.sorted[2].val().get_bit(self.open_three_bit.val().index())
                    && !self.sorted[3].val().get_bit(self.four_bit.val().index())));
    }
}
