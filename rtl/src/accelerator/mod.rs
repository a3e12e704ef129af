//! The accelerator: a datapath that plays, evaluates and selects moves, a search whose contexts take
//! turns on it, and their register page. [`schedule`] says when each thing happens, and
//! `docs/search-unit.md` why.
//!
//! These blocks assign a local signal several times over and read it in between, as a variable.
//! That is what their Verilog means, but not what rust-hdl's own simulator would make of them.

// `hdl_gen` needs plain indexed loops and nested `if`s.
#![allow(clippy::collapsible_else_if, clippy::manual_memcpy)]

mod constants;
mod dispatcher;
mod echo;
mod head;
mod page;
pub mod schedule;
mod scorer;
mod search;
mod selector;
mod slot_delay;
mod words;

use crate::bus::PagePort;
use crate::prelude::*;
use dispatcher::Dispatcher;
use head::Head;
use page::Page;
use schedule::BANKS;
use scorer::Scorer;
use search::Search;
use selector::Selector;

/// The unit and its page. It powers up with no weights and no margins.
#[derive(LogicBlock)]
pub struct Accelerator {
    /// The board's clock, or the PLL's.
    pub clock: Signal<In, Clock>,
    /// Ends any search and empties the board. The page still answers, and the weights stay.
    pub reset: Signal<In, Bit>,
    /// The accelerator's page of the register map, one access at a time. `bus_address` is a word index
    /// within the page: (the map's byte address - 0x40000) / 4. Raise `bus_read` or `bus_write`
    /// for one cycle, and hold `bus_address` and `bus_write_data` until `bus_done`.
    /// `bus_done` is high for one cycle, 1 to 34 cycles later; `bus_read_data` is valid only in that cycle.
    pub bus: PagePort,
    page: Page,
    dispatcher: Dispatcher,
    scorer: Scorer,
    head: Head,
    selector: Selector,
    search: Search,
}

impl Default for Accelerator {
    fn default() -> Self {
        crate::block!(Self {
            scorer: Scorer::new(),
            selector: Selector::new(),
            search: Search::new();
            clock, reset, bus, page, dispatcher, head
        })
    }
}

impl Logic for Accelerator {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, page, dispatcher, scorer, head, selector, search);
        PagePort::link(&mut self.bus, &mut self.page.bus);
        self.page.reset.next = self.reset.val();
        self.page.slot_ends.next = self.dispatcher.slot_ends.val();
        self.page.status.next = self.search.status.val();
        self.page.found.next = self.search.found.val();
        self.page.sight.next = self.search.sight.val();

        self.dispatcher.next_errand.next = self.page.errand.val();
        if self.search.status.val().busy {
            self.dispatcher.next_errand.next = self.search.next_errand.val();
        }

        self.scorer.exact.next = self.page.exact.val();
        self.scorer.load.next = self.page.load.val();
        self.scorer.order.next = self.dispatcher.order.val();
        self.scorer.beat.next = self.dispatcher.beat.val();

        self.head.load.next = self.page.load.val();
        self.head.beat.next = self.scorer.pool_beat.val();
        for lane in 0..16 {
            self.head.pool[lane].next = self.scorer.pool[lane].val();
        }
        for colour in 0..2 {
            self.head.values[colour].next = self.scorer.values[colour].val();
        }
        self.head.correction.next = self.search.correction.val();
        self.head.own.next = self.scorer.own.val();
        self.head.foe.next = self.scorer.foe.val();

        self.selector.slot_ends.next = self.dispatcher.slot_ends.val();
        self.selector.wish.next = self.search.wish.val();
        for bank in 0..BANKS {
            self.selector.kept[bank].next = self.scorer.kept[bank].val();
            self.selector.drafted[bank].next = self.scorer.drafted[bank].val();
        }
        self.selector.tally_beat.next = self.scorer.tally_beat.val();
        self.selector.pool_beat.next = self.scorer.pool_beat.val();
        self.selector.foe.next = self.scorer.foe.val();

        self.search.reset.next = self.reset.val();
        self.search.slot_ends.next = self.dispatcher.slot_ends.val();
        self.search.load.next = self.page.load.val();
        self.search.costs.next = self.page.costs.val();
        self.search.upkeep.next = self.page.upkeep.val();
        self.search.job.next = self.page.job.val();
        self.search.start.next = self.page.start.val();
        self.search.abort.next = self.page.abort.val();
        self.search.errand.next = self.dispatcher.errand.val();
        self.search.beat.next = self.dispatcher.beat.val();
        self.search.own.next = self.scorer.own.val();
        self.search.foe.next = self.scorer.foe.val();
        self.search.evaluation.next = self.head.evaluation.val();
        self.search.selection.next = self.selector.selection.val();
    }
}
