//! The accelerator: a move scorer, a search unit that drives it, and their register page.
//! `docs/search-unit.md` has the schedule and the memory budget.
//!
//! These blocks assign a local signal several times over and read it in between, as a variable.
//! That is what their Verilog means, but not what rust-hdl's own simulator would make of them.

// `hdl_gen` needs plain indexed loops, nested `if`s and every parenthesis; and a block's `Default`
// only leaves room for what its `new` supplies.
#![allow(clippy::collapsible_else_if, clippy::manual_memcpy, clippy::precedence)]

mod decoder;
mod given;
mod lister;
mod readout;
mod scorer;
mod search;
mod sweeper;

use gomoku_engine::{Margins, Rules, Stone, Tuning, Weights};
use rust_hdl::prelude::*;

use crate::bus::PagePort;
use decoder::Decoder;
use lister::Lister;
use readout::Readout;
use scorer::{Scorer, Step};
use search::Search;
use sweeper::Sweeper;

/// One unit and its page. The scorer serves the search, the sweeper or the host, in that order.
#[derive(LogicBlock)]
pub struct Accelerator {
    /// The 50 MHz clock.
    pub clock: Signal<In, Clock>,
    /// Ends any search and empties the board. The page still answers, and the weights stay.
    pub reset: Signal<In, Bit>,
    /// The register page.
    pub bus: PagePort,
    decoder: Decoder,
    readout: Readout,
    sweeper: Sweeper,
    lister: Lister,
    scorer: Scorer,
    search: Search,
    step: Signal<Local, Step>,
}

impl Default for Accelerator {
    /// With the engine's freestyle weights and its default tuning.
    fn default() -> Self {
        Self {
            clock: Signal::default(),
            reset: Signal::default(),
            bus: PagePort::default(),
            decoder: Decoder::new(),
            readout: Readout::new(),
            sweeper: Sweeper::default(),
            lister: Lister::default(),
            scorer: Scorer::new(Weights::built_in(Rules::default()).table(Stone::Black)),
            search: Search::new(&Margins::new(&Tuning::default())),
            step: Signal::default(),
        }
    }
}

impl Logic for Accelerator {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, decoder, readout, sweeper, lister, scorer, search);
        PagePort::link(&mut self.bus, &mut self.decoder.bus);
        self.decoder.reset.next = self.reset.val();
        self.decoder.busy.next = self.sweeper.busy.val() || self.search.busy.val();
        self.decoder.may_step.next = self.lister.may_step.val();
        self.decoder.ready.next = self.lister.ready.val();
        self.decoder.read_data.next = self.readout.word.val();

        self.readout.address.next = self.bus.address.val();
        self.readout.busy.next = self.sweeper.busy.val() || self.search.busy.val();
        self.readout.refused.next = self.decoder.refused.val();
        self.readout.report.next = self.lister.report.val();
        for w in 0..2 {
            self.readout.moves[w].next = self.lister.moves[w].val();
        }
        self.readout.searching.next = self.search.busy.val();
        self.readout.stopped.next = self.search.stopped.val();
        self.readout.score.next = self.search.score.val();
        self.readout.best_spot.next = self.search.best_spot.val();
        self.readout.nodes.next = self.search.nodes.val();

        self.sweeper.clear.next = self.decoder.clear.val();
        self.sweeper.forget.next = self.decoder.forget.val();
        self.sweeper.size.next = self.decoder.size.val();

        self.lister.exact.next = self.decoder.exact.val();
        self.lister.start.next = self.decoder.list.val();
        self.lister.query.next = self.decoder.query.val();
        self.lister.own.next = self.scorer.own.val();
        self.lister.foe.next = self.scorer.foe.val();
        self.lister.evaluation.next = self.scorer.sight.val().evaluation;
        self.lister.best.next = self.scorer.best.val();

        self.step.next = self.decoder.step.val();
        if self.sweeper.busy.val() {
            self.step.next = self.sweeper.step.val();
        }
        if self.search.busy.val() {
            self.step.next = self.search.step.val();
            self.scorer.request.next = self.search.request.val();
            self.scorer.white_to_move.next = self.search.white_to_move.val();
        } else {
            self.scorer.request.next = self.lister.request.val();
            self.scorer.white_to_move.next = self.lister.request.val().white;
        }
        self.scorer.step.next = self.step.val();
        self.scorer.exact.next = self.decoder.exact.val();
        self.scorer.wipe.next = self.sweeper.wipe.val();
        self.scorer.load.next = self.decoder.load.val();
        self.scorer.least.next = self.search.least.val();

        self.search.reset.next = self.reset.val();
        self.search.exact.next = self.decoder.exact.val();
        self.search.job.next = self.decoder.job.val();
        self.search.budget.next = self.decoder.budget.val();
        self.search.abort.next = self.decoder.abort.val();
        self.search.any_step.next = self.step.val();
        self.search.zero_key.next = self.sweeper.sweeping.val();
        self.search.erase.next = self.sweeper.busy.val();
        self.search.erase_index.next = self.sweeper.index.val();
        self.search.sight.next = self.scorer.sight.val();
        self.search.best.next = self.scorer.best.val();
        self.search.found.next = self.scorer.found.val();
    }
}
