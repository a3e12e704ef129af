//! The engine's types as words of the register page, in both directions.

use gomoku_engine::{Candidate, Filter, Found, Node, Report, Score, Spot, Stone, Threats};
use gomoku_registers::Field;
use gomoku_registers::accelerator::*;

/// From here down every depth searches alike: only fours, within the last of their limits.
const LEAST_DEPTH: i32 = -128;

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

/// A stone played or taken back.
#[derive(Clone, Copy)]
pub struct Step {
    pub spot: Spot,
    pub stone: Stone,
    pub lift: bool,
}

impl Step {
    pub fn word(self) -> u32 {
        STEP_SPOT.put(self.spot.0.into())
            | put_stone(STEP_WHITE, self.stone)
            | STEP_LIFT.put(self.lift.into())
    }

    pub fn of(word: u32) -> Self {
        let spot = Spot(STEP_SPOT.get(word) as u16);
        Self { spot, stone: get_stone(STEP_WHITE, word), lift: STEP_LIFT.get(word) == 1 }
    }

    /// What the fabric lists after it, unasked.
    pub fn query(self) -> Query {
        Query { side: if self.lift { self.stone } else { !self.stone }, filter: None, after: None }
    }
}

/// Whose report and which moves the page shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Query {
    pub side: Stone,
    /// `None` leaves it to the threats, as [`called_for`] does.
    pub filter: Option<Filter>,
    pub after: Option<Candidate>,
}

impl Query {
    pub fn word(self) -> u32 {
        let filter = Filter::ALL.iter().position(|&filter| Some(filter) == self.filter);
        let (score, spot) =
            self.after.map_or((ABOVE_ALL_MOVES, 0), |last| (last.score.into(), last.spot.0.into()));
        put_stone(QUERY_WHITE, self.side)
            | QUERY_AFTER_SPOT.put(spot)
            | QUERY_AFTER_SCORE.put(score)
            | QUERY_FILTER.put(filter.unwrap_or(Filter::ALL.len()) as u32)
    }

    pub fn of(word: u32) -> Self {
        Self {
            side: get_stone(QUERY_WHITE, word),
            filter: Filter::ALL.get(QUERY_FILTER.get(word) as usize).copied(),
            after: Some(Candidate {
                score: QUERY_AFTER_SCORE.get(word) as u8,
                spot: Spot(QUERY_AFTER_SPOT.get(word) as u16),
                four: false,
            }),
        }
    }
}

/// The filter that the fabric picks by itself.
pub fn called_for(report: &Report) -> Filter {
    match (report.foe.five, report.foe.open_four) {
        (true, _) => Filter::Blocks,
        (false, true) => Filter::Defences,
        (false, false) => Filter::All,
    }
}

fn flags(threats: &mut Threats) -> [&mut bool; 6] {
    let Threats { five, open_four, four, four_three, double_three, two_fives } = threats;
    [five, open_four, four, four_three, double_three, two_fives]
}

pub fn report_word(report: Report) -> u32 {
    let bits = |mut threats| {
        flags(&mut threats).into_iter().zip(0..).map(|(flag, bit)| u32::from(*flag) << bit).sum()
    };
    put_score(REPORT_EVALUATION, report.evaluation)
        | REPORT_OWN.put(bits(report.own))
        | REPORT_FOE.put(bits(report.foe))
}

pub fn report_of(word: u32) -> Report {
    let [own, foe] = [REPORT_OWN, REPORT_FOE].map(|field| {
        let mut threats = Threats::default();
        for (flag, bit) in flags(&mut threats).into_iter().zip(0..) {
            *flag = field.get(word) >> bit & 1 == 1;
        }
        threats
    });
    Report { evaluation: get_score(REPORT_EVALUATION, word), own, foe }
}

pub fn moves_word(pair: [Option<Candidate>; 2]) -> u32 {
    let [first, second] = pair.map(|candidate| {
        let Candidate { score, spot, four } = candidate.unwrap_or_default();
        MOVES_SCORE.put(score.into()) | MOVES_SPOT.put(spot.0.into()) | MOVES_FOUR.put(four.into())
    });
    first | MOVES_NEXT.put(second)
}

pub fn moves_of(word: u32) -> [Option<Candidate>; 2] {
    [word, MOVES_NEXT.get(word)].map(|half| {
        let (score, spot) = (MOVES_SCORE.get(half) as u8, Spot(MOVES_SPOT.get(half) as u16));
        (score != 0).then_some(Candidate { score, spot, four: MOVES_FOUR.get(half) == 1 })
    })
}

/// The words of `WINDOW` and `START`.
pub fn node_words(node: Node) -> [u32; 2] {
    [
        put_score(WINDOW_ALPHA, node.alpha) | put_score(WINDOW_BETA, node.beta),
        START_DEPTH.put((node.depth.max(LEAST_DEPTH) + DEPTH_OFFSET) as u32)
            | START_PLY.put(node.ply as u32)
            | put_stone(START_WHITE, node.side),
    ]
}

pub fn node_of([window, start]: [u32; 2]) -> Node {
    Node {
        side: get_stone(START_WHITE, start),
        ply: START_PLY.get(start) as i32,
        depth: START_DEPTH.get(start) as i32 - DEPTH_OFFSET,
        alpha: get_score(WINDOW_ALPHA, window),
        beta: get_score(WINDOW_BETA, window),
    }
}

pub fn found_word(found: Option<Found>) -> u32 {
    found.map_or(UNIT_STOPPED.put(1), |Found { score, best }| {
        put_score(UNIT_SCORE, score) | UNIT_BEST.put(best.map_or(NO_SPOT, |spot| spot.0.into()))
    })
}

pub fn found_of(word: u32) -> Option<Found> {
    let best = Some(UNIT_BEST.get(word)).filter(|&spot| spot != NO_SPOT);
    let found =
        Found { score: get_score(UNIT_SCORE, word), best: best.map(|spot| Spot(spot as u16)) };
    (UNIT_STOPPED.get(word) == 0).then_some(found)
}
