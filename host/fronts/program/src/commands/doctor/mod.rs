//! `gomoku doctor`: checks a board step by step, and names the fix for the first step that fails.

mod fabric;
mod picture;
mod report;

use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gomoku_board::{Card, Image, Pads};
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
        let image = Image::running();
        fabric::check(&mut report);
        if gomoku_board::on_board() {
            check_image(&mut report, &image);
        }
        check_pads(&mut report, &image);
        self.output.print(&report.json(), &report.text())?;
        report.result()
    }
}

fn check_image(report: &mut Report, image: &Image) {
    let version =
        image.kernel.map(|(major, minor)| format!(" {major}.{minor}")).unwrap_or_default();
    let init = if image.systemd { "systemd" } else { "init scripts" };
    let loader = if image.card == Card::University { "/etc/init.d/programfpga" } else { "U-Boot" };
    report.pass("image", format!("Linux{version} with {init}; loading the FPGA is up to {loader}"));
    if let Some(fix) = &image.serial_login {
        let cause =
            "a login is set up on ttyS0, and would take packets from `gomoku brain --serial`";
        report.warn("serial", Problem::new(cause, format!("only for that command: {fix}")));
    }
}

/// A board with no pad still plays, on its own keys, so trouble here is only a warning.
fn check_pads(report: &mut Report, image: &Image) {
    let pads = Pads::spawn(drop);
    let connected = pads.connected();
    if connected.is_empty() {
        let problem = if pads.denied() {
            let fix = format!("{}, or join group input", image.become_root());
            Problem::new("input devices are closed to this user", fix)
        } else if cfg!(target_os = "linux") {
            Problem::new("no pad found", image.find_a_pad())
        } else {
            Problem::new("no pad found", "connect an Xbox pad")
        };
        report.warn("pad", problem);
    }
    for (slot, name) in connected {
        report.pass("pad", format!("pad {} is {name}", u16::from(slot) + 1));
        // The names that xpad gives, such as "Microsoft X-Box One pad".
        if let Some(limit) = image.pad_limit().filter(|_| name.contains("ox One")) {
            report.warn("pad", Problem::new("this kernel is too old for it", limit));
        }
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
