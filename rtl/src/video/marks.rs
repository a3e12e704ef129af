//! Marks and labels, over the stones. Star points are marks and coordinates are labels.

use gomoku_registers::video::*;

use super::blend::Paint;
use super::grid::Site;
use super::store::{Masks, Portion, PowerOn, Setting, Update};
use crate::delay::Delay;
use crate::prelude::*;
use crate::table::{Shift, shift};

/// Up to three characters, centred on the tile. `amount` follows the inputs by 5 cycles.
#[derive(LogicBlock)]
struct Label {
    pub clock: Signal<In, Clock>,
    pub update: Signal<In, Update>,
    pub site: Signal<In, Site>,
    pub codes: Signal<In, Bits<15>>,
    pub amount: Signal<Out, Bits<5>>,
    font: Masks<9>,
    advance: Setting<4>,
    /// The widths of one, two and three characters.
    one: Signal<Local, Bits<7>>,
    two: Signal<Local, Bits<7>>,
    three: DFF<Bits<7>>,
    width: Signal<Local, Bits<7>>,
    late_codes: DFF<Bits<15>>,
    /// From the label's top left corner. Pixels before it wrap to large numbers.
    across: DFF<Bits<7>>,
    down: Delay<Bits<6>, 2>,
    code: DFF<Bits<5>>,
    column: DFF<Bits<7>>,
}

impl Label {
    fn new(power_on: &PowerOn) -> Self {
        crate::block!(Self {
            font: Masks::new(Portion::of(LABEL_FONT, power_on)),
            advance: Setting::new(BOARD, BOARD_LABEL_ADVANCE, power_on);
            clock, update, site, codes, amount, one, two, three, width, late_codes, across, down, code, column
        })
    }
}

impl Logic for Label {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, font, advance, three, late_codes, across, down, code, column);
        self.font.update.next = self.update.val();
        self.advance.update.next = self.update.val();
        self.one.next = bit_cast::<7, 4>(self.advance.value.val());
        self.two.next = self.one.val() << 1;
        self.three.d.next = self.one.val() + self.two.val();

        // Cycle 1.
        self.width.next = self.one.val();
        if self.codes.val().get_bits::<5>(10).any() {
            self.width.next = self.three.q.val();
        } else if self.codes.val().get_bits::<5>(5).any() {
            self.width.next = self.two.val();
        }
        self.across.d.next = bit_cast::<7, 6>(self.site.val().x) + (self.width.val() >> 1) - 32;
        self.down.early.next = self.site.val().y - 24;
        self.late_codes.d.next = self.codes.val();

        // Cycle 2.
        self.code.d.next = 0.into();
        self.column.d.next = self.across.q.val();
        if self.across.q.val() < self.one.val() {
            self.code.d.next = self.late_codes.q.val().get_bits::<5>(0);
        } else if self.across.q.val() < self.two.val() {
            self.code.d.next = self.late_codes.q.val().get_bits::<5>(5);
            self.column.d.next = self.across.q.val() - self.one.val();
        } else if self.across.q.val() < self.three.q.val() {
            self.code.d.next = self.late_codes.q.val().get_bits::<5>(10);
            self.column.d.next = self.across.q.val() - self.two.val();
        }

        self.font.enable.next = self.code.q.val().any() && (self.down.late.val() < 16);
        self.font.address.next = (bit_cast::<9, 5>(self.code.q.val()) << 4)
            | bit_cast::<9, 4>(self.down.late.val().get_bits::<4>(0));
        self.font.column.next = self.column.q.val().get_bits::<3>(0);
        self.amount.next = self.font.amount.val();
    }
}

/// `paint` follows `point` and `site` by 6 cycles.
#[derive(LogicBlock)]
pub struct Marks {
    pub clock: Signal<In, Clock>,
    pub update: Signal<In, Update>,
    pub site: Signal<In, Site>,
    pub point: Signal<In, Bits<31>>,
    pub paint: Signal<Out, Paint>,
    label: Label,
    shapes: Masks<11>,
    mark: Delay<Bits<4>, 2>,
    /// From the mark's top left corner. Pixels before it wrap to large numbers.
    across: Delay<Bits<6>, 2>,
    down: Delay<Bits<6>, 2>,
    ink: Delay<Bits<5>, 5>,
    joined: DFF<Paint>,
    mark_at: Shift,
    ink_at: Shift,
    label_at: Shift,
}

impl Marks {
    pub fn new(power_on: &PowerOn) -> Self {
        crate::block!(Self {
            label: Label::new(power_on),
            shapes: Masks::new(Portion::of(MARKS, power_on)),
            mark_at: shift(POINT_MARK),
            ink_at: shift(POINT_INK),
            label_at: shift(POINT_LABEL);
            clock, update, site, point, paint, mark, across, down, ink, joined
        })
    }
}

impl Logic for Marks {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, label, shapes, mark, across, down, ink, joined);
        self.label.update.next = self.update.val();
        self.label.site.next = self.site.val();
        self.label.codes.next = self.point.val().get_bits::<15>(self.label_at.val().index());
        self.ink.early.next = self.point.val().get_bits::<5>(self.ink_at.val().index());

        self.mark.early.next = self.point.val().get_bits::<4>(self.mark_at.val().index());
        self.across.early.next = self.site.val().x - 16;
        self.down.early.next = self.site.val().y - 16;
        self.shapes.update.next = self.update.val();
        self.shapes.enable.next = self.mark.late.val().any()
            && (self.across.late.val() < 32)
            && (self.down.late.val() < 32);
        self.shapes.address.next = (bit_cast::<11, 4>(self.mark.late.val()) << 7)
            | (bit_cast::<11, 5>(self.down.late.val().get_bits::<5>(0)) << 2)
            | bit_cast::<11, 2>(self.across.late.val().get_bits::<2>(3));
        self.shapes.column.next = self.across.late.val().get_bits::<3>(0);

        self.joined.d.next.colour = bit_cast::<8, 5>(self.ink.late.val());
        self.joined.d.next.amount = self.shapes.amount.val();
        if self.label.amount.val() > self.shapes.amount.val() {
            self.joined.d.next.amount = self.label.amount.val();
        }
        self.paint.next = self.joined.q.val();
    }
}
