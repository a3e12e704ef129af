//! Input at and past the stated limits, in 512 MB of address space; and output that nobody reads.

use std::process::{Command, Output, Stdio};
use std::{fs, io};

use tempfile::TempDir;

const PROGRAM: &str = env!("CARGO_BIN_EXE_gomoku");
const FILE_LIMIT: usize = (gomoku_records::MAX_FILE_MIB as usize) << 20;

fn with_memory_limit(home: &TempDir, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -v 524288 && exec "$0" "$@""#, PROGRAM]);
    command.args(arguments.split(' ')).current_dir(home).env("GOMOKU_HOME", home.path());
    command.env_remove("GOMOKU_BRIDGE").stdin(Stdio::null());
    command
}

/// Runs with `file` holding `head` and then as many of `piece` as the size limit allows.
fn on_largest(arguments: &str, head: &str, piece: &str) -> Output {
    let home = TempDir::new().unwrap();
    let text = head.to_owned() + &piece.repeat((FILE_LIMIT - head.len()) / piece.len());
    fs::write(home.path().join("file"), text).unwrap();
    with_memory_limit(&home, arguments).output().unwrap()
}

fn assert_refused(output: &Output, cause: &str) {
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(matches!(output.status.code(), Some(1 | 2)), "{}: {stderr}", output.status);
    assert!(stderr.contains(cause) && stderr.len() < 500, "{cause:?} is not in {stderr:?}");
}

#[test]
fn an_archive_that_would_treble_in_decoding_is_refused() {
    let home = TempDir::new().unwrap();
    let mut bytes = vec![0xff; (gomoku_records::MAX_ARCHIVE_MIB as usize - 1) << 20];
    bytes[..10].copy_from_slice(b"(;SZ[15]C[");
    fs::write(home.path().join("file"), bytes).unwrap();
    assert_refused(&with_memory_limit(&home, "show file").output().unwrap(), "as UTF-8");
}

#[test]
fn the_largest_files_of_nonsense_are_refused() {
    let openings = "match default default --openings file";
    for (arguments, head, piece, cause) in [
        ("show file", "", "a1", "more than 400 moves"),
        ("show file", "Piskvorky 15x15\n", "1,1\n", "more than 1000 lines"),
        ("show file", "Piskvorky ", "1 ", "expected a header"),
        ("show file", "(;)", "(;)", "over 1000000 games"),
        ("show file", "(", ";B[]", "more than 400 moves"),
        ("show file", "(;", "AB[aa:oo]", "more stones"),
        ("show file", "", "(;", "nest over 1000000 deep"),
        ("show file", "{[C5]", ";B(A,1)", "more than 400 moves"),
        ("show file", "", "{[C5]", "over 1000000 games"),
        ("show file", "", "x . o\n", "the board is 3x100"),
        ("show file", "[A \"\"]\n", "--\n", "longer than 64 KiB"),
        ("show file", "", "<a>", "nest over 32 deep"),
        ("show file", "", "<game/>", "over 1000000 games"),
        ("show file", "", "[A\"\"]\n1\n", "over 1000000 games"),
        ("show file", "", "1\n", "expected two sides"),
        ("show file", "", "-- ", "more than 400 moves"),
        (openings, "", "a1\n", "over 100000 openings"),
        (openings, "", "0,", "expected pairs of offsets"),
        ("best h8 --weights file", "", "0 ", "not a weights file"),
        ("play --script file", "", "aa", "longer than 4096 bytes"),
    ] {
        assert_refused(&on_largest(arguments, head, piece), cause);
    }
}

#[test]
fn an_archive_may_be_longer_than_other_files_but_not_endless() {
    let home = TempDir::new().unwrap();
    let game =
        format!("<game bresult=\"0\"><move>h8 i9</move><info>{}</info></game>\n", "x".repeat(999));
    let games = 2 * FILE_LIMIT / game.len();
    fs::write(home.path().join("file"), game.repeat(games)).unwrap();
    let last = with_memory_limit(&home, &format!("show file --game {games}")).output().unwrap();
    assert!(String::from_utf8_lossy(&last.stdout).contains("white wins"));
    let file = fs::File::options().write(true).open(home.path().join("file")).unwrap();
    file.set_len(1 << 32).unwrap();
    assert_refused(&with_memory_limit(&home, "show file").output().unwrap(), "limit of 128 MiB");
}

#[test]
fn a_library_of_five_million_moves_opens_or_is_refused_for_want_of_memory() {
    let home = TempDir::new().unwrap();
    // Each node is a move to h8 that has a sibling and no child.
    let nodes = [0x78, 0xc0].repeat(5_000_000);
    fs::write(home.path().join("file"), [&b"\xffRenLib\xff\x03"[..], &[0; 11], &nodes].concat())
        .unwrap();
    assert!(with_memory_limit(&home, "show file").output().unwrap().status.success());
    let mut command = Command::new("sh");
    command.args(["-c", r#"ulimit -v 150000 && exec "$0" show file"#, PROGRAM]).current_dir(&home);
    assert_refused(&command.output().unwrap(), "not enough memory");
}

#[test]
fn endless_files_and_absurd_numbers_are_refused() {
    for (arguments, cause) in [
        ("show /dev/zero", "limit of 8 MiB"),
        ("best h8 --weights /dev/zero", "limit of 8 MiB"),
        ("show .", "directory"),
        ("show no/such.psq", "No such file"),
        ("best h8 --threads 65", "--threads"),
        ("best h8 --depth 64", "--depth"),
        ("match default default --concurrency 257", "--concurrency"),
    ] {
        assert_refused(
            &with_memory_limit(&TempDir::new().unwrap(), arguments).output().unwrap(),
            cause,
        );
    }
}

#[test]
fn a_search_makes_do_with_the_memory_and_threads_that_it_can_get() {
    let home = TempDir::new().unwrap();
    let session = "INFO hash_size 2000000\nINFO thread_num 9999\nSTART 15\nTURN 7,7\n";
    let mut brain = assert_cmd::Command::from_std(with_memory_limit(&home, "brain --nodes 20000"));
    let output = brain.write_stdin(session).assert().success().get_output().stdout.clone();
    let output = String::from_utf8(output).unwrap();
    assert!(
        gomoku_protocol::wire::numbers::<2>(output.lines().last().unwrap()).is_some(),
        "{output}"
    );
}

#[test]
fn a_closed_pipe_is_no_panic() {
    let home = TempDir::new().unwrap();
    fs::write(home.path().join("two.sgf"), "(;B[hh])(;B[aa])").unwrap();
    fs::write(home.path().join("script"), "a").unwrap();
    for (arguments, status) in [
        ("show two.sgf", 0),
        ("show nonsense", 1),
        ("best h8 --nodes 9", 0),
        ("review h8 --nodes 9", 0),
        ("convert h8 - --to sgf", 0),
        ("openings --size 5", 0),
        ("completions bash", 0),
        ("train --out run --games 1 --nodes 9 --size 5", 0),
        ("match default default --games 2 --nodes 9 --size 5", 0),
        ("play --mode pvp --script script --events -", 0),
        ("--help", 0),
    ] {
        let (_, closed) = io::pipe().unwrap();
        let mut command = with_memory_limit(&home, arguments);
        command.stdout(closed.try_clone().unwrap()).stderr(closed);
        assert_eq!(command.status().unwrap().code(), Some(status), "{arguments}");
    }
}
