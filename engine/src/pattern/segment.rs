//! Classifies the points of a segment: the part of a line between two blockers, each an opposing
//! stone or the edge.

use super::line::Pattern;
use crate::game::{Rules, Stone};

/// What one colour needs on a line to win.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct LineRule {
    win: u32,
    exact: bool,
    /// Caro: opposing stones at both ends spoil a five.
    pub caps_count: bool,
}

impl LineRule {
    pub fn new(rules: Rules, stone: Stone) -> Self {
        Self {
            win: rules.win().into(),
            exact: !rules.rule().overline_wins(stone),
            caps_count: rules.rule().ends_can_block(),
        }
    }
}

/// Consecutive points with no opposing stone. Nothing beyond it affects the patterns within it.
#[derive(Clone, Copy)]
pub(crate) struct Segment {
    pub length: u32,
    /// A bit for each own stone, from the low end.
    pub stones: u32,
    /// Whether the low and the high blocker is an opposing stone rather than the edge. Set only
    /// where [`LineRule::caps_count`].
    pub capped: [bool; 2],
}

const fn ones(count: u32) -> u32 {
    (1 << count) - 1
}

impl Segment {
    /// The two segments left when the opponent plays at `at`.
    #[inline(always)]
    pub fn cut(self, at: u32, caps_count: bool) -> [Self; 2] {
        let [low, high] = self.capped;
        [
            Self { length: at, stones: self.stones & ones(at), capped: [low, caps_count] },
            Self {
                length: self.length - at - 1,
                stones: self.stones >> (at + 1),
                capped: [caps_count, high],
            },
        ]
    }

    /// This segment with an own stone at `at`.
    #[inline(always)]
    pub fn with_stone(self, at: u32) -> Self {
        Self { stones: self.stones | 1 << at, ..self }
    }

    /// How many stones in a row one on `at` would make.
    #[inline(always)]
    pub fn run(self, at: u32) -> u32 {
        let stones = self.with_stone(at).stones;
        (stones >> at).trailing_ones() + (stones << (u32::BITS - 1 - at)).leading_ones() - 1
    }

    /// The pattern of the empty point `at`.
    pub fn pattern(self, at: u32, rule: LineRule) -> Pattern {
        let played = self.with_stone(at);
        let (mut least_missing, mut completions) = (u32::MAX, 0);
        for missing in played.windows(at, rule) {
            least_missing = least_missing.min(missing.count_ones());
            if missing.count_ones() == 1 {
                completions |= missing;
            }
        }
        let spans_missing = |count| played.spans(at, rule).filter(|&gaps| gaps == count).count();
        match least_missing {
            u32::MAX => Pattern::Dead,
            0 => Pattern::Five,
            1 if completions.count_ones() > 1 && !played.can_be_capped(at, rule) => {
                Pattern::OpenFour
            }
            1 => Pattern::Four,
            2 if spans_missing(1) > 0 => Pattern::OpenThree,
            2 => Pattern::Three,
            3 => [Pattern::Two, Pattern::OpenTwo, Pattern::WideTwo][spans_missing(2).min(2)],
            _ if played.spans(at, rule).next().is_some() => Pattern::OpenOne,
            _ => Pattern::One,
        }
    }

    /// The empty points of each window over `at`.
    fn windows(self, at: u32, rule: LineRule) -> impl Iterator<Item = u32> {
        let spoilt = self.capped == [true; 2] && self.length == rule.win;
        (at.saturating_sub(rule.win - 1)..=at)
            .filter(move |&start| !spoilt && self.has_room(start, rule.win, rule))
            .map(move |start| ones(rule.win) << start & !self.stones)
    }

    /// How many inner points each span over `at` still lacks.
    fn spans(self, at: u32, rule: LineRule) -> impl Iterator<Item = u32> {
        let width = rule.win + 1;
        let is_span = move |&start: &u32| {
            let ends = (1 | 1 << rule.win) << start;
            let touches_cap =
                self.capped[0] && start == 0 || self.capped[1] && start + width == self.length;
            self.has_room(start, width, rule) && self.stones & ends == 0 && !touches_cap
        };
        (at.saturating_sub(rule.win - 1)..at)
            .filter(is_span)
            .map(move |start| (ones(rule.win - 1) << (start + 1) & !self.stones).count_ones())
    }

    /// Whether `width` points from `start` fit, with no own stone beside them to make an overline.
    fn has_room(self, start: u32, width: u32, rule: LineRule) -> bool {
        let flanks = (1 << start) >> 1 | 1 << (start + width);
        start + width <= self.length && !(rule.exact && self.stones & flanks != 0)
    }

    /// Caro: whether one opposing stone leaves no five to make, as at the right of `O_XXXX_`.
    fn can_be_capped(self, at: u32, rule: LineRule) -> bool {
        let stops = |block: u32| {
            let [low, high] = self.cut(block, true);
            let (rest, at) = if at < block { (low, at) } else { (high, at - block - 1) };
            rest.windows(at, rule).all(|missing| missing.count_ones() > 1)
        };
        rule.caps_count && (0..self.length).filter(|&i| self.stones >> i & 1 == 0).any(stops)
    }
}
