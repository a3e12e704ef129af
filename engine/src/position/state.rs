//! The patterns, the evaluator and the move lists of a position, with renju's and caro's additions.

use multiversion::multiversion;

use super::move_list::MoveList;
use super::pattern_stack::PatternStack;
use super::scorer::{MoveFilter, ScoredMove, StaticEval};
use super::shape_terms::{has_force, mark};
use crate::eval::{Evaluator, Score};
use crate::game::{Board, Direction, Rule, Rules, Spot, Stone};
use crate::pattern::{Features, Force, Pattern, PatternWord, Threats, unpack};

/// A [`IncrementalState`] of any evaluator and board width, so that the search is compiled only
/// once.
pub(super) trait Incremental: Send {
    /// Changes the stones from `applied` to `wanted`, which share their first `common`.
    fn update(&mut self, applied: &mut Vec<(Spot, Stone)>, common: usize, wanted: &[(Spot, Stone)]);
    fn evaluate(&mut self, side: Stone) -> StaticEval;
    fn next_move(
        &mut self,
        side: Stone,
        filter: MoveFilter,
        after: Option<ScoredMove>,
    ) -> Option<ScoredMove>;
    /// The policy score of every empty point, fouls too.
    fn policy(&mut self, side: Stone) -> Vec<(u8, Spot)>;
    /// Whether renju forbids black the empty `spot`.
    fn is_foul(&self, spot: Spot) -> bool;
    fn keep_to_plain_fouls(&mut self);
    fn fours_before(&self, side: Stone, stones: usize) -> Vec<Spot>;
    fn features(&self) -> Features<'_>;
}

/// `W` holds the patterns of a line, and `N` is [`Spot::count`].
pub(super) struct IncrementalState<E: Evaluator, W, const N: usize> {
    rules: Rules,
    stack: PatternStack<E, W, N>,
    evaluator: E,
    /// By the number of stones on the board.
    moves: Vec<MoveList<N>>,
    /// Kept only in renju, to tell which plain fouls are real.
    renju_board: Option<Board>,
}

impl<E: Evaluator, W: PatternWord, const N: usize> IncrementalState<E, W, N> {
    pub fn new(rules: Rules, evaluator: E) -> Self {
        let stack = PatternStack::new(rules, &evaluator);
        let renju_board = (rules.rule() == Rule::Renju).then(|| Board::new(rules));
        Self { rules, stack, evaluator, moves: vec![MoveList::NONE; rules.area() + 1], renju_board }
    }

    #[inline(always)]
    fn threats(&self, stone: Stone) -> Threats {
        let mut threats = self.stack.plane(stone).sum.threats();
        threats.two_fives &= !self.rules.rule().ends_can_block();
        if threats.open_four && self.rules.rule().has_fouls(stone) {
            threats.open_four = self.black_has_legal_open_four();
        }
        threats
    }

    fn black_has_legal_open_four(&self) -> bool {
        let marks = self.stack.plane(Stone::Black).marks.iter();
        marks.zip(0..).any(|(mark, spot)| {
            mark & mark::FORCE == Force::OpenFour as u16 && !self.is_foul(Spot(spot))
        })
    }

    /// Caro: a stone beyond the end of a threat can stop it too, so list the rest of its line.
    fn add_caro_blocks(&mut self, side: Stone, threat: Pattern) {
        let (rules, reach) = (self.rules, i32::from(self.rules.win()));
        let (own, foe) = (self.stack.plane(side), self.stack.plane(!side));
        let moves = &mut self.moves[self.stack.stones];
        for (&packed, spot) in foe.patterns.iter().zip(0..) {
            if !has_force(foe.marks[usize::from(spot)], Force::OpenFour) {
                continue;
            }
            // Of two simple fours that cross here, capping either is enough.
            let least = if threat == Pattern::Five { threat } else { Pattern::Four };
            let point = Spot(spot).point(rules);
            let lines = Direction::ALL.into_iter().zip(unpack(packed));
            for (direction, _) in lines.filter(|&(_, pattern)| pattern >= least) {
                (-reach..=reach)
                    .filter_map(|steps| point.step(direction, steps, rules.size()))
                    .map(|cap| Spot::of(cap, rules))
                    .filter(|cap| own.marks[cap.index()] != 0)
                    .for_each(|cap| moves.add(&own.marks, &foe.marks, cap));
            }
        }
    }
}

impl<E: Evaluator, W: PatternWord, const N: usize> Incremental for IncrementalState<E, W, N> {
    fn update(
        &mut self,
        applied: &mut Vec<(Spot, Stone)>,
        common: usize,
        wanted: &[(Spot, Stone)],
    ) {
        update(self, applied, common, wanted);
    }

    fn evaluate(&mut self, side: Stone) -> StaticEval {
        let (own, foe) = (self.threats(side), self.threats(!side));
        let threat_state = Threats::bias_index(own, foe);
        let mut sum = self.stack.plane(side).sum.own_value()
            + self.stack.plane(!side).sum.foe_value()
            + i32::from(self.evaluator.table(side).bias[threat_state]);
        if E::EVALUATES_FORCED_POSITIONS || !(own.five || foe.five || own.open_four) {
            let (sums, features) = (self.stack.accumulator(), self.stack.features());
            sum += value(&mut self.evaluator, sums, features, side, threat_state);
        }
        StaticEval { evaluation: Score(sum).clamped(), own, foe }
    }

