//! Where in the tree each context is, which nodes they share, and where a hand is wanted.

use crate::schedule::{CONTEXTS, SHARED_HEIGHTS};
use crate::{Spot, Stone};

/// A node on a context's path. Those of one height that are in use at once differ in `id`.
#[derive(Clone, Copy)]
pub(super) struct Stop {
    pub id: usize,
    /// The stone that leads to it from its parent.
    pub stone: (Spot, Stone),
}

#[derive(Clone, Default)]
struct Place {
    /// From the child of the job's node down. The context's scorer has all these stones.
    path: Vec<Stop>,
    /// How many of those nodes are still being searched. The others' stones must be taken back.
    standing: usize,
    /// By height: the node has a move to spare.
    open: [bool; SHARED_HEIGHTS],
}

impl Place {
    fn retreat(&mut self, height: usize) {
        self.standing = self.standing.min(height);
        self.open.iter_mut().skip(height + 1).for_each(|open| *open = false);
    }

    fn id_at(&self, height: usize) -> Option<usize> {
        (height <= self.standing).then(|| height.checked_sub(1).map_or(0, |at| self.path[at].id))
    }
}

/// Where a context with nothing to do goes next.
pub(super) enum Way {
    Up,
    /// After this other context.
    Down(usize),
    Nowhere,
}

pub(super) struct Roster(Vec<Place>);

impl Roster {
    /// All are at the job's node.
    pub fn new(contexts: usize) -> Self {
        Self(vec![Place::default(); contexts])
    }

    pub fn height(&self, context: usize) -> usize {
        self.0[context].path.len()
    }

    /// The id of the context's node, unless that has ended.
    pub fn id(&self, context: usize) -> Option<usize> {
        self.0[context].id_at(self.height(context))
    }

    /// The contexts at or below this one's node, itself too.
    pub fn company(&self, context: usize) -> impl Iterator<Item = usize> + use<> {
        let (height, id) = (self.height(context), self.id(context));
        let mut all = [false; CONTEXTS];
        for (shares, place) in all.iter_mut().zip(&self.0) {
            *shares = place.id_at(height) == id;
        }
        (0..all.len()).filter(move |&other| all[other])
    }

    pub fn is_open(&self, context: usize) -> bool {
        self.0[context].open.get(self.height(context)) == Some(&true)
    }

    pub fn set_open(&mut self, context: usize, open: bool) {
        let height = self.height(context);
        if height < SHARED_HEIGHTS && open != self.is_open(context) {
            self.company(context).for_each(|other| self.0[other].open[height] = open);
        }
    }

    fn has_work(&self, context: usize) -> bool {
        self.0[context].open != [false; SHARED_HEIGHTS]
    }

    pub fn any_work(&self) -> bool {
        (0..self.0.len()).any(|context| self.has_work(context))
    }

    /// Towards a node with a move to spare: above this one if there is one, or else below.
    pub fn way(&self, context: usize) -> Way {
        match self.company(context).find(|&other| self.has_work(other)) {
            Some(guide) if !self.has_work(context) => Way::Down(guide),
            _ if self.any_work() => Way::Up,
            _ => Way::Nowhere,
        }
    }

    /// Moves down to a new node, and gives its id.
    pub fn enter(&mut self, context: usize, stone: (Spot, Stone)) -> usize {
        let height = self.height(context) + 1;
        let is_free = |&id: &usize| self.0.iter().all(|place| place.id_at(height) != Some(id));
        let id = (0..).find(is_free).unwrap_or(0);
        self.0[context].path.push(Stop { id, stone });
        self.0[context].standing = height;
        id
    }

    /// Moves down to the next node on `guide`'s path, and gives its stone.
    pub fn follow(&mut self, context: usize, guide: usize) -> (Spot, Stone) {
        let height = self.height(context) + 1;
        let (stop, open) = (self.0[guide].path[height - 1], self.0[guide].open[height]);
        let place = &mut self.0[context];
        place.path.push(stop);
        (place.standing, place.open[height]) = (height, open);
        stop.stone
    }

    /// Moves up, and gives the stone to take back.
    pub fn leave(&mut self, context: usize) -> Option<(Spot, Stone)> {
        let place = &mut self.0[context];
        let stop = place.path.pop()?;
        place.retreat(place.path.len());
        Some(stop.stone)
    }

    /// Ends the nodes from `height` down on this context's path.
    pub fn evict(&mut self, context: usize, height: usize) {
        self.0[context].retreat(height.saturating_sub(1));
        self.0[context].open[0] &= height > 0;
    }
}
