//! Runs Verilator and the C++ compiler, on only the designs whose Verilog has changed.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs, thread};

use anyhow::{Context, Result, ensure};

use crate::shim;

/// Lint has its own test; here a warning from a newer Verilator must not stop the build.
const FLAGS: &[&str] = &[
    "--cc",
    "-O3",
    "--x-assign",
    "fast",
    "--x-initial",
    "fast",
    "--noassert",
    "-Wno-fatal",
    "-Wno-lint",
];

/// As fast a simulation as `-O2` gives, in less than half the time to compile.
const OPTIMISE: &str = "-O1";

/// Links the designs into the crate and writes `designs.rs`.
pub fn build(designs: &[(&str, String)]) -> Result<()> {
    println!("cargo::rerun-if-env-changed=GOMOKU_VERILATED");
    let out = PathBuf::from(env::var("OUT_DIR")?);
    // OUT_DIR is target/PROFILE/build/PACKAGE/out, and all profiles can share the objects.
    let beside_profiles = out.ancestors().nth(4).unwrap_or(&out).join("verilated");
    let tools =
        &Tools::find(env::var_os("GOMOKU_VERILATED").map_or(beside_profiles, PathBuf::from))?;

    let folders = thread::scope(|scope| {
        let mut jobs = vec![scope.spawn(|| tools.runtime())];
        jobs.extend(
            designs.iter().map(|(name, verilog)| scope.spawn(|| tools.design(name, verilog))),
        );
        jobs.into_iter().map(|job| job.join().expect("a job panicked")).collect::<Result<Vec<_>>>()
    })?;
    let mut library = cc::Build::new();
    for folder in folders {
        library.objects(files(&folder, "o")?);
    }
    library.cpp(true).try_compile("verilated")?;

    for (name, verilog) in designs {
        fs::write(out.join(format!("{name}.v")), verilog)?;
    }
    let bindings: String =
        designs.iter().map(|(name, verilog)| shim::rust(name, verilog)).collect();
    Ok(fs::write(out.join("designs.rs"), bindings)?)
}

struct Tools {
    cache: PathBuf,
    include: PathBuf,
    compiler: cc::Tool,
    /// All that the objects depend on, short of their source.
    fingerprint: String,
}

impl Tools {
    fn find(cache: PathBuf) -> Result<Self> {
        let version = run(Command::new("verilator").arg("--version"))
            .context("Verilator is needed: scripts/gomoku and scripts/test install it")?;
        let root = run(Command::new("verilator").args(["--getenv", "VERILATOR_ROOT"]))?;
        let include = Path::new(root.trim()).join("include");
        let compiler = cc::Build::new()
            .cpp(true)
            .std("c++17")
            .opt_level(0)
            .debug(false)
            .force_frame_pointer(false)
            .warnings(false)
            .includes([&include, &include.join("vltstd")])
            .try_get_compiler()?;
        let fingerprint =
            format!("{version} {FLAGS:?} {OPTIMISE} {:?} {:?}", compiler.path(), compiler.args());
        Ok(Self { cache, include, compiler, fingerprint })
    }

    fn runtime(&self) -> Result<PathBuf> {
        let sources =
            ["verilated.cpp", "verilated_threads.cpp"].map(|file| self.include.join(file));
        self.cached("runtime", "", |folder| self.compile(folder, "runtime", &sources, OPTIMISE))
    }

    fn design(&self, name: &str, verilog: &str) -> Result<PathBuf> {
        let shim = shim::cpp(name, verilog);
        self.cached(name, (verilog, &shim), |folder| {
            let source = folder.join(format!("{name}.v"));
            fs::write(&source, verilog)?;
            fs::write(folder.join("shim.cpp"), &shim)?;
            run(Command::new("verilator")
                .args(FLAGS)
                .args(["--top-module", name, "--Mdir"])
                .args([folder, &source]))?;
            // What Verilator calls slow runs once. It holds the memories' contents, which an
            // optimiser would take minutes over.
            let (once, each_cycle): (Vec<_>, Vec<_>) = files(folder, "cpp")?
                .into_iter()
                .partition(|file| file.to_string_lossy().ends_with("__Slow.cpp"));
            self.compile(folder, &format!("{name}_once"), &once, "-O0")?;
            self.compile(folder, &format!("{name}_each_cycle"), &each_cycle, OPTIMISE)
        })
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

    /// Compiles the sources as one unit, so that Verilator's headers are parsed once.
    fn compile(
        &self,
        folder: &Path,
        name: &str,
        sources: &[PathBuf],
        optimise: &str,
    ) -> Result<()> {
        let unit = folder.join(format!("{name}.cc"));
        let includes: String =
            sources.iter().map(|file| format!("#include \"{}\"\n", file.display())).collect();
        fs::write(&unit, includes)?;
        run(self
            .compiler
            .to_command()
            .args([optimise, "-c"])
            .arg(&unit)
            .arg("-o")
            .arg(unit.with_extension("o")))?;
        Ok(())
    }
}

fn files(folder: &Path, extension: &str) -> Result<Vec<PathBuf>> {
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
