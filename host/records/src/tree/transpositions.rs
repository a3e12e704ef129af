//! Finds a position in a tree, whatever the order of its moves and however the board is turned.

use gomoku_engine::{Game, Point, Stone, Symmetry};

use super::{NodeId, Tree};

/// A proof library reaches a late position in thousands of ways.
const MAX_TRANSPOSITIONS: usize = 64;

impl Tree {
    /// The nodes that have `game`'s position, main line first, each with the symmetry that turns its
    /// board into `game`'s. Only lines whose every stone is on that board are followed.
    pub fn transpositions(&self, game: &Game) -> Vec<(NodeId, Symmetry)> {
        let size = game.rules().size();
        // A set of symmetries has a bit for each.
        let fitting = |set: u8, (point, stone): (Point, Stone)| {
            let fits = |&bit: &usize| {
                game.board().get(Symmetry::ALL[bit].point(point, size)) == Some(stone)
            };
            (0..8).filter(|bit| set >> bit & 1 == 1).filter(fits).map(|bit| 1 << bit).sum::<u8>()
        };
        let summary = |game: &Game| (game.stones().fold(u8::MAX, fitting), game.stone_count());
        // Each node comes with the symmetries that fit the stones before it, and their number.
        let (mut found, mut due) = (Vec::new(), vec![(NodeId::ROOT, (u8::MAX, 0))]);
        while let Some((node, before)) = due.pop().filter(|_| found.len() < MAX_TRANSPOSITIONS) {
            due.extend(self.next_sibling(node).map(|sibling| (sibling, before)));
            let stone = self.played(node).and_then(|(stone, it)| Some((it.point()?, stone)));
            let (set, stones) = match stone {
                _ if self.edits_board(node) => self.game_at(node).map_or((0, 0), |it| summary(&it)),
                Some(stone) => (fitting(before.0, stone), before.1 + 1),
                None => before,
            };
            if set == 0 || stones > game.stone_count() {
                continue;
            }
            let is_same =
                |it: Game| it.to_move() == game.to_move() && summary(&it) == (set, stones);
            if stones == game.stone_count() && self.game_at(node).is_ok_and(is_same) {
                found.push((node, Symmetry::ALL[set.trailing_zeros() as usize]));
            }
            due.extend(self.children(node).next().map(|child| (child, (set, stones))));
        }
        found
    }
}
