//! The parameters of a search that all its nodes share.

use super::node::Node;
use super::pruning::PruningTables;
use crate::eval::Score;
use crate::game::{Rules, Stone};
use crate::position::StaticEval;

/// The pruning tables, and the facts about the game's rules that the search relies on.
#[derive(Clone, Copy)]
pub(crate) struct NodeRules<'a> {
    pub pruning: &'a PruningTables,
    /// By colour: whether a four-three or a double three wins outright when the opponent has no
    /// four to answer with. Renju's fouls and caro's blocked fives can refute one.
    forks_win: [bool; 2],
    /// Whether a four can be blocked on only one point. In caro there can be several.
    pub one_block: bool,
}

impl<'a> NodeRules<'a> {
    pub fn new(pruning: &'a PruningTables, rules: Rules) -> Self {
        let rule = rules.rule();
        let forks_win = Stone::BOTH.map(|stone| !rule.ends_can_block() && !rule.has_fouls(stone));
        Self { pruning, forks_win, one_block: !rule.ends_can_block() }
    }

    /// The node's score, if the threats on the board decide it with no search.
    #[inline(always)]
    pub fn decided_by_threats(
        &self,
        node: &Node,
        StaticEval { own, foe, .. }: &StaticEval,
    ) -> Option<Score> {
        // `own` and `foe` say what each side could make with its next stone.
        let win_in = |plies| Score::win_at(node.ply + plies);
        let fork_wins =
            (own.four_three || own.double_three) && !foe.four && self.forks_win[node.side.index()];
        if own.five {
            Some(win_in(1))
        } else if foe.two_fives {
            Some(-win_in(2))
        } else if foe.five {
            None
        } else if own.open_four {
            Some(win_in(3))
        } else {
            // The second test is mate-distance pruning: with no open four, no win is quicker.
            (fork_wins || node.alpha >= win_in(5)).then_some(win_in(5))
        }
    }
}
