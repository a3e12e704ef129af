//! The dispatcher: it counts the cycles of each slot, and holds the slot's command for the
//! datapath.

use super::search::Issue;
use crate::accelerator::prelude::*;

/// Takes an issue at the end of a slot and shows it for the next. It tracks, for each context,
/// whether a commit is pending and which set of accumulators is current.
#[derive(LogicBlock, Default)]
pub struct Dispatcher {
    pub clock: Signal<In, Clock>,
    /// High in a slot's last cycle.
    pub slot_ends: Signal<Out, Bit>,
    /// The search's issue is taken when the slot ends if it is busy a cycle before, and otherwise
    /// the host's.
    pub busy: Signal<In, Bit>,
    pub search_issue: Signal<In, Issue>,
    pub host_issue: Signal<In, Issue>,
    /// The contexts of those two, a cycle earlier. The host's holds even before it has a command.
    pub search_context: Signal<In, Bits<CONTEXT_W>>,
    pub host_context: Signal<In, Bits<CONTEXT_W>>,
    /// This slot's issue, its command, and the tag of this cycle's line.
    pub issue: Signal<Out, Issue>,
    pub command: Signal<Out, Command>,
    pub tag: Signal<Out, LineTag>,
    /// The next cycle's line, and its context unless its slot is idle. Its flags are not to be used.
    pub next_tag: Signal<Out, LineTag>,
    cycle: DFF<Bits<CYCLE_W>>,
    last_cycle: DFF<Bit>,
    was_busy: DFF<Bit>,
    /// Worked out a cycle ahead, as it addresses a write buffer in every bank.
    next_context: DFF<Bits<CONTEXT_W>>,
    held: SlotDelay<Issue, 1>,
    /// These two have a bit for each context.
    pending_commits: DFF<Bits<CONTEXT_SET_W>>,
    versions: DFF<Bits<CONTEXT_SET_W>>,
    /// Worked out a cycle ahead, as it enables a write in every bank in the slot's first cycle.
    commits: DFF<Bit>,
    next_issue: Signal<Local, Issue>,
    current: Signal<Local, Command>,
    next_command: Signal<Local, Command>,
    will_commit: Signal<Local, Bits<CONTEXT_SET_W>>,
    version: Signal<Local, Bit>,
}

impl Logic for Dispatcher {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, cycle, last_cycle, was_busy, held);
        dff_setup!(self, clock, next_context, pending_commits, versions, commits);
        self.was_busy.d.next = self.busy.val();
        self.next_issue.next = self.host_issue.val();
        if self.was_busy.q.val() {
            self.next_issue.next = self.search_issue.val();
        }
        if self.cycle.q.val() == 2 {
            self.next_context.d.next = self.host_context.val();
            if self.busy.val() {
                self.next_context.d.next = self.search_context.val();
            }
        }
        self.cycle.d.next = self.cycle.q.val() + 1;
        self.last_cycle.d.next = self.cycle.q.val() == 2;
        self.slot_ends.next = self.last_cycle.q.val();
        self.held.slot_ends.next = self.last_cycle.q.val();
        self.held.early.next = self.next_issue.val();
        self.issue.next = self.held.late.val();
        self.current.next = self.held.late.val().command;
        self.command.next = self.current.val();

        self.version.next = self.commits.q.val()
            ^ self.versions.q.val().get_bit(self.current.val().context.index());
        self.next_command.next = self.next_issue.val().command;
        self.will_commit.next = self
            .pending_commits
            .q
            .val()
            .replace_bit(self.current.val().context.index(), self.current.val().will_commit);
        if self.last_cycle.q.val() {
            self.pending_commits.d.next = self.will_commit.val();
            self.commits.d.next = self.next_command.val().commits
                || self.will_commit.val().get_bit(self.next_command.val().context.index());
            self.versions.d.next = self
                .versions
                .q
                .val()
                .replace_bit(self.current.val().context.index(), self.version.val());
        }
        self.tag.next.context = self.current.val().context;
        self.tag.next.line = self.cycle.q.val();
        self.tag.next.commits = self.commits.q.val();
        self.tag.next.version = self.version.val();
        connect!(current.val() => tag.next: moves, clears, white, white_to_move);
        self.next_tag.next = self.tag.val();
        self.next_tag.next.context = self.next_context.q.val();
        self.next_tag.next.line = self.cycle.q.val() + 1;
    }
}
