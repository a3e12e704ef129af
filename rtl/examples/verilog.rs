//! Writes `gomoku_core.v` into the folder given. `scripts/verilog` runs this.

use std::path::PathBuf;
use std::process::ExitCode;

use gomoku_rtl::{Core, verilog, with_room};

fn main() -> ExitCode {
    let Some(folder) = std::env::args_os().nth(1).map(PathBuf::from) else {
        eprintln!("usage: verilog DIR");
        return ExitCode::FAILURE;
    };
    let path = folder.join("gomoku_core.v");
    let text = with_room(|| verilog("gomoku_core", Core::default()));
    if let Err(error) = std::fs::create_dir_all(&folder).and_then(|()| std::fs::write(&path, text))
    {
        eprintln!("cannot write {}: {error}", path.display());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
