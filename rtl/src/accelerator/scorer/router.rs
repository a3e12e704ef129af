//! From the lines through a move to one update a bank a phase. Cycles 1 and 2 of a step.

use rust_hdl::prelude::*;

use super::classifier::Classifier;
use super::layout::{BANKS, Neighbour, PHASES, schedule};
use super::words::Update;
use crate::accelerator::given::{Fixed, fixed};

/// Picks, in each phase, the point for the bank at one distance from the move's own. Registered.
#[derive(LogicBlock, Default)]
struct Slot {
    pub clock: Signal<In, Clock>,
    /// One-hot, or zero between steps.
    pub phase: Signal<In, Bits<PHASES>>,
    /// A nibble for each point of the four lines.
    pub black: Signal<In, Bits<176>>,
    pub white: Signal<In, Bits<176>>,
    /// A bit for each of those points that needs updating.
    pub wanted: Signal<In, Bits<44>>,
    pub row: Signal<In, Bits<4>>,
    /// The move's own point is not empty.
    pub taken: Signal<In, Bit>,
    pub picked: Signal<Out, Update>,
    held: DFF<Update>,
    is_centre: Fixed<Bit>,
    used: [Fixed<Bit>; PHASES],
    index: [Fixed<Bits<6>>; PHASES],
    nibble: [Fixed<Bits<8>>; PHASES],
    line: [Fixed<Bits<2>>; PHASES],
    row_to_address: [Fixed<Bits<4>>; PHASES],
}

impl Slot {
    fn new(banks_on: usize) -> Self {
        let points = schedule(banks_on);
        fn each<const N: usize>(
            points: [Option<Neighbour>; PHASES],
            value: fn(Neighbour) -> usize,
        ) -> [Fixed<Bits<N>>; PHASES] {
            points.map(|point| fixed(point.map_or(0, value).to_bits()))
        }
        Self {
            is_centre: fixed(banks_on == 0),
            used: points.map(|point| fixed(point.is_some())),
            index: each(points, Neighbour::index),
            nibble: each(points, |point| 4 * point.index()),
            line: each(points, |point| point.line),
            row_to_address: each(points, |point| (point.rows_up() + 1).rem_euclid(16) as usize),
            ..Self::default()
        }
    }
}

impl Logic for Slot {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, held);
        self.held.d.next.address = 0.into();
        self.held.d.next.line = self.line[0].val();
        self.held.d.next.black = self.black.val().get_bits::<4>(self.nibble[0].val().index());
        self.held.d.next.white = self.white.val().get_bits::<4>(self.nibble[0].val().index());
        self.held.d.next.taken = self.is_centre.val() && self.taken.val();
        for p in 0..PHASES {
            if self.used[p].val() && self.phase.val().get_bit(p) {
                self.held.d.next.line = self.line[p].val();
                self.held.d.next.black =
                    self.black.val().get_bits::<4>(self.nibble[p].val().index());
                self.held.d.next.white =
                    self.white.val().get_bits::<4>(self.nibble[p].val().index());
                if self.wanted.val().get_bit(self.index[p].val().index()) {
                    self.held.d.next.address = self.row.val() + self.row_to_address[p].val();
                }
            }
        }
        self.picked.next = self.held.q.val();
    }
}

/// Classifies the lines, and deals their points to the banks over two or three phases.
///
/// Taken points are left alone: stones come off in the order they went on, so a point's stored
/// patterns are right again by the time it is empty.
#[derive(LogicBlock, Default)]
pub struct Router {
    pub clock: Signal<In, Clock>,
    pub exact: Signal<In, Bit>,
    /// Cycle 0 of a step, and its point.
    pub start: Signal<In, Bit>,
    pub spot: Signal<In, Bits<8>>,
    /// The lines, from cycle 1 until the last phase.
    pub open_to_black: [Signal<In, Bits<21>>; 4],
    pub open_to_white: [Signal<In, Bits<21>>; 4],
    /// By bank: the first phase in cycle 2, the others in the cycles after.
    pub updates: [Signal<Out, Update>; BANKS],
    black: [Classifier; 4],
    white: [Classifier; 4],
    slots: [Slot; BANKS],
    phase: DFF<Bits<PHASES>>,
    row: DFF<Bits<4>>,
    /// Steps to the right, and to the left, that stay in columns 0 to 14.
    rightwards: DFF<Bits<11>>,
    leftwards: DFF<Bits<11>>,
    unreduced_bank: DFF<Bits<7>>,
    bank: DFF<Bits<5>>,
    column: Signal<Local, Bits<4>>,
    mask: Signal<Local, Bits<32>>,
    number: Signal<Local, Bits<7>>,
    line: Signal<Local, Bits<21>>,
    empty: Signal<Local, Bits<11>>,
    nibbles: Signal<Local, Bits<44>>,
    all_black: Signal<Local, Bits<176>>,
    all_white: Signal<Local, Bits<176>>,
    wanted: Signal<Local, Bits<44>>,
    by_4: [Signal<Local, Update>; BANKS],
    by_16: [Signal<Local, Update>; BANKS],
}

