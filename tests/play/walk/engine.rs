//! Random replies in place of the engine's.

use std::time::Duration;

use fastrand::Rng;
use gomoku_console::coach::Advice;
use gomoku_console::review::{Cause, Fault, Motif, MoveVerdict, Reason, Review, Subject};
use gomoku_console::{IdleReason, Reply, SearchReport, Task};
use gomoku_engine::{Act, Game, Point, Proof, Score, SearchResult, Stone};

/// A free point. Most are the next along the mover's own edge, so that games end.
pub fn next_point(game: &Game, random: &mut Rng) -> Point {
    let free = Vec::from_iter(game.board().empty_points());
    let edge = if game.to_move() == Stone::Black { free.first() } else { free.last() };
    let point = edge.filter(|_| random.u8(..5) > 0).or(random.choice(&free));
    point.copied().unwrap_or(game.rules().centre())
}

pub fn replies(task: &Task, random: &mut Rng) -> Vec<Reply> {
    let score = Score(random.i32(-8000..=8000));
    vec![match task {
        Task::Move(game, ..) => {
            let nodes = random.u64(..100_000);
            let fpga_nodes =
                Some(nodes / 2).filter(|_| random.bool()).ok_or(IdleReason::UnsupportedRules);
            let report = SearchReport {
                level: 15,
                depth: 23,
                nodes,
                fpga_nodes,
                time: Duration::from_millis(7),
            };
            return vec![
                Reply::Search(report),
                Reply::Acts(vec![Act::Stone(next_point(game, random))]),
            ];
        }
        Task::Opening(game, stage, ..) => {
            let choices = [Act::Take(Stone::Black), Act::Take(Stone::White), Act::Branch];
            let acts = game
                .rules()
                .points()
                .map(Act::Stone)
                .chain(choices)
                .chain((1..9).map(Act::Declare));
            let allowed: Vec<_> =
                acts.filter(|&act| stage.after(&mut game.clone(), act).is_ok()).collect();
            Reply::Acts(vec![random.choice(allowed).unwrap()])
        }
        Task::Analyse(game, ..) => {
            let line = |best| SearchResult { best, score, depth: 63, nodes: 1, pv: vec![best] };
            Reply::Lines(game.board().empty_points().take(random.usize(..30)).map(line).collect())
        }
        Task::Prove(game, _) | Task::Solve(game, _) if random.bool() => {
            Reply::Proof(Proof::Win(vec![next_point(game, random)]))
        }
        Task::Prove(..) | Task::Solve(..) => Reply::Proof(Proof::Unknown),
        Task::Coach(game, _) => {
            let situation = Some("White has threats that no one stone can stop.".to_owned());
            let (threat, why) =
                (game.moves().to_vec(), "makes a four, which must be blocked".to_owned());
            let best = next_point(game, random);
            Reply::Advice(Advice { situation, threat, offers: vec![best], hint: Some((best, why)) })
        }
        Task::Defend(game, _) => {
            Reply::Defence(next_point(game, random), random.bool().then_some(3))
        }
        Task::Evaluate(_) => Reply::Evaluation(score),
        Task::Draw(..) => Reply::Draw(random.bool()),
        &Task::Review(Subject { ref game, opening_stones, winner }) => {
            let verdict = |from| {
                let (best, motif) = (next_point(&game.after(from), random), Motif::Fours(12));
                let sentence = format!("It missed {}.", motif.at(best));
                let reason =
                    Reason { cause: Cause::Missed(motif), sentence, from, line: vec![best] };
                MoveVerdict { score, best, fault: Some(Fault::MissedWin(12)), reason: Some(reason) }
            };
            let moves: Vec<_> = (0..game.history().len()).map(verdict).collect();
            let turning_point = Some(moves.len()).filter(|&number| number > 0);
            Reply::Review(Review {
                moves,
                opening_stones,
                winner,
                turning_point,
                ..Review::default()
            })
        }
        Task::Chances(..) => Reply::Chance(score.expectation()),
        Task::Train(_, games) => Reply::Curve(vec![(0, 0.0), (*games, score.expectation())]),
    }]
}
