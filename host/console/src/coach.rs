//! The coach: the threats in a position, and the moves that meet them.

use std::sync::atomic::AtomicBool;

use gomoku_engine::{
    Aim, Board, Engine, Force, Game, Limits, Move, MoveInfo, MultiPv, Point, SearchResult, Stone,
};
use serde::{Deserialize, Serialize};

use crate::review::{Motif, fives};
use crate::words;

const MAX_OFFERS: usize = 3;
/// A move is offered only within this many evaluation points of the best.
const NEARLY_AS_GOOD: i32 = 150;

/// Advice for the side to move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    /// What matters most on the board, if anything does.
    pub situation: Option<String>,
    /// The other side's stones that make its threat, or else the point where it would fork.
    pub threat: Vec<Point>,
    /// Moves that deal with it, best first.
    pub offers: Vec<Point>,
    /// What the first of them does: `blocks the four`.
    pub why: String,
}

/// The advice for `game`, which is not over. `win` is a known winning line for the side to move, if
/// there is one.
pub fn advise(
    engine: &mut Engine,
    game: &Game,
    win: Option<Vec<Point>>,
    limits: Limits,
    stop: &AtomicBool,
) -> Advice {
    let (foe, survey) = (!game.to_move(), engine.list_moves(game));
    let fives = fives(game);
    let open_four = survey.iter().find(|it| it.foe.force == Force::OpenFour).map(|it| it.point);
    let force = match (fives.first(), open_four) {
        (Some(_), _) => Force::Five,
        (_, Some(_)) => Force::OpenFour,
        _ => Force::Quiet,
    };
    let ask = |engine: &mut Engine, excluded| {
        engine.analyse(
            game,
            &MultiPv { aim: Aim::Best(MAX_OFFERS), excluded },
            limits,
            stop,
            &mut |_| (),
        )
    };
    let lines = ask(engine, Vec::new());
    let found = lines.first().filter(|line| line.score.is_win()).map(|line| line.pv.clone());
    let win = found.into_iter().chain(win).min_by_key(Vec::len);
    let motif = win.as_ref().map(|line| Motif::of(engine, game, line));

    // A four only puts a threat off, so it is offered only if it wins, or if nothing blocks.
    let blocks: Vec<_> = survey
        .iter()
        .map(|it| it.point)
        .filter(|&it| stops_threat(engine, game, it, force))
        .collect();
    let offers = match &win {
        Some(line) => line[..1].to_vec(),
        None if force == Force::Quiet || blocks.is_empty() => nearly_best(&lines),
        None => nearly_best(&ask(
            engine,
            game.rules().points().filter(|it| !blocks.contains(it)).collect(),
        )),
    };
    let (name, fork) = (words::capital(foe), survey.iter().find(|prospect| prospect.foe.fork));
    let (situation, threat) = match (motif, fives.first(), open_four, fork) {
        (Some(Motif::Five), ..) => (Some(format!("You can make {} and win!", five(game))), vec![]),
        (_, Some(&point), ..) => {
            let advice =
                if blocks.is_empty() { "No stone can stop it." } else { "Block the four!" };
            (
                Some(format!("{name} is about to win. {advice}")),
                line_of(game.board(), foe, &[point]),
            )
        }
        (Some(Motif::Threats), ..) => (Some("You can win by threats.".to_owned()), vec![]),
        (Some(motif), ..) => (Some(format!("You can win with {}.", motif.kind())), vec![]),
        (_, _, Some(point), _) => {
            let advice = if blocks.is_empty() {
                "threats that no one stone can stop."
            } else {
                "an open three. Block it!"
            };
            (Some(format!("{name} has {advice}")), three_of(game.board(), foe, point))
        }
        (.., Some(fork)) => {
            let motif =
                if fork.foe.force == Force::Four { Motif::FourThree } else { Motif::DoubleThree };
            (Some(format!("Careful: {foe} could make {}.", motif.at(fork.point))), vec![fork.point])
        }
        _ => (None, vec![]),
    };
    let first = survey.iter().find(|prospect| Some(&prospect.point) == offers.first());
    let why = first.map(|first| {
        why(engine, game, first, motif, blocks.contains(&first.point).then_some(force))
    });
    Advice { situation, threat, offers, why: why.unwrap_or_default() }
}

fn five(game: &Game) -> String {
    words::number(game.rules().win().into())
}

fn nearly_best(lines: &[SearchResult]) -> Vec<Point> {
    let is_good = |(rank, line): &(usize, &SearchResult)| {
        *rank == 0 || !line.score.is_loss() && lines[0].score.0 - line.score.0 <= NEARLY_AS_GOOD
    };
    lines.iter().enumerate().filter(is_good).map(|(_, line)| line.best).collect()
}

/// The strongest threat that each side could make after a stone on `point`: its player, then the
/// opponent.
fn forces_after(engine: &mut Engine, game: &Game, point: Point) -> [Force; 2] {
    let next = game.clone().replayed([Move::At(point)]).ok();
    let survey = next.map(|next| engine.list_moves(&next)).unwrap_or_default();
    let most = |force: fn(&MoveInfo) -> Force| survey.iter().map(force).max().unwrap_or_default();
    [most(|it| it.foe.force), most(|it| it.own.force)]
}

/// Whether a stone on `point` stops the opponent's threat to make `force`.
fn stops_threat(engine: &mut Engine, game: &Game, point: Point, force: Force) -> bool {
    let is_near = game.stones().any(|(stone, _)| stone.distance(point) < game.rules().win());
    force > Force::Quiet && is_near && forces_after(engine, game, point)[1] < force
}

/// The stones that would be in `stone`'s winning line once it had played `points`.
fn line_of(board: &Board, stone: Stone, points: &[Point]) -> Vec<Point> {
    let mut after = board.clone();
    points.iter().for_each(|&point| after.set(point, Some(stone)));
    let line = points.last().and_then(|&last| after.winning_line(last, stone)).unwrap_or_default();
    line.into_iter().filter(|point| !points.contains(point)).collect()
}

/// The stones that make an open four, or two fours, with one on `point`.
fn three_of(board: &Board, stone: Stone, point: Point) -> Vec<Point> {
    let mut stones: Vec<_> =
        board.empty_points().flat_map(|end| line_of(board, stone, &[point, end])).collect();
    stones.sort_unstable();
    stones.dedup();
    stones
}

fn why(
    engine: &mut Engine,
    game: &Game,
    offer: &MoveInfo,
    win: Option<Motif>,
    blocks: Option<Force>,
) -> String {
    match (win, blocks, forces_after(engine, game, offer.point)[0]) {
        (Some(Motif::Five), ..) => format!("makes {}", five(game)),
        (_, Some(Force::Five), _) => "blocks the four".to_owned(),
        (Some(motif @ (Motif::Fours(_) | Motif::Threats | Motif::Trap)), ..) => {
            format!("starts {motif}")
        }
        (Some(motif), ..) => format!("makes {motif}"),
        (_, Some(_), _) => "blocks the three".to_owned(),
        (.., Force::Five) => "makes a four, which must be blocked".to_owned(),
        _ if offer.foe.fork => "takes the point of a fork".to_owned(),
        (.., Force::OpenFour) => "makes an open three".to_owned(),
        _ => {
            let around = |colour| {
                game.stones()
                    .filter(|&(at, it)| it == colour && at.distance(offer.point) <= 2)
                    .count()
            };
            let builds = around(game.to_move()) >= around(!game.to_move());
            (if builds { "builds on your stones" } else { "gets in the way of their stones" })
                .to_owned()
        }
    }
}
