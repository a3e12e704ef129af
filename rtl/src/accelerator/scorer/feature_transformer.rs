//! The NNUE's feature transformer: from both colours' shapes on a point to its channels, values and
//! move scores.

use gomoku_engine::{MoveScores, Network};
use gomoku_registers::accelerator as map;

use super::types::{Contribution, Threat, Transformed};
use crate::accelerator::prelude::*;

/// A shape's part of one channel, the sum of both colours' parts, and all of a shape's parts.
const PART_W: usize = 6;
const PART_SUM_W: usize = PART_W + 1;
const PARTS_W: usize = 2 * CHANNELS * PART_W;
const SIDE_CHANNELS_W: usize = CHANNELS * CHANNEL_W;
const SHAPE_VALUE_W: usize = width(map::SHAPES_OWN_VALUE);
/// A shape's share of a move score.
const SHARE_W: usize = width(map::SHAPES_ATTACK);

const CHANNELS: usize = Network::CHANNELS;
const _: () = assert!(CHANNELS == 8 && Network::MAX_CHANNEL == 31, "the widths here are for these");

/// One word of every shape's weights, with a port for each colour. Data comes two cycles later.
/// Every bank needs a copy, and these ports are what limits the size of the network.
#[derive(LogicBlock, Default)]
struct WeightRam {
    clock: Signal<In, Clock>,
    table_write: Signal<In, TableWrite>,
    is_written: Signal<In, Bit>,
    black_shape: Signal<In, Bits<SHAPE_W>>,
    white_shape: Signal<In, Bits<SHAPE_W>>,
    black: Signal<Out, Bits<BUS_W>>,
    white: Signal<Out, Bits<BUS_W>>,
    memory: DualRam<Bits<BUS_W>, SHAPE_W>,
    read: [DFF<Bits<BUS_W>>; 2],
}

impl Logic for WeightRam {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, memory);
        self.memory.address[0].next = self.black_shape.val();
        self.memory.address[1].next = self.white_shape.val();
        self.memory.write_enable[0].next = self.is_written.val();
        self.memory.write_enable[1].next = false;
        for c in 0..2 {
            self.memory.write_data[c].next = self.table_write.val().data;
            self.read[c].clock.next = self.clock.val();
            self.read[c].d.next = self.memory.read_data[c].val();
        }
        self.black.next = self.read[0].q.val();
        self.white.next = self.read[1].q.val();
    }
}

/// The result comes two cycles after the shapes, and is not registered.
#[derive(LogicBlock, Default)]
pub struct FeatureTransformer {
    pub clock: Signal<In, Clock>,
    pub table_write: Signal<In, TableWrite>,
    /// Black's, then white's.
    pub shapes: [Signal<In, Bits<SHAPE_W>>; 2],
    pub threats: [Signal<In, Threat>; 2],
    /// These two come in the cycle of the result.
    pub vicinity_sums: [Signal<In, Bits<VICINITY_SUM_W>>; 2],
    pub vacant: Signal<In, Bit>,
    pub transformed: Signal<Out, Transformed>,
    /// The shape table's word, then three of channel weights.
    words: [WeightRam; 4],
    late_threats: [Delay<Threat, 2>; 2],
    tables: [Signal<Local, Bits<BUS_W>>; 2],
    parts: [Signal<Local, Bits<PARTS_W>>; 2],
    own: Signal<Local, Bits<BUS_W>>,
    foe: Signal<Local, Bits<BUS_W>>,
    own_part: Signal<Local, Bits<PART_W>>,
    foe_part: Signal<Local, Bits<PART_W>>,
    vicinity: Signal<Local, Bits<VICINITY_SUM_W>>,
    threat: Signal<Local, Threat>,
    sum: Signal<Local, Bits<PART_SUM_W>>,
    clipped: Signal<Local, Bits<CHANNEL_W>>,
    views: [Signal<Local, Bits<SIDE_CHANNELS_W>>; 2],
    values: [Signal<Local, Bits<VALUE_W>>; 2],
    raw: Signal<Local, Bits<WIDE_MOVE_SCORE_W>>,
    scores: [Signal<Local, Bits<MOVE_SCORE_W>>; 2],
    forces: [Signal<Local, Force>; 2],
    forks: [Signal<Local, Bit>; 2],
    contribution: Signal<Local, Contribution>,
    point_score: Signal<Local, PointScore>,
    own_value: Shift<{ shift(map::SHAPES_OWN_VALUE) }>,
    foe_value: Shift<{ shift(map::SHAPES_FOE_VALUE) }>,
    attack: Shift<{ shift(map::SHAPES_ATTACK) }>,
    defence: Shift<{ shift(map::SHAPES_DEFENCE) }>,
    no_value: Const<VALUE_W, { 2 * map::VALUE_OFFSET as u64 }>,
    no_channel: Const<PART_SUM_W, { 2 * map::LANE_OFFSET as u64 }>,
    overflow_bit: Shift<{ Network::MAX_CHANNEL.count_ones() as u64 }>,
    full_channel: Const<CHANNEL_W, { Network::MAX_CHANNEL as u64 }>,
    no_score: Const<WIDE_MOVE_SCORE_W, { 4 * map::VICINITY_OFFSET as u64 }>,
    best_score: Const<WIDE_MOVE_SCORE_W, { MoveScores::MAX as u64 }>,
}

