//! The multiplexer that picks one bank's point out of a line's eleven.

use super::types::{Patterns, PointUpdate};
use crate::accelerator::prelude::*;

/// A line's direction and the stone's bank.
pub const CROSSING_W: usize = CYCLE_W + BANK_W;

const _: () = assert!(ROUTE == LOCATE + 3, "`next_address` comes two cycles after the offset");

/// Spots from a point to the next, along each of the four lines through it.
const STEPS: [i32; 4] = [1, 17, 16, 15];

/// The bank and address of the command's point, and the line through it.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Centre {
    pub bank: Bits<BANK_W>,
    pub address: Bits<BANK_ADDRESS_W>,
    pub line: Bits<CYCLE_W>,
}

/// Where a bank's point lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Offset {
    /// Among the line's eleven.
    pub point: Bits<BANK_W>,
    /// From the stone's address to its own, modulo 32.
    pub address: Bits<BANK_ADDRESS_W>,
}

/// A bank's offsets, by line and the stone's bank. They are all that differs from bank to bank.
pub fn offsets(bank: usize) -> LogicRom<Offset, CROSSING_W> {
    let (banks, middle) = (BANKS as i32, LINE_POINTS as i32 / 2);
    let offset = |index: i32| {
        let spot = |point: i32| index % 16 + STEPS[index as usize / 16] * (point - middle);
        let is_own = |&point: &i32| spot(point).rem_euclid(banks) == bank as i32;
        let point = (0..banks).find(is_own).expect("a line has a point in every bank");
        let address = spot(point).div_euclid(banks).rem_euclid(32);
        Offset { point: bits(point as u64), address: bits(address as u64) }
    };
    LogicRom::new((0..64).map(offset))
}

/// A point off the board gets another point's address, but is never vacant, so only a clearing
/// command writes it.
#[derive(LogicBlock, Default)]
pub struct PointMux {
    pub clock: Signal<In, Clock>,
    /// These two in cycle [`LOCATE`].
    pub centre: Signal<In, Centre>,
    pub offset: Signal<In, Offset>,
    /// The point's address, a cycle before [`ROUTE`].
    pub next_address: Signal<Out, Bits<BANK_ADDRESS_W>>,
    /// These two in cycle [`ROUTE`].
    pub patterns: Signal<In, Patterns>,
    pub update: Signal<Out, PointUpdate>,
    /// These two in cycle [`TRANSFORM`].
    pub vicinities: Signal<In, Bits<VICINITIES_W>>,
    pub vicinity: Signal<Out, Bits<VICINITY_W>>,
    held_offset: DFF<Offset>,
    stone_address: DFF<Bits<BANK_ADDRESS_W>>,
    early_address: DFF<Bits<BANK_ADDRESS_W>>,
    address: DFF<Bits<BANK_ADDRESS_W>>,
    routed: Delay<Bits<BANK_W>, { ROUTE - LOCATE - 1 }>,
    transformed: Delay<Bits<BANK_W>, { TRANSFORM - ROUTE }>,
    black: Signal<Local, Bits<PATTERNS_W>>,
    white: Signal<Local, Bits<PATTERNS_W>>,
    vacant: Signal<Local, Bits<POINTS_W>>,
    counted: Signal<Local, Bits<POINTS_W>>,
}

impl Logic for PointMux {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            held_offset,
            stone_address,
            early_address,
            address,
            routed,
            transformed
        );
        self.held_offset.d.next = self.offset.val();
        self.stone_address.d.next = self.centre.val().address;
        self.early_address.d.next = self.stone_address.q.val() + self.held_offset.q.val().address;
        self.next_address.next = self.early_address.q.val();
        self.address.d.next = self.early_address.q.val();
        self.routed.early.next = self.held_offset.q.val().point;
        self.transformed.early.next = self.routed.late.val();

        connect!(patterns.val() => self: black, white, vacant, counted);
        self.update.next.address = self.address.q.val();
        self.update.next.black =
            self.black.val().get_bits::<PATTERN_W>(4 * self.routed.late.val().index());
        self.update.next.white =
            self.white.val().get_bits::<PATTERN_W>(4 * self.routed.late.val().index());
        self.update.next.vacant = self.vacant.val().get_bit(self.routed.late.val().index());
        self.update.next.counted = self.counted.val().get_bit(self.routed.late.val().index());
        self.vicinity.next =
            self.vicinities.val().get_bits::<VICINITY_W>(10 * self.transformed.late.val().index());
    }
}
