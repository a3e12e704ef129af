//! `gomoku doctor`: checks a board step by step, and names the fix for the first step that fails.

mod fabric;
mod picture;
mod report;

use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gomoku_board::Pads;
use gomoku_console::Rumble;

use super::output::Output;
use report::{Problem, Report};

#[derive(Args)]
pub struct Doctor {
    #[command(flatten)]
    output: Output,
}

impl Doctor {
    pub fn run(self) -> Result<()> {
        let mut report = Report::default();
        fabric::check(&mut report);
        check_pads(&mut report);
        self.output.print(&report.json(), &report.text())?;
        report.verdict()
    }
}

/// A board with no pad still plays, on its own keys, so trouble here is only a warning.
fn check_pads(report: &mut Report) {
    let pads = Pads::spawn(drop);
    let connected = pads.connected();
    if connected.is_empty() {
        let problem = if pads.denied() {
            Problem::new("input devices are closed to this user", "use sudo, or join group input")
        } else {
            let fix =
                "plug one in by USB; if it is plugged in, run build-pad-drivers from the bundle";
            Problem::new("no pad found", fix)
        };
        report.warn("pad", problem);
    }
    for (slot, name) in connected {
        report.pass("pad", format!("pad {} is {name}", u16::from(slot) + 1));
        let shaken = [Rumble::Turn, Rumble::End].into_iter().all(|rumble| {
            let taken = pads.rumble(slot, rumble);
            // The motors stop when the pad is closed, so let each rumble run out.
            thread::sleep(Duration::from_millis(800));
            taken
        });
        if shaken {
            report.pass("rumble", "it should have given a short buzz, then a long one".into());
        } else {
            let fix = "run as root; if that is not it, rebuild xpad with build-pad-drivers";
            report.warn("rumble", Problem::new("the pad's driver took no rumble", fix));
        }
    }
}
