//! `gomoku bench`.

mod estimate;

use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use clap::{Args, value_parser};
use gomoku_engine::{Engine, Game, Limits, Rule, Rules, Settings, Signature, fabric_serves};
use gomoku_registers::accelerator::SEARCH_CYCLES;
use serde_json::{Value, json};

use super::options::{RulesOptions, SearchOptions};
use super::output::Output;
use crate::accelerators::{Accel, Connection};

#[derive(Args)]
pub struct Bench {
    /// How many of the six positions to search
    #[arg(long, value_name = "N", default_value_t = 6, value_parser = value_parser!(u8).range(1..=6))]
    positions: u8,
    /// Also estimate the board's speed with and without the fabric, as `--accel rtl` does anyway
    #[arg(long)]
    estimate: bool,
    #[command(flatten)]
    rules: RulesOptions,
    #[command(flatten)]
    search: SearchOptions,
    #[command(flatten)]
    output: Output,
}

/// The positions, settings and limits of a bench under one rule.
struct Workload {
    games: Vec<Game>,
    settings: Settings,
    limits: Limits,
}

/// The totals over all positions. Loading weights and clearing tables are left out.
#[derive(Default)]
struct Totals {
    signature: Signature,
    nodes: u64,
    depths: u32,
    /// Wall time, or estimated board time under `--board-time`.
    time: Duration,
    /// How far each of the given counters moved.
    counts: [u64; 4],
}

impl Totals {
    fn of(
        engine: &mut Engine,
        games: &[Game],
        limits: Limits,
        counters: &dyn Fn() -> Result<[u64; 4]>,
    ) -> Result<Self> {
        let mut run = Self::default();
        for game in games {
            engine.prepare(game.rules());
            engine.clear();
            let (before, start) = (counters()?, Instant::now());
            let result = engine.best(game, limits).context("a bench position is already won")?;
            run.time += engine.board_time().unwrap_or_else(|| start.elapsed());
            if let Some(fault) = engine.take_fault() {
                bail!("{fault}");
            }
            for ((count, before), after) in run.counts.iter_mut().zip(before).zip(counters()?) {
                // The fabric's own counter wraps at 32 bits.
                *count += u64::from(after.wrapping_sub(before) as u32);
            }
            run.nodes += result.nodes;
            run.depths += result.depth;
            run.signature.add(&result);
        }
        Ok(run)
    }

    fn nodes_per_second(&self) -> f64 {
        self.nodes as f64 / self.time.as_secs_f64().max(1e-9)
    }
}

/// The cycles spent searching; then, in a simulation, all cycles, accesses and nodes.
fn counters(connection: Option<&Connection>) -> Result<[u64; 4]> {
    let Some(connection) = connection else { return Ok([0; 4]) };
    let searching = connection.bus.read(SEARCH_CYCLES.address)?;
    let [cycles, accesses] = connection.counters.as_ref().map_or([0; 2], |counters| counters());
    Ok([searching.into(), cycles, accesses, connection.nodes.all.load(Relaxed)])
}

/// The JSON and the text output, built together.
struct BenchReport {
    json: Value,
    text: String,
}

impl BenchReport {
    fn add(&mut self, keys: Value, line: &str) {
        if let (Value::Object(all), Value::Object(more)) = (&mut self.json, keys) {
            all.extend(more);
        }
        self.text += line;
        self.text.push('\n');
    }
}

impl Bench {
    fn workload(&self, rules: Rules) -> Result<Workload> {
        let games = Signature::POSITIONS[..self.positions.into()]
            .iter()
            .map(|text| Game::parse(rules, text));
        let games = games.collect::<Result<_, _>>().context("cannot set up the bench")?;
        let given = self.search.engine.settings(rules)?;
        let settings = Settings { seed: given.seed.or(Some(0)), ..given };
        Ok(Workload { games, settings, limits: self.search.limits.or(Signature::LIMITS) })
    }

    pub fn run(self) -> Result<()> {
        let rules = self.rules.over(Rules::default())?;
        let accel = self.search.engine.accel_or(Accel::default);
        let uses_fabric = accel != Accel::Model || self.estimate;
        if uses_fabric && !fabric_serves(rules) {
            bail!("the accelerator does not serve {rules}: bench them with --accel model alone");
        }
        let workload = self.workload(rules)?;
        let settings = workload.settings.clone();
        if accel == Accel::Rtl && settings.threads > 1 {
            bail!("a simulation is counted on one thread: leave out --threads");
        }
        let connection = accel.connect()?;
        let mut engine = self.search.engine.engine_on(connection.as_ref(), settings);
        let run = Totals::of(&mut engine, &workload.games, workload.limits, &|| {
            counters(connection.as_ref())
        })?;

        let mut report = BenchReport { json: json!({}), text: String::new() };
        let signature = run.signature.to_string();
        let (nodes, seconds) = (run.nodes, run.time.as_secs_f64());
        report.add(
            json!({ "signature": signature, "nodes": nodes, "seconds": seconds }),
            &format!(
                "signature {signature}\n{nodes} nodes in {seconds:.3} s, {:.0} a second",
                run.nodes_per_second()
            ),
        );
        let [searching, ..] = run.counts;
        if accel == Accel::Rtl {
            add_counts(&mut report, run.counts);
        } else if let Some(board) = &connection {
            let mhz = gomoku_accelerator::clock_mhz(&*board.bus)?;
            let busy = searching as f64 / (seconds * 1e6 * f64::from(mhz));
            report.add(
                json!({ "search_cycles": searching, "busy": busy, "clock_mhz": mhz }),
                &format!(
                    "the unit searched for {searching} cycles at {mhz} MHz, {:.1}% of the time",
                    100.0 * busy
                ),
            );
        }
        if accel == Accel::Rtl || self.estimate {
            let other =
                if rules.rule() == Rule::Standard { Rule::Freestyle } else { Rule::Standard };
            // A weights file is for one rule, so with one there is no other trial.
            let other = self.workload(Rules::new(other, rules.size(), rules.win())?).ok();
            estimate::add(&mut report, &workload, other.as_ref())?;
        }
        self.output.print(&report.json, report.text.trim_end())
    }
}

/// Adds the simulation's counters. `nodes` counts every move made on the fabric, whether the search
/// unit or software chose it.
fn add_counts(report: &mut BenchReport, [searching, cycles, accesses, nodes]: [u64; 4]) {
    let (per_node, busy) = (cycles as f64 / nodes as f64, searching as f64 / cycles as f64);
    report.add(
        json!({
            "accel_nodes": nodes,
            "accel_cycles": cycles,
            "bus_accesses": accesses,
            "search_cycles": searching,
            "cycles_per_node": per_node,
            "busy": busy,
        }),
        &format!(
            "\nCounted in the simulation, hand-offs and polls included:\n  \
             {nodes} nodes on the fabric in {cycles} cycles, {per_node:.2} a node; \
             the unit was searching in {:.1}% of them\n  \
             {accesses} bus accesses, one in {:.1} nodes",
            100.0 * busy,
            nodes as f64 / accesses as f64,
        ),
    );
}
