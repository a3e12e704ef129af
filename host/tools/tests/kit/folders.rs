//! Exports into folders that hold a person's work, or another export's.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::script;

const VIDEO: &str = "quartus --project-only --design video";

/// Runs an export, and gives what it said if it refused.
fn export(words: &str, folder: &Path) -> Result<(), String> {
    let output = script(words).arg(folder).output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

fn edit(file: &Path, change: impl Fn(String) -> String) -> String {
    let text = change(fs::read_to_string(file).unwrap());
    fs::write(file, &text).unwrap();
    text
}

#[test]
fn an_edited_project_is_left_as_it_is() {
    let folder = tempdir().unwrap();
    export(VIDEO, folder.path()).unwrap();
    let files = ["gomoku.qsf", "gomoku_de1_soc.v"].map(|name| folder.path().join(name));
    let edited = [
        edit(&files[0], |text| text + "set_global_assignment -name VERILOG_FILE mine.v\n"),
        edit(&files[1], |text| text + "// Mine.\n"),
    ];
    let said = export(VIDEO, folder.path()).unwrap_err();
    for part in ["gomoku.qsf has been changed", "gomoku_de1_soc.v has been changed", "user.qsf"] {
        assert!(said.contains(part), "{said}");
    }
    assert_eq!(files.map(|file| fs::read_to_string(file).unwrap()), edited);
}

#[test]
fn a_project_is_updated_after_quartus_has_rewritten_it_and_keeps_the_users_assignments() {
    let folder = tempdir().unwrap();
    let path = |name| folder.path().join(name);
    export("quartus --project-only", folder.path()).unwrap();
    let own = edit(&path("user.qsf"), |text| text + "set_global_assignment -name SEED 7\n");
    let project = edit(&path("gomoku.qpf"), |text| format!("QUARTUS_VERSION = \"21.1\"\r\n{text}"));
    let settings = edit(&path("gomoku.qsf"), |text| {
        let added = "set_parameter -name ACCELERATOR_MHZ 60\nset_global_assignment -name SEED 2\n\
            set_instance_assignment -name PARTITION_HIERARCHY root_partition -to | -section_id Top\n\
            set_global_assignment -name LAST_QUARTUS_VERSION \"21.1.0 Lite Edition\"";
        let text = text.replace("output_files", "\"output_files\"");
        format!("# Copyright\n{text}{added}").replace('\n', "\r\n")
    });
    assert!(settings.contains("\nsource user.qsf\r"));
    export("quartus --project-only --mhz 50", folder.path()).unwrap();
    let read = |name| fs::read_to_string(path(name)).unwrap();
    assert!(read("build.tcl").contains("set rates {50}"));
    assert_eq!(["user.qsf", "gomoku.qpf", "gomoku.qsf"].map(read), [own, project, settings]);
}

#[test]
fn exports_share_a_folder_unless_one_name_would_have_two_meanings() {
    let folder = tempdir().unwrap();
    for words in ["verilog", "quartus --project-only", "ip", "verilog"] {
        export(words, folder.path()).unwrap();
    }
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert!(read("gomoku.qsf").contains("VERILOG_FILE gomoku_pll_core.v"));
    let has_two_clocks = |name| read(name).contains("pll_clock_0");
    assert_eq!(["gomoku_core.v", "gomoku_pll_core.v"].map(has_two_clocks), [false, true]);
    for (words, cause) in [
        ("verilog --part accelerator", "gomoku_accelerator.v is part of the component"),
        (VIDEO, "gomoku.qsf is part of the full project"),
    ] {
        let said = export(words, folder.path()).unwrap_err();
        assert!(said.contains(cause), "{said}");
    }
    assert!(read("gomoku_accelerator.v").contains("avs_"));
}
