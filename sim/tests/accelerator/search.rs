//! Scores, moves, node counts and cycles of random searches.

use gomoku_engine::{
    Accelerator, Filter, Job, MAX_PLY, Node, Rule, Score, Scorer, Stone, Verdict, Weights,
};
use gomoku_registers::Bus;
use gomoku_registers::accelerator::SEARCH_CYCLES;

use crate::harness::{Pair, rules, wild_weights};

/// How often the searches ended in each way.
#[derive(Debug, Default)]
struct Met {
    finished: u32,
    decided: u32,
    out_of_budget: u32,
    aborted: u32,
    /// Finished searches that reached the end of the stack.
    stack_tops: u32,
    nodes: u64,
    cycles: u64,
}

/// Moves on to a nearby position of a plausible game, so that the hash table has something to say.
fn wander(pair: &mut Pair) {
    let side = pair.side();
    let report = pair.model.report(side);
    let over = report.own.five || report.foe.two_fives || report.own.open_four && !report.foe.five;
    let filter = match (report.foe.five, report.foe.open_four) {
        (true, _) => Filter::Blocks,
        (false, true) => Filter::Defences,
        (false, false) => Filter::All,
    };
    let spot = match pair.random.u8(..20) {
        _ if over => None,
        0..4 => return,
        4 => None,
        5 => pair.anywhere(),
        _ => pair.good_move(side, filter, 3),
    };
    match spot {
        Some(spot) => pair.play(spot, side),
        None => (0..pair.random.u8(1..8)).for_each(|_| pair.undo()),
    }
}

fn random_job(pair: &mut Pair) -> Job {
    let side = pair.side();
    let evaluation = pair.model.report(side).evaluation.0;
    let (random, infinite) = (&mut pair.random, Score::INFINITE.0);
    let alpha = match random.u8(..10) {
        0 | 1 => -infinite,
        2 => random.i32(7850..infinite),
        3 => random.i32(-infinite..-7850),
        _ => evaluation + random.i32(-400..400),
    };
    let width = [1, 1, random.i32(2..200), 2 * infinite][random.usize(..4)];
    let depth = match random.u8(..10) {
        0 => random.i32(-200..=0),
        1 => random.i32(25..=255),
        _ => random.i32(1..=24),
    };
    let ply =
        if random.u8(..5) == 0 { random.i32(MAX_PLY - 6..=MAX_PLY) } else { random.i32(0..100) };
    let (alpha, beta) = (Score(alpha), Score((alpha + width).min(infinite)));
    let budget = if random.u8(..10) == 0 { random.u32(..20) } else { 400 };
    Job { node: Node { side, ply, depth, alpha, beta }, budget }
}

/// Runs `job` on both. An aborted search must equal the model's on a budget of the nodes it reports.
fn compare(pair: &mut Pair, mut job: Job, abort_at_poll: Option<u32>, met: &mut Met) -> Verdict {
    let cycles = |pair: &Pair| {
        (
            u64::from(pair.bus.read(SEARCH_CYCLES.address).unwrap()),
            pair.model.observer.cycles.total(),
        )
    };
    let (before, mut polls) = (cycles(pair), 0..);
    let verdict = pair.fabric.search(job, &mut || polls.next() == abort_at_poll);
    let aborted = abort_at_poll.is_some() && verdict.found.is_none() && verdict.nodes < job.budget;
    if aborted {
        job.budget = verdict.nodes;
    }
    let context = format!("{job:?} after {:?} under {}", pair.stones, pair.rules);
    assert_eq!(pair.fabric.fault(), None, "{context}");
    assert_eq!(verdict, pair.model.search(job, &mut || false), "{context}");
    let after = cycles(pair);
    assert_eq!(after.0 - before.0, after.1 - before.1, "cycles of {context}");

    met.nodes += u64::from(verdict.nodes);
    met.cycles += after.0 - before.0;
    match verdict.found {
        None if aborted => met.aborted += 1,
        None => met.out_of_budget += 1,
        Some(found) => {
            met.finished += 1;
            met.decided += u32::from(found.score.plies_to_end().is_some() && verdict.nodes > 0);
            met.stack_tops += u32::from(job.node.ply + pair.model.observer.tallest == MAX_PLY);
        }
    }
    verdict
}

fn agree(seed: u64, boards: &[(Rule, u8)], searches_each: u32) {
    let (mut pair, mut met) = (Pair::new("search", seed), Met::default());
    for (index, &(rule, size)) in boards.iter().enumerate() {
        let weights = match index % 4 {
            3 => wild_weights(rules(rule, size), &mut pair.random),
            _ => Weights::built_in(rules(rule, size)),
        };
        pair.load(&weights);
        for search in 1..=searches_each {
            wander(&mut pair);
            let job = random_job(&mut pair);
            let abort_at_poll = (pair.random.u8(..10) == 0).then(|| pair.random.u32(..4));
            compare(&mut pair, job, abort_at_poll, &mut met);
            if search % 300 == 0 {
                pair.fabric.forget();
                pair.model.forget();
            }
        }
    }
    let Met { finished, decided, out_of_budget, aborted, stack_tops, .. } = met;
    assert!(
        [finished, decided, out_of_budget, aborted, stack_tops].iter().all(|&n| n > 0),
        "{met:?}"
    );
    println!("{} searches: {met:?}", searches_each as usize * boards.len());
}

#[test]
fn searches_equal_the_models() {
    agree(1, &[(Rule::Freestyle, 15), (Rule::Standard, 15), (Rule::Freestyle, 5)], 150);
}

#[test]
#[ignore = "takes two minutes"]
fn ten_thousand_searches_equal_the_models() {
    let sizes = [15, 15, 6, 15, 15, 11, 5, 9, 15, 15];
    let boards = [Rule::Freestyle, Rule::Standard].map(|rule| sizes.map(|size| (rule, size)));
    agree(2, boards.as_flattened(), 500);
}

#[test]
fn deep_lines_use_every_frame_of_the_stack() {
    // Players that only defend make the first line of play go on and on.
    let (mut pair, rules) = (Pair::new("stack", 0), rules(Rule::Freestyle, 15));
    let mut table = Weights::built_in(rules).table(Stone::Black).clone();
    table.shapes.iter_mut().for_each(|shape| shape.attack = 1);
    pair.load(&Weights::new(rules, |_| table.clone()));
    let (side, alpha, beta, mut ply) = (Stone::Black, -Score::INFINITE, Score::INFINITE, 0);
    while ply < MAX_PLY {
        let job = Job { node: Node { side, ply, depth: 255, alpha, beta }, budget: 500 };
        compare(&mut pair, job, None, &mut Met::default());
        let tallest = pair.model.observer.tallest;
        assert!(tallest >= 32.min(MAX_PLY - ply), "only {tallest} frames from ply {ply}");
        ply += tallest;
    }
    assert_eq!(pair.fabric.report(side), pair.model.report(side));
}
