//! The value head, with new inputs in every slot.

use std::array::from_fn;

use fastrand::Rng;
use gomoku_bench::Bench;
use gomoku_engine::{Rule, Score, Stone, Threats, Weights};
use gomoku_registers::accelerator::SCORE_OFFSET;
use gomoku_rtl::accelerator::Head;
use gomoku_rtl::accelerator::schedule::{RESULTS, SLOT_CYCLES, SUMS, THREATS};
use gomoku_rtl::accelerator::types::LineTag;

use super::{load, tag_at, threats};
use crate::harness::{extreme_network, rules};

struct Inputs {
    mover: usize,
    sums: [i32; 16],
    values: [i32; 2],
    threats: [Threats; 2],
}

impl Inputs {
    fn random(random: &mut Rng) -> Self {
        let (most_sum, most_value) = (1 << random.u8(4..13), 1 << random.u8(6..16));
        let threats = from_fn(|_| {
            let [open_four, four, four_three, double_three] = from_fn(|_| random.bool());
            Threats { open_four, four, four_three, double_three, ..Threats::default() }
        });
        Self {
            mover: random.usize(..2),
            sums: from_fn(|_| random.i32(0..most_sum)),
            values: from_fn(|_| random.i32(-most_value..most_value)),
            threats,
        }
    }

    fn evaluation(&self, weights: &Weights) -> i32 {
        let network = weights.network(Stone::BOTH[self.mover]).unwrap();
        let state = Threats::bias_index(self.threats[0], self.threats[1]);
        let input = |index: usize| (self.sums[(index + 8 * self.mover) % 16] >> 1).min(255);
        let weighted_unit = |unit: usize| {
            let sum: i32 = (0..16).map(|i| input(i) * i32::from(network.hidden[i][unit])).sum();
            let activation = (sum + i32::from(network.hidden_bias[state][unit])) >> 6;
            activation.clamp(0, 255) * i32::from(network.output[unit])
        };
        let table =
            self.values[self.mover] + i32::from(weights.table(Stone::BOTH[self.mover]).bias[state]);
        let output = (0..16).map(weighted_unit).sum::<i32>() >> 3;
        let limit = Score::EVALUATION_LIMIT.0;
        (table + output).clamp(-limit, limit)
    }
}

#[test]
fn each_evaluation_is_the_networks_and_comes_on_schedule() {
    let (mut bench, mut random) = (Bench::of(Head::default), Rng::with_seed(1));
    for _ in 0..6 {
        let weights = extreme_network(rules(Rule::Renju, 15), &mut random);
        load(&mut bench, &weights);
        let slots: Vec<_> = (0..300).map(|_| Inputs::random(&mut random)).collect();
        for cycle in SUMS..SUMS + slots.len() * SLOT_CYCLES {
            let slot_at = |stage| cycle.checked_sub(stage).map(|since| &slots[since / SLOT_CYCLES]);
            let now = slot_at(SUMS).unwrap();
            let tag = LineTag { white_to_move: now.mover == 1, ..LineTag::default() };
            bench.set("tag", tag_at(tag, cycle, SUMS));
            for (name, numbers) in [("sums", &now.sums[..]), ("values", &now.values)] {
                for (index, &number) in numbers.iter().enumerate() {
                    bench.set(&format!("{name}_{index}"), number as u64);
                }
            }
            if let Some(inputs) = slot_at(THREATS) {
                bench.set("own", threats(inputs.threats[0]));
                bench.set("foe", threats(inputs.threats[1]));
            }
            // The weights are read ahead by the line counter, so the first slot only starts that.
            if let Some(inputs) = slot_at(RESULTS).filter(|_| cycle >= RESULTS + SLOT_CYCLES) {
                let evaluation = bench.get("evaluation") as i32 - SCORE_OFFSET;
                assert_eq!(evaluation, inputs.evaluation(&weights), "cycle {cycle}");
            }
            bench.tick();
        }
    }
}
