//! Reviews. Each is found by its game's moves, so those of imported files and of links are kept too.

use gomoku_engine::{Game, Point, Rule, Score, Stone};
use serde::{Deserialize, Serialize};

use super::Store;
use crate::review::{Cause, Fault, MoveVerdict, Reason, Review, Subject};
use crate::save_format::{self, REVIEWS, StoredAsItIs};
use crate::serde_as::{self, Named};

#[derive(Clone, Serialize, Deserialize)]
struct ReviewFile {
    #[serde(with = "serde_as::game")]
    game: Game,
    opening_stones: usize,
    winner: Option<Stone>,
    turning_point: Option<usize>,
    lost_from_opening: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    other_rule: Option<Named<Rule>>,
    nodes: u64,
    moves: Vec<MoveFile>,
}

#[derive(Clone, Serialize, Deserialize)]
struct MoveFile {
    score: i16,
    best: Named<Point>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    mark: Option<MarkFile>,
}

#[derive(Clone, Serialize, Deserialize)]
struct MarkFile {
    fault: Fault,
    cause: Cause,
    why: String,
    line_from: usize,
    line: Vec<Named<Point>>,
}

impl StoredAsItIs for ReviewFile {
    const IS_INDENTED: bool = false;
}

impl From<&MoveVerdict> for MoveFile {
    fn from(verdict: &MoveVerdict) -> Self {
        let mark = |(fault, Reason { cause, sentence, from, line }): (Fault, Reason)| MarkFile {
            fault,
            cause,
            why: sentence,
            line_from: from,
            line: line.into_iter().map(Named).collect(),
        };
        let mark = verdict.fault.zip(verdict.reason.clone()).map(mark);
        Self { score: verdict.score.0 as i16, best: Named(verdict.best), mark }
    }
}

impl From<MoveFile> for MoveVerdict {
    fn from(MoveFile { score, best, mark }: MoveFile) -> Self {
        let fault = mark.as_ref().map(|mark| mark.fault);
        let reason = mark.map(|MarkFile { cause, why, line_from, line, .. }| {
            let (sentence, line) =
                (crate::words::one_line(&why), line.into_iter().map(|it| it.0).collect());
            Reason { cause, sentence, from: line_from, line }
        });
        Self { score: Score(score.into()), best: best.0, fault, reason }
    }
}

impl ReviewFile {
    /// Whether its numbers and points fit its game, as they may not after an edit by hand.
    fn is_consistent(&self) -> bool {
        let (rules, length) = (self.game.rules(), self.game.history().len());
        let fits = |it: &MoveFile| {
            let line = it.mark.iter().flat_map(|mark| &mark.line);
            line.chain([&it.best]).all(|point| rules.contains(point.0))
        };
        self.moves.len() == length
            && self.moves.iter().all(fits)
            && self.turning_point.is_none_or(|number| (1..=length).contains(&number))
    }
}

/// Two games that share a name only replace each other's review.
pub(super) fn name(game: &Game) -> String {
    format!("{REVIEWS}/{:08x}.json", crc32fast::hash(format!("{} {game}", game.rules()).as_bytes()))
}

impl Store {
    /// The stored review, unless it was made for another opening or result than `subject` has.
    pub(crate) fn review(&mut self, subject: &Subject) -> Option<Review> {
        let file: ReviewFile = self.values.read(&name(&subject.game))?;
        // A link has only the moves.
        let is_same = file.game == subject.game
            && [0, file.opening_stones].contains(&subject.opening_stones)
            && [None, file.winner].contains(&subject.winner);
        (is_same && file.is_consistent()).then(|| Review {
            moves: file.moves.into_iter().map(MoveVerdict::from).collect(),
            opening_stones: file.opening_stones,
            winner: file.winner,
            turning_point: file.turning_point,
            is_lost_from_opening: file.lost_from_opening,
            other_rule: file.other_rule,
            nodes: file.nodes,
        })
    }

    pub(crate) fn save_review(&mut self, game: &Game, review: &Review) {
        let file = ReviewFile {
            game: game.clone(),
            opening_stones: review.opening_stones,
            winner: review.winner,
            turning_point: review.turning_point,
            lost_from_opening: review.is_lost_from_opening,
            other_rule: review.other_rule,
            nodes: review.nodes,
            moves: review.moves.iter().map(MoveFile::from).collect(),
        };
        self.values.put(&name(game), save_format::encode(&file));
    }
}
