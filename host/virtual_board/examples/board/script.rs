//! The board with no window, driven by a list of commands.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use gomoku_bench::VgaCapture;
use gomoku_registers::CLOCK_HZ;

use crate::board::Board;
use crate::panel::{Controls, Panel, SIZE};
use crate::pins::{Signal, is_clock};
use crate::{Options, project};

pub const HELP: &str = "\
A script has a command on each line, and # starts a comment. A PORT is a name, or one bit as in SW[3].
A VALUE is as in 5, 0x1f, 0b101 or 7'h40. The exit status is 0 only if every expectation holds.

  set PORT VALUE        drive an input
  press PORT [TIME]     hold a key down for TIME, or 25 ms, and then up for as long
  run TIME              such as 100 cycles, 20 us, 5 ms, 1 s or 2 frames
  expect PORT VALUE     complain, and go on, unless it is so
  print                 the cycle and every port, as a line of JSON
  shot FILE.png         save the next whole frame of the monitor
  panel FILE.png        save what the window would show now, with the last whole frame
  wave                  start the recording of --wave anew";

const MAX_SCRIPT_MIB: u64 = 16;
/// Longer than the usual debouncer waits.
const PRESS_CYCLES: u64 = CLOCK_HZ as u64 / 40;

/// A port's name, and perhaps one of its bits.
struct Port(String, Option<u32>);

enum Step {
    Set(Port, u64),
    Press(Port, u64),
    Run(u64),
    Expect(Port, u64),
    Print,
    Shot(PathBuf),
    Panel(PathBuf),
    Wave,
}

fn port(word: &str) -> Result<Port> {
    // The board's own labels are SW3, KEY0 and LEDR9.
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_label = ["SW", "KEY", "LEDR"].iter().any(|name| name.eq_ignore_ascii_case(stem));
    let (name, bit) = match word.strip_suffix(']').and_then(|rest| rest.split_once('[')) {
        Some((name, bit)) => (name, Some(bit)),
        None if is_label && stem != word => (stem, Some(&word[stem.len()..])),
        None => (word, None),
    };
    let bit = bit.map(|bit| {
        bit.parse().ok().filter(|&it| it < 64).with_context(|| format!("{word:?} is no bit"))
    });
    Ok(Port(name.into(), bit.transpose()?))
}

fn value(word: &str) -> Result<u64> {
    let text = word.replace('_', "").to_lowercase();
    let text = text.find('\'').map_or(&*text, |at| &text[at..]);
    let forms = [("0x", 16), ("'h", 16), ("0b", 2), ("'b", 2), ("'d", 10), ("", 10)];
    let parsed = forms
        .into_iter()
        .find_map(|(prefix, radix)| u64::from_str_radix(text.strip_prefix(prefix)?, radix).ok());
    parsed.with_context(|| format!("{word:?} is no number"))
}

fn cycles(words: &[&str]) -> Result<u64> {
    let (text, second) = (words.concat(), f64::from(CLOCK_HZ));
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit {
        "" | "cycle" | "cycles" => Some(1.0),
        "frame" | "frames" => Some(VgaCapture::FRAME_CYCLES as f64),
        "ns" => Some(second / 1e9),
        "us" | "µs" => Some(second / 1e6),
        "ms" => Some(second / 1e3),
        "s" => Some(second),
        _ => None,
    };
    let time = unit.zip(number.replace('_', "").parse::<f64>().ok().filter(|it| *it >= 0.0));
    let (unit, number) =
        time.with_context(|| format!("{:?} is no time, such as 5 ms", words.join(" ")))?;
    Ok((unit * number).round() as u64)
}

