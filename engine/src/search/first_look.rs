//! What is decided about a node before any move is tried.

use super::frame::{Expectation, Frame};
use super::hash::{Bound, Entry};
use super::judge::Judge;
use crate::schedule::LEAST_UNHASHED_DEPTH;
use crate::{Filter, Lead, MAX_PLY, Node, Report, Score};

/// What a first look makes of a node.
#[derive(Clone, Copy)]
pub(crate) enum FirstLook {
    /// Its threats or the hash table give its score.
    Settled(Score),
    /// Its evaluation does.
    Leaf(Score),
    /// It has moves to try.
    Expand(Frame),
}

impl Node {
    /// The score, if the hash table's `entry` settles the node.
    #[inline(always)]
    fn recalled(&self, entry: Entry) -> Option<Score> {
        let score = entry.score.seen_from(-self.ply);
        let useless = if score >= self.beta { Bound::Upper } else { Bound::Lower };
        (self.is_scout() && entry.depth >= self.depth && entry.bound != useless).then_some(score)
    }
}

impl Judge<'_> {
    /// `probe` reads the hash table, and is called only if that could matter.
    #[inline(always)]
    pub fn open(
        &self,
        mut node: Node,
        expected: Expectation,
        report: &Report,
        probe: impl FnOnce() -> Option<Entry>,
    ) -> FirstLook {
        let expects_cut = expected != Expectation::Fails && node.is_scout();
        if let Some(score) = self.settled(&node, report) {
            return FirstLook::Settled(score);
        } else if node.ply >= MAX_PLY {
            return FirstLook::Leaf(report.evaluation);
        } else if report.foe.five {
            let frame = Frame::new(node, Filter::Blocks, -Score::win_at(node.ply + 2));
            return FirstLook::Expand(Frame { expects_cut, ..frame });
        }

        let mut hint = None;
        if node.depth > 0 {
            if let Some(entry) = probe() {
                if let Some(score) = node.recalled(entry) {
                    return FirstLook::Settled(score);
                }
                hint = entry.best;
            }
            // No earlier iteration thought the node worth a move, and the next will have one.
            if hint.is_none()
                && expected == Expectation::Matters
                && node.depth >= LEAST_UNHASHED_DEPTH
            {
                node.depth -= self.margins.unhashed_reduction;
            }
            let row = self.margins.row(node.depth, report.foe.open_four);
            let evaluation = report.evaluation.0;
            if node.is_scout() && !node.beta.is_loss() && evaluation - row.futility >= node.beta.0 {
                return FirstLook::Leaf(report.evaluation);
            }
            if node.is_scout() && !node.alpha.is_win() && evaluation + row.razor <= node.alpha.0 {
                node.depth = 0;
            }
        }

        if node.depth > 0 {
            FirstLook::Expand(Frame { hint, expects_cut, ..Frame::broad(node, report) })
        } else if report.evaluation >= node.beta || !report.own.four {
            FirstLook::Leaf(report.evaluation)
        } else {
            FirstLook::Expand(Frame::new(node, Filter::LinkedFours, report.evaluation))
        }
    }

    /// [`Judge::open`] for a node that may come with a [`Lead`]. Threats still come first.
    pub fn open_with(
        &self,
        node: Node,
        expected: Expectation,
        report: &Report,
        entry: Option<Entry>,
        lead: Lead,
    ) -> FirstLook {
        match (lead, self.open(node, expected, report, || entry)) {
            (Lead::After { spot }, _) if self.is_quiet(&node, report) => {
                let (hint, frame) = (Some((spot, false)), Frame::broad(node, report));
                FirstLook::Expand(Frame { is_root: true, hint, tried: 1, ..frame })
            }
            (Lead::First { spot, four }, FirstLook::Expand(frame)) if frame.is_broad() => {
                FirstLook::Expand(Frame { hint: Some((spot, four)), ..frame })
            }
            (_, look) => look,
        }
    }

    fn is_quiet(&self, node: &Node, report: &Report) -> bool {
        self.settled(node, report).is_none()
            && node.ply < MAX_PLY
            && !report.foe.five
            && node.depth > 0
    }
}
