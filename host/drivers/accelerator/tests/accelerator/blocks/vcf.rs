//! The VCF pipeline with all its contexts at work, against its model and against a plain solver.

use fastrand::Rng;
use gomoku_bench::Bench;
use gomoku_engine::unit_parameters::{BANKS, CONTEXTS, SLOT_CYCLES};
use gomoku_engine::{
    Board, Direction, Point, Rule, Rules, Score, Spot, Stone, UnitVcf, VcfVerdict,
};
use gomoku_registers::accelerator::SCORE_OFFSET;
use gomoku_rtl::accelerator::schedule::{BANK_ROWS, NO_CONTEXT};
use gomoku_rtl::accelerator::{FoursTag, Vcf, VcfRequest, VcfResult};
use gomoku_rtl::prelude::*;

use super::{rules_word, word};
use crate::harness::rules;

/// The empty points within four of `centre` on its lines.
fn star(board: &Board, centre: Point) -> Vec<Point> {
    let line =
        |direction| (-4..=4).filter_map(move |it| centre.step(direction, it, board.rules().size()));
    Direction::ALL.into_iter().flat_map(line).filter(|&it| board.get(it).is_none()).collect()
}

/// The board with `stone` on `point`, and where a second one would then win.
fn played(board: &Board, point: Point, stone: Stone) -> (Board, Vec<Point>) {
    let mut board = board.clone();
    board.set(point, Some(stone));
    let fives = star(&board, point).into_iter().filter(|&it| board.wins(it, stone)).collect();
    (board, fives)
}

/// The plain solver, which knows only the rules: whether `side` wins within `plies` by fours on
/// one another's lines, the first on `point`, of which no block makes a four.
fn wins_by_fours(board: &Board, side: Stone, point: Point, plies: i32) -> bool {
    let (after, fives) = played(board, point, side);
    if plies < 3 || fives.is_empty() || board.foul(point, side).is_some() {
        return false;
    } else if fives.len() > 1 || after.foul(fives[0], !side).is_some() {
        return true;
    }
    let (after, counters) = played(&after, fives[0], !side);
    counters.is_empty()
        && star(&after, point).into_iter().any(|next| wins_by_fours(&after, side, next, plies - 2))
}

/// A position that is thick with fours, in which nobody has a five to make.
fn random_stones(rules: Rules, random: &mut Rng) -> (Board, Vec<(Spot, Stone)>) {
    let (mut points, mut board) = (Vec::from_iter(rules.points()), Board::new(rules));
    random.shuffle(&mut points);
    let (middle, reach) = (points[0], random.u8(3..7));
    points.retain(|point| point.distance(middle) <= reach);
    points.truncate(points.len() * random.usize(30..60) / 100);
    let stones = points.into_iter().filter_map(|point| {
        let stone = Stone::BOTH[random.usize(..2)];
        let (after, fives) = played(&board, point, stone);
        fives.is_empty().then(|| board = after).map(|()| (Spot::of(point, rules), stone))
    });
    let stones = stones.collect();
    (board, stones)
}

/// One context's search.
struct Problem {
    board: Board,
    stones: Vec<(Spot, Stone)>,
    attacker: Stone,
    fours: Vec<Spot>,
    ply: i32,
    /// In the slot of its request.
    started: usize,
    expected: VcfVerdict,
}

struct Pipeline {
    bench: Bench,
    slot: usize,
    /// The slot in which each context last finished.
    finished: [Option<usize>; CONTEXTS],
}

impl Pipeline {
    fn run_slot(&mut self, request: Option<VcfRequest>, fours: Option<(usize, &[Spot])>) {
        let idle = VcfRequest { context: bits(NO_CONTEXT), ..VcfRequest::default() };
        self.bench.set("request", word(request.unwrap_or(idle)));
        for cycle in 0..SLOT_CYCLES {
            self.bench.set("slot_ends", u64::from(cycle + 1 == SLOT_CYCLES));
            let (valid, (context, fours)) = (fours.is_some(), fours.unwrap_or_default());
            let tag = FoursTag { valid, context: context.to_bits(), quarter: cycle.to_bits() };
            self.bench.set("fours_tag", word(tag));
            for bank in (0..BANKS).filter(|_| valid) {
                let spot = |row: usize| Spot(((SLOT_CYCLES * row + cycle) * BANKS + bank) as u16);
                let rows = (0..BANK_ROWS).map(|row| u64::from(fours.contains(&spot(row))) << row);
                self.bench.set(&format!("fours_{bank}"), rows.sum());
            }
            for context in 0..CONTEXTS {
                if self.bench.get("finished") >> context & 1 != 0 {
                    assert_eq!((cycle, self.finished[context].replace(self.slot)), (0, None));
                }
            }
            self.bench.tick();
        }
        self.slot += 1;
    }

    /// Gives each context its stones, in turn.
    fn follow(&mut self, stones: [&[(Spot, Stone)]; CONTEXTS], undoes: bool, clears: bool) {
        for index in 0..stones.iter().map(|it| it.len()).max().unwrap_or(0) {
            for (context, stones) in stones.into_iter().enumerate() {
                let request = stones.get(index).map(|&(spot, stone)| {
                    let (context, spot, white) =
                        (context.to_bits(), spot.0.to_bits(), stone == Stone::White);
                    VcfRequest {
                        context,
                        spot,
                        white,
                        moves: true,
                        undoes,
                        clears,
                        ..VcfRequest::default()
                    }
                });
                self.run_slot(request, None);
            }
        }
    }

