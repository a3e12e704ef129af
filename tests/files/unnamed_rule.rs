//! Game files that do not name their rule.

use crate::Sandbox;

/// White ignores a1, where black has a double four.
const FORK: &str = "(;SZ[15]AB[co][do][eo][am][al][ak]AW[fo][aj][hh][ja][oo];W[oa])";

#[test]
fn an_answer_that_depends_on_the_rule_says_so() {
    let sandbox = Sandbox::new();
    sandbox.write("fork.sgf", FORK);
    sandbox.write("quiet.sgf", "(;SZ[15];B[hh];W[ig])");
    for command in ["review --nodes 2000", "best --nodes 2000", "solve", "show"] {
        let said = |rest| sandbox.run(&format!("gomoku {command} {rest}")).1;
        assert!(said("fork.sgf").contains("--rule renju"), "{command}");
        assert_eq!(said("fork.sgf --rule freestyle") + &said("quiet.sgf"), "", "{command}");
    }
}

#[test]
fn a_copy_names_the_rule_only_if_somebody_did() {
    let sandbox = Sandbox::new();
    sandbox.write("fork.sgf", FORK.replace("SZ[15]", "SZ[15]RE[B+R]"));
    for (to, named) in [("sgf", "RU[freestyle]"), ("psq", ",freestyle")] {
        sandbox.run(&format!("gomoku convert fork.sgf copy.{to}"));
        assert!(!sandbox.read(&format!("copy.{to}")).contains("freestyle"));
        assert!(sandbox.run(&format!("gomoku show copy.{to}")).1.contains("--rule renju"));
        assert_eq!(sandbox.json(&format!("gomoku show copy.{to}"))["result"], "black");
        let chosen = sandbox.run(&format!("gomoku convert fork.sgf - --to {to} --rule freestyle"));
        assert!(chosen.0.contains(named));
    }
}

#[test]
fn a_guess_stays_a_guess_in_a_copy() {
    let sandbox = Sandbox::new();
    sandbox.write("a.sgf", "(;RU[Swap2];B[hh])");
    sandbox.run("gomoku convert a.sgf b.sgf");
    assert!(!sandbox.read("b.sgf").contains("RU[standard]"));
    assert!(sandbox.run("gomoku show b.sgf").1.contains("read as standard"));
    let named = sandbox.run("gomoku convert b.sgf - --to sgf --rule renju").0;
    assert!(named.contains("RU[renju]") && !named.contains("standard"), "{named}");
}
