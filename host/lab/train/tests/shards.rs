//! Self-play into shards, and networks fitted to them.

use std::fs;
use std::path::{Path, PathBuf};

use gomoku_engine::{
    Engine, Game, LargeNetwork, LargeWeights, Limits, Rule, Rules, Score, Stone, Weights,
};
use gomoku_train::{AnyWeights, Fit, SelfPlay, Shard};
use tempfile::tempdir;

fn job(rule: Rule, games: u64) -> SelfPlay {
    let weights = AnyWeights::Small(Weights::shipped_table(Rules::new(rule, 9, 5).unwrap()));
    SelfPlay { weights, games, nodes: 60, seed: 3 }
}

fn fit(rule: Rule, shards: &Path) -> Fit {
    let start = AnyWeights::Small(Weights::zero(job(rule, 0).weights.rules()));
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

fn paths(folder: &Path) -> Vec<PathBuf> {
    Shard::find(&[folder.to_owned()]).unwrap()
}

fn contents(folder: &Path) -> Vec<Vec<u8>> {
    paths(folder).iter().map(|path| fs::read(path).unwrap()).collect()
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
fn a_second_job_with_the_same_seed_is_refused_and_counts_are_true() {
    let folder = tempdir().unwrap();
    let second = |seed| SelfPlay { seed, ..job(Rule::Freestyle, 1) }.run(folder.path(), &|_| ());
    let few = job(Rule::Freestyle, 2).run(folder.path(), &|_| {
        assert!(second(3).unwrap_err().to_string().contains("its own --seed"));
    });
    assert!(second(4).is_ok());
    let many = job(Rule::Freestyle, 8).run(folder.path(), &|_| ()).unwrap();
    let again = job(Rule::Freestyle, 2).run(folder.path(), &|_| ()).unwrap();
    assert!(again == few.unwrap() && again < many);
}

#[test]
fn a_fit_of_either_network_is_reproducible_and_learns_the_game_for_both_colours() {
    let folder = tempdir().unwrap();
    let shards = folder.path().join("shards");
    job(Rule::Renju, 400).run(&shards, &|_| ()).unwrap();
    let (small, rules) = (fit(Rule::Renju, &shards), job(Rule::Renju, 0).weights.rules());
    let start = AnyWeights::Large(LargeWeights::new(rules, |_| LargeNetwork::zero(1)));
    for (fit, name) in [(Fit { start, ..small.clone() }, "large"), (small, "small")] {
        let [first, second] = [1, 2].map(|run| folder.path().join(format!("{name}{run}")));
        let fitted = fit.run(&first, &|_| ()).unwrap();
        assert_eq!(fit.run(&second, &|_| ()).unwrap().weights, fitted.weights);
        assert_eq!(AnyWeights::read(&first.join("best.weights")).unwrap(), fitted.weights);
        assert!(match &fitted.weights {
            AnyWeights::Small(it) => it.network(Stone::Black) != it.network(Stone::White),
            AnyWeights::Large(it) => it.network(Stone::Black) != it.network(Stone::White),
        });
        // Choosing blindly among some fifty points would cost 3.9.
        assert!(fitted.policy_loss.unwrap() < 2.5, "{name}: {:?}", fitted.policy_loss);

        let mut engine = Engine::new(fitted.weights.settings());
        let mut score = |position| {
            let limits = Limits::depth(1);
            engine.best(&Game::parse(rules, position).unwrap(), limits).unwrap().score
        };
        // One side has three stones together in the middle, and the other has them in the corners.
        for (ahead, behind) in
            [("e5a1d5a9e4i1", "a1e5a9d5i1e4"), ("a1e5a9d5i1e4i9", "e5a1d5a9e4i1i9")]
        {
            assert!(score(ahead) > Score(200) && score(behind) < score(ahead), "{name}: {ahead}");
        }
    }
}

#[test]
fn a_fit_can_leave_the_policy_of_a_network_or_a_table_alone() {
    let folder = tempdir().unwrap();
    let (shards, rules) = (folder.path().join("shards"), job(Rule::Caro, 0).weights.rules());
    job(Rule::Caro, 2).run(&shards, &|_| ()).unwrap();
    let policy = |weights: &Weights| {
        let orders = weights.table(Stone::Black).shapes.map(|it| (it.attack, it.defence));
        (orders, weights.network(Stone::Black).map_or([0; _], |it| it.vicinities))
    };
    let run = |start: &Weights| {
        let (out, start) = (folder.path().join(start.checksum()), AnyWeights::Small(start.clone()));
        Fit { start, keeps_policy: true, ..fit(Rule::Caro, &shards) }.run(&out, &|_| ())
    };
    for start in [Weights::shipped_network(rules), Weights::shipped_table(rules)] {
        let fitted = run(&start).unwrap().weights.small().unwrap();
        assert!(policy(&fitted) == policy(&start) && fitted != start);
    }
    assert!(run(&Weights::zero(rules)).unwrap_err().to_string().contains("no policy to keep"));
}

#[cfg(unix)]
#[test]
fn a_fit_follows_links_and_uses_each_game_once() {
    let folder = tempdir().unwrap();
    let [shards, other, out] = ["shards", "other", "out"].map(|name| folder.path().join(name));
    job(Rule::Caro, 2).run(&shards, &|_| ()).unwrap();
    fs::copy(&paths(&shards)[0], shards.join("copy.shard")).unwrap();
    SelfPlay { seed: 4, ..job(Rule::Caro, 3) }.run(&other, &|_| ()).unwrap();
    std::os::unix::fs::symlink(&other, shards.join("link")).unwrap();
    assert_eq!(fit(Rule::Caro, &shards).run(&out, &|_| ()).unwrap().games, 5);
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

    let path = paths(&shards).remove(0);
    let text = fs::read_to_string(&path).unwrap();
    for (damaged, cause) in [
        (text[..text.len() / 2].to_owned(), "EOF"),
        (text.replace(r#""format":1"#, r#""format":3"#), "has format 3"),
        (text.replace(r#""size":9"#, r#""size":5"#), "off the 5x5 board"),
        (text.replacen(r#""moves":""#, r#""moves":"pass,"#, 1), "a diagram or a pass"),
        (text.replacen(r#""moves":""#, r#""moves":"//w/"#, 1), "a diagram or a pass"),
        (text.replacen(r#""scores":["#, r#""scores":[1,"#, 1), "do not match"),
        (text.replacen(r#""scores""#, r#""policies":["0a1"],"scores""#, 1), "weights from 1"),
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
