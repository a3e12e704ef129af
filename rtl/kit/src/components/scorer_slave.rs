//! The move scorer's registers.

use gomoku_registers::scorer::*;
use gomoku_rtl::bus::{AvalonPort, DATA_BITS, Word};
use gomoku_rtl::prelude::*;

use crate::move_scorer::{Content, Move, RANK_BITS};
use crate::{POINT_BITS, Point};

/// An Avalon-MM slave that drives the move scorer's ports, as `gomoku_scorer.h` describes.
#[derive(LogicBlock, Default)]
pub struct ScorerSlave {
    pub clock: Signal<In, Clock>,
    /// Synchronous, active high. It clears `SCORER_DONE` and `SCORER_ENABLE`.
    pub reset: Signal<In, Bit>,
    /// The address counts words. The master holds a request until a clock edge at which `avs_waitrequest`
    /// is low, and takes `avs_readdata` at that edge. Its next request may follow at once.
    pub avs: AvalonPort,
    /// High while `SCORER_DONE` and `SCORER_ENABLE` are.
    pub irq: Signal<Out, Bit>,
    /// High for one cycle for each write to `SCORER_POINTS`.
    pub write: Signal<Out, Bit>,
    /// With `write`: the word's index in `SCORER_POINTS`.
    pub point: Signal<Out, Point>,
    /// With `write`: what was written.
    pub content: Signal<Out, Content>,
    /// High for one cycle for each write to `SCORER_START`.
    pub start: Signal<Out, Bit>,
    /// With `start`: what was written.
    pub for_white: Signal<Out, Bit>,
    /// Read as `SCORER_BUSY`.
    pub busy: Signal<In, Bit>,
    /// High for a cycle to set `SCORER_DONE`.
    pub done: Signal<In, Bit>,
    /// The index of the word of `SCORER_MOVES` that is being read.
    pub rank: Signal<Out, Bits<RANK_BITS>>,
    /// That word, in the same cycle.
    pub ranked: Signal<In, Move>,
    is_done: DFF<Bit>,
    is_enabled: DFF<Bit>,
    /// A register, so that the decoder is not in the master's path. It costs a read one wait state.
    read_data: DFF<Word>,
    has_read: DFF<Bit>,
    identity: Const<DATA_BITS, { IDENTITY_VALUE as u64 }>,
    identity_address: Address<{ address(SCORER_IDENTITY) }>,
    start_address: Address<{ address(SCORER_START) }>,
    status_address: Address<{ address(SCORER_STATUS) }>,
    interrupt_address: Address<{ address(SCORER_INTERRUPT) }>,
    moves_address: Address<{ address(SCORER_MOVES) }>,
    points_address: Address<{ address(SCORER_POINTS) }>,
}

impl Logic for ScorerSlave {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, read_data, has_read);
        dff_setup!(self, clock, is_done, is_enabled);
        self.irq.next = self.is_done.q.val() && self.is_enabled.q.val();

        self.write.next =
            self.avs.write.val() && (self.avs.address.val() & 0x7f00) == self.points_address.val();
        self.point.next = self.avs.address.val().get_bits::<POINT_BITS>(0);
        self.content.next.stone = self.avs.writedata.val().get_bit(0);
        self.content.next.white = self.avs.writedata.val().get_bit(1);
        self.start.next =
            self.avs.write.val() && self.avs.address.val() == self.start_address.val();
        self.for_white.next = self.avs.writedata.val().get_bit(0);
        if self.avs.write.val() && self.avs.address.val() == self.interrupt_address.val() {
            self.is_enabled.d.next = self.avs.writedata.val().get_bit(0);
        }
        if self.avs.write.val() && self.avs.address.val() == self.status_address.val() {
            if self.avs.writedata.val().get_bit(1) {
                self.is_done.d.next = false;
            }
        }
        if self.done.val() {
            self.is_done.d.next = true;
        }
        if self.start.val() || self.reset.val() {
            self.is_done.d.next = false;
        }
        if self.reset.val() {
            self.is_enabled.d.next = false;
        }

        self.rank.next = self.avs.address.val().get_bits::<RANK_BITS>(0);
        self.read_data.d.next = 0.into();
        if self.avs.address.val() == self.identity_address.val() {
            self.read_data.d.next = self.identity.val();
        } else if self.avs.address.val() == self.status_address.val() {
            self.read_data.d.next = bits::<DATA_BITS>(0)
                .replace_bit(0, self.busy.val())
                .replace_bit(1, self.is_done.q.val());
        } else if self.avs.address.val() == self.interrupt_address.val() {
            self.read_data.d.next = bits::<DATA_BITS>(0).replace_bit(0, self.is_enabled.q.val());
        } else if (self.avs.address.val() & 0x7ff8) == self.moves_address.val() {
            self.read_data.d.next = (bit_cast::<DATA_BITS, _>(self.ranked.val().score) << 8)
                | bit_cast::<DATA_BITS, _>(self.ranked.val().point);
        }
        self.has_read.d.next = self.avs.read.val() && !self.has_read.q.val();
        self.avs.waitrequest.next = self.avs.read.val() && !self.has_read.q.val();
        self.avs.readdata.next = self.read_data.q.val();
    }
}
