//! The verifier thread, which looks for a refutation of the search unit's best move.
//!
//! The unit searches some fifty times as many nodes as software, but its VCF search is narrower, so
//! it can choose a move that a short search in software proves lost. An
//! ordinary helper thread would learn only that the move is not its own best. The verifier searches
//! that move by itself, and posts any proved loss in the [`Mailbox`](super::shared::Mailbox).

use super::root::{Root, RootMove};
use super::searcher::Searcher;
use crate::game::Spot;

impl Searcher<'_> {
    /// Deepens `root` up to `last_depth`, and keeps the unit's move searched to the same depth. A
    /// change of that move interrupts an iteration, which the transposition table makes cheap to
    /// restart.
    pub fn verify(&mut self, root: &mut Root, last_depth: u32) {
        self.put_vcf_first(root);
        let (shared, mut root_depth) = (self.shared, 0);
        // Each move that the unit has preferred, as a root of its own, with its completed depth.
        let mut singles: Vec<(Root, u32)> = Vec::new();
        while !root.is_proved() {
            self.verified_move = shared.mailbox().unit_move;
            let is_in_doubt =
                |&spot: &Spot| spot != root.first() && shared.mailbox().loss(spot).is_none();
            let doubted = self.verified_move.filter(is_in_doubt);
            if let Some(spot) = doubted
                && singles.iter().all(|(single, _)| single.first() != spot)
            {
                singles.push((root.with_only(spot), 0));
            }

            // The doubted move catches up first. Then the whole root goes one ply deeper.
            let is_behind = |(single, depth): &&mut (Root, u32)| {
                Some(single.first()) == doubted && *depth < root_depth
            };
            let (searched, depth) = match singles.iter_mut().find(is_behind) {
                Some((single, depth)) => (single, depth),
                None if root_depth < last_depth => (&mut *root, &mut root_depth),
                None => break,
            };
            let is_complete = self.aspiration_search(searched, *depth + 1).is_ok();
            *depth += u32::from(is_complete);

            let mut mailbox = shared.mailbox();
            for RootMove { scored, proved_loss, .. } in &searched.moves {
                let new_loss = proved_loss.filter(|_| mailbox.loss(scored.spot).is_none());
                mailbox.losses.extend(new_loss.map(|loss| (scored.spot, loss)));
            }
            // Stopped with no change of move, so by a limit.
            if !is_complete && mailbox.unit_move == self.verified_move {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::{Score, Weights};
    use crate::game::{Game, Rules};
    use crate::position::Position;
    use crate::search::{PruningTables, SharedState, ThreadData, TranspositionTable, Tuning};

    #[test]
    fn it_proves_a_move_lost_that_it_would_never_try_itself() {
        // White is to move, and black threatens a four and an open three on k8.
        let game = Game::parse(Rules::default(), "h8g8i8i9j8j9k9h7k10").unwrap();
        let (table, pruning) =
            (TranspositionTable::new(1 << 16), PruningTables::new(&Tuning::default()));
        let position = Position::new(&Weights::shipped_network(game.rules()));
        let (mut data, stop) = (ThreadData::new(position, false), false.into());
        let shared = SharedState::new(&table, &pruning, &stop, u64::MAX);
        let mut searcher = Searcher::new(&game, &mut data, &shared, 1);
        let (start, corner) = (Root::new(&mut searcher, game.to_move()), Spot(0));

        searcher.verify(&mut start.clone(), 3);
        assert_eq!(shared.mailbox().loss(corner), None);
        shared.mailbox().unit_move = Some(corner);
        let mut root = start.clone();
        searcher.verify(&mut root, 3);
        assert!(shared.mailbox().loss(corner).is_some_and(Score::is_loss));
        assert_eq!(shared.mailbox().loss(root.choice().0), None);
    }
}
