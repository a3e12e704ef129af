//! The engine's types as words of the register page, in both directions.

use gomoku_engine::{
    FirstMove, MoveFilter, Node, NodeResult, Rule, Rules, RulesError, Score, ScoredMove, Spot,
    StaticEval, Stone, Threats,
};
use gomoku_registers::Field;
use gomoku_registers::accelerator::*;

fn put_score(field: Field, score: Score) -> u32 {
    field.put((score.0 + SCORE_OFFSET) as u32)
}

fn get_score(field: Field, word: u32) -> Score {
    Score(field.get(word) as i32 - SCORE_OFFSET)
}

fn put_stone(field: Field, stone: Stone) -> u32 {
    field.put(stone.index() as u32)
}

fn get_stone(field: Field, word: u32) -> Stone {
    Stone::BOTH[field.get(word) as usize]
}

pub fn rules_word(rules: Rules) -> u32 {
    RULES_SIZE.put(rules.size().into())
        | RULES_EXACT.put((rules.rule() == Rule::Standard).into())
        | RULES_RENJU.put((rules.rule() == Rule::Renju).into())
}

pub fn rules_of(word: u32) -> Result<Rules, RulesError> {
    let rule = match (RULES_RENJU.get(word), RULES_EXACT.get(word)) {
        (1, _) => Rule::Renju,
        (_, 1) => Rule::Standard,
        _ => Rule::Freestyle,
    };
    Rules::new(rule, RULES_SIZE.get(word) as u8, 5)
}

/// A stone played or taken back.
#[derive(Clone, Copy)]
pub struct Step {
    pub spot: Spot,
    pub stone: Stone,
    pub undo: bool,
}

impl Step {
    pub fn word(self) -> u32 {
        STEP_SPOT.put(self.spot.0.into())
            | put_stone(STEP_WHITE, self.stone)
            | STEP_LIFT.put(self.undo.into())
    }

    pub fn of(word: u32) -> Self {
        let spot = Spot(STEP_SPOT.get(word) as u16);
        Self { spot, stone: get_stone(STEP_WHITE, word), undo: STEP_LIFT.get(word) == 1 }
    }
}

/// Whose report and which moves the page shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Query {
    pub side: Stone,
    pub filter: MoveFilter,
    pub after: Option<ScoredMove>,
}

impl Query {
    pub fn first(side: Stone) -> Self {
        Self { side, filter: MoveFilter::All, after: None }
    }

    pub fn word(self) -> u32 {
        let (score, spot) = self
            .after
            .map_or((ABOVE_ALL_MOVES, 0), |last| (last.policy.into(), last.spot.0.into()));
        put_stone(QUERY_WHITE, self.side)
            | QUERY_AFTER_SPOT.put(spot)
            | QUERY_AFTER_SCORE.put(score)
            | QUERY_FILTER.put(self.filter as u32)
    }

    pub fn of(word: u32) -> Self {
        Self {
            side: get_stone(QUERY_WHITE, word),
            filter: MoveFilter::ALL
                .get(QUERY_FILTER.get(word) as usize)
                .copied()
                .unwrap_or(MoveFilter::LinkedFours),
            after: Some(ScoredMove {
                policy: QUERY_AFTER_SCORE.get(word) as u8,
                spot: Spot(QUERY_AFTER_SPOT.get(word) as u16),
                four: false,
            }),
        }
    }
}

fn flags(threats: &mut Threats) -> [&mut bool; 6] {
    let Threats { five, open_four, four, four_three, double_three, two_fives } = threats;
    [five, open_four, four, four_three, double_three, two_fives]
}

pub fn report_word(report: StaticEval) -> u32 {
    let bits = |mut threats| {
        flags(&mut threats).into_iter().zip(0..).map(|(flag, bit)| u32::from(*flag) << bit).sum()
    };
    put_score(REPORT_EVALUATION, report.evaluation)
        | REPORT_OWN.put(bits(report.own))
        | REPORT_FOE.put(bits(report.foe))
}

