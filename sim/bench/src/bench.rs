//! A test bench for any block: exports it, compiles it and gives its ports by name.

use std::ffi::{CString, c_char, c_void};
use std::ops::{Deref, DerefMut};
use std::path::{Path, PathBuf};
use std::{env, fs, io, process, ptr, thread};

use anyhow::Result;
use gomoku_rtl::prelude::{Block, TypeDescriptor};
use gomoku_rtl::{Export, with_large_stack};
use libloading::Library;

use crate::verilator::Toolchain;
use crate::{Design, EntryPoints, Model, Port, Trace, UnsetBits, shim};

/// Every design is in a library of its own, so all can have one name.
pub(crate) const NAME: &str = "top";

/// A block's exported Verilog, running. It is also a [`Model`], for `tick`, `run` and the rest.
///
/// A bench that fails leaves the last cycles of its ports in `target/failures`.
pub struct Bench(Model);

impl Bench {
    /// Exports the block that `make` gives, compiles it unless that has been done, and powers it on
    /// with every input at 0 and its unset bits random. The block needs an input named `clock`.
    ///
    /// # Panics
    ///
    /// If Verilator or the C++ compiler is missing or fails.
    pub fn of<B: Block>(make: impl FnOnce() -> B + Send) -> Self {
        let export = with_large_stack(|| Export::new(NAME, make()));
        let (design, _) = load(export.text, false).unwrap_or_else(|error| panic!("{error:#}"));
        let test = thread::current().name().unwrap_or("bench").replace("::", "-");
        Self(Model::new(design).recording(&test, 0))
    }

    /// Drives an input. Combinational outputs follow at once.
    pub fn set(&mut self, port: &str, value: u64) {
        self.0.drive(port, value);
        self.0.settle();
    }

    /// The value on a port.
    pub fn get(&self, port: &str) -> u64 {
        self.0.read(port)
    }

    /// Runs until `port` has `value`, and says how many cycles that took.
    ///
    /// # Panics
    ///
    /// If it takes more than `limit`.
    #[track_caller]
    pub fn until(&mut self, port: &str, value: u64, limit: u64) -> u64 {
        let start = self.cycles();
        while self.get(port) != value {
            assert!(self.cycles() - start < limit, "{port} was not {value} within {limit} cycles");
            self.tick();
        }
        self.cycles() - start
    }

    /// Runs for `cycles` and draws the ports as text, a line each, for a snapshot. A bit is `_` or
    /// `#`, and a word is in hexadecimal.
    pub fn watch(&mut self, ports: &[&str], cycles: u64) -> String {
        let longest = ports.iter().map(|port| port.len()).max().unwrap_or(0);
        let widths: Vec<_> = ports.iter().map(|port| self.width(self.pin(port))).collect();
        let digits = widths.iter().map(|&bits| if bits > 1 { bits.div_ceil(4) + 1 } else { 1 });
        let column = digits.max().unwrap_or(1) as usize;
        let mut lines: Vec<_> = ports.iter().map(|port| format!("{port:longest$} ")).collect();
        for _ in 0..cycles {
            for ((line, port), &width) in lines.iter_mut().zip(ports).zip(&widths) {
                *line += &match (width, self.get(port)) {
                    (1, level) => ["_", "#"][level as usize].repeat(column),
                    (_, word) => format!("{word:<column$x}"),
                };
            }
            self.tick();
        }
        lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
    }
}

impl Deref for Bench {
    type Target = Model;

    fn deref(&self) -> &Model {
        &self.0
    }
}

impl DerefMut for Bench {
    fn deref_mut(&mut self) -> &mut Model {
        &mut self.0
    }
}

/// Records every signal inside one model.
pub struct Tracer {
    switch: unsafe extern "C" fn(*mut c_void, *const c_char),
    top: *mut c_void,
    types: Vec<(String, TypeDescriptor)>,
    file: PathBuf,
}

impl Tracer {
    /// A model of the block that `make` gives, and its tracer. Its memories start at zero, as on
    /// the chip. Compiling takes longer than for a [`Bench`].
    pub fn of<B: Block>(make: impl FnOnce() -> B + Send) -> Result<(Model, Self)> {
        let Export { text, types } = with_large_stack(|| Export::new(NAME, make()));
        let (design, library) = load(text, true)?;
        let model = Model::starting_from(design, UnsetBits::Zeros);
        // SAFETY: the shim gives it this signature.
        let switch = *unsafe { library.get(format!("{NAME}_trace").as_bytes()) }?;
        let file = cache().join(format!("trace-{}-{:?}.vcd", process::id(), model.top));
        let tracer = Self { switch, top: model.top, types, file };
        Ok((model, tracer))
    }

    /// Records from now on.
    pub fn start(&self, model: &mut Model) -> Result<()> {
        self.set(model, CString::new(self.file.as_os_str().as_encoded_bytes())?.as_ptr());
        Ok(())
    }

    /// What has been recorded.
    pub fn finish(self, model: &mut Model) -> Result<Trace> {
        self.set(model, ptr::null());
        let trace = Trace::read(io::BufReader::new(fs::File::open(&self.file)?), &self.types);
        fs::remove_file(&self.file)?;
        Ok(trace?)
    }

    fn set(&self, model: &mut Model, path: *const c_char) {
        assert_eq!(model.top, self.top, "this tracer belongs to another model");
        // SAFETY: the model is alive, and `path` is null or a C string.
        unsafe { (self.switch)(model.top, path) }
    }
}

fn cache() -> PathBuf {
    let in_checkout = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../target");
    let target = env::var_os("CARGO_TARGET_DIR").map_or_else(in_checkout, PathBuf::from);
    env::var_os("GOMOKU_VERILATED").map_or(target.join("verilated"), PathBuf::from)
}

/// The library is never unloaded, so all that belongs to it is leaked.
fn load(verilog: String, traced: bool) -> Result<(&'static Design, &'static Library)> {
    let (verilog, toolchain) = (&*verilog.leak(), Toolchain::find(cache(), traced)?);
    open(&toolchain.library(NAME, verilog)?, shim::ports(NAME, verilog))
}

/// Loads a design that was compiled under [`NAME`], with a shim for these `ports`.
pub(crate) fn open(
    path: &Path,
    ports: Vec<Port<'static>>,
) -> Result<(&'static Design, &'static Library)> {
    // SAFETY: the library is the shim and the design, whose functions have the types of `EntryPoints`.
    unsafe {
        let library = &*Box::leak(Box::new(Library::new(path)?));
        let name = |entry: &str| format!("{NAME}_{entry}").into_bytes();
        let entry_points = EntryPoints {
            create: *library.get(&name("create"))?,
            settle: *library.get(&name("settle"))?,
            run: *library.get(&name("run"))?,
            repeats: *library.get(&name("repeats"))?,
            destroy: *library.get(&name("destroy"))?,
        };
        let source = path.with_extension("v").to_string_lossy().into_owned().leak();
        let design = Design::new(NAME, source, ports.leak(), entry_points);
        Ok((Box::leak(Box::new(design)), library))
    }
}
