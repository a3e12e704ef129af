//! The accelerators that an engine can run on.

use std::sync::{Arc, atomic::AtomicU64};

use anyhow::Result;
use clap::ValueEnum;
use gomoku_accelerator::{Driver, Emulator};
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
    /// In a simulation, gives the cycles, the bus accesses and the fabric's nodes so far.
    pub counters: Option<Box<dyn Fn() -> [u64; 3]>>,
    /// The nodes that the search unit has searched for this connection's engines.
    pub unit_nodes: Arc<AtomicU64>,
}

impl Connection {
    /// The DE1-SoC's own.
    pub fn fpga() -> Result<Self> {
        Ok(Self { bus: hardware::fpga()?, counters: None, unit_nodes: Arc::default() })
    }

    /// An engine on this accelerator.
    pub fn engine(&self, settings: Settings) -> Engine {
        let driver = Driver::new(self.bus.clone()).counting(self.unit_nodes.clone());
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
            Self::Fpga => Connection::fpga().map(Some),
        }
    }
}

#[cfg(feature = "rtl")]
fn simulation() -> Result<Connection> {
    let design = &gomoku_sim::designs::ACCELERATOR;
    let bus = Arc::new(gomoku_sim::PageBus::page(design, gomoku_registers::ACCELERATOR_BASE));
    let tally = Arc::new(gomoku_accelerator::NodeCounter::new(bus.clone()));
    Ok(Connection {
        bus: tally.clone(),
        counters: Some(Box::new(move || [bus.cycles(), bus.accesses(), tally.nodes()])),
        unit_nodes: Arc::default(),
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
    pub fn engine(self, settings: Settings) -> Engine {
        match self {
            Self::Arm => {
                Engine::new(Settings { handoff: Some(0), ..settings }).in_board_time(Arc::default())
            }
            Self::Fabric => Arc::new(Emulator::default()).engine(settings),
        }
    }
}
