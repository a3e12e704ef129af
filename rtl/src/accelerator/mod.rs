//! The accelerator: a pipelined datapath that plays a move, evaluates the position with the NNUE
//! and selects the next moves; an alpha-beta search whose contexts (hardware threads) take turns on
//! it; a second pipeline for their VCF searches; and their register page. [`schedule`] gives the cycle of each stage, and
//! `docs/search-unit.md` the design.
//!
//! A *job* is a subtree that the host hands over. A *slot* is the four cycles in which one context
//! takes its turn. A *spot* is a point's number, row x 16 + column. A point's *shape* is its four line
//! patterns as a set, and its *vicinity* on a line is the three points to either side.
//!
//! `own` and `foe` are the side to move and its opponent, and the *horizon* is depth zero, where
//! only the VCF search goes on. Two colours in an array are black, then white. A `held_` register holds the output of that name.
//!
//! These blocks assign a local signal several times over and read it in between, as a variable.
//! That is what their Verilog means, but not what rust-hdl's own simulator would make of them.

// A port that is named for its type, or grouped under one comment, needs none of its own.
#![allow(missing_docs)]
// `hdl_gen` needs plain indexed loops and nested `if`s.
#![allow(clippy::collapsible_else_if, clippy::manual_memcpy)]

mod constants;
mod dispatcher;
mod head;
mod page;
mod prelude;
pub mod schedule;
mod scorer;
mod search;
mod selector;
mod slot_delay;
mod tag_replica;
pub mod types;
mod vcf;
mod widths;

use crate::bus::PagePort;
use dispatcher::Dispatcher;
pub use head::Head;
use page::Page;
use prelude::*;
pub use scorer::Scorer;
use search::Search;
pub use search::{TableControl, TranspositionTable, TtEntry};
pub use selector::{FoursTag, SelectRequest, Selection, Selector};
pub use vcf::{Vcf, VcfRequest, VcfResult};

/// The search unit behind its register page. It powers up with zeros for weights and margins, and
/// is busy for 21,504 cycles while it clears the board.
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
    vcf: Vcf,
}

impl Default for Accelerator {
    fn default() -> Self {
        crate::block!(Self {
            scorer: Scorer::new(),
            selector: Selector::new(),
            search: Search::new(),
            vcf: Vcf::new();
            clock, reset, bus, page, dispatcher, head
        })
    }
}

impl Logic for Accelerator {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, page, dispatcher, scorer, head, selector, search, vcf);
        PagePort::link(&mut self.bus, &mut self.page.bus);
        self.page.reset.next = self.reset.val();
        self.page.slot_ends.next = self.dispatcher.slot_ends.val();
        connect!(search => page: status, found, query_result);

        self.dispatcher.busy.next = self.search.status.val().busy;
        self.dispatcher.search_issue.next = self.search.next_issue.val();
        self.dispatcher.search_context.next = self.search.current.val();
        self.dispatcher.host_issue.next = self.page.issue.val();
        self.dispatcher.host_context.next = self.page.context.val();

        connect!(page => scorer: rules, table_write);
        connect!(dispatcher => scorer: command, tag, next_tag);

        self.head.table_write.next = self.page.table_write.val();
        self.head.tag.next = self.scorer.sums_tag.val();
        for channel in 0..16 {
            self.head.sums[channel].next = self.scorer.sums[channel].val();
        }
        for colour in 0..2 {
            self.head.values[colour].next = self.scorer.values[colour].val();
        }
        connect!(scorer => head: own, foe);

        self.selector.slot_ends.next = self.dispatcher.slot_ends.val();
        self.selector.request.next = self.search.request.val();
        for bank in 0..BANKS {
            connect!(scorer => selector: committed[bank], speculative[bank]);
        }
        connect!(scorer => selector: terms_tag, sums_tag, foe);

        self.search.reset.next = self.reset.val();
        connect!(dispatcher => search: slot_ends, issue, tag);
        connect!(page => search: rules, table_write, costs, table_control, job, start, abort);
        connect!(scorer => search: own, foe);
        self.search.evaluation.next = self.head.evaluation.val();
        self.search.selection.next = self.selector.selection.val();

        self.vcf.slot_ends.next = self.dispatcher.slot_ends.val();
        self.vcf.rules.next = self.page.rules.val();
        self.vcf.steps.next = self.page.costs.val().vcf_steps;
        self.vcf.request.next = self.dispatcher.issue.val().vcf;
        self.vcf.fours_tag.next = self.selector.fours_tag.val();
        for bank in 0..BANKS {
            connect!(selector => vcf: fours[bank]);
        }
        self.vcf.reader.next = self.search.current.val();
        self.search.vcf_finished.next = self.vcf.finished.val();
        self.search.vcf_result.next = self.vcf.result.val();
    }
}