    fn next_move(
        &mut self,
        side: Stone,
        filter: MoveFilter,
        mut after: Option<ScoredMove>,
    ) -> Option<ScoredMove> {
        let stones = self.stack.stones;
        if self.moves[stones].contents != Some((side, filter)) {
            generate_moves(self, side, filter);
        }
        loop {
            let (policy, spot) = best(&self.moves[stones], after)?;
            let four = has_force(self.stack.plane(side).marks[spot.index()], Force::Four);
            after = Some(ScoredMove { policy, spot, four });
            if !(self.rules.rule().has_fouls(side) && self.is_foul(spot)) {
                return after;
            }
        }
    }

    fn policy(&mut self, side: Stone) -> Vec<(u8, Spot)> {
        generate_moves(self, side, MoveFilter::All);
        let mut scores = Vec::with_capacity(N);
        scores.extend(self.moves[self.stack.stones].iter());
        scores
    }

    fn is_foul(&self, spot: Spot) -> bool {
        let patterns = self.features().patterns(spot, Stone::Black).unwrap_or([Pattern::Five; 4]);
        let lines_with =
            |wanted: fn(Pattern) -> bool| patterns.into_iter().filter(move |&it| wanted(it));
        // An overline spoils every window, and an open four that is not straight is two fours.
        let fouls_alone = |(direction, pattern): (usize, Pattern)| {
            let run = || {
                let (segment, at) = self.stack.bitboards.segment(spot, direction, Stone::Black);
                segment.run(at)
            };
            pattern == Pattern::Dead && run() > 5 || pattern == Pattern::OpenFour && run() < 4
        };
        let is_plain = !patterns.contains(&Pattern::Five)
            && (lines_with(|it| it == Pattern::OpenThree).count() > 1
                || lines_with(|it| it >= Pattern::Four).count() > 1
                || patterns.into_iter().enumerate().any(fouls_alone));
        let is_real = |board: &Board| board.foul(spot.point(self.rules), Stone::Black).is_some();
        is_plain && self.renju_board.as_ref().is_none_or(is_real)
    }

    fn keep_to_plain_fouls(&mut self) {
        self.renju_board = None;
    }

    fn fours_before(&self, side: Stone, stones: usize) -> Vec<Spot> {
        let marks = self.stack.plane_before(side, stones).marks.iter().zip(0..);
        marks.filter(|&(&mark, _)| has_force(mark, Force::Four)).map(|it| Spot(it.1)).collect()
    }

    fn features(&self) -> Features<'_> {
        self.stack.features()
    }
}

// These are also compiled for AVX2, which is chosen at run time. An evaluator's methods get the
// same if they are inlined.

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn update<E: Evaluator, W: PatternWord, const N: usize>(
    state: &mut IncrementalState<E, W, N>,
    applied: &mut Vec<(Spot, Stone)>,
    common: usize,
    wanted: &[(Spot, Stone)],
) {
    while applied.len() > common
        && let Some((spot, stone)) = applied.pop()
    {
        state.stack.undo(spot, stone);
        state.evaluator.undo(spot, stone);
        if let Some(board) = &mut state.renju_board {
            board.set(spot.point(state.rules), None);
        }
    }
    for &(spot, stone) in &wanted[common..] {
        applied.push((spot, stone));
        state.evaluator.play(spot, stone);
        state.stack.play(spot, stone, &state.evaluator);
        state.moves[state.stack.stones].contents = None;
        if let Some(board) = &mut state.renju_board {
            board.set(spot.point(state.rules), Some(stone));
        }
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
#[inline(never)] // Inlined into its caller, the network's last sum is not vectorised.
fn value<E: Evaluator>(
    evaluator: &mut E,
    sums: &E::Accumulator,
    features: Features,
    side: Stone,
    threat_state: usize,
) -> i32 {
    evaluator.value(sums, features, side, threat_state)
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn generate_moves<E: Evaluator, W: PatternWord, const N: usize>(
    state: &mut IncrementalState<E, W, N>,
    side: Stone,
    filter: MoveFilter,
) {
    let (stones, own, foe) =
        (state.stack.stones, state.stack.plane(side), state.stack.plane(!side));
    state.moves[stones].contents = Some((side, filter));
    state.moves[stones].generate(&own.marks, &foe.marks, filter);
    match (state.rules.rule().ends_can_block(), filter) {
        (true, MoveFilter::Blocks) => state.add_caro_blocks(side, Pattern::Five),
        (true, MoveFilter::Defences) => state.add_caro_blocks(side, Pattern::OpenFour),
        _ => {}
    }
    if E::EVALUATES_FORCED_POSITIONS || filter != MoveFilter::Blocks {
        let threat_state = Threats::bias_index(state.threats(side), state.threats(!side));
        let (features, scores) = (state.stack.features(), state.moves[stones].scores());
        state.evaluator.policy(features, side, threat_state, scores);
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn best<const N: usize>(moves: &MoveList<N>, after: Option<ScoredMove>) -> Option<(u8, Spot)> {
    moves.best(after)
}
