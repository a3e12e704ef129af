//! The fours on the board, and the moves that can answer a threat. A proof is sound because these
//! lists leave out no defence.

use super::proof_tree::ProofNode;
use super::prover::{Prover, Stopped};
use crate::game::{Board, Direction, Spot, Stone};
use crate::pattern::Pattern;
use crate::search::SpotSet;

/// The top bit of each packed pattern. It is set from [`Pattern::Four`] up, and on a taken point,
/// which alone has the next bit too.
const TOP_BITS: u64 = 0x8888_8888_8888_8888;
const _: () = assert!(Pattern::Four as u8 == 8 && Pattern::Five as u8 == 10);
const _: () = assert!(Pattern::Three as u8 == 6);

impl Prover<'_> {
    /// Visits the spots where `select` keeps a top bit of `side`'s patterns. It gets four spots'.
    #[inline(always)]
    fn scan(&mut self, side: Stone, select: impl Fn(u64) -> u64, mut visit: impl FnMut(Spot)) {
        let patterns = self.position.features().patterns[side.index()];
        for (index, group) in patterns.as_chunks::<4>().0.iter().enumerate() {
            let word = group.iter().rev().fold(0, |word, &packed| word << 16 | u64::from(packed));
            let mut found = select(word) & !(word & word << 1) & TOP_BITS;
            while found != 0 {
                let lane = found.trailing_zeros() / 16;
                visit(Spot(4 * index as u16 + lane as u16));
                found &= !(0xffff << (16 * lane));
            }
        }
    }

    /// Visits the points where `side` makes a four or a five, legally or not.
    #[inline(always)]
    pub fn for_each_four(&mut self, side: Stone, visit: impl FnMut(Spot)) {
        self.scan(side, |word| word, visit);
    }

    /// Adds the points where `side` makes a three of any kind, or more.
    pub fn add_threes(&mut self, side: Stone, spots: &mut SpotSet) {
        self.scan(side, |word| word | word << 1 & word << 2, |spot| spots.add(spot));
    }

    /// The first and the last point where `side` makes five.
    #[inline(always)]
    pub fn fives(&mut self, side: Stone) -> Option<[Spot; 2]> {
        let mut fives = None;
        self.scan(
            side,
            |word| word & word << 2,
            |spot| fives = Some([fives.map_or(spot, |[first, _]: [Spot; 2]| first), spot]),
        );
        fives
    }

    pub fn patterns(&mut self, spot: Spot, side: Stone) -> [Pattern; 4] {
        self.position.features().patterns(spot, side).unwrap_or([Pattern::Dead; 4])
    }

    pub fn all_spots(&self) -> impl Iterator<Item = Spot> + use<> {
        let rules = self.rules;
        rules.points().map(move |point| Spot::of(point, rules))
    }

    /// Adds `five`, where the opponent of `side` makes five, and in caro the points that may cap it.
    fn add_stops(&mut self, five: Spot, side: Stone, spots: &mut SpotSet) {
        spots.add(five);
        if self.rules.rule().ends_can_block() {
            let (rules, reach) = (self.rules, i32::from(self.rules.win()));
            let lines = Direction::ALL.into_iter().zip(self.patterns(five, !side));
            for (direction, _) in lines.filter(|line| line.1 == Pattern::Five) {
                (-reach..=reach)
                    .filter_map(|steps| five.point(rules).step(direction, steps, rules.size()))
                    .for_each(|cap| spots.add(Spot::of(cap, rules)));
            }
        }
    }

    /// The legal moves of `side` that leave its opponent no five. It now has these `fives`.
    pub fn blocks(&mut self, side: Stone, [five, last]: [Spot; 2]) -> Result<Vec<Spot>, Stopped> {
        if !self.rules.rule().ends_can_block() {
            return Ok(Vec::from_iter(
                (five == last && self.position.is_legal(five, side)).then_some(five),
            ));
        }
        let (mut stops, mut blocks) = (SpotSet::default(), Vec::new());
        self.add_stops(five, side, &mut stops);
        for spot in [five].into_iter().chain(stops.iter().filter(|&spot| spot != five)) {
            if self.position.is_legal(spot, side)
                && self.after(spot, side, |this| Ok(this.fives(!side).is_none()))?
            {
                blocks.push(spot);
            }
        }
        Ok(blocks)
    }

    /// Whether a stone off its lines might change whether black may play `spot`. That takes two
    /// open threes, one of which a foul elsewhere can make false.
    pub fn has_two_threes(&mut self, spot: Spot) -> bool {
        self.rules.rule().has_fouls(Stone::Black)
            && self
                .patterns(spot, Stone::Black)
                .iter()
                .filter(|&&it| it == Pattern::OpenThree)
                .count()
                > 1
    }

    /// The defender's legal moves that may stop `threat`, a VCF that the attacker has after a pass.
    /// Against any other move, that very line still wins.
    pub fn defences(&mut self, threat: ProofNode) -> Result<SpotSet, Stopped> {
        let (mut zone, mut legal) = (SpotSet::default(), SpotSet::default());
        self.for_each_four(!self.attacker, |spot| zone.add(spot));
        self.add_zone(threat, &mut zone)?;
        zone.iter()
            .filter(|&spot| self.position.is_legal(spot, !self.attacker))
            .for_each(|spot| legal.add(spot));
        Ok(legal)
    }

    /// Adds the points on which a defender's stone could change the VCF at `node`: its own points,
    /// those that would make a four at some time during it, and those that decide a foul in it.
    fn add_zone(&mut self, node: ProofNode, zone: &mut SpotSet) -> Result<(), Stopped> {
        let (attacker, (point, next)) = (self.attacker, self.tree.attack(node));
        let spot = Spot::of(point, self.rules);
        zone.add(spot);
        if self.rules.rule().has_fouls(attacker) && self.has_two_threes(spot) {
            self.add_foul_changers(spot, zone);
        }
        self.after(spot, attacker, |this| {
            this.for_each_four(!attacker, |spot| zone.add(spot));
            let Some([five, last]) = this.fives(attacker) else { return Ok(()) };
            let mut fives = vec![];
            this.scan(attacker, |word| word & word << 2, |spot| fives.push(spot));
            fives.into_iter().for_each(|five| this.add_stops(five, !attacker, zone));
            if five == last && !this.position.is_legal(five, !attacker) {
                this.add_foul_changers(five, zone);
            }
            for index in 0..this.tree.children(next).len() {
                let (block, rest) = this.tree.children(next)[index];
                this.after(this.spot_of(block), !attacker, |this| this.add_zone(rest, zone))?;
            }
            Ok(())
        })
    }

    /// Adds the points where a defender's stone changes whether `spot` is forbidden to black.
    fn add_foul_changers(&mut self, spot: Spot, zone: &mut SpotSet) {
        let (rules, point, mut board) =
            (self.rules, spot.point(self.rules), Board::new(self.rules));
        for &(spot, stone) in self.position.stones() {
            board.set(spot.point(rules), Some(stone));
        }
        let (foul, reaches_far) =
            (board.foul(point, Stone::Black).is_some(), self.has_two_threes(spot));
        for other in rules.points() {
            let (across, up) = (other.column.abs_diff(point.column), other.row.abs_diff(point.row));
            let is_in_line = across == up || across == 0 || up == 0;
            if (reaches_far || is_in_line) && board.get(other).is_none() {
                board.set(other, Some(!self.attacker));
                if board.foul(point, Stone::Black).is_some() != foul {
                    zone.add(Spot::of(other, rules));
                }
                board.set(other, None);
            }
        }
    }
}
