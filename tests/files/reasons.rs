//! A review's explanations, of one game and of many, and game files in the console.

use serde_json::json;

use crate::Sandbox;

#[test]
fn each_kind_of_fault_gets_its_sentence_and_a_line_that_wins() {
    let sandbox = Sandbox::new();
    for (diagram, played, sentence) in [
        ("a1b1c1d1/h8h9h10/w", "o15", "It left a four: black makes a five at e1."),
        ("h8i8j8/a1o1/w", "o15", "It left an open three: black makes an open four at "),
        ("h8i8j8k10k11/g8i9j10i7h10/w", "o15", "It allowed a four-three at k8."),
        ("a1b1c1d1/h8h9/b", "o15", "It missed a five at e1."),
        ("a1b1c1e3e4e5/h8h9e6i9/b", "o15", "It missed a double four at e1."),
    ] {
        let verdict =
            sandbox.json(&format!("gomoku review {diagram}/{played} --nodes 20000"))["moves"][0]
                .take();
        assert!(
            verdict["why"].as_str().is_some_and(|why| why.starts_with(sentence)),
            "{diagram}: {verdict}"
        );
        let line: String =
            verdict["line"].as_array().unwrap().iter().map(|it| it.as_str().unwrap()).collect();
        let before = if verdict["line_from"] == 1 { played } else { "" };
        assert_eq!(
            sandbox.json(&format!("gomoku show {diagram}/{before}{line}"))["result"],
            "black"
        );
    }
}

fn game(black: &str, white: &str) -> String {
    format!(
        "(;FF[4]SZ[15]PB[{black}]PW[{white}]DT[2024-04-25]AB[hh][ih][jh]AW[aa][oa]PL[W];W[oo])\n"
    )
}

#[test]
fn files_folders_and_archives_are_reviewed_and_summed_up() {
    let sandbox = Sandbox::new();
    sandbox.write("club/two.SGF", game("Ann", "Bo") + &game("Cy", "Bo"));
    sandbox.write("club/older/one.sgf", game("Bo", "Ann"));
    sandbox.write("club/notes.txt", "not a game");
    let (stdout, stderr) = sandbox.run("gomoku review club --nodes 2000");
    assert!(stdout.contains("two.SGF, game 2: Cy v Bo; 2024-04-25"), "{stdout}");
    assert!(
        stdout.ends_with("    3  left an open three, in 3 games\n") && stderr.contains("notes.txt")
    );
    let report = sandbox.json("gomoku review club/two.SGF club/older --nodes 2000 --player ann");
    assert_eq!(report["games"].as_array().unwrap().len(), 2);
    assert_eq!(
        report["summary"],
        json!([{ "mistake": "left an open three", "times": 1, "games": 1 }])
    );
    let archive = sandbox.json("gomoku review club/two.SGF --nodes 2000");
    assert_eq!(archive["moves"], archive["games"][0]["moves"]);
    assert!(sandbox.fail("gomoku review club missing.sgf").contains("missing.sgf"));
}

#[test]
fn a_dropped_file_and_a_saved_analysis_appear_in_your_games() {
    let sandbox = Sandbox::new();
    sandbox.write("home/games/final.sgf", game("Jüri", "Bo"));
    let words = "row your a y a1 start row save a start row leave a";
    let (screens, _) =
        sandbox.run(&format!("echo {words} | gomoku play --video model --nodes 2000"));
    assert!(screens.contains("Jüri v Bo") && screens.contains("2024-04-25"), "{screens}");
    assert!(screens.contains("Saved in Your games as analysis-1.sgf"));
    assert_eq!(sandbox.read("home/games/final.sgf"), game("Jüri", "Bo"));
    assert_eq!(sandbox.json("gomoku show home/games/analysis-1.sgf")["moves"], json!(["o1"]));
    assert!(sandbox.read("home/games/analysis-1.sgf").contains("W[ao]"));
}
