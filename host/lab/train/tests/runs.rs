//! Whole runs, small enough to be quick.

use std::fs;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use gomoku_engine::{Rule, Rules, Tuning, Weights};
use gomoku_train::{AnyWeights, Method, Plan, Run, tune};
use tempfile::tempdir;

fn plan(rules: Rules, method: Method, games: u64) -> Plan {
    Plan { start: Weights::zero(rules), games, method, nodes: 60, seed: Some(7) }
}

fn small() -> Rules {
    Rules::new(Rule::Freestyle, 9, 5).unwrap()
}

fn complete(folder: &Path, plan: Plan) -> Run {
    let mut run = Run::open(folder, plan).unwrap();
    while run.advance(&AtomicBool::new(false), &|_| ()).unwrap().is_some() {}
    run
}

#[test]
fn both_methods_learn_and_keep_only_winners() {
    for (method, games) in [(Method::Descent, 120), (Method::Evolve, 300)] {
        let folder = tempdir().unwrap();
        let run = complete(folder.path(), plan(small(), method, games));
        assert_eq!(run.latest().games, games);
        assert!(run.latest().win_rate > 0.7, "{method:?}: {:?}", run.curve());
        assert!(
            run.curve()[1..].iter().all(|row| row.accepted == (row.score_against_previous > 0.5))
        );
        let written = AnyWeights::read(&folder.path().join("best.weights")).unwrap();
        assert_eq!(written, AnyWeights::Small(run.champion().clone()));
        let csv = fs::read_to_string(folder.path().join("curve.csv")).unwrap();
        assert_eq!(csv.lines().count(), 1 + run.curve().len());
    }
}

#[test]
fn an_interrupted_run_resumes_to_the_same_end() {
    let renju = Rules::new(Rule::Renju, 9, 5).unwrap();
    let (whole, broken, plan) =
        (tempdir().unwrap(), tempdir().unwrap(), plan(renju, Method::Descent, 100));
    let expected = complete(whole.path(), plan.clone());
    for stop_at in [30, 90] {
        let (mut run, stop) =
            (Run::open(broken.path(), plan.clone()).unwrap(), AtomicBool::new(false));
        let watch = |games| _ = stop.fetch_or(games >= stop_at, Relaxed);
        while run.advance(&stop, &watch).unwrap().is_some() {}
        assert_eq!(run.latest().games, stop_at - 10);
    }
    let resumed = complete(broken.path(), Plan { seed: None, ..plan });
    assert_eq!((resumed.champion(), resumed.curve()), (expected.champion(), expected.curve()));
}

#[test]
fn a_folder_with_other_work_in_it_is_left_alone() {
    let folder = tempdir().unwrap();
    let ours = plan(small(), Method::Evolve, 50);
    let first = Run::open(folder.path(), ours.clone()).unwrap();
    let refusal = |plan| format!("{:#}", Run::open(folder.path(), plan).err().unwrap());
    assert!(refusal(ours.clone()).contains("in use"));
    drop(first);
    let start = Weights::shipped_network(small());
    assert!(refusal(Plan { start, ..ours.clone() }).contains("learns from shards"));
    assert!(
        refusal(plan(Rules::default(), Method::Evolve, 50))
            .ends_with("it is for freestyle, 9x9, 5 in a row")
    );
    assert!(refusal(Plan { seed: Some(8), ..ours.clone() }).ends_with("its seed is 7"));
    assert!(refusal(Plan { method: Method::Descent, ..ours.clone() }).ends_with("other method"));

    fs::write(folder.path().join("run.json"), "{").unwrap();
    assert!(refusal(ours.clone()).contains("run.json"));
    fs::remove_file(folder.path().join("run.json")).unwrap();
    assert!(refusal(ours).contains("best.weights would be overwritten"));
}

#[test]
fn the_tuner_moves_numbers_only_within_their_ranges() {
    let tuned =
        tune(&Weights::shipped_table(small()), Tuning::default(), 120, 200, 1).last().unwrap();
    assert_ne!(tuned, Tuning::default());
    assert_eq!(tuned.to_string().parse(), Ok(tuned));
}
