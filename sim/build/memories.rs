//! One memory of each kind on shared inputs, for their bench.

use gomoku_rtl::prelude::*;

type Word = Bits<12>;

/// The memories with one write port write at `address[0]` and read at `address[1]`.
#[derive(LogicBlock, Default)]
pub struct Memories {
    pub clock: Signal<In, Clock>,
    pub address: [Signal<In, Bits<3>>; 2],
    pub write_enable: [Signal<In, Bit>; 2],
    pub write_data: [Signal<In, Word>; 2],
    pub from_block_ram: Signal<Out, Word>,
    pub from_dual_ram: [Signal<Out, Word>; 2],
    pub from_block_rom: Signal<Out, Word>,
    pub from_clocked_mlab: Signal<Out, Word>,
    pub from_mlab: Signal<Out, Word>,
    pub from_logic_rom: Signal<Out, Word>,
    block_ram: BlockRam<Word, 3>,
    dual_ram: DualRam<Word, 3>,
    block_rom: BlockRom<Word, 3>,
    clocked_mlab: ClockedMlab<Word, 3>,
    mlab: Mlab<Word, 3>,
    logic_rom: LogicRom<Word, 3>,
}

impl Memories {
    /// Each but the dual-port one starts with 0x111 to 0x666 in its first six words.
    pub fn new() -> Self {
        let contents = [1, 2, 3, 4, 5, 6].map(|digit| bits(digit * 0x111));
        Self {
            block_ram: BlockRam::new(contents),
            block_rom: BlockRom::new(contents),
            clocked_mlab: ClockedMlab::new(contents),
            mlab: Mlab::new(contents),
            logic_rom: LogicRom::new(contents),
            ..Self::default()
        }
    }
}

impl Logic for Memories {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, block_ram, dual_ram, block_rom, clocked_mlab, mlab);
        for port in 0..2 {
            connect!(self => dual_ram: address[port], write_enable[port], write_data[port]);
            self.from_dual_ram[port].next = self.dual_ram.read_data[port].val();
        }

        self.block_ram.write_address.next = self.address[0].val();
        self.block_ram.write_enable.next = self.write_enable[0].val();
        self.block_ram.write_data.next = self.write_data[0].val();
        self.block_ram.read_address.next = self.address[1].val();
        self.from_block_ram.next = self.block_ram.read_data.val();

        self.clocked_mlab.write_address.next = self.address[0].val();
        self.clocked_mlab.write_enable.next = self.write_enable[0].val();
        self.clocked_mlab.write_data.next = self.write_data[0].val();
        self.clocked_mlab.read_address.next = self.address[1].val();
        self.from_clocked_mlab.next = self.clocked_mlab.read_data.val();

        self.mlab.write_address.next = self.address[0].val();
        self.mlab.write_enable.next = self.write_enable[0].val();
        self.mlab.write_data.next = self.write_data[0].val();
        self.mlab.read_address.next = self.address[1].val();
        self.from_mlab.next = self.mlab.read_data.val();

        self.block_rom.address.next = self.address[1].val();
        self.from_block_rom.next = self.block_rom.data.val();
        self.logic_rom.address.next = self.address[1].val();
        self.from_logic_rom.next = self.logic_rom.data.val();
    }
}
