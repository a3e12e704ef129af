//! Scores, moves, node counts and cycles of random searches.

use gomoku_engine::{
    FirstMove, Job, JobResult, MAX_PLY, MoveFilter, Node, PruningTables, Rule, Score, Scorer,
    SearchUnit, Spot, Stone, Tuning, Weights,
};
use gomoku_registers::Bus;
use gomoku_registers::accelerator::{DIGEST, SEARCH_CYCLES};

use crate::harness::{Pair, rules, some_weights};

/// How often the searches ended in each way.
#[derive(Debug, Default)]
struct Coverage {
    finished: u32,
    decided: u32,
    out_of_budget: u32,
    aborted: u32,
    /// Searches in which contexts joined one another, and those in which all were busy at once.
    shared: u32,
    crowded: u32,
    self_checked: u32,
    /// VCF searches, and those of them that won.
    vcfs: u64,
    vcf_wins: u64,
    nodes: u64,
    cycles: u64,
}

/// Moves on to a nearby position of a plausible game, so that the transposition table has something to say.
fn move_to_nearby_position(pair: &mut Pair) {
    let side = pair.side();
    let report = pair.model.evaluate(side);
    let over = report.own.five || report.foe.two_fives || report.own.open_four && !report.foe.five;
    let spot = match pair.random.u8(..20) {
        _ if over => None,
        0..4 => return,
        4 => None,
        5 => pair.anywhere(),
        _ => pair.good_move(side, MoveFilter::against(report.foe), 3),
    };
    match spot {
        Some(spot) => pair.play(spot, side),
        None => (0..pair.random.u8(1..8)).for_each(|_| pair.undo()),
    }
}

fn random_job(pair: &mut Pair) -> Job {
    let side = pair.side();
    let evaluation = pair.model.evaluate(side).evaluation.0;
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
        2..6 => random.i32(25..=48),
        _ => random.i32(1..=24),
    };
    let ply =
        if random.u8(..5) == 0 { random.i32(MAX_PLY - 6..=MAX_PLY) } else { random.i32(0..100) };
    let (alpha, beta) = (Score(alpha), Score((alpha + width).min(infinite)));
    let budget = if random.u8(..10) == 0 { random.u32(..20) } else { 1500 };
    Job { node: Node { side, ply, depth, alpha, beta }, budget }
}

fn random_first_move(pair: &mut Pair, side: Stone) -> FirstMove {
    let spot = pair.good_move(side, MoveFilter::All, 5).filter(|_| pair.random.u8(..8) > 0);
    let spot = spot.unwrap_or(Spot(pair.random.u16(..255)));
    match pair.random.u8(..6) {
        0 => FirstMove::Hash { spot, four: pair.random.bool() },
        1 | 2 => FirstMove::Searched { spot },
        _ => FirstMove::Any,
    }
}

/// The default, or with some of its numbers anywhere in their range or near the bottom of it.
fn random_margins(pair: &mut Pair) -> PruningTables {
    let (mut tuning, share) = (Tuning::default(), pair.random.u8(..4));
    // Few VCF searches reach the default limit on steps.
    tuning.chase_steps >>= pair.random.u8(..6);
    for (_, value, range) in tuning.fields() {
        if pair.random.u8(..8) < share {
            let span = (range.end() - range.start()) >> pair.random.u8(..8);
            *value = range.start() + pair.random.i32(0..=span);
        }
    }
    PruningTables::new(&tuning)
}

