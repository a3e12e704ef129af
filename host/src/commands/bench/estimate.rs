//! The bench in board time, on both ARM cores with and without the fabric.

use std::sync::Arc;

use anyhow::Result;
use gomoku_accelerator::{Driver, Emulator, Tally, Usage};
use gomoku_engine::{ARM_NODE_INSTRUCTIONS, Engine, Game, Limits, Settings};
use serde_json::json;

use super::{Report, Run};
use crate::accelerators::BoardTime;

pub fn add(report: &mut Report, games: &[Game], settings: &Settings, limits: Limits) -> Result<()> {
    add_prediction(report, games, settings, limits)?;

    // To compare times to a depth, both must get there.
    let limits = Limits { nodes: limits.nodes.filter(|_| limits.depth.is_none()), ..limits };
    let run = |on: BoardTime| {
        let mut engine = on.engine(Settings { threads: 2, ..settings.clone() });
        Run::of(&mut engine, games, limits, &|| Ok([0; 4]))
    };
    let (arm, fabric) = (run(BoardTime::Arm)?, run(BoardTime::Fabric)?);
    let depth = |run: &Run| f64::from(run.depths) / games.len() as f64;
    let keys = |run: &Run| {
        json!({
            "nodes": run.nodes,
            "seconds": run.time.as_secs_f64(),
            "nodes_per_second": run.nodes_a_second(),
            "mean_depth": depth(run),
        })
    };
    let line = |name: &str, run: &Run| {
        let (speed, time) = (run.nodes_a_second(), 1e3 * run.time.as_secs_f64());
        format!("  {name:<15}{speed:>9.0} nodes a second, {time:.1} ms to depth {:.1}", depth(run))
    };
    let speed = fabric.nodes_a_second() / arm.nodes_a_second();
    let sooner = arm.time.as_secs_f64() / fabric.time.as_secs_f64();
    let to_depth = limits.depth.map(|_| format!(", {sooner:.1} times as fast to the depth"));
    report.add(
        json!({ "board_time_estimate": {
            "arm_instructions_per_node": ARM_NODE_INSTRUCTIONS,
            "arm_only": keys(&arm),
            "with_fabric": keys(&fabric),
            "speed_ratio": speed,
            "time_to_depth_ratio": limits.depth.map(|_| sooner),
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

/// The bench's own one-thread search again, with the cycles that the model expects of the fabric.
fn add_prediction(
    report: &mut Report,
    games: &[Game],
    settings: &Settings,
    limits: Limits,
) -> Result<()> {
    let emulator = Arc::new(Emulator::default());
    let tally = Arc::new(Tally::new(emulator.clone()));
    let (settings, driver) =
        (Settings { threads: 1, ..settings.clone() }, Driver::new(tally.clone()));
    let mut engine =
        Engine::with_accelerator(settings, Box::new(driver)).in_board_time(emulator.clock());
    let counters = || {
        let Usage { searching, cycles, accesses, .. } = emulator.usage();
        Ok([searching.total(), cycles, accesses, tally.nodes()])
    };
    let run = Run::of(&mut engine, games, limits, &counters)?;
    let ([searching, cycles, accesses, nodes], usage) = (run.counts, emulator.usage());
    let each = |cycles: u64| cycles as f64 / nodes as f64;
    report.add(
        json!({ "predicted_cycles": cycles, "predicted_accesses": accesses, "jobs": usage.jobs }),
        &format!(
            "\nPredicted by the model:\n  {cycles} cycles, {:.2} a node: {:.2} playing, {:.2} \
             judging, {:.2} undoing, {:.2} handing off\n  {accesses} bus accesses, one in {:.1} \
             nodes, for {} hand-offs",
            each(cycles),
            each(usage.searching.playing),
            each(usage.searching.judging),
            each(usage.searching.undoing),
            each(cycles.saturating_sub(searching)),
            nodes as f64 / accesses as f64,
            usage.jobs,
        ),
    );
    Ok(())
}