pub fn report_of(word: u32) -> StaticEval {
    let [own, foe] = [REPORT_OWN, REPORT_FOE].map(|field| {
        let mut threats = Threats::default();
        for (flag, bit) in flags(&mut threats).into_iter().zip(0..) {
            *flag = field.get(word) >> bit & 1 == 1;
        }
        threats
    });
    StaticEval { evaluation: get_score(REPORT_EVALUATION, word), own, foe }
}

fn put_spot(field: Field, spot: Option<Spot>) -> u32 {
    field.put(spot.map_or(NO_SPOT, |spot| spot.0.into()))
}

fn get_spot(field: Field, word: u32) -> Option<Spot> {
    Some(field.get(word)).filter(|&spot| spot != NO_SPOT).map(|spot| Spot(spot as u16))
}

/// The selected move and the transposition table's.
pub fn moves_word(selected: Option<ScoredMove>, hash_move: Option<Spot>) -> u32 {
    let ScoredMove { policy: score, spot, four } = selected.unwrap_or_default();
    MOVES_SCORE.put(score.into())
        | MOVES_SPOT.put(spot.0.into())
        | MOVES_FOUR.put(four.into())
        | put_spot(MOVES_RECALLED, hash_move)
}

pub fn moves_of(word: u32) -> (Option<ScoredMove>, Option<Spot>) {
    let (score, spot) = (MOVES_SCORE.get(word) as u8, Spot(MOVES_SPOT.get(word) as u16));
    let selected = ScoredMove { policy: score, spot, four: MOVES_FOUR.get(word) == 1 };
    ((score != 0).then_some(selected), get_spot(MOVES_RECALLED, word))
}

/// The words of `WINDOW` and `START`.
pub fn node_words(node: Node, first: FirstMove) -> [u32; 2] {
    let first = match first {
        FirstMove::Any => 0,
        FirstMove::Hash { spot, four } => {
            START_FIRST.put(1) | put_spot(START_SPOT, Some(spot)) | START_FOUR.put(four.into())
        }
        FirstMove::Searched { spot } => START_AFTER.put(1) | put_spot(START_SPOT, Some(spot)),
    };
    [
        put_score(WINDOW_ALPHA, node.alpha) | put_score(WINDOW_BETA, node.beta),
        START_DEPTH.put((node.depth.max(0) + DEPTH_OFFSET) as u32)
            | START_PLY.put(node.ply as u32)
            | put_stone(START_WHITE, node.side)
            | first,
    ]
}

pub fn node_of([window, start]: [u32; 2]) -> (Node, FirstMove) {
    let spot = Spot(START_SPOT.get(start) as u16);
    let first = match (START_AFTER.get(start), START_FIRST.get(start)) {
        (1, _) => FirstMove::Searched { spot },
        (_, 1) => FirstMove::Hash { spot, four: START_FOUR.get(start) == 1 },
        _ => FirstMove::Any,
    };
    let node = Node {
        side: get_stone(START_WHITE, start),
        ply: START_PLY.get(start) as i32,
        depth: START_DEPTH.get(start) as i32 - DEPTH_OFFSET,
        alpha: get_score(WINDOW_ALPHA, window),
        beta: get_score(WINDOW_BETA, window),
    };
    (node, first)
}

pub fn found_word(found: Option<NodeResult>, best_is_four: bool) -> u32 {
    found.map_or(UNIT_STOPPED.put(1), |NodeResult { score, best }| {
        put_score(UNIT_SCORE, score)
            | put_spot(UNIT_BEST, best)
            | UNIT_FOUR.put(best_is_four.into())
    })
}

/// The result, and whether its move makes a four.
pub fn found_of(word: u32) -> (Option<NodeResult>, bool) {
    let found = NodeResult { score: get_score(UNIT_SCORE, word), best: get_spot(UNIT_BEST, word) };
    let finished = UNIT_STOPPED.get(word) == 0;
    (finished.then_some(found), finished && UNIT_FOUR.get(word) == 1)
}
