//! Kawano's simulation: wins a position by the moves that won a like one, if they still do. It needs
//! no network, and most defences to a quiet move change nothing.

use super::proof_tree::ProofNode;
use super::prover::{Prover, Stopped};
use crate::game::{Move, Spot};

type Found = Result<Option<ProofNode>, Stopped>;

impl Prover<'_> {
    /// A win in at most `moves` for the attacker, which is to move, that follows `model`.
    pub fn copy_attack(&mut self, model: ProofNode, moves: u32) -> Found {
        let (point, next) = self.tree.attack(model);
        self.copy_after(Spot::of(point, self.rules), next, moves)
    }

    /// Plays `spot`, and answers each defence as `model` does.
    fn copy_after(&mut self, spot: Spot, model: ProofNode, moves: u32) -> Found {
        if moves <= 2 || !self.position.is_legal(spot, self.attacker) {
            return Ok(None);
        }
        let next = self.after(spot, self.attacker, |this| this.copy_answers(model, moves - 1))?;
        Ok(next.map(|next| self.tree.add_attack(spot.point(self.rules), next)))
    }

    /// It gives up where the attacker has no four and threatens no VCF.
    fn copy_answers(&mut self, model: ProofNode, moves: u32) -> Found {
        let (attacker, defender, mut refuted) = (self.attacker, !self.attacker, Vec::new());
        let defences = if let Some(won) = self.known_win(defender, moves) {
            return Ok(Some(won));
        } else if self.fives(defender).is_some() {
            return Ok(None);
        } else if let Some(fives) = self.fives(attacker) {
            self.blocks(defender, fives)?
        } else if let Some(threat) = self.quick_vcf(attacker, moves)? {
            refuted.push((Move::Pass, threat));
            self.defences(threat)?.iter().collect()
        } else {
            return Ok(None);
        };
        for spot in defences {
            let played = self.move_at(Some(spot));
            let won = self.after(spot, defender, |this| this.copy_answer(model, played, moves))?;
            let Some(won) = won else { return Ok(None) };
            refuted.push((played, won));
        }
        Ok(Some(self.tree.add_defences(&refuted)))
    }

    fn copy_answer(&mut self, model: ProofNode, defence: Move, moves: u32) -> Found {
        if let Some(won) = self.known_win(self.attacker, moves) {
            return Ok(Some(won));
        }
        let won = match (self.quick_vcf(self.attacker, moves)?, self.tree.child(model, defence)) {
            (Some(won), _) => Some(won),
            (None, Some(answer)) => self.copy_attack(answer, moves)?,
            // A new four only puts the threat off.
            (None, None) => match self.fives(!self.attacker) {
                Some([five, _]) => self.copy_after(five, model, moves)?,
                None => None,
            },
        };
        Ok(won.inspect(|&won| _ = self.record_win(self.attacker, won)))
    }
}
