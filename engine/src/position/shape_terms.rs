//! What each shape adds to a position, packed for vector sums and scans.

use crate::eval::{MoveScores, ShapeTable, ShapeWeights};
use crate::pattern::{Force, Pattern, Shape, Threat, Threats};

/// A *mark* is all that move generation needs to know about one colour on one point, or zero if the
/// point is taken: the attack weight in bits 9 to 14, the defence weight in bits 3 to 8, a linked
/// four in bit 2, and the force in bits 0 and 1.
pub(super) mod mark {
    pub const ATTACK_SHIFT: u32 = super::MoveScores::SCORE_SHIFT;
    pub const DEFENCE_SHIFT: u32 = 3;
    pub const ATTACK: u16 = 63 << ATTACK_SHIFT;
    pub const LINKED: u16 = 4;
    pub const FORCE: u16 = 3;
}

/// One colour's contribution from one point, or the sum over all points. Its four words add as one
/// vector:
///
/// 1. the table's own value;
/// 2. the table's foe value;
/// 3. 10-bit counts of the points that make a five, an open four and a four;
/// 4. 8-bit counts of the four-three and double-three points, and above them the point's mark,
///    which is meaningless in a sum.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(super) struct ShapeTerm([u32; 4]);

impl ShapeTerm {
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

/// One colour's [`ShapeTerm`] for each shape.
pub(super) struct ShapeTerms([ShapeTerm; Shape::TABLE_SIZE]);

impl ShapeTerms {
    pub fn new(table: &ShapeTable) -> Self {
        let mut terms = [ShapeTerm::default(); Shape::TABLE_SIZE];
        for ((term, &weights), patterns) in terms.iter_mut().zip(&table.shapes).zip(Shape::all()) {
            *term = ShapeTerm::new(weights, patterns);
        }
        Self(terms)
    }

    #[inline(always)]
    pub fn at(&self, shape: Shape) -> &ShapeTerm {
        &self.0[shape.index() % Shape::TABLE_SIZE]
    }
}

#[inline(always)]
pub(super) fn has_force(mark: u16, least: Force) -> bool {
    mark & mark::FORCE >= least as u16
}
