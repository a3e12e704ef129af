//! Sets the WM8731 up over I2C.

use crate::prelude::*;

/// The codec's address and the write bit.
const ADDRESS_BYTE: u64 = 0x34;

/// Register and value. The outputs get power last, so that they do not pop.
const WRITES: [(u64, u64); 9] = [
    (15, 0x000), // reset
    (6, 0x017),  // power for all but the outputs, the inputs and the ADC
    (2, 0x179),  // both channels at 0 dB
    (4, 0x012),  // the DAC to the outputs, no bypass, microphone muted
    (5, 0x000),  // the DAC not muted
    (7, 0x001),  // left-justified, 16 bits, clocks from the fabric
    (8, 0x000),  // 256 clocks a sample
    (9, 0x001),  // active
    (6, 0x007),  // power for the outputs
];

const INDEX_BITS: usize = 4;
/// A write lasts 32 bit periods, each of four quarters, each of 128 cycles.
const BIT_NUMBER_BITS: usize = 5;
const QUARTER_BITS: usize = 2;
const TIMER_BITS: usize = BIT_NUMBER_BITS + QUARTER_BITS + 7;
type Waveform = Bits<{ 1 << BIT_NUMBER_BITS }>;

/// The level of SDA in each bit period of a write, first highest: idle, start, three bytes
/// each followed by a released bit for the acknowledgement, low for the stop, and idle.
fn waveform((register, value): (u64, u64)) -> Waveform {
    let word = register << 9 | value;
    let bytes = [ADDRESS_BYTE, word >> 8, word & 0xff];
    bits(bytes.iter().fold(0b10, |waveform, byte| waveform << 9 | byte << 1 | 1) << 3 | 0b011)
}

/// An I2C master at 98 kHz that makes the writes once after power-on or reset. If one is not
/// acknowledged, as when the HPS holds the bus, it starts again from the first. `ready` rises
/// after the last, some 3 ms later. `sda_low` pulls the open-drain data line low.
#[derive(LogicBlock)]
pub struct CodecSetup {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub sclk: Signal<Out, Bit>,
    pub sda_low: Signal<Out, Bit>,
    /// Asynchronous.
    pub sda: Signal<In, Bit>,
    pub ready: Signal<Out, Bit>,
    waveforms: LogicRom<Waveform, INDEX_BITS>,
    timer: DFF<Bits<TIMER_BITS>>,
    index: DFF<Bits<INDEX_BITS>>,
    nack: DFF<Bit>,
    restart: DFF<Bit>,
    sda_sync: Delay<Bit, 2>,
    clock_low: DFF<Bit>,
    data_low: DFF<Bit>,
    write_count: Const<INDEX_BITS, { WRITES.len() as u64 }>,
    bit_number: Signal<Local, Bits<BIT_NUMBER_BITS>>,
    bit_offset: Signal<Local, Bits<BIT_NUMBER_BITS>>,
    quarter: Signal<Local, Bits<QUARTER_BITS>>,
}

impl Default for CodecSetup {
    fn default() -> Self {
        crate::block!(Self {
            waveforms: LogicRom::new(WRITES.map(waveform));
            clock, reset, sclk, sda_low, sda, ready, timer, index, nack, restart, write_count,
            sda_sync, clock_low, data_low, bit_number, bit_offset, quarter
        })
    }
}

impl Logic for CodecSetup {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, timer, index, nack, restart, clock_low, data_low);
        clock!(self, clock, sda_sync);
        self.sda_sync.early.next = self.sda.val();
        self.waveforms.address.next = self.index.q.val();
        self.bit_number.next = self.timer.q.val().get_bits::<BIT_NUMBER_BITS>(9);
        self.bit_offset.next = !self.bit_number.val();
        self.quarter.next = self.timer.q.val().get_bits::<QUARTER_BITS>(7);
        self.timer.d.next = self.timer.q.val() + 1;

        // SCL is low for the first half of a data bit, and SDA changes in the middle of that.
        // Around the data SCL stays high, so that a change of SDA is a start or a stop condition.
        if self.index.q.val() != self.write_count.val() {
            self.clock_low.d.next = (self.bit_number.val() >= 2)
                && (self.bit_number.val() < 30)
                && (self.quarter.val() < 2);
            if self.quarter.val() == 1 {
                self.data_low.d.next =
                    !self.waveforms.data.val().get_bit(self.bit_offset.val().index());
            }
            // The three acknowledge bits.
            if (self.bit_number.val() == 10)
                || (self.bit_number.val() == 19)
                || (self.bit_number.val() == 28)
            {
                if (self.quarter.val() == 3) && self.sda_sync.late.val() {
                    self.nack.d.next = true;
                }
            }
        }
        // Reset waits for the end of a write, so that the codec is never left holding SDA.
        if self.timer.q.val().all() {
            if self.nack.q.val() || self.restart.q.val() {
                self.index.d.next = 0.into();
            } else if self.index.q.val() != self.write_count.val() {
                self.index.d.next = self.index.q.val() + 1;
            }
            self.nack.d.next = false;
            self.restart.d.next = false;
        }
        if self.reset.val() {
            self.restart.d.next = true;
        }

        self.sclk.next = !self.clock_low.q.val();
        self.sda_low.next = self.data_low.q.val();
        self.ready.next = (self.index.q.val() == self.write_count.val()) && !self.restart.q.val();
    }
}
