//! The solver's depth-first search for a victory by continuous fours. Unlike the search's, it
//! serves every rule, gives its proof, and can be complete.

use super::proof_tree::ProofNode;
use super::prover::{KeyMap, Prover, Stopped};
use crate::game::{Spot, Stone};
use crate::pattern::{Force, Pattern, Threat};
use crate::search::SpotSet;

/// The fours that a quick search may try.
const QUICK_STEPS: u32 = 60;

/// What a complete search keeps.
#[derive(Default)]
struct Complete {
    failed: KeyMap<()>,
    /// Every point on which one more stone of the attacker might make the search succeed.
    helpers: SpotSet,
}

struct Vcf {
    side: Stone,
    steps_left: u32,
    complete: Option<Complete>,
}

impl Prover<'_> {
    /// A VCF of at most `moves` for `side`, if one is soon found: each four must be in line with
    /// the one before. It misses none of two moves.
    pub fn quick_vcf(&mut self, side: Stone, moves: u32) -> Result<Option<ProofNode>, Stopped> {
        self.play_fours(&mut Vcf { side, steps_left: QUICK_STEPS, complete: None }, moves, None)
    }

    /// The attacker's VCF of at most `moves`. If there is none, the error has every point on which
    /// its stone would make a four or might threaten one.
    pub fn complete_vcf(&mut self, moves: u32) -> Result<Result<ProofNode, SpotSet>, Stopped> {
        let complete = Some(Complete::default());
        let mut vcf = Vcf { side: self.attacker, steps_left: u32::MAX, complete };
        let found = self.play_fours(&mut vcf, moves, None)?;
        Ok(found.ok_or_else(|| vcf.complete.unwrap_or_default().helpers))
    }

    /// The proof that is a five on `spot`.
    pub fn five_at(&mut self, spot: Spot) -> ProofNode {
        let end = self.tree.add_end();
        self.tree.add_attack(spot.point(self.rules), end)
    }

    fn play_fours(
        &mut self,
        vcf: &mut Vcf,
        moves: u32,
        last: Option<Spot>,
    ) -> Result<Option<ProofNode>, Stopped> {
        let side = vcf.side;
        if let Some([five, _]) = self.fives(side).filter(|_| last.is_none() && moves > 0) {
            return Ok(Some(self.five_at(five)));
        } else if moves < 2 {
            return Ok(None);
        }
        let mut fours = SpotSet::default();
        self.for_each_four(side, |spot| fours.add(spot));
        let foe_fives = self.fives(!side);
        if let Some(complete) = &mut vcf.complete {
            if complete.failed.insert(self.position.key(), ()).is_some() {
                return Ok(None);
            }
            self.add_threes(side, &mut complete.helpers);
        }
        if let Some(fives) = foe_fives {
            let all = std::mem::take(&mut fours);
            for block in self.blocks(side, fives)? {
                if all.has(block) {
                    fours.add(block);
                }
            }
            self.add_all_helpers(vcf);
        }

        // Open fours come first, so that none is passed over for a longer win.
        let may_trap = self.rules.rule().has_fouls(!side);
        for wants_open in [true, false] {
            for spot in fours.iter() {
                let mut patterns = self.patterns(spot, side);
                if (Threat::of(patterns).force >= Force::OpenFour) != wants_open {
                    continue;
                }
                patterns.sort_unstable();
                let is_near = last.is_none_or(|last| self.are_in_line(last, spot));
                let is_complete = vcf.complete.is_some();
                let goes_on = moves > 2 && (is_complete || patterns[2] >= Pattern::Two);
                let is_due = is_complete || foe_fives.is_some() || is_near;
                if !wants_open && !(is_due && (goes_on || may_trap)) {
                    continue;
                } else if !self.position.is_legal(spot, side) {
                    self.add_all_helpers(vcf);
                    continue;
                }
                let depth = if vcf.steps_left == 0 { 1 } else { moves - 1 };
                vcf.steps_left = vcf.steps_left.saturating_sub(1);
                if let Some(next) = self.after(spot, side, |this| this.block(vcf, depth, spot))? {
                    return Ok(Some(self.tree.add_attack(spot.point(self.rules), next)));
                }
            }
        }
        Ok(None)
    }

    /// Tries each block of the four just played on `four`. The defender has no five to make.
    fn block(
        &mut self,
        vcf: &mut Vcf,
        moves: u32,
        four: Spot,
    ) -> Result<Option<ProofNode>, Stopped> {
        let (defender, mut proved) = (!vcf.side, Vec::new());
        let Some(fives) = self.fives(vcf.side) else { return Ok(None) };
        for block in self.blocks(defender, fives)? {
            if vcf.complete.is_some() && defender == Stone::Black && self.has_two_threes(block) {
                self.add_all_helpers(vcf);
            }
            let next = |this: &mut Self| this.play_fours(vcf, moves, Some(four));
            let won = if moves < 2 { None } else { self.after(block, defender, next)? };
            let Some(won) = won else { return Ok(None) };
            proved.push((self.move_at(Some(block)), won));
        }
        Ok(Some(self.tree.add_defences(&proved)))
    }

    /// Where a foul or the defender's four is in the way, a stone almost anywhere might help.
    fn add_all_helpers(&self, vcf: &mut Vcf) {
        if let Some(complete) = &mut vcf.complete {
            self.all_spots().for_each(|spot| complete.helpers.add(spot));
        }
    }

    /// Whether one winning line could hold both.
    fn are_in_line(&self, one: Spot, other: Spot) -> bool {
        let (one, other) = (one.point(self.rules), other.point(self.rules));
        let (across, up) = (one.column.abs_diff(other.column), one.row.abs_diff(other.row));
        across.max(up) < self.rules.win() && (across == up || across == 0 || up == 0)
    }
}
