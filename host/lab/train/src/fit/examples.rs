//! The positions of self-play games that are worth learning from.

use anyhow::Result;
use gomoku_engine::{MoveFilter, Position, Rules, Scorer, Spot, VcfStatus, Weights};

use super::replay::{LabelledPosition, replay};
use crate::games::{Episode, LATE_SHARE, LATE_STONES};

/// An example for each position of `games` that the search would evaluate. See [`replay`] for
/// `lambda`.
pub(super) fn examples<E>(
    games: &[&Episode],
    rules: Rules,
    lambda: f32,
    mut example: impl FnMut(&LabelledPosition, &VcfStatus, &mut Position) -> E,
) -> Result<Vec<E>> {
    let (mut all, mut position) = (Vec::new(), Position::new(&Weights::zero(rules)));
    for episode in games {
        replay(episode, lambda, &mut position, |labelled, position| {
            let (stones, eval) = (labelled.game.stone_count(), labelled.eval);
            if stones < LATE_STONES || stones.is_multiple_of(LATE_SHARE) {
                let has_fours = eval.own.four || eval.foe.four;
                let vcf = if has_fours { VcfStatus::of(labelled.game) } else { VcfStatus::None };
                all.extend((vcf != VcfStatus::Wins).then(|| example(labelled, &vcf, position)));
            }
        })?;
    }
    Ok(all)
}

/// The moves that the search would list, among which a policy chooses.
pub(super) fn listed_moves(
    labelled: &LabelledPosition,
    vcf: &VcfStatus,
    position: &mut Position,
) -> Vec<Spot> {
    let (rules, side) = (position.rules(), labelled.game.to_move());
    let mut spots: Vec<Spot> = match vcf {
        _ if labelled.eval.faces_open_three() => {
            position.moves(side, MoveFilter::Defences).iter().map(|it| it.spot).collect()
        }
        VcfStatus::Defences(points) => points.iter().map(|&it| Spot::of(it, rules)).collect(),
        _ => rules.points().map(|it| Spot::of(it, rules)).collect(),
    };
    spots.retain(|&spot| position.is_legal(spot, side));
    spots
}
