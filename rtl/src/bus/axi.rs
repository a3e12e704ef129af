//! The AXI3 slave.
//!
//! An access left unanswered hangs Linux, so this block depends on nothing else in the design: it
//! ignores the design's reset and times out a page that does not answer. It serves one transaction at a
//! time, a beat in 4 cycles when the page answers at once. Every response is OKAY, because an error
//! would kill the program with a bus fault. A write without all four byte strobes is dropped. No
//! output depends on an AXI input in the same cycle.

use gomoku_registers::{NO_ANSWER, PAGE_TIMEOUT_CYCLES};

use super::{DATA_BITS, PAGE_BITS, PageMaster, Word};
use crate::prelude::*;

const BYTE_ADDRESS_BITS: usize = PAGE_BITS + ADDRESS_BITS + 2;
const ID_BITS: usize = 12;
const LENGTH_BITS: usize = 4;
const SIZE_BITS: usize = 3;
/// No beat is wider than a word, so the top bit of a size is not kept.
const BEAT_SIZE_BITS: usize = 2;
const BURST_BITS: usize = 2;
const RESPONSE_BITS: usize = 2;
const STROBE_BITS: usize = DATA_BITS / 8;
const TIMER_BITS: usize = clog2(PAGE_TIMEOUT_CYCLES as usize);

/// The slave's side of the lightweight bridge, under AXI's names.
#[derive(LogicInterface, Default)]
#[expect(missing_docs)]
pub struct AxiPort {
    pub awid: Signal<In, Bits<ID_BITS>>,
    pub awaddr: Signal<In, Bits<BYTE_ADDRESS_BITS>>,
    pub awlen: Signal<In, Bits<LENGTH_BITS>>,
    pub awsize: Signal<In, Bits<SIZE_BITS>>,
    pub awburst: Signal<In, Bits<BURST_BITS>>,
    pub awvalid: Signal<In, Bit>,
    pub awready: Signal<Out, Bit>,
    pub wdata: Signal<In, Word>,
    pub wstrb: Signal<In, Bits<STROBE_BITS>>,
    pub wlast: Signal<In, Bit>,
    pub wvalid: Signal<In, Bit>,
    pub wready: Signal<Out, Bit>,
    pub bid: Signal<Out, Bits<ID_BITS>>,
    pub bresp: Signal<Out, Bits<RESPONSE_BITS>>,
    pub bvalid: Signal<Out, Bit>,
    pub bready: Signal<In, Bit>,
    pub arid: Signal<In, Bits<ID_BITS>>,
    pub araddr: Signal<In, Bits<BYTE_ADDRESS_BITS>>,
    pub arlen: Signal<In, Bits<LENGTH_BITS>>,
    pub arsize: Signal<In, Bits<SIZE_BITS>>,
    pub arburst: Signal<In, Bits<BURST_BITS>>,
    pub arvalid: Signal<In, Bit>,
    pub arready: Signal<Out, Bit>,
    pub rid: Signal<Out, Bits<ID_BITS>>,
    pub rdata: Signal<Out, Word>,
    pub rresp: Signal<Out, Bits<RESPONSE_BITS>>,
    pub rlast: Signal<Out, Bit>,
    pub rvalid: Signal<Out, Bit>,
    pub rready: Signal<In, Bit>,
}

/// While idle, the slave alternates between the two address states, so that neither can starve the other.
#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum State {
    ReadAddr,
    WriteAddr,
    WriteData,
    Strobe,
    Wait,
    ReadData,
    NextBeat,
    WriteResp,
}

/// Turns AXI3 transactions into single accesses of a page.
#[derive(LogicBlock, Default)]
pub struct AxiSlave {
    /// The clock of the bridge and of the pages.
    pub clock: Signal<In, Clock>,
    /// The bridge's reset, synchronised: the master has dropped its transaction.
    pub reset: Signal<In, Bit>,
    /// From the bridge, by AXI3's rules. Every response is OKAY. A write without all four strobes is dropped.
    pub axi: AxiPort,
    /// To the page that `page` selects. `bus_read` or `bus_write` is high for one cycle, and the word
    /// address and the data hold until the page's one cycle of `bus_done`, or for 63 cycles.
    pub bus: PageMaster,
    /// The page of the access under way.
    pub page: Signal<Out, Bits<PAGE_BITS>>,
    /// High for a cycle when a page fails to acknowledge in time.
    pub timed_out: Signal<Out, Bit>,

    state: DFF<State>,
    writing: DFF<Bit>,
    id: DFF<Bits<ID_BITS>>,
    address: DFF<Bits<BYTE_ADDRESS_BITS>>,
    length: DFF<Bits<LENGTH_BITS>>,
    beat_size: DFF<Bits<BEAT_SIZE_BITS>>,
    burst: DFF<Bits<BURST_BITS>>,
    beats_left: DFF<Bits<LENGTH_BITS>>,
    last_write: DFF<Bit>,
    data: DFF<Word>,
    wait_cycles: DFF<Bits<TIMER_BITS>>,
    timed_out_reg: DFF<Bit>,
    /// The bytes of a beat.
    stride: DFF<Bits<BYTE_ADDRESS_BITS>>,
    /// The address bits that a burst may change.
    address_mask: DFF<Bits<BYTE_ADDRESS_BITS>>,
    timeout: Const<TIMER_BITS, { PAGE_TIMEOUT_CYCLES as u64 - 1 }>,
    timeout_data: Const<DATA_BITS, { NO_ANSWER as u64 }>,
}

