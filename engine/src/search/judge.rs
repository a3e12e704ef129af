//! The rules of the search, and what they make of the threats on the board.

use crate::{Margins, Node, Report, Rules, Score, Stone};

/// The fabric applies the same rules, so they keep to what a circuit does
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

    /// The score, if the threats on the board leave nothing to search.
    #[inline(always)]
    pub fn settled(&self, node: &Node, Report { own, foe, .. }: &Report) -> Option<Score> {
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
