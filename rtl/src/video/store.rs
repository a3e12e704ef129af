//! Where the scene and the art are kept: staged registers and memories that the host writes.

use gomoku_registers::{Field, Register};
use gomoku_scene::{Art, Scene, encode};

use crate::delay::Delay;
use crate::memory::BlockRam;
use crate::prelude::*;
use crate::table::{Address, Shift, address, constant, shift};

/// The host's writes and the swap, as every store hears them.
#[derive(LogicStruct, Clone, Copy, Debug, Default, PartialEq)]
pub struct Update {
    pub data: Bits<32>,
    pub address: Bits<15>,
    pub write: Bit,
    /// The staged scene becomes the shown one.
    pub swap: Bit,
    /// The bank on the screen. Writes go to the other.
    pub bank: Bit,
}

/// The words that the page holds when the FPGA is configured.
pub struct PowerOn(Vec<encode::Words>);

impl PowerOn {
    pub fn new(scene: &Scene, art: &Art) -> Self {
        Self([encode::settings(scene, art), encode::banked(scene), encode::art(art)].concat())
    }

    fn words(&self, register: Register) -> &[u32] {
        &self
            .0
            .iter()
            .find(|(found, _)| *found == register)
            .expect("the scene fills every register")
            .1
    }
}

/// One field of a scene register. What the host writes shows at the next swap.
#[derive(LogicBlock)]
pub struct Setting<const W: usize> {
    pub clock: Signal<In, Clock>,
    pub update: Signal<In, Update>,
    pub value: Signal<Out, Bits<W>>,
    /// Both hold their difference from `first_value`, because registers start at 0.
    staged: DFF<Bits<W>>,
    shown: DFF<Bits<W>>,
    first_value: Constant<Bits<W>>,
    address: Address,
    shift: Shift,
    data: Signal<Local, Bits<32>>,
}

impl<const W: usize> Setting<W> {
    pub fn new(register: Register, field: Field, power_on: &PowerOn) -> Self {
        assert_eq!(field.width as usize, W, "{}", field.name);
        crate::block!(Self {
            first_value: constant(field.get(power_on.words(register)[0])),
            address: address(register),
            shift: shift(field);
            clock, update, value, staged, shown, data
        })
    }
}

impl<const W: usize> Logic for Setting<W> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, staged, shown);
        self.data.next = self.update.val().data;
        if self.update.val().write && (self.update.val().address == self.address.val()) {
            self.staged.d.next =
                self.data.val().get_bits::<W>(self.shift.val().index()) ^ self.first_value.val();
        } else {
            self.staged.d.next = self.staged.q.val();
        }
        if self.update.val().swap {
            self.shown.d.next = self.staged.q.val();
        } else {
            self.shown.d.next = self.shown.q.val();
        }
        self.value.next = self.shown.q.val() ^ self.first_value.val();
    }
}

/// The words and bits of a window that a [`Memory`] keeps.
#[derive(Clone, Copy)]
pub struct Portion<'a> {
    window: Register,
    first_word: u32,
    first_bit: u32,
    banked: bool,
    power_on: Option<&'a PowerOn>,
}

impl<'a> Portion<'a> {
    /// The start of `window`, with its power-on contents.
    pub fn of(window: Register, power_on: &'a PowerOn) -> Self {
        Self { power_on: Some(power_on), ..Self::blank(window) }
    }

    /// The start of `window`, for a memory that powers up with zeros.
    pub fn blank(window: Register) -> Self {
        Self { window, first_word: 0, first_bit: 0, banked: false, power_on: None }
    }

    pub fn at_word(self, first_word: u32) -> Self {
        Self { first_word, ..self }
    }

    pub fn at_bit(self, first_bit: u32) -> Self {
        Self { first_bit, ..self }
    }

    /// Two copies; the memory's lowest address bit picks the bank.
    pub fn banked(self) -> Self {
        Self { banked: true, ..self }
    }
}

/// `2^A` words of `W` bits. `data` follows `address` by 2 cycles.
///
/// Art is written while the beam reads it, so even the smallest is an M10K, which then gives old data.
#[derive(LogicBlock)]
pub struct Memory<const W: usize, const A: usize> {
    pub clock: Signal<In, Clock>,
    pub update: Signal<In, Update>,
    pub address: Signal<In, Bits<A>>,
    pub data: Signal<Out, Bits<W>>,
    ram: BlockRam<Bits<W>, A>,
    read: DFF<Bits<W>>,
    banked: Constant<Bit>,
    base: Constant<Bits<16>>,
    base_mask: Constant<Bits<16>>,
    shift: Shift,
    slot: Signal<Local, Bits<16>>,
    written: Signal<Local, Bits<32>>,
}

