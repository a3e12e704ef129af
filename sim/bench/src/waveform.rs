//! The waveform that is saved when a bench fails.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::{fs, io};

use crate::Design;

/// More than two lines of video.
pub(crate) const KEPT_CYCLES: usize = 4096;

/// The path in `target/failures` for a file that helps to debug a failure. The folder is made if need be.
pub fn failure_path(name: &str) -> io::Result<PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target/failures");
    fs::create_dir_all(&folder)?;
    Ok(folder.canonicalize()?.join(name))
}

/// The last cycles of a model's ports, written as a VCD file if it is dropped in a panic.
pub(crate) struct Waveform {
    design: &'static Design,
    bench: String,
    seed: u64,
    /// The ports' values just before each rising edge, one cycle after another.
    pub values: VecDeque<u64>,
    kept_cycles: usize,
    last_cycle: u64,
}

impl Waveform {
    pub fn new(design: &'static Design, bench: &str, seed: u64, kept_cycles: usize) -> Self {
        let (bench, values) = (bench.to_owned(), VecDeque::new());
        Self { design, bench, seed, values, kept_cycles, last_cycle: 0 }
    }

    pub fn sample(&mut self, cycle: u64, ports: impl Iterator<Item = u64>) {
        if self.values.len() / self.design.ports.len() >= self.kept_cycles {
            self.values.drain(..self.design.ports.len());
        }
        self.values.extend(ports);
        self.last_cycle = cycle;
    }

    fn save(&mut self) -> io::Result<PathBuf> {
        let path = failure_path(&format!("{}-seed-{}.vcd", self.bench, self.seed))?;
        let mut file = vcd::Writer::new(io::BufWriter::new(fs::File::create(&path)?));
        file.timescale(1, vcd::TimescaleUnit::NS)?;
        file.add_module(self.design.name)?;
        let ports = self.design.ports.iter().map(|port| (port.name, port.width.min(64)));
        let wires = ports
            .map(|(name, width)| Ok((file.add_wire(width, name)?, width, name == "clock")))
            .collect::<io::Result<Vec<_>>>()?;
        file.upscope()?;
        file.enddefinitions()?;

        let cycles = self.values.make_contiguous().chunks(wires.len());
        let first = (self.last_cycle + 1).saturating_sub(cycles.len() as u64);
        for (cycle, values) in (first..).zip(cycles) {
            for (nanoseconds, clock) in [(0, 1), (10, 0)] {
                file.timestamp(cycle * 20 + nanoseconds)?;
                for (&(wire, width, is_clock), &value) in wires.iter().zip(values) {
                    let value = if is_clock { clock } else { value };
                    let bits: Vec<_> =
                        (0..width).rev().map(|bit| (value >> bit & 1 == 1).into()).collect();
                    file.change_vector(wire, &bits)?;
                }
            }
        }
        Ok(path)
    }
}

impl Drop for Waveform {
    fn drop(&mut self) {
        if std::thread::panicking() {
            match self.save() {
                Ok(path) => eprintln!("seed {}; waveform in {}", self.seed, path.display()),
                Err(error) => eprintln!("seed {}; cannot write the waveform: {error}", self.seed),
            }
        }
    }
}
