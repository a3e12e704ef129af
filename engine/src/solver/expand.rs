//! Expands a position: decides it at once, or lists its moves with their first costs.

use std::cmp::Reverse;
use std::ops::Range;

use super::best_first::{Edge, OpenNode};
use super::costs::Costs;
use super::proof_tree::ProofNode;
use super::prover::{Prover, Stopped, UNLIMITED};
use super::terms::SolveMode;
use crate::game::{Move, Spot, Stone};
use crate::pattern::Pattern;
use crate::position::Scorer;
use crate::search::SpotSet;

/// Where any move may be played, those of these ranks by policy are listed at first.
const FIRST_MOVES: Range<usize> = 0..8;
const ALL: Range<usize> = 0..usize::MAX;
/// With this few moves left, trying everything is quicker than asking the network.
const FEW_MOVES: u32 = 3;

pub(super) enum Expansion {
    Won(ProofNode),
    Lost,
    Open(OpenNode),
}

/// Moves that cost nothing, and so are searched at once.
fn unscored(spots: impl IntoIterator<Item = Option<Spot>>) -> OpenNode {
    let edges = spots.into_iter().map(|spot| Edge { spot, cost: 0.0, weight: 1.0 }).collect();
    OpenNode { edges, ..OpenNode::default() }
}

