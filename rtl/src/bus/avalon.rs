//! An Avalon-MM slave in front of one page, for Platform Designer.

use super::{PageMaster, Word, WordAddress};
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
    /// From the interconnect.
    pub avs: AvalonPort,
    /// To the page.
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
