//! The text layer: 80 × 30 cells, each a glyph on paper.

use gomoku_registers::video::{CELL_GLYPH, CELL_INK, CELL_PAPER, GLYPHS, TEXT};

use super::blend::Paint;
use super::store::{Masks, Memory, Portion, PowerOn, Update};
use super::timing::Beam;
use crate::delay::Delay;
use crate::prelude::*;
use crate::table::{Shift, shift};

/// `beam` comes at cycle 0, `paper` leaves at cycle 5 and `glyph` at cycle 7.
#[derive(LogicBlock)]
pub struct Text {
    pub clock: Signal<In, Clock>,
    pub update: Signal<In, Update>,
    pub beam: Signal<In, Beam>,
    pub paper: Signal<Out, Paint>,
    pub glyph: Signal<Out, Paint>,
    /// The first 2,048 cells and the rest: one memory for both would take six more block RAMs.
    first_cells: Memory<19, 12>,
    last_cells: Memory<19, 10>,
    glyphs: Masks<13>,
    slot: DFF<Bits<13>>,
    in_last: Delay<Bit, 2>,
    word: DFF<Bits<19>>,
    column: Delay<Bits<3>, 4>,
    line: Delay<Bits<4>, 4>,
    paper_ink: DFF<Bits<5>>,
    ink: Delay<Bits<5>, 3>,
    glyph_at: Shift,
    ink_at: Shift,
    paper_at: Shift,
    row: Signal<Local, Bits<13>>,
    index: Signal<Local, Bits<13>>,
}

impl Text {
    pub fn new(power_on: &PowerOn) -> Self {
        let cells = Portion::of(TEXT, power_on).banked();
        crate::block!(Self {
            first_cells: Memory::new(cells),
            last_cells: Memory::new(cells.at_word(2048)),
            glyphs: Masks::new(Portion::of(GLYPHS, power_on)),
            glyph_at: shift(CELL_GLYPH),
            ink_at: shift(CELL_INK),
            paper_at: shift(CELL_PAPER);
            clock, update, beam, paper, glyph, slot, in_last, word, column, line, paper_ink, ink, row, index
        })
    }
}

impl Logic for Text {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(
            self,
            clock,
            first_cells,
            last_cells,
            glyphs,
            slot,
            in_last,
            word,
            column,
            line,
            paper_ink,
            ink
        );
        self.first_cells.update.next = self.update.val();
        self.last_cells.update.next = self.update.val();
        self.glyphs.update.next = self.update.val();

        // Cycle 1: cell 80 × row + column.
        self.row.next = bit_cast::<13, 10>(self.beam.val().y) >> 4;
        self.index.next = (self.row.val() << 6)
            + (self.row.val() << 4)
            + (bit_cast::<13, 10>(self.beam.val().x) >> 3);
        self.slot.d.next = (self.index.val() << 1) + self.update.val().bank;
        self.column.early.next = bit_cast::<3, 10>(self.beam.val().x);
        self.line.early.next = bit_cast::<4, 10>(self.beam.val().y);

        // Cycles 2 to 4.
        self.first_cells.address.next = self.slot.q.val().get_bits::<12>(0);
        self.last_cells.address.next = self.slot.q.val().get_bits::<10>(0);
        self.in_last.early.next = self.slot.q.val().get_bit(12);
        self.word.d.next = self.first_cells.data.val();
        if self.in_last.late.val() {
            self.word.d.next = self.last_cells.data.val();
        }

        // Cycle 5.
        self.paper_ink.d.next = self.word.q.val().get_bits::<5>(self.paper_at.val().index());
        self.paper.next.colour = bit_cast::<8, 5>(self.paper_ink.q.val());
        self.paper.next.amount = 0.into();
        if self.paper_ink.q.val().any() {
            self.paper.next.amount = 16.into();
        }

        // Cycles 5 to 7.
        self.glyphs.enable.next = true;
        self.glyphs.address.next =
            (bit_cast::<13, 9>(self.word.q.val().get_bits::<9>(self.glyph_at.val().index())) << 4)
                | bit_cast::<13, 4>(self.line.late.val());
        self.glyphs.column.next = self.column.late.val();
        self.ink.early.next = self.word.q.val().get_bits::<5>(self.ink_at.val().index());
        self.glyph.next.colour = bit_cast::<8, 5>(self.ink.late.val());
        self.glyph.next.amount = self.glyphs.amount.val();
    }
}
