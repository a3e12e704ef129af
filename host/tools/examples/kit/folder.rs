//! Puts an export's files in their folder, and says who may change each.
//!
//! `.gomoku-export`, in the folder, has each file's checksum and meaning, and an export replaces only
//! files that still have both. Line ends do not count. In `gomoku.qsf`, comments, the seed and what a
//! compilation adds are kept, and any other assignment is an edit. `gomoku.qpf` and `user.qsf` are
//! written once.
//!
//! The component and `--part accelerator` are two modules of one name, so they need two folders, as do
//! the two projects. Beside a `gomoku_core.v` from `scripts/verilog`, a project's core, which has two
//! clocks, is `gomoku_pll_core.v`.

use std::io;
use std::path::Path;

use anyhow::{Result, anyhow};
use gomoku_files::{Generated, Owner, export, exported_as};

use crate::Files;
use crate::part::Part;
use crate::project::Design;

/// The manifest for folders from the first release, which wrote none.
const FALLBACK_MANIFEST: &str = include_str!("unlisted.tsv");

const OWN_ASSIGNMENTS: &str = "\
# Your own assignments. gomoku.qsf reads this file after its own, and no export changes it. For example:
#
# set_global_assignment -name VERILOG_FILE my_top.v
# set_global_assignment -name TOP_LEVEL_ENTITY my_top
#
# In the full design, this puts an Avalon-MM slave on the spare page:
#
# set_global_assignment -name VERILOG_FILE gomoku_avalon_scorer.v
# set_global_assignment -name VERILOG_MACRO \"SPARE_PAGE=gomoku_avalon_scorer\"
";

/// The prefixes of the assignments that Quartus and `build.tcl` add to `gomoku.qsf`.
const ADDED_BY_A_BUILD: [&str; 11] = [
    "ACCELERATOR_MHZ",
    "ERROR_CHECK_FREQUENCY_DIVISOR",
    "LAST_QUARTUS_VERSION",
    "MAX_CORE_JUNCTION_TEMP",
    "MIN_CORE_JUNCTION_TEMP",
    "ORIGINAL_QUARTUS_VERSION",
    "PARTITION_",
    "POWER_BOARD_THERMAL_MODEL",
    "POWER_PRESET_COOLING_SOLUTION",
    "PROJECT_CREATION_TIME_DATE",
    "SEED",
];

/// Writes `files`, which all have one `description`.
pub fn write(folder: &Path, description: &str, files: Files) -> Result<()> {
    let files = files.into_iter().map(|(name, text)| generated(name, text, description));
    Ok(export(folder, files.collect(), FALLBACK_MANIFEST)?)
}

/// Writes a Quartus project, with a file for the user's own assignments.
pub fn write_project(folder: &Path, design: Design, files: Files) -> Result<()> {
    const CORE: &str = "gomoku_core.v";
    // The project's core has a second clock, so it takes another name if the plain core is there.
    let is_taken = exported_as(folder, CORE) == Some(Part::Core.description(false));
    let core = if is_taken { "gomoku_pll_core.v" } else { CORE };
    let description = match design {
        Design::Full => "part of the full project",
        Design::Video => "part of the video project",
    };
    let own = ("user.qsf".into(), OWN_ASSIGNMENTS.into());
    let files = files.into_iter().chain([own]).map(|(name, text)| match name.as_str() {
        CORE => Generated::new(core, text, &Part::Core.description(true)),
        "gomoku_game.v" => Generated::new(name, text, &Part::Game.description(false)),
        "gomoku.qsf" => {
            let text =
                text.replace(CORE, core) + "\n# Put your own assignments there.\nsource user.qsf\n";
            generated(name, text, description)
        }
        _ => generated(name, text, description),
    });
    export(folder, files.collect(), FALLBACK_MANIFEST).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => anyhow!(
            "{error}\nAssignments of your own, such as another file or top level, belong in user.qsf."
        ),
        _ => error.into(),
    })
}

/// A file, with the owner that its name calls for.
pub fn generated(name: String, text: String, description: &str) -> Generated {
    let mut file = Generated::new(&name, text, description);
    match name.trim_start_matches("quartus/") {
        // The folder may well have a README of its own.
        "README.md" => {
            file.names.extend(["README-gomoku.md", "README-gomoku-2.md"].map(String::from))
        }
        "gomoku.qsf" => file.owner = Owner::Shared(assignment),
        // Quartus adds its version and the date to the project's file, and lists revisions there.
        "gomoku.qpf" | "user.qsf" => file.owner = Owner::User,
        _ => {}
    }
    file
}

/// A line of a `.qsf` without what Quartus may change as it writes it again: quotes, case and spaces.
fn assignment(line: &str) -> Option<String> {
    let line = line.replace('"', "").to_uppercase();
    let words: Vec<_> = line.split_whitespace().collect();
    let is_added = |pair: &[&str]| {
        pair[0] == "-NAME" && ADDED_BY_A_BUILD.iter().any(|name| pair[1].starts_with(name))
    };
    (!words.first()?.starts_with('#') && !words.windows(2).any(is_added)).then(|| words.join(" "))
}
