//! The scored position and its incremental update.

use super::lines::{Lines, Nibbles, PatternMemo};
use super::terms::{Packed, SLOTS, TAKEN, Term, Terms};
use super::value::{Pool, Value};
use crate::{Report, Rules, Score, Spot, Stone, Table, Threats, Weights};

/// Everything one colour has on the `N` spots.
#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct Layer<const N: usize> {
    pub patterns: [Packed; N],
    pub marks: [u16; N],
    sum: Term,
}

/// A stack of scored positions, one for each stone played. Copying a position's 2 KB with vector
/// moves costs less than logging the thirty or so points that change, and makes undo free.
pub(super) struct Position<W, const N: usize> {
    pub lines: Lines,
    memos: [PatternMemo<W>; 2],
    slots: &'static [u16; 1 << 16],
    terms: [Terms; 2],
    bias: [[i16; Table::BIASES]; 2],
    /// Spots from a point to the next along each direction.
    steps: [isize; 4],
    stack: Vec<[Layer<N>; 2]>,
    /// By colour, if the weights have a network.
    values: Option<Box<[Value; 2]>>,
    /// Beside each position of the stack.
    pools: Vec<Pool>,
    stones: usize,
}

impl<W: Nibbles, const N: usize> Position<W, N> {
    pub fn new(weights: &Weights) -> Self {
        let rules = weights.rules();
        let blank = Layer { patterns: [TAKEN; N], marks: [0; N], sum: Term::default() };
        let value = |stone| Some(Value::new(weights.network(stone)?, stone));
        let mut position = Self {
            lines: Lines::new(rules),
            memos: Stone::BOTH.map(|stone| PatternMemo::new(rules, stone)),
            slots: &SLOTS,
            terms: Stone::BOTH.map(|stone| Terms::new(weights.table(stone))),
            bias: Stone::BOTH.map(|stone| weights.table(stone).bias),
            steps: Spot::steps(rules),
            stack: vec![[blank; 2]; rules.area() + 1],
            values: value(Stone::Black).zip(value(Stone::White)).map(|both| Box::new(both.into())),
            pools: vec![Pool::EMPTY; rules.area() + 1],
            stones: 0,
        };
        position.score_empty_board(rules);
        position
    }

    fn score_empty_board(&mut self, rules: Rules) {
        for stone in Stone::BOTH {
            let (layer, terms) = (&mut self.stack[0][stone.index()], &self.terms[stone.index()]);
            for spot in rules.points().map(|point| Spot::of(point, rules)) {
                let pattern = |direction| {
                    let (segment, at) = self.lines.segment(spot, direction, stone);
                    let line = self.memos[stone.index()].patterns(segment);
                    ((line >> (4 * at)).low_word() as Packed & 15) << (4 * direction)
                };
                let packed: Packed = (0..4).map(pattern).sum();
                let term = terms.at(self.slots[usize::from(packed)]);
                layer.patterns[spot.index()] = packed;
                layer.marks[spot.index()] = term.mark();
                layer.sum.replace(&Term::default(), term);
            }
        }
        rules.points().for_each(|point| self.count_point(Spot::of(point, rules), 1));
    }

    /// The slot of `stone`'s shape on `spot`.
    #[inline(always)]
    pub fn slot(&self, spot: Spot, stone: Stone) -> u16 {
        self.slots[usize::from(self.layer(stone).patterns[spot.index()])]
    }

    #[inline(always)]
    fn count_point(&mut self, spot: Spot, sign: i16) {
        if let Some([black, white]) = self.values.as_deref() {
            let slots = [self.slot(spot, Stone::Black), self.slot(spot, Stone::White)];
            self.pools[self.stones].count([black.part(slots[0]), white.part(slots[1])], sign);
        }
    }

    /// Stones on the board.
    #[inline(always)]
    pub fn stones(&self) -> usize {
        self.stones
    }

    #[inline(always)]
    pub fn layer(&self, stone: Stone) -> &Layer<N> {
        &self.stack[self.stones][stone.index()]
    }

