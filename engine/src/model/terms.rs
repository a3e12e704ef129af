//! Weights, packed for quick sums and for vector scans over the board.

use std::sync::LazyLock;

use crate::{Force, Pattern, Shape, ShapeWeights, Table, Threat, Threats};

/// A point's four patterns, a nibble for each direction.
pub(super) type Packed = u16;

/// What stands for the patterns of a taken or off-board point.
pub(super) const TAKEN: Packed = 0xffff;

pub(super) fn unpack(packed: Packed) -> [Pattern; 4] {
    [0, 4, 8, 12].map(|shift| Pattern::ALL[usize::from(packed >> shift & 15)])
}

/// A power of two, so that a mask takes the place of a bounds check.
pub(super) const SLOT_COUNT: usize = 512;

/// The slot in [`Terms`] of every [`Packed`]: its shape, or a slot of zeros for [`TAKEN`].
pub(super) static SLOTS: LazyLock<Box<[u16; 1 << 16]>> = LazyLock::new(|| {
    let mut slots = Box::new([Shape::COUNT as u16; 1 << 16]);
    let count = Pattern::ALL.len() as u16;
    for number in 0..count.pow(4) {
        let packed: Packed =
            (0..4).map(|place| (number / count.pow(place) % count) << (4 * place)).sum();
        slots[usize::from(packed)] = Shape::of(unpack(packed)).index() as u16;
    }
    slots
});

/// What move selection needs of one colour on one point, or zero if the point is taken: attack in
/// bits 9 to 14, defence in bits 3 to 8, a linked four in bit 2, force in bits 0 and 1.
pub(super) mod mark {
    pub const ATTACK_SHIFT: u32 = 9;
    pub const DEFENCE_SHIFT: u32 = 3;
    pub const ATTACK: u16 = 63 << ATTACK_SHIFT;
    pub const LINKED: u16 = 4;
    pub const FORCE: u16 = 3;
}

/// One colour's share of the position, for one point or summed over all of them, in four lanes
/// that add as one vector: own value; foe value; 10-bit counts of fives, open fours and fours;
/// 8-bit counts of the two forks under the point's mark, whose sum means nothing.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct Term([u32; 4]);

impl Term {
    fn new(weights: ShapeWeights, patterns: [Pattern; 4]) -> Self {
        let threat = Threat::of(patterns);
        let (threats, [.., second, _]) = (Threats::of(threat), patterns);
        let is_linked = threat.force > Force::Four || threats.four && second >= Pattern::Three;
        let mark = u32::from(weights.attack) << mark::ATTACK_SHIFT
            | u32::from(weights.defence) << mark::DEFENCE_SHIFT
            | if is_linked { mark::LINKED.into() } else { 0 }
            | threat.force as u32;
        let bit = |flag: bool, shift: u32| u32::from(flag) << shift;
        Self([
            weights.own_value as u32,
            weights.foe_value as u32,
            bit(threats.five, 0) | bit(threats.open_four, 10) | bit(threats.four, 20),
            bit(threats.four_three, 0) | bit(threats.double_three, 8) | mark << 16,
        ])
    }

    #[inline(always)]
    pub fn replace(&mut self, old: &Self, new: &Self) {
        for ((sum, old), new) in self.0.iter_mut().zip(old.0).zip(new.0) {
            *sum = sum.wrapping_add(new).wrapping_sub(old);
        }
    }

    #[inline(always)]
    pub fn mark(&self) -> u16 {
        (self.0[3] >> 16) as u16
    }

    #[inline(always)]
    pub fn own_value(&self) -> i32 {
        self.0[0] as i32
    }

    #[inline(always)]
    pub fn foe_value(&self) -> i32 {
        self.0[1] as i32
    }

    #[inline(always)]
    pub fn threats(&self) -> Threats {
        let [_, _, fours, forks] = self.0;
        Threats {
            five: fours & 0x3ff != 0,
            two_fives: fours & 0x3fe != 0,
            open_four: fours >> 10 & 0x3ff != 0,
            four: fours >> 20 != 0,
            four_three: forks & 0xff != 0,
            double_three: forks >> 8 & 0xff != 0,
        }
    }
}

/// One colour's [`Term`] for each slot.
pub(super) struct Terms([Term; SLOT_COUNT]);

impl Terms {
    pub fn new(table: &Table) -> Self {
        let mut terms = [Term::default(); SLOT_COUNT];
        for ((term, &weights), patterns) in terms.iter_mut().zip(&table.shapes).zip(Shape::all()) {
            *term = Term::new(weights, patterns);
        }
        Self(terms)
    }

    #[inline(always)]
    pub fn at(&self, slot: u16) -> &Term {
        &self.0[usize::from(slot) % SLOT_COUNT]
    }
}

#[inline(always)]
pub(super) fn has_force(mark: u16, least: Force) -> bool {
    mark & mark::FORCE >= least as u16
}
