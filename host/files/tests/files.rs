//! What a write may and may not touch.

use std::{fs, io::ErrorKind};

use gomoku_files::{Journal, Lock, is_same_file, replace};

#[test]
fn a_folder_has_one_holder_at_a_time() {
    let scratch = tempfile::tempdir().unwrap();
    let folder = scratch.path().join("new/run");
    let first = Lock::folder(&folder).unwrap();
    let error = Lock::folder(&folder).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::ResourceBusy);
    assert!(error.to_string().contains("in use"));
    drop(first);
    Lock::folder(&folder).unwrap();
}

#[test]
fn another_link_to_the_older_file_keeps_its_content() {
    let scratch = tempfile::tempdir().unwrap();
    let [kept, replaced, begun] = ["a", "b", "c"].map(|name| scratch.path().join(name));
    fs::write(&kept, "old").unwrap();
    for link in [&replaced, &begun] {
        fs::hard_link(&kept, link).unwrap();
        assert!(is_same_file(&kept, link));
    }
    replace(&replaced, "new").unwrap();
    Journal::create(&begun).unwrap().add("one ").unwrap();
    Journal::open(&begun).unwrap().add("two").unwrap();
    let contents = [kept, replaced, begun].map(|path| fs::read_to_string(path).unwrap());
    assert_eq!(contents, ["old", "new", "one two"]);
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_symbolic_link_and_its_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let scratch = tempfile::tempdir().unwrap();
    let [file, link] = ["file", "link"].map(|name| scratch.path().join(name));
    fs::write(&file, "old").unwrap();
    fs::set_permissions(&file, PermissionsExt::from_mode(0o600)).unwrap();
    symlink(&file, &link).unwrap();
    replace(&link, "new").unwrap();
    assert!(link.is_symlink());
    assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
    fs::set_permissions(&file, PermissionsExt::from_mode(0o400)).unwrap();
    assert_eq!(replace(&link, "newer").unwrap_err().kind(), ErrorKind::PermissionDenied);
    assert_eq!(fs::read_to_string(&file).unwrap(), "new");
}
