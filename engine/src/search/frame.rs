//! A node that is trying its moves: which it will try, how deeply, and what has come of them.

use super::hash::{Bound, Entry};
use super::judge::Judge;
use crate::{Candidate, Filter, Found, Node, Report, Row, Score, Spot};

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

/// The state of a node's move loop.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame {
    pub node: Node,
    pub filter: Filter,
    /// It stands for the root, which tries more moves and prunes none by its score.
    pub is_root: bool,
    /// It is a scout that should reach beta. One that is not told otherwise takes itself to be.
    pub expects_cut: bool,
    /// As corrected, if it tries more than forcing moves.
    pub evaluation: Score,
    /// The hash table's move and whether it makes a four. It is tried first.
    pub hint: Option<(Spot, bool)>,
    /// The move score of the first move in order.
    pub top_score: u8,
    /// Moves begun.
    pub tried: u32,
    /// The best so far.
    pub score: Score,
    pub alpha: Score,
    /// The last move that raised alpha.
    pub best: Option<(Spot, bool)>,
}

/// One search of one move.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Attempt {
    pub spot: Spot,
    pub four: bool,
    pub child: Node,
    pub expected: Expectation,
    /// It has the whole window and depth, so its score is final.
    pub whole: bool,
    /// It is less deep than that.
    pub reduced: bool,
}

/// What a frame makes of its next move in order.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Admission {
    Try,
    /// Neither it nor any later move is worth a search.
    Prune,
    /// So many moves have lost that the rest are taken to.
    GiveUp,
}

impl Frame {
    /// `floor` is the score with no move.
    #[inline(always)]
    pub fn new(node: Node, filter: Filter, floor: Score) -> Self {
        Self {
            node,
            filter,
            is_root: false,
            expects_cut: node.is_scout(),
            evaluation: floor,
            hint: None,
            top_score: 0,
            tried: 0,
            score: floor,
            alpha: node.alpha.max(floor),
            best: None,
        }
    }

    /// A frame for all moves, or for all answers to an open three.
    #[inline(always)]
    pub fn broad(node: Node, report: &Report) -> Self {
        let frame = match report.foe.open_four {
            true => Self::new(node, Filter::Defences, -Score::win_at(node.ply + 4)),
            false => Self::new(node, Filter::All, -Score::INFINITE),
        };
        Self { evaluation: report.evaluation, ..frame }
    }

    #[inline(always)]
    pub fn is_cut(&self) -> bool {
        self.alpha >= self.node.beta
    }

    #[inline(always)]
    fn row(&self, judge: &Judge) -> Row {
        match self.is_root {
            true => judge.margins.root_row(self.node.depth),
            false => *judge.margins.row(self.node.depth, self.filter == Filter::Defences),
        }
    }

    /// Move-count pruning. While every move so far loses, there is none.
    #[inline(always)]
    pub fn wants_more(&self, judge: &Judge) -> bool {
        match self.filter {
            Filter::Blocks => self.tried == 0 || !judge.one_block,
            Filter::LinkedFours => self.tried < judge.margins.four_limit(self.node.depth),
            _ => self.score.is_loss() || self.tried < self.row(judge).move_limit,
        }
    }

    /// Pruning by the move's score. A window that reaches below a likely loss asks for a proof.
    #[inline(always)]
    pub fn admits(&self, judge: &Judge, candidate: Candidate) -> Admission {
        let (margins, gap) = (judge.margins, self.top_score - candidate.score);
        let hopeless = match self.filter {
            Filter::Blocks => false,
            Filter::LinkedFours => candidate.score < margins.least_four_score,
            _ => gap > self.row(judge).gap_limit && !self.score.is_loss(),
        };
        if hopeless {
            Admission::Prune
        } else if self.filter == Filter::All
            && self.score.is_loss()
            && self.tried >= margins.losing_limit
            && self.node.alpha >= self.likely_loss()
        {
            Admission::GiveUp
        } else {
            Admission::Try
        }
    }

    fn likely_loss(&self) -> Score {
        Score(self.node.ply - Score::LIKELY_WIN.0)
    }

    pub fn give_up(&mut self) {
        self.score = self.score.max(self.likely_loss());
    }

    /// The first move gets the whole window, and a later one is scouted at reduced depth. Its
    /// move score is `gap` below the first's.
    #[inline(always)]
    pub fn begin(&mut self, judge: &Judge, (spot, four): (Spot, bool), gap: u8) -> Attempt {
        let (node, alpha, tried) = (self.node, self.alpha, self.tried);
        self.tried += 1;
        if tried == 0 {
            return self.whole(judge, (spot, four));
        }
        let principal = self.is_root || !node.is_scout();
        let depth = judge.margins.child_depth(node.depth, self.filter, four);
        let reduction = match self.is_broad() {
            true => judge.margins.reduction(node.depth, principal, tried, gap).min(depth),
            false => 0,
        };
        let child = node.child(depth - reduction, alpha, Score(alpha.0 + 1));
        Attempt {
            spot,
            four,
            child,
            expected: Expectation::Matters,
            whole: false,
            reduced: reduction > 0,
        }
    }

    #[inline(always)]
    fn whole(&self, judge: &Judge, (spot, four): (Spot, bool)) -> Attempt {
        let depth = judge.margins.child_depth(self.node.depth, self.filter, four);
        let child = self.node.child(depth, self.alpha, self.node.beta);
        let expected = if self.expects_cut { Expectation::Fails } else { Expectation::Matters };
        Attempt { spot, four, child, expected, whole: true, reduced: false }
    }

    /// Takes in a move's score, unless a scout has done so well that the move needs the search
    /// that this returns.
    #[inline(always)]
    pub fn conclude(&mut self, judge: &Judge, attempt: &Attempt, score: Score) -> Option<Attempt> {
        let played = (attempt.spot, attempt.four);
        let promising = !attempt.whole && score > -attempt.child.beta;
        if promising && (attempt.reduced || score < self.node.beta) {
            return Some(self.whole(judge, played));
        }
        self.score = self.score.max(score);
        if score > self.alpha {
            (self.alpha, self.best) = (score, Some(played));
        }
        None
    }

    /// Whether it tries more than forcing moves.
    #[inline(always)]
    pub fn is_broad(&self) -> bool {
        matches!(self.filter, Filter::All | Filter::Defences)
    }

    /// The node's value. With no point left to play on, that is a draw.
    #[inline(always)]
    pub fn found(&self) -> Found {
        let score = if self.score == -Score::INFINITE { Score(0) } else { self.score };
        Found { score, best: self.best.map(|(spot, _)| spot) }
    }

    /// What the hash table is to remember, once the loop has ended.
    #[inline(always)]
    pub fn entry(&self) -> Option<Entry> {
        let (node, score) = (&self.node, self.found().score);
        let bound = if score >= node.beta {
            Bound::Lower
        } else if score > node.alpha {
            Bound::Exact
        } else {
            Bound::Upper
        };
        let (score, depth, best) = (score.seen_from(node.ply), node.depth, self.best);
        (self.is_broad() && !self.is_root).then_some(Entry { score, bound, depth, best })
    }
}
