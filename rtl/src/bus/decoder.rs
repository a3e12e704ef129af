//! The address decoder between the bus slave and the register pages.

use gomoku_registers::{ACCELERATOR_BASE, PAGE_BYTES, SPARE_BASE, system, video};

use super::{PAGE_BITS, PageMaster, PagePort};
use crate::prelude::*;
use crate::system::Traffic;

const PAGES: usize = 4;
const _: () = assert!(
    system::PAGE.base == 0
        && video::PAGE.base == PAGE_BYTES
        && ACCELERATOR_BASE == 2 * PAGE_BYTES
        && SPARE_BASE == 3 * PAGE_BYTES
);

/// Sends each strobe of `bus` to the one of `pages` that `page` selects, and multiplexes the replies,
/// adding no cycle. An access of an unmapped page reads 0, and is acknowledged on the next cycle.
#[derive(LogicBlock, Default)]
pub struct AddressDecoder {
    pub clock: Signal<In, Clock>,
    pub bus: PagePort,
    pub page: Signal<In, Bits<PAGE_BITS>>,
    /// System, video, accelerator and spare.
    pub pages: [PageMaster; PAGES],
    pub traffic: Signal<Out, Traffic>,
    strobed: DFF<Bit>,
}

impl Logic for AddressDecoder {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, strobed);
        self.strobed.d.next = self.bus.read.val() || self.bus.write.val();
        self.traffic.next = (bits::<2>(0) + self.strobed.q.val())
            .replace_bit(1, self.strobed.q.val() && self.page.val() == 2);
        self.bus.read_data.next = 0.into();
        self.bus.done.next = self.strobed.q.val();
        for i in 0..PAGES {
            connect!(bus => pages[i]: address, write_data);
            self.pages[i].read.next = self.bus.read.val() && self.page.val().index() == i;
            self.pages[i].write.next = self.bus.write.val() && self.page.val().index() == i;
            if self.page.val().index() == i {
                connect!(pages[i] => bus: read_data, done);
            }
        }
    }
}
