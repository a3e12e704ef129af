//! The text layer: 80 × 30 cells, each a glyph in an ink on a background colour, its paper.

use gomoku_registers::video::{CELL_GLYPH, CELL_INK, CELL_PAPER, GLYPHS, TEXT};

use super::blender::Fragment;
use super::storage::{HostWrite, MaskRam, PowerOn, WindowRam};
use super::timing::Beam;
use super::widths::*;
use crate::prelude::*;

const GLYPH_BITS: usize = width(CELL_GLYPH);
const CELL_BITS: usize = GLYPH_BITS + 2 * INK_BITS;
const FONT_BITS: usize = GLYPH_BITS + GLYPH_LINE_BITS;
/// The address of a cell, with its bank as the lowest bit; and the same in each of the two memories.
const ADDRESS_BITS: usize = 13;
const LOW_BITS: usize = 12;
const HIGH_BITS: usize = 10;

/// A character generator. `beam` enters at cycle 0, `paper` leaves at cycle 5 and `glyph` at cycle 7.
#[derive(LogicBlock, Default)]
pub struct Text {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub beam: Signal<In, Beam>,
    pub paper: Signal<Out, Fragment>,
    pub glyph: Signal<Out, Fragment>,
    /// The first 2,048 cells and the rest: one memory for both would take six more block RAMs.
    low_cells: WindowRam<CELL_BITS, LOW_BITS>,
    high_cells: WindowRam<CELL_BITS, HIGH_BITS>,
    font: MaskRam<FONT_BITS>,
    address: DFF<Bits<ADDRESS_BITS>>,
    is_high: Delay<Bit, 2>,
    word: DFF<Bits<CELL_BITS>>,
    column: Delay<Bits<MASK_COLUMN_BITS>, 4>,
    line: Delay<Bits<GLYPH_LINE_BITS>, 4>,
    paper_ink: DFF<Bits<INK_BITS>>,
    ink: Delay<Bits<INK_BITS>, 3>,
    glyph_lsb: Shift<{ shift(CELL_GLYPH) }>,
    ink_lsb: Shift<{ shift(CELL_INK) }>,
    paper_lsb: Shift<{ shift(CELL_PAPER) }>,
    row: Signal<Local, Bits<ADDRESS_BITS>>,
    index: Signal<Local, Bits<ADDRESS_BITS>>,
    code: Signal<Local, Bits<GLYPH_BITS>>,
}

impl Text {
    pub fn new(power_on: &PowerOn) -> Self {
        let cells = power_on.region(TEXT).banked();
        Self {
            low_cells: WindowRam::new(cells),
            high_cells: WindowRam::new(cells.at_word(2048)),
            font: MaskRam::new(power_on.region(GLYPHS)),
            ..Self::default()
        }
    }
}

impl Logic for Text {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, low_cells, high_cells, font);
        clock!(self, clock, address, is_high, word, column, line, paper_ink, ink);
        connect!(self => low_cells, high_cells, font: host);

        // Cycle 1: the address of cell 80 × row + column.
        self.row.next = bit_cast::<ADDRESS_BITS, _>(self.beam.val().y) >> 4;
        self.index.next = (self.row.val() << 6)
            + (self.row.val() << 4)
            + (bit_cast::<ADDRESS_BITS, _>(self.beam.val().x) >> 3);
        self.address.d.next = (self.index.val() << 1) + self.host.val().front_bank;
        self.column.early.next = self.beam.val().x.get_bits::<MASK_COLUMN_BITS>(0);
        self.line.early.next = self.beam.val().y.get_bits::<GLYPH_LINE_BITS>(0);

        // Cycles 2 to 4: read the cell.
        self.low_cells.address.next = self.address.q.val().get_bits::<LOW_BITS>(0);
        self.high_cells.address.next = self.address.q.val().get_bits::<HIGH_BITS>(0);
        self.is_high.early.next = self.address.q.val().get_bit(12);
        self.word.d.next = self.low_cells.data.val();
        if self.is_high.late.val() {
            self.word.d.next = self.high_cells.data.val();
        }

        // Cycle 5.
        self.paper_ink.d.next =
            self.word.q.val().get_bits::<INK_BITS>(self.paper_lsb.val().index());
        self.paper.next.colour = bit_cast::<PALETTE_BITS, _>(self.paper_ink.q.val());
        self.paper.next.coverage = 0.into();
        if self.paper_ink.q.val().any() {
            self.paper.next.coverage = 16.into();
        }

        // Cycles 5 to 7: read the glyph.
        self.code.next = self.word.q.val().get_bits::<GLYPH_BITS>(self.glyph_lsb.val().index());
        self.font.enable.next = true;
        self.font.address.next = (bit_cast::<FONT_BITS, _>(self.code.val()) << 4)
            | bit_cast::<FONT_BITS, _>(self.line.late.val());
        self.font.column.next = self.column.late.val();
        self.ink.early.next = self.word.q.val().get_bits::<INK_BITS>(self.ink_lsb.val().index());
        self.glyph.next.colour = bit_cast::<PALETTE_BITS, _>(self.ink.late.val());
        self.glyph.next.coverage = self.font.coverage.val();
    }
}
