//! The key of every context's position.

use gomoku_engine::unit_parameters::{CHECK_BITS, INDEX_BITS};
use gomoku_engine::{Spot, Stone, zobrist_key};

use crate::accelerator::words::{Beat, Order};
use crate::constant::{Part, part};
use crate::memory::{BlockRom, Mlab};
use crate::prelude::*;

pub const INDEX: usize = INDEX_BITS as usize;
pub const CHECK: usize = CHECK_BITS as usize;
pub const KEY: usize = INDEX + CHECK;

/// `key` is right in an order's last two cycles.
#[derive(LogicBlock, Default)]
pub struct Keys {
    pub clock: Signal<In, Clock>,
    pub order: Signal<In, Order>,
    pub beat: Signal<In, Beat>,
    /// Of the position that has the order's stone, whether that comes or goes.
    pub key: Signal<Out, Bits<KEY>>,
    /// By spot and colour.
    stone_keys: Part<BlockRom<Bits<KEY>, 9>>,
    /// By context and version.
    stored: Mlab<Bits<KEY>, 4>,
    old: DFF<Bits<KEY>>,
    drafted: DFF<Bits<KEY>>,
    with_stone: DFF<Bits<KEY>>,
    turned: Signal<Local, Bits<KEY>>,
}

impl Keys {
    pub fn new() -> Self {
        let key = |index: u16| zobrist_key(Spot(index / 2), Stone::BOTH[usize::from(index % 2)]);
        let keys = (0..512).map(|index| bits(key(index) % (1 << KEY)));
        Self { stone_keys: part(BlockRom::new(keys)), ..Self::default() }
    }
}

impl Logic for Keys {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, stone_keys, stored, old, drafted, with_stone);
        self.stone_keys.address.next =
            (bit_cast::<9, 8>(self.order.val().spot) << 1).replace_bit(0, self.order.val().white);
        self.stored.read_address.next = (bit_cast::<4, 3>(self.beat.val().context) << 1)
            .replace_bit(0, self.beat.val().version);
        self.old.d.next = self.stored.read_data.val();
        self.turned.next = self.old.q.val() ^ self.stone_keys.data.val();
        self.drafted.d.next = self.turned.val();
        if self.order.val().wipes {
            self.drafted.d.next = 0.into();
        }
        self.with_stone.d.next = self.old.q.val();
        if self.order.val().moves && !self.order.val().lifts {
            self.with_stone.d.next = self.turned.val();
        }
        self.stored.write_enable.next = self.beat.val().line == 2;
        self.stored.write_address.next = (bit_cast::<4, 3>(self.beat.val().context) << 1)
            .replace_bit(0, !self.beat.val().version);
        self.stored.write_data.next = self.drafted.q.val();
        self.key.next = self.with_stone.q.val();
    }
}
