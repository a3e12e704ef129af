//! The VCF pipeline's line memory for one direction: every context's stones, and its marks.

use super::types::{LineChange, LinePlace};
use crate::accelerator::prelude::*;

const ADDRESS_W: usize = CONTEXT_W + COORDINATE_W;
/// A flag for each line of one direction.
const LINES_W: usize = 1 << COORDINATE_W;
/// A line, with room below it to centre its first point.
const SHIFTED_W: usize = LINE_W + LINE_POINTS / 2;

/// The points of a line that are empty or black's, and those that are marked.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct BlackWord {
    open: Bits<LINE_W>,
    marks: Bits<LINE_W>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
struct Access {
    context: Bits<CONTEXT_W>,
    black: LinePlace,
    white: LinePlace,
}

/// A read-modify-write of one line in each cycle. The points that are open to black and those that
/// are open to white have a memory each, so one access can take back a stone of each colour.
#[derive(LogicBlock, Default)]
pub struct LineMemory {
    pub clock: Signal<In, Clock>,
    /// These three in cycle 0: the point in black's memory, and in white's.
    pub context: Signal<In, Bits<CONTEXT_W>>,
    pub black_place: Signal<In, LinePlace>,
    pub white_place: Signal<In, LinePlace>,
    /// These two in cycle 1: all the context's marks are forgotten, or this line is to get one.
    pub forgets_marks: Signal<In, Bit>,
    pub will_mark: Signal<In, Bit>,
    /// These three in cycle 3, centred so that the point is bit 5. The two places must be the same.
    pub black: Signal<Out, Bits<POINTS_W>>,
    pub white: Signal<Out, Bits<POINTS_W>>,
    pub marks: Signal<Out, Bits<POINTS_W>>,
    /// In cycle 6.
    pub change: Signal<In, LineChange>,
    /// By context and line.
    black_lines: BlockRam<BlackWord, ADDRESS_W>,
    white_lines: BlockRam<Bits<LINE_W>, ADDRESS_W>,
    /// By context: the lines whose marks are this search's. So one write forgets them all.
    marked_lines: ClockedMlab<Bits<LINES_W>, CONTEXT_W>,
    reading: DFF<Access>,
    centring: DFF<Access>,
    writing: Delay<Access, 4>,
    black_read: DFF<BlackWord>,
    white_read: DFF<Bits<LINE_W>>,
    has_marks: DFF<Bit>,
    black_old: Delay<BlackWord, 4>,
    white_old: Delay<Bits<LINE_W>, 4>,
    centred: [DFF<Bits<POINTS_W>>; 3],
    place: Signal<Local, LinePlace>,
    word: Signal<Local, BlackWord>,
    line: Signal<Local, Bits<LINE_W>>,
    point: Signal<Local, Bits<LINE_W>>,
    lines: [Signal<Local, Bits<LINE_W>>; 3],
    shifted: Signal<Local, Bits<SHIFTED_W>>,
    context_bit: Shift<{ COORDINATE_W as u64 }>,
    reach: Shift<{ LINE_POINTS as u64 / 2 }>,
}

impl Logic for LineMemory {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, black_lines, white_lines, marked_lines, reading, centring, writing);
        clock!(self, clock, black_read, white_read, has_marks, black_old, white_old);
        self.black_lines.read_address.next = (bit_cast::<ADDRESS_W, _>(self.context.val())
            << self.context_bit.val())
            | bit_cast::<ADDRESS_W, _>(self.black_place.val().number);
        self.white_lines.read_address.next = (bit_cast::<ADDRESS_W, _>(self.context.val())
            << self.context_bit.val())
            | bit_cast::<ADDRESS_W, _>(self.white_place.val().number);
        self.marked_lines.read_address.next = self.context.val();
        self.reading.d.next.context = self.context.val();
        self.reading.d.next.black = self.black_place.val();
        self.reading.d.next.white = self.white_place.val();

        // Cycle 1: register the words, and note which lines have marks.
        self.black_read.d.next = self.black_lines.read_data.val();
        self.white_read.d.next = self.white_lines.read_data.val();
        self.place.next = self.reading.q.val().black;
        self.has_marks.d.next =
            self.marked_lines.read_data.val().get_bit(self.place.val().number.index());
        self.marked_lines.write_enable.next = self.forgets_marks.val() || self.will_mark.val();
        self.marked_lines.write_address.next = self.reading.q.val().context;
        self.marked_lines.write_data.next = 0.into();
        if self.will_mark.val() {
            self.marked_lines.write_data.next =
                self.marked_lines.read_data.val() | (bits::<LINES_W>(1) << self.place.val().number);
        }
        self.centring.d.next = self.reading.q.val();

        // Cycle 2: centre them.
        self.word.next = self.black_read.q.val();
        if !self.has_marks.q.val() {
            self.word.next.marks = 0.into();
        }
        self.place.next = self.centring.q.val().black;
        self.lines[0].next = self.word.val().open;
        self.lines[1].next = self.white_read.q.val();
        self.lines[2].next = self.word.val().marks;
        for i in 0..3 {
            self.line.next = self.lines[i].val();
            self.shifted.next = (bit_cast::<SHIFTED_W, _>(self.line.val()) << self.reach.val())
                >> self.place.val().along;
            self.centred[i].clock.next = self.clock.val();
            self.centred[i].d.next = self.shifted.val().get_bits::<POINTS_W>(0);
        }
        self.black.next = self.centred[0].q.val();
        self.white.next = self.centred[1].q.val();
        self.marks.next = self.centred[2].q.val();
        self.writing.early.next = self.centring.q.val();
        self.black_old.early.next = self.word.val();
        self.white_old.early.next = self.white_read.q.val();

        // Cycle 6: write them back.
        self.word.next = self.black_old.late.val();
        self.place.next = self.writing.late.val().black;
        self.point.next = bits::<LINE_W>(1) << self.place.val().along;
        if self.change.val().marks {
            self.word.next.marks = self.word.val().marks | self.point.val();
        }
        if self.change.val().clears {
            self.word.next.open = 0.into();
            self.word.next.marks = 0.into();
        } else if self.change.val().moves && self.change.val().open_to_black {
            self.word.next.open = self.word.val().open | self.point.val();
        } else if self.change.val().moves {
            self.word.next.open = self.word.val().open & !self.point.val();
        }
        self.black_lines.write_enable.next = self.change.val().moves || self.change.val().marks;
        self.black_lines.write_address.next =
            (bit_cast::<ADDRESS_W, _>(self.writing.late.val().context) << self.context_bit.val())
                | bit_cast::<ADDRESS_W, _>(self.place.val().number);
        self.black_lines.write_data.next = self.word.val();

        self.place.next = self.writing.late.val().white;
        self.point.next = bits::<LINE_W>(1) << self.place.val().along;
        self.line.next = self.white_old.late.val() & !self.point.val();
        if self.change.val().clears {
            self.line.next = 0.into();
        } else if self.change.val().open_to_white {
            self.line.next = self.white_old.late.val() | self.point.val();
        }
        self.white_lines.write_enable.next = self.change.val().moves;
        self.white_lines.write_address.next =
            (bit_cast::<ADDRESS_W, _>(self.writing.late.val().context) << self.context_bit.val())
                | bit_cast::<ADDRESS_W, _>(self.place.val().number);
        self.white_lines.write_data.next = self.line.val();
    }
}
