//! The scorer for one width of board, with what renju and caro add to the fabric's rules.

use multiversion::multiversion;

use super::lines::Nibbles;
use super::policy::{self, Policy};
use super::position::Position;
use super::select::MoveKeys;
use super::terms::{TAKEN, has_force, mark, unpack};
use crate::{
    Board, Candidate, Direction, Filter, Force, Pattern, Report, Rule, Rules, Scorer, Shape, Spot,
    Stone, Threats, Vicinity, Weights,
};

/// `W` holds a line's patterns and `N` counts the spots.
pub(super) struct SizedScorer<W, const N: usize> {
    rules: Rules,
    position: Position<W, N>,
    /// If the weights have a network.
    policy: Option<Policy>,
    /// By the number of stones on the board.
    moves: Vec<MoveKeys<N>>,
    /// Kept only in renju, to judge fouls.
    renju_board: Option<Board>,
}

impl<W: Nibbles, const N: usize> SizedScorer<W, N> {
    pub fn new(weights: &Weights) -> Self {
        let (rules, position) = (weights.rules(), Position::new(weights));
        let networks = weights.network(Stone::Black).zip(weights.network(Stone::White));
        Self {
            rules,
            policy: networks.map(|both| Policy::new(both.into(), rules, &position.lines, N)),
            position,
            moves: vec![MoveKeys::NONE; rules.area() + 1],
            renju_board: (rules.rule() == Rule::Renju).then(|| Board::new(rules)),
        }
    }

    pub fn patterns(&self, spot: Spot, stone: Stone) -> Option<[Pattern; 4]> {
        let packed = *self.position.layer(stone).patterns.get(spot.index())?;
        (packed != TAKEN).then(|| unpack(packed))
    }

    #[inline(always)]
    pub fn raw_report(&self, side: Stone) -> Report {
        report(self, side)
    }

    pub fn shape(&self, spot: Spot, stone: Stone) -> Option<Shape> {
        (spot.index() < N).then(|| Shape::numbered(self.position.slot(spot, stone)))?
    }

    pub fn vicinities(&self, spot: Spot, side: Stone) -> Option<[Vicinity; 4]> {
        self.shape(spot, side).and_then(|_| policy::vicinities(&self.position.lines, spot, side))
    }

    #[inline(always)]
    fn can_foul(&self, stone: Stone) -> bool {
        self.rules.rule().has_fouls(stone)
    }

    /// Whether renju bars black from the empty `spot`. The patterns clear most points without the
    /// recursive test: a foul needs two fours, two threes, or five stones within reach on a line.
    fn is_foul(&self, spot: Spot) -> bool {
        let patterns = self.patterns(spot, Stone::Black).unwrap_or([Pattern::Dead; 4]);
        let threats = patterns.iter().filter(|&&pattern| pattern >= Pattern::OpenThree).count();
        let crowded = |direction| {
            self.position.lines.segment(spot, direction, Stone::Black).0.stones.count_ones() >= 5
        };
        let suspect = threats > 1 || patterns.contains(&Pattern::OpenFour) || (0..4).any(crowded);
        let foul = |board: &Board| board.foul(spot.point(self.rules), Stone::Black).is_some();
        suspect && self.renju_board.as_ref().is_some_and(foul)
    }

    #[inline(always)]
    fn threats(&self, stone: Stone) -> Threats {
        let mut threats = self.position.threats(stone);
        threats.two_fives &= !self.rules.rule().ends_can_block();
        if threats.open_four && self.can_foul(stone) {
            threats.open_four = self.black_has_legal_open_four();
        }
        threats
    }

    fn black_has_legal_open_four(&self) -> bool {
        let marks = self.position.layer(Stone::Black).marks.iter();
        marks.zip(0..).any(|(mark, spot)| {
            mark & mark::FORCE == Force::OpenFour as u16 && !self.is_foul(Spot(spot))
        })
    }

    /// Caro: a stone beyond the end of a threat can stop it too, so list the rest of its line.
    fn list_caps(&mut self, side: Stone, threat: Pattern) {
        let (rules, reach) = (self.rules, i32::from(self.rules.win()));
        let (own, foe) = (self.position.layer(side), self.position.layer(!side));
        let moves = &mut self.moves[self.position.stones()];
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

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn play<W: Nibbles, const N: usize>(position: &mut Position<W, N>, spot: Spot, stone: Stone) {
    position.play(spot, stone);
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn report<W: Nibbles, const N: usize>(scorer: &SizedScorer<W, N>, side: Stone) -> Report {
    scorer.position.report(side, scorer.threats(side), scorer.threats(!side))
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn list<W: Nibbles, const N: usize>(scorer: &mut SizedScorer<W, N>, side: Stone, filter: Filter) {
    let stones = scorer.position.stones();
    let (own, foe) = (scorer.position.layer(side), scorer.position.layer(!side));
    scorer.moves[stones].listing = Some((side, filter));
    scorer.moves[stones].list(&own.marks, &foe.marks, filter);
    match (scorer.rules.rule().ends_can_block(), filter) {
        (true, Filter::Blocks) => scorer.list_caps(side, Pattern::Five),
        (true, Filter::Defences) => scorer.list_caps(side, Pattern::OpenFour),
        _ => {}
    }
    let SizedScorer { position, policy: Some(policy), moves, .. } = scorer else { return };
    policy.catch_up(&mut position.lines);
    moves[stones].add_bonuses(policy.sums(), side);
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn best<const N: usize>(moves: &MoveKeys<N>, after: Option<Candidate>) -> Option<(u8, Spot)> {
    moves.best(after)
}

impl<W: Nibbles, const N: usize> Scorer for SizedScorer<W, N> {
    #[inline(always)]
    fn play(&mut self, spot: Spot, stone: Stone) {
        play(&mut self.position, spot, stone);
        self.moves[self.position.stones()].listing = None;
        if let Some(policy) = &mut self.policy {
            policy.play(spot, stone);
        }
        if let Some(board) = &mut self.renju_board {
            board.set(spot.point(self.rules), Some(stone));
        }
    }

    #[inline(always)]
    fn undo(&mut self, spot: Spot, stone: Stone) {
        self.position.undo(spot, stone);
        if let Some(policy) = &mut self.policy {
            policy.undo();
        }
        if let Some(board) = &mut self.renju_board {
            board.set(spot.point(self.rules), None);
        }
    }

    #[inline(always)]
    fn report(&mut self, side: Stone) -> Report {
        self.raw_report(side).shifted(0)
    }

    #[inline]
    fn next_move(
        &mut self,
        side: Stone,
        filter: Filter,
        mut after: Option<Candidate>,
    ) -> Option<Candidate> {
        let stones = self.position.stones();
        if self.moves[stones].listing != Some((side, filter)) {
            list(self, side, filter);
        }
        loop {
            let (score, spot) = best(&self.moves[stones], after)?;
            let four = has_force(self.position.layer(side).marks[spot.index()], Force::Four);
            after = Some(Candidate { score, spot, four });
            if !(self.can_foul(side) && self.is_foul(spot)) {
                return after;
            }
        }
    }

    #[inline]
    fn allows(&mut self, spot: Spot, side: Stone) -> bool {
        let empty = self.position.layer(side).marks.get(spot.index()).is_some_and(|&m| m != 0);
        empty && !(self.can_foul(side) && self.is_foul(spot))
    }
}
