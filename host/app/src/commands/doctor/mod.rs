//! `gomoku doctor`: checks a board step by step, and names the fix for the first step that fails.

mod fabric;
mod file;
mod picture;
mod report;

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use gomoku_board::{Card, LinuxImage, Pads};
use gomoku_input::Rumble;

use super::output::Output;
use file::ReportFile;
use report::{Findings, Problem};

const STEPS_HELP: &str = "\
The steps, which --json gives as `steps`, beside `ok`:
  board        the device tree says Cyclone V SoC; elsewhere /dev/mem is never opened
  permissions  the UIO node, or else /dev/mem, opens
  bridge       it is free, the FPGA holds our design, and a first read raises no bus error
  identity     the register map's version
  scratch      every data bit
  bus cost     the time of a write and of a read
  picture      the video timing runs; colour bars go to the monitor for you to judge
  clock        the accelerator's clock, counted against the board's 50 MHz
  status       no register page has timed out
  sound        a warning if the audio codec does not answer
  accelerator  two searches give the model's move, score and node count
  image        the kernel, the kind of card and what loads the FPGA
  serial       a warning if a login on ttyS0 would take packets from `brain --serial`
  input        the keyboards, mice and tablets
  pad, rumble  shakes each pad; with none, says whether USB, xpad or the pad is missing";

#[derive(Args)]
#[command(after_help = STEPS_HELP)]
pub struct Doctor {
    /// Also write a text file to attach to a bug report (- is standard output). It holds no
    /// players' names or network codes
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
    #[command(flatten)]
    output: Output,
}

impl Doctor {
    pub fn run(self) -> Result<()> {
        let file = self.report.as_deref().map(ReportFile::begin).transpose()?;
        let mut report = Findings::default();
        let image = LinuxImage::running();
        fabric::check(&mut report, &image);
        if image.board {
            check_image(&mut report, &image);
            for name in gomoku_board::peripherals() {
                report.pass("input", format!("{name} serves as a keyboard, mouse or tablet"));
            }
        }
        check_pads(&mut report, &image);
        if let Some(file) = &file {
            file.write(&report.text())?;
        }
        if !file.is_some_and(|file| file.is_output()) {
            self.output.print(&report.json(), &report.text())?;
        }
        report.result()
    }
}

fn check_image(report: &mut Findings, image: &LinuxImage) {
    let version =
        image.kernel.map(|(major, minor)| format!(" {major}.{minor}")).unwrap_or_default();
    let init = if image.systemd { "systemd" } else { "init scripts" };
    let kind = match image.card {
        Card::Own => "on our own card; U-Boot loads the bitstream that suits MSEL".into(),
        Card::Stock => format!("with {init}; loading the FPGA is up to U-Boot"),
        Card::University => format!("with {init}; /etc/init.d/programfpga loads the FPGA"),
    };
    report.pass("image", format!("Linux{version} {kind}"));
    if let Some(fix) = &image.serial_login {
        let cause =
            "a login is set up on ttyS0, and would take packets from `gomoku brain --serial`";
        report.warn("serial", Problem::new(cause, format!("only for that command: {fix}")));
    }
}

/// A board with no pad still plays, on its own keys, so trouble here is only a warning.
fn check_pads(report: &mut Findings, image: &LinuxImage) {
    let pads = Pads::spawn(drop);
    let connected = pads.connected();
    if connected.is_empty() {
        let problem = if pads.denied() && !image.root {
            let fix = format!("{}, or join group input", image.become_root());
            Problem::new("input devices are closed to this user", fix)
        } else if cfg!(target_os = "linux") {
            let (cause, fix) = image.missing_pad();
            Problem::new(cause, fix)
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
            let fix = image.missing_rumble();
            report.warn("rumble", Problem::new("the pad's driver took no rumble", fix));
        }
    }
}
