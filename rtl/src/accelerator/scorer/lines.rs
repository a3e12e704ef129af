//! The line memory: every context's stones as bitboards, stored once for each of the four
//! directions.

use super::types::Line;
use super::write_buffer::WriteBuffer;
use crate::accelerator::prelude::*;

/// A line's number: there are twice as many diagonals as rows.
const NUMBER_W: usize = COORDINATE_W + 1;
const ADDRESS_W: usize = CONTEXT_W + CYCLE_W + NUMBER_W;
/// A line, with room below it to centre its first point.
const SHIFTED_W: usize = LINE_W + CENTRED_W / 2;

/// One line's read-modify-write.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct LineAccess {
    /// The line's number among those of its direction.
    number: Bits<NUMBER_W>,
    /// The stone's column on a row, and otherwise its row.
    along: Bits<COORDINATE_W>,
    open_to_black: Bit,
    open_to_white: Bit,
    moves: Bit,
    clears: Bit,
    /// The line was written as it was read, so the memory gave the old word and must be bypassed.
    just_committed: Bit,
}

/// Gives each line of a command, with its stone played or taken back, three cycles later.
#[derive(LogicBlock, Default)]
pub struct Lines {
    pub clock: Signal<In, Clock>,
    pub command: Signal<In, Command>,
    pub tag: Signal<In, LineTag>,
    /// Its line and its context, a cycle earlier.
    pub next_tag: Signal<In, LineTag>,
    /// The points that are empty or each colour's, centred so that the command's point is bit 10.
    pub black: Signal<Out, Bits<CENTRED_W>>,
    pub white: Signal<Out, Bits<CENTRED_W>>,
    /// By context, direction and number.
    stored: BlockRam<Line, ADDRESS_W>,
    write_buffer: WriteBuffer<Line>,
    buffer_delay: Delay<LineTag, 1>,
    /// The number of each line but the first is worked out a cycle ahead.
    next_number: DFF<Bits<NUMBER_W>>,
    reading: DFF<LineAccess>,
    committed: DFF<Line>,
    centring: DFF<Bits<COORDINATE_W>>,
    changed: DFF<Line>,
    windows: [DFF<Bits<CENTRED_W>>; 2],
    spot: Signal<Local, Bits<SPOT_W>>,
    column: Signal<Local, Bits<NUMBER_W>>,
    row: Signal<Local, Bits<NUMBER_W>>,
    number: Signal<Local, Bits<NUMBER_W>>,
    base: Signal<Local, Bits<ADDRESS_W>>,
    old: Signal<Local, Line>,
    stone: Signal<Local, Bits<LINE_W>>,
    opened: [Signal<Local, Bits<LINE_W>>; 2],
    wide: [Signal<Local, Bits<SHIFTED_W>>; 2],
    centred: Signal<Local, Bits<SHIFTED_W>>,
    row_bit: Shift<ROW_BIT>,
    last_row: Const<NUMBER_W, 15>,
    reach: Const<4, 10>,
}

impl Logic for Lines {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, stored, write_buffer, buffer_delay, next_number);
        clock!(self, clock, reading, committed, centring, changed);
        self.spot.next = self.command.val().spot;
        self.column.next = bit_cast::<NUMBER_W, _>(self.spot.val().get_bits::<COORDINATE_W>(0));
        self.row.next = bit_cast::<NUMBER_W, _>(
            self.spot.val().get_bits::<COORDINATE_W>(self.row_bit.val().index()),
        );
        self.reading.d.next.along = bit_cast::<COORDINATE_W, _>(self.row.val());
        self.number.next = self.next_number.q.val();
        self.next_number.d.next = self.column.val() + self.row.val();
        if self.tag.val().line == 0 {
            self.number.next = self.row.val();
            self.reading.d.next.along = bit_cast::<COORDINATE_W, _>(self.column.val());
            self.next_number.d.next = self.column.val() + (self.row.val() ^ self.last_row.val());
        } else if self.tag.val().line == 1 {
            self.next_number.d.next = self.column.val();
        }
        self.base.next = (bit_cast::<ADDRESS_W, _>(self.tag.val().context) << 7)
            | (bit_cast::<ADDRESS_W, _>(self.tag.val().line) << 5);
        self.write_buffer.commit_tag.next = self.tag.val();
        self.write_buffer.next_commit_tag.next = self.next_tag.val();
        self.stored.read_address.next =
            self.base.val() | bit_cast::<ADDRESS_W, _>(self.number.val());
        self.stored.write_enable.next = self.write_buffer.stores.val();
        self.stored.write_address.next =
            self.base.val() | bit_cast::<ADDRESS_W, _>(self.write_buffer.committed_address.val());
        self.stored.write_data.next = self.write_buffer.committed.val();
        self.committed.d.next = self.write_buffer.committed.val();
        self.reading.d.next.number = self.number.val();
        self.reading.d.next.open_to_black = self.command.val().undoes || !self.command.val().white;
        self.reading.d.next.open_to_white = self.command.val().undoes || self.command.val().white;
        connect!(command.val() => reading.d.next: moves, clears);
        self.reading.d.next.just_committed = self.write_buffer.stores.val()
            && (self.write_buffer.committed_address.val() == self.number.val());

        // Cycle 1: play the stone or take it back.
        self.old.next = self.stored.read_data.val();
        if self.reading.q.val().just_committed {
            self.old.next = self.committed.q.val();
        }
        self.stone.next = bits::<LINE_W>(1) << self.reading.q.val().along;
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
        if self.reading.q.val().clears {
            self.changed.d.next.black = 0.into();
            self.changed.d.next.white = 0.into();
        }
        self.centring.d.next = self.reading.q.val().along;
        self.buffer_delay.early.next = self.tag.val();
        self.write_buffer.tag.next = self.buffer_delay.late.val();
        self.write_buffer.address.next = self.reading.q.val().number;
        self.write_buffer.changes.next = self.reading.q.val().moves;

        // Cycle 2: buffer the new line, and centre it on the stone.
        self.write_buffer.data.next = self.changed.q.val();
        self.wide[0].next =
            bit_cast::<SHIFTED_W, _>(self.changed.q.val().black) << self.reach.val();
        self.wide[1].next =
            bit_cast::<SHIFTED_W, _>(self.changed.q.val().white) << self.reach.val();
        for c in 0..2 {
            self.windows[c].clock.next = self.clock.val();
            self.centred.next = self.wide[c].val() >> self.centring.q.val();
            self.windows[c].d.next = self.centred.val().get_bits::<CENTRED_W>(0);
        }
        self.black.next = self.windows[0].q.val();
        self.white.next = self.windows[1].q.val();
    }
}