/// Runs `job` on both. An aborted search must equal the model's on a budget of the nodes it reports.
fn compare(
    pair: &mut Pair,
    mut job: Job,
    first: FirstMove,
    abort_at_poll: Option<u32>,
    coverage: &mut Coverage,
) {
    let counts = |pair: &Pair| {
        let (counted, cycles) =
            (pair.bus.read(SEARCH_CYCLES.address).unwrap(), pair.model.cycles());
        [
            counted.into(),
            cycles.total(),
            cycles.joins,
            cycles.saturated,
            cycles.vcf_searches,
            cycles.vcf_wins,
        ]
    };
    let (before, mut polls) = (counts(pair), 0..);
    let answer = pair.fabric.search(job, first, &mut || polls.next() == abort_at_poll);
    let answer = JobResult { digest: pair.bus.read(DIGEST.address).unwrap(), ..answer };

    let aborted = abort_at_poll.is_some() && answer.found.is_none() && answer.nodes < job.budget;
    if aborted {
        job.budget = answer.nodes;
    }
    let context = format!("{job:?} with {first:?} after {:?} under {}", pair.stones, pair.rules);
    assert_eq!(pair.fabric.fault(), None, "{context}");
    assert_eq!(answer, pair.model.search(job, first, &mut || false), "{context}");
    let after = counts(pair);
    let [counted, predicted, follows, full_slots, vcfs, vcf_wins] =
        std::array::from_fn(|index| after[index] - before[index]);
    // The model does not know where in a slot the job arrives.
    assert!(counted.abs_diff(predicted) <= 2, "{counted} cycles, not {predicted}, for {context}");

    coverage.nodes += u64::from(answer.nodes);
    coverage.cycles += counted;
    coverage.vcfs += vcfs;
    coverage.vcf_wins += vcf_wins;
    coverage.shared += u32::from(follows > 0);
    coverage.crowded += u32::from(full_slots > 0);
    match answer.found {
        None if aborted => coverage.aborted += 1,
        None => coverage.out_of_budget += 1,
        Some(found) => {
            coverage.finished += 1;
            coverage.decided += u32::from(found.score.plies_to_end().is_some() && answer.nodes > 0);
        }
    }
}

fn on_both(pair: &mut Pair, act: impl Fn(&mut dyn SearchUnit)) {
    act(&mut pair.fabric);
    act(&mut pair.model);
}

fn agree(seed: u64, boards: &[(Rule, u8)], searches_each: u32) {
    let (mut pair, mut coverage) = (Pair::new("search", seed), Coverage::default());
    for (index, &(rule, size)) in boards.iter().enumerate() {
        let weights = some_weights(index, rules(rule, size), &mut pair.random);
        pair.load(&weights);
        for _ in 0..searches_each {
            move_to_nearby_position(&mut pair);
            let job = random_job(&mut pair);
            let first = random_first_move(&mut pair, job.node.side);
            let abort_at_poll = (pair.random.u8(..10) == 0).then(|| pair.random.u32(..8));
            compare(&mut pair, job, first, abort_at_poll, &mut coverage);
            match pair.random.u8(..200) {
                0 => on_both(&mut pair, |it| it.clear()),
                1..10 => {
                    let margins = random_margins(&mut pair);
                    on_both(&mut pair, |it| it.set_pruning(&margins));
                }
                10..30 => on_both(&mut pair, |it| it.new_generation()),
                30..40 => {
                    assert_eq!(
                        pair.fabric.self_check(job, first),
                        pair.model.self_check(job, first)
                    );
                    coverage.self_checked += 1;
                }
                _ => assert_eq!(pair.fabric.hash_move(), pair.model.hash_move()),
            }
        }
    }
    let Coverage {
        finished, decided, out_of_budget, aborted, shared, crowded, self_checked, ..
    } = coverage;
    let cases = [finished, decided, out_of_budget, aborted, shared, crowded, self_checked];
    assert!(cases.iter().all(|&count| count > 0) && coverage.vcf_wins > 100, "{coverage:?}");
    println!("{} searches: {coverage:?}", searches_each as usize * boards.len());
}

#[test]
fn searches_equal_the_models() {
    agree(
        1,
        &[(Rule::Freestyle, 15), (Rule::Standard, 15), (Rule::Renju, 15), (Rule::Freestyle, 5)],
        120,
    );
}

#[test]
#[ignore = "takes twenty minutes"]
fn ten_thousand_searches_with_every_context_busy_equal_the_models() {
    let (mut pair, mut coverage) = (Pair::new("crowded", 3), Coverage::default());
    for (index, rule) in
        [Rule::Freestyle, Rule::Standard, Rule::Renju].repeat(3).into_iter().enumerate()
    {
        pair.load(&Weights::shipped_network(rules(rule, 15)));
        while coverage.crowded < 1112 * (index as u32 + 1) {
            move_to_nearby_position(&mut pair);
            // Later positions of such games are mostly won by a VCF, which leaves no work to share.
            if pair.stones.len() > 12 {
                (0..pair.random.u8(4..12)).for_each(|_| pair.undo());
            }
            // A narrow window is mostly pruned before a second context can join.
            let (alpha, beta) = (-Score::INFINITE, Score::INFINITE);
            let (side, depth) = (pair.side(), pair.random.i32(20..=40));
            let job = Job { node: Node { side, ply: 0, depth, alpha, beta }, budget: 400 };
            compare(&mut pair, job, FirstMove::Any, None, &mut coverage);
            assert!(coverage.cycles < 300_000_000, "too few are crowded: {coverage:?}");
        }
    }
    println!("{coverage:?}");
}

