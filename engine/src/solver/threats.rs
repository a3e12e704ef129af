//! The moves of a threat sequence: every threat for the attacker, every answer for the defender.

use super::Means;
use crate::scorer::moves;
use crate::{Filter, ModelScorer, Pattern, Rules, Scorer, Spot, Stone};

/// How a position stands in a threat sequence.
pub(super) enum Standing {
    /// The attacker has won: the next stone is its five or the defender's foul.
    Won,
    /// The sequence has failed.
    Failed,
    /// It goes on with one of these moves, likeliest first.
    Open(Vec<Spot>),
}

pub(super) struct Sequence {
    pub scorer: ModelScorer,
    pub rules: Rules,
    pub attacker: Stone,
    pub means: Means,
}

impl Sequence {
    pub fn standing(&mut self, side: Stone) -> Standing {
        if side == self.attacker { self.threats() } else { self.answers() }
    }

    fn threats(&mut self) -> Standing {
        let report = self.scorer.report(self.attacker);
        let moves = if report.own.five {
            return Standing::Won;
        } else if report.foe.five {
            self.list(self.attacker, Filter::Blocks)
        } else if report.own.open_four {
            self.list(self.attacker, Filter::Wins)
        } else {
            let mut moves = self.list(self.attacker, Filter::Fours);
            if self.means == Means::ThreesAndFours {
                self.add_threes(&mut moves);
            }
            moves
        };
        if moves.is_empty() { Standing::Failed } else { Standing::Open(moves) }
    }

    fn add_threes(&mut self, moves: &mut Vec<Spot>) {
        let mut threes = Vec::new();
        for spot in self.rules.points().map(|point| Spot::of(point, self.rules)) {
            let Some(patterns) = self.scorer.patterns(spot, self.attacker) else { continue };
            let is_three = patterns.iter().max() == Some(&Pattern::OpenThree);
            if is_three && self.scorer.allows(spot, self.attacker) {
                let promise: usize =
                    patterns.iter().map(|&pattern| (pattern as usize).pow(2)).sum();
                threes.push((promise, spot));
            }
        }
        threes.sort_unstable();
        moves.extend(threes.into_iter().rev().map(|(_, spot)| spot));
    }

    fn answers(&mut self) -> Standing {
        let defender = !self.attacker;
        let report = self.scorer.report(defender);
        if report.own.five {
            Standing::Failed
        } else if report.foe.five {
            let blocks = self.list(defender, Filter::Blocks);
            if blocks.is_empty() { Standing::Won } else { Standing::Open(blocks) }
        } else if report.own.open_four || !report.foe.open_four || self.means == Means::Fours {
            Standing::Failed
        } else {
            let filter =
                if self.open_four_may_turn_foul() { Filter::All } else { Filter::Defences };
            let mut answers = self.list(defender, filter);
            if answers.is_empty() {
                // Every defence is a foul, and any other move loses alike.
                answers.extend(self.list(defender, Filter::All).first());
            }
            if answers.is_empty() { Standing::Failed } else { Standing::Open(answers) }
        }
    }

    /// Renju: a distant white stone can make a false three real, and so bar black from an open four
    /// that also makes two threes.
    fn open_four_may_turn_foul(&mut self) -> bool {
        self.rules.rule().has_fouls(self.attacker)
            && self.list(self.attacker, Filter::Wins).into_iter().all(|spot| {
                let patterns = self.scorer.patterns(spot, self.attacker).into_iter().flatten();
                patterns.filter(|&pattern| pattern >= Pattern::Three).count() > 2
            })
    }

    fn list(&mut self, side: Stone, filter: Filter) -> Vec<Spot> {
        moves(&mut self.scorer, side, filter).into_iter().map(|candidate| candidate.spot).collect()
    }
}
