//! Self-play into shards, and networks fitted to them.

use std::fs;
use std::path::Path;

use gomoku_engine::{Engine, Game, Limits, Rule, Rules, Score, Settings, Stone, Weights};
use gomoku_train::{Fit, SelfPlay, read_weights};
use tempfile::tempdir;

fn job(rule: Rule, games: u64) -> SelfPlay {
    let weights = Weights::shipped_table(Rules::new(rule, 9, 5).unwrap());
    SelfPlay { weights, games, nodes: 60, seed: 3 }
}

fn fit(rule: Rule, shards: &Path) -> Fit {
    let start = Weights::zero(job(rule, 0).weights.rules());
    Fit {
        start,
        shards: vec![shards.to_owned()],
        any_rule: false,
        epochs: 1,
        pace: 1.0,
        keeps_policy: false,
        seed: 0,
    }
}

fn contents(folder: &Path) -> Vec<Vec<u8>> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| fs::read(path).unwrap()).collect()
}

#[test]
fn a_job_that_is_resumed_or_extended_writes_the_same_shards() {
    let (whole, pieced) = (tempdir().unwrap(), tempdir().unwrap());
    let positions = job(Rule::Freestyle, 230).run(whole.path(), &|_| ()).unwrap();
    job(Rule::Freestyle, 210).run(pieced.path(), &|_| ()).unwrap();
    assert_eq!(job(Rule::Freestyle, 230).run(pieced.path(), &|_| ()).unwrap(), positions);
    assert_eq!(contents(whole.path()).len(), 2);
    assert_eq!(contents(whole.path()), contents(pieced.path()));

    let other = SelfPlay { nodes: 61, ..job(Rule::Freestyle, 230) }.run(whole.path(), &|_| ());
    assert!(other.unwrap_err().to_string().contains("other weights or nodes"));
    assert_eq!(contents(whole.path()), contents(pieced.path()));
}

#[test]
fn a_fit_is_reproducible_and_learns_the_game_for_both_colours() {
    let folder = tempdir().unwrap();
    let [shards, first, second] = ["shards", "a", "b"].map(|name| folder.path().join(name));
    job(Rule::Renju, 400).run(&shards, &|_| ()).unwrap();
    let fitted = fit(Rule::Renju, &shards).run(&first, &|_| ()).unwrap();
    assert_eq!(fit(Rule::Renju, &shards).run(&second, &|_| ()).unwrap().weights, fitted.weights);
    assert_eq!(read_weights(&first.join("best.weights")).unwrap(), fitted.weights);
    assert_ne!(fitted.weights.network(Stone::Black), fitted.weights.network(Stone::White));
    // Choosing blindly among some fifty points would cost 3.9.
    assert!(fitted.policy_loss.unwrap() < 2.5, "{:?}", fitted.policy_loss);

    let rules = fitted.weights.rules();
    let mut engine = Engine::new(Settings { weights: Some(fitted.weights), ..Settings::default() });
    let mut score = |position| {
        let limits = Limits::depth(1);
        engine.best(&Game::parse(rules, position).unwrap(), limits).unwrap().score
    };
    // One side has three stones together in the middle, and the other has them in the corners.
    for (ahead, behind) in [("e5a1d5a9e4i1", "a1e5a9d5i1e4"), ("a1e5a9d5i1e4i9", "e5a1d5a9e4i1i9")]
    {
        assert!(score(ahead) > Score(200) && score(behind) < score(ahead), "{ahead}");
    }
}

#[test]
fn a_fit_can_leave_the_move_scores_alone() {
    let folder = tempdir().unwrap();
    let [shards, out] = ["shards", "out"].map(|name| folder.path().join(name));
    job(Rule::Caro, 10).run(&shards, &|_| ()).unwrap();
    let start = Weights::shipped_network(job(Rule::Caro, 0).weights.rules());
    let fit = Fit { start: start.clone(), keeps_policy: true, ..fit(Rule::Caro, &shards) };
    let fitted = fit.run(&out, &|_| ()).unwrap().weights;
    let policy = |weights: &Weights| {
        let orders = weights.table(Stone::Black).shapes.map(|it| (it.attack, it.defence));
        (orders, weights.network(Stone::Black).unwrap().vicinities)
    };
    assert!(policy(&fitted) == policy(&start) && fitted != start);
}

#[test]
fn a_fit_names_what_is_wrong_with_its_shards() {
    let folder = tempdir().unwrap();
    let [shards, out] = ["shards", "out"].map(|name| folder.path().join(name));
    let refusal = |rule| format!("{:#}", fit(rule, &shards).run(&out, &|_| ()).unwrap_err());
    assert!(refusal(Rule::Caro).contains("shards"));
    fs::create_dir(&shards).unwrap();
    assert!(refusal(Rule::Caro).contains("no games"));
    job(Rule::Standard, 2).run(&shards, &|_| ()).unwrap();
    assert!(refusal(Rule::Caro).contains("its games are standard"));

    let path = fs::read_dir(&shards).unwrap().next().unwrap().unwrap().path();
    let text = fs::read_to_string(&path).unwrap();
    for (damaged, cause) in [
        (text[..text.len() / 2].to_owned(), "EOF"),
        (text.replace(r#""format":1"#, r#""format":2"#), "has format 2"),
        (text.replace(r#""size":9"#, r#""size":5"#), "off the 5x5 board"),
        (text.replacen(r#""moves":""#, r#""moves":"pass,"#, 1), "a diagram or a pass"),
        (text.replacen(r#""moves":""#, r#""moves":"//w/"#, 1), "a diagram or a pass"),
        (text.replacen(r#""scores":["#, r#""scores":[1,"#, 1), "do not match"),
        (
            text.replacen(r#""choices":""#, r#""choices":"z99"#, 1).replacen(
                r#""scores":["#,
                r#""scores":[1,"#,
                1,
            ),
            "off the board",
        ),
    ] {
        fs::write(&path, damaged).unwrap();
        let message = refusal(Rule::Standard);
        assert!(message.contains(cause) && message.contains(".shard"), "{message}");
    }
}
