//! The move scorer as a component.

use gomoku_rtl::bus::AvalonPort;
use gomoku_rtl::prelude::*;

use super::scorer_slave::ScorerSlave;
use crate::MoveScorer;

/// The move scorer behind an Avalon-MM slave, with an interrupt.
#[derive(LogicBlock, Default)]
pub struct AvalonScorer {
    /// The one clock.
    pub clock: Signal<In, Clock>,
    /// Synchronous, active high. It lowers and masks the interrupt.
    pub reset: Signal<In, Bit>,
    /// The registers, which `gomoku_scorer.h` describes. A read has one wait state, and a write none.
    pub avs: AvalonPort,
    /// The interrupt, a level.
    pub irq: Signal<Out, Bit>,
    slave: ScorerSlave,
    scorer: MoveScorer,
}

impl Logic for AvalonScorer {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, slave, scorer);
        self.slave.reset.next = self.reset.val();
        AvalonPort::link(&mut self.avs, &mut self.slave.avs);
        self.irq.next = self.slave.irq.val();
        connect!(slave => scorer: write, point, content, start, for_white, rank);
        connect!(scorer => slave: busy, done, ranked);
    }
}
