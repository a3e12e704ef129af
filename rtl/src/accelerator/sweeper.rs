//! Empties the board and the hash table.

use rust_hdl::prelude::*;

use super::scorer::Step;
use super::search::INDEX;

const _: () = assert!(INDEX >= 12, "the board is swept while the hash table is erased");

/// Erases a hash entry a cycle, and meanwhile makes three passes over the board, a step every four
/// cycles: the first makes every point a wall, the second opens those on the board, and the third
/// brings their patterns up to date. It powers up sweeping, for freestyle on 15x15.
#[derive(LogicBlock, Default)]
pub struct Sweeper {
    pub clock: Signal<In, Clock>,
    /// Starts on the board and the table.
    pub clear: Signal<In, Bit>,
    /// Starts on the table alone.
    pub forget: Signal<In, Bit>,
    pub size: Signal<In, Bits<4>>,
    pub busy: Signal<Out, Bit>,
    pub index: Signal<Out, Bits<INDEX>>,
    /// The board is being swept.
    pub sweeping: Signal<Out, Bit>,
    pub step: Signal<Out, Step>,
    /// The first pass is under way. It ends on row 15, which lets the scorer's pipeline drain.
    pub wipe: Signal<Out, Bit>,
    done: DFF<Bit>,
    table_only: DFF<Bit>,
    count: DFF<Bits<INDEX>>,
    wiping: DFF<Bit>,
    on_board: Signal<Local, Bit>,
}

impl Logic for Sweeper {
    #[hdl_gen]
    fn update(&mut self) {
        dff_setup!(self, clock, done, table_only, count, wiping);
        if self.clear.val() || self.forget.val() {
            self.done.d.next = false;
            self.table_only.d.next = !self.clear.val();
            self.count.d.next = 0.into();
        } else if !self.done.q.val() {
            self.done.d.next = self.count.q.val().all();
            self.count.d.next = self.count.q.val() + 1;
        }
        self.busy.next = !self.done.q.val();
        self.index.next = self.count.q.val();

        self.on_board.next = !self.done.q.val() && !self.table_only.q.val();
        self.sweeping.next = self.on_board.val();
        self.wiping.d.next = self.on_board.val() && (self.count.q.val() < 1024);
        self.wipe.next = self.wiping.q.val();
        self.step.next.start = self.on_board.val()
            && (self.count.q.val() < 3072)
            && self.count.q.val().get_bits::<2>(0).all();
        self.step.next.spot = self.count.q.val().get_bits::<8>(2);
        self.step.next.white = false;
        self.step.next.lift = true;
        self.step.next.wall = (self.count.q.val() < 1024)
            || (self.count.q.val().get_bits::<4>(2) >= self.size.val())
            || (self.count.q.val().get_bits::<4>(6) >= self.size.val());
    }
}
