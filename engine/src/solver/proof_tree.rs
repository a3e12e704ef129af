//! A proof as a tree of moves. Equal subtrees are stored once.

use std::collections::HashMap;
use std::sync::Arc;

use crate::game::{Game, Move, Point, Stone};

/// A node of a [`ProofTree`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ProofNode(u32);

/// The attacker's moves left, and the children.
type Contents = (u8, Arc<[(Move, ProofNode)]>);

/// How the attacker wins against every defence.
///
/// Where the attacker is to move, a node has one child. Where the defender is, a move that is not
/// listed loses to a five at once, or else in the same way as the listed [`Move::Pass`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ProofTree {
    /// Children come before their parents.
    nodes: Vec<Contents>,
    known: HashMap<Contents, ProofNode>,
}

impl ProofTree {
    /// The node of the problem's position.
    pub fn root(&self) -> ProofNode {
        ProofNode(self.nodes.len() as u32 - 1)
    }

    /// The moves from `node`, each with the node that it leads to.
    pub fn children(&self, node: ProofNode) -> &[(Move, ProofNode)] {
        &self.nodes[node.0 as usize].1
    }

    /// The most moves that the attacker still needs at `node`, the five included.
    pub fn moves(&self, node: ProofNode) -> u32 {
        self.nodes[node.0 as usize].0.into()
    }

    pub(super) fn len(&self) -> usize {
        self.nodes.len()
    }

    /// The node that `played` leads to, if it is listed.
    pub(super) fn child(&self, node: ProofNode, played: Move) -> Option<ProofNode> {
        self.children(node).iter().find(|child| child.0 == played).map(|child| child.1)
    }

    /// The attacker's move at `node`, and the node after it.
    pub(super) fn attack(&self, node: ProofNode) -> (Point, ProofNode) {
        let (played, next) = self.children(node)[0];
        (played.point().expect("the attacker never passes"), next)
    }

    /// The index of the defence that holds out longest. Of equals it is the first that is no pass.
    pub(super) fn longest(&self, defences: &[(Move, ProofNode)]) -> Option<usize> {
        let merit = |&at: &usize| (self.moves(defences[at].1), defences[at].0 != Move::Pass);
        (0..defences.len()).rev().max_by_key(merit)
    }

    /// The node after a five.
    pub(super) fn add_end(&mut self) -> ProofNode {
        self.add(0, &[])
    }

    pub(super) fn add_attack(&mut self, point: Point, next: ProofNode) -> ProofNode {
        self.add(self.moves(next) + 1, &[(Move::At(point), next)])
    }

    pub(super) fn add_defences(&mut self, defences: &[(Move, ProofNode)]) -> ProofNode {
        self.add(defences.iter().map(|child| self.moves(child.1)).max().unwrap_or(1), defences)
    }

    fn add(&mut self, moves: u32, children: &[(Move, ProofNode)]) -> ProofNode {
        *self.known.entry((moves as u8, children.into())).or_insert_with_key(|contents| {
            self.nodes.push(contents.clone());
            ProofNode(self.nodes.len() as u32 - 1)
        })
    }

    /// The tree below `root`, alone.
    pub(super) fn subtree(&self, root: ProofNode) -> Self {
        let mut copy = Self::default();
        self.copy_to(&mut copy, root, &mut HashMap::new());
        copy
    }

    fn copy_to(
        &self,
        copy: &mut Self,
        node: ProofNode,
        copied: &mut HashMap<ProofNode, ProofNode>,
    ) -> ProofNode {
        if let Some(&known) = copied.get(&node) {
            return known;
        }
        let children = self.children(node).iter();
        let children: Vec<_> =
            children.map(|&(played, next)| (played, self.copy_to(copy, next, copied))).collect();
        let added = copy.add(self.moves(node), &children);
        *copied.entry(node).or_insert(added)
    }

    /// The moves from `game`, the root's position, with the longest defence.
    pub(super) fn line(&self, game: &Game, attacker: Stone) -> Vec<Point> {
        let (mut end, mut node) = (game.clone(), Some(self.root()));
        while end.outcome().is_none() {
            let (point, next) = match (end.to_move() == attacker, node) {
                (true, Some(node)) => (Some(self.attack(node).0), Some(self.attack(node).1)),
                (true, None) => (end.winning_move(), None),
                (false, _) => self.defence(&end, node.unwrap_or_default()),
            };
            node = next;
            end.play(point.expect("a proof has a move for each turn")).expect("its point is empty");
        }
        end.moves()[game.moves().len()..].to_vec()
    }

    /// The defender's move in a line, and the node after it unless a five follows.
    fn defence(&self, game: &Game, node: ProofNode) -> (Option<Point>, Option<ProofNode>) {
        let (board, defender, defences) = (game.board(), game.to_move(), self.children(node));
        let longest = self.longest(defences).map(|index| defences[index]);
        let Some((played, next)) = longest else {
            return (board.empty_points().find(|&point| board.wins(point, !defender)), None);
        };
        // Any legal move that is not listed stands for the pass.
        let last = game.stones().next_back().map_or(game.rules().centre(), |stone| stone.0);
        let unlisted = || {
            let listed = |point| self.child(node, Move::At(point)).is_some();
            let legal = board.empty_points().filter(|&at| board.foul(at, defender).is_none());
            let points = legal.filter(|&at| !listed(at));
            points.min_by_key(|point| point.distance(last))
        };
        if let Some(point) = played.point().or_else(unlisted) {
            return (Some(point), Some(next));
        }
        let stones = defences.iter().filter_map(|&(played, next)| Some((played.point()?, next)));
        match stones.max_by_key(|stone| self.moves(stone.1)) {
            Some((point, next)) => (Some(point), Some(next)),
            // Every point is a foul.
            None => (board.empty_points().next(), None),
        }
    }
}
