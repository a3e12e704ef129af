//! The board's keys and switches.

use gomoku_registers::system::{KEYS_HELD, KEYS_PRESSES, KEYS_SWITCHES};

use super::{KEY_COUNT, SWITCH_COUNT};
use crate::bus::{DATA_BITS, Word};
use crate::prelude::*;

const COUNT_BITS: usize = width(KEYS_PRESSES) / KEY_COUNT;

/// Synchronises the pins and counts presses, so that one between two polls is not missed. The board
/// debounces the keys. A key reaches `held` and `word`, the `KEYS` register, in 3 cycles.
///
/// It has no reset, because clearing the counts would look like presses.
#[derive(LogicBlock, Default)]
pub struct Keys {
    pub clock: Signal<In, Clock>,
    pub key_n: Signal<In, Bits<KEY_COUNT>>,
    pub sw: Signal<In, Bits<SWITCH_COUNT>>,
    pub held: Signal<Out, Bits<KEY_COUNT>>,
    pub word: Signal<Out, Word>,
    key_sync: Delay<Bits<KEY_COUNT>, 2>,
    switch_sync: Delay<Bits<SWITCH_COUNT>, 2>,
    was_down: DFF<Bits<KEY_COUNT>>,
    presses: [DFF<Bits<COUNT_BITS>>; KEY_COUNT],
    held_lsb: Shift<{ shift(KEYS_HELD) }>,
    switches_lsb: Shift<{ shift(KEYS_SWITCHES) }>,
    presses_lsb: Shift<{ shift(KEYS_PRESSES) }>,
    count: Signal<Local, Bits<COUNT_BITS>>,
    counts: Signal<Local, Word>,
}

impl Logic for Keys {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, key_sync, switch_sync, was_down);
        self.key_sync.early.next = !self.key_n.val();
        self.switch_sync.early.next = self.sw.val();
        self.was_down.d.next = self.key_sync.late.val();
        self.counts.next = 0.into();
        for i in 0..KEY_COUNT {
            self.presses[i].clock.next = self.clock.val();
            self.presses[i].d.next = self.presses[i].q.val()
                + (self.key_sync.late.val().get_bit(i) && !self.was_down.q.val().get_bit(i));
            self.count.next = self.presses[i].q.val();
            self.counts.next =
                (self.counts.val() >> 4) | (bit_cast::<DATA_BITS, _>(self.count.val()) << 12);
        }
        self.held.next = self.was_down.q.val();
        self.word.next = (bit_cast::<DATA_BITS, _>(self.was_down.q.val()) << self.held_lsb.val())
            | (bit_cast::<DATA_BITS, _>(self.switch_sync.late.val()) << self.switches_lsb.val())
            | (self.counts.val() << self.presses_lsb.val());
    }
}
