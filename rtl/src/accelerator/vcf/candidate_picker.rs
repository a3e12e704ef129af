//! The candidate picker: it keeps each context's stack of levels and its first fours, and has the
//! next candidate ready by the time that an operation is judged.

use super::offset_encoder::OffsetEncoder;
use super::types::{LEVEL_W, Level, Operation, STAR_W, VcfState};
use crate::accelerator::prelude::*;
use crate::accelerator::selector::FoursTag;

const STACK_ADDRESS_W: usize = CONTEXT_W + LEVEL_W;
const QUARTER_ADDRESS_W: usize = CONTEXT_W + CYCLE_W;

/// The lowest of a level's candidates.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Pick {
    pub exists: Bit,
    /// From the level's four, modulo 256.
    pub offset: Bits<SPOT_W>,
    /// The candidates without it.
    pub rest: Bits<QUARTER_W>,
}

/// The first six stages of the pipeline, as far as the state goes.
///
/// | Cycle | Stage |
/// |---|---|
/// | 0, 1 | an undo pops the stack |
/// | 2, 3 | with no four played and no candidate left, fetch the next quarter's fours |
/// | 4, 5 | find the lowest candidate, and encode it |
/// | 6 | a test pushes its level, in case it goes deeper |
#[derive(LogicBlock, Default)]
pub struct CandidatePicker {
    pub clock: Signal<In, Clock>,
    pub fours_tag: Signal<In, FoursTag>,
    pub fours: [Signal<In, Bits<BANK_ROWS>>; BANKS],
    /// In cycle 0.
    pub early: Signal<In, VcfState>,
    /// These two in cycle 6.
    pub late: Signal<Out, VcfState>,
    pub pick: Signal<Out, Pick>,
    /// By context and depth.
    stack: BlockRam<Level, STACK_ADDRESS_W>,
    /// By context and quarter.
    first_fours: ClockedMlab<Bits<QUARTER_W>, QUARTER_ADDRESS_W>,
    /// The state in cycles 1 to 6.
    stages: [DFF<VcfState>; 6],
    fetches: DFF<Bit>,
    lowest: DFF<Bits<QUARTER_W>>,
    successor_encoder: OffsetEncoder,
    held: DFF<Pick>,
    state: Signal<Local, VcfState>,
    level: Signal<Local, Level>,
    offset: Signal<Local, Bits<SPOT_W>>,
    spot: Signal<Local, Bits<SPOT_W>>,
    points: Signal<Local, Bits<QUARTER_W>>,
    bank_fours: Signal<Local, Bits<BANK_ROWS>>,
    level_bits: Shift<{ LEVEL_W as u64 }>,
    quarter_bits: Shift<{ CYCLE_W as u64 }>,
}

impl CandidatePicker {
    pub fn new() -> Self {
        Self { successor_encoder: OffsetEncoder::new(), ..Self::default() }
    }
}

impl Logic for CandidatePicker {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, stack, first_fours, fetches, lowest, successor_encoder, held);
        for i in 0..6 {
            self.stages[i].clock.next = self.clock.val();
        }
        self.first_fours.write_enable.next = self.fours_tag.val().valid;
        self.first_fours.write_address.next =
            (bit_cast::<QUARTER_ADDRESS_W, _>(self.fours_tag.val().context)
                << self.quarter_bits.val())
                | bit_cast::<QUARTER_ADDRESS_W, _>(self.fours_tag.val().quarter);
        self.points.next = 0.into();
        for bank in 0..BANKS {
            self.bank_fours.next = self.fours[bank].val();
            for row in 0..BANK_ROWS {
                self.points.next = self
                    .points
                    .val()
                    .replace_bit(11 * row + bank, self.bank_fours.val().get_bit(row));
            }
        }
        self.first_fours.write_data.next = self.points.val();

        self.state.next = self.early.val();
        if self.state.val().operation == Operation::Undo {
            self.state.next.depth = self.state.val().depth - 1;
        } else if self.state.val().operation == Operation::Test {
            self.state.next.steps_left = self.state.val().steps_left - 1;
        }
        self.stack.read_address.next = (bit_cast::<STACK_ADDRESS_W, _>(self.state.val().context)
            << self.level_bits.val())
            | bit_cast::<STACK_ADDRESS_W, _>(self.state.val().depth);
        self.stages[0].d.next = self.state.val();

        self.stages[1].d.next = self.stages[0].q.val();
        if self.stages[0].q.val().operation == Operation::Undo {
            self.stages[1].d.next.level = self.stack.read_data.val();
        }

        self.state.next = self.stages[1].q.val();
        self.level.next = self.state.val().level;
        self.fetches.d.next = (self.state.val().operation != Operation::Idle)
            && !self.state.val().depth.any()
            && !self.level.val().candidates.any()
            && !(self.state.val().quarters >> self.quarter_bits.val()).any();
        self.first_fours.read_address.next =
            (bit_cast::<QUARTER_ADDRESS_W, _>(self.state.val().context) << self.quarter_bits.val())
                | bit_cast::<QUARTER_ADDRESS_W, _>(
                    self.state.val().quarters.get_bits::<CYCLE_W>(0),
                );
        self.stages[2].d.next = self.state.val();

        self.state.next = self.stages[2].q.val();
        self.level.next = self.state.val().level;
        if self.fetches.q.val() {
            self.level.next.candidates = self.first_fours.read_data.val();
            for quarter in 0..SLOT_CYCLES {
                if self.state.val().quarters.get_bits::<CYCLE_W>(0).index() == quarter {
                    self.level.next.four = (11 * quarter).to_bits();
                }
            }
            self.state.next.quarters = self.state.val().quarters + 1;
        }
        self.state.next.level = self.level.val();
        self.stages[3].d.next = self.state.val();

        self.level.next = self.stages[3].q.val().level;
        self.lowest.d.next = self.level.val().candidates & (0 - self.level.val().candidates);
        self.stages[4].d.next = self.stages[3].q.val();

        self.offset.next = 0.into();
        for row in 0..BANK_ROWS {
            for bank in 0..BANKS {
                self.spot.next = (44 * row + bank).to_bits();
                if self.lowest.q.val().get_bit(11 * row + bank) {
                    self.offset.next = self.offset.val() | self.spot.val();
                }
            }
        }
        self.successor_encoder.point.next = self.lowest.q.val().get_bits::<STAR_W>(0);
        self.level.next = self.stages[4].q.val().level;
        self.held.d.next.exists = self.lowest.q.val().any();
        self.held.d.next.offset = self.offset.val();
        self.held.d.next.rest = self.level.val().candidates & !self.lowest.q.val();
        self.stages[5].d.next = self.stages[4].q.val();

        self.state.next = self.stages[5].q.val();
        self.late.next = self.state.val();
        self.pick.next = self.held.q.val();
        if self.state.val().depth.any() {
            self.pick.next.offset = self.successor_encoder.offset.val();
        }
        self.stack.write_enable.next = self.state.val().operation == Operation::Test;
        self.stack.write_address.next = (bit_cast::<STACK_ADDRESS_W, _>(self.state.val().context)
            << self.level_bits.val())
            | bit_cast::<STACK_ADDRESS_W, _>(self.state.val().depth);
        self.stack.write_data.next = self.state.val().level;
    }
}
