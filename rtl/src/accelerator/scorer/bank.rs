//! One of the eleven banks, which each take one point of every line.

use super::coder::Coder;
use super::planes::Planes;
use super::tallies::Tallies;
use super::tap::{Centre, Offset, Tap};
use super::weigher::Weigher;
use super::words::{Patterns, Share, Update};
use crate::accelerator::echo::Echo;
use crate::accelerator::schedule::{LOOK_BACK, ROUTE};
use crate::accelerator::words::{Beat, Grading, Load};
use crate::delay::Delay;
use crate::prelude::*;

/// A line's tag, in the cycles that the banks take it in. Each is named for what it comes before.
#[derive(Clone, Copy, Debug, Default, PartialEq, LogicStruct)]
pub struct Beats {
    /// A slot before [`ROUTE`], and a cycle before it.
    pub planes_slot: Beat,
    pub route: Beat,
    /// A slot and a cycle before [`LOOK_BACK`], and a cycle before it.
    pub tallies_slot: Beat,
    pub look_back: Beat,
}

/// Keeps about twenty points of every context.
#[derive(LogicBlock, Default)]
pub struct Bank {
    pub clock: Signal<In, Clock>,
    /// Weights pass from bank to bank, a cycle each, so that no wire has to reach them all.
    pub load: Signal<In, Load>,
    pub passed_load: Signal<Out, Load>,
    pub beats: Signal<In, Beats>,
    /// These four are the [`Tap`]'s.
    pub centre: Signal<In, Centre>,
    pub offset: Signal<In, Offset>,
    pub patterns: Signal<In, Patterns>,
    pub vicinities: Signal<In, Bits<120>>,
    /// These four are the [`Tallies`]'.
    pub gained: Signal<Out, Share>,
    pub lost: Signal<Out, Share>,
    pub drafted: Signal<Out, Grading>,
    pub kept: Signal<Out, Grading>,
    held_load: DFF<Load>,
    route: Echo,
    keeper: Echo,
    look_back: Echo,
    tap: Tap,
    planes: Planes,
    coders: [Coder; 2],
    weigher: Weigher,
    tallies: Tallies,
    looking_back: Delay<Update, { LOOK_BACK - ROUTE }>,
    vacant: DFF<Bit>,
}

impl Bank {
    pub fn new() -> Self {
        Self { coders: [Coder::new(), Coder::new()], ..Self::default() }
    }
}

impl Logic for Bank {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, tap, planes, weigher, tallies, looking_back, vacant);
        clock!(self, clock, held_load, route, keeper, look_back);
        self.held_load.d.next = self.load.val();
        self.passed_load.next = self.held_load.q.val();
        self.route.early.next = self.beats.val().route;
        self.keeper.early.next = self.beats.val().tallies_slot;
        self.look_back.early.next = self.beats.val().look_back;

        self.tap.centre.next = self.centre.val();
        self.tap.offset.next = self.offset.val();
        self.tap.patterns.next = self.patterns.val();
        self.tap.vicinities.next = self.vicinities.val();

        self.planes.keeper.next = self.beats.val().planes_slot;
        self.planes.keeper.next.line = self.route.late.val().line;
        self.planes.beat.next = self.route.late.val();
        self.planes.update.next = self.tap.update.val();
        self.planes.vicinity.next = self.tap.vicinity.val();
        self.coders[0].patterns.next = self.planes.black.val();
        self.coders[1].patterns.next = self.planes.white.val();

        self.looking_back.early.next = self.tap.update.val();
        self.vacant.d.next = self.looking_back.late.val().vacant;
        self.weigher.load.next = self.held_load.q.val();
        self.weigher.vacant.next = self.vacant.q.val();
        for c in 0..2 {
            self.coders[c].clock.next = self.clock.val();
            self.weigher.shapes[c].next = self.coders[c].shape.val();
            self.weigher.threats[c].next = self.coders[c].threat.val();
            self.weigher.bonuses[c].next = self.planes.bonuses[c].val();
        }

        self.tallies.keeper.next = self.keeper.late.val();
        self.tallies.beat.next = self.look_back.late.val();
        self.tallies.update.next = self.looking_back.late.val();
        self.tallies.weighed.next = self.weigher.weighed.val();
        self.gained.next = self.tallies.gained.val();
        self.lost.next = self.tallies.lost.val();
        self.drafted.next = self.tallies.drafted.val();
        self.kept.next = self.tallies.kept.val();
    }
}
