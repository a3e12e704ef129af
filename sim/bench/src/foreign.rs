//! Compiles and runs Verilog that somebody else wrote.

use std::ffi::{CStr, CString, c_char, c_void};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::{fs, io, ptr, thread};

use anyhow::{Context, Result, ensure};
use libloading::Library;

use crate::bench::{NAME, open};
use crate::verilator::{Toolchain, files};
use crate::{Design, Model, Port, UnsetBits, shim};

/// As in Quartus, a `.v` file is not SystemVerilog and delays count for nothing. The shim's times are in ns.
const FLAGS: &str = "+1364-2005ext+v --no-timing --timescale-override 1ns/1ns -Wno-LITENDIAN";

/// A small design compiles in a second or two even so, and runs a twentieth faster than at `-O1`.
const OPTIMISE: &[&str] = &["-O2", "-fno-semantic-interposition"];

/// What to compile.
pub struct Sources<'a> {
    /// Their folders are also searched for included files and for modules.
    pub files: &'a [PathBuf],
    /// The top module, if it is known.
    pub top: Option<&'a str>,
    /// Whether an input is a clock.
    pub is_clock: fn(&str) -> bool,
    /// Whether an input is all ones at power-on.
    pub starts_high: fn(&str) -> bool,
}

/// A compiled design.
#[derive(Clone)]
pub struct Foreign {
    design: &'static Design,
    library: &'static Library,
    /// Each port, and the index of its lowest bit.
    pub ports: Vec<(Port<'static>, u32)>,
}

impl Sources<'_> {
    /// Compiles them, with Verilator's messages going straight to standard error. The cache keeps
    /// only the last result for each list of files.
    pub fn compile(&self, toolchain: &Toolchain) -> Result<Foreign> {
        let paths = Vec::from_iter(self.files.iter().map(|file| std::path::absolute(file).ok()));
        let slot =
            toolchain.cache.join(format!("foreign-{:016x}", hash((paths, toolchain.shim("")))));
        fs::create_dir_all(&slot).with_context(|| format!("cannot make {}", slot.display()))?;
        let lock = fs::File::create(slot.join("lock"))?;
        lock.lock()?;
        let work = slot.join("work");
        fs::remove_dir_all(&work).ok();
        thread::scope(|scope| {
            let runtime =
                scope.spawn(|| toolchain.runtime_with(&["-DVL_USER_FATAL", "-DVL_USER_FINISH"]));
            let ports = self.verilate(toolchain, &work)?;
            let texts =
                [files(&work, "cpp")?, files(&work, "h")?].concat().into_iter().map(fs::read);
            let key =
                hash((&toolchain.fingerprint, OPTIMISE, texts.collect::<io::Result<Vec<_>>>()?));
            let library = slot.join(format!("{key:016x}.so"));
            if !library.exists() {
                files(&slot, "so")?.into_iter().try_for_each(fs::remove_file)?;
                let bytes = self.files.iter().flat_map(fs::metadata).map(|it| it.len() as usize);
                toolchain.compile_design(&work, NAME, bytes.sum(), OPTIMISE)?;
                let objects = [files(&work, "o")?, runtime.join().expect("a job panicked")?];
                toolchain.link(&objects.concat(), &work.join("library"))?;
                fs::rename(work.join("library"), &library)?;
            }
            fs::remove_dir_all(&work)?;
            let (design, library) = open(&library, ports.iter().map(|port| port.0).collect())?;
            Ok(Foreign { design, library, ports })
        })
    }

    /// Writes the C++ into `folder`, and gives the ports.
    fn verilate(&self, toolchain: &Toolchain, folder: &Path) -> Result<Vec<(Port<'static>, u32)>> {
        let mut verilator = toolchain.verilator(folder);
        verilator.args(FLAGS.split(' ')).arg("--prefix").arg(format!("V{NAME}"));
        verilator.args(self.top.iter().flat_map(|top| ["--top-module", top]));
        for folder in self.files.iter().filter_map(|file| file.parent()).filter(|it| *it != "") {
            verilator.arg("-y").arg(folder);
        }
        let status = verilator.args(self.files).stdout(io::stderr()).status();
        ensure!(status.context("cannot run verilator")?.success(), "the Verilog did not compile");

        let header = fs::read_to_string(folder.join(format!("V{NAME}.h")))?.leak();
        let ports: Vec<_> = header.lines().filter_map(port).collect();
        let inputs = |is_wanted: fn(&str) -> bool| {
            let inputs = ports.iter().filter(|(port, _)| port.is_input && port.width <= 64);
            Vec::from_iter(inputs.map(|(port, _)| port.name).filter(|name| is_wanted(name)))
        };
        let all = Vec::from_iter(ports.iter().map(|port| port.0));
        let text = shim::cpp(NAME, &all, &inputs(self.is_clock), &inputs(self.starts_high));
        fs::write(folder.join("shim.cpp"), toolchain.shim(&format!("#define FOREIGN\n{text}")))?;
        Ok(ports)
    }
}

/// Reads a line of Verilator's header such as `VL_IN8(&KEY,3,0);`.
fn port(line: &str) -> Option<(Port<'_>, u32)> {
    let (kind, rest) = line.trim().strip_prefix("VL_")?.split_once("(&")?;
    let mut words = rest.split([',', ')']);
    let name = words.next()?;
    let [high, low] = [words.next()?.parse::<u32>().ok()?, words.next()?.parse().ok()?];
    Some((Port { name, width: high - low + 1, is_input: kind.starts_with("IN") }, low))
}

fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Foreign {
    /// A model of it, with its unset bits 0 as on the chip.
    pub fn power_on(&self) -> Model {
        Model::starting_from(self.design, UnsetBits::Zeros)
    }

    /// Why a model of it has stopped, if it has: a `$finish`, or logic that never settles.
    pub fn stop(&self, model: &Model) -> Option<String> {
        type Stop = unsafe extern "C" fn(*mut c_void) -> *const c_char;
        // SAFETY: the shim gives it this signature, and returns a C string that the model owns.
        let why = unsafe { CStr::from_ptr(self.entry::<Stop>("stop").ok()?(model.top)) };
        (!why.is_empty()).then(|| why.to_string_lossy().into_owned())
    }

    /// Writes every signal of a model of it to a VCD file from now on, or with no file stops that.
    pub fn trace(&self, model: &mut Model, file: Option<&Path>) -> Result<()> {
        type Trace = unsafe extern "C" fn(*mut c_void, *const c_char);
        let path = file.map(|it| CString::new(it.as_os_str().as_encoded_bytes())).transpose()?;
        // SAFETY: the shim of a traced design gives it this signature.
        unsafe {
            self.entry::<Trace>("trace")?(
                model.top,
                path.as_ref().map_or(ptr::null(), |it| it.as_ptr()),
            )
        };
        Ok(())
    }

    /// # Safety
    ///
    /// `F` must be the type of that function of the shim.
    unsafe fn entry<F: Copy>(&self, name: &str) -> Result<F> {
        // SAFETY: the caller's.
        Ok(*unsafe { self.library.get(format!("{NAME}_{name}").as_bytes()) }?)
    }
}
