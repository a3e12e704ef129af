//! The AXI3 slave.
//!
//! An access left unanswered hangs Linux, so this block depends on nothing else in the design: it
//! ignores the design's reset and answers for a page that does not. It serves one transaction at a
//! time, a beat in 4 cycles when the page answers at once. Every response is OKAY, because an error
//! would kill the program with a bus fault. A write without all four byte strobes is dropped. No
//! output depends on an AXI input in the same cycle.

use gomoku_registers::{NO_ANSWER, PAGE_TIMEOUT_CYCLES};

use super::PageMaster;
use crate::prelude::*;

/// The slave's side of the lightweight bridge, under AXI's names.
#[derive(LogicInterface, Default)]
#[expect(missing_docs)]
pub struct AxiPort {
    pub awid: Signal<In, Bits<12>>,
    pub awaddr: Signal<In, Bits<21>>,
    pub awlen: Signal<In, Bits<4>>,
    pub awsize: Signal<In, Bits<3>>,
    pub awburst: Signal<In, Bits<2>>,
    pub awvalid: Signal<In, Bit>,
    pub awready: Signal<Out, Bit>,
    pub wdata: Signal<In, Bits<32>>,
    pub wstrb: Signal<In, Bits<4>>,
    pub wlast: Signal<In, Bit>,
    pub wvalid: Signal<In, Bit>,
    pub wready: Signal<Out, Bit>,
    pub bid: Signal<Out, Bits<12>>,
    pub bresp: Signal<Out, Bits<2>>,
    pub bvalid: Signal<Out, Bit>,
    pub bready: Signal<In, Bit>,
    pub arid: Signal<In, Bits<12>>,
    pub araddr: Signal<In, Bits<21>>,
    pub arlen: Signal<In, Bits<4>>,
    pub arsize: Signal<In, Bits<3>>,
    pub arburst: Signal<In, Bits<2>>,
    pub arvalid: Signal<In, Bit>,
    pub arready: Signal<Out, Bit>,
    pub rid: Signal<Out, Bits<12>>,
    pub rdata: Signal<Out, Bits<32>>,
    pub rresp: Signal<Out, Bits<2>>,
    pub rlast: Signal<Out, Bit>,
    pub rvalid: Signal<Out, Bit>,
    pub rready: Signal<In, Bit>,
}

/// The two offers alternate while idle, so neither direction can starve the other.
#[derive(LogicState, Clone, Copy, Debug, PartialEq)]
enum State {
    OfferRead,
    OfferWrite,
    TakeData,
    Strobe,
    AwaitPage,
    GiveData,
    NextBeat,
    Respond,
}

/// Turns AXI3 transactions into single accesses of a page.
#[derive(LogicBlock)]
pub struct AxiSlave {
    /// The clock of the bridge and of the pages.
    pub clock: Signal<In, Clock>,
    /// The bridge's reset, synchronised: the master has forgotten its transaction.
    pub reset: Signal<In, Bit>,
    /// From the bridge.
    pub axi: AxiPort,
    /// To the page that `page` selects.
    pub bus: PageMaster,
    /// The page of the access under way.
    pub page: Signal<Out, Bits<4>>,
    /// High for a cycle when the slave answers in a page's place.
    pub timed_out: Signal<Out, Bit>,

    state: DFF<State>,
    writing: DFF<Bit>,
    id: DFF<Bits<12>>,
    address: DFF<Bits<21>>,
    length: DFF<Bits<4>>,
    beat_size: DFF<Bits<2>>,
    burst: DFF<Bits<2>>,
    beats_left: DFF<Bits<4>>,
    last_write: DFF<Bit>,
    data: DFF<Bits<32>>,
    waited: DFF<Bits<6>>,
    gave_up: DFF<Bit>,
    /// The bytes of a beat.
    stride: DFF<Bits<21>>,
    /// The address bits that a burst may change.
    moving: DFF<Bits<21>>,
    timeout: Constant<Bits<6>>,
    no_answer: Constant<Bits<32>>,
}

impl Default for AxiSlave {
    fn default() -> Self {
        crate::block!(Self {
            timeout: Constant::new((PAGE_TIMEOUT_CYCLES - 1).to_bits()),
            no_answer: Constant::new(NO_ANSWER.to_bits());
            clock, reset, axi, bus, page, timed_out, state, writing, id, address, length, beat_size, burst,
            beats_left, last_write, data, waited, gave_up, stride, moving
        })
    }
}

