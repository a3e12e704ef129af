//! The accelerators that an engine can run on.

use std::sync::Arc;

use anyhow::Result;
use clap::ValueEnum;
use gomoku_accelerator::{Driver, Emulator, NodeCounts};
use gomoku_engine::{Engine, Settings};
use gomoku_registers::SharedBus;

use crate::hardware;

/// What scores and searches moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Accel {
    /// Plain Rust
    Model,
    /// The Verilog, under Verilator
    Rtl,
    /// The DE1-SoC's fabric
    Fpga,
}

impl Default for Accel {
    fn default() -> Self {
        if hardware::on_board() { Self::Fpga } else { Self::Model }
    }
}

/// The way to an accelerator's registers.
pub struct Connection {
    /// The bus.
    pub bus: SharedBus,
    /// In a simulation, gives the cycles and the bus accesses so far.
    pub counters: Option<Box<dyn Fn() -> [u64; 2]>>,
    /// The nodes that the search unit has played for this connection's engines.
    pub nodes: NodeCounts,
}

impl Connection {
    /// One that counts only nodes.
    pub fn new(bus: SharedBus) -> Self {
        Self { bus, counters: None, nodes: NodeCounts::default() }
    }

    /// An engine on this accelerator.
    pub fn engine(&self, settings: Settings) -> Engine {
        let driver = Driver::new(self.bus.clone()).counting(self.nodes.clone());
        Engine::with_accelerator(settings, Box::new(driver))
    }
}

impl Accel {
    /// The default, unless that is an FPGA which cannot be used.
    pub fn available() -> Self {
        if hardware::on_board() && hardware::usable() { Self::Fpga } else { Self::Model }
    }

    /// The accelerator's registers; the model has none.
    pub fn connect(self) -> Result<Option<Connection>> {
        match self {
            Self::Model => Ok(None),
            Self::Rtl => simulation().map(Some),
            Self::Fpga => Ok(Some(Connection::new(hardware::fpga()?))),
        }
    }
}

#[cfg(feature = "rtl")]
fn simulation() -> Result<Connection> {
    let design = &gomoku_sim::designs::ACCELERATOR;
    let bus = Arc::new(gomoku_sim::PageBus::page(design, gomoku_registers::ACCELERATOR_BASE));
    let connection = Connection::new(bus.clone());
    Ok(Connection {
        counters: Some(Box::new(move || [bus.cycles(), bus.accesses()])),
        ..connection
    })
}

#[cfg(not(feature = "rtl"))]
fn simulation() -> Result<Connection> {
    anyhow::bail!(
        "this build has no simulated accelerator: give this command to scripts/gomoku, or use --accel model"
    )
}

/// What a search in board time is taken to run on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum BoardTime {
    /// The board's ARM cores alone
    Arm,
    /// Those and the search unit
    Fabric,
}

impl BoardTime {
    /// An engine on the model that measures time as the board would spend it.
    pub fn engine(self, mhz: Option<u8>, settings: Settings) -> Engine {
        match self {
            Self::Arm => {
                Engine::new(Settings { handoff: Some(0), ..settings }).in_board_time(Arc::default())
            }
            Self::Fabric => {
                Arc::new(mhz.map_or_else(Emulator::default, |mhz| Emulator::at_mhz(mhz.into())))
                    .engine(settings)
            }
        }
    }
}
