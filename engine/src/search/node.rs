//! A position to search, and what is decided about it before any move is tried.

use super::frame::Frame;
use super::hash::{Bound, Entry};
use super::tuning::Margins;
use super::unit::schedule::LEAST_UNHASHED_DEPTH;
use crate::{Filter, Lead, MAX_PLY, Report, Rules, Score, Stone};

/// Depths count quarter plies, so that a forcing move can cost less than a quiet one.
pub const PLY: i32 = 4;

/// A position to search: the one the scorer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Node {
    /// Who is to move.
    pub side: Stone,
    /// Stones played since the root, up to [`MAX_PLY`].
    pub ply: i32,
    /// In quarter plies, up to 255. From zero down only fours are played.
    pub depth: i32,
    /// Scores up to this are all the same to the caller.
    pub alpha: Score,
    /// Scores from this up are too.
    pub beta: Score,
}

impl Node {
    /// With the widest window.
    pub(crate) fn root(side: Stone, plies: u32) -> Self {
        let (alpha, beta) = (-Score::INFINITE, Score::INFINITE);
        Self { side, ply: 0, depth: plies as i32 * PLY, alpha, beta }
    }

    pub(crate) fn is_scout(&self) -> bool {
        self.beta.0 - self.alpha.0 == 1
    }

    /// The score, if the hash table's `entry` settles the node.
    #[inline(always)]
    fn recalled(&self, entry: Entry) -> Option<Score> {
        let score = entry.score.seen_from(-self.ply);
        let useless = if score >= self.beta { Bound::Upper } else { Bound::Lower };
        (self.is_scout() && entry.depth >= self.depth && entry.bound != useless).then_some(score)
    }

    pub(crate) fn child(&self, depth: i32, alpha: Score, beta: Score) -> Self {
        Self { side: !self.side, ply: self.ply + 1, depth, alpha: -beta, beta: -alpha }
    }
}

/// What its parent expects of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Expectation {
    /// It follows the first move of a node that should reach beta, so it should fail low.
    Fails,
    /// It should reach beta, or its window is open.
    Matters,
    /// The same, but it is a job's own node, whose depth the host has settled.
    Given,
}

/// What a first look makes of a node.
#[derive(Clone, Copy)]
pub(crate) enum Opening {
    /// Its threats or the hash table give its score.
    Settled(Score),
    /// Its evaluation does.
    Leaf(Score),
    /// It has moves to try.
    Expand(Frame),
}

/// The rules of the search. The fabric applies the same ones, so they keep to what a circuit does
/// well: comparisons and small tables.
#[derive(Clone, Copy)]
pub(crate) struct Judge<'a> {
    pub margins: &'a Margins,
    /// By colour: whether a fork wins outright when the foe has no four to answer with. Fouls and
    /// caro's capped fives can undo one.
    forks_win: [bool; 2],
    /// Whether a five can only be stopped on its own point.
    pub one_block: bool,
}

impl<'a> Judge<'a> {
    pub fn new(margins: &'a Margins, rules: Rules) -> Self {
        let rule = rules.rule();
        let forks_win = Stone::BOTH.map(|stone| !rule.ends_can_block() && !rule.has_fouls(stone));
        Self { margins, forks_win, one_block: !rule.ends_can_block() }
    }

    /// `probe` reads the hash table, and is called only if that could matter.
    #[inline(always)]
    pub fn open(
        &self,
        mut node: Node,
        expected: Expectation,
        report: &Report,
        probe: impl FnOnce() -> Option<Entry>,
    ) -> Opening {
        let expects_cut = expected != Expectation::Fails && node.is_scout();
        if let Some(score) = self.settled(&node, report) {
            return Opening::Settled(score);
        } else if node.ply >= MAX_PLY {
            return Opening::Leaf(report.evaluation);
        } else if report.foe.five {
            let frame = Frame::new(node, Filter::Blocks, -Score::win_at(node.ply + 2));
            return Opening::Expand(Frame { expects_cut, ..frame });
        }

        let mut hint = None;
        if node.depth > 0 {
            if let Some(entry) = probe() {
                if let Some(score) = node.recalled(entry) {
                    return Opening::Settled(score);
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
                return Opening::Leaf(report.evaluation);
            }
            if node.is_scout() && !node.alpha.is_win() && evaluation + row.razor <= node.alpha.0 {
                node.depth = 0;
            }
        }

        if node.depth > 0 {
            Opening::Expand(Frame { hint, expects_cut, ..Frame::broad(node, report) })
        } else if report.evaluation >= node.beta || !report.own.four {
            Opening::Leaf(report.evaluation)
        } else {
            Opening::Expand(Frame::new(node, Filter::LinkedFours, report.evaluation))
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
    ) -> Opening {
        match (lead, self.open(node, expected, report, || entry)) {
            (Lead::After { spot }, _) if self.is_quiet(&node, report) => {
                let (hint, frame) = (Some((spot, false)), Frame::broad(node, report));
                Opening::Expand(Frame { is_root: true, hint, tried: 1, ..frame })
            }
            (Lead::First { spot, four }, Opening::Expand(frame)) if frame.is_broad() => {
                Opening::Expand(Frame { hint: Some((spot, four)), ..frame })
            }
            (_, opening) => opening,
        }
    }

    fn is_quiet(&self, node: &Node, report: &Report) -> bool {
        self.settled(node, report).is_none()
            && node.ply < MAX_PLY
            && !report.foe.five
            && node.depth > 0
    }

    /// The score, if the threats on the board leave nothing to search.
    #[inline(always)]
    fn settled(&self, node: &Node, Report { own, foe, .. }: &Report) -> Option<Score> {
        let win_in = |plies| Score::win_at(node.ply + plies);
        let fork = own.four_three || own.double_three;
        if own.five {
            Some(win_in(1))
        } else if foe.two_fives {
            Some(-win_in(2))
        } else if foe.five {
            None
        } else if own.open_four {
            Some(win_in(3))
        } else if fork && !foe.four && self.forks_win[node.side.index()] || node.alpha >= win_in(5)
        {
            // With no open four to make, no win is quicker than this, so it also bounds the score.
            Some(win_in(5))
        } else {
            None
        }
    }
}