impl<const W: usize, const A: usize> Memory<W, A> {
    pub fn new(portion: Portion) -> Self {
        let bank_bits = u32::from(portion.banked);
        let base = (portion.window.word() + portion.first_word) << bank_bits;
        assert!(base.is_multiple_of(1 << A), "{} is not aligned", portion.window.name);
        let ram = portion.power_on.map_or(BlockRam::new([]), |power_on| {
            let words = &power_on.words(portion.window)[portion.first_word as usize..];
            let word = |slot: usize| u64::from(words.get(slot >> bank_bits).copied().unwrap_or(0));
            let kept = |slot| bits((word(slot) >> portion.first_bit) & ((1 << W) - 1));
            BlockRam::new((0..1 << A).map(kept))
        });
        crate::block!(Self {
            ram: ram.dense(),
            banked: Constant::new(portion.banked),
            base: constant(base),
            base_mask: constant(0xffff >> A << A),
            shift: constant(portion.first_bit);
            clock, update, address, data, read, slot, written
        })
    }
}

impl<const W: usize, const A: usize> Logic for Memory<W, A> {
    #[hdl_gen]
    fn update(&mut self) {
        self.slot.next = bit_cast::<16, 15>(self.update.val().address);
        if self.banked.val() {
            self.slot.next = self.slot.val() << 1;
            if !self.update.val().bank {
                self.slot.next = self.slot.val() | 1;
            }
        }
        self.written.next = self.update.val().data;
        self.ram.write_enable.next = self.update.val().write
            && ((self.slot.val() & self.base_mask.val()) == self.base.val());
        self.ram.write_address.next = self.slot.val().get_bits::<A>(0);
        self.ram.write_data.next = self.written.val().get_bits::<W>(self.shift.val().index());

        self.ram.clock.next = self.clock.val();
        self.ram.read_address.next = self.address.val();
        self.read.clock.next = self.clock.val();
        self.read.d.next = self.ram.read_data.val();
        self.data.next = self.read.q.val();
    }
}

/// Widens a cover of `W` bits, 3 or 4, to sixteenths, so that all ones is 16. Combinational.
#[derive(LogicBlock)]
pub struct Sixteenths<const W: usize> {
    pub stored: Signal<In, Bits<W>>,
    pub widened: Signal<Out, Bits<5>>,
    padding: Constant<Bits<1>>,
    half: Constant<Bits<W>>,
}

impl<const W: usize> Default for Sixteenths<W> {
    fn default() -> Self {
        crate::block!(Self { padding: constant(4 - W as u32), half: constant(1 << (W - 1)); stored, widened })
    }
}

impl<const W: usize> Logic for Sixteenths<W> {
    #[hdl_gen]
    fn update(&mut self) {
        self.widened.next = (bit_cast::<5, W>(self.stored.val())
            + (self.stored.val() >= self.half.val()))
            << self.padding.val();
    }
}

/// Masks, eight pixels a word. `amount` follows the inputs by 3 cycles.
#[derive(LogicBlock)]
pub struct Masks<const A: usize> {
    pub clock: Signal<In, Clock>,
    pub update: Signal<In, Update>,
    pub address: Signal<In, Bits<A>>,
    /// The pixel of the word.
    pub column: Signal<In, Bits<3>>,
    /// Without it the cover is 0.
    pub enable: Signal<In, Bit>,
    /// The cover in sixteenths.
    pub amount: Signal<Out, Bits<5>>,
    words: Memory<24, A>,
    late_column: Delay<Bits<3>, 2>,
    late_enable: Delay<Bit, 2>,
    widen: Sixteenths<3>,
    picked: DFF<Bits<5>>,
    pixels: Signal<Local, Bits<24>>,
}

impl<const A: usize> Masks<A> {
    pub fn new(portion: Portion) -> Self {
        crate::block!(Self {
            words: Memory::new(portion);
            clock, update, address, column, enable, amount, late_column, late_enable, widen, picked, pixels
        })
    }
}

impl<const A: usize> Logic for Masks<A> {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, words, late_column, late_enable, picked);
        self.words.update.next = self.update.val();
        self.words.address.next = self.address.val();
        self.late_column.early.next = self.column.val();
        self.late_enable.early.next = self.enable.val();

        self.pixels.next = self.words.data.val();
        if self.late_column.late.val().get_bit(2) {
            self.pixels.next = self.pixels.val() >> 12;
        }
        if self.late_column.late.val().get_bit(1) {
            self.pixels.next = self.pixels.val() >> 6;
        }
        if self.late_column.late.val().get_bit(0) {
            self.pixels.next = self.pixels.val() >> 3;
        }
        self.widen.stored.next = self.pixels.val().get_bits::<3>(0);
        self.picked.d.next = 0.into();
        if self.late_enable.late.val() {
            self.picked.d.next = self.widen.widened.val();
        }
        self.amount.next = self.picked.q.val();
    }
}
