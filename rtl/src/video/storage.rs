//! The registers and memories that hold the scene and the art. The host writes them, and the
//! layers read them.

use gomoku_registers::{Field, Register};
use gomoku_scene::{Art, Scene, encode};

use super::widths::*;
use crate::bus::{Word, WordAddress};
use crate::prelude::*;

/// The host's write and the buffer swap, broadcast to every register and memory.
#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
pub struct HostWrite {
    pub data: Word,
    pub address: WordAddress,
    pub enable: Bit,
    /// High for a cycle as the written scene becomes the displayed one.
    pub swap: Bit,
    /// The bank on the screen. Writes go to the other.
    pub front_bank: Bit,
}

/// The words that the page holds when the FPGA is configured.
pub struct PowerOn(Vec<encode::Words>);

impl PowerOn {
    pub fn new(scene: &Scene, art: &Art) -> Self {
        Self([encode::settings(scene, art), encode::banked(scene), encode::art(art)].concat())
    }

    fn words(&self, register: Register) -> &[u32] {
        let found = self.0.iter().find(|(other, _)| *other == register);
        &found.expect("the scene fills every register").1
    }

    /// One field of a register, with its power-on value.
    pub fn register<const W: usize>(&self, register: Register, field: Field) -> ShadowRegister<W> {
        assert_eq!(width(field), W, "{}", field.name);
        ShadowRegister {
            initial_value: parameter(field.get(self.words(register)[0])),
            address: parameter(register.word()),
            lsb: parameter(field.shift),
            ..Default::default()
        }
    }

    /// The start of a window, with its power-on contents.
    pub fn region(&self, window: Register) -> Region<'_> {
        Region { contents: self.words(window), ..Region::zeroed(window) }
    }
}

/// A double-buffered field of a register. `value` takes what `host` wrote 1 cycle after a swap.
#[derive(LogicBlock, Default)]
pub struct ShadowRegister<const W: usize> {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub value: Signal<Out, Bits<W>>,
    /// Both hold their value XOR `initial_value`, because registers start at 0.
    shadow: DFF<Bits<W>>,
    active: DFF<Bits<W>>,
    initial_value: Parameter<W>,
    address: Parameter<ADDRESS_BITS>,
    lsb: Parameter<SHIFT_BITS>,
}

impl<const W: usize> Logic for ShadowRegister<W> {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, shadow, active);
        if self.host.val().enable && (self.host.val().address == self.address.val()) {
            self.shadow.d.next = self.host.val().data.get_bits::<W>(self.lsb.val().index())
                ^ self.initial_value.val();
        }
        if self.host.val().swap {
            self.active.d.next = self.shadow.q.val();
        }
        self.value.next = self.active.q.val() ^ self.initial_value.val();
    }
}

/// The words and bits of a window of the register map that a [`WindowRam`] stores.
#[derive(Clone, Copy)]
pub struct Region<'a> {
    window: Register,
    first_word: u32,
    first_bit: u32,
    banked: bool,
    /// The whole window at power-on, short of trailing zeros.
    contents: &'a [u32],
}

impl Region<'_> {
    /// The start of `window`, for a memory that powers up with zeros.
    pub fn zeroed(window: Register) -> Self {
        Self { window, first_word: 0, first_bit: 0, banked: false, contents: &[] }
    }

    pub fn at_word(self, first_word: u32) -> Self {
        Self { first_word, ..self }
    }

    pub fn at_bit(self, first_bit: u32) -> Self {
        Self { first_bit, ..self }
    }

    /// Double-buffered. The memory's lowest address bit picks the bank.
    pub fn banked(self) -> Self {
        Self { banked: true, ..self }
    }
}

/// A word address in the page, with room for a bank bit.
const BANKED_BITS: usize = ADDRESS_BITS + 1;

/// `2^A` words of `W` bits, which `host` writes. `data` follows `address` by 2 cycles.
///
/// Art is written while the beam reads it, so even the smallest is an M10K, which then gives old data.
#[derive(LogicBlock, Default)]
pub struct WindowRam<const W: usize, const A: usize> {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub address: Signal<In, Bits<A>>,
    pub data: Signal<Out, Bits<W>>,
    ram: BlockRam<Bits<W>, A>,
    data_reg: DFF<Bits<W>>,
    banked: Parameter<1>,
    base: Parameter<BANKED_BITS>,
    base_mask: Parameter<BANKED_BITS>,
    lsb: Parameter<SHIFT_BITS>,
    write_address: Signal<Local, Bits<BANKED_BITS>>,
}

