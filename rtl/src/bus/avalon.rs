//! Between Avalon-MM and a page's port, either way.

use super::{PageMaster, PagePort, Word, WordAddress};
use crate::prelude::*;

/// Whole words, with no bursts and no pipelined reads.
#[derive(LogicInterface, Default)]
pub struct AvalonPort {
    /// The word within the page.
    pub address: Signal<In, WordAddress>,
    /// Requests a read.
    pub read: Signal<In, Bit>,
    /// Requests a write.
    pub write: Signal<In, Bit>,
    /// The word to write.
    pub writedata: Signal<In, Word>,
    /// The word read, in the cycle in which `waitrequest` is low.
    pub readdata: Signal<Out, Word>,
    /// The master holds its request until this is low.
    pub waitrequest: Signal<Out, Bit>,
}

/// Turns each Avalon request into one strobe of the page, in the same cycle, and lowers `waitrequest`
/// in the cycle of the page's `done`.
#[derive(LogicBlock, Default)]
pub struct AvalonSlave {
    /// The clock of both sides.
    pub clock: Signal<In, Clock>,
    /// Synchronous, active high. Requests wait until it ends.
    pub reset: Signal<In, Bit>,
    /// From the interconnect. The address counts words. The master holds a request until a clock edge at
    /// which `avs_waitrequest` is low, and takes `avs_readdata` at that edge.
    pub avs: AvalonPort,
    /// To the page. `bus_read` or `bus_write` is high for one cycle, and the address and the data hold
    /// until the page answers with one cycle of `bus_done`, at the earliest in the next.
    pub bus: PageMaster,
    /// The page has had its strobe.
    busy: DFF<Bit>,
    idle: Signal<Local, Bit>,
}

impl Logic for AvalonSlave {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, busy);
        self.idle.next = !self.busy.q.val() && !self.reset.val();
        self.bus.address.next = self.avs.address.val();
        self.bus.write_data.next = self.avs.writedata.val();
        self.bus.read.next = self.idle.val() && self.avs.read.val();
        self.bus.write.next = self.idle.val() && self.avs.write.val();
        self.avs.readdata.next = self.bus.read_data.val();
        self.avs.waitrequest.next = self.reset.val() || !self.busy.q.val() || !self.bus.done.val();
        self.busy.d.next = (self.avs.read.val() || self.avs.write.val())
            && !self.reset.val()
            && !(self.busy.q.val() && self.bus.done.val());
    }
}

/// The master's side of an [`AvalonPort`].
#[derive(LogicInterface, Default)]
#[expect(missing_docs)]
pub struct AvalonMasterPort {
    pub address: Signal<Out, WordAddress>,
    pub read: Signal<Out, Bit>,
    pub write: Signal<Out, Bit>,
    pub writedata: Signal<Out, Word>,
    pub readdata: Signal<In, Word>,
    pub waitrequest: Signal<In, Bit>,
}

/// Turns each strobe into an Avalon request, from the next cycle until the slave takes it, which is `done`.
#[derive(LogicBlock, Default)]
pub struct AvalonMaster {
    pub clock: Signal<In, Clock>,
    /// Withdraws the request, whose address is about to change.
    pub abandon: Signal<In, Bit>,
    pub bus: PagePort,
    pub avm: AvalonMasterPort,
    reading: DFF<Bit>,
    writing: DFF<Bit>,
    holds: Signal<Local, Bit>,
}

impl Logic for AvalonMaster {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, reading, writing);
        self.holds.next = self.avm.waitrequest.val() && !self.abandon.val();
        self.reading.d.next = self.bus.read.val() || (self.reading.q.val() && self.holds.val());
        self.writing.d.next = self.bus.write.val() || (self.writing.q.val() && self.holds.val());
        self.avm.address.next = self.bus.address.val();
        self.avm.writedata.next = self.bus.write_data.val();
        self.avm.read.next = self.reading.q.val();
        self.avm.write.next = self.writing.q.val();
        self.bus.read_data.next = self.avm.readdata.val();
        self.bus.done.next =
            (self.reading.q.val() || self.writing.q.val()) && !self.avm.waitrequest.val();
    }
}
