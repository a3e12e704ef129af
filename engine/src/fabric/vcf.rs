//! The model of the VCF pipeline: a depth-first search over fours, as a state machine that makes one
//! operation at a time. An operation reads and writes the four lines through one point.
//!
//! A four's successors are the fours that it creates, and the *marked* points that share a window
//! with it and one more stone. Software marks every four before it starts. Here a point is marked
//! as it is tested, which needs no operation of its own and still finds 94% of the wins.

use super::unit_parameters::{BANKS, MAX_VCF_STEPS, SLOT_CYCLES, VCF_LEVELS};
use crate::game::{Rules, Spot, Stone};
use crate::search::VcfBoard;

#[derive(Clone, Copy)]
enum Operation {
    /// No candidate is ready, as the search begins or a quarter of the board has no four.
    Wait,
    /// Judges a candidate, and plays it if the search is to go on from there.
    Test(Spot),
    /// Plays the forced reply to the last four, and judges that.
    Block,
    /// Takes back both.
    Undo,
}

/// A four that has been played, its block, and its successors that are yet to be tested, last first.
struct Level {
    four: Spot,
    block: Spot,
    candidates: Vec<Spot>,
}

/// The result of one search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct VcfVerdict {
    /// A VCF's first four, and its length in stones of both colours.
    pub win: Option<(Spot, i32)>,
    /// How many operations the search took.
    pub operations: usize,
}

/// The model of the fabric's VCF search. In renju it knows only plain fouls.
///
/// ```
/// use gomoku_engine::*;
/// let black = [0x77, 0x78, 0x79, 0x8a, 0x9a].map(|spot| (Spot(spot), Stone::Black));
/// let (stones, four) = ([&black[..], &[(Spot(0x76), Stone::White)]].concat(), Spot(0x7a));
/// let verdict = UnitVcf::new(Rules::default()).search(&stones, Stone::Black, &[four], 100);
/// assert_eq!(verdict.win, Some((four, 5)));
/// ```
pub struct UnitVcf {
    board: Box<VcfBoard>,
    /// Those on `board`, between searches.
    stones: Vec<(Spot, Stone)>,
    attacker: Stone,
    steps_left: i32,
    /// The first fours are fetched a quarter of the board at a time, as the selector scans them.
    next_quarter: usize,
    first_fours: Vec<Spot>,
    first: Spot,
    levels: Vec<Level>,
    win: Option<(Spot, i32)>,
}

impl UnitVcf {
    /// For games under `rules`, which must be for five in a row with no blocked ends.
    pub fn new(rules: Rules) -> Self {
        let (board, attacker) = (Box::new(VcfBoard::new(rules)), Stone::Black);
        let (stones, steps_left, next_quarter, first_fours, first, levels, win) =
            Default::default();
        Self { board, stones, attacker, steps_left, next_quarter, first_fours, first, levels, win }
    }

    /// Looks among `stones` for a VCF of `attacker` that starts on one of `fours`, which are in
    /// order and may include points that make none. It tests at most `steps` points. Neither colour
    /// may have a five to make.
    pub fn search(
        &mut self,
        stones: &[(Spot, Stone)],
        attacker: Stone,
        fours: &[Spot],
        steps: i32,
    ) -> VcfVerdict {
        let common = self.stones.iter().zip(stones).take_while(|(a, b)| a == b).count();
        for (spot, stone) in self.stones.drain(common..).chain(stones[common..].iter().copied()) {
            self.board.toggle(spot, stone);
        }
        self.stones.extend(&stones[common..]);
        self.board.clear_marks();
        self.first_fours.clear();
        (self.attacker, self.steps_left) = (attacker, steps.min(MAX_VCF_STEPS));
        (self.next_quarter, self.win) = (0, None);

        let (mut next, mut operations) = (Some(Operation::Wait), 0);
        while let Some(operation) = next {
            (next, operations) = (self.step(operation, fours), operations + 1);
        }
        VcfVerdict { win: self.win, operations }
    }

    /// Makes one operation, and gives the next unless the search is over.
    fn step(&mut self, operation: Operation, fours: &[Spot]) -> Option<Operation> {
        if let Operation::Undo = operation {
            let Level { four, block, .. } = self.levels.pop()?;
            self.board.toggle(four, self.attacker);
            self.board.toggle(block, !self.attacker);
        }
        if self.levels.is_empty() && self.first_fours.is_empty() && self.next_quarter < SLOT_CYCLES
        {
            let is_in_quarter = |it: &&Spot| it.index() / BANKS % SLOT_CYCLES == self.next_quarter;
            self.first_fours.extend(fours.iter().rev().filter(is_in_quarter));
            self.next_quarter += 1;
        }
        match operation {
            Operation::Test(spot) if self.test(spot) => return Some(Operation::Block),
            Operation::Block => self.block(),
            _ => {}
        }

        let goes_on = self.win.is_none() && self.steps_left > 0;
        if let Some(level) = self.levels.last_mut() {
            Some(level.candidates.pop_if(|_| goes_on).map_or(Operation::Undo, Operation::Test))
        } else if let Some(first) = self.first_fours.pop_if(|_| goes_on) {
            self.first = first;
            Some(Operation::Test(first))
        } else {
            (goes_on && self.next_quarter < SLOT_CYCLES).then_some(Operation::Wait)
        }
    }

    fn has_fouls(&self, stone: Stone) -> bool {
        self.board.rules.rule().has_fouls(stone)
    }

    /// The next stone but one makes five.
    fn declare_win(&mut self) {
        self.win = Some((self.first, 2 * self.levels.len() as i32 + 3));
    }

    /// Whether it has played `four`.
    fn test(&mut self, four: Spot) -> bool {
        let effect = self.board.effect_of(four, self.attacker);
        self.board.mark(four);
        self.steps_left -= 1;
        let Some(block) = self.board.spots(four, effect.fives).next() else { return false };
        let successors = (effect.fours | effect.marked) & !effect.fives;
        if self.has_fouls(self.attacker) && effect.may_be_foul() {
            return false;
        } else if !effect.fives.is_power_of_two() {
            self.declare_win();
            return false;
        } else if successors == 0 && !self.has_fouls(!self.attacker)
            || self.levels.len() == VCF_LEVELS
        {
            return false;
        }
        let mut candidates = Vec::from_iter(self.board.spots(four, successors));
        candidates.reverse();
        self.board.toggle(four, self.attacker);
        self.levels.push(Level { four, block, candidates });
        true
    }

    /// A block that makes a four takes the initiative. Answering it with another four would find
    /// only 2% more wins.
    fn block(&mut self) {
        let (defender, has_fouls) = (!self.attacker, self.has_fouls(!self.attacker));
        let Some(level) = self.levels.last_mut() else { return };
        let effect = self.board.effect_of(level.block, defender);
        self.board.toggle(level.block, defender);
        if has_fouls && effect.may_be_foul() {
            self.declare_win();
        } else if effect.fives != 0 {
            level.candidates.clear();
        }
    }
}
