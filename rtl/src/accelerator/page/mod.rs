//! The accelerator's register page.

mod decoder;
mod loader;
mod readout;
mod settings;
mod steward;

use super::search::{Costs, Errand, Found, Job, Sight, Status, Upkeep};
use super::words::Load;
use crate::bus::PagePort;
use crate::prelude::*;
use decoder::Decoder;
use loader::Loader;
use readout::Readout;
use settings::Settings;
use steward::Steward;

/// While no job runs, it gives the datapath its orders. The ports from `costs` on are the search's.
#[derive(LogicBlock, Default)]
pub struct Page {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub bus: PagePort,
    pub exact: Signal<Out, Bit>,
    pub slot_ends: Signal<In, Bit>,
    /// For the next slot, unless the search is busy.
    pub errand: Signal<Out, Errand>,
    pub load: Signal<Out, Load>,
    pub costs: Signal<Out, Costs>,
    pub upkeep: Signal<Out, Upkeep>,
    pub job: Signal<Out, Job>,
    pub start: Signal<Out, Bit>,
    pub abort: Signal<Out, Bit>,
    pub status: Signal<In, Status>,
    pub found: Signal<In, Found>,
    pub sight: Signal<In, Sight>,
    decoder: Decoder,
    settings: Settings,
    loader: Loader,
    steward: Steward,
    readout: Readout,
    busy: Signal<Local, Bit>,
}

impl Logic for Page {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, decoder, settings, loader, steward, readout);
        PagePort::link(&mut self.bus, &mut self.decoder.bus);
        self.busy.next = self.steward.clearing.val() || self.status.val().busy;
        self.decoder.reset.next = self.reset.val();
        self.decoder.busy.next = self.busy.val();
        self.decoder.occupied.next = self.steward.occupied.val();
        self.decoder.read_data.next = self.readout.word.val();
        self.start.next = self.decoder.start.val();
        self.abort.next = self.decoder.abort.val();

        self.settings.reset.next = self.reset.val();
        self.settings.obeyed.next = self.decoder.obeyed.val();
        self.exact.next = self.settings.exact.val();
        self.costs.next = self.settings.costs.val();
        self.job.next = self.settings.job.val();
        self.loader.obeyed.next = self.decoder.obeyed.val();
        self.load.next = self.loader.load.val();

        self.steward.slot_ends.next = self.slot_ends.val();
        self.steward.command.next = self.decoder.command.val();
        self.steward.subject.next = self.settings.subject.val();
        self.steward.size.next = self.settings.size.val();
        self.steward.answered.next = self.sight.val().arrives;
        self.errand.next = self.steward.errand.val();
        self.upkeep.next = self.steward.upkeep.val();

        self.readout.address.next = self.bus.address.val();
        self.readout.busy.next = self.busy.val();
        self.readout.refused.next = self.decoder.refused.val();
        self.readout.status.next = self.status.val();
        self.readout.found.next = self.found.val();
        self.readout.sight.next = self.sight.val();
    }
}