fn step(line: &str) -> Result<Option<Step>> {
    let line = line.split('#').next().unwrap_or_default().trim();
    let (command, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    let file = || PathBuf::from(rest.trim());
    Ok(Some(match (&*command.to_lowercase(), &Vec::from_iter(rest.split_whitespace())[..]) {
        ("", _) => return Ok(None),
        ("set", [name, word]) => Step::Set(port(name)?, value(word)?),
        ("press", [name]) => Step::Press(port(name)?, PRESS_CYCLES),
        ("press", [name, time @ ..]) => Step::Press(port(name)?, cycles(time)?),
        ("run", time) => Step::Run(cycles(time)?),
        ("expect", [name, word]) => Step::Expect(port(name)?, value(word)?),
        ("print", []) => Step::Print,
        ("shot", [_, ..]) => Step::Shot(file()),
        ("panel", [_, ..]) => Step::Panel(file()),
        ("wave", []) => Step::Wave,
        _ => bail!("{line:?} is no command; --help lists them"),
    }))
}

impl Port {
    /// Its signal, and the bits of that which it names.
    fn on(&self, board: &Board) -> Result<(Signal, u64)> {
        let Self(name, bit) = self;
        let signal =
            board.signal(name).with_context(|| format!("the design has no port {name:?}"))?;
        let mask = bit.map_or(signal.mask(), |bit| 1 << bit);
        ensure!(mask & signal.mask() != 0, "{name} has no such bit");
        Ok((signal, mask))
    }

    fn get(&self, board: &mut Board) -> Result<u64> {
        let (signal, mask) = self.on(board)?;
        Ok((signal.get(board.model()) & mask) >> self.1.unwrap_or(0))
    }

    fn set(&self, board: &mut Board, value: u64) -> Result<()> {
        let ((signal, mask), shift) = (self.on(board)?, self.1.unwrap_or(0));
        ensure!(
            signal.is_input && !is_clock(signal.name),
            "{} is not an input that can be set",
            signal.name
        );
        ensure!(value & !(mask >> shift) == 0, "{value} does not fit {}", signal.name);
        let others = signal.get(board.model()) & !mask;
        board.set(signal.name, others | value << shift);
        Ok(())
    }
}

fn save(file: &Path, size: [usize; 2], pixels: &[u32]) -> Result<()> {
    let mut png = Vec::new();
    gomoku_scene::write_png(&mut png, size, pixels)?;
    gomoku_files::replace(file, png).with_context(|| format!("cannot write {}", file.display()))
}

/// Gives a complaint if an expectation fails.
fn follow(step: &Step, board: &mut Board, options: &Options) -> Result<Option<String>> {
    match step {
        Step::Set(port, value) => port.set(board, *value)?,
        Step::Press(port, cycles) => {
            ensure!(port.1.is_some() || port.on(board)?.0.width == 1, "name one key, such as KEY0");
            for level in [0, 1] {
                port.set(board, level)?;
                board.run(*cycles)?;
            }
        }
        Step::Run(cycles) => board.run(*cycles)?,
        Step::Expect(port @ Port(name, bit), wanted) => {
            let (got, bit) =
                (port.get(board)?, bit.map(|bit| format!("[{bit}]")).unwrap_or_default());
            return Ok(
                (got != *wanted).then(|| format!("{name}{bit} is {got:#x}, not {wanted:#x}"))
            );
        }
        Step::Print => {
            let mut ports = serde_json::Map::new();
            ports.insert("cycle".into(), board.model().cycles().into());
            for signal in board.signals.clone().into_iter().filter(|it| !is_clock(it.name)) {
                ports.insert(signal.name.into(), signal.get(board.model()).into());
            }
            writeln!(io::stdout(), "{}", serde_json::Value::from(ports))?;
        }
        Step::Shot(file) => {
            // One sync starts the frame and the next ends it. Give up after the time of three.
            let ended = board.frames() + 2;
            for _ in 0..300 {
                if board.frames() < ended {
                    board.run(VgaCapture::FRAME_CYCLES / 100)?;
                }
            }
            let frame = board.picture().map_err(|why| anyhow!("there is no picture: {why}"))?;
            save(file, [gomoku_scene::WIDTH, gomoku_scene::HEIGHT], &frame.pixels)?;
        }
        Step::Panel(file) => {
            let controls =
                Controls { switches: board.active("SW", false), keys: board.active("KEY", true) };
            let status = format!("cycle {}", board.model().cycles());
            save(
                file,
                SIZE,
                &Panel::new().draw(&board.picture(), board.lights(), controls, &status),
            )?;
        }
        Step::Wave => {
            ensure!(options.wave.is_some(), "wave needs --wave FILE.vcd");
            board.record()?;
        }
    }
    // The design may have stopped at an input's change.
    board.run(0).map(|()| None)
}

pub fn run(options: &Options, file: &Path) -> Result<()> {
    project::check(&options.paths)?;
    let mut bytes = Vec::new();
    let read = match file == "-" {
        true => gomoku_files::read_within(io::stdin(), MAX_SCRIPT_MIB, &mut bytes),
        false => File::open(file)
            .and_then(|it| gomoku_files::read_within(it, MAX_SCRIPT_MIB, &mut bytes)),
    };
    read.with_context(|| format!("cannot read {}", file.display()))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let place = |index: usize| format!("{}:{}", file.display(), index + 1);
    let steps =
        text.lines().enumerate().map(|(index, line)| step(line).with_context(|| place(index)));
    let steps = steps.collect::<Result<Vec<_>>>()?;

    let (mut board, mut failures) = (Board::power_on(&project::compile(options)?, options)?, 0);
    for (index, step) in steps.iter().enumerate() {
        let Some(step) = step else { continue };
        if let Some(complaint) = follow(step, &mut board, options).with_context(|| place(index))? {
            eprintln!("{}: {complaint}", place(index));
            failures += 1;
        }
    }
    let expectations = steps.iter().filter(|step| matches!(step, Some(Step::Expect(..)))).count();
    ensure!(failures == 0, "{failures} of {expectations} expectations failed");
    Ok(())
}
