//! Training examples from self-play games.

use anyhow::Result;
use gomoku_engine::{Position, Rules, VcfStatus, Weights};

use super::policy::PolicyExample;
use super::replay::replay;
use super::value::ValueExample;
use crate::games::{Episode, LATE_SHARE, LATE_STONES};

/// What to extract from a game.
#[derive(Clone, Copy)]
pub(super) struct Targets {
    /// See [`replay`].
    pub lambda: f32,
    pub has_policy: bool,
    pub has_vicinities: bool,
}

#[derive(Default)]
pub(crate) struct Examples {
    pub(super) value: Vec<ValueExample>,
    pub(super) policy: Vec<PolicyExample>,
}

impl Examples {
    pub(super) fn of<'a>(
        games: impl IntoIterator<Item = &'a Episode>,
        rules: Rules,
        targets: Targets,
    ) -> Result<Self> {
        let (mut all, mut position) = (Self::default(), Position::new(&Weights::zero(rules)));
        for episode in games {
            replay(episode, targets.lambda, &mut position, |labelled, position| {
                let stones = labelled.game.stone_count();
                if stones >= LATE_STONES && !stones.is_multiple_of(LATE_SHARE) {
                    return;
                }
                // The search needs no evaluation where a VCF wins.
                let vcf = VcfStatus::of(labelled.game);
                if vcf != VcfStatus::Wins {
                    all.value.push(ValueExample::of(labelled, position.features()));
                    let policy =
                        || PolicyExample::of(labelled, vcf, position, targets.has_vicinities);
                    all.policy.extend(targets.has_policy.then(policy).flatten());
                }
            })?;
        }
        Ok(all)
    }

    pub(super) fn append(&mut self, mut more: Self) {
        self.value.append(&mut more.value);
        self.policy.append(&mut more.policy);
    }
}
