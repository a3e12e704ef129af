//! The correction history: the evaluation's past errors, indexed by the last stone.

use gomoku_engine::unit_parameters::{
    CORRECTION_BITS, CORRECTION_DEPTH_BITS, CORRECTION_ERROR_BITS, CORRECTION_FRACTION_BITS,
    SELF_CHECK_INDEX_BITS,
};

use super::transposition_table::TableControl;
use super::types::TtEntry;
use crate::accelerator::prelude::*;

const WORD_W: usize = CORRECTION_BITS as usize;
const ERROR_W: usize = CORRECTION_ERROR_BITS as usize;
const WEIGHT_W: usize = CORRECTION_DEPTH_BITS as usize;
const PRODUCT_W: usize = ERROR_W + WEIGHT_W;

/// A command's read or update of the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Access {
    address: Bits<STONE_W>,
    applies: Bit,
    /// The score is a lower bound, so the word may rise; an upper bound, so it may fall.
    lower_bound: Bit,
    upper_bound: Bit,
    /// The score less the evaluation, in two's complement.
    error: Bits<WIDE_SCORE_W>,
    depth: Bits<WEIGHT_W>,
}

/// The engine's `CorrectionHistory`. A command that plays a stone reads its word, and one that
/// takes the stone back after a node has ended updates it.
///
/// | Cycle of the command | Stage |
/// |---|---|
/// | 4 | read the word; cap the error |
/// | 5 | multiply by the depth |
/// | 6 | add |
/// | 7 | write, in time for the next command's read |
#[derive(LogicBlock, Default)]
pub struct CorrectionHistory {
    pub clock: Signal<In, Clock>,
    pub slot_ends: Signal<In, Bit>,
    pub table_control: Signal<In, TableControl>,
    /// Only the self-check's part of the table is used.
    pub self_check: Signal<In, Bit>,
    /// These five in cycle 3.
    pub command: Signal<In, Command>,
    /// The command tries a move.
    pub applies: Signal<In, Bit>,
    /// It ends a node that had this evaluation and leaves this entry.
    pub learns: Signal<In, Bit>,
    pub evaluation: Signal<In, Bits<SCORE_W>>,
    pub entry: Signal<In, TtEntry>,
    /// For the slot of the threats.
    pub correction: Signal<Out, Bits<CORRECTION_W>>,
    table: BlockRam<Bits<WORD_W>, STONE_W>,
    access: SlotDelay<Access, 1>,
    capped: DFF<Bits<ERROR_W>>,
    product: DFF<Bits<PRODUCT_W>>,
    old: DFF<Bits<WORD_W>>,
    /// With a bit above that is set if it overflows either way.
    updated: DFF<Bits<PRODUCT_W>>,
    late_correction: SlotDelay<Bits<CORRECTION_W>, { THREATS_SLOT - 1 }>,
    magnitude: Signal<Local, Bits<WIDE_SCORE_W>>,
    step: Signal<Local, Bits<PRODUCT_W>>,
    falls: Signal<Local, Bit>,
    allowed: Signal<Local, Bit>,
    self_check_mask: Const<STONE_W, { (1 << SELF_CHECK_INDEX_BITS) - 1 }>,
    most_error: Const<ERROR_W, { (1 << ERROR_W) - 1 }>,
    most_depth: Const<WEIGHT_W, { (1 << WEIGHT_W) - 1 }>,
    error_bits: Const<4, { ERROR_W as u64 }>,
    depth_bits: Const<3, { WEIGHT_W as u64 }>,
    word_bits: Const<4, { WORD_W as u64 }>,
    fraction_bits: Const<3, { CORRECTION_FRACTION_BITS as u64 }>,
    no_correction: Const<CORRECTION_W, CORRECTION_OFFSET>,
    blank_word: Const<WORD_W, { CORRECTION_OFFSET << CORRECTION_FRACTION_BITS }>,
    negative: Const<WIDE_SCORE_W, { 1 << 14 }>,
}

const _: () = assert!(PRODUCT_W == WORD_W + 1, "a sum has room for its overflow");

impl Logic for CorrectionHistory {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, table, access, capped, product, old, updated, late_correction);
        self.access.slot_ends.next = self.slot_ends.val();
        self.access.early.next.address = (bit_cast::<STONE_W, _>(self.command.val().spot) << 1)
            .replace_bit(0, self.command.val().white);
        if self.self_check.val() {
            self.access.early.next.address = (bit_cast::<STONE_W, _>(self.command.val().spot) << 1)
                .replace_bit(0, self.command.val().white)
                & self.self_check_mask.val();
        }
        self.access.early.next.applies = self.applies.val();
        self.access.early.next.lower_bound = self.learns.val() && self.entry.val().lower_bound;
        self.access.early.next.upper_bound = self.learns.val() && self.entry.val().upper_bound;
        self.access.early.next.error = bit_cast::<WIDE_SCORE_W, _>(self.entry.val().score)
            - bit_cast::<WIDE_SCORE_W, _>(self.evaluation.val());
        self.access.early.next.depth = bit_cast::<WEIGHT_W, _>(self.entry.val().depth);
        if (self.entry.val().depth >> self.depth_bits.val()).any() {
            self.access.early.next.depth = self.most_depth.val();
        }

        // Move the word towards the error, by more for a deeper search.
        self.falls.next = (self.access.late.val().error & self.negative.val()).any();
        self.magnitude.next = self.access.late.val().error;
        self.allowed.next = self.access.late.val().lower_bound;
        if self.falls.val() {
            self.magnitude.next = 0 - self.access.late.val().error;
            self.allowed.next = self.access.late.val().upper_bound;
        }
        self.capped.d.next = bit_cast::<ERROR_W, _>(self.magnitude.val());
        if (self.magnitude.val() >> self.error_bits.val()).any() {
            self.capped.d.next = self.most_error.val();
        }
        self.product.d.next = bit_cast::<PRODUCT_W, _>(
            bit_cast::<FACTOR_BITS, _>(self.capped.q.val())
                * bit_cast::<FACTOR_BITS, _>(self.access.late.val().depth),
        );
        self.table.read_address.next = self.access.late.val().address;
        self.old.d.next = self.table.read_data.val();
        self.step.next = self.product.q.val() >> self.fraction_bits.val();
        self.updated.d.next = bit_cast::<PRODUCT_W, _>(self.old.q.val()) + self.step.val();
        if self.falls.val() {
            self.updated.d.next = bit_cast::<PRODUCT_W, _>(self.old.q.val()) - self.step.val();
        }

        // Write it back, unless it would overflow or the bound points the other way.
        self.table.write_enable.next = self.slot_ends.val()
            && self.allowed.val()
            && !(self.updated.q.val() >> self.word_bits.val()).any();
        self.table.write_address.next = self.access.late.val().address;
        self.table.write_data.next = bit_cast::<WORD_W, _>(self.updated.q.val());
        if self.table_control.val().erases {
            self.table.write_enable.next = true;
            self.table.write_address.next = bit_cast::<STONE_W, _>(self.table_control.val().index);
            self.table.write_data.next = self.blank_word.val();
        }

        self.late_correction.slot_ends.next = self.slot_ends.val();
        self.late_correction.early.next = self.no_correction.val();
        if self.access.late.val().applies {
            self.late_correction.early.next =
                bit_cast::<CORRECTION_W, _>(self.old.q.val() >> self.fraction_bits.val());
        }
        self.correction.next = self.late_correction.late.val();
    }
}
