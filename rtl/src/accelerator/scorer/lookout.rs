//! The threats as the side to move sees them, and the sieve that a request then means.

use gomoku_engine::Filter;
use rust_hdl::prelude::*;

use super::words::{Request, Sieve, Threats};
use crate::accelerator::given::{Fixed, fixed};

/// Registers the board's threats and the request, and decodes both.
#[derive(LogicBlock, Default)]
pub struct Lookout {
    pub clock: Signal<In, Clock>,
    pub white_to_move: Signal<In, Bit>,
    /// These two come from the selector.
    pub threats: Signal<In, Bits<10>>,
    pub fives: Signal<In, Bits<60>>,
    pub request: Signal<In, Request>,
    pub own: Signal<Out, Threats>,
    pub foe: Signal<Out, Threats>,
    /// Where the foe makes five, if that is on just one point.
    pub block: Signal<Out, Bits<8>>,
    pub sieve: Signal<Out, Sieve>,
    /// These two have the side to move first.
    seen: [DFF<Bits<5>>; 2],
    places: [DFF<Bits<30>>; 2],
    asked: DFF<Request>,
    side: Signal<Local, Bits<5>>,
    sides: [Signal<Local, Threats>; 2],
    lanes: Signal<Local, Bits<15>>,
    numbers: [Signal<Local, Bits<4>>; 2],
    filter: Signal<Local, Bits<3>>,
    forces: Signal<Local, Bits<8>>,
    spot: Signal<Local, Bits<8>>,
    /// By filter: a bit for each force that passes as the mover's, then as the foe's.
    passing: [Fixed<Bits<8>>; 5],
}

impl Lookout {
    pub fn new() -> Self {
        let passing = Filter::ALL.map(|filter| {
            let (own, foe) = filter.least_force();
            let [own, foe] = [own, foe].map(|least| least.map_or(0, |f| 15 << f as u64 & 15));
            fixed(bits(own | foe << 4))
        });
        Self { passing, ..Self::default() }
    }
}

impl Logic for Lookout {
    #[hdl_gen]
    fn update(&mut self) {
        for s in 0..2 {
            self.seen[s].clock.next = self.clock.val();
            self.places[s].clock.next = self.clock.val();
            if self.white_to_move.val() {
                self.seen[s].d.next = self.threats.val().get_bits::<5>(5 - 5 * s);
                self.places[s].d.next = self.fives.val().get_bits::<30>(30 - 30 * s);
            } else {
                self.seen[s].d.next = self.threats.val().get_bits::<5>(5 * s);
                self.places[s].d.next = self.fives.val().get_bits::<30>(30 * s);
            }
            self.side.next = self.seen[s].q.val();
            self.sides[s].next = bit_cast::<6, 5>(self.side.val());

            // Two points differ in their columns or in their rows.
            for axis in 0..2 {
                self.lanes.next = self.places[s].q.val().get_bits::<15>(15 * axis);
                if (self.lanes.val() & (self.lanes.val() - 1)).any() {
                    self.sides[s].next = self.sides[s].val() | 0x20;
                }
            }
        }
        self.own.next = self.sides[0].val();
        self.foe.next = self.sides[1].val();
        for axis in 0..2 {
            self.lanes.next = self.places[1].q.val().get_bits::<15>(15 * axis);
            self.numbers[axis].next = bits::<4>(0)
                .replace_bit(0, (self.lanes.val() & 0x2aaa).any())
                .replace_bit(1, (self.lanes.val() & 0x4ccc).any())
                .replace_bit(2, (self.lanes.val() & 0x70f0).any())
                .replace_bit(3, (self.lanes.val() & 0x7f00).any());
        }
        self.block.next = bit_cast::<8, 4>(self.numbers[0].val())
            | (bit_cast::<8, 4>(self.numbers[1].val()) << 4);

        clock!(self, clock, asked);
        self.asked.d.next = self.request.val();
        self.filter.next = self.asked.q.val().filter;
        if self.seen[1].q.val().get_bit(0) {
            self.forces.next = self.passing[3].val();
        } else if self.seen[1].q.val().get_bit(1) {
            self.forces.next = self.passing[2].val();
        } else {
            self.forces.next = self.passing[0].val();
        }
        for f in 0..5 {
            if self.filter.val().index() == f {
                self.forces.next = self.passing[f].val();
            }
        }
        self.sieve.next.white = self.asked.q.val().white;
        if self.asked.q.val().white {
            self.sieve.next.white_forces = self.forces.val().get_bits::<4>(0);
            self.sieve.next.black_forces = self.forces.val().get_bits::<4>(4);
        } else {
            self.sieve.next.black_forces = self.forces.val().get_bits::<4>(0);
            self.sieve.next.white_forces = self.forces.val().get_bits::<4>(4);
        }
        self.sieve.next.after_score = self.asked.q.val().after_score;
        self.spot.next = self.asked.q.val().after_spot;
        self.sieve.next.rows_below = !(bits::<16>(0xffff) << self.spot.val().get_bits::<4>(4));
        self.sieve.next.after_row = bits::<16>(1) << self.spot.val().get_bits::<4>(4);
        self.sieve.next.columns_below = !(bits::<16>(0xffff) << self.spot.val().get_bits::<4>(0));
        self.spot.next = self.asked.q.val().skip;
        self.sieve.next.skip_row = bits::<16>(1) << self.spot.val().get_bits::<4>(4);
        self.sieve.next.skip_column = bits::<16>(1) << self.spot.val().get_bits::<4>(0);
    }
}