impl Logic for AxiSlave {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, state, writing, id, address, length, beat_size, burst);
        dff_setup!(self, clock, beats_left, last_write, data, waited, gave_up, stride, moving);

        // The master leaves reset two cycles before the slave, which must not take a request and drop it.
        self.axi.arready.next = (self.state.q.val() == State::OfferRead) && !self.reset.val();
        self.axi.awready.next = (self.state.q.val() == State::OfferWrite) && !self.reset.val();
        self.axi.wready.next = self.state.q.val() == State::TakeData;
        self.axi.rvalid.next = self.state.q.val() == State::GiveData;
        self.axi.bvalid.next = self.state.q.val() == State::Respond;
        self.axi.rid.next = self.id.q.val();
        self.axi.bid.next = self.id.q.val();
        self.axi.rdata.next = self.data.q.val();
        self.axi.rlast.next = self.beats_left.q.val() == 0;
        self.axi.rresp.next = 0.into();
        self.axi.bresp.next = 0.into();

        self.page.next = self.address.q.val().get_bits::<4>(17);
        self.bus.address.next = self.address.q.val().get_bits::<15>(2);
        self.bus.write_data.next = self.data.q.val();
        self.bus.read.next = (self.state.q.val() == State::Strobe) && !self.writing.q.val();
        self.bus.write.next = (self.state.q.val() == State::Strobe) && self.writing.q.val();
        self.timed_out.next = self.gave_up.q.val();
        self.gave_up.d.next = false;

        // Both settle a cycle after the address is taken, before any beat ends.
        self.stride.d.next = bits::<21>(1) << self.beat_size.q.val();
        self.moving.d.next = 0.into();
        if self.burst.q.val() == 1 {
            // No burst crosses a 4 KB boundary.
            self.moving.d.next = 0xfff.into();
        } else if self.burst.q.val() == 2 {
            self.moving.d.next = bit_cast::<21, 4>(self.length.q.val()) << self.beat_size.q.val();
        }

        match self.state.q.val() {
            State::OfferRead => {
                self.state.d.next = State::OfferWrite;
                self.writing.d.next = false;
                self.id.d.next = self.axi.arid.val();
                self.address.d.next = self.axi.araddr.val();
                self.length.d.next = self.axi.arlen.val();
                self.beats_left.d.next = self.axi.arlen.val();
                self.beat_size.d.next = self.axi.arsize.val().get_bits::<2>(0);
                self.burst.d.next = self.axi.arburst.val();
                if self.axi.arvalid.val() {
                    self.state.d.next = State::Strobe;
                }
            }
            State::OfferWrite => {
                self.state.d.next = State::OfferRead;
                self.writing.d.next = true;
                self.id.d.next = self.axi.awid.val();
                self.address.d.next = self.axi.awaddr.val();
                self.length.d.next = self.axi.awlen.val();
                self.beat_size.d.next = self.axi.awsize.val().get_bits::<2>(0);
                self.burst.d.next = self.axi.awburst.val();
                if self.axi.awvalid.val() {
                    self.state.d.next = State::TakeData;
                }
            }
            State::TakeData => {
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
                self.waited.d.next = 0.into();
                self.state.d.next = State::AwaitPage;
            }
            State::AwaitPage => {
                self.waited.d.next = self.waited.q.val() + 1;
                if self.bus.done.val() || (self.waited.q.val() >= self.timeout.val()) {
                    self.data.d.next = self.bus.read_data.val();
                    if !self.bus.done.val() {
                        self.data.d.next = self.no_answer.val();
                        self.gave_up.d.next = true;
                    }
                    self.state.d.next = State::GiveData;
                    if self.writing.q.val() {
                        self.state.d.next = State::NextBeat;
                    }
                }
            }
            State::GiveData => {
                if self.axi.rready.val() {
                    self.state.d.next = State::NextBeat;
                }
            }
            State::NextBeat => {
                self.address.d.next = (self.address.q.val() & !self.moving.q.val())
                    | ((self.address.q.val() + self.stride.q.val()) & self.moving.q.val());
                self.beats_left.d.next = self.beats_left.q.val() - 1;
                if self.writing.q.val() {
                    self.state.d.next = State::TakeData;
                    if self.last_write.q.val() {
                        self.state.d.next = State::Respond;
                    }
                } else if self.beats_left.q.val() == 0 {
                    self.state.d.next = State::OfferWrite;
                } else {
                    self.state.d.next = State::Strobe;
                }
            }
            State::Respond => {
                if self.axi.bready.val() {
                    self.state.d.next = State::OfferRead;
                }
            }
        }
        if self.reset.val() {
            self.state.d.next = State::OfferRead;
        }
    }
}
