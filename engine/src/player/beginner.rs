//! Choosing a move as a beginner does: by the lines that catch the eye, with no looking ahead.

use std::collections::HashMap;

use fastrand::Rng;

use super::style::Style;
use crate::game::{Direction, Game, Point, Stone};

/// What a stone adds to a window that could hold a winning line, by the stones that the window
/// would then still lack. An open three lies in two windows, so blocking it is worth more than
/// making a four.
const WORTH: [f32; 4] = [100_000.0, 400.0, 30.0, 3.0];
/// The worth of any other window with a stone in it, and of one that is overlooked.
const SLIGHT_WORTH: f32 = 1.0;
/// The player's own lines are worth this many times the opponent's...
const EAGERNESS: f32 = 1.2;
/// ...plus or minus this for a style.
const STYLE_EAGERNESS: f32 = 0.15;
/// Each point's worth is misjudged by up to this share.
const MISJUDGEMENT: f32 = 0.3;

/// The odds of overlooking a line are multiplied by these when it is diagonal, has a gap, or has no
/// stone within [`NEAR`] points of the last move.
const DIAGONAL_ODDS: f32 = 2.0;
const GAP_ODDS: f32 = 2.5;
const FAR_ODDS: f32 = 2.0;
const NEAR: u8 = 2;
/// A line that lacks only one stone stands out.
const FOUR_ODDS: f32 = 0.3;

/// The point that looks best, next to the stones, to a player who misses a plain line with the
/// chance `oversight`. There is none on an empty board.
pub(super) fn beginner_move(
    game: &Game,
    oversight: f32,
    style: Style,
    random: &mut Rng,
) -> Option<Point> {
    let (rules, side, board) = (game.rules(), game.to_move(), game.board());
    let mut worth: HashMap<Point, f32> = HashMap::new();
    for (stone, direction) in
        Stone::BOTH.into_iter().flat_map(|it| Direction::ALL.map(|to| (it, to)))
    {
        let eagerness =
            if stone == side { EAGERNESS + STYLE_EAGERNESS * style.aggression() } else { 1.0 };
        for edge in rules.points().filter(|point| point.step(direction, -1, rules.size()).is_none())
        {
            let line: Vec<_> =
                (0..).map_while(|steps| edge.step(direction, steps, rules.size())).collect();
            // One draw for a whole line, so that a three is seen from both of its ends or from
            // neither.
            let attention = random.f32();
            for window in line.windows(rules.win().into()) {
                let Some(odds) = odds_of_missing(game, window, stone, direction) else { continue };
                let odds = odds * oversight / (1.0 - oversight);
                let empty = || window.iter().copied().filter(|&point| board.get(point).is_none());
                let is_seen = attention >= odds / (1.0 + odds);
                for point in empty() {
                    let lacks = empty().count() - 1;
                    let counts = is_seen && (lacks > 0 || board.wins(point, stone));
                    let value = WORTH.get(lacks).filter(|_| counts).unwrap_or(&SLIGHT_WORTH);
                    *worth.entry(point).or_default() += eagerness * value;
                }
            }
        }
    }
    let is_near = |point: Point| game.stones().any(|(stone, _)| stone.distance(point) <= NEAR);
    let points = board.empty_points().filter(|&it| is_near(it) && board.foul(it, side).is_none());
    let mut apparent_worth = |point| {
        let value = worth.get(&point).copied().unwrap_or(0.0);
        // A five that is seen is never passed over for a block.
        let error = if value < WORTH[0] { MISJUDGEMENT * (2.0 * random.f32() - 1.0) } else { 0.0 };
        (value * (1.0 + error), point)
    };
    points
        .map(&mut apparent_worth)
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .map(|(_, point)| point)
}

/// The odds of overlooking `window`, relative to a plain line, if it holds stones of this colour
/// alone.
fn odds_of_missing(
    game: &Game,
    window: &[Point],
    stone: Stone,
    direction: Direction,
) -> Option<f32> {
    let holds = |colour| move |point: &Point| game.board().get(*point) == Some(colour);
    let (first, last) =
        (window.iter().position(holds(stone))?, window.iter().rposition(holds(stone))?);
    let stones: Vec<_> = window.iter().copied().filter(holds(stone)).collect();
    let is_far =
        game.moves().last().is_some_and(|at| stones.iter().all(|it| it.distance(*at) > NEAR));
    let factors = [
        (matches!(direction, Direction::Rising | Direction::Falling), DIAGONAL_ODDS),
        (last - first >= stones.len(), GAP_ODDS),
        (is_far, FAR_ODDS),
        (stones.len() + 1 == window.len(), FOUR_ODDS),
    ];
    let odds = factors.into_iter().filter_map(|(applies, odds)| applies.then_some(odds)).product();
    (!window.iter().any(holds(!stone))).then_some(odds)
}
