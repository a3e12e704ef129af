//! A position as the large network sees it, with its targets.

use gomoku_engine::{
    Cell, Feature, Lines, MAX_MOVES, Position, Rules, Spot, Stone, Threats, VcfStatus,
};

use crate::fit::examples::listed_moves;
use crate::fit::replay::LabelledPosition;

pub(super) struct Example {
    pub rules: Rules,
    /// The empty points.
    pub cells: Box<[Cell]>,
    /// Of the first of `cells`, as the side to move sees them. The others have none.
    pub features: Box<[[Feature; 6]]>,
    /// The moves among which the policy chooses, as indices into `cells`.
    pub listed: Box<[u16]>,
    /// Some of those, each with its share.
    pub policy: Box<[(u16, f32)]>,
    pub side: Stone,
    pub threat_state: usize,
    pub value: f32,
}

impl Example {
    /// `empty_board` is for the position's rules.
    pub fn of(
        labelled: &LabelledPosition,
        vcf: &VcfStatus,
        position: &mut Position,
        empty_board: &Lines,
    ) -> Self {
        let (rules, side) = (position.rules(), labelled.game.to_move());
        let (moves, view) = (listed_moves(labelled, vcf, position), position.features());
        // The side to move takes black's place.
        let mut lines = empty_board.clone();
        for (point, stone) in labelled.game.stones() {
            lines.toggle(Cell::of(point, rules), Stone::BOTH[usize::from(stone != side)]);
        }
        let (mut points, mut far) =
            (Vec::with_capacity(rules.area()), Vec::with_capacity(rules.area()));
        let mut features = Vec::with_capacity(rules.area());
        for point in rules.points() {
            let Some(mut shapes) = view.shapes(Spot::of(point, rules)) else { continue };
            shapes.swap(0, side.index());
            let found = lines.features(Cell::of(point, rules), shapes);
            if found.is_some() { &mut points } else { &mut far }.push(point);
            features.extend(found);
        }
        points.extend(far);
        let mut places = [0; MAX_MOVES];
        for (&point, place) in points.iter().zip(0..) {
            places[Spot::of(point, rules).index()] = place;
        }
        let target = |(point, share)| {
            let spot = Spot::of(point, rules);
            moves.contains(&spot).then(|| (places[spot.index()], share))
        };
        Self {
            rules,
            cells: points.iter().map(|&point| Cell::of(point, rules)).collect(),
            features: features[..].into(),
            listed: moves.iter().map(|spot| places[spot.index()]).collect(),
            policy: labelled.policy.shares().map(target).collect::<Option<_>>().unwrap_or_default(),
            side,
            threat_state: Threats::bias_index(labelled.eval.own, labelled.eval.foe),
            value: labelled.target,
        }
    }
}