#[test]
#[ignore = "takes five minutes"]
fn ten_thousand_searches_equal_the_models() {
    let sizes = [15, 15, 6, 15, 15, 11, 5, 9, 15, 15];
    let boards =
        [Rule::Freestyle, Rule::Standard, Rule::Renju].map(|rule| sizes.map(|size| (rule, size)));
    agree(2, boards.as_flattened(), 334);
}

#[test]
fn an_abort_ends_a_search_whichever_cycle_it_comes_in() {
    let (mut pair, mut coverage) = (Pair::new("abort", 0), Coverage::default());
    pair.load(&Weights::shipped_network(rules(Rule::Freestyle, 15)));
    pair.play(Spot(0x77), Stone::Black);
    let (alpha, beta) = (-Score::INFINITE, Score::INFINITE);
    let node = Node { side: Stone::White, ply: 0, depth: 80, alpha, beta };
    for poll in 0..12 {
        compare(&mut pair, Job { node, budget: 500 }, FirstMove::Any, Some(poll), &mut coverage);
    }
    assert_eq!(coverage.aborted, 12);
}

#[test]
fn a_node_that_assumes_a_loss_has_a_likely_loss_and_no_proof() {
    let (mut pair, mut coverage) = (Pair::new("give-up", 0), Coverage::default());
    pair.load(&Weights::shipped_network(rules(Rule::Freestyle, 15)));
    let margins =
        PruningTables::new(&Tuning { losing_moves: 1, futility: 16_000, ..Tuning::default() });
    on_both(&mut pair, |it| it.set_pruning(&margins));
    // Black has three twos far apart, each of which can fork.
    for spot in [0x22, 0x23, 0x35, 0x45, 0xa2, 0xa3, 0xb5, 0xc5, 0x6b, 0x6c, 0x7a, 0x8a] {
        pair.play(Spot(spot), Stone::Black);
    }
    let (alpha, beta) = (-Score::EVALUATION_LIMIT, Score(1 - Score::EVALUATION_LIMIT.0));
    let job = Job { node: Node { side: Stone::White, ply: 0, depth: 8, alpha, beta }, budget: 500 };
    compare(&mut pair, job, FirstMove::Any, None, &mut coverage);
    pair.model.clear();
    assert_eq!(
        pair.model.search(job, FirstMove::Any, &mut || false).found.unwrap().score,
        -Score::LIKELY_WIN
    );
}

#[test]
fn deep_lines_use_every_frame_of_the_stack() {
    // Players that only defend make the first line of play go on and on.
    let (mut pair, rules) = (Pair::new("stack", 0), rules(Rule::Freestyle, 15));
    let mut table = Weights::shipped_table(rules).table(Stone::Black).clone();
    table.shapes.iter_mut().for_each(|shape| shape.attack = 1);
    pair.load(&Weights::new(rules, |_| table.clone()));
    let (side, alpha, beta) = (Stone::Black, -Score::INFINITE, Score::INFINITE);
    let margins = PruningTables {
        costs: [[1; 2]; 2],
        chase_steps: 0,
        ..PruningTables::new(&Tuning::default())
    };
    on_both(&mut pair, |it| it.set_pruning(&margins));
    let mut coverage = Coverage::default();
    for ply in [0, 40, 80, 120] {
        let job = Job { node: Node { side, ply, depth: 255, alpha, beta }, budget: 500 };
        compare(&mut pair, job, FirstMove::Any, None, &mut coverage);
    }
    // Until its first leaf the first context is alone, so this many nodes are one line.
    let line =
        Job { node: Node { side, ply: 0, depth: 255, alpha, beta }, budget: MAX_PLY as u32 - 1 };
    let before = pair.model.cycles().undoing;
    on_both(&mut pair, |it| it.clear());
    compare(&mut pair, line, FirstMove::Any, None, &mut coverage);
    assert_eq!(pair.model.cycles().undoing - before, 4 * u64::from(line.budget));
    assert_eq!(pair.fabric.evaluate(side), pair.model.evaluate(side));
}
