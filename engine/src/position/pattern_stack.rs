//! The incremental update of every point's patterns when a stone is played.

use super::shape_terms::{ShapeTerm, ShapeTerms};
use crate::eval::Evaluator;
use crate::game::{Rules, Spot, Stone};
use crate::pattern::{
    Bitboards, Features, PackedPatterns, PatternCache, PatternWord, SHAPES, Shape, TAKEN,
};

/// One colour's data for the `N` spots.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Plane<const N: usize> {
    pub patterns: [PackedPatterns; N],
    pub marks: [u16; N],
    pub sum: ShapeTerm,
}

/// Both planes and the evaluator's accumulator for each number of stones: copy-make. Copying their
/// 2 KB with vector moves costs less than logging the thirty or so points that change, and makes
/// undo free. `W` holds the patterns of a whole line.
pub(super) struct PatternStack<E: Evaluator, W, const N: usize> {
    pub bitboards: Bitboards,
    caches: [PatternCache<W>; 2],
    shapes: &'static [Shape; 1 << 16],
    terms: [ShapeTerms; 2],
    steps: [isize; 4],
    stack: Vec<([Plane<N>; 2], E::Accumulator)>,
    /// Stones on the board, and so the index of the top of the stack.
    pub stones: usize,
}

impl<E: Evaluator, W: PatternWord, const N: usize> PatternStack<E, W, N> {
    /// An empty board.
    pub fn new(rules: Rules, evaluator: &E) -> Self {
        let blank = Plane { patterns: [TAKEN; N], marks: [0; N], sum: ShapeTerm::default() };
        let mut new = Self {
            bitboards: Bitboards::new(rules),
            caches: Stone::BOTH.map(|stone| PatternCache::new(rules, stone)),
            shapes: &SHAPES,
            terms: Stone::BOTH.map(|stone| ShapeTerms::new(evaluator.table(stone))),
            steps: Spot::steps(rules),
            stack: vec![([blank; 2], E::Accumulator::default()); rules.area() + 1],
            stones: 0,
        };
        for spot in rules.points().map(|point| Spot::of(point, rules)) {
            let mut other = Shape::NONE;
            for stone in Stone::BOTH {
                let pattern = |direction| {
                    let (segment, at) = new.bitboards.segment(spot, direction, stone);
                    let line = new.caches[stone.index()].patterns(segment);
                    ((line >> (4 * at)).low_word() as PackedPatterns & 15) << (4 * direction)
                };
                let packed: PackedPatterns = (0..4).map(pattern).sum();
                let shape = new.shapes[usize::from(packed)];
                let (plane, term) =
                    (&mut new.stack[0].0[stone.index()], new.terms[stone.index()].at(shape));
                (plane.patterns[spot.index()], plane.marks[spot.index()]) = (packed, term.mark());
                plane.sum.replace(&ShapeTerm::default(), term);
                evaluator.accumulate(&mut new.stack[0].1, stone, [Shape::NONE, shape], other);
                other = shape;
            }
        }
        new
    }

    #[inline(always)]
    pub fn plane(&self, stone: Stone) -> &Plane<N> {
        &self.stack[self.stones].0[stone.index()]
    }

    /// As it was before the last `stones`.
    pub fn plane_before(&self, stone: Stone, stones: usize) -> &Plane<N> {
        &self.stack[self.stones - stones].0[stone.index()]
    }

    #[inline(always)]
    pub fn features(&self) -> Features<'_> {
        let [black, white] = &self.stack[self.stones].0;
        let (shapes, bitboards) = (self.shapes, &self.bitboards);
        Features { patterns: [&black.patterns, &white.patterns], shapes, bitboards }
    }

    #[inline(always)]
    pub fn accumulator(&self) -> &E::Accumulator {
        &self.stack[self.stones].1
    }

    #[inline(always)]
    pub fn play(&mut self, spot: Spot, stone: Stone, evaluator: &E) {
        self.stack.copy_within(self.stones..=self.stones, self.stones + 1);
        self.stones += 1;
        self.update_plane::<true>(spot, stone, evaluator);
        self.update_plane::<false>(spot, !stone, evaluator);
        self.bitboards.toggle(spot, stone);
    }

    #[inline(always)]
    pub fn undo(&mut self, spot: Spot, stone: Stone) {
        self.stones -= 1;
        self.bitboards.toggle(spot, stone);
    }

    /// Updates `colour`'s plane for a new stone on `spot`, which is its `OWN` or the opponent's.
    #[inline(always)]
    fn update_plane<const OWN: bool>(&mut self, spot: Spot, colour: Stone, evaluator: &E) {
        let ([black, white], stored) = &mut self.stack[self.stones];
        let (plane, other) = if colour == Stone::Black { (black, white) } else { (white, black) };
        let (cache, terms) = (&mut self.caches[colour.index()], &self.terms[colour.index()]);
        let shape = |packed: PackedPatterns| self.shapes[usize::from(packed)];

        // For each direction, the bits of the line's patterns that change. All look-ups come
        // first, so that their cache misses overlap.
        let mut changes = [(W::from(0), 0); 4];
        for (direction, change) in changes.iter_mut().enumerate() {
            let (segment, at) = self.bitboards.segment(spot, direction, colour);
            let before = cache.patterns(segment) & !(W::from(15) << (4 * at));
            let after = if OWN {
                cache.patterns(segment.with_stone(at))
            } else {
                let [low, high] = segment.cut(at, cache.rule.caps_count);
                cache.patterns(low) | cache.patterns(high) << (4 * at + 4)
            };
            *change = (before ^ after, at);
        }

        // Local copies, which stay in registers.
        let (mut sum, mut accumulator) = (plane.sum, *stored);
        let [covered, beside] = [&*plane, &*other].map(|it| shape(it.patterns[spot.index()]));
        sum.replace(terms.at(covered), &ShapeTerm::default());
        evaluator.accumulate(&mut accumulator, colour, [covered, Shape::NONE], beside);
        (plane.patterns[spot.index()], plane.marks[spot.index()]) = (TAKEN, 0);
        for (direction, (changed, at)) in changes.into_iter().enumerate() {
            let step = self.steps[direction];
            // One machine word at a time, as wider shifts are slow.
            for start in (0..W::BITS / usize::BITS).map(|word| word * usize::BITS) {
                let mut changed = (changed >> start).low_word();
                let first =
                    spot.index().wrapping_add_signed(step * (start as isize / 4 - at as isize));
                while changed != 0 {
                    let shift = changed.trailing_zeros() & !3;
                    let index = first.wrapping_add_signed(step * (shift / 4) as isize);
                    let old = plane.patterns[index];
                    let new = old ^ ((changed >> shift) as PackedPatterns & 15) << (4 * direction);
                    changed &= !15 << shift;
                    let (old_shape, new_shape) = (shape(old), shape(new));
                    let new_term = terms.at(new_shape);
                    sum.replace(terms.at(old_shape), new_term);
                    let beside = shape(other.patterns[index]);
                    evaluator.accumulate(&mut accumulator, colour, [old_shape, new_shape], beside);
                    (plane.patterns[index], plane.marks[index]) = (new, new_term.mark());
                }
            }
        }
        (plane.sum, *stored) = (sum, accumulator);
    }
}
