//! From both colours' shapes on a point to its lanes, values and move scores.

use gomoku_engine::Network;
use gomoku_registers::accelerator as map;

use super::words::{Tally, Threat, Weighed};
use crate::accelerator::words::{Force, Grade, Load};
use crate::constant::{Const, Shift, shift};
use crate::delay::Delay;
use crate::memory::DualRam;
use crate::prelude::*;

const LANES: usize = Network::CHANNELS;
const _: () = assert!(LANES == 8 && Network::MAX_CHANNEL == 31, "the widths here are for these");

/// One word of every shape's weights, with a port for each colour. Data comes two cycles later.
#[derive(LogicBlock, Default)]
struct ShapeWord {
    clock: Signal<In, Clock>,
    load: Signal<In, Load>,
    loads: Signal<In, Bit>,
    black_shape: Signal<In, Bits<9>>,
    white_shape: Signal<In, Bits<9>>,
    black: Signal<Out, Bits<32>>,
    white: Signal<Out, Bits<32>>,
    memory: DualRam<Bits<32>, 9>,
    read: [DFF<Bits<32>>; 2],
}

impl Logic for ShapeWord {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, memory);
        self.memory.address[0].next = self.black_shape.val();
        self.memory.address[1].next = self.white_shape.val();
        self.memory.write_enable[0].next = self.loads.val();
        self.memory.write_enable[1].next = false;
        for c in 0..2 {
            self.memory.write_data[c].next = self.load.val().data;
            self.read[c].clock.next = self.clock.val();
            self.read[c].d.next = self.memory.read_data[c].val();
        }
        self.black.next = self.read[0].q.val();
        self.white.next = self.read[1].q.val();
    }
}

/// The result comes two cycles after the shapes, and is not registered.
#[derive(LogicBlock, Default)]
pub struct Weigher {
    pub clock: Signal<In, Clock>,
    pub load: Signal<In, Load>,
    /// Black's, then white's.
    pub shapes: [Signal<In, Bits<9>>; 2],
    pub threats: [Signal<In, Threat>; 2],
    /// These two come with the result.
    pub bonuses: [Signal<In, Bits<7>>; 2],
    pub vacant: Signal<In, Bit>,
    pub weighed: Signal<Out, Weighed>,
    /// The table's word, then three of lanes.
    words: [ShapeWord; 4],
    late_threats: [Delay<Threat, 2>; 2],
    tables: [Signal<Local, Bits<32>>; 2],
    parts: [Signal<Local, Bits<96>>; 2],
    own: Signal<Local, Bits<32>>,
    foe: Signal<Local, Bits<32>>,
    own_part: Signal<Local, Bits<6>>,
    foe_part: Signal<Local, Bits<6>>,
    bonus: Signal<Local, Bits<7>>,
    threat: Signal<Local, Threat>,
    sum: Signal<Local, Bits<7>>,
    clipped: Signal<Local, Bits<5>>,
    views: [Signal<Local, Bits<40>>; 2],
    values: [Signal<Local, Bits<11>>; 2],
    raw: Signal<Local, Bits<8>>,
    scores: [Signal<Local, Bits<7>>; 2],
    forces: [Signal<Local, Force>; 2],
    tally: Signal<Local, Tally>,
    grade: Signal<Local, Grade>,
    own_value: Shift<{ shift(map::SHAPES_OWN_VALUE) }>,
    foe_value: Shift<{ shift(map::SHAPES_FOE_VALUE) }>,
    attack: Shift<{ shift(map::SHAPES_ATTACK) }>,
    defence: Shift<{ shift(map::SHAPES_DEFENCE) }>,
    no_value: Const<11, { 2 * map::VALUE_OFFSET as u64 }>,
    no_lane: Const<7, { 2 * map::LANE_OFFSET as u64 }>,
    overflow_bit: Shift<{ Network::MAX_CHANNEL.count_ones() as u64 }>,
    full_lane: Const<5, { Network::MAX_CHANNEL as u64 }>,
    no_score: Const<8, { 4 * map::VICINITY_OFFSET as u64 }>,
    best_score: Const<8, { gomoku_engine::MoveScores::MAX as u64 }>,
}