    #[inline(always)]
    pub fn play(&mut self, spot: Spot, stone: Stone) {
        self.stack.copy_within(self.stones..=self.stones, self.stones + 1);
        self.pools[self.stones + 1] = self.pools[self.stones];
        self.stones += 1;
        self.count_point(spot, -1);
        self.rescore::<true>(spot, stone);
        self.rescore::<false>(spot, !stone);
        self.lines.toggle(spot, stone);
    }

    #[inline(always)]
    pub fn undo(&mut self, spot: Spot, stone: Stone) {
        self.stones -= 1;
        self.lines.toggle(spot, stone);
    }

    /// Updates `colour`'s layer for a new stone on `spot`, its own or the opponent's.
    #[inline(always)]
    fn rescore<const OWN: bool>(&mut self, spot: Spot, colour: Stone) {
        let [black, white] = &mut self.stack[self.stones];
        let (layer, other) = if colour == Stone::Black { (black, white) } else { (white, black) };
        let (memo, terms) = (&mut self.memos[colour.index()], &self.terms[colour.index()]);
        let slot = |packed: Packed| self.slots[usize::from(packed)];
        let values = self.values.as_deref().map(|it| (&it[colour.index()], &it[(!colour).index()]));

        // All look-ups come first, so that their cache misses overlap.
        let mut changes = [(W::from(0), 0); 4];
        for (direction, change) in changes.iter_mut().enumerate() {
            let (segment, at) = self.lines.segment(spot, direction, colour);
            let before = memo.patterns(segment) & !(W::from(15) << (4 * at));
            let after = if OWN {
                memo.patterns(segment.with_stone(at))
            } else {
                let [low, high] = segment.cut(at, memo.rule.caps_count);
                memo.patterns(low) | memo.patterns(high) << (4 * at + 4)
            };
            *change = (before ^ after, at);
        }

        let (mut sum, mut pool) = (layer.sum, self.pools[self.stones]);
        sum.replace(terms.at(slot(layer.patterns[spot.index()])), &Term::default());
        layer.patterns[spot.index()] = TAKEN;
        layer.marks[spot.index()] = 0;
        for (direction, (changed, at)) in changes.into_iter().enumerate() {
            let step = self.steps[direction];
            // A register's worth at a time, as wider shifts are slow.
            for start in (0..W::BITS / usize::BITS).map(|word| word * usize::BITS) {
                let mut changed = (changed >> start).low_word();
                let first =
                    spot.index().wrapping_add_signed(step * (start as isize / 4 - at as isize));
                while changed != 0 {
                    let shift = changed.trailing_zeros() & !3;
                    let index = first.wrapping_add_signed(step * (shift / 4) as isize);
                    let old = layer.patterns[index];
                    let new = old ^ ((changed >> shift) as Packed & 15) << (4 * direction);
                    changed &= !15 << shift;
                    let (old_slot, new_slot) = (slot(old), slot(new));
                    let new_term = terms.at(new_slot);
                    sum.replace(terms.at(old_slot), new_term);
                    if let Some((own, foe)) = values {
                        let facing = foe.part(slot(other.patterns[index]));
                        pool.replace(own.part(old_slot), own.part(new_slot), facing);
                    }
                    layer.patterns[index] = new;
                    layer.marks[index] = new_term.mark();
                }
            }
        }
        (layer.sum, self.pools[self.stones]) = (sum, pool);
    }

    #[inline(always)]
    pub fn threats(&self, stone: Stone) -> Threats {
        self.layer(stone).sum.threats()
    }

    #[inline(always)]
    pub fn report(&self, side: Stone, own: Threats, foe: Threats) -> Report {
        let threat_state = Threats::bias_index(own, foe);
        let bias = self.bias[side.index()][threat_state];
        let mut points = self.layer(side).sum.own_value() + self.layer(!side).sum.foe_value();
        if let Some(values) = &self.values {
            points += values[side.index()].of(&self.pools[self.stones], threat_state);
        }
        Report { evaluation: Score(points + i32::from(bias)), own, foe }
    }
}