impl Logic for AxiSlave {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, writing, id, address, length, beat_size, burst);
        dff_setup!(
            self,
            clock,
            beats_left,
            last_write,
            data,
            wait_cycles,
            timed_out_reg,
            stride,
            address_mask
        );

        // The master leaves reset two cycles before the slave, which must not take a request and drop it.
        self.axi.arready.next = (self.state.q.val() == State::ReadAddr) && !self.reset.val();
        self.axi.awready.next = (self.state.q.val() == State::WriteAddr) && !self.reset.val();
        self.axi.wready.next = self.state.q.val() == State::WriteData;
        self.axi.rvalid.next = self.state.q.val() == State::ReadData;
        self.axi.bvalid.next = self.state.q.val() == State::WriteResp;
        self.axi.rid.next = self.id.q.val();
        self.axi.bid.next = self.id.q.val();
        self.axi.rdata.next = self.data.q.val();
        self.axi.rlast.next = self.beats_left.q.val() == 0;
        self.axi.rresp.next = 0.into();
        self.axi.bresp.next = 0.into();

        self.page.next = self.address.q.val().get_bits::<PAGE_BITS>(17);
        self.bus.address.next = self.address.q.val().get_bits::<ADDRESS_BITS>(2);
        self.bus.write_data.next = self.data.q.val();
        self.bus.read.next = (self.state.q.val() == State::Strobe) && !self.writing.q.val();
        self.bus.write.next = (self.state.q.val() == State::Strobe) && self.writing.q.val();
        self.timed_out.next = self.timed_out_reg.q.val();
        self.timed_out_reg.d.next = false;

        // Both settle a cycle after the address is taken, before any beat ends.
        self.stride.d.next = bits::<BYTE_ADDRESS_BITS>(1) << self.beat_size.q.val();
        self.address_mask.d.next = 0.into();
        if self.burst.q.val() == 1 {
            // INCR. No burst crosses a 4 KB boundary.
            self.address_mask.d.next = 0xfff.into();
        } else if self.burst.q.val() == 2 {
            // WRAP.
            self.address_mask.d.next =
                bit_cast::<BYTE_ADDRESS_BITS, _>(self.length.q.val()) << self.beat_size.q.val();
        }

        match self.state.q.val() {
            State::ReadAddr => {
                self.state.d.next = State::WriteAddr;
                self.writing.d.next = false;
                self.id.d.next = self.axi.arid.val();
                self.address.d.next = self.axi.araddr.val();
                self.length.d.next = self.axi.arlen.val();
                self.beats_left.d.next = self.axi.arlen.val();
                self.beat_size.d.next = self.axi.arsize.val().get_bits::<BEAT_SIZE_BITS>(0);
                self.burst.d.next = self.axi.arburst.val();
                if self.axi.arvalid.val() {
                    self.state.d.next = State::Strobe;
                }
            }
            State::WriteAddr => {
                self.state.d.next = State::ReadAddr;
                self.writing.d.next = true;
                self.id.d.next = self.axi.awid.val();
                self.address.d.next = self.axi.awaddr.val();
                self.length.d.next = self.axi.awlen.val();
                self.beat_size.d.next = self.axi.awsize.val().get_bits::<BEAT_SIZE_BITS>(0);
                self.burst.d.next = self.axi.awburst.val();
                if self.axi.awvalid.val() {
                    self.state.d.next = State::WriteData;
                }
            }
            State::WriteData => {
                self.data.d.next = self.axi.wdata.val();
                self.last_write.d.next = self.axi.wlast.val();
                if self.axi.wvalid.val() {
                    self.state.d.next = State::NextBeat;
                    if self.axi.wstrb.val().all() {
                        self.state.d.next = State::Strobe;
                    }
                }
            }
            State::Strobe => {
                self.wait_cycles.d.next = 0.into();
                self.state.d.next = State::Wait;
            }
            State::Wait => {
                self.wait_cycles.d.next = self.wait_cycles.q.val() + 1;
                if self.bus.done.val() || (self.wait_cycles.q.val() >= self.timeout.val()) {
                    self.data.d.next = self.bus.read_data.val();
                    if !self.bus.done.val() {
                        self.data.d.next = self.timeout_data.val();
                        self.timed_out_reg.d.next = true;
                    }
                    self.state.d.next = State::ReadData;
                    if self.writing.q.val() {
                        self.state.d.next = State::NextBeat;
                    }
                }
            }
            State::ReadData => {
                if self.axi.rready.val() {
                    self.state.d.next = State::NextBeat;
                }
            }
            State::NextBeat => {
                self.address.d.next = (self.address.q.val() & !self.address_mask.q.val())
                    | ((self.address.q.val() + self.stride.q.val()) & self.address_mask.q.val());
                self.beats_left.d.next = self.beats_left.q.val() - 1;
                if self.writing.q.val() {
                    self.state.d.next = State::WriteData;
                    if self.last_write.q.val() {
                        self.state.d.next = State::WriteResp;
                    }
                } else if self.beats_left.q.val() == 0 {
                    self.state.d.next = State::WriteAddr;
                } else {
                    self.state.d.next = State::Strobe;
                }
            }
            State::WriteResp => {
                if self.axi.bready.val() {
                    self.state.d.next = State::ReadAddr;
                }
            }
        }
        if self.reset.val() {
            self.state.d.next = State::ReadAddr;
        }
    }
}
