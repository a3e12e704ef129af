//! Runs Verilator and the C++ compiler, on only the designs whose Verilog has changed.

use std::ffi::OsString;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};

use crate::shim;

/// `scripts/lib/web.sh` reads them too. Lint has its own test; here a warning from a newer
/// Verilator must not stop the build.
const FLAGS: &str = include_str!("flags.txt");

/// As fast a simulation as `-O2` gives, in less than half the time to compile.
const OPTIMISE: &str = "-O1";

/// Below this much Verilog, parsing Verilator's headers is most of the work, so it is done only once.
const SMALL_DESIGN_BYTES: usize = 20_000;

/// Verilator, a C++ compiler and a cache of their output.
pub struct Toolchain {
    pub(crate) cache: PathBuf,
    include: PathBuf,
    /// The program and its arguments.
    compiler: Vec<OsString>,
    /// Whether designs are compiled with VCD tracing.
    traced: bool,
    /// The versions and flags, which are part of every cache key.
    pub(crate) fingerprint: String,
}

impl Toolchain {
    /// Looks for Verilator on the `PATH`, and takes the compiler from `CXX`.
    pub fn find(cache: PathBuf, traced: bool) -> Result<Self> {
        let version = run(Command::new("verilator").arg("--version"))
            .context("Verilator 5 is needed: install it, or run scripts/cargo in place of cargo")?;
        let root = run(Command::new("verilator").args(["--getenv", "VERILATOR_ROOT"]))?;
        let include = Path::new(root.trim()).join("include");
        let command = env::var("CXX").unwrap_or("c++".into()) + " -std=c++17 -fPIC -w";
        let words = shlex::split(&command).context("CXX has an unclosed quote")?;
        let mut compiler: Vec<_> = words.into_iter().map(OsString::from).collect();
        for folder in [include.clone(), include.join("vltstd")] {
            compiler.extend(["-I".into(), folder.into()]);
        }
        let fingerprint = format!("{version} {FLAGS:?} {OPTIMISE} {compiler:?}");
        Ok(Self { cache, include, compiler, traced, fingerprint })
    }

    /// The objects of Verilator's runtime library.
    pub fn runtime(&self) -> Result<Vec<PathBuf>> {
        self.runtime_with(&[])
    }

    /// The same, compiled with these options too.
    pub(crate) fn runtime_with(&self, options: &[&str]) -> Result<Vec<PathBuf>> {
        let part = |name, files: &[&str], options: &[&str]| {
            let sources: Vec<_> = files.iter().map(|file| self.include.join(file)).collect();
            let options = [&[OPTIMISE], options].concat();
            let folder =
                self.cached(name, &options, |it| self.compile(it, name, &sources, &options))?;
            Ok(folder.join(format!("{name}.o")))
        };
        let tracing = self.traced.then(|| part("tracing", &["verilated_vcd_c.cpp"], &[]));
        [part("runtime", &["verilated.cpp", "verilated_threads.cpp"], options)]
            .into_iter()
            .chain(tracing)
            .collect()
    }

    /// The objects of module `name` and its [`shim`].
    pub fn design(&self, name: &str, verilog: &str) -> Result<Vec<PathBuf>> {
        let shim = self.shim(&shim::cpp(name, &shim::ports(name, verilog), &["clock"], &[]));
        let folder = self.cached(name, (verilog, &shim), |folder| {
            let source = folder.join(format!("{name}.v"));
            fs::write(&source, verilog)?;
            fs::write(folder.join("shim.cpp"), &shim)?;
            run(self.verilator(folder).args(["-Wno-lint", "--top-module", name]).arg(&source))?;
            self.compile_design(folder, name, verilog.len(), &[OPTIMISE])
        })?;
        files(&folder, "o")
    }

    pub(crate) fn shim(&self, text: &str) -> String {
        "#define TRACED\n".repeat(self.traced.into()) + text
    }