impl Router {
    pub fn new() -> Self {
        Self { slots: std::array::from_fn(Slot::new), ..Self::default() }
    }
}

impl Logic for Router {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, phase, row, rightwards, leftwards, unreduced_bank, bank);
        self.phase.d.next = self.phase.q.val() << 1;
        if !self.exact.val() {
            self.phase.d.next = (self.phase.q.val() << 1) & 3;
        }
        self.column.next = self.spot.val().get_bits::<4>(0);
        self.number.next = bit_cast::<7, 4>(self.spot.val().get_bits::<4>(4));
        self.mask.next = 0.into();
        if self.start.val() {
            self.phase.d.next = 1.into();
            self.row.d.next = self.spot.val().get_bits::<4>(4);
            self.unreduced_bank.d.next =
                bit_cast::<7, 4>(self.column.val()) + self.number.val() + (self.number.val() << 2);
            self.mask.next = bits::<32>(0x000f_ffe0) >> self.column.val();
            self.rightwards.d.next = self.mask.val().get_bits::<11>(0);
            self.mask.next = bits::<32>(0x000f_ffe0) << self.column.val();
            self.leftwards.d.next = self.mask.val().get_bits::<11>(14);
        }
        self.number.next = self.unreduced_bank.q.val();
        if self.number.val() >= 46 {
            self.number.next = self.number.val() - 46;
        }
        if self.number.val() >= 23 {
            self.number.next = self.number.val() - 23;
        }
        self.bank.d.next = self.number.val().get_bits::<5>(0);

        self.all_black.next = 0.into();
        self.all_white.next = 0.into();
        self.wanted.next = 0.into();
        for d in 0..4 {
            self.black[d].open.next = self.open_to_black[d].val();
            self.black[d].open_to_foe.next = self.open_to_white[d].val();
            self.black[d].exact.next = self.exact.val();
            self.white[d].open.next = self.open_to_white[d].val();
            self.white[d].open_to_foe.next = self.open_to_black[d].val();
            self.white[d].exact.next = self.exact.val();
            self.nibbles.next = self.black[d].patterns.val();
            self.all_black.next =
                (self.all_black.val() >> 44) | (bit_cast::<176, 44>(self.nibbles.val()) << 132);
            self.nibbles.next = self.white[d].patterns.val();
            self.all_white.next =
                (self.all_white.val() >> 44) | (bit_cast::<176, 44>(self.nibbles.val()) << 132);

            // What a diagonal shows beyond the side of the board has wrapped round.
            self.line.next = self.open_to_black[d].val() & self.open_to_white[d].val();
            self.empty.next = self.line.val().get_bits::<11>(5);
            if d == 2 {
                self.empty.next = self.empty.val() & self.rightwards.q.val();
            } else if d == 3 {
                self.empty.next = self.empty.val() & self.leftwards.q.val();
            }
            self.wanted.next =
                (self.wanted.val() >> 11) | (bit_cast::<44, 11>(self.empty.val()) << 33);
        }
        for s in 0..BANKS {
            self.slots[s].clock.next = self.clock.val();
            self.slots[s].phase.next = self.phase.q.val();
            self.slots[s].black.next = self.all_black.val();
            self.slots[s].white.next = self.all_white.val();
            // Bit 5 is the move's own point, which is always updated.
            self.slots[s].wanted.next = self.wanted.val() | 0x20;
            self.slots[s].taken.next = !self.wanted.val().get_bit(5);
            self.slots[s].row.next = self.row.q.val();
        }

        // Rotate the slots to the move's bank, four ways, four ways and two ways.
        for b in 0..BANKS {
            match self.bank.q.val().get_bits::<2>(0).index() {
                0 => self.by_4[b].next = self.slots[b].picked.val(),
                1 => self.by_4[b].next = self.slots[(b + 22) % 23].picked.val(),
                2 => self.by_4[b].next = self.slots[(b + 21) % 23].picked.val(),
                _ => self.by_4[b].next = self.slots[(b + 20) % 23].picked.val(),
            }
        }
        for b in 0..BANKS {
            match self.bank.q.val().get_bits::<2>(2).index() {
                0 => self.by_16[b].next = self.by_4[b].val(),
                1 => self.by_16[b].next = self.by_4[(b + 19) % 23].val(),
                2 => self.by_16[b].next = self.by_4[(b + 15) % 23].val(),
                _ => self.by_16[b].next = self.by_4[(b + 11) % 23].val(),
            }
        }
        for b in 0..BANKS {
            if self.bank.q.val().get_bit(4) {
                self.updates[b].next = self.by_16[(b + 7) % 23].val();
            } else {
                self.updates[b].next = self.by_16[b].val();
            }
        }
    }
}
