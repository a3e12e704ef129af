//! The Zobrist key of every context's position, updated incrementally.

use gomoku_engine::unit_parameters::{CHECK_BITS, INDEX_BITS};
use gomoku_engine::{Spot, Stone, zobrist_key};

use crate::accelerator::prelude::*;

pub const INDEX_W: usize = INDEX_BITS as usize;
pub const CHECK_W: usize = CHECK_BITS as usize;
pub const KEY_W: usize = INDEX_W + CHECK_W;

/// `key` is valid in a command's last two cycles.
#[derive(LogicBlock, Default)]
pub struct ZobristKeys {
    pub clock: Signal<In, Clock>,
    pub command: Signal<In, Command>,
    pub tag: Signal<In, LineTag>,
    /// Of the position that has the command's stone, whether that is played or taken back.
    pub key: Signal<Out, Bits<KEY_W>>,
    /// By spot and colour.
    stone_keys: Part<BlockRom<Bits<KEY_W>, STONE_W>>,
    /// By context and version.
    stored: Mlab<Bits<KEY_W>, VERSION_ADDRESS_W>,
    old: DFF<Bits<KEY_W>>,
    speculative: DFF<Bits<KEY_W>>,
    with_stone: DFF<Bits<KEY_W>>,
    next_value: Signal<Local, Bits<KEY_W>>,
}

impl ZobristKeys {
    pub fn new() -> Self {
        let key = |index: u16| zobrist_key(Spot(index / 2), Stone::BOTH[usize::from(index % 2)]);
        let zobrist_keys = (0..512).map(|index| bits(key(index) % (1 << KEY_W)));
        Self { stone_keys: part(BlockRom::new(zobrist_keys)), ..Self::default() }
    }
}

impl Logic for ZobristKeys {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, stone_keys, stored, old, speculative, with_stone);
        self.stone_keys.address.next = (bit_cast::<STONE_W, _>(self.command.val().spot) << 1)
            .replace_bit(0, self.command.val().white);
        self.stored.read_address.next = (bit_cast::<VERSION_ADDRESS_W, _>(self.tag.val().context)
            << 1)
            .replace_bit(0, self.tag.val().version);
        self.old.d.next = self.stored.read_data.val();
        self.next_value.next = self.old.q.val() ^ self.stone_keys.data.val();
        self.speculative.d.next = self.next_value.val();
        if self.command.val().clears {
            self.speculative.d.next = 0.into();
        }
        self.with_stone.d.next = self.old.q.val();
        if self.command.val().moves && !self.command.val().undoes {
            self.with_stone.d.next = self.next_value.val();
        }
        self.stored.write_enable.next = self.tag.val().line == 2;
        self.stored.write_address.next = (bit_cast::<VERSION_ADDRESS_W, _>(self.tag.val().context)
            << 1)
            .replace_bit(0, !self.tag.val().version);
        self.stored.write_data.next = self.speculative.q.val();
        self.key.next = self.with_stone.q.val();
    }
}
