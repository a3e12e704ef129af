//! A clock-domain crossing for a page port.

use super::{PageMaster, PagePort, Word};
use crate::prelude::*;

/// A two-phase handshake from `bus`, on `clock`, to `page`, on `page_clock`. A request and an
/// acknowledge bit each toggle once an access, and cross through two-register synchronisers. The
/// address and the data cross unsynchronised, and are stable from at least two cycles before that.
///
/// An access takes about six cycles longer. With `page_clock` stopped, it times out.
#[derive(LogicBlock, Default)]
pub struct ClockCrossing {
    /// The master's clock.
    pub clock: Signal<In, Clock>,
    /// From the master. `bus_read` or `bus_write` is high for one cycle, and the address and the data
    /// hold until the one cycle of `bus_done`.
    pub bus: PagePort,
    /// The page's clock, at any rate.
    pub page_clock: Signal<In, Clock>,
    /// To the page, by the same rules.
    pub page: PageMaster,
    /// On `clock`.
    request: DFF<Bit>,
    writing: DFF<Bit>,
    acknowledge_sync: Delay<Bit, 2>,
    last_acknowledge: DFF<Bit>,
    /// On `page_clock`.
    request_sync: Delay<Bit, 2>,
    last_request: DFF<Bit>,
    acknowledge: DFF<Bit>,
    read_data: DFF<Word>,
    strobe: Signal<Local, Bit>,
}

impl Logic for ClockCrossing {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, request, writing, last_acknowledge);
        dff_setup!(self, page_clock, last_request, acknowledge, read_data);
        self.acknowledge_sync.clock.next = self.clock.val();
        self.request_sync.clock.next = self.page_clock.val();

        if self.bus.read.val() || self.bus.write.val() {
            self.request.d.next = !self.request.q.val();
            self.writing.d.next = self.bus.write.val();
        }

        self.request_sync.early.next = self.request.q.val();
        self.last_request.d.next = self.request_sync.late.val();
        self.strobe.next = self.request_sync.late.val() != self.last_request.q.val();
        connect!(bus => page: address, write_data);
        self.page.read.next = self.strobe.val() && !self.writing.q.val();
        self.page.write.next = self.strobe.val() && self.writing.q.val();
        if self.page.done.val() {
            self.acknowledge.d.next = !self.acknowledge.q.val();
            self.read_data.d.next = self.page.read_data.val();
        }

        self.acknowledge_sync.early.next = self.acknowledge.q.val();
        self.last_acknowledge.d.next = self.acknowledge_sync.late.val();
        self.bus.done.next = self.acknowledge_sync.late.val() != self.last_acknowledge.q.val();
        self.bus.read_data.next = self.read_data.q.val();
    }
}
