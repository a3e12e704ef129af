//! What the search has learnt of the evaluation's errors, by the last stone.

use gomoku_engine::unit_parameters::{
    CORRECTION_BITS, CORRECTION_DEPTH_BITS, CORRECTION_ERROR_BITS, CORRECTION_FRACTION_BITS,
    SELF_CHECK_INDEX_BITS,
};

use super::hash::Upkeep;
use super::keys::INDEX;
use super::words::Entry;
use crate::accelerator::schedule::THREATS_SLOT;
use crate::accelerator::slot_delay::SlotDelay;
use crate::accelerator::words::{CORRECTION, CORRECTION_OFFSET, Order};
use crate::constant::Const;
use crate::memory::BlockRam;
use crate::prelude::*;

const WORD: usize = CORRECTION_BITS as usize;
const ERROR: usize = CORRECTION_ERROR_BITS as usize;
const DEPTH: usize = CORRECTION_DEPTH_BITS as usize;
const PRODUCT: usize = ERROR + DEPTH;

/// What an order has to do with the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Lesson {
    address: Bits<9>,
    applies: Bit,
    /// The word may rise, and may fall.
    at_least: Bit,
    at_most: Bit,
    /// The score less the evaluation, in two's complement.
    error: Bits<15>,
    depth: Bits<DEPTH>,
}

/// The engine's `Corrections`. An order that plays a stone reads its word, and one that takes the
/// stone back after a node has ended changes it.
///
/// | Cycle of the order | |
/// |---|---|
/// | 4 | read the word; cap the error |
/// | 5 | multiply |
/// | 6 | add |
/// | 7 | write, in time for the next order's read |
#[derive(LogicBlock, Default)]
pub struct Corrections {
    pub clock: Signal<In, Clock>,
    pub slot_ends: Signal<In, Bit>,
    pub upkeep: Signal<In, Upkeep>,
    pub cornered: Signal<In, Bit>,
    /// These five in cycle 3.
    pub order: Signal<In, Order>,
    /// The order tries a move.
    pub applies: Signal<In, Bit>,
    /// It ends a node that had this evaluation and leaves this entry.
    pub learns: Signal<In, Bit>,
    pub evaluation: Signal<In, Bits<14>>,
    pub entry: Signal<In, Entry>,
    /// For the slot of the threats.
    pub correction: Signal<Out, Bits<CORRECTION>>,
    table: BlockRam<Bits<WORD>, 9>,
    lesson: SlotDelay<Lesson, 1>,
    capped: DFF<Bits<ERROR>>,
    product: DFF<Bits<PRODUCT>>,
    old: DFF<Bits<WORD>>,
    /// With a bit above that is set if it overflows either way.
    updated: DFF<Bits<PRODUCT>>,
    late_correction: SlotDelay<Bits<CORRECTION>, { THREATS_SLOT - 1 }>,
    magnitude: Signal<Local, Bits<15>>,
    step: Signal<Local, Bits<PRODUCT>>,
    falls: Signal<Local, Bit>,
    allowed: Signal<Local, Bit>,
    corner: Const<9, { (1 << SELF_CHECK_INDEX_BITS) - 1 }>,
    most_error: Const<ERROR, { (1 << ERROR) - 1 }>,
    most_depth: Const<DEPTH, { (1 << DEPTH) - 1 }>,
    error_bits: Const<4, { ERROR as u64 }>,
    depth_bits: Const<3, { DEPTH as u64 }>,
    word_bits: Const<4, { WORD as u64 }>,
    fraction_bits: Const<3, { CORRECTION_FRACTION_BITS as u64 }>,
    no_correction: Const<CORRECTION, CORRECTION_OFFSET>,
    blank_word: Const<WORD, { CORRECTION_OFFSET << CORRECTION_FRACTION_BITS }>,
    negative: Const<15, { 1 << 14 }>,
}

const _: () = assert!(PRODUCT == WORD + 1, "a sum has room for its overflow");

impl Logic for Corrections {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, table, lesson, capped, product, old, updated, late_correction);
        self.lesson.slot_ends.next = self.slot_ends.val();
        self.lesson.early.next.address =
            (bit_cast::<9, 8>(self.order.val().spot) << 1).replace_bit(0, self.order.val().white);
        if self.cornered.val() {
            self.lesson.early.next.address = (bit_cast::<9, 8>(self.order.val().spot) << 1)
                .replace_bit(0, self.order.val().white)
                & self.corner.val();
        }
        self.lesson.early.next.applies = self.applies.val();
        self.lesson.early.next.at_least = self.learns.val() && self.entry.val().at_least;
        self.lesson.early.next.at_most = self.learns.val() && self.entry.val().at_most;
        self.lesson.early.next.error =
            bit_cast::<15, 14>(self.entry.val().score) - bit_cast::<15, 14>(self.evaluation.val());
        self.lesson.early.next.depth = bit_cast::<DEPTH, 8>(self.entry.val().depth);
        if (self.entry.val().depth >> self.depth_bits.val()).any() {
            self.lesson.early.next.depth = self.most_depth.val();
        }

        self.falls.next = (self.lesson.late.val().error & self.negative.val()).any();
        self.magnitude.next = self.lesson.late.val().error;
        self.allowed.next = self.lesson.late.val().at_least;
        if self.falls.val() {
            self.magnitude.next = 0 - self.lesson.late.val().error;
            self.allowed.next = self.lesson.late.val().at_most;
        }
        self.capped.d.next = bit_cast::<ERROR, 15>(self.magnitude.val());
        if (self.magnitude.val() >> self.error_bits.val()).any() {
            self.capped.d.next = self.most_error.val();
        }
        self.product.d.next = bit_cast::<PRODUCT, 32>(
            bit_cast::<16, ERROR>(self.capped.q.val())
                * bit_cast::<16, DEPTH>(self.lesson.late.val().depth),
        );
        self.table.read_address.next = self.lesson.late.val().address;
        self.old.d.next = self.table.read_data.val();
        self.step.next = self.product.q.val() >> self.fraction_bits.val();
        self.updated.d.next = bit_cast::<PRODUCT, WORD>(self.old.q.val()) + self.step.val();
        if self.falls.val() {
            self.updated.d.next = bit_cast::<PRODUCT, WORD>(self.old.q.val()) - self.step.val();
        }

        self.table.write_enable.next = self.slot_ends.val()
            && self.allowed.val()
            && !(self.updated.q.val() >> self.word_bits.val()).any();
        self.table.write_address.next = self.lesson.late.val().address;
        self.table.write_data.next = bit_cast::<WORD, PRODUCT>(self.updated.q.val());
        if self.upkeep.val().erases {
            self.table.write_enable.next = true;
            self.table.write_address.next = bit_cast::<9, INDEX>(self.upkeep.val().index);
            self.table.write_data.next = self.blank_word.val();
        }

        self.late_correction.slot_ends.next = self.slot_ends.val();
        self.late_correction.early.next = self.no_correction.val();
        if self.lesson.late.val().applies {
            self.late_correction.early.next =
                bit_cast::<CORRECTION, WORD>(self.old.q.val() >> self.fraction_bits.val());
        }
        self.correction.next = self.late_correction.late.val();
    }
}