    /// Verilator, set to write C++ into `folder`.
    pub(crate) fn verilator(&self, folder: &Path) -> Command {
        let mut command = Command::new("verilator");
        command.args(FLAGS.split_whitespace()).arg("--Mdir").arg(folder);
        command.args(if self.traced { &["--trace", "--no-trace-params"][..] } else { &[] });
        command
    }

    /// Makes objects of the C++ in `folder`, which came from so much Verilog.
    pub(crate) fn compile_design(
        &self,
        folder: &Path,
        name: &str,
        bytes: usize,
        options: &[&str],
    ) -> Result<()> {
        // Verilator's "slow" files run once. They hold the memories' contents, which an
        // optimiser would take minutes over. Trace files are as long, and run for few cycles.
        let is_cold = |file: &PathBuf| {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            name.ends_with("__Slow.cpp") || name.contains("__Trace")
        };
        let sources = files(folder, "cpp")?;
        if bytes < SMALL_DESIGN_BYTES {
            return self.compile(folder, name, &sources, options);
        }
        let (cold, hot): (Vec<_>, Vec<_>) = sources.into_iter().partition(is_cold);
        thread::scope(|scope| {
            let cold =
                scope.spawn(|| self.compile(folder, &format!("{name}_cold"), &cold, &["-O0"]));
            self.compile(folder, &format!("{name}_hot"), &hot, options)?;
            cold.join().expect("a job panicked")
        })
    }

    pub(crate) fn link(&self, objects: &[PathBuf], library: &Path) -> Result<()> {
        run(self.compiler().args(["-shared", "-o"]).arg(library).args(objects)).map(drop)
    }

    /// A shared library of the design, with its Verilog beside it.
    pub(crate) fn library(&self, name: &str, verilog: &str) -> Result<PathBuf> {
        let (objects, file) =
            ([self.design(name, verilog)?, self.runtime()?].concat(), format!("{name}.so"));
        let folder = self.cached("library", &objects, |folder| {
            fs::write(folder.join(format!("{name}.v")), verilog)?;
            self.link(&objects, &folder.join(&file))
        })?;
        Ok(folder.join(file))
    }

    fn compiler(&self) -> Command {
        let mut command = Command::new(&self.compiler[0]);
        command.args(&self.compiler[1..]);
        command
    }

    /// The folder of objects for `source`, filled by `make` unless an earlier build left it.
    fn cached(
        &self,
        name: &str,
        source: impl Hash,
        make: impl Fn(&Path) -> Result<()>,
    ) -> Result<PathBuf> {
        let mut hasher = DefaultHasher::new();
        (&self.fingerprint, source).hash(&mut hasher);
        let folder = self.cache.join(format!("{name}-{:016x}", hasher.finish()));
        fs::create_dir_all(&folder)?;
        // Two builds may share the cache, and one may be interrupted.
        let lock = fs::File::create(folder.join("lock"))?;
        lock.lock()?;
        let done = folder.join("done");
        if !done.exists() {
            make(&folder)?;
            fs::write(done, "")?;
        }
        Ok(folder)
    }

    /// Compiles the sources as one translation unit, so that Verilator's headers are parsed once.
    fn compile(
        &self,
        folder: &Path,
        name: &str,
        sources: &[PathBuf],
        options: &[&str],
    ) -> Result<()> {
        let unit = folder.join(format!("{name}.cc"));
        let includes: String =
            sources.iter().map(|file| format!("#include \"{}\"\n", file.display())).collect();
        fs::write(&unit, includes)?;
        run(self
            .compiler()
            .args(options)
            .arg("-c")
            .arg(&unit)
            .arg("-o")
            .arg(unit.with_extension("o")))?;
        Ok(())
    }
}

pub(crate) fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
    let mut files =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    files.retain(|file| file.extension().is_some_and(|found| found == extension));
    files.sort();
    Ok(files)
}

fn run(command: &mut Command) -> Result<String> {
    let output =
        command.output().with_context(|| format!("cannot run {:?}", command.get_program()))?;
    ensure!(
        output.status.success(),
        "{command:?} failed:\n{}",
        String::from_utf8_lossy(&output.stderr)
    );
    Ok(String::from_utf8(output.stdout)?)
}
