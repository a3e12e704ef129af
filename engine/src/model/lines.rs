//! The stones of each line as bit masks, and the patterns of each segment, remembered.

use crate::bits::Bits;
use crate::pattern::{LineRule, Segment};
use crate::{Direction, MAX_SIZE, Rules, Spot, Stone};

/// The patterns of consecutive points, four bits each.
pub(super) trait Nibbles: Bits + Eq + From<u32> {
    const BITS: u32;

    /// As many of the low bits as a register holds.
    fn low_word(self) -> usize;
}

macro_rules! nibbles {
    ($($word:ty),*) => {$(
        impl Nibbles for $word {
            const BITS: u32 = Self::BITS;

            #[inline(always)]
            fn low_word(self) -> usize {
                self as usize
            }
        }
    )*};
}
nibbles!(u64, u128);

/// Room for the diagonals of one direction; four times it is 256, so a `u8` indexes every line.
const LINES_PER_DIRECTION: u8 = 64;

/// Where a spot lies on one of its lines. Bit 0 of a line is always beyond the edge.
#[derive(Clone, Copy, Default)]
struct Place {
    line: u8,
    bit: u8,
}

/// Every line of the board.
pub(super) struct Lines {
    places: Vec<[Place; 4]>,
    edges: [u32; 256],
    stones: [[u32; 256]; 2],
    caps_count: bool,
}

impl Lines {
    pub fn new(rules: Rules) -> Self {
        let mut places = vec![[Place::default(); 4]; Spot::LIMIT];
        let mut edges = [u32::MAX; 256];
        for point in rules.points() {
            let (column, row) = (point.column, point.row);
            for direction in Direction::ALL {
                let (line, along) = match direction {
                    Direction::Row => (row, column),
                    Direction::Column => (column, row),
                    Direction::Rising => (MAX_SIZE + column - row, column),
                    Direction::Falling => (column + row, column),
                };
                let line = direction as u8 * LINES_PER_DIRECTION + line;
                let place = Place { line, bit: along + 1 };
                places[Spot::of(point, rules).index()][direction as usize] = place;
                edges[usize::from(line)] &= !(1 << place.bit);
            }
        }
        Self { places, edges, stones: [[0; 256]; 2], caps_count: rules.rule().ends_can_block() }
    }

    /// Adds the stone if it is absent and removes it if it is present.
    #[inline(always)]
    pub fn toggle(&mut self, spot: Spot, stone: Stone) {
        for place in self.places[spot.index()] {
            self.stones[stone.index()][usize::from(place.line)] ^= 1 << place.bit;
        }
    }

    /// The black and the white stones on a line, with `spot` in bit 6 and the edge as both.
    #[inline(always)]
    pub fn around(&self, spot: Spot, direction: usize) -> [u32; 2] {
        let Place { line, bit } = self.places[spot.index()][direction];
        let edges = self.edges[usize::from(line)] << 6 | 0x3f;
        [0, 1].map(|colour| (self.stones[colour][usize::from(line)] << 6 | edges) >> bit)
    }

    /// `stone`'s segment around the empty `spot`, and the spot's place in it.
    #[inline(always)]
    pub fn segment(&self, spot: Spot, direction: usize, stone: Stone) -> (Segment, u32) {
        let place = self.places[spot.index()][direction];
        let (line, bit) = (usize::from(place.line), u32::from(place.bit));
        let foes = self.stones[(!stone).index()][line];
        let blockers = foes | self.edges[line];
        let below = (blockers << (u32::BITS - bit)).leading_zeros();
        let length = below + (blockers >> bit).trailing_zeros();
        let start = bit - below;
        let stones = self.stones[stone.index()][line] >> start & ((1 << length) - 1);
        let caps = if self.caps_count { foes } else { 0 };
        let capped = [start - 1, start + length].map(|end| caps >> end & 1 != 0);
        (Segment { length, stones, capped }, below)
    }
}

/// Lines of over 15 points have too many segments to keep, so they share this many entries.
const WIDE_MEMO_BITS: u32 = 16;
/// Such an entry has its segment's key above the patterns.
const WIDE_KEY_SHIFT: u32 = 4 * MAX_SIZE as u32;

/// The patterns of the segments met so far. Games meet few of the possible ones, so working them
/// out on first use keeps start-up short and most of the memory untouched.
pub(super) struct PatternMemo<W> {
    pub rule: LineRule,
    size: u32,
    /// Complemented, so that zero means not yet known: no pattern is numbered 15.
    known: Vec<W>,
}

impl<W: Nibbles> PatternMemo<W> {
    const IS_WIDE: bool = W::BITS > WIDE_KEY_SHIFT;

    pub fn new(rules: Rules, stone: Stone) -> Self {
        let (rule, size) = (LineRule::new(rules, stone), u32::from(rules.size()));
        let key_bits = size + 1 + if rule.caps_count { 2 } else { 0 };
        let entries = 1 << if Self::IS_WIDE { WIDE_MEMO_BITS } else { key_bits };
        Self { rule, size, known: vec![W::from(0); entries] }
    }

    /// The pattern of each point of `segment`, with zero where it has a stone.
    #[inline(always)]
    pub fn patterns(&mut self, segment: Segment) -> W {
        let mut key = 1 << segment.length | segment.stones;
        if self.rule.caps_count {
            let [low, high] = segment.capped.map(u32::from);
            key |= (2 * high + low) << (self.size + 1);
        }
        if Self::IS_WIDE {
            let (index, tag) = (key.wrapping_mul(0x9e37_79b9), W::from(key) << WIDE_KEY_SHIFT);
            let known = &mut self.known[(index >> (u32::BITS - WIDE_MEMO_BITS)) as usize];
            if (!*known >> WIDE_KEY_SHIFT).low_word() != key as usize {
                *known = !(classify::<W>(segment, self.rule) | tag);
            }
            return !*known ^ tag;
        }
        let known = &mut self.known[key as usize];
        if *known == W::from(0) {
            *known = !classify::<W>(segment, self.rule);
        }
        !*known
    }
}

#[cold]
#[inline(never)]
fn classify<W: Nibbles>(segment: Segment, rule: LineRule) -> W {
    (0..segment.length)
        .filter(|at| segment.stones >> at & 1 == 0)
        .fold(W::from(0), |word, at| word | W::from(segment.pattern(at, rule) as u32) << (4 * at))
}
