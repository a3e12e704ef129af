//! `gomoku solve`.

use serde_json::json;

use crate::Sandbox;

#[test]
fn a_win_says_whether_it_is_the_shortest_and_none_what_is_ruled_out() {
    let sandbox = Sandbox::new();
    let solve = |rest| sandbox.json(&format!("gomoku solve {rest}"));
    let forks = "c3d3e4e5c12d12e11e10m4/m5m6m7m8/b";
    let win = solve(forks);
    assert_eq!(
        [&win["outcome"], &win["moves"], &win["shortest"]],
        [&json!("win"), &json!(4), &json!(true)]
    );
    assert_eq!(win["line"].as_array().unwrap().len(), 7);
    for (rest, mode) in
        [("h8i9 --vcf", "vcf"), ("h8i9 --nodes 30000", "vct"), ("b2 --size 3 --win 3", "any")]
    {
        let none = solve(rest);
        assert_eq!(
            [&none["outcome"], &none["ruled_out"], &none["shortest"]],
            [&json!("none"), &json!(mode), &json!(false)]
        );
    }
    assert!(
        sandbox.run("gomoku solve h8i9 --nodes 30000").0.contains("neither found nor ruled out")
    );
    assert_eq!(
        sandbox.run(&format!("gomoku solve {forks} --depth 5")).0,
        "black has no win in 3 moves or fewer\n"
    );
}

#[test]
fn all_answers_each_position_of_a_file_in_order() {
    let sandbox = Sandbox::new();
    sandbox.write("set.txt", "h8i8j8/a1o1/b\nh8/i9/b\nh8i8j8k8l8/a1/w\n");
    let all = sandbox.json("gomoku solve set.txt --all --nodes 30000")["games"].take();
    let outcomes =
        Vec::from_iter(all.as_array().unwrap().iter().map(|it| it["outcome"].as_str().unwrap()));
    assert_eq!(outcomes, ["win", "none", "unknown"]);
    assert!(all[2]["game"] == 3 && all[2]["error"].as_str().unwrap().contains("over"));
    assert!(
        sandbox.run("gomoku solve set.txt --all --vcf").0.ends_with("1 win, 1 none, 1 unknown\n")
    );
}