impl Prover<'_> {
    /// `moves` is what the attacker has left. If it is to move, it first tries to copy `model`.
    pub fn expand(
        &mut self,
        side: Stone,
        moves: u32,
        model: Option<ProofNode>,
    ) -> Result<Expansion, Stopped> {
        if side == self.attacker {
            self.expand_attack(moves, model)
        } else {
            self.expand_defence(moves)
        }
    }

    fn expand_attack(
        &mut self,
        moves: u32,
        model: Option<ProofNode>,
    ) -> Result<Expansion, Stopped> {
        let attacker = self.attacker;
        if !self.excluded().is_empty() && moves > 0 {
            return Ok(self.expand_with_exclusions());
        }
        if let Some(won) = self.quick_vcf(attacker, moves)? {
            return Ok(Expansion::Won(won));
        } else if moves <= 2 {
            return Ok(Expansion::Lost);
        } else if let Some(model) = model
            && let Some(won) = self.copy_attack(model, moves)?
        {
            return Ok(Expansion::Won(won));
        } else if let Some(fives) = self.fives(!attacker) {
            return Ok(Expansion::Open(unscored(
                self.blocks(attacker, fives)?.into_iter().map(Some),
            )));
        }
        // In a position that is won anyway, the policy may not care for the quickest way.
        let may_fork = moves > FEW_MOVES && !self.rules.rule().has_fouls(attacker);
        if may_fork
            && self.position.evaluate(attacker).own.double_three
            && let Some(won) = self.decide(attacker, FEW_MOVES)?
        {
            return Ok(Expansion::Won(won));
        }
        let mut spots = SpotSet::default();
        if self.mode == SolveMode::Vcf {
            self.for_each_four(attacker, |spot| spots.add(spot));
        } else if self.mode == SolveMode::Vct || moves <= FEW_MOVES {
            match self.complete_vcf(moves - 1)? {
                Ok(won) => return Ok(Expansion::Won(won)),
                Err(helpers) => spots = helpers,
            }
        } else {
            return Ok(Expansion::Open(self.scored(attacker, None, FIRST_MOVES)));
        }
        Ok(Expansion::Open(if moves <= FEW_MOVES {
            unscored(spots.iter().filter(|&spot| self.position.is_legal(spot, attacker)).map(Some))
        } else {
            self.scored(attacker, Some(&spots), ALL)
        }))
    }

    /// No shortcut knows of the excluded points, so every other is listed.
    fn expand_with_exclusions(&mut self) -> Expansion {
        let (attacker, mut allowed) = (self.attacker, SpotSet::default());
        self.all_spots().filter(|it| !self.excluded().contains(it)).for_each(|it| allowed.add(it));
        match allowed.iter().find(|&spot| self.patterns(spot, attacker).contains(&Pattern::Five)) {
            Some(five) => Expansion::Won(self.five_at(five)),
            None => Expansion::Open(self.scored(attacker, Some(&allowed), ALL)),
        }
    }

    fn expand_defence(&mut self, moves: u32) -> Result<Expansion, Stopped> {
        let (attacker, defender) = (self.attacker, !self.attacker);
        if moves == 0 || self.fives(defender).is_some() {
            return Ok(Expansion::Lost);
        } else if let Some(fives) = self.fives(attacker) {
            return Ok(Expansion::Open(unscored(
                self.blocks(defender, fives)?.into_iter().map(Some),
            )));
        }
        let threat = match self.mode {
            SolveMode::Vcf => None,
            SolveMode::Vct => match self.quick_vcf(attacker, moves)? {
                None => self.complete_vcf(moves)?.ok(),
                found => found,
            },
            SolveMode::Any => self.quick_vcf(attacker, moves)?,
        };
        // With two moves left, only a VCF can win after a pass.
        let is_hopeless = threat.is_none() && (self.mode != SolveMode::Any || moves < FEW_MOVES);
        if is_hopeless || self.quick_vcf(defender, UNLIMITED)?.is_some() {
            return Ok(Expansion::Lost);
        }
        let Some(threat) = threat else {
            return Ok(Expansion::Open(match moves {
                FEW_MOVES => OpenNode { unlisted: Some((0, 0.0)), ..unscored([None]) },
                _ => self.scored(defender, None, FIRST_MOVES),
            }));
        };
        let defences = self.defences(threat)?;
        let node = match moves {
            ..FEW_MOVES => unscored(defences.iter().map(Some)),
            _ => self.scored(defender, Some(&defences), ALL),
        };
        Ok(Expansion::Open(OpenNode { refuted: vec![(Move::Pass, threat)], ..node }))
    }

    /// Lists more of the moves that `node` has left out: for the defender, all of them.
    pub fn widen(&mut self, node: &mut OpenNode, side: Stone) {
        let listed = node.unlisted.map_or(0, |it| usize::from(it.0));
        let more = self.scored(
            side,
            None,
            listed..if side == self.attacker { 3 * listed } else { ALL.end },
        );
        node.edges.extend(more.edges);
        node.unlisted = more.unlisted;
    }

    /// The legal moves of `side` that have these `ranks` by policy, among all points or `among` some.
    fn scored(&mut self, side: Stone, among: Option<&SpotSet>, ranks: Range<usize>) -> OpenNode {
        let (is_attack, value) = (side == self.attacker, self.position.evaluate(side).evaluation);
        let costs = Costs::new(if is_attack { value } else { -value });
        let mut moves = self.position.policy(side);
        moves.retain(|it| among.is_none_or(|among| among.has(it.1)));
        let mut next = None;
        if ranks.end < moves.len() {
            next = Some(*moves.select_nth_unstable_by_key(ranks.end, |&it| Reverse(it)).1);
            moves.truncate(ranks.end);
        }
        moves.sort_unstable_by_key(|&it| Reverse(it));
        let top = moves.first().map_or(0, |it| it.0);
        let edge = |(policy, spot): (u8, Spot)| match is_attack {
            true => costs.attack(spot, top - policy),
            false => costs.defence(Some(spot), top - policy),
        };
        let legal =
            moves.into_iter().skip(ranks.start).filter(|it| self.position.is_legal(it.1, side));
        let rest = |next| if is_attack { edge(next).cost } else { costs.idle_defences() };
        let unlisted = next.map(|next| (ranks.end as u16, rest(next)));
        let mut edges: Vec<_> = legal.map(edge).collect();
        if !is_attack && ranks == FIRST_MOVES {
            edges.push(costs.defence(None, Costs::PASS_GAP));
        }
        OpenNode { edges, unlisted, ..OpenNode::default() }
    }
}
