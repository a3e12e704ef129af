//! What a review may spend.

use std::time::Instant;

use gomoku_engine::Limits;

use super::Review;

/// The limits of one position, times the number of positions. What one does not need is left for
/// the others.
pub(super) struct Budget {
    each: Limits,
    nodes: Option<u64>,
    end: Option<Instant>,
    /// The nodes so far.
    pub spent: u64,
}

impl Budget {
    pub fn new(each: Limits, positions: u32) -> Self {
        let nodes = each.nodes.map(|nodes| nodes.saturating_mul(positions.into()));
        let end = each.time.and_then(|it| Instant::now().checked_add(it.saturating_mul(positions)));
        Self { each, nodes, end, spent: 0 }
    }

    /// The limits for a search that is worth this `share` of a position, or less if less is left.
    pub fn search(&self, share: f32) -> Limits {
        let nodes =
            self.each.nodes.zip(self.nodes).map(|(each, all)| {
                ((each as f32 * share) as u64).min(all.saturating_sub(self.spent))
            });
        let time = self.each.time.zip(self.end).map(|(each, end)| {
            each.mul_f32(share).min(end.saturating_duration_since(Instant::now()))
        });
        Limits { nodes, time, ..self.each }
    }

    /// The same for the solver, which a depth alone would hardly limit.
    pub fn solver(&self, share: f32) -> Limits {
        let limits = self.search(share);
        let usual = limits.time.is_none().then_some((Review::NODES as f32 * share) as u64);
        Limits { nodes: limits.nodes.or(usual), ..limits }
    }

    /// Whether this `share` of a position is left.
    pub fn has(&self, share: f32) -> bool {
        let (left, each) = (self.search(share), self.each);
        left.nodes == each.nodes.map(|each| (each as f32 * share) as u64)
            && left.time == each.time.map(|each| each.mul_f32(share))
    }
}
