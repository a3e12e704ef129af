//! The stones of every context, stored once for each direction.

use super::drafts::Drafts;
use super::words::Line;
use crate::accelerator::words::{Beat, Order, ROW_BIT};
use crate::constant::{Const, Shift};
use crate::delay::Delay;
use crate::memory::BlockRam;
use crate::prelude::*;

/// The way to the stone on one line.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Approach {
    /// Among the lines of its direction.
    number: Bits<5>,
    /// The stone's column on a row, and otherwise its row.
    along: Bits<4>,
    open_to_black: Bit,
    open_to_white: Bit,
    moves: Bit,
    wipes: Bit,
    /// The line was stored as it was read, so the memory gave the old one.
    just_kept: Bit,
}

/// Gives each line of an order, with its stone played or lifted, three cycles later.
#[derive(LogicBlock, Default)]
pub struct Lines {
    pub clock: Signal<In, Clock>,
    pub order: Signal<In, Order>,
    pub beat: Signal<In, Beat>,
    /// The points open to each colour, with the order's in bit 10. Beyond the board are walls.
    pub black: Signal<Out, Bits<21>>,
    pub white: Signal<Out, Bits<21>>,
    /// By context, direction and number.
    stored: BlockRam<Line, 10>,
    drafts: Drafts<Line>,
    drafting: Delay<Beat, 2>,
    /// The number of each line but the first is worked out a cycle ahead.
    next_number: DFF<Bits<5>>,
    reading: DFF<Approach>,
    kept: DFF<Line>,
    centring: DFF<Approach>,
    changed: DFF<Line>,
    windows: [DFF<Bits<21>>; 2],
    spot: Signal<Local, Bits<8>>,
    column: Signal<Local, Bits<5>>,
    row: Signal<Local, Bits<5>>,
    number: Signal<Local, Bits<5>>,
    base: Signal<Local, Bits<10>>,
    old: Signal<Local, Line>,
    stone: Signal<Local, Bits<15>>,
    opened: [Signal<Local, Bits<15>>; 2],
    wide: [Signal<Local, Bits<25>>; 2],
    centred: Signal<Local, Bits<25>>,
    row_bit: Shift<ROW_BIT>,
    last_row: Const<5, 15>,
    reach: Const<4, 10>,
}

impl Logic for Lines {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            stored,
            drafts,
            drafting,
            next_number,
            reading,
            kept,
            centring,
            changed
        );
        self.spot.next = self.order.val().spot;
        self.column.next = bit_cast::<5, 4>(self.spot.val().get_bits::<4>(0));
        self.row.next = bit_cast::<5, 4>(self.spot.val().get_bits::<4>(self.row_bit.val().index()));
        self.reading.d.next.along = bit_cast::<4, 5>(self.row.val());
        self.number.next = self.next_number.q.val();
        self.next_number.d.next = self.column.val() + self.row.val();
        if self.beat.val().line == 0 {
            self.number.next = self.row.val();
            self.reading.d.next.along = bit_cast::<4, 5>(self.column.val());
            self.next_number.d.next = self.column.val() + (self.row.val() ^ self.last_row.val());
        } else if self.beat.val().line == 1 {
            self.next_number.d.next = self.column.val();
        }
        self.base.next = (bit_cast::<10, 3>(self.beat.val().context) << 7)
            | (bit_cast::<10, 2>(self.beat.val().line) << 5);
        self.drafts.keeper.next = self.beat.val();
        self.stored.read_address.next = self.base.val() | bit_cast::<10, 5>(self.number.val());
        self.stored.write_enable.next = self.drafts.stores.val();
        self.stored.write_address.next =
            self.base.val() | bit_cast::<10, 5>(self.drafts.kept_address.val());
        self.stored.write_data.next = self.drafts.kept.val();
        self.kept.d.next = self.drafts.kept.val();
        self.reading.d.next.number = self.number.val();
        self.reading.d.next.open_to_black = self.order.val().lifts || !self.order.val().white;
        self.reading.d.next.open_to_white = self.order.val().lifts || self.order.val().white;
        self.reading.d.next.moves = self.order.val().moves;
        self.reading.d.next.wipes = self.order.val().wipes;
        self.reading.d.next.just_kept =
            self.drafts.stores.val() && (self.drafts.kept_address.val() == self.number.val());

        self.old.next = self.stored.read_data.val();
        if self.reading.q.val().just_kept {
            self.old.next = self.kept.q.val();
        }
        self.stone.next = bits::<15>(1) << self.reading.q.val().along;
        self.opened[0].next = self.old.val().black & !self.stone.val();
        self.opened[1].next = self.old.val().white & !self.stone.val();
        if self.reading.q.val().open_to_black {
            self.opened[0].next = self.old.val().black | self.stone.val();
        }
        if self.reading.q.val().open_to_white {
            self.opened[1].next = self.old.val().white | self.stone.val();
        }
        self.changed.d.next.black = self.opened[0].val();
        self.changed.d.next.white = self.opened[1].val();
        if self.reading.q.val().wipes {
            self.changed.d.next.black = 0.into();
            self.changed.d.next.white = 0.into();
        }
        self.centring.d.next = self.reading.q.val();

        self.drafting.early.next = self.beat.val();
        self.drafts.beat.next = self.drafting.late.val();
        self.drafts.draft.next = self.changed.q.val();
        self.drafts.address.next = self.centring.q.val().number;
        self.drafts.changes.next = self.centring.q.val().moves;
        self.wide[0].next = bit_cast::<25, 15>(self.changed.q.val().black) << self.reach.val();
        self.wide[1].next = bit_cast::<25, 15>(self.changed.q.val().white) << self.reach.val();
        for c in 0..2 {
            self.windows[c].clock.next = self.clock.val();
            self.centred.next = self.wide[c].val() >> self.centring.q.val().along;
            self.windows[c].d.next = self.centred.val().get_bits::<21>(0);
        }
        self.black.next = self.windows[0].q.val();
        self.white.next = self.windows[1].q.val();
    }
}
