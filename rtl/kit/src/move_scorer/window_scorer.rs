//! A window is five points in a line: the place of a possible five.

use gomoku_rtl::block;
use gomoku_rtl::prelude::*;

use super::Score;
use super::values::{ATTACK, DEFENCE};

/// Gives one window's worth to a move on it, from its other four points. A window with both colours is
/// worth nothing, and a point off the board counts as both. Combinational.
#[derive(LogicBlock)]
pub struct WindowScorer {
    /// A bit for each of the mover's stones.
    pub own: Signal<In, Bits<4>>,
    /// A bit for each of the opponent's.
    pub foe: Signal<In, Bits<4>>,
    /// The worth.
    pub score: Signal<Out, Score>,
    /// By which points hold stones: 16 words for the mover's, and then 16 for the opponent's.
    worths: LogicRom<Score, 5>,
}

impl Default for WindowScorer {
    fn default() -> Self {
        let worth = |address: usize| {
            let stones = (address % 16).count_ones() as usize;
            if address <= 16 { ATTACK[stones] } else { DEFENCE[stones - 1] }.to_bits()
        };
        block!(Self { worths: LogicRom::new((0..32).map(worth)); own, foe, score })
    }
}

impl Logic for WindowScorer {
    #[hdl_gen]
    fn update(&mut self) {
        self.worths.address.next =
            bit_cast::<5, _>(self.own.val() | self.foe.val()).replace_bit(4, self.foe.val() != 0);
        if self.own.val() == 0 || self.foe.val() == 0 {
            self.score.next = self.worths.data.val();
        } else {
            self.score.next = 0.into();
        }
    }
}
