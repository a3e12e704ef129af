//! The accelerator as a component for Platform Designer.

use gomoku_rtl::accelerator::Accelerator;
use gomoku_rtl::bus::{AvalonPort, AvalonSlave, PageMaster};
use gomoku_rtl::prelude::*;

/// The accelerator's register page behind an Avalon-MM slave.
#[derive(LogicBlock, Default)]
pub struct AvalonAccelerator {
    /// The one clock.
    pub clock: Signal<In, Clock>,
    /// Synchronous, active high. It ends any search and empties the board; the weights stay.
    pub reset: Signal<In, Bit>,
    /// The registers, which `gomoku.h` describes.
    pub avs: AvalonPort,
    slave: AvalonSlave,
    accelerator: Accelerator,
}

impl Logic for AvalonAccelerator {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, slave, accelerator);
        connect!(self => slave, accelerator: reset);
        AvalonPort::link(&mut self.avs, &mut self.slave.avs);
        PageMaster::join(&mut self.slave.bus, &mut self.accelerator.bus);
    }
}
