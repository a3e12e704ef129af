//! The context table: each context's path from the job's root, and which nodes on it have a move
//! that another context could take. A node's *level* is its distance from that root.

use super::unit_parameters::{CONTEXTS, SPLIT_LEVELS};
use crate::game::{Spot, Stone};

/// A node on a context's path. Its level and its `id` identify it among the nodes being searched.
#[derive(Clone, Copy)]
struct PathNode {
    id: usize,
    /// The stone that leads to it from its parent.
    stone: (Spot, Stone),
}

#[derive(Clone, Default)]
struct ContextPath {
    /// From level 1 down. The context's position has all these stones.
    nodes: Vec<PathNode>,
    /// How many of `nodes` are still being searched. The rest have ended, and the context must take
    /// their stones back.
    live: usize,
    /// A bit for each level: the node is an open split point, with a move for another context to
    /// take.
    open: u32,
}

impl ContextPath {
    fn truncate(&mut self, level: usize) {
        self.live = self.live.min(level);
        self.open &= !u32::MAX.unbounded_shl(level as u32 + 1);
    }

    /// The id of the node at `level`, unless that has ended.
    fn id_at(&self, level: usize) -> Option<usize> {
        (level <= self.live).then(|| level.checked_sub(1).map_or(0, |at| self.nodes[at].id))
    }
}

/// Where an idle context goes next.
pub(super) enum IdleStep {
    Up,
    /// One node down this other context's path.
    Down(usize),
    Stay,
}

/// By default all contexts are at the job's root.
#[derive(Default)]
pub(super) struct ContextTable([ContextPath; CONTEXTS]);

impl ContextTable {
    pub fn level(&self, context: usize) -> usize {
        self.0[context].nodes.len()
    }

    /// The id of the context's node, unless that has ended.
    pub fn id(&self, context: usize) -> Option<usize> {
        self.0[context].id_at(self.level(context))
    }

    /// The contexts whose paths pass through this one's node, including itself.
    pub fn sharers(&self, context: usize) -> impl Iterator<Item = usize> + use<> {
        let (level, id) = (self.level(context), self.id(context));
        let mut all = [false; CONTEXTS];
        for (shares, path) in all.iter_mut().zip(&self.0) {
            *shares = path.id_at(level) == id;
        }
        (0..all.len()).filter(move |&other| all[other])
    }

    /// Whether the context's own node is an open split point.
    pub fn is_open(&self, context: usize) -> bool {
        self.0[context].open.unbounded_shr(self.level(context) as u32) & 1 != 0
    }

    pub fn set_open(&mut self, context: usize, open: bool) {
        let level = self.level(context);
        if level < SPLIT_LEVELS && open != self.is_open(context) {
            for other in self.sharers(context) {
                self.0[other].open = self.0[other].open & !(1 << level) | u32::from(open) << level;
            }
        }
    }

    /// Whether the context's path has an open split point.
    fn has_work(&self, context: usize) -> bool {
        self.0[context].open != 0
    }

    pub fn any_work(&self) -> bool {
        (0..self.0.len()).any(|context| self.has_work(context))
    }

    /// The step towards an open split point: up if there is one on this context's own path, down if
    /// there is one below it, and otherwise up in search of one.
    pub fn next_step(&self, context: usize) -> IdleStep {
        match self.sharers(context).find(|&other| self.has_work(other)) {
            Some(leader) if !self.has_work(context) => IdleStep::Down(leader),
            _ if self.any_work() => IdleStep::Up,
            _ => IdleStep::Stay,
        }
    }

    /// Moves down to a new node.
    pub fn enter(&mut self, context: usize, stone: (Spot, Stone)) {
        let level = self.level(context) + 1;
        let is_free = |&id: &usize| self.0.iter().all(|path| path.id_at(level) != Some(id));
        let id = (0..).find(is_free).unwrap_or(0);
        self.0[context].nodes.push(PathNode { id, stone });
        self.0[context].live = level;
    }

    /// Moves down to the next node on `leader`'s path, and gives its stone.
    pub fn join(&mut self, context: usize, leader: usize) -> (Spot, Stone) {
        let level = self.level(context) + 1;
        let (node, open) = (self.0[leader].nodes[level - 1], self.0[leader].open & 1 << level);
        let path = &mut self.0[context];
        path.nodes.push(node);
        (path.live, path.open) = (level, path.open | open);
        node.stone
    }

    /// Moves up, and gives the stone to take back.
    pub fn leave(&mut self, context: usize) -> Option<(Spot, Stone)> {
        let path = &mut self.0[context];
        let node = path.nodes.pop()?;
        path.truncate(path.nodes.len());
        Some(node.stone)
    }

    /// Marks the nodes from `level` down this context's path as ended.
    pub fn abort_from(&mut self, context: usize, level: usize) {
        self.0[context].truncate(level.saturating_sub(1));
        self.0[context].open &= !u32::from(level == 0);
    }
}
