//! The stimulus of each waveform, and the signals that it shows.

use std::ops::Range;

use anyhow::{Result, ensure};
use gomoku_bench::{AxiMaster, Master, PageMaster, Trace, Tracer};
use gomoku_engine::{PLY, PruningTables, Rules, Score, Tuning, Weights};
use gomoku_registers::ACCELERATOR_BASE;
use gomoku_registers::accelerator::*;
use gomoku_registers::system::SCRATCH;
use gomoku_rtl::accelerator::Accelerator;
use gomoku_rtl::bus::{AxiPort, AxiSlave, PageMaster as PageDriver};
use gomoku_rtl::prelude::*;
use gomoku_rtl::system::System;
use gomoku_rtl::video::VgaTiming;

pub struct Recording {
    pub trace: Trace,
    /// Paths of signals, separated by spaces.
    pub signals: &'static str,
    /// The cycles that the drawing has room for. It numbers them from 0.
    pub drawn_cycles: Range<u64>,
}

/// The last two lines of a picture, the blanking, and the first line of the next.
pub fn vga() -> Result<Recording> {
    const LINE: u64 = 1600;
    let (mut model, tracer) = Tracer::of(VgaTiming::default)?;
    model.run(478 * LINE);
    tracer.start(&mut model)?;
    model.run(48 * LINE);
    let signals = "clock x y vga_blank_n vga_hs vga_vs timing.may_swap";
    Ok(Recording { trace: tracer.finish(&mut model)?, signals, drawn_cycles: 0..16 * LINE })
}

/// The bus slave with only the system page behind it.
#[derive(LogicBlock, Default)]
struct OnePage {
    pub clock: Signal<In, Clock>,
    pub axi: AxiPort,
    slave: AxiSlave,
    system: System,
}

impl Logic for OnePage {
    #[hdl_gen]
    fn update(&mut self) {
        clock!(self, clock, slave, system);
        AxiPort::link(&mut self.axi, &mut self.slave.axi);
        PageDriver::join(&mut self.slave.bus, &mut self.system.bus);
        self.slave.reset.next = false;
        self.system.reset.next = false;
        self.system.accelerator_clock.next = self.clock.val();
        self.system.traffic.next = 0.into();
        self.system.timed_out.next = self.slave.timed_out.val();
        self.system.codec_ready.next = false;
        self.system.sounding.next = false;
        self.system.key_n.next = 0xf.into();
        self.system.sw.next = 0.into();
    }
}

pub fn bus() -> Result<Recording> {
    let (model, tracer) = Tracer::of(OnePage::default)?;
    let mut master = AxiMaster::new(model);
    master.model().run(2);
    tracer.start(master.model())?;
    master.access(SCRATCH.address, Some(0x55))?;
    master.access(SCRATCH.address, None)?;
    let signals = "clock slave.state_name axi_awvalid axi_awready axi_wvalid axi_wready axi_bvalid \
        axi_arvalid axi_arready axi_rvalid axi_rdata slave.bus_write slave.bus_read slave.bus_done system.scratch";
    Ok(Recording { trace: tracer.finish(master.model())?, signals, drawn_cycles: 0..12 })
}

/// h8 i9 j8 i8.
const OPENING: &[u32] = &[0x77, 0x88, 0x79, 0x78];

/// The accelerator with the engine's weights, and these spots played.
struct AcceleratorBench {
    master: PageMaster,
    tracer: Tracer,
}

impl AcceleratorBench {
    fn new(spots: &[u32]) -> Result<Self> {
        let (model, tracer) = Tracer::of(Accelerator::default)?;
        let mut unit = Self { master: PageMaster::new(model, ACCELERATOR_BASE, 2), tracer };
        let (weights, margins) =
            (Weights::shipped_network(Rules::default()), PruningTables::new(&Tuning::default()));
        unit.finish()?;
        for (address, word) in gomoku_accelerator::setup_words(&weights, &margins) {
            unit.write(address, word)?;
        }
        unit.write(RULES.address, RULES_SIZE.put(15))?;
        unit.finish()?;
        for (&spot, white) in spots.iter().zip([0, 1].into_iter().cycle()) {
            unit.write(STEP.address, STEP_SPOT.put(spot) | STEP_WHITE.put(white))?;
        }
        unit.master.model().run(64);
        Ok(unit)
    }

    fn write(&mut self, address: u32, word: u32) -> Result<()> {
        Ok(self.master.access(address, Some(word)).map(drop)?)
    }

    fn finish(&mut self) -> Result<()> {
        let start = self.master.model().cycles();
        while UNIT_BUSY.get(self.master.access(UNIT.address, None)?) == 1 {
            ensure!(self.master.model().cycles() - start < 100_000, "the unit stays busy");
            self.master.model().run(30);
        }
        Ok(())
    }

    fn search(&mut self, plies: i32, budget: u32) -> Result<()> {
        let [alpha, beta] = [-1, 1].map(|sign| (SCORE_OFFSET + sign * Score::INFINITE.0) as u32);
        self.write(BUDGET.address, budget)?;
        self.write(WINDOW.address, WINDOW_ALPHA.put(alpha) | WINDOW_BETA.put(beta))?;
        self.write(START.address, START_DEPTH.put((DEPTH_OFFSET + plies * PLY) as u32))?;
        self.finish()
    }

    fn record(mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<Trace> {
        self.tracer.start(self.master.model())?;
        work(&mut self)?;
        self.tracer.finish(self.master.model())
    }
}

/// Black plays i7, in each context in turn, and the host asks for white's evaluation and best move.
pub fn score() -> Result<Recording> {
    let trace = AcceleratorBench::new(OPENING)?.record(|unit| {
        unit.write(STEP.address, STEP_SPOT.put(0x68))?;
        unit.write(QUERY.address, QUERY_WHITE.put(1) | QUERY_AFTER_SCORE.put(ABOVE_ALL_MOVES))?;
        Ok(unit.master.access(REPORT.address, None).map(drop)?)
    })?;
    let signals = "clock dispatcher.command.context dispatcher.command.moves dispatcher.command.spot \
        dispatcher.tag.line scorer.classifying.late.moves scorer.patterns.vacant scorer.terms_tag.moves \
        scorer.sums_tag.moves scorer.values_0 scorer.foe.four head.evaluation selector.selection.first.spot";
    Ok(Recording { trace, signals, drawn_cycles: 6..38 })
}

pub fn search() -> Result<Recording> {
    let trace = AcceleratorBench::new(OPENING)?.record(|unit| unit.search(3, 48))?;
    let signals = "search.job_control.state_name search.job_control.nodes dispatcher.command.context \
        dispatcher.command.moves dispatcher.command.undoes dispatcher.command.spot search.controller.sideband.wants_reply \
        search.controller.action.expands search.controller.action.takes_next search.controller.action.joins search.controller.action.finishes";
    Ok(Recording { trace, signals, drawn_cycles: 0..600 })
}

/// Black has a four and an open three on k8. White has a four to make too, so that fork does not decide
/// the node without a search.
pub fn vcf() -> Result<Recording> {
    let spots = [0x77, 0x76, 0x78, 0x00, 0x79, 0x20, 0x8a, 0x40, 0x9a, 0x0e];
    let trace = AcceleratorBench::new(&spots)?.record(|unit| unit.search(1, 0))?;
    let signals = "vcf.request.starts vcf.step_logic.tests vcf.step_logic.descends vcf.step_logic.blocks \
        vcf.step_logic.undoes vcf.board.effect.four vcf.board.effect.double vcf.last_stage.finishes";
    Ok(Recording { trace, signals, drawn_cycles: 36..170 })
}