impl Logic for Weigher {
    #[hdl_gen]
    fn update(&mut self) {
        for w in 0..4 {
            self.words[w].clock.next = self.clock.val();
            self.words[w].load.next = self.load.val();
            self.words[w].loads.next =
                self.load.val().shapes && ((self.load.val().address & 3).index() == w);
            self.words[w].black_shape.next = self.shapes[0].val();
            if self.load.val().shapes {
                self.words[w].black_shape.next = bit_cast::<9, 11>(self.load.val().address >> 2);
            }
            self.words[w].white_shape.next = self.shapes[1].val();
        }
        self.tables[0].next = self.words[0].black.val();
        self.tables[1].next = self.words[0].white.val();
        self.parts[0].next = bit_cast::<96, 32>(self.words[1].black.val())
            | (bit_cast::<96, 32>(self.words[2].black.val()) << 32)
            | (bit_cast::<96, 32>(self.words[3].black.val()) << 64);
        self.parts[1].next = bit_cast::<96, 32>(self.words[1].white.val())
            | (bit_cast::<96, 32>(self.words[2].white.val()) << 32)
            | (bit_cast::<96, 32>(self.words[3].white.val()) << 64);

        for c in 0..2 {
            self.views[c].next = 0.into();
            // A colour's view is its own first eight parts plus the other's last eight.
            for lane in 0..LANES {
                self.own_part.next = self.parts[c].val().get_bits::<6>(6 * lane);
                self.foe_part.next = self.parts[1 - c].val().get_bits::<6>(6 * (lane + 8));
                self.sum.next =
                    bit_cast::<7, 6>(self.own_part.val()) + bit_cast::<7, 6>(self.foe_part.val());
                self.clipped.next = self.sum.val().get_bits::<5>(0);
                if !self.vacant.val() || !(self.sum.val() & self.no_lane.val()).any() {
                    self.clipped.next = 0.into();
                } else if self.sum.val().get_bit(self.overflow_bit.val().index()) {
                    self.clipped.next = self.full_lane.val();
                }
                self.views[c].next =
                    (self.views[c].val() >> 5) | (bit_cast::<40, 5>(self.clipped.val()) << 35);
            }
            self.own.next = self.tables[c].val();
            self.foe.next = self.tables[1 - c].val();
            self.bonus.next = self.bonuses[c].val();
            self.values[c].next =
                bit_cast::<11, 10>(self.own.val().get_bits::<10>(self.own_value.val().index()))
                    + bit_cast::<11, 10>(
                        self.foe.val().get_bits::<10>(self.foe_value.val().index()),
                    );
            self.raw.next =
                bit_cast::<8, 6>(self.own.val().get_bits::<6>(self.attack.val().index()))
                    + bit_cast::<8, 6>(self.foe.val().get_bits::<6>(self.defence.val().index()))
                    + bit_cast::<8, 7>(self.bonus.val());
            self.scores[c].next = bit_cast::<7, 8>(self.raw.val() - self.no_score.val());
            if self.raw.val() <= self.no_score.val() {
                self.scores[c].next = 1.into();
            } else if self.raw.val() > (self.no_score.val() + self.best_score.val()) {
                self.scores[c].next = bit_cast::<7, 8>(self.best_score.val());
            }

            self.late_threats[c].clock.next = self.clock.val();
            self.late_threats[c].early.next = self.threats[c].val();
            self.threat.next = self.late_threats[c].late.val();
            self.forces[c].next = Force::Quiet;
            if !self.vacant.val() {
                self.values[c].next = self.no_value.val();
                self.scores[c].next = 0.into();
            } else if self.threat.val().five {
                self.forces[c].next = Force::Five;
            } else if self.threat.val().open_four {
                self.forces[c].next = Force::OpenFour;
            } else if self.threat.val().four {
                self.forces[c].next = Force::Four;
            }
        }

        self.tally.next.lanes = bit_cast::<80, 40>(self.views[0].val())
            | (bit_cast::<80, 40>(self.views[1].val()) << 40);
        self.tally.next.black_value = self.values[0].val();
        self.tally.next.white_value = self.values[1].val();
        self.tally.next.black_force = self.forces[0].val();
        self.tally.next.white_force = self.forces[1].val();
        self.tally.next.black_fork = self.vacant.val() && self.late_threats[0].late.val().fork;
        self.tally.next.white_fork = self.vacant.val() && self.late_threats[1].late.val().fork;
        self.grade.next.vacant = self.vacant.val();
        self.grade.next.black_score = self.scores[0].val();
        self.grade.next.white_score = self.scores[1].val();
        self.grade.next.black_force = self.forces[0].val();
        self.grade.next.white_force = self.forces[1].val();
        self.grade.next.linked =
            self.late_threats[0].late.val().linked || self.late_threats[1].late.val().linked;
        self.weighed.next.tally = self.tally.val();
        self.weighed.next.grade = self.grade.val();
    }
}
