//! `gomoku book`, and what other commands and the console put in the book.

use std::fs;

use serde_json::{Value, json};

use crate::Sandbox;

const PREPARED: &str =
    "(;SZ[15]RU[renju];B[hh];W[ig];B[ii];W[gg];B[hi]C[my line]LB[gi:甲](;W[gi])(;W[ji]))";
/// Its position by another order of moves, upside down.
const TRANSPOSED: &str = "gomoku book show h9g7i9i7h8 --rule renju";

/// The values of `key` in the moves that `command` prints.
fn each(sandbox: &Sandbox, command: &str, key: &str) -> Value {
    sandbox.json(command)["moves"].as_array().unwrap().iter().map(|it| it[key].clone()).collect()
}

#[test]
fn what_is_added_is_found_exported_and_added_again() {
    let (sandbox, other) = (Sandbox::new(), Sandbox::new());
    sandbox.write("club/prepared.sgf", PREPARED);
    sandbox.write("club/games.sgf", "(;RE[B+R];B[aa];W[ba])(;RE[W+R];B[oo];W[on])(;SZ[25])");
    sandbox.write("club/letter.txt", "Dear all");
    let (added, notes) = sandbox.run("gomoku book add club");
    assert_eq!(added, "added 11 moves and 2 games\n");
    assert!(
        notes.contains("game 3: the board is 25x25") && notes.contains("letter.txt"),
        "{notes}"
    );
    sandbox.run(
        "gomoku book add club/games.sgf && gomoku book export all.sgf && gomoku book add all.sgf",
    );
    other.run(&format!("gomoku book add {}", sandbox.path("all.sgf").display()));
    for sandbox in [sandbox, other] {
        assert_eq!(sandbox.json(TRANSPOSED)["comment"], "my line");
        assert_eq!(each(&sandbox, TRANSPOSED, "move"), json!(["g9", "j9"]));
        assert_eq!(each(&sandbox, TRANSPOSED, "label"), json!(["甲", ""]));
        assert_eq!(sandbox.json("gomoku book show h9g7i9i7h8")["moves"], json!([]));
        let corner = sandbox.json("gomoku book show a1")["moves"][0].take();
        assert_eq!(["games", "wins", "losses"].map(|key| corner[key].clone()), [2, 1, 1]);
        assert_eq!(
            (&corner["score"], corner["twins"].as_array().unwrap().len()),
            (&Value::Null, 1)
        );
    }
}

#[test]
fn a_game_that_was_played_here_counts_once_whatever_copies_are_added() {
    let sandbox = Sandbox::new();
    sandbox.play("--mode pvp", "a1 a3 b1 b3 c1 c3 d1 d3 e1");
    sandbox.run("gomoku book export all.sgf && gomoku book add all.sgf home/games");
    assert_eq!(each(&sandbox, "gomoku book show o15m15", "wins"), json!([1]));
    assert!(sandbox.read("all.sgf").contains(";B[eo]"));
}

#[test]
fn a_kept_proof_is_a_loss_for_the_move_before_it() {
    let sandbox = Sandbox::new();
    sandbox.run("gomoku analyse h8a1i8a3j8a5 --lines 1 --nodes 999 --keep");
    assert_eq!(each(&sandbox, "gomoku book show h8a1i8a3j8a5", "plies_to_end"), json!([3]));
    assert_eq!(each(&sandbox, "gomoku book show h8a1i8a3j8", "score"), json!([-7996]));
}

#[test]
fn a_book_is_left_as_it_is_by_whatever_fails() {
    let sandbox = Sandbox::new();
    sandbox.write("prepared.sgf", PREPARED);
    sandbox.write("bad.sgf", "(;SZ[25])");
    assert!(sandbox.fail("gomoku book export all.sgf").contains("the book is empty"));
    assert!(sandbox.fail("gomoku book add prepared.sgf bad.sgf").contains("nothing is added"));
    assert_eq!(sandbox.json(TRANSPOSED)["comment"], "");
    sandbox.run("gomoku book add prepared.sgf");
    let library = sandbox.path("home/book/library.book");
    assert!(sandbox.fail("gomoku book export home/book/library.book").contains("saves"));
    assert!(sandbox.fail("ulimit -f 0; gomoku book add h8").contains("cannot write"));
    let lock = gomoku_files::Lock::folder(&sandbox.path("home")).unwrap();
    assert!(sandbox.fail("gomoku book add h8").contains("in use"));
    assert_eq!(sandbox.json(TRANSPOSED)["comment"], "my line");
    drop(lock);
    let mut bytes = fs::read(&library).unwrap();
    for (at, cause) in [(40, "library.book: it is damaged"), (7, "format version 3")] {
        bytes[at] ^= 2;
        fs::write(&library, &bytes).unwrap();
        assert!(
            sandbox.fail(TRANSPOSED).contains(cause)
                && sandbox.fail("gomoku book add h8").contains(cause)
        );
        assert_eq!(fs::read(&library).unwrap(), bytes);
    }
}
