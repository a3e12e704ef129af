//! The winning line.

use gomoku_registers::video::*;

use super::blender::Fragment;
use super::storage::{HostWrite, MaskRam, PowerOn, ShadowRegister};
use super::timing::Beam;
use super::widths::*;
use crate::prelude::*;

const DISTANCE_BITS: usize = COORD_BITS + 2;
/// In two's complement.
type Distance = Bits<DISTANCE_BITS>;
const PROFILE_BITS: usize = LINE_PROFILE.words.ilog2() as usize;

/// Looks a pixel's coverage up by its distances from the line's axis and beyond its ends, which
/// gives round caps and any glow. `fragment` follows `beam` by 6 cycles.
#[derive(LogicBlock, Default)]
pub struct Line {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub beam: Signal<In, Beam>,
    pub fragment: Signal<Out, Fragment>,
    x0: ShadowRegister<COORD_BITS>,
    y0: ShadowRegister<COORD_BITS>,
    length: ShadowRegister<COORD_BITS>,
    direction: ShadowRegister<{ width(LINE_DIRECTION) }>,
    ink: ShadowRegister<INK_BITS>,
    /// Two masks of 32 × 32, for straight and for diagonal lines.
    profile: MaskRam<PROFILE_BITS>,
    dx: DFF<Distance>,
    dy: DFF<Distance>,
    along: DFF<Distance>,
    across: DFF<Distance>,
    from_axis: DFF<Distance>,
    beyond_end: DFF<Distance>,
    diagonal: Signal<Local, Bits<1>>,
    far_end: Signal<Local, Distance>,
}

impl Line {
    pub fn new(power_on: &PowerOn) -> Self {
        Self {
            x0: power_on.register(LINE_START, PLACE_X),
            y0: power_on.register(LINE_START, PLACE_Y),
            length: power_on.register(LINE, LINE_LENGTH),
            direction: power_on.register(LINE, LINE_DIRECTION),
            ink: power_on.register(LINE, LINE_INK),
            profile: MaskRam::new(power_on.region(LINE_PROFILE)),
            ..Self::default()
        }
    }
}

impl Logic for Line {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, x0, y0, length, direction, ink, profile);
        clock!(self, clock, dx, dy, along, across, from_axis, beyond_end);
        connect!(self => x0, y0, length, direction, ink, profile: host);
        self.diagonal.next = self.direction.value.val().get_bits::<1>(1);

        // Cycle 1.
        self.dx.d.next = bit_cast::<DISTANCE_BITS, _>(self.beam.val().x)
            - bit_cast::<DISTANCE_BITS, _>(self.x0.value.val());
        self.dy.d.next = bit_cast::<DISTANCE_BITS, _>(self.beam.val().y)
            - bit_cast::<DISTANCE_BITS, _>(self.y0.value.val());

        // Cycle 2: rotate the axes so that the line runs along the first. A diagonal step counts 2.
        // The directions are 0 right, 1 down, 2 right and down, 3 right and up.
        self.along.d.next = self.dx.q.val();
        self.across.d.next = self.dy.q.val();
        if self.direction.value.val() == 1 {
            self.along.d.next = self.dy.q.val();
            self.across.d.next = self.dx.q.val();
        } else if self.direction.value.val() == 2 {
            self.along.d.next = self.dx.q.val() + self.dy.q.val();
            self.across.d.next = self.dx.q.val() - self.dy.q.val();
        } else if self.direction.value.val() == 3 {
            self.along.d.next = self.dx.q.val() - self.dy.q.val();
            self.across.d.next = self.dx.q.val() + self.dy.q.val();
        }

        // Cycle 3: absolute distances. Bit 11 is the sign.
        self.from_axis.d.next = self.across.q.val();
        if self.across.q.val().get_bit(11) {
            self.from_axis.d.next = 0 - self.across.q.val();
        }
        self.far_end.next =
            bit_cast::<DISTANCE_BITS, _>(self.length.value.val()) << self.diagonal.val();
        self.beyond_end.d.next = 0.into();
        if self.along.q.val().get_bit(11) {
            self.beyond_end.d.next = 0 - self.along.q.val();
        } else if self.along.q.val() > self.far_end.val() {
            self.beyond_end.d.next = self.along.q.val() - self.far_end.val();
        }

        // Cycles 4 to 6: read the mask at line `beyond_end` and column `from_axis`, four words a line.
        self.profile.enable.next = self.ink.value.val().any()
            && (self.from_axis.q.val() < 32)
            && (self.beyond_end.q.val() < 32);
        self.profile.address.next = (bit_cast::<PROFILE_BITS, _>(self.diagonal.val()) << 7)
            | (bit_cast::<PROFILE_BITS, _>(self.beyond_end.q.val().get_bits::<5>(0)) << 2)
            | bit_cast::<PROFILE_BITS, _>(self.from_axis.q.val().get_bits::<2>(3));
        self.profile.column.next = self.from_axis.q.val().get_bits::<MASK_COLUMN_BITS>(0);
        self.fragment.next.colour = bit_cast::<PALETTE_BITS, _>(self.ink.value.val());
        self.fragment.next.coverage = self.profile.coverage.val();
    }
}
