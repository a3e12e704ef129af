//! The user's files, and compiling them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use gomoku_bench::foreign::{Foreign, Sources};
use gomoku_bench::verilator::Toolchain;

use crate::modules::{modules, top};
use crate::{Options, pins};

/// The user's design, compiled.
#[derive(Clone)]
pub struct Compiled {
    pub name: String,
    pub design: Foreign,
    /// The ports that are declared as in `[0:6]`.
    pub ascending: BTreeSet<String>,
}

/// A folder's files with one of these endings, but for hidden ones, which are editors'.
fn listed(folder: &Path, endings: &[&str]) -> Vec<PathBuf> {
    let folder = if folder == "" { Path::new(".") } else { folder };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let has_ending =
        |path: &PathBuf| endings.iter().any(|&it| path.extension() == Some(it.as_ref()));
    Vec::from_iter(BTreeSet::from_iter(shown.map(|entry| entry.path()).filter(has_ending)))
}

fn files(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let of_path = |path: &PathBuf| {
        let files = if path.is_dir() { listed(path, &["v", "sv"]) } else { vec![path.clone()] };
        ensure!(!files.is_empty(), "{} holds no .v or .sv file", path.display());
        Ok(files)
    };
    Ok(paths.iter().map(of_path).collect::<Result<Vec<_>>>()?.concat())
}

/// This changes when a file is saved: one of those named, or one beside them that they may include.
pub fn stamp(paths: &[PathBuf]) -> Vec<(PathBuf, Option<(SystemTime, u64)>)> {
    let folders = paths.iter().filter_map(|it| if it.is_dir() { Some(&**it) } else { it.parent() });
    let beside = folders.flat_map(|folder| listed(folder, &["v", "sv", "vh", "svh", "hex", "mem"]));
    let state = |path: &Path| fs::metadata(path).and_then(|it| Ok((it.modified()?, it.len()))).ok();
    let named = paths.iter().filter(|path| !path.is_dir()).cloned();
    named.chain(beside).map(|path| (path.clone(), state(&path))).collect()
}

/// Fails at once if a path is wrong.
pub fn check(paths: &[PathBuf]) -> Result<()> {
    paths.iter().try_for_each(|path| {
        fs::metadata(path).map(drop).with_context(|| format!("cannot read {}", path.display()))
    })
}

pub fn compile(options: &Options) -> Result<Compiled> {
    let files = &files(&options.paths)?;
    let mut all = Vec::new();
    for file in files {
        let text = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
        all.extend(modules(&String::from_utf8_lossy(&text)));
    }
    let name = options.top.clone().map_or_else(|| top(&all).map(|top| top.name.clone()), Ok);
    let cache = env::var_os("GOMOKU_VERILATED").map(PathBuf::from);
    let cache = cache.or_else(|| Some(dirs::cache_dir()?.join("gomoku/verilated")));
    let toolchain =
        Toolchain::find(cache.context("there is no folder for a cache")?, options.wave.is_some())?;
    let sources = Sources {
        files,
        top: name.as_deref().ok(),
        is_clock: pins::is_clock,
        starts_high: |port| pins::board_name(port) == Some("KEY"),
    };
    // A syntax error may be why no top was found, so Verilator speaks first.
    let (design, name) = (sources.compile(&toolchain)?, name?);
    let top = all.into_iter().find(|module| module.name == name);
    Ok(Compiled { name, design, ascending: top.unwrap_or_default().ascending })
}