impl Logic for FeatureTransformer {
    #[hdl_gen]
    fn update(&mut self) {
        for w in 0..4 {
            connect!(self => words[w]: clock, table_write);
            self.words[w].is_written.next = self.table_write.val().shapes
                && ((self.table_write.val().address & 3).index() == w);
            self.words[w].black_shape.next = self.shapes[0].val();
            if self.table_write.val().shapes {
                self.words[w].black_shape.next =
                    bit_cast::<SHAPE_W, _>(self.table_write.val().address >> 2);
            }
            self.words[w].white_shape.next = self.shapes[1].val();
        }
        self.tables[0].next = self.words[0].black.val();
        self.tables[1].next = self.words[0].white.val();
        self.parts[0].next = bit_cast::<PARTS_W, _>(self.words[1].black.val())
            | (bit_cast::<PARTS_W, _>(self.words[2].black.val()) << 32)
            | (bit_cast::<PARTS_W, _>(self.words[3].black.val()) << 64);
        self.parts[1].next = bit_cast::<PARTS_W, _>(self.words[1].white.val())
            | (bit_cast::<PARTS_W, _>(self.words[2].white.val()) << 32)
            | (bit_cast::<PARTS_W, _>(self.words[3].white.val()) << 64);

        // For each colour: sum and clip the channels, then the value and the move score.
        for c in 0..2 {
            self.views[c].next = 0.into();
            // A colour's view is its own first eight parts plus the other's last eight.
            for channel in 0..CHANNELS {
                self.own_part.next = self.parts[c].val().get_bits::<PART_W>(6 * channel);
                self.foe_part.next = self.parts[1 - c].val().get_bits::<PART_W>(6 * (channel + 8));
                self.sum.next = bit_cast::<PART_SUM_W, _>(self.own_part.val())
                    + bit_cast::<PART_SUM_W, _>(self.foe_part.val());
                self.clipped.next = self.sum.val().get_bits::<CHANNEL_W>(0);
                if !self.vacant.val() || !(self.sum.val() & self.no_channel.val()).any() {
                    self.clipped.next = 0.into();
                } else if self.sum.val().get_bit(self.overflow_bit.val().index()) {
                    self.clipped.next = self.full_channel.val();
                }
                self.views[c].next = (self.views[c].val() >> 5)
                    | (bit_cast::<SIDE_CHANNELS_W, _>(self.clipped.val()) << 35);
            }
            self.own.next = self.tables[c].val();
            self.foe.next = self.tables[1 - c].val();
            self.vicinity.next = self.vicinity_sums[c].val();
            self.values[c].next = bit_cast::<VALUE_W, _>(
                self.own.val().get_bits::<SHAPE_VALUE_W>(self.own_value.val().index()),
            ) + bit_cast::<VALUE_W, _>(
                self.foe.val().get_bits::<SHAPE_VALUE_W>(self.foe_value.val().index()),
            );
            self.raw.next = bit_cast::<WIDE_MOVE_SCORE_W, _>(
                self.own.val().get_bits::<SHARE_W>(self.attack.val().index()),
            ) + bit_cast::<WIDE_MOVE_SCORE_W, _>(
                self.foe.val().get_bits::<SHARE_W>(self.defence.val().index()),
            ) + bit_cast::<WIDE_MOVE_SCORE_W, _>(self.vicinity.val());
            self.scores[c].next = bit_cast::<MOVE_SCORE_W, _>(self.raw.val() - self.no_score.val());
            if self.raw.val() <= self.no_score.val() {
                self.scores[c].next = 1.into();
            } else if self.raw.val() > (self.no_score.val() + self.best_score.val()) {
                self.scores[c].next = bit_cast::<MOVE_SCORE_W, _>(self.best_score.val());
            }

            self.late_threats[c].clock.next = self.clock.val();
            self.late_threats[c].early.next = self.threats[c].val();
            self.threat.next = self.late_threats[c].late.val();
            // A foul is no move, and cannot be an open four.
            if self.threat.val().foul {
                self.scores[c].next = 0.into();
                self.threat.next.fork = self.threat.val().fork && !self.threat.val().open_four;
                self.threat.next.open_four = false;
            }
            self.forks[c].next = self.vacant.val() && self.threat.val().fork;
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

        self.contribution.next.channels = bit_cast::<CHANNELS_W, _>(self.views[0].val())
            | (bit_cast::<CHANNELS_W, _>(self.views[1].val()) << 40);
        self.contribution.next.black_value = self.values[0].val();
        self.contribution.next.white_value = self.values[1].val();
        self.contribution.next.black_force = self.forces[0].val();
        self.contribution.next.white_force = self.forces[1].val();
        self.contribution.next.black_fork = self.forks[0].val();
        self.contribution.next.white_fork = self.forks[1].val();
        self.point_score.next.vacant = self.vacant.val();
        self.point_score.next.black_score = self.scores[0].val();
        self.point_score.next.white_score = self.scores[1].val();
        self.point_score.next.black_force = self.forces[0].val();
        self.point_score.next.white_force = self.forces[1].val();
        self.point_score.next.linked =
            self.late_threats[0].late.val().linked || self.late_threats[1].late.val().linked;
        connect!(self => transformed.next: contribution, point_score);
    }
}
