//! A bitboard for every row, column and diagonal, and a cache of the patterns of each segment.

use super::bits::Bits;
use super::segment::{LineRule, Segment};
use crate::game::{Direction, MAX_SIZE, Rules, Spot, Stone};

/// The patterns of consecutive points, four bits each.
pub(crate) trait PatternWord: Bits + Eq + From<u32> + Send + 'static {
    const BITS: u32;

    /// As many of the low bits as a register holds.
    fn low_word(self) -> usize;
}

macro_rules! pattern_words {
    ($($word:ty),*) => {$(
        impl PatternWord for $word {
            const BITS: u32 = Self::BITS;

            #[inline(always)]
            fn low_word(self) -> usize {
                self as usize
            }
        }
    )*};
}
pattern_words!(u64, u128);

/// Room for the diagonals of one direction; four times it is 256, so a `u8` indexes every line.
const LINES_PER_DIRECTION: u8 = 64;

/// Where a spot lies on one of its lines. Bit 0 of a line is always beyond the edge.
#[derive(Clone, Copy, Default)]
struct LineBit {
    line: u8,
    bit: u8,
}

/// The stones on every line, one bit a point.
pub(crate) struct Bitboards {
    line_bits: Vec<[LineBit; 4]>,
    edges: [u32; 256],
    stones: [[u32; 256]; 2],
    caps_count: bool,
}

impl Bitboards {
    pub fn new(rules: Rules) -> Self {
        let mut line_bits = vec![[LineBit::default(); 4]; Spot::LIMIT];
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
                let line_bit = LineBit { line, bit: along + 1 };
                line_bits[Spot::of(point, rules).index()][direction as usize] = line_bit;
                edges[usize::from(line)] &= !(1 << line_bit.bit);
            }
        }
        Self { line_bits, edges, stones: [[0; 256]; 2], caps_count: rules.rule().ends_can_block() }
    }

    /// Adds the stone if it is absent and removes it if it is present.
    #[inline(always)]
    pub fn toggle(&mut self, spot: Spot, stone: Stone) {
        for line_bit in self.line_bits[spot.index()] {
            self.stones[stone.index()][usize::from(line_bit.line)] ^= 1 << line_bit.bit;
        }
    }

    /// The black and the white stones on a line, with `spot` in bit 6 and the edge as both.
    #[inline(always)]
    pub fn around(&self, spot: Spot, direction: usize) -> [u32; 2] {
        let LineBit { line, bit } = self.line_bits[spot.index()][direction];
        let edges = self.edges[usize::from(line)] << 6 | 0x3f;
        [0, 1].map(|colour| (self.stones[colour][usize::from(line)] << 6 | edges) >> bit)
    }

    /// The [`Segment`] of `stone`'s colour that contains the empty `spot`, and the spot's offset in
    /// it.
    #[inline(always)]
    pub fn segment(&self, spot: Spot, direction: usize, stone: Stone) -> (Segment, u32) {
        let line_bit = self.line_bits[spot.index()][direction];
        let (line, bit) = (usize::from(line_bit.line), u32::from(line_bit.bit));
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

/// A line of over 15 points has too many segments to index directly, so they are hashed to an index
/// of this many bits.
const WIDE_CACHE_BITS: u32 = 16;
/// A hashed entry stores its key above the patterns, from this bit.
const WIDE_KEY_SHIFT: u32 = 4 * MAX_SIZE as u32;

/// Maps a segment to the patterns of all its points. Few of the possible segments occur in games,
/// so each is computed on first use, which keeps start-up short and most of the memory untouched.
pub(crate) struct PatternCache<W> {
    pub rule: LineRule,
    size: u32,
    /// Complemented, so that zero means not yet known: no pattern is numbered 15.
    known: Vec<W>,
}

impl<W: PatternWord> PatternCache<W> {
    const IS_WIDE: bool = W::BITS > WIDE_KEY_SHIFT;

    pub fn new(rules: Rules, stone: Stone) -> Self {
        let (rule, size) = (LineRule::new(rules, stone), u32::from(rules.size()));
        let key_bits = size + 1 + if rule.caps_count { 2 } else { 0 };
        let entries = 1 << if Self::IS_WIDE { WIDE_CACHE_BITS } else { key_bits };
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
            let known = &mut self.known[(index >> (u32::BITS - WIDE_CACHE_BITS)) as usize];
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
fn classify<W: PatternWord>(segment: Segment, rule: LineRule) -> W {
    (0..segment.length)
        .filter(|at| segment.stones >> at & 1 == 0)
        .fold(W::from(0), |word, at| word | W::from(segment.pattern(at, rule) as u32) << (4 * at))
}
