//! The search statistics that a game shows on a console with an FPGA.

use std::time::Duration;

use gomoku_engine::Level;
use serde::{Deserialize, Serialize};

use crate::view::Widget;

/// What the statistics call the processor and the FPGA.
#[derive(Clone, Copy, Debug)]
pub struct HardwareInfo {
    /// Whether the FPGA is a simulation.
    pub is_simulated: bool,
    /// Whether the processor is the board's.
    pub is_arm: bool,
    /// Whether to give nodes a second. Plain counts keep a seeded script's pictures the same.
    pub gives_speed: bool,
}

/// Why the FPGA takes no part in a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum IdleReason {
    SwitchedOff,
    UnsupportedRules,
    Failed,
}

/// The search for one move, so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SearchReport {
    /// The level's number.
    pub level: usize,
    /// The depth of the last finished iteration.
    pub depth: u32,
    /// The nodes of the processor and the FPGA together.
    pub nodes: u64,
    /// Those that the FPGA's search unit counted.
    pub fpga_nodes: Result<u64, IdleReason>,
    /// Since the search began.
    pub time: Duration,
}

impl SearchReport {
    pub(crate) fn widget(&self, hardware: HardwareInfo) -> Widget {
        let fabric = if hardware.is_simulated { "Simulated FPGA" } else { "FPGA" };
        let processor = if hardware.is_arm { "ARM" } else { "This PC" };
        let (unit, seconds) = match hardware.gives_speed {
            true => ("nodes/s", self.time.as_secs_f64()),
            false => ("nodes", 1.0),
        };
        let figure = |nodes: u64| abbreviated((nodes as f64 / seconds).round() as u64);
        let row = |label: &str, value: &str| (label.to_owned(), value.to_owned());
        let mut rows = if self.nodes == 0 && self.level <= Level::Beginner.number() {
            vec![row(&format!("No search at level {}", self.level), "")]
        } else if self.nodes == 0 {
            vec![row("Played with no search", "")]
        } else {
            let own = self.nodes.saturating_sub(self.fpga_nodes.unwrap_or(0));
            vec![row(&format!("Depth {}", self.depth), unit), row(processor, &figure(own))]
        };
        match self.fpga_nodes {
            Ok(0) => rows.push(row(fabric, "idle")),
            Ok(nodes) => rows.push(row(fabric, &figure(nodes))),
            Err(IdleReason::SwitchedOff) => rows.push(row(fabric, "off")),
            Err(IdleReason::Failed) => rows.push(row(fabric, "failed")),
            Err(IdleReason::UnsupportedRules) => {
                rows.extend([row(fabric, "idle"), row("It lacks these rules", "")]);
            }
        }
        Widget::Readout(rows)
    }
}

/// `9999`, `10k`, `999k`, `1.0M`, rounded down.
fn abbreviated(number: u64) -> String {
    match number {
        ..10_000 => number.to_string(),
        10_000..1_000_000 => format!("{}k", number / 1000),
        _ => format!("{}.{}M", number / 1_000_000, number / 100_000 % 10),
    }
}

#[test]
fn speeds_are_each_side_s_own_nodes_over_the_whole_time() {
    let time = Duration::from_millis(500);
    let report =
        SearchReport { level: 15, depth: 14, nodes: 2_448_000, fpga_nodes: Ok(2_400_000), time };
    let board = HardwareInfo { is_simulated: false, is_arm: true, gives_speed: true };
    let rows = [("Depth 14", "nodes/s"), ("ARM", "96k"), ("FPGA", "4.8M")];
    assert_eq!(
        report.widget(board),
        Widget::Readout(rows.map(|(a, b)| (a.into(), b.into())).into())
    );
    assert_eq!(
        [9999, 10_000, 999_999, 1_000_000].map(abbreviated),
        ["9999", "10k", "999k", "1.0M"]
    );
}
