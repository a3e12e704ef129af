//! Scoring put off until something is asked that is not remembered. A search meets most positions
//! more than once, and seldom needs more of one than its report and its first move.

use super::ModelScorer;
use crate::{Candidate, Filter, Report, Scorer, Spot, Stone, Weights, stone_key};

/// They take 512 KiB. More are found more often, but no longer in the processor's cache.
const NOTE_COUNT: usize = 1 << 14;
/// By the side to move, what a position's key is changed by. Neither leaves a key of zero.
const TURN_KEYS: [u64; 2] = [0x3c6e_f372_fe94_f82b, 0xbb67_ae85_84ca_a73b];

/// What is known of a position with one side to move.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Note {
    key: u64,
    report: Report,
    /// The first move under the last filter that was asked for.
    first: Option<(Filter, Option<Candidate>)>,
}

/// The latest positions under one set of weights.
pub(crate) struct Notes(Box<[Note]>);

impl Notes {
    pub fn new() -> Self {
        Self(vec![Note::default(); NOTE_COUNT].into())
    }

    #[inline(always)]
    fn at(&mut self, key: u64) -> &mut Note {
        &mut self.0[key as usize % NOTE_COUNT]
    }
}

/// A position, and a scorer that may be behind it or down another line.
pub(crate) struct LazyScorer {
    scorer: ModelScorer,
    stones: Vec<(Spot, Stone)>,
    key: u64,
    is_empty: [bool; Spot::LIMIT],
    has_fouls: [bool; 2],
    /// The stones that the scorer holds...
    scored: Vec<(Spot, Stone)>,
    /// ...of which so many start `stones` too.
    agreed: usize,
}

impl LazyScorer {
    pub fn new(weights: &Weights) -> Self {
        let (rules, mut is_empty) = (weights.rules(), [false; Spot::LIMIT]);
        rules.points().for_each(|point| is_empty[Spot::of(point, rules).index()] = true);
        let has_fouls = Stone::BOTH.map(|stone| rules.rule().has_fouls(stone));
        let (scorer, stones, scored) = (ModelScorer::new(weights), Vec::new(), Vec::new());
        Self { scorer, stones, key: 0, is_empty, has_fouls, scored, agreed: 0 }
    }

    pub fn stone_count(&self) -> usize {
        self.stones.len()
    }

    pub fn key(&self) -> u64 {
        self.key
    }

    #[inline(always)]
    pub fn play(&mut self, spot: Spot, stone: Stone) {
        let is_scored = self.scored.get(self.agreed) == Some(&(spot, stone));
        self.agreed += usize::from(is_scored && self.agreed == self.stones.len());
        self.stones.push((spot, stone));
        self.key ^= stone_key(spot, stone);
        self.is_empty[spot.index()] = false;
    }

    #[inline(always)]
    pub fn undo(&mut self, spot: Spot, stone: Stone) {
        self.stones.pop();
        self.agreed = self.agreed.min(self.stones.len());
        self.key ^= stone_key(spot, stone);
        self.is_empty[spot.index()] = true;
    }

    /// Takes up `other`'s position.
    pub fn join(&mut self, other: &Self) {
        self.stones.clone_from(&other.stones);
        (self.key, self.is_empty) = (other.key, other.is_empty);
        self.agreed = self.stones.iter().zip(&self.scored).take_while(|(a, b)| a == b).count();
    }

    /// The scorer, with the position on it.
    #[inline(always)]
    pub fn scorer(&mut self) -> &mut ModelScorer {
        if self.agreed != self.stones.len() || self.agreed != self.scored.len() {
            self.catch_up();
        }
        &mut self.scorer
    }

    #[inline(never)]
    fn catch_up(&mut self) {
        while self.scored.len() > self.agreed
            && let Some((spot, stone)) = self.scored.pop()
        {
            self.scorer.undo(spot, stone);
        }
        for &(spot, stone) in &self.stones[self.agreed..] {
            self.scorer.play(spot, stone);
            self.scored.push((spot, stone));
        }
        self.agreed = self.stones.len();
    }

    /// With `shift` added to the evaluation.
    #[inline(always)]
    pub fn report(&mut self, side: Stone, shift: i32, notes: &mut Notes) -> Report {
        let key = self.key ^ TURN_KEYS[side.index()];
        let note = notes.at(key);
        if note.key != key {
            *note = Note { key, report: self.scorer().raw_report(side), first: None };
        }
        note.report.shifted(shift)
    }

    #[inline(always)]
    pub fn next_move(
        &mut self,
        side: Stone,
        filter: Filter,
        after: Option<Candidate>,
        notes: &mut Notes,
    ) -> Option<Candidate> {
        let key = self.key ^ TURN_KEYS[side.index()];
        match notes.at(key) {
            note if after.is_none() && note.key == key => match note.first {
                Some((listed, first)) if listed == filter => first,
                _ => note.first.insert((filter, self.scorer().next_move(side, filter, None))).1,
            },
            _ => self.scorer().next_move(side, filter, after),
        }
    }

    #[inline(always)]
    pub fn allows(&mut self, spot: Spot, side: Stone) -> bool {
        self.is_empty.get(spot.index()) == Some(&true)
            && (!self.has_fouls[side.index()] || self.scorer().allows(spot, side))
    }
}
