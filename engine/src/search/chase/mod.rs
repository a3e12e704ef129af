//! The chase: a search for a win by fours alone, on bit masks and with no evaluation.
//!
//! Such a win is often twenty stones long, and made of moves that the policy thinks little of, so
//! alpha-beta finds it late or never. A step here costs a few percent of a node.

mod grid;
mod spots;

use grid::Grid;
use multiversion::multiversion;
pub(crate) use spots::Spots;

use crate::{Game, MAX_PLY, Point, Spot, Stone, Tuning};

/// Positions remembered to have no run. A search meets most of them several times.
const BARREN_COUNT: usize = 1 << 13;
/// A chase that was held to fewer plies than this may have missed a run for that reason.
const LONG_RUN_PLIES: i32 = 60;
const MOST_FIRST_FOURS: usize = 32;

/// A win by fours.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    pub first: Spot,
    /// Stones of both colours, up to the five.
    pub plies: i32,
}

/// The moves that may stop a [`Run`] which the foe threatens. Every other loses to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Parries {
    pub spots: Spots,
    /// Those of them that make a four.
    pub fours: Spots,
}

/// What the search knows of a position from its runs of fours, before any evaluation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Pursuit {
    /// Neither side has a run.
    None,
    /// The side to move wins by one.
    Wins,
    /// The other side threatens one, and only these points may stop it.
    Parries(Vec<Point>),
}

impl Pursuit {
    /// For a position in which neither side can make five at once.
    pub fn of(game: &Game) -> Self {
        let (side, chase) = (game.to_move(), Chase::new(game, Tuning::default().chase_steps));
        let Some(mut chase) = chase else { return Self::None };
        if seek(&mut chase, side, MAX_PLY).is_some() {
            Self::Wins
        } else if seek(&mut chase, !side, MAX_PLY).is_some() {
            Self::Parries(
                chase.parries(side).spots.iter().map(|it| it.point(game.rules())).collect(),
            )
        } else {
            Self::None
        }
    }
}

/// Follows a search's position.
pub(crate) struct Chase {
    grid: Grid,
    has_fouls: [bool; 2],
    /// The most fours to look at in one chase.
    steps: i32,
    steps_left: i32,
    /// Where the other colour's stone would have upset the last run found.
    weak_points: Spots,
    /// By the low bits of a position's key, its high bits.
    barren: [u32; BARREN_COUNT],
}

impl Chase {
    /// On `game`'s position. There is none for caro, where a four has several answers, nor for
    /// another win length than five.
    pub fn new(game: &Game, steps: i32) -> Option<Box<Self>> {
        let (rules, rule) = (game.rules(), game.rules().rule());
        if steps == 0 || rules.win() != 5 || rule.ends_can_block() {
            return None;
        }
        let mut chase = Box::new(Self {
            grid: Grid::new(rules),
            has_fouls: Stone::BOTH.map(|stone| rule.has_fouls(stone)),
            steps,
            steps_left: 0,
            weak_points: Spots::default(),
            barren: [0; BARREN_COUNT],
        });
        game.stones().for_each(|(point, stone)| chase.toggle(Spot::of(point, rules), stone));
        Some(chase)
    }

    /// Adds the stone if it is absent and removes it if it is present.
    #[inline(always)]
    pub fn toggle(&mut self, spot: Spot, stone: Stone) {
        self.grid.toggle(spot, stone);
    }

    /// A run of at most `most_plies` for `side`, were it to move in the position with `key`.
    /// Neither colour may have a five to make.
    #[inline(always)]
    pub fn run(&mut self, side: Stone, key: u64, most_plies: i32) -> Option<Run> {
        let (index, check) = ((key as usize ^ side.index()) % BARREN_COUNT, (key >> 32) as u32);
        let check = check & !1 | side.index() as u32;
        if self.barren[index] == check {
            return None;
        }
        let run = seek(self, side, most_plies);
        if run.is_none() && most_plies >= LONG_RUN_PLIES {
            self.barren[index] = check;
        }
        run
    }

    /// What `side` can do about the foe's run that was found last.
    pub fn parries(&mut self, side: Stone) -> Parries {
        let mut parries = Parries { spots: self.weak_points, fours: Spots::default() };
        self.grid.each_four(side, |_, spot| {
            parries.spots.add(spot);
            parries.fours.add(spot);
        });
        parries
    }

    #[cold]
    fn note_weak(&mut self, centre: Spot, points: u64) {
        self.weak_points.add(centre);
        self.grid.spots(centre, points).for_each(|spot| self.weak_points.add(spot));
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn seek(chase: &mut Chase, side: Stone, most_plies: i32) -> Option<Run> {
    let (mut firsts, mut count) = ([Spot(0); MOST_FIRST_FOURS], 0);
    chase.grid.clear_marks();
    chase.grid.each_four(side, |grid, spot| {
        grid.mark(spot);
        firsts[count % MOST_FIRST_FOURS] = spot;
        count += 1;
    });
    chase.steps_left = chase.steps;
    for first in firsts.into_iter().take(count) {
        if let Some(plies) = attack(chase, first, side, most_plies) {
            return Some(Run { first, plies });
        }
    }
    None
}

/// The plies of a run that starts on `spot`. The grid has a mark wherever `side` makes a four, and
/// on some points where it does not.
///
/// Each four must share a window with the one before. That leaves out the endless orders in which
/// unrelated fours can be played, and alpha-beta soon finds the few wins that need them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn attack(chase: &mut Chase, spot: Spot, side: Stone, most_plies: i32) -> Option<i32> {
    chase.steps_left -= 1;
    if chase.steps_left < 0 || most_plies < 3 {
        return None;
    }
    let sight = chase.grid.look(spot, side);
    let block = chase.grid.spots(spot, sight.fives).next()?;
    let new_fours = sight.fours & !sight.fives;
    let old_fours = sight.marked & !sight.fours & !sight.fives;
    if chase.has_fouls[side.index()] && sight.may_be_foul() {
        return None;
    } else if !sight.fives.is_power_of_two() {
        chase.weak_points = Spots::default();
        chase.note_weak(spot, sight.fives);
        return Some(3);
    } else if new_fours | old_fours == 0 {
        return None;
    }

    chase.toggle(spot, side);
    let answer = chase.grid.look(block, !side);
    chase.toggle(block, !side);
    chase.grid.spots(spot, new_fours).for_each(|next| chase.grid.mark(next));
    // If the block makes a four too, the next stone is forced.
    let (centre, onward) = match answer.fives {
        0 => (spot, new_fours | old_fours),
        fives if fives.is_power_of_two() => (block, fives),
        _ => (block, 0),
    };
    let mut plies = None;
    for next in chase.grid.spots(centre, onward) {
        plies = attack(chase, next, side, most_plies - 2);
        if plies.is_some() {
            chase.weak_points.add(spot);
            chase.note_weak(block, answer.fours);
            break;
        }
    }
    chase.toggle(block, !side);
    chase.toggle(spot, side);
    plies.map(|plies| plies + 2)
}

#[cfg(test)]
mod tests;
