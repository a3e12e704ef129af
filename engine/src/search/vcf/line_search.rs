//! The depth-first search over fours.

use multiversion::multiversion;

use super::board::VcfBoard;
use super::spot_set::SpotSet;
use crate::eval::MAX_PLY;
use crate::game::{Game, Point, Spot, Stone};
use crate::search::tuning::Tuning;

/// The size of the cache of positions with no VCF. A search meets most of them several times.
const FAIL_CACHE_ENTRIES: usize = 1 << 13;
/// A failure is cached only if at least this many plies were allowed. With fewer, the limit may be
/// its cause.
const MIN_CACHED_PLIES: i32 = 60;
const MAX_FIRST_FOURS: usize = 32;

/// A VCF that has been found.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VcfWin {
    pub first: Spot,
    /// Its length in stones of both colours, including the five.
    pub plies: i32,
}

/// The points that may stop the opponent's VCF, some of which may be taken. Every other move loses
/// to it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct VcfDefences {
    pub spots: SpotSet,
    /// Those of them that make a four.
    pub fours: SpotSet,
}

/// Whether either side has a VCF.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum VcfStatus {
    /// Neither has.
    None,
    /// The side to move has.
    Wins,
    /// The other side would after a pass, and only these points may stop it.
    Defences(Vec<Point>),
}

impl VcfStatus {
    /// For a position in which neither side can make five at once.
    ///
    /// ```
    /// use gomoku_engine::{Game, Rules, VcfStatus};
    /// let game = Game::parse(Rules::default(), "h8g8i8a1j8a3k9a5k10a7").unwrap();
    /// assert_eq!(VcfStatus::of(&game), VcfStatus::Wins);
    /// ```
    pub fn of(game: &Game) -> Self {
        let (side, vcf) = (game.to_move(), VcfSearch::new(game, Tuning::default().chase_steps));
        let Some(mut vcf) = vcf else { return Self::None };
        if search(&mut vcf, side, MAX_PLY).is_some() {
            Self::Wins
        } else if search(&mut vcf, !side, MAX_PLY).is_some() {
            let spots = vcf.defences(side).spots;
            Self::Defences(spots.iter().map(|it| it.point(game.rules())).collect())
        } else {
            Self::None
        }
    }
}

/// The state of one thread's VCF searches. It follows that thread's position.
pub(crate) struct VcfSearch {
    board: VcfBoard,
    has_fouls: [bool; 2],
    /// The most fours to try in one search.
    steps: i32,
    steps_left: i32,
    /// Where a defender's stone would have stopped the last VCF found.
    defence_points: SpotSet,
    /// Indexed by the low bits of a position's key. An entry holds its high bits and the side.
    fail_cache: [u32; FAIL_CACHE_ENTRIES],
}

impl VcfSearch {
    /// For `game`'s position, if it has `steps` and [serves](VcfBoard::serves) the rules.
    pub fn new(game: &Game, steps: i32) -> Option<Box<Self>> {
        let (rules, rule) = (game.rules(), game.rules().rule());
        if steps == 0 || !VcfBoard::serves(rules) {
            return None;
        }
        let mut vcf = Box::new(Self {
            board: VcfBoard::new(rules),
            has_fouls: Stone::BOTH.map(|stone| rule.has_fouls(stone)),
            steps,
            steps_left: 0,
            defence_points: SpotSet::default(),
            fail_cache: [0; FAIL_CACHE_ENTRIES],
        });
        game.spots().for_each(|(spot, stone)| vcf.toggle(spot, stone));
        Some(vcf)
    }

    /// Adds the stone if it is absent and removes it if it is present.
    #[inline(always)]
    pub fn toggle(&mut self, spot: Spot, stone: Stone) {
        self.board.toggle(spot, stone);
    }

    /// A VCF of at most `max_plies` for `side`, if it were to move in the current position, whose
    /// Zobrist key is `key`. Neither colour may have a five to make.
    #[inline(always)]
    pub fn find(&mut self, side: Stone, key: u64, max_plies: i32) -> Option<VcfWin> {
        let (index, check) =
            ((key as usize ^ side.index()) % FAIL_CACHE_ENTRIES, (key >> 32) as u32);
        let check = check & !1 | side.index() as u32;
        if self.fail_cache[index] == check {
            return None;
        }
        let win = search(self, side, max_plies);
        if win.is_none() && max_plies >= MIN_CACHED_PLIES {
            self.fail_cache[index] = check;
        }
        win
    }

