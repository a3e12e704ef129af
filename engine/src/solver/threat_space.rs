//! Move generation for the solver: every threat for the attacker, and every defence for the
//! defender.

use super::terms::SolveMode;
use crate::game::{Rules, Spot, Stone};
use crate::pattern::Pattern;
use crate::position::{MoveFilter, Position, Scorer};

/// The result of expanding a node.
pub(super) enum Expansion {
    /// The attacker has won: the next stone is its five or the defender's foul.
    Won,
    /// The attack has failed.
    Failed,
    /// It goes on with one of these moves, likeliest first.
    Open(Vec<Spot>),
}

pub(super) struct ThreatSpace {
    pub position: Position,
    pub rules: Rules,
    pub attacker: Stone,
    pub mode: SolveMode,
}

impl ThreatSpace {
    pub fn expand(&mut self, side: Stone) -> Expansion {
        if side == self.attacker { self.threats() } else { self.defences() }
    }

    fn threats(&mut self) -> Expansion {
        let eval = self.position.evaluate(self.attacker);
        let moves = if eval.own.five {
            return Expansion::Won;
        } else if eval.faces_four() {
            self.list(self.attacker, MoveFilter::Blocks)
        } else if eval.own.open_four {
            self.list(self.attacker, MoveFilter::Wins)
        } else {
            let mut moves = self.list(self.attacker, MoveFilter::Fours);
            if self.mode == SolveMode::Vct {
                self.add_threes(&mut moves);
            }
            moves
        };
        if moves.is_empty() { Expansion::Failed } else { Expansion::Open(moves) }
    }

    fn add_threes(&mut self, moves: &mut Vec<Spot>) {
        let mut threes = Vec::new();
        for spot in self.rules.points().map(|point| Spot::of(point, self.rules)) {
            let Some(patterns) = self.position.features().patterns(spot, self.attacker) else {
                continue;
            };
            let is_three = patterns.iter().max() == Some(&Pattern::OpenThree);
            if is_three && self.position.is_legal(spot, self.attacker) {
                let promise: usize =
                    patterns.iter().map(|&pattern| (pattern as usize).pow(2)).sum();
                threes.push((promise, spot));
            }
        }
        threes.sort_unstable();
        moves.extend(threes.into_iter().rev().map(|(_, spot)| spot));
    }

    fn defences(&mut self) -> Expansion {
        let defender = !self.attacker;
        let eval = self.position.evaluate(defender);
        if eval.own.five {
            Expansion::Failed
        } else if eval.faces_four() {
            let blocks = self.list(defender, MoveFilter::Blocks);
            if blocks.is_empty() { Expansion::Won } else { Expansion::Open(blocks) }
        } else if eval.own.open_four || !eval.faces_open_three() || self.mode == SolveMode::Vcf {
            Expansion::Failed
        } else {
            let filter =
                if self.open_four_may_turn_foul() { MoveFilter::All } else { MoveFilter::Defences };
            let mut defences = self.list(defender, filter);
            if defences.is_empty() {
                // Every defence is a foul, and any other move loses alike.
                defences.extend(self.list(defender, MoveFilter::All).first());
            }
            if defences.is_empty() { Expansion::Failed } else { Expansion::Open(defences) }
        }
    }

    /// Renju: a distant white stone can make a false three real, and so bar black from an open four
    /// that also makes two threes.
    fn open_four_may_turn_foul(&mut self) -> bool {
        self.rules.rule().has_fouls(self.attacker)
            && self.list(self.attacker, MoveFilter::Wins).into_iter().all(|spot| {
                let patterns =
                    self.position.features().patterns(spot, self.attacker).into_iter().flatten();
                patterns.filter(|&pattern| pattern >= Pattern::Three).count() > 2
            })
    }

    fn list(&mut self, side: Stone, filter: MoveFilter) -> Vec<Spot> {
        self.position.moves(side, filter).into_iter().map(|candidate| candidate.spot).collect()
    }
}
