//! The solver's state, and its budget.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use web_time::Instant;

use super::best_first::OpenNode;
use super::proof_tree::{ProofNode, ProofTree};
use super::terms::{Problem, SolveMode};
use crate::game::{Game, MAX_MOVES, Move, Rules, Spot, Stone};
use crate::position::{Position, Scorer};
use crate::search::Limits;

/// Nodes between looks at the clock.
const CHECK_PERIOD: u64 = 256;
/// The room for distinct nodes of proofs: about 100 MB.
const MAX_PROOF_NODES: usize = 800_000;
/// Part of a position's key, by the attacker and by the side to move. After a pass, the stones do not
/// tell whose turn it is.
const TURN_KEYS: [[u64; 2]; 2] =
    [[0, 0x510e_527f_ade6_82d1], [0x1f83_d9ab_fb41_bd6b, 0x5be0_cd19_137e_2179]];
/// More moves than any win takes.
pub(super) const UNLIMITED: u32 = MAX_MOVES as u32 / 2;

/// The search has reached a limit, or has been told to stop.
pub(super) struct Stopped;

/// Zobrist keys are random already.
#[derive(Default)]
pub(super) struct KeyHasher(u64);

impl Hasher for KeyHasher {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.try_into().map(u64::from_ne_bytes).expect("a key has 64 bits");
    }
}

pub(super) type KeyMap<T> = HashMap<u64, T, BuildHasherDefault<KeyHasher>>;

/// The proofs so far. They are kept between problems, so that a win that has been proved is still known
/// further along its lines, and from the positions before it.
#[derive(Default)]
pub(crate) struct Proofs {
    rules: Option<Rules>,
    tree: ProofTree,
    wins: KeyMap<ProofNode>,
}

/// One problem's search. Most of its methods are in the files beside this.
pub(super) struct Prover<'a> {
    pub position: &'a mut Position,
    pub rules: Rules,
    pub attacker: Stone,
    pub mode: SolveMode,
    pub tree: &'a mut ProofTree,
    /// The shortest proof so far of each position that is won.
    pub wins: &'a mut KeyMap<ProofNode>,
    /// The transposition table: positions that are not won, by mode and by the moves allowed.
    pub table: KeyMap<OpenNode>,
    pub nodes: u64,
    excluded: Vec<Spot>,
    root_stones: usize,
    node_limit: u64,
    deadline: Option<Instant>,
    stop: &'a AtomicBool,
}

impl<'a> Prover<'a> {
    pub fn new(
        position: &'a mut Position,
        proofs: &'a mut Proofs,
        game: &Game,
        problem: &Problem,
        limits: Limits,
        stop: &'a AtomicBool,
    ) -> Self {
        position.set(game);
        let (rules, attacker) = (game.rules(), problem.attacker);
        if proofs.rules != Some(rules) || proofs.tree.len() > MAX_PROOF_NODES / 4 {
            *proofs = Proofs { rules: Some(rules), ..Proofs::default() };
        }
        let excluded = problem.excluded.iter().filter(|&&point| rules.contains(point));
        let excluded = excluded.filter(|_| game.to_move() == attacker);
        Self {
            position,
            rules,
            attacker,
            mode: problem.mode,
            tree: &mut proofs.tree,
            wins: &mut proofs.wins,
            table: KeyMap::default(),
            nodes: 0,
            excluded: excluded.map(|&point| Spot::of(point, rules)).collect(),
            root_stones: game.stone_count(),
            node_limit: limits.nodes.unwrap_or(u64::MAX),
            deadline: limits.time.and_then(|time| Instant::now().checked_add(time)),
            stop,
        }
    }

    /// The key of the current position with `side` to move.
    pub fn key(&self, side: Stone) -> u64 {
        self.position.key() ^ TURN_KEYS[self.attacker.index()][side.index()]
    }

    /// The points that the attacker may not play in the current position.
    pub fn excluded(&self) -> &[Spot] {
        if self.position.stones().len() == self.root_stones { &self.excluded } else { &[] }
    }

    /// Does `work` with a stone of `side` on `spot`, or after its pass. That counts as a node.
    #[inline(always)]
    pub fn after<T>(
        &mut self,
        spot: impl Into<Option<Spot>>,
        side: Stone,
        work: impl FnOnce(&mut Self) -> Result<T, Stopped>,
    ) -> Result<T, Stopped> {
        if self.nodes >= self.node_limit
            || self.nodes.is_multiple_of(CHECK_PERIOD) && self.is_spent()
        {
            return Err(Stopped);
        }
        self.nodes += 1;
        let spot = spot.into();
        spot.inspect(|&spot| self.position.play(spot, side));
        let result = work(self);
        spot.inspect(|&spot| self.position.undo(spot, side));
        result
    }

    pub fn is_spent(&self) -> bool {
        self.nodes >= self.node_limit
            || self.tree.len() >= MAX_PROOF_NODES
            || self.stop.load(Relaxed)
            || self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Does `work` with at most `nodes` more nodes, and at most `share` of the budget that is left.
    pub fn within<T>(&mut self, nodes: u64, share: f64, work: impl FnOnce(&mut Self) -> T) -> T {
        let (whole, now) = ((self.node_limit, self.deadline), Instant::now());
        let left = self.node_limit - self.nodes;
        self.node_limit = self.nodes + ((left as f64 * share) as u64).min(left).min(nodes);
        self.deadline = whole.1.map(|end| now + end.saturating_duration_since(now).mul_f64(share));
        let result = work(self);
        (self.node_limit, self.deadline) = whole;
        result
    }

    pub fn move_at(&self, spot: Option<Spot>) -> Move {
        spot.map_or(Move::Pass, |spot| Move::At(spot.point(self.rules)))
    }

    pub fn spot_of(&self, played: Move) -> Option<Spot> {
        played.point().map(|point| Spot::of(point, self.rules))
    }
}
