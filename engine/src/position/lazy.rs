//! A position that puts off its incremental updates until a result is needed.

use super::scorer::{MoveFilter, ScoredMove, Scorer, StaticEval};
use super::state::{Incremental, IncrementalState};
use crate::eval::{Evaluator, LargeNnue, LargeWeights, Nnue, Weights};
use crate::game::{Game, Rules, Spot, Stone, zobrist_key};
use crate::pattern::Features;

/// Part of the key if the side to move is not the one that the number of stones implies. A move
/// changes both, so all positions in one search tree agree on it.
const FLIPPED_PARITY_KEY: u64 = 0x6a09_e667_f3bc_c909;

/// Stones, their Zobrist key, and an [`Evaluator`] that follows them.
///
/// Playing and undoing only edit the list of stones. The patterns and the evaluator catch up when
/// they are next asked, so a node that is answered from a cache costs almost nothing.
///
/// ```
/// use gomoku_engine::{Game, MoveFilter, Position, Rules, Scorer, Stone, Weights};
/// let mut position = Position::new(&Weights::shipped_network(Rules::default()));
/// position.set(&Game::parse(Rules::default(), "h8a1i8a3j8").unwrap());
/// assert!(position.evaluate(Stone::White).faces_open_three());
/// assert_eq!(position.moves(Stone::White, MoveFilter::Defences).len(), 4);
/// ```
pub struct Position {
    rules: Rules,
    stones: Vec<(Spot, Stone)>,
    key: u64,
    is_empty: [bool; Spot::LIMIT],
    state: Box<dyn Incremental>,
    /// The stones that `state` holds.
    applied: Vec<(Spot, Stone)>,
    /// The length of the common prefix of `applied` and `stones`.
    common: usize,
}

impl Position {
    /// An empty board, evaluated by `weights` under their rules.
    pub fn new(weights: &Weights) -> Self {
        match Nnue::new(weights) {
            Some(nnue) => Self::with_evaluator(weights.rules(), nnue),
            None => Self::with_evaluator(weights.rules(), weights.tables()),
        }
    }

    /// The same, but in renju it knows only *plain* fouls, as the fabric does: an overline, two
    /// fours, or two lines with the pattern of an open three. That is every foul, and also the rare
    /// point where one of those threes could be opened only by another foul.
    pub fn with_plain_fouls(weights: &Weights) -> Self {
        let mut position = Self::new(weights);
        position.state.keep_to_plain_fouls();
        position
    }

    /// An empty board, evaluated by a large network under its rules.
    pub fn large(weights: &LargeWeights) -> Self {
        Self::with_evaluator(weights.rules(), LargeNnue::new(weights))
    }

    /// An empty board with any evaluator.
    pub fn with_evaluator<E: Evaluator>(rules: Rules, evaluator: E) -> Self {
        let state: Box<dyn Incremental> = match rules.size() <= Spot::NARROW_SIZE {
            true => {
                Box::new(IncrementalState::<E, u64, { Spot::NARROW_LIMIT }>::new(rules, evaluator))
            }
            false => Box::new(IncrementalState::<E, u128, { Spot::LIMIT }>::new(rules, evaluator)),
        };
        let mut is_empty = [false; Spot::LIMIT];
        rules.points().for_each(|point| is_empty[Spot::of(point, rules).index()] = true);
        Self { rules, stones: Vec::new(), key: 0, is_empty, state, applied: Vec::new(), common: 0 }
    }

    /// Replaces the stones with those of `game`, which must have the same rules.
    pub fn set(&mut self, game: &Game) {
        while let Some(&(spot, stone)) = self.stones.last() {
            self.undo(spot, stone);
        }
        self.key = if game.is_parity_flipped() { FLIPPED_PARITY_KEY } else { 0 };
        self.play_game(game);
    }

    /// Replaces the stones with those of `other`.
    pub(crate) fn copy_stones(&mut self, other: &Self) {
        self.stones.clone_from(&other.stones);
        (self.key, self.is_empty) = (other.key, other.is_empty);
        self.common = self.stones.iter().zip(&self.applied).take_while(|(a, b)| a == b).count();
    }

    /// The rules in force.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The stones in the order that they were played.
    pub fn stones(&self) -> &[(Spot, Stone)] {
        &self.stones
    }

    /// The Zobrist key.
    pub fn key(&self) -> u64 {
        self.key
    }

    /// Whether `spot`, which may be any number, is an empty point.
    #[inline(always)]
    pub(crate) fn is_empty(&self, spot: Spot) -> bool {
        self.is_empty.get(spot.index()) == Some(&true)
    }

    /// Whether it is one that `side` may play on.
    #[inline(always)]
    pub fn is_legal(&mut self, spot: Spot, side: Stone) -> bool {
        self.is_empty(spot) && !(self.rules.rule().has_fouls(side) && self.state().is_foul(spot))
    }

    /// The patterns of the empty points.
    pub fn features(&mut self) -> Features<'_> {
        self.state().features()
    }

    /// The policy score of every empty point, fouls too, in the order of their spots.
    pub(crate) fn policy(&mut self, side: Stone) -> Vec<(u8, Spot)> {
        self.state().policy(side)
    }

    /// Where `side` could make a four or more, before the last `stones` were played.
    pub(crate) fn fours_before(&mut self, side: Stone, stones: usize) -> Vec<Spot> {
        self.state().fours_before(side, stones)
    }

    /// The state, brought up to date.
    #[inline(always)]
    fn state(&mut self) -> &mut dyn Incremental {
        if self.common != self.stones.len() || self.common != self.applied.len() {
            self.state.update(&mut self.applied, self.common, &self.stones);
            self.common = self.stones.len();
        }
        &mut *self.state
    }
}

impl Scorer for Position {
    #[inline(always)]
    fn play(&mut self, spot: Spot, stone: Stone) {
        let is_applied = self.applied.get(self.common) == Some(&(spot, stone));
        self.common += usize::from(is_applied && self.common == self.stones.len());
        self.stones.push((spot, stone));
        self.key ^= zobrist_key(spot, stone);
        self.is_empty[spot.index()] = false;
    }

    #[inline(always)]
    fn undo(&mut self, spot: Spot, stone: Stone) {
        self.stones.pop();
        self.common = self.common.min(self.stones.len());
        self.key ^= zobrist_key(spot, stone);
        self.is_empty[spot.index()] = true;
    }

    fn evaluate(&mut self, side: Stone) -> StaticEval {
        self.state().evaluate(side)
    }

    #[inline(always)]
    fn next_move(
        &mut self,
        side: Stone,
        filter: MoveFilter,
        after: Option<ScoredMove>,
    ) -> Option<ScoredMove> {
        self.state().next_move(side, filter, after)
    }
}
