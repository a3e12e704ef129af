//! `export DESCRIPTION FROM TO`: exports the files of the folder FROM into TO, for the scripts.

use std::path::Path;
use std::process::ExitCode;
use std::{env, fs, io};

use gomoku_files::{Generated, export};
use walkdir::WalkDir;

fn copy(description: &str, from: &Path, to: &Path) -> io::Result<()> {
    let mut files = Vec::new();
    for entry in WalkDir::new(from).sort_by_file_name() {
        let path = entry?.into_path();
        if path.is_file() {
            let name = path.strip_prefix(from).map_err(io::Error::other)?.to_string_lossy();
            let permissions = Some(path.metadata()?.permissions());
            files.push(Generated {
                permissions,
                ..Generated::new(name, fs::read(&path)?, description)
            });
        }
    }
    export(to, files, "")
}

fn main() -> ExitCode {
    let result = match &env::args_os().skip(1).collect::<Vec<_>>()[..] {
        [description, from, to] => copy(&description.to_string_lossy(), from.as_ref(), to.as_ref()),
        _ => Err(io::Error::other("usage: export DESCRIPTION FROM TO")),
    };
    result
        .map_err(|error| eprintln!("export: {error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
