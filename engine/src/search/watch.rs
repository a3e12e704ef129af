//! A helper's watch over the move that the search unit prefers.
//!
//! The unit sees some fifty times the nodes but has no [chase](super::chase), so it can walk into a
//! loss that a short search in software proves. A helper that only searched the root would learn no
//! more than that the move is not its own best.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::descent::Search;
use super::root::Root;
use crate::{Accelerator, Score, Spot};

#[derive(Default)]
struct Notices {
    lead: Option<Spot>,
    losses: Vec<(Spot, Score)>,
}

/// What the unit's thread and its helpers tell each other of the root's moves.
#[derive(Default)]
pub(crate) struct Watch(Mutex<Notices>);

impl Watch {
    fn notices(&self) -> MutexGuard<'_, Notices> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The unit's best move so far.
    pub fn lead(&self) -> Option<Spot> {
        self.notices().lead
    }

    pub fn announce(&self, lead: Spot) {
        self.notices().lead = Some(lead);
    }

    /// The most that the move can score, if a helper has proved it lost.
    pub fn loss(&self, spot: Spot) -> Option<Score> {
        self.notices().losses.iter().find(|&&(lost, _)| lost == spot).map(|&(_, score)| score)
    }

    fn warn(&self, root: &Root) {
        let news: Vec<_> = root.losses().filter(|&(spot, _)| self.loss(spot).is_none()).collect();
        self.notices().losses.extend(news);
    }
}

impl<A: Accelerator + ?Sized> Search<'_, A> {
    /// Deepens `root` up to `last_depth`, and keeps the unit's move searched as deeply. A change of
    /// that move interrupts an iteration, which the hash table then makes cheap to begin again.
    pub fn keep_watch(&mut self, root: &mut Root, last_depth: u32) {
        self.start_with_run(root);
        // Each move that has led, as a root of its own, and the iterations that it has had.
        let mut suspects: Vec<(Root, u32)> = Vec::new();
        let (watch, mut root_depth) = (self.worker.watch(), 0);
        while !root.is_decided() {
            let lead = self.worker.follow_lead();
            let doubted = lead.filter(|&it| it != root.first() && watch.loss(it).is_none());
            if let Some(spot) = doubted
                && suspects.iter().all(|(alone, _)| alone.first() != spot)
            {
                suspects.push((root.with_only(spot), 0));
            }
            let behind = |(alone, depth): &&mut (Root, u32)| {
                Some(alone.first()) == doubted && *depth < root_depth
            };
            let (searched, depth) = match suspects.iter_mut().find(behind) {
                Some((alone, depth)) => (alone, depth),
                None if root_depth < last_depth => (&mut *root, &mut root_depth),
                None => break,
            };
            let is_whole = self.aspire(searched, *depth + 1).is_ok();
            watch.warn(searched);
            *depth += u32::from(is_whole);
            if !is_whole && watch.lead() == lead {
                break;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::table::SharedTable;
    use crate::search::worker::{Team, Worker};
    use crate::set_up::set_up;
    use crate::{BOARD_HANDOFF, Game, Margins, ModelAccelerator, Rules, Tuning, Weights};

    /// White is to move, and black threatens a four and an open three on k8.
    const THREATENED: &str = "h8g8i8i9j8j9k9h7k10";

    fn spot(name: &str) -> Spot {
        Spot::of(name.parse().unwrap(), Rules::default())
    }

    /// The root after `work`, by a thread with this `handoff`.
    fn searched(
        watch: &Watch,
        handoff: u32,
        work: impl FnOnce(&mut Search<ModelAccelerator>, &mut Root),
    ) -> Root {
        let game = Game::parse(Rules::default(), THREATENED).unwrap();
        let mut model = ModelAccelerator::new(&Weights::strongest(game.rules()));
        let key = set_up(&mut model, &game);
        let mut root = Root::new(&mut model, game.to_move(), key);
        let team = Team {
            table: &SharedTable::new(1 << 16),
            stop: &false.into(),
            done: false.into(),
            deadline: None,
            clock: None,
            node_limit: u64::MAX,
            nodes: 0.into(),
            sample: &Mutex::default(),
            watch,
        };
        let margins = Margins::new(&Tuning::default());
        let worker = Worker::new(&mut model, &team, 0, handoff);
        work(&mut Search::new(worker, &margins, &game), &mut root);
        root
    }

    #[test]
    fn a_helper_proves_the_lead_lost_though_it_would_never_try_that_move() {
        let (corner, watch) = (spot("a1"), Watch::default());
        searched(&watch, 0, |search, root| search.keep_watch(root, 3));
        assert_eq!(watch.loss(corner), None);
        watch.announce(corner);
        let root = searched(&watch, 0, |search, root| search.keep_watch(root, 3));
        assert!(watch.loss(corner).is_some_and(Score::is_loss));
        assert_eq!(watch.loss(root.choice().0), None);
    }

    #[test]
    fn the_unit_announces_its_move_and_gives_it_up_when_warned() {
        let watch = Watch::default();
        let choose = || {
            let deepen = |search: &mut Search<_>, root: &mut Root| {
                search.deepen(root, 1..=4, false, |_, _| true);
            };
            searched(&watch, BOARD_HANDOFF, deepen).choice().0
        };
        let first = choose();
        assert_eq!(watch.lead(), Some(first));
        watch.notices().losses.push((first, -Score::win_at(20)));
        assert_ne!(choose(), first);
    }
}
