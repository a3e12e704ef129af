//! A review as comments and variations.

use gomoku_engine::Game;
use gomoku_records::{NodeId, Tree};

use super::{Review, describe};
use crate::words;

/// The comment that starts each of the engine's lines.
const NOT_PLAYED: &str = "The engine's line, not played.";

/// For each number of `game`'s turns, the node of `tree`'s main line that has that position, if one
/// does. A file that edits its board has moves before the game's, and a faulty one has some after.
pub(crate) fn nodes(game: &Game, tree: &Tree) -> Vec<Option<NodeId>> {
    let mut nodes = vec![None; game.history().len() + 1];
    for node in tree.main_line() {
        let Ok(there) = tree.game_at(node) else { break };
        let turns = there.history().len();
        if there.start() == game.start() && game.history().starts_with(there.history()) {
            // Of the nodes with one position, a move's own is the first.
            nodes[turns] = nodes[turns].or(Some(node));
        }
    }
    nodes
}

impl Review {
    /// `tree`, whose main line is `game`, with a comment on each marked move. Every line of the
    /// engine's is a variation of its own, even where it starts as the game did.
    pub fn annotate(&self, game: &Game, mut tree: Tree) -> Tree {
        let nodes = nodes(game, &tree);
        tree.close_main_line();
        self.summary(game)
            .into_iter()
            .for_each(|text| _ = add_comment(&mut tree, NodeId::ROOT, &text));
        let mut refutation = None;
        for (turns, verdict) in self.moves.iter().enumerate() {
            let (Some(fault), Some(reason), Some(node)) =
                (verdict.fault, &verdict.reason, nodes[turns + 1])
            else {
                continue;
            };
            let turning =
                if self.turning_point == Some(turns + 1) { "The turning point. " } else { "" };
            let (fault, score) = (words::capital(fault), describe(verdict.score));
            let text = format!(
                "{turning}{fault} ({score}). {} Better: {}.",
                reason.sentence, verdict.best
            );
            if add_comment(&mut tree, node, &text) {
                let (before, is_refutation) =
                    (tree.parent(node).unwrap_or(node), reason.from > turns);
                let instead =
                    if is_refutation { std::slice::from_ref(&verdict.best) } else { &reason.line };
                // What refutes one move is often what the next should have played.
                if refutation != Some((before, verdict.best)) {
                    tree.add_variation(before, instead, NOT_PLAYED);
                }
                if is_refutation {
                    tree.add_variation(node, &reason.line, NOT_PLAYED);
                    refutation = reason.line.first().map(|&first| (node, first));
                }
            }
        }
        tree
    }
}

/// False if the node has it already, from an earlier review.
fn add_comment(tree: &mut Tree, node: NodeId, text: &str) -> bool {
    let old = tree.comment(node);
    let is_new = !old.contains(text);
    if is_new {
        tree.set_comment(node, format!("{old}\n{text}").trim_start());
    }
    is_new
}
