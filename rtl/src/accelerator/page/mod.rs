//! The accelerator's register page.

mod command_sequencer;
mod decoder;
mod loader;
mod readout;
mod settings;

use super::search::{Costs, Issue, Job, JobResult, QueryResult, Status, TableControl};
use crate::accelerator::prelude::*;
use crate::bus::PagePort;
use command_sequencer::CommandSequencer;
use decoder::Decoder;
use loader::Loader;
use readout::Readout;
use settings::Settings;

/// Turns bus accesses into table writes, jobs for the search, and the host's own commands for the
/// datapath. The decoder gives the timing.
#[derive(LogicBlock, Default)]
pub struct Page {
    pub clock: Signal<In, Clock>,
    pub reset: Signal<In, Bit>,
    pub bus: PagePort,
    pub rules: Signal<Out, Rules>,
    pub slot_ends: Signal<In, Bit>,
    /// The host's command for the next slot. It is ignored while the search is busy.
    pub issue: Signal<Out, Issue>,
    /// Its context, or with no command that of the next.
    pub context: Signal<Out, Bits<CONTEXT_W>>,
    pub table_write: Signal<Out, TableWrite>,
    /// To the search, from here to `abort`. `start` and `abort` are high for one cycle.
    pub costs: Signal<Out, Costs>,
    pub table_control: Signal<Out, TableControl>,
    pub job: Signal<Out, Job>,
    pub start: Signal<Out, Bit>,
    pub abort: Signal<Out, Bit>,
    /// From the search.
    pub status: Signal<In, Status>,
    pub found: Signal<In, JobResult>,
    pub query_result: Signal<In, QueryResult>,
    decoder: Decoder,
    settings: Settings,
    loader: Loader,
    command_sequencer: CommandSequencer,
    readout: Readout,
    busy: Signal<Local, Bit>,
}

impl Logic for Page {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, decoder, settings, loader, command_sequencer, readout);
        PagePort::link(&mut self.bus, &mut self.decoder.bus);
        self.busy.next = self.command_sequencer.clearing.val() || self.status.val().busy;
        connect!(self => decoder: reset, busy);
        self.decoder.occupied.next = self.command_sequencer.occupied.val();
        self.decoder.read_data.next = self.readout.word.val();
        connect!(decoder => self: start, abort);

        self.settings.reset.next = self.reset.val();
        connect!(decoder => settings, loader: accepted);
        connect!(settings => self: rules, costs, job);
        self.table_write.next = self.loader.table_write.val();

        self.command_sequencer.slot_ends.next = self.slot_ends.val();
        self.command_sequencer.request.next = self.decoder.request.val();
        connect!(settings => command_sequencer: operands, size);
        self.command_sequencer.answered.next = self.query_result.val().arrives;
        connect!(command_sequencer => self: issue, context, table_control);

        self.readout.address.next = self.bus.address.val();
        connect!(self => readout: busy, status, found, query_result);
        self.readout.refused.next = self.decoder.refused.val();
    }
}