    /// `side`'s defences to the VCF that was found last: the points that the line depends on, and
    /// any four of its own.
    pub fn defences(&mut self, side: Stone) -> VcfDefences {
        let mut defences = VcfDefences { spots: self.defence_points, fours: SpotSet::default() };
        self.board.for_each_four(side, |_, spot| {
            defences.spots.add(spot);
            defences.fours.add(spot);
        });
        defences
    }

    /// Whether white's four on `spot` wins because black may not play `block`. A stone on any other
    /// point could change that, so all count as defences.
    #[inline(never)]
    fn forces_foul(&mut self, spot: Spot, block: Spot) -> bool {
        self.toggle(spot, Stone::White);
        let is_foul =
            self.board.effect_of(block, Stone::Black).may_be_foul() && self.board.is_foul(block);
        self.toggle(spot, Stone::White);
        if is_foul {
            let rules = self.board.rules;
            rules.points().for_each(|point| self.defence_points.add(Spot::of(point, rules)));
        }
        is_foul
    }

    #[cold]
    fn add_defence_points(&mut self, centre: Spot, points: u64) {
        self.defence_points.add(centre);
        self.board.spots(centre, points).for_each(|spot| self.defence_points.add(spot));
    }
}

#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn search(vcf: &mut VcfSearch, side: Stone, max_plies: i32) -> Option<VcfWin> {
    let (mut firsts, mut count) = ([Spot(0); MAX_FIRST_FOURS], 0);
    vcf.board.clear_marks();
    vcf.board.for_each_four(side, |board, spot| {
        board.mark(spot);
        firsts[count % MAX_FIRST_FOURS] = spot;
        count += 1;
    });
    vcf.steps_left = vcf.steps;
    for first in firsts.into_iter().take(count) {
        if let Some(plies) = play_four(vcf, first, side, max_plies) {
            return Some(VcfWin { first, plies });
        }
    }
    None
}

/// The length of a VCF that starts with a four on `spot`, if there is one. The board has a mark
/// wherever `side` can make a four, and on some points where it no longer can.
///
/// Each four must share a five-point window with the one before. That leaves out the many orders in
/// which unrelated fours can be played, and alpha-beta soon finds the few wins that need them.
#[multiversion(targets("x86_64+avx2+bmi1+bmi2+lzcnt"))]
fn play_four(vcf: &mut VcfSearch, spot: Spot, side: Stone, max_plies: i32) -> Option<i32> {
    vcf.steps_left -= 1;
    if vcf.steps_left < 0 || max_plies < 3 {
        return None;
    }
    let effect = vcf.board.effect_of(spot, side);
    let block = vcf.board.spots(spot, effect.fives).next()?;
    // The fours that this stone creates, and those that it links up with.
    let new_fours = effect.fours & !effect.fives;
    let old_fours = effect.marked & !effect.fours & !effect.fives;
    if vcf.has_fouls[side.index()] && effect.may_be_foul() {
        return None;
    } else if !effect.fives.is_power_of_two() {
        // An open four or a double four: block, and five.
        vcf.defence_points = SpotSet::default();
        vcf.add_defence_points(spot, effect.fives);
        return Some(3);
    } else if vcf.has_fouls[(!side).index()] && vcf.forces_foul(spot, block) {
        return Some(3);
    } else if new_fours | old_fours == 0 {
        return None;
    }

    vcf.toggle(spot, side);
    let block_effect = vcf.board.effect_of(block, !side);
    vcf.toggle(block, !side);
    vcf.board.spots(spot, new_fours).for_each(|next| vcf.board.mark(next));
    // If the block makes a four too, the attacker must block that, and with two it has lost the
    // initiative.
    let (centre, next_fours) = match block_effect.fives {
        0 => (spot, new_fours | old_fours),
        fives if fives.is_power_of_two() => (block, fives),
        _ => (block, 0),
    };
    let mut plies = None;
    for next in vcf.board.spots(centre, next_fours) {
        plies = play_four(vcf, next, side, max_plies - 2);
        if plies.is_some() {
            vcf.defence_points.add(spot);
            vcf.add_defence_points(block, block_effect.fours);
            break;
        }
    }
    vcf.toggle(block, !side);
    vcf.toggle(spot, side);
    plies.map(|plies| plies + 2)
}
