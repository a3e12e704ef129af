//! A design on the board, running.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use gomoku_bench::foreign::Foreign;
use gomoku_bench::{AxiMaster, Master, Model, VgaCapture};
use gomoku_scene::Frame;

use crate::Options;
use crate::hps::Hps;
use crate::panel::Lights;
use crate::pins::{DISPLAYS, Signal, VGA, board_name, is_clock};
use crate::project::Compiled;

/// The most cycles between two looks at whether the design has stopped.
const BATCH_CYCLES: u64 = 100_000;

enum Chip {
    Fabric(Model),
    WithHps(Box<AxiMaster>, Hps),
}

pub struct Board {
    chip: Chip,
    design: Foreign,
    pub signals: Vec<Signal>,
    /// The waveform's file, and its length in cycles.
    wave: Option<(PathBuf, u64)>,
    /// The cycle in which the recording ends.
    recording_until: Option<u64>,
    /// Whether `VGA_CLK` has been seen low, and high.
    pixel_clock_seen: [bool; 2],
}

impl Board {
    pub fn power_on(compiled: &Compiled, options: &Options) -> Result<Self> {
        let (design, mut model) = (compiled.design.clone(), compiled.design.power_on());
        let ports = design.ports.iter().filter(|(port, lowest)| port.width + lowest <= 64);
        let signals = Vec::from_iter(ports.map(|&(port, lowest)| Signal {
            name: board_name(port.name).unwrap_or(port.name),
            pin: model.pin(port.name),
            is_input: port.is_input,
            lowest,
            width: port.width,
            ascends: compiled.ascending.contains(port.name),
        }));
        let find = |name| signals.iter().find(|signal| signal.name == name);
        if let [Some(hs), Some(vs), Some(blank_n), Some(r), Some(g), Some(b), _] = VGA.map(find) {
            let colours = [(r, 16), (g, 8), (b, 0)].map(|(it, at)| (it.pin, at + it.lowest.min(8)));
            model.capture = Some(VgaCapture::new([hs.pin, vs.pin, blank_n.pin], colours).into());
        }
        let chip = match &options.arm {
            None => Chip::Fabric(model),
            Some(_) if find("pll_clock_0").is_none() => {
                bail!("--arm needs the gomoku_core of scripts/verilog --pll")
            }
            Some(program) => Chip::WithHps(AxiMaster::new(model).into(), Hps::start(program)?),
        };
        let wave = options.wave.clone().map(|file| (file, options.wave_cycles));
        let mut board = Self {
            chip,
            design,
            signals,
            wave,
            recording_until: None,
            pixel_clock_seen: [false; 2],
        };
        board.record()?;
        Ok(board)
    }

    pub fn model(&mut self) -> &mut Model {
        match &mut self.chip {
            Chip::Fabric(model) => model,
            Chip::WithHps(master, _) => master.model(),
        }
    }

    pub fn signal(&self, name: &str) -> Option<Signal> {
        let name = board_name(name).unwrap_or(name);
        self.signals.iter().find(|signal| signal.name == name).copied()
    }

    /// Drives an input, if the design has it.
    pub fn set(&mut self, name: &str, value: u64) {
        if let Some(signal) = self.signal(name).filter(|signal| signal.is_input) {
            signal.set(self.model(), value);
            self.model().settle();
        }
    }

    /// Starts the waveform anew, if one was asked for.
    pub fn record(&mut self) -> Result<()> {
        let Some((file, cycles)) = self.wave.clone() else { return Ok(()) };
        self.end_recording()?;
        // Verilator would not say why it cannot.
        gomoku_files::replace(&file, "")
            .with_context(|| format!("cannot write {}", file.display()))?;
        self.design.clone().trace(self.model(), Some(&file))?;
        self.recording_until = Some(self.model().cycles().saturating_add(cycles));
        Ok(())
    }

    fn end_recording(&mut self) -> Result<()> {
        match self.recording_until.take() {
            Some(_) => self.design.clone().trace(self.model(), None),
            None => Ok(()),
        }
    }

    /// Fails if the design has stopped.
    pub fn run(&mut self, cycles: u64) -> Result<()> {
        let end = self.model().cycles().saturating_add(cycles);
        loop {
            let now = self.model().cycles();
            if self.recording_until.is_some_and(|until| until <= now) {
                self.end_recording()?;
            }
            if let Some(why) = self.design.clone().stop(self.model()) {
                bail!("the design has stopped: {why}");
            } else if now >= end {
                return Ok(());
            }
            let batch = (self.recording_until.unwrap_or(end).min(end) - now).min(BATCH_CYCLES);
            let watches = self.pixel_clock_seen != [true; 2] && batch >= 2;
            let batch = batch - if watches { self.watch_pixel_clock() } else { 0 };
            match &mut self.chip {
                Chip::Fabric(model) => model.run(batch),
                Chip::WithHps(master, hps) => hps.serve(master, batch)?,
            }
        }
    }

    /// Looks at both halves of two cycles, since it may be the board's own clock. Gives the cycles taken.
    fn watch_pixel_clock(&mut self) -> u64 {
        let Some(pixel_clock) = self.signal("VGA_CLK") else { return 0 };
        let clocks =
            Vec::from_iter(self.signals.iter().filter(|it| is_clock(it.name)).map(|it| it.name));
        for is_high in [false, true, false, true] {
            match is_high {
                true => self.model().tick(),
                false => clocks.iter().for_each(|clock| self.set(clock, 0)),
            }
            let level = self.model().is_high(pixel_clock.pin);
            self.pixel_clock_seen[usize::from(level)] = true;
        }
        2
    }

    /// How many frames have begun.
    pub fn frames(&mut self) -> u64 {
        self.model().capture.as_ref().map_or(0, |capture| capture.frames)
    }

    /// The last whole frame, or why there is none.
    pub fn picture(&mut self) -> Result<Frame, String> {
        let missing = Vec::from_iter(VGA.into_iter().filter(|name| self.signal(name).is_none()));
        let is_clocked = self.pixel_clock_seen == [true; 2];
        match &self.model().capture {
            Some(capture) if missing.is_empty() => capture.frame().and_then(|frame| {
                is_clocked
                    .then_some(frame)
                    .ok_or("VGA_CLK does not run, so the DAC stays dark".into())
            }),
            _ if missing.len() == VGA.len() => Err("the design has no VGA ports".into()),
            _ => Err(format!("the design has no {}", missing.join(", "))),
        }
    }

    /// A 1 for each of a port's bits that is at its active level, and none if there is no such port.
    pub fn active(&mut self, name: &str, active_low: bool) -> u64 {
        let Some(signal) = self.signal(name) else { return 0 };
        signal.get(self.model()) ^ if active_low { signal.mask() } else { 0 }
    }

    pub fn lights(&mut self) -> Lights {
        Lights {
            leds: self.active("LEDR", false),
            segments: DISPLAYS.map(|it| self.active(it, true)),
        }
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        self.end_recording().ok();
    }
}
