//! Exports into a folder that a person works in.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use gomoku_files::{Generated, MANIFEST, Owner, export};
use tempfile::tempdir;

fn files(description: &str, texts: &[(&str, &str)]) -> Vec<Generated> {
    texts.iter().map(|&(name, text)| Generated::new(name, text, description)).collect()
}

fn read(folder: &Path) -> BTreeMap<String, String> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let name = |path: &Path| path.file_name().unwrap().to_str().unwrap().into();
    paths.map(|path| (name(&path), fs::read_to_string(path).unwrap())).collect()
}

#[test]
fn untouched_files_are_updated_whatever_their_line_ends() {
    let folder = tempdir().unwrap();
    let folder = &folder.path().join("new");
    export(folder, files("one", &[("a", "1\n"), ("b\t\n", "1\n"), ("c", "1\n")]), "").unwrap();
    export(folder, files("two", &[("d", "1\n")]), "").unwrap();
    for name in ["a", MANIFEST] {
        let text = format!("\u{feff}{}", read(folder)[name].replace('\n', "\r\n"));
        fs::write(folder.join(name), text).unwrap();
    }
    fs::remove_file(folder.join("c")).unwrap();
    export(folder, files("one", &[("a", "2\n"), ("b\t\n", "2\n"), ("c", "2\n")]), "").unwrap();
    export(folder, files("two", &[("d", "2\n")]), "").unwrap();
    assert_eq!(read(folder).values().filter(|text| *text == "2\n").count(), 4);
}

#[test]
fn every_file_in_the_way_is_named_and_nothing_is_written() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    export(folder, files("a part", &[("untouched", "1"), ("edited", "1")]), "").unwrap();
    export(folder, files("a component", &[("other", "1")]), "").unwrap();
    fs::write(folder.join("edited"), "mine").unwrap();
    fs::write(folder.join("own"), "mine").unwrap();
    let before = read(folder);
    let all = ["new", "untouched", "edited", "other", "own"].map(|name| (name, "2"));
    let error = export(folder, files("a part", &all), "").unwrap_err().to_string();
    assert_eq!(read(folder), before);
    assert_eq!(
        error.lines().skip(1).collect::<Vec<_>>(),
        [
            "  edited has been changed since it was exported",
            "  other is a component, and would become a part",
            "  own is not listed as an export's, so it may be yours",
            "Move or delete these files, or choose another folder.",
        ]
    );
}

#[test]
fn with_no_manifest_only_equal_and_known_files_are_taken_over() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    export(folder, files("one", &[("a", "1"), ("b", "1")]), "").unwrap();
    let known = read(folder).remove(MANIFEST).unwrap();
    fs::write(folder.join(MANIFEST), "<<<<<<< HEAD\n\0").unwrap();
    assert!(export(folder, files("one", &[("a", "2")]), "").is_err());
    assert!(export(folder, files("two", &[("a", "2")]), &known).is_err());
    export(folder, files("one", &[("a", "2")]), &known).unwrap();
    for text in ["1", "2"] {
        export(folder, files("one", &[("b", text)]), "").unwrap();
    }
    assert_eq!([&read(folder)["a"], &read(folder)["b"]], ["2", "2"]);
}

#[test]
fn a_users_file_is_written_once_and_a_shared_one_keeps_what_others_added() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    let shared = Owner::Shared(|line| line.starts_with("set").then(|| line.replace('"', "")));
    let write = |text: &str| {
        let file = |name, owner| Generated { owner, ..Generated::new(name, text, "a project") };
        export(folder, vec![file("own", Owner::User), file("shared", shared)], "")
    };
    write("# ours\nset a\nset b\n").unwrap();
    fs::write(folder.join("shared"), "# theirs\r\n# ours\r\nset \"b\"\r\nset a").unwrap();
    write("# ours\nset c\n").unwrap();
    assert_eq!(read(folder)["own"], "# ours\nset a\nset b\n");
    assert_eq!(read(folder)["shared"], "# ours\nset c\n# theirs\n");
    fs::write(folder.join("shared"), "set c\nset mine\n").unwrap();
    assert!(write("set c\n").is_err());
}
