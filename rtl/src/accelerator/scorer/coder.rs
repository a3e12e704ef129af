//! From a point's four patterns to its shape and its threats. Cycle 3 of a step.

use gomoku_engine::Shape;
use rust_hdl::prelude::*;

use crate::accelerator::given::{Fixed, fixed};

/// [`Shape::of`] and [`Threat::of`](gomoku_engine::Threat::of) in logic.
/// Combinational.
///
/// A pattern `n` is spelt as `n` ones. Sorting four of those takes one gate a bit: the largest is
/// their OR, the next has the bits set in two of them, and so on. Each term of the rank is then a
/// table of the sorted pattern, and each bit of that table a parity of its ones.
#[derive(LogicBlock, Default)]
pub struct Coder {
    /// Four nibbles, in any order.
    pub patterns: Signal<In, Bits<16>>,
    /// There is no empty point: give the spare shape, which weighs nothing.
    pub absent: Signal<In, Bit>,
    pub shape: Signal<Out, Bits<9>>,
    /// The first five bits of [`Threats`](super::words::Threats).
    pub threats: Signal<Out, Bits<5>>,
    /// 0 quiet, 1 four, 2 open four, 3 five.
    pub urgency: Signal<Out, Bits<2>>,
    pattern: Signal<Local, Bits<4>>,
    ones: [Signal<Local, Bits<8>>; 4],
    any: [Signal<Local, Bits<8>>; 2],
    both: [Signal<Local, Bits<8>>; 2],
    sorted: [Signal<Local, Bits<8>>; 4],
    spelt: Signal<Local, Bits<8>>,
    term: Signal<Local, Bits<9>>,
    terms: [Signal<Local, Bits<9>>; 4],
    /// By place, then by `n`: the bits of the term that change from pattern `n` to `n + 1`.
    flips: [Fixed<Bits<9>>; 32],
    five: Signal<Local, Bit>,
    open_four: Signal<Local, Bit>,
    forked: Signal<Local, Bit>,
    no_shape: Fixed<Bits<9>>,
    five_shape: Fixed<Bits<9>>,
    open_four_shape: Fixed<Bits<9>>,
}

impl Coder {
    pub fn new() -> Self {
        // C(n + place, place + 1).
        let term = |place, n: usize| (0..=place).fold(1, |product, k| product * (n + k) / (k + 1));
        let flip = |place, n| fixed((term(place, n) ^ term(place, n + 1)).to_bits());
        Self {
            flips: std::array::from_fn(|index| flip(index / 8, index % 8)),
            no_shape: fixed(Shape::COUNT.to_bits()),
            five_shape: fixed(Shape::FIVE.index().to_bits()),
            open_four_shape: fixed(Shape::OPEN_FOUR.index().to_bits()),
            ..Self::default()
        }
    }
}

impl Logic for Coder {
    #[hdl_gen]
    fn update(&mut self) {
        self.five.next = false;
        self.open_four.next = false;
        for d in 0..4 {
            self.pattern.next = self.patterns.val().get_bits::<4>(4 * d);
            // A shift would say the same, but Yosys spends minutes trying to share 184 shifters.
            self.spelt.next = bit_cast::<8, 1>(self.pattern.val().get_bits::<1>(0));
            if self.pattern.val().get_bit(1) {
                self.spelt.next = (self.spelt.val() << 2) | 0x03;
            }
            if self.pattern.val().get_bit(2) {
                self.spelt.next = (self.spelt.val() << 4) | 0x0f;
            }
            if self.pattern.val().get_bit(3) {
                self.spelt.next = 0xff.into();
            }
            self.ones[d].next = self.spelt.val();
            self.five.next = self.five.val() | ((self.pattern.val() & 10) == 10);
            self.open_four.next = self.open_four.val() | ((self.pattern.val() & 9) == 9);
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
        for place in 0..4 {
            self.spelt.next = self.sorted[place].val();
            self.term.next = 0.into();
            for n in 0..8 {
                if self.spelt.val().get_bit(n) {
                    self.term.next = self.term.val() ^ self.flips[8 * place + n].val();
                }
            }
            self.terms[place].next = self.term.val();
        }
        self.shape.next =
            self.terms[0].val() + self.terms[1].val() + self.terms[2].val() + self.terms[3].val();
        if self.absent.val() {
            self.shape.next = self.no_shape.val();
        } else if self.five.val() {
            self.shape.next = self.five_shape.val();
        } else if self.open_four.val() {
            self.shape.next = self.open_four_shape.val();
        }

        // Bit 7 of a pattern says four or more, and bit 6 open three or more.
        self.forked.next = self.sorted[2].val().get_bit(6);
        self.urgency.next = 0.into();
        self.threats.next = 0.into();
        if !self.absent.val() {
            if self.five.val() {
                self.urgency.next = 3.into();
                self.threats.next = 0b00101.into();
            } else if self.open_four.val() || self.sorted[2].val().get_bit(7) {
                self.urgency.next = 2.into();
                self.threats.next = 0b00110.into();
            } else if self.sorted[3].val().get_bit(7) {
                self.urgency.next = 1.into();
                self.threats.next = bits::<5>(0b00100).replace_bit(3, self.forked.val());
            } else if self.forked.val() {
                self.threats.next = 0b10000.into();
            }
        }
    }
}
