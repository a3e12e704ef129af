//! How the level and the style make the computer choose other than the best move.

use super::settings::Settings;
use crate::eval::PatternValues;
use crate::game::{Game, Spot};
use crate::pattern::Features;
use crate::position::MoveFilter;
use crate::search::{Root, RootMove};

/// The most that a style gives up for a move that suits it, in evaluation points.
const STYLE_LIMIT: f32 = 90.0;
/// A style's bias for each point by which a move's own patterns outweigh the opponent's.
const STYLE_WEIGHT: f32 = 3.0;

/// Even at full strength, the moves played with fewer stones than this on the board...
const OPENING_STONES: usize = 6;
/// ...get a random bias of up to this, so that one winning line cannot be replayed.
const OPENING_NOISE: i32 = 30;
/// Only this many do, since the search unit cannot test biased moves together in one job.
const OPENING_CHOICES: usize = 8;

/// Sets the bias of each of the root's moves, and drops those that the player would not consider.
pub(super) fn bias_root(
    root: &mut Root,
    game: &Game,
    features: Features,
    settings: &Settings,
    mut random: fastrand::Rng,
) {
    let (rules, side) = (game.rules(), game.to_move());
    // Patterns see only the last four stones of a winning line. If that is longer than five, the
    // first stones leave all points alike, so stay near them.
    let is_near = |it: &RootMove| {
        game.stones().any(|(stone, _)| stone.distance(it.scored.spot.point(rules)) <= 2)
    };
    if rules.win() > 5 && root.filter == MoveFilter::All && root.moves.iter().any(is_near) {
        root.retain(is_near);
    }

    let opening_noise = if game.stone_count() < OPENING_STONES { OPENING_NOISE } else { 0 };
    for (rank, RootMove { scored, bias, .. }) in root.moves.iter_mut().enumerate() {
        let worth = |stone| -> f32 {
            let patterns = features.patterns(scored.spot, stone).into_iter().flatten();
            patterns.map(|pattern| PatternValues::GUESS.worth[pattern as usize]).sum()
        };
        let style = STYLE_WEIGHT * settings.style.aggression() * (worth(side) - worth(!side));
        let least_noise = if rank < OPENING_CHOICES { opening_noise } else { 0 };
        let noise = settings.level.handicap().noise.max(least_noise);
        *bias = style.clamp(-STYLE_LIMIT, STYLE_LIMIT) as i32 + random.i32(0..=noise);
    }
    if game.stone_count() == 0 {
        root.force(Spot::of(rules.centre(), rules));
    }
}
