//! Checks a proof by the plain rules. It has no patterns, keys or lists of defences: it plays every
//! empty point against every move of the attacker's.

use std::collections::HashSet;

use gomoku_engine::{Board, Direction, Game, Move, Point, ProofNode, ProofTree, Stone};

/// Whether `tree` wins `game` for `attacker` in the moves that it claims, against every defence.
///
/// # Errors
/// The moves that get away, and why.
pub fn check(game: &Game, attacker: Stone, tree: &ProofTree) -> Result<(), String> {
    let board = game.board().clone();
    let fives_of = |stone| board.empty_points().filter(|&at| board.wins(at, stone)).collect();
    let fives = Stone::BOTH.map(fives_of);
    let mut checker =
        Checker { tree, attacker, board, fives, path: Vec::new(), passed: HashSet::new() };
    let (root, moves) = (tree.root(), tree.moves(tree.root()));
    match game.to_move() == attacker {
        true => checker.attack(Some(root), moves),
        false => checker.defend(root, moves),
    }
}

struct Checker<'a> {
    tree: &'a ProofTree,
    attacker: Stone,
    board: Board,
    /// By colour, every point that has made five at some time on this path.
    fives: [Vec<Point>; 2],
    path: Vec<(Move, Stone)>,
    passed: HashSet<Claim>,
}

/// A node, the moves allowed, and the stones played since the root.
type Claim = (ProofNode, u32, Vec<(Point, usize)>);
type Checked = Result<(), String>;

impl Checker<'_> {
    fn fail(&self, why: &str) -> Checked {
        let path: Vec<_> = self.path.iter().map(|(played, _)| played.to_string()).collect();
        Err(format!("after {}: {why}", path.join(" ")))
    }

    fn fives(&self, stone: Stone) -> impl Iterator<Item = Point> {
        let wins = move |&at: &Point| self.board.get(at).is_none() && self.board.wins(at, stone);
        self.fives[stone.index()].iter().copied().filter(wins)
    }

    fn with(
        &mut self,
        played: Move,
        stone: Stone,
        check: impl FnOnce(&mut Self) -> Checked,
    ) -> Checked {
        let (known, size) = (self.fives[stone.index()].len(), self.board.rules().size());
        if let Move::At(point) = played {
            self.board.set(point, Some(stone));
            // A new five holds the new stone, so its last point ends one of that stone's runs.
            for (direction, sign) in Direction::ALL.into_iter().flat_map(|it| [(it, 1), (it, -1)]) {
                let mut line = (1..).map_while(|steps| point.step(direction, sign * steps, size));
                let end = line.find(|&at| self.board.get(at) != Some(stone));
                let five =
                    end.filter(|&at| self.board.get(at).is_none() && self.board.wins(at, stone));
                self.fives[stone.index()].extend(five);
            }
        }
        self.path.push((played, stone));
        let checked = check(self);
        self.path.pop();
        self.fives[stone.index()].truncate(known);
        played.point().inspect(|&point| self.board.set(point, None));
        checked
    }

    fn attack(&mut self, node: Option<ProofNode>, moves: u32) -> Checked {
        let attacker = self.attacker;
        let children = node.map(|node| self.tree.children(node));
        match children {
            _ if moves == 0 => self.fail("the win takes longer than is claimed"),
            // At the root the proof's own move must win, as the five may be excluded.
            _ if !self.path.is_empty() && self.fives(attacker).next().is_some() => Ok(()),
            Some(&[(Move::At(point), next)]) => {
                if self.board.get(point).is_some() || self.board.foul(point, attacker).is_some() {
                    return self.fail(&format!("{point} is taken or forbidden"));
                } else if self.board.wins(point, attacker) {
                    return Ok(());
                }
                self.with(Move::At(point), attacker, |this| this.defend(next, moves - 1))
            }
            _ => self.fail("the proof has no answer"),
        }
    }

    fn defend(&mut self, node: ProofNode, moves: u32) -> Checked {
        let (defender, rule) = (!self.attacker, self.board.rules().rule());
        if self.fives(defender).next().is_some() {
            return self.fail("the defender makes five");
        }
        // Except in caro, only a stone on the five's own point can stop it.
        let five = self.fives(self.attacker).next().filter(|_| !rule.ends_can_block());
        if let Some(five) = five {
            return match moves {
                0 => self.fail("the win takes longer than is claimed"),
                _ => self.reply(node, Move::At(five), moves),
            };
        }
        let stones = self.path.iter().filter_map(|(it, stone)| Some((it.point()?, stone.index())));
        let mut stones: Vec<_> = stones.collect();
        stones.sort_unstable();
        if !self.passed.insert((node, moves, stones)) {
            return Ok(());
        }
        let points: Vec<_> = self.board.empty_points().map(Move::At).collect();
        points
            .into_iter()
            .chain([Move::Pass])
            .try_for_each(|played| self.reply(node, played, moves))
    }

    fn reply(&mut self, node: ProofNode, played: Move, moves: u32) -> Checked {
        let defender = !self.attacker;
        if played.point().is_some_and(|point| self.board.foul(point, defender).is_some()) {
            return Ok(());
        }
        let listed = |wanted| self.tree.children(node).iter().find(|child| child.0 == wanted);
        let answer = listed(played).or(listed(Move::Pass)).map(|child| child.1);
        self.with(played, defender, |this| this.attack(answer, moves))
    }
}
