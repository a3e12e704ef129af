//! What the rules and the VCF search say of a position, and the network's input for it.

use std::cell::RefCell;

use gomoku_engine::{
    Game, MoveFilter, Point, Position, Rule, Rules, Scorer, Shape, Spot, Stone, VcfStatus, Weights,
};

/// The teacher plays on 15x15 alone.
pub const SIZE: u8 = 15;
pub const POINTS: usize = SIZE as usize * SIZE as usize;
/// The network's input: a number on each point for the mover, one for the foe, and the rule.
pub type Input = [i16; 2 * POINTS + 1];
/// Its output: a logit for each point, and the mover's expected result.
pub type Output = [f32; POINTS + 1];

/// The rules that one network serves.
pub const RULES: [Rule; 4] = [Rule::Freestyle, Rule::Standard, Rule::Renju, Rule::Caro];
/// A point's number is its shape's, or this plus one for the colour's own stone and two for the
/// other's.
const STONE: i16 = Shape::COUNT as i16;
/// Added for the mover where a move is listed, and for the foe where one is forbidden.
const FLAG: i16 = 512;

pub enum Leaf {
    /// The mover's result with best play.
    Decided(f32),
    /// The only block of a four.
    Forced(Point),
    /// The moves that may not lose at once. The input has been written.
    Open(Vec<Point>),
}

pub fn index(point: Point) -> usize {
    usize::from(point.row) * usize::from(SIZE) + usize::from(point.column)
}

pub fn rules(rule: Rule) -> Rules {
    Rules::new(rule, SIZE, 5).expect("every rule is played on 15x15")
}

thread_local! {
    static POSITIONS: RefCell<[Position; 4]> =
        RULES.map(|rule| Position::new(&Weights::zero(rules(rule)))).into();
}

pub fn examine(game: &Game, input: &mut Input) -> Leaf {
    let (rules, side) = (game.rules(), game.to_move());
    if let Some(outcome) = game.outcome() {
        return Leaf::Decided(outcome.points(side) as f32);
    }
    let rule = RULES.iter().position(|&rule| rule == rules.rule()).expect("a rule of the teacher");
    POSITIONS.with_borrow_mut(|positions| {
        let position = &mut positions[rule];
        position.set(game);
        let eval = position.evaluate(side);
        let has_fours = !eval.own.five && !eval.faces_four() && (eval.own.four || eval.foe.four);
        let vcf = if has_fours { VcfStatus::of(game) } else { VcfStatus::None };
        if eval.own.five || eval.own.open_four && !eval.faces_four() || vcf == VcfStatus::Wins {
            return Leaf::Decided(1.0);
        }
        let mut moves: Vec<Point> = match (MoveFilter::against(eval.foe), vcf) {
            (MoveFilter::All, VcfStatus::Defences(points)) => points,
            (MoveFilter::All, _) => rules.points().collect(),
            (filter, _) => {
                position.moves(side, filter).iter().map(|it| it.spot.point(rules)).collect()
            }
        };
        moves.retain(|&point| position.is_legal(Spot::of(point, rules), side));
        match moves[..] {
            _ if eval.foe.two_fives => Leaf::Decided(0.0),
            [] => Leaf::Decided(0.0),
            [block] if eval.faces_four() => Leaf::Forced(block),
            _ => {
                encode(game, position, input);
                moves.iter().for_each(|&point| input[index(point)] += FLAG);
                input[2 * POINTS] = 2 * rule as i16 + i16::from(rules.rule().has_fouls(side));
                Leaf::Open(moves)
            }
        }
    })
}

fn encode(game: &Game, position: &mut Position, input: &mut Input) {
    let (rules, side) = (game.rules(), game.to_move());
    let features = position.features();
    for (plane, colour) in input.chunks_exact_mut(POINTS).zip([side, !side]) {
        for point in rules.points() {
            plane[index(point)] = match features.shape(Spot::of(point, rules), colour) {
                Some(shape) => shape.index() as i16,
                None => STONE + 1 + i16::from(game.board().get(point) != Some(colour)),
            };
        }
    }
    if rules.rule().has_fouls(!side) {
        for point in game.board().empty_points() {
            let is_foul = !position.is_legal(Spot::of(point, rules), Stone::Black);
            input[POINTS + index(point)] += FLAG * i16::from(is_foul);
        }
    }
}
