//! The scorer for one width of board, with what renju and caro add to the fabric's rules.

use multiversion::multiversion;

use super::lines::Nibbles;
use super::position::Position;
use super::select::MoveKeys;
use super::terms::{TAKEN, has_force, mark, unpack};
use crate::{
    Board, Candidate, Direction, Filter, Force, Pattern, Report, Rule, Rules, Scorer, Spot, Stone,
    Threats, Weights,
};

/// `W` holds a line's patterns and `N` counts the spots.
pub(super) struct SizedScorer<W, const N: usize> {
    rules: Rules,
    position: Position<W, N>,
    /// By the number of stones on the board.
    moves: Vec<MoveKeys<N>>,
    /// Kept only in renju, to judge fouls.
    renju_board: Option<Board>,
}

impl<W: Nibbles, const N: usize> SizedScorer<W, N> {
    pub fn new(weights: &Weights) -> Self {
        let rules = weights.rules();
        Self {
            rules,
            position: Position::new(weights),
            moves: vec![MoveKeys::NONE; rules.area() + 1],
            renju_board: (rules.rule() == Rule::Renju).then(|| Board::new(rules)),
        }
    }

    pub fn patterns(&self, spot: Spot, stone: Stone) -> Option<[Pattern; 4]> {
        let packed = *self.position.layer(stone).patterns.get(spot.index())?;
        (packed != TAKEN).then(|| unpack(packed))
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
fn list<const N: usize>(moves: &mut MoveKeys<N>, own: &[u16; N], foe: &[u16; N], filter: Filter) {
    moves.list(own, foe, filter);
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
        if let Some(board) = &mut self.renju_board {
            board.set(spot.point(self.rules), Some(stone));
        }
    }

    #[inline(always)]
    fn undo(&mut self, spot: Spot, stone: Stone) {
        self.position.undo(spot, stone);
        if let Some(board) = &mut self.renju_board {
            board.set(spot.point(self.rules), None);
        }
    }

    #[inline(always)]
    fn report(&mut self, side: Stone) -> Report {
        self.position.report(side, self.threats(side), self.threats(!side))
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
            self.moves[stones].listing = Some((side, filter));
            let (own, foe) = (self.position.layer(side), self.position.layer(!side));
            list(&mut self.moves[stones], &own.marks, &foe.marks, filter);
            match (self.rules.rule().ends_can_block(), filter) {
                (true, Filter::Blocks) => self.list_caps(side, Pattern::Five),
                (true, Filter::Defences) => self.list_caps(side, Pattern::OpenFour),
                _ => {}
            }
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