    fn start(&mut self, context: usize, problem: &mut Problem) {
        self.run_slot(None, Some((context, &problem.fours)));
        let (white, ply) = (problem.attacker == Stone::Black, (problem.ply as u32 + 1).to_bits());
        problem.started = self.slot;
        let request = VcfRequest {
            context: context.to_bits(),
            white,
            starts: true,
            ply,
            ..VcfRequest::default()
        };
        self.run_slot(Some(request), None);
    }

    /// Waits for the context's search, and holds its time and its result to the model's.
    fn finish(&mut self, context: usize, problem: &Problem) {
        let VcfVerdict { win, operations } = problem.expected;
        let end = problem.started + 2 * operations + 2;
        (self.slot..=end).for_each(|_| self.run_slot(None, None));
        assert_eq!(self.finished[context].take(), Some(end), "{:?}", problem.stones);
        self.bench.set("reader", context as u64);
        self.run_slot(None, None);
        let score = win.map_or(Score::INFINITE, |(_, plies)| -Score::win_at(problem.ply + plies));
        let (score, spot) =
            (((score.0 + SCORE_OFFSET) as u32).to_bits(), win.unwrap_or_default().0.0.to_bits());
        let meaningful = word(VcfResult {
            score: Bits::mask(),
            spot: bits(if win.is_some() { 255 } else { 0 }),
        });
        assert_eq!(
            self.bench.get("result") & meaningful,
            word(VcfResult { score, spot }),
            "{:?}",
            problem.stones
        );
    }
}

#[derive(Debug, Default)]
struct Tally {
    wins: u32,
    long_wins: u32,
    /// White's wins in renju that rest on a plain foul which is none.
    false_wins: u32,
    /// The plain solver's wins of up to three fours that a search with enough steps has missed.
    missed: u32,
    none: u32,
}

impl Tally {
    fn check(
        &mut self,
        Problem { board, attacker, fours, expected, stones, .. }: &Problem,
        is_cut_short: bool,
    ) {
        let wins = |spot: Spot, plies| {
            let point = spot.point(board.rules());
            board.get(point).is_none() && wins_by_fours(board, *attacker, point, plies)
        };
        match expected.win {
            Some((first, plies)) if wins(first, plies) => {
                self.wins += 1;
                self.long_wins += u32::from(plies > 7);
            }
            Some(_) => {
                assert!(board.rules().rule().has_fouls(!*attacker), "{expected:?} in {stones:?}");
                self.false_wins += 1;
            }
            None => {
                self.missed +=
                    u32::from(!is_cut_short && fours.iter().any(|&first| wins(first, 7)));
                self.none += 1;
            }
        }
    }
}

fn check_verdicts(seed: u64, boards: &[(Rule, u8)], rounds: usize) {
    let mut pipeline = Pipeline { bench: Bench::of(Vcf::new), slot: 0, finished: [None; CONTEXTS] };
    let (mut random, mut tally) = (Rng::with_seed(seed), Tally::default());
    for &(rule, size) in boards {
        let (rules, black) = (rules(rule, size), |spot| (spot, Stone::Black));
        pipeline.bench.set("rules", rules_word(rule));
        let everywhere = Vec::from_iter((0..256).map(Spot).map(black));
        let on_board = Vec::from_iter(rules.points().map(|it| black(Spot::of(it, rules))));
        pipeline.follow([&everywhere; CONTEXTS], true, true);
        pipeline.follow([&on_board; CONTEXTS], true, false);
        let mut model = UnitVcf::new(rules);
        for _ in 0..rounds {
            let steps = if random.u8(..5) == 0 { random.i32(1..20) } else { 255 };
            let mut problems = [(); CONTEXTS].map(|()| {
                let (board, stones) = random_stones(rules, &mut random);
                let attacker = Stone::BOTH[random.usize(..2)];
                let is_four =
                    |it| board.get(it).is_none() && !played(&board, it, attacker).1.is_empty();
                // The selector's list has a few points that make no four.
                let fours = rules.points().filter(|&it| is_four(it) || random.u8(..100) == 0);
                let fours = Vec::from_iter(fours.map(|it| Spot::of(it, rules)));
                let expected = model.search(&stones, attacker, &fours, steps);
                Problem {
                    board,
                    stones,
                    attacker,
                    fours,
                    ply: random.i32(0..127),
                    started: 0,
                    expected,
                }
            });
            pipeline.bench.set("steps", steps as u64);
            pipeline.follow(problems.each_ref().map(|it| &it.stones[..]), false, false);
            for (context, problem) in problems.iter_mut().enumerate() {
                (0..random.u8(..2)).for_each(|_| pipeline.run_slot(None, None));
                pipeline.start(context, problem);
            }
            for (context, problem) in problems.iter().enumerate() {
                pipeline.finish(context, problem);
                tally.check(problem, steps < 255);
            }
            pipeline.follow(problems.each_ref().map(|it| &it.stones[..]), true, false);
        }
    }
    println!("{tally:?}");
    assert!(tally.long_wins > 5 && tally.none > tally.wins / 4, "{tally:?}");
    assert!(tally.missed < tally.wins / 20 && tally.false_wins < tally.wins / 100, "{tally:?}");
}

#[test]
fn each_verdict_is_the_models_and_is_true() {
    check_verdicts(1, &[(Rule::Freestyle, 15), (Rule::Standard, 9), (Rule::Renju, 15)], 25);
}

#[test]
#[ignore = "takes a minute"]
fn ten_thousand_verdicts_are_the_models_and_are_true() {
    let boards =
        [Rule::Freestyle, Rule::Standard, Rule::Renju].map(|rule| [(rule, 15), (rule, 11)]);
    check_verdicts(2, boards.as_flattened(), 239);
}
