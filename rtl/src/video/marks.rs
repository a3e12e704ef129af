//! Marks and labels, over the stones. Star points are marks and coordinates are labels.

use gomoku_registers::video::*;

use super::blender::Fragment;
use super::grid::TilePosition;
use super::storage::{HostWrite, MaskRam, PowerOn, ShadowRegister};
use super::widths::*;
use crate::prelude::*;

const LABEL_BITS: usize = width(POINT_LABEL);
const CODE_BITS: usize = LABEL_BITS / 3;
const FONT_BITS: usize = LABEL_FONT.words.ilog2() as usize;
const MARK_BITS: usize = width(POINT_MARK);
const SHAPES_BITS: usize = MARKS.words.ilog2() as usize;
/// Pixels across a label.
const X_BITS: usize = TEXEL_INDEX_BITS + 1;

/// Draws up to three character `codes`, first lowest, centred on a tile. `coverage` follows the
/// inputs by 5 cycles.
#[derive(LogicBlock, Default)]
struct Label {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub position: Signal<In, TilePosition>,
    pub codes: Signal<In, Bits<LABEL_BITS>>,
    pub coverage: Signal<Out, Alpha>,
    font: MaskRam<FONT_BITS>,
    advance: ShadowRegister<{ width(BOARD_LABEL_ADVANCE) }>,
    /// The widths of one, two and three characters.
    width_1: Signal<Local, Bits<X_BITS>>,
    width_2: Signal<Local, Bits<X_BITS>>,
    width_3: DFF<Bits<X_BITS>>,
    width: Signal<Local, Bits<X_BITS>>,
    codes_reg: DFF<Bits<LABEL_BITS>>,
    /// From the label's top left corner. Pixels before it wrap to large numbers.
    x: DFF<Bits<X_BITS>>,
    y: Delay<Bits<TEXEL_INDEX_BITS>, 2>,
    code: DFF<Bits<CODE_BITS>>,
    column: DFF<Bits<X_BITS>>,
}

impl Logic for Label {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, font, advance, width_3, codes_reg, x, y, code, column);
        connect!(self => font, advance: host);
        self.width_1.next = bit_cast::<X_BITS, _>(self.advance.value.val());
        self.width_2.next = self.width_1.val() << 1;
        self.width_3.d.next = self.width_1.val() + self.width_2.val();

        // Cycle 1: the pixel's position in the label.
        self.width.next = self.width_1.val();
        if self.codes.val().get_bits::<CODE_BITS>(10).any() {
            self.width.next = self.width_3.q.val();
        } else if self.codes.val().get_bits::<CODE_BITS>(5).any() {
            self.width.next = self.width_2.val();
        }
        self.x.d.next = bit_cast::<X_BITS, _>(self.position.val().x) + (self.width.val() >> 1) - 32;
        self.y.early.next = self.position.val().y - 24;
        self.codes_reg.d.next = self.codes.val();

        // Cycle 2: its character, and its column in that.
        self.code.d.next = 0.into();
        self.column.d.next = self.x.q.val();
        if self.x.q.val() < self.width_1.val() {
            self.code.d.next = self.codes_reg.q.val().get_bits::<CODE_BITS>(0);
        } else if self.x.q.val() < self.width_2.val() {
            self.code.d.next = self.codes_reg.q.val().get_bits::<CODE_BITS>(5);
            self.column.d.next = self.x.q.val() - self.width_1.val();
        } else if self.x.q.val() < self.width_3.q.val() {
            self.code.d.next = self.codes_reg.q.val().get_bits::<CODE_BITS>(10);
            self.column.d.next = self.x.q.val() - self.width_2.val();
        }

        // Cycles 3 to 5: read the font, which has one word for each of a character's 16 lines.
        self.font.enable.next = self.code.q.val().any() && (self.y.late.val() < 16);
        self.font.address.next = (bit_cast::<FONT_BITS, _>(self.code.q.val()) << 4)
            | bit_cast::<FONT_BITS, _>(self.y.late.val().get_bits::<GLYPH_LINE_BITS>(0));
        self.font.column.next = self.column.q.val().get_bits::<MASK_COLUMN_BITS>(0);
        self.coverage.next = self.font.coverage.val();
    }
}

/// Draws the mark and the label that `point`, a word of `POINTS`, names. Where they overlap, the
/// greater coverage counts. `fragment` follows `point` and `position` by 6 cycles.
#[derive(LogicBlock, Default)]
pub struct Marks {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub position: Signal<In, TilePosition>,
    pub point: Signal<In, Bits<POINT_BITS>>,
    pub fragment: Signal<Out, Fragment>,
    label: Label,
    /// Masks of 32 × 32.
    shapes: MaskRam<SHAPES_BITS>,
    mark: Delay<Bits<MARK_BITS>, 2>,
    /// From the mark's top left corner. Pixels before it wrap to large numbers.
    x: Delay<Bits<TEXEL_INDEX_BITS>, 2>,
    y: Delay<Bits<TEXEL_INDEX_BITS>, 2>,
    ink: Delay<Bits<INK_BITS>, 5>,
    merged: DFF<Fragment>,
    mark_lsb: Shift<{ shift(POINT_MARK) }>,
    ink_lsb: Shift<{ shift(POINT_INK) }>,
    label_lsb: Shift<{ shift(POINT_LABEL) }>,
}

impl Marks {
    pub fn new(power_on: &PowerOn) -> Self {
        let font = MaskRam::new(power_on.region(LABEL_FONT));
        let advance = power_on.register(BOARD, BOARD_LABEL_ADVANCE);
        let label = Label { font, advance, ..Label::default() };
        Self { label, shapes: MaskRam::new(power_on.region(MARKS)), ..Self::default() }
    }
}

impl Logic for Marks {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, label, shapes, mark, x, y, ink, merged);
        connect!(self => label: host, position);
        self.label.codes.next =
            self.point.val().get_bits::<LABEL_BITS>(self.label_lsb.val().index());
        self.ink.early.next = self.point.val().get_bits::<INK_BITS>(self.ink_lsb.val().index());

        self.mark.early.next = self.point.val().get_bits::<MARK_BITS>(self.mark_lsb.val().index());
        self.x.early.next = self.position.val().x - 16;
        self.y.early.next = self.position.val().y - 16;
        self.shapes.host.next = self.host.val();
        self.shapes.enable.next =
            self.mark.late.val().any() && (self.x.late.val() < 32) && (self.y.late.val() < 32);
        // A mark has 32 lines of four words.
        self.shapes.address.next = (bit_cast::<SHAPES_BITS, _>(self.mark.late.val()) << 7)
            | (bit_cast::<SHAPES_BITS, _>(self.y.late.val().get_bits::<5>(0)) << 2)
            | bit_cast::<SHAPES_BITS, _>(self.x.late.val().get_bits::<2>(3));
        self.shapes.column.next = self.x.late.val().get_bits::<MASK_COLUMN_BITS>(0);

        self.merged.d.next.colour = bit_cast::<PALETTE_BITS, _>(self.ink.late.val());
        self.merged.d.next.coverage = self.shapes.coverage.val();
        if self.label.coverage.val() > self.shapes.coverage.val() {
            self.merged.d.next.coverage = self.label.coverage.val();
        }
        self.fragment.next = self.merged.q.val();
    }
}
