//! The scorer's incremental accumulators, against sums over the whole board.

use fastrand::Rng;
use gomoku_bench::Bench;
use gomoku_engine::{Position, Rule, Scorer as _, Spot, Stone, Weights};
use gomoku_rtl::accelerator::Scorer;
use gomoku_rtl::accelerator::schedule::{NO_CONTEXT, SLOT_CYCLES, SUMS, THREATS};
use gomoku_rtl::accelerator::types::{Command, LineTag};
use gomoku_rtl::prelude::*;

use super::{load, rules_word, tag_at, threats, word};
use crate::harness::{extreme_network, rules};

/// Sixteen channels, the value with each colour to move, and black's and white's threats.
type Outputs = Vec<u64>;

/// Issues commands in one context, with idle slots between them.
struct Issuer {
    bench: Bench,
    version: bool,
}

impl Issuer {
    /// `commits` keeps what the last command did.
    fn issue(&mut self, command: Command, commits: bool) -> Outputs {
        self.version ^= commits;
        let Command { context, moves, clears, white, .. } = command;
        let version = self.version;
        let tag = LineTag { context, commits, version, moves, clears, white, ..LineTag::default() };
        let idle = LineTag { context: bits(NO_CONTEXT), ..LineTag::default() };
        let (bench, mut outputs) = (&mut self.bench, vec![]);
        for cycle in 0..(THREATS + 1).next_multiple_of(SLOT_CYCLES) {
            let is_issued = cycle < SLOT_CYCLES;
            bench.set("command", if is_issued { word(command) } else { 0 });
            bench.set("tag", tag_at(if is_issued { tag } else { idle }, cycle, 0));
            bench.set("next_tag", tag_at(tag, cycle + 1, 0));
            if cycle == SUMS {
                outputs.extend((0..16).map(|channel| bench.get(&format!("sums_{channel}"))));
                outputs.extend(["values_0", "values_1"].map(|port| bench.get(port)));
            } else if cycle == THREATS {
                outputs.extend(["own", "foe"].map(|port| bench.get(port)));
            }
            bench.tick();
        }
        outputs
    }
}

fn command(spot: Spot, white: bool, undoes: bool) -> Command {
    Command { spot: spot.0.to_bits(), white, undoes, moves: true, ..Command::default() }
}

fn summed_afresh(position: &mut Position, weights: &Weights, spots: &[Spot]) -> Outputs {
    let (network, table) = (weights.network(Stone::Black).unwrap(), weights.table(Stone::Black));
    let (mut channels, mut values) = ([0; 16], [0; 2]);
    let features = position.features();
    for &spot in spots {
        let [Some(black), Some(white)] = Stone::BOTH.map(|it| features.shape(spot, it)) else {
            continue;
        };
        for (side, (own, foe)) in [(black, white), (white, black)].into_iter().enumerate() {
            let (own, foe) = (own.index(), foe.index());
            values[side] += i64::from(table.shapes[own].own_value + table.shapes[foe].foe_value);
            for channel in 0..8 {
                let sum = network.shapes[own].own[channel] + network.shapes[foe].foe[channel];
                channels[8 * side + channel] += sum.clamp(0, 31) as u64;
            }
        }
    }
    let black = position.evaluate(Stone::Black);
    let values = values.map(|value| value as u64 % (1 << 19));
    [&channels[..], &values, &[black.own, black.foe].map(threats)].concat()
}

#[test]
fn the_sums_follow_stones_that_are_played_dropped_and_taken_back() {
    let (bench, mut random) = (Bench::of(Scorer::new), Rng::with_seed(2));
    let mut scorer = Issuer { bench, version: false };
    for (rule, size) in [(Rule::Freestyle, 15), (Rule::Standard, 9), (Rule::Renju, 11)] {
        let (rules, mut stones) = (rules(rule, size), vec![]);
        let weights = extreme_network(rules, &mut random);
        load(&mut scorer.bench, &weights);
        scorer.bench.set("rules", rules_word(rule));
        // The banks' line counters have run free meanwhile, and a slot brings them back in step.
        scorer.issue(Command::default(), false);
        let spots: Vec<_> = rules.points().map(|point| Spot::of(point, rules)).collect();
        let walls = (0..256).map(|it| Command { clears: true, ..command(Spot(it), false, true) });
        let emptying = spots.iter().chain(&spots).map(|&spot| command(spot, false, true));
        walls.chain(emptying).for_each(|command| drop(scorer.issue(command, true)));

        let (mut position, mut commits) = (Position::with_plain_fouls(&weights), true);
        for step in 0..spots.len() * 2 {
            let undone = stones.pop_if(|_| random.u8(..4) == 0);
            let mut vacant = spots.clone();
            vacant.retain(|&spot| stones.iter().all(|&(taken, _)| taken != spot));
            let played = || (random.choice(vacant).unwrap(), Stone::after(step));
            let (spot, stone) = undone.unwrap_or_else(played);
            match undone {
                Some(_) => position.undo(spot, stone),
                None => position.play(spot, stone),
            }
            let command = command(spot, stone == Stone::White, undone.is_some());
            let expected = summed_afresh(&mut position, &weights, &spots);
            assert_eq!(scorer.issue(command, commits), expected, "{rules}, step {step}");
            commits = undone.is_some() || random.bool();
            match (undone, commits) {
                (None, true) => stones.push((spot, stone)),
                (None, false) => position.undo(spot, stone),
                _ => {}
            }
        }
    }
}
