//! The search, in software and in the unit, with its pruning off,
//! against plain minimax: no window, transposition table or move order.

use fastrand::Rng;
use gomoku_engine::{
    BOARD_HANDOFF, Engine, PLY, Position, Rule, Score, Scorer, Settings, Spot, Stone, Tuning,
    Weights,
};

use crate::{crowded_game, depth, rules};

struct Minimax {
    scorer: Position,
    spots: Vec<Spot>,
}

impl Minimax {
    /// Every empty point is tried. As in the search, blocking a four takes no depth, and a node
    /// below the root knows a five, an open four and an unanswerable fork for what they are.
    fn value(&mut self, side: Stone, depth: u32, ply: i32) -> Score {
        let eval = self.scorer.evaluate(side);
        let fork = (eval.own.four_three || eval.own.double_three) && !eval.foe.four;
        if eval.own.five {
            return Score::win_at(ply + 1);
        } else if !eval.foe.five && eval.own.open_four {
            return Score::win_at(ply + 3);
        } else if !eval.foe.five && ply > 0 && fork {
            return Score::win_at(ply + 5);
        } else if !eval.foe.five && depth == 0 {
            return eval.evaluation;
        }
        let mut best = None;
        for spot in self.spots.clone() {
            if self.scorer.is_legal(spot, side) {
                self.scorer.play(spot, side);
                best =
                    best.max(Some(-self.value(!side, depth - u32::from(!eval.foe.five), ply + 1)));
                self.scorer.undo(spot, side);
            }
        }
        best.unwrap_or(Score(0))
    }
}

#[test]
fn the_unpruned_search_gives_the_minimax_value() {
    let tuning =
        Tuning { moves: 4000, fours: 0, stalling_cost: PLY, four_cost: PLY, ..Tuning::plain() };
    let (mut random, mut undecided) = (Rng::with_seed(1), 0);
    for round in 0..60 {
        let rules = rules([Rule::Freestyle, Rule::Standard][round % 2], 7, 5);
        let weights = [Weights::shipped_network, Weights::shipped_table][round / 2 % 2](rules);
        let (game, plies) =
            (crowded_game(rules, random.usize(10..24), &mut random), random.u32(1..=3));
        let spots = rules.points().map(|point| Spot::of(point, rules)).collect();
        let mut minimax = Minimax { scorer: Position::new(&weights), spots };
        minimax.scorer.set(&game);
        let expected = minimax.value(game.to_move(), plies, 0);
        undecided += u32::from(expected.plies_to_end().is_none());

        let search = |handoff| {
            let weights = Some(weights.clone());
            let settings =
                Settings { weights, tuning, handoff, hash_bytes: 1 << 16, ..Settings::default() };
            Engine::new(settings).best(&game, depth(plies)).unwrap().score
        };
        for handoff in [0, 2, BOARD_HANDOFF] {
            assert_eq!(
                search(Some(handoff)),
                expected,
                "{game} to depth {plies} under {rules}, {handoff}"
            );
        }
    }
    assert!(undecided > 30, "only {undecided} positions needed the evaluation");
}
