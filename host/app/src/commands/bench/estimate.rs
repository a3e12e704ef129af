//! Estimates the bench's time on the board's two ARM cores, with and without the fabric.

use std::sync::Arc;

use anyhow::Result;
use gomoku_accelerator::{Emulator, Usage};
use gomoku_engine::{ARM_NODE_INSTRUCTIONS, Limits, Rule, Settings};
use gomoku_registers::CLOCK_HZ;
use serde_json::{Map, json};

use super::{BenchReport, Totals, Workload};
use crate::accelerators::BoardTime;

/// `other` is the same workload under the other rule that the fabric supports.
pub fn add(report: &mut BenchReport, workload: &Workload, other: Option<&Workload>) -> Result<()> {
    let own = Prediction::of(workload)?;
    let ([_, cycles, accesses, _], jobs) = (own.run.counts, own.usage.jobs);
    report.add(
        json!({ "predicted_cycles": cycles, "predicted_accesses": accesses, "jobs": jobs }),
        &format!("\nThe model predicts {cycles} cycles and {accesses} accesses, in {jobs} jobs."),
    );
    let all: Vec<_> =
        [Some(own), other.map(Prediction::of).transpose()?].into_iter().flatten().collect();
    let keys: Map<_, _> =
        all.iter().map(|it| (it.rule.to_string(), it.cycles_per_node().into())).collect();
    let lines: String = all.iter().map(Prediction::line).collect();
    report.add(
        json!({ "board_cycles_per_node": keys }),
        &format!(
            "\nEstimated cycles a node on one thread, with the ARM's time and the bus:{lines}"
        ),
    );
    add_comparison(report, workload)
}

fn add_comparison(
    report: &mut BenchReport,
    Workload { games, settings, limits }: &Workload,
) -> Result<()> {
    // To compare times to a depth, both must get there.
    let limits = Limits { nodes: limits.nodes.filter(|_| limits.depth.is_none()), ..*limits };
    let run = |on: BoardTime| {
        let mut engine = on.engine(None, Settings { threads: 2, ..settings.clone() });
        Totals::of(&mut engine, games, limits, &|| Ok([0; 4]))
    };
    let (arm, fabric) = (run(BoardTime::Arm)?, run(BoardTime::Fabric)?);
    let depth = |run: &Totals| f64::from(run.depths) / games.len() as f64;
    let keys = |run: &Totals| {
        json!({
            "nodes": run.nodes,
            "seconds": run.time.as_secs_f64(),
            "nodes_per_second": run.nodes_per_second(),
            "mean_depth": depth(run),
        })
    };
    let line = |name: &str, run: &Totals| {
        let (speed, time) = (run.nodes_per_second(), 1e3 * run.time.as_secs_f64());
        format!("  {name:<15}{speed:>9.0} nodes a second, {time:.1} ms to depth {:.1}", depth(run))
    };
    let speed = fabric.nodes_per_second() / arm.nodes_per_second();
    let time_ratio = arm.time.as_secs_f64() / fabric.time.as_secs_f64();
    let to_depth = limits.depth.map(|_| format!(", {time_ratio:.1} times as fast to the depth"));
    report.add(
        json!({ "board_time_estimate": {
            "arm_instructions_per_node": ARM_NODE_INSTRUCTIONS,
            "arm_only": keys(&arm),
            "with_fabric": keys(&fabric),
            "speed_ratio": speed,
            "time_to_depth_ratio": limits.depth.map(|_| time_ratio),
        }}),
        &format!(
            "\nEstimated board time on both ARM cores, at {ARM_NODE_INSTRUCTIONS} instructions a \
             software node:\n{}\n{}\n  {speed:.1} times the nodes a second{}",
            line("ARM only", &arm),
            line("ARM and fabric", &fabric),
            to_depth.unwrap_or_default(),
        ),
    );
    Ok(())
}

/// A one-thread search through the real driver, on the emulator of the accelerator's registers.
struct Prediction {
    rule: Rule,
    run: Totals,
    usage: Usage,
}

impl Prediction {
    fn of(Workload { games, settings, limits }: &Workload) -> Result<Self> {
        let emulator = Arc::new(Emulator::default());
        let mut engine = emulator.engine(Settings { threads: 1, ..settings.clone() });
        let counters = || {
            let Usage { searching, cycles, accesses, .. } = emulator.usage();
            Ok([searching.total(), cycles, accesses, 0])
        };
        let run = Totals::of(&mut engine, games, *limits, &counters)?;
        Ok(Self { rule: games[0].rules().rule(), run, usage: emulator.usage() })
    }

    fn cycles_per_node(&self) -> f64 {
        f64::from(CLOCK_HZ) / self.run.nodes_per_second()
    }

    fn line(&self) -> String {
        let (all, unit) = (self.cycles_per_node(), self.usage.searching);
        let each = |cycles: u64| cycles as f64 / self.run.nodes as f64;
        format!(
            "\n  {:<10}{all:>6.2}: {:.2} playing, {:.2} undoing, {:.2} between turns and in VCF searches, {:.2} waiting for the ARM",
            self.rule.to_string(),
            each(unit.playing),
            each(unit.undoing),
            each(unit.idle),
            all - each(unit.total()),
        )
    }
}
