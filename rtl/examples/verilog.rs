//! Writes `gomoku_core.v` into the folder given. `scripts/verilog` runs this.

use std::{env, fs, path::PathBuf};

use anyhow::{Context, Result, bail};
use gomoku_rtl::{Core, PllCore, verilog, with_room};

fn main() -> Result<()> {
    let (folder, text) = match &Vec::from_iter(env::args_os().skip(1))[..] {
        [folder] => (PathBuf::from(folder), with_room(|| verilog("gomoku_core", Core::default()))),
        [option, folder] if option == "--pll" => {
            (folder.into(), with_room(|| verilog("gomoku_core", PllCore::default())))
        }
        _ => bail!("usage: scripts/verilog [--pll] DIR"),
    };
    let path = folder.join("gomoku_core.v");
    let written = fs::create_dir_all(&folder).and_then(|()| fs::write(&path, text));
    written.with_context(|| format!("cannot write {}", path.display()))
}