impl<const W: usize, const A: usize> WindowRam<W, A> {
    pub fn new(region: Region) -> Self {
        let bank_bits = u32::from(region.banked);
        let base = (region.window.word() + region.first_word) << bank_bits;
        assert!(base.is_multiple_of(1 << A), "{} is not aligned", region.window.name);
        let word = |address: usize| {
            let word = region.contents.get(region.first_word as usize + (address >> bank_bits));
            bits(u64::from(word.unwrap_or(&0) >> region.first_bit) & ((1 << W) - 1))
        };
        Self {
            ram: BlockRam::new((0..1 << A).map(word)).dense(),
            banked: parameter(bank_bits),
            base: parameter(base),
            base_mask: parameter((1 << BANKED_BITS) - (1 << A)),
            lsb: parameter(region.first_bit),
            ..Self::default()
        }
    }
}

impl<const W: usize, const A: usize> Logic for WindowRam<W, A> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, ram, data_reg);
        self.write_address.next = bit_cast::<BANKED_BITS, _>(self.host.val().address);
        if self.banked.val() == 1 {
            self.write_address.next =
                (self.write_address.val() << 1).replace_bit(0, !self.host.val().front_bank);
        }
        self.ram.write_enable.next = self.host.val().enable
            && ((self.write_address.val() & self.base_mask.val()) == self.base.val());
        self.ram.write_address.next = self.write_address.val().get_bits::<A>(0);
        self.ram.write_data.next = self.host.val().data.get_bits::<W>(self.lsb.val().index());

        self.ram.read_address.next = self.address.val();
        self.data_reg.d.next = self.ram.read_data.val();
        self.data.next = self.data_reg.q.val();
    }
}

/// Scales a stored `code` of 3 or 4 bits to sixteenths, so that all ones is 16. Combinational.
#[derive(LogicBlock)]
pub struct CoverageDecoder<const W: usize> {
    pub code: Signal<In, Bits<W>>,
    pub coverage: Signal<Out, Alpha>,
    padding: Parameter<1>,
    half: Parameter<W>,
}

impl<const W: usize> Default for CoverageDecoder<W> {
    fn default() -> Self {
        let (padding, half) = (parameter(4 - W as u32), parameter(1 << (W - 1)));
        Self { code: Signal::default(), coverage: Signal::default(), padding, half }
    }
}

impl<const W: usize> Logic for CoverageDecoder<W> {
    #[hdl_gen]
    fn update(&mut self) {
        self.coverage.next = (bit_cast::<ALPHA_BITS, _>(self.code.val())
            + (self.code.val() >= self.half.val()))
            << self.padding.val();
    }
}

const MASK_WORD_BITS: usize = MASK_BITS << MASK_COLUMN_BITS;

/// Alpha masks, eight pixels a word. `coverage` is that of pixel `column` of word `address`, or 0
/// without `enable`, 3 cycles later.
#[derive(LogicBlock, Default)]
pub struct MaskRam<const A: usize> {
    pub clock: Signal<In, Clock>,
    pub host: Signal<In, HostWrite>,
    pub address: Signal<In, Bits<A>>,
    pub column: Signal<In, Bits<MASK_COLUMN_BITS>>,
    pub enable: Signal<In, Bit>,
    pub coverage: Signal<Out, Alpha>,
    words: WindowRam<MASK_WORD_BITS, A>,
    column_delay: Delay<Bits<MASK_COLUMN_BITS>, 2>,
    enable_delay: Delay<Bit, 2>,
    decoder: CoverageDecoder<MASK_BITS>,
    coverage_reg: DFF<Alpha>,
    pixels: Signal<Local, Bits<MASK_WORD_BITS>>,
}

impl<const A: usize> MaskRam<A> {
    pub fn new(region: Region) -> Self {
        Self { words: WindowRam::new(region), ..Self::default() }
    }
}

impl<const A: usize> Logic for MaskRam<A> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, words, column_delay, enable_delay, coverage_reg);
        connect!(self => words: host, address);
        self.column_delay.early.next = self.column.val();
        self.enable_delay.early.next = self.enable.val();

        // A barrel shifter, by 4, 2 and 1 pixels.
        self.pixels.next = self.words.data.val();
        for stage in 0..MASK_COLUMN_BITS {
            if self.column_delay.late.val().get_bit(2 - stage) {
                self.pixels.next = self.pixels.val() >> (12 >> stage);
            }
        }
        self.decoder.code.next = self.pixels.val().get_bits::<MASK_BITS>(0);
        self.coverage_reg.d.next = 0.into();
        if self.enable_delay.late.val() {
            self.coverage_reg.d.next = self.decoder.coverage.val();
        }
        self.coverage.next = self.coverage_reg.q.val();
    }
}
