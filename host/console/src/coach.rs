//! The coach: the threats in a position, and the moves that meet them.

use std::sync::atomic::AtomicBool;

use gomoku_engine::{
    Aim, Board, Direction, Engine, Force, Game, Limits, Move, MoveInfo, MultiPv, Point,
    SearchResult, Stone,
};
use serde::{Deserialize, Serialize};

use crate::review::{Motif, fives};
use crate::words;

const MAX_OFFERS: usize = 3;
/// A move is offered only if it gives away at most this share of the expected result.
const NEARLY_AS_GOOD: f32 = 0.1;

/// Advice for the side to move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    /// What matters most on the board, if anything does.
    pub situation: Option<String>,
    /// The other side's stones that make its threats.
    pub threat: Vec<Point>,
    /// Good moves, best first. There are none if every move is proved to lose.
    pub offers: Vec<Point>,
    /// The best move, and what it does: `blocks the four`.
    pub hint: Option<(Point, String)>,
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
    if game.stone_count() == 0 {
        let centre = game.rules().centre();
        let hint = Some((centre, "takes the centre, where there is most room".to_owned()));
        return Advice { offers: vec![centre], hint, ..Advice::default() };
    }
    let (foe, survey, fives) = (!game.to_move(), engine.list_moves(game), fives(game));
    let open_fours = survey.iter().filter(|it| it.foe.force == Force::OpenFour);
    let open_fours: Vec<_> = open_fours.map(|it| it.point).collect();
    let force = match (fives.first(), open_fours.first()) {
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
    let win = win.into_iter().chain(found).min_by_key(Vec::len);
    let is_lost = win.is_none() && lines.first().is_some_and(|line| line.score.is_loss());
    let motif = win.as_ref().map(|line| Motif::of(engine, game, line));

    // A four only puts a threat off, so it is offered only if it wins, or if nothing blocks.
    let blocks: Vec<_> = survey
        .iter()
        .map(|it| it.point)
        .filter(|&it| stops_threat(engine, game, it, force))
        .collect();
    let mut offers = match &win {
        Some(line) => line[..1].to_vec(),
        None if force == Force::Quiet || blocks.is_empty() => nearly_best(game, &lines),
        None => nearly_best(
            game,
            &ask(engine, game.rules().points().filter(|it| !blocks.contains(it)).collect()),
        ),
    };
    let first = survey.iter().find(|prospect| Some(&prospect.point) == offers.first());
    let hint = first.map(|first| match (is_lost, blocks.contains(&first.point).then_some(force)) {
        (true, None) => (first.point, "holds out longest".to_owned()),
        (_, blocks) => (first.point, why(engine, game, first, motif, blocks)),
    });
    offers.retain(|_| !is_lost);

    let (name, board) = (words::capital(foe), game.board());
    let (fork, is_stoppable) =
        (survey.iter().find(|prospect| prospect.foe.fork), !blocks.is_empty());
    let or_lost = |advice| if is_lost { "Even a block will not save the game." } else { advice };
    let (situation, mut threat) = match (motif, force, fork) {
        (Some(Motif::Five), ..) => (Some(format!("You can make {} and win!", five(game))), vec![]),
        (_, Force::Five, _) => {
            let advice =
                if is_stoppable { or_lost("Block the four!") } else { "No stone can stop it." };
            let stones = fives.iter().flat_map(|&point| line_of(board, foe, &[point]));
            (Some(format!("{name} is about to win. {advice}")), stones.collect())
        }
        (Some(Motif::Threats), ..) => (Some("You can win by threats.".to_owned()), vec![]),
        (Some(motif), ..) => (Some(format!("You can win with {}.", motif.kind())), vec![]),
        (_, Force::OpenFour, _) => {
            let text = match is_stoppable {
                true => format!("{name} has an open three. {}", or_lost("Block it!")),
                false => format!("{name} has threats that no one stone can stop."),
            };
            (Some(text), open_fours.iter().flat_map(|&point| three_of(board, foe, point)).collect())
        }
        _ if is_lost => (Some(format!("{name} can force a win, whatever you play.")), vec![]),
        (.., Some(fork)) => {
            let motif =
                if fork.foe.force == Force::Four { Motif::FourThree } else { Motif::DoubleThree };
            let text = format!("Careful: {foe} could make {}.", motif.at(fork.point));
            (Some(text), fork_of(board, foe, fork.point))
        }
        _ => (None, vec![]),
    };
    threat.sort_unstable();
    threat.dedup();
    Advice { situation, threat, offers, hint }
}

fn five(game: &Game) -> String {
    words::number(game.rules().win().into())
}

/// The moves of `lines` that are about as good as the first, and their mirror images.
fn nearly_best(game: &Game, lines: &[SearchResult]) -> Vec<Point> {
    let is_good = |(rank, line): &(usize, &SearchResult)| {
        let cost = lines[0].score.expectation() - line.score.expectation();
        *rank == 0 || !line.score.is_loss() && cost <= NEARLY_AS_GOOD
    };
    let good = lines.iter().enumerate().filter(is_good).map(|(_, line)| line.best);
    good.flat_map(|point| [point].into_iter().chain(game.twins(point))).take(MAX_OFFERS).collect()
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
    board.empty_points().flat_map(|end| line_of(board, stone, &[point, end])).collect()
}

/// The stones that make a four or an open three with one on `point`.
fn fork_of(board: &Board, stone: Stone, point: Point) -> Vec<Point> {
    let (rules, mut stones) = (board.rules(), three_of(board, stone, point));
    let reach = i32::from(rules.win()) - 1;
    for direction in Direction::ALL {
        let line =
            || (-reach..=reach).filter_map(|steps| point.step(direction, steps, rules.size()));
        let empty = || line().filter(|&at| at != point && board.get(at).is_none());
        for third in empty() {
            let fives = empty()
                .filter(|&end| end != third)
                .map(|end| line_of(board, stone, &[point, third, end]));
            let fives: Vec<_> = fives.filter(|stones| !stones.is_empty()).collect();
            stones.extend(fives.iter().flatten().filter(|_| fives.len() > 1));
        }
    }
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
