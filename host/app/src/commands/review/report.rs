//! One game's review, as text and as JSON.

use gomoku_console::review::{Fault, MoveVerdict, Reason, Review, describe};
use gomoku_console::words;
use gomoku_engine::{Move, NamedOpening, Stone};
use gomoku_records::{Record, Tree};
use serde_json::{Value, json};

use crate::commands::output::{names, result_name};

/// The width of the graph, in characters.
const GRAPH_WIDTH: usize = 20;

pub struct GameReview {
    pub record: Record,
    pub tree: Tree,
    pub review: Review,
    /// Present if the marks depend on a rule that nobody has named.
    pub rule_note: Option<String>,
}

pub struct ReviewedMove<'a> {
    pub number: usize,
    pub stone: Stone,
    played: Move,
    verdict: &'a MoveVerdict,
    pub reason: Option<&'a Reason>,
    review: &'a Review,
}

impl ReviewedMove<'_> {
    fn name(&self) -> String {
        format!("{:3}. {} {:4}", self.number, self.stone, self.played)
    }

    fn remark(&self) -> String {
        let turning =
            if self.review.turning_point == Some(self.number) { ", the turning point" } else { "" };
        let remark = |fault: Fault| {
            format!("{} {fault}{turning}: better {}", fault.sign(), self.verdict.best)
        };
        self.verdict
            .fault
            .map(remark)
            .or(self.review.opening_remark(self.number))
            .unwrap_or_default()
    }

    fn explanation(&self) -> Option<String> {
        self.reason.map(|it| {
            format!("       {} The engine's line: {}", it.sentence, names(&it.line).join(" "))
        })
    }

    fn json(&self) -> Value {
        let mut json = json!({
            "colour": self.stone.to_string(),
            "point": self.played.to_string(),
            "score": self.verdict.score.0,
            "best": self.verdict.best.to_string(),
            "fault": self.verdict.fault.map(|fault| match fault {
                Fault::Mistake => "mistake",
                Fault::Blunder => "blunder",
                Fault::MissedWin(_) => "missed-win",
            }),
        });
        if let Some(Reason { sentence, from, line, .. }) = self.reason {
            (json["why"], json["line"], json["line_from"]) =
                (json!(sentence), json!(names(line)), json!(from));
        }
        json
    }
}

impl GameReview {
    pub fn turns(&self) -> impl Iterator<Item = ReviewedMove<'_>> {
        let judged = self.record.game.turns().zip(&self.review.moves);
        judged.zip(1..).map(|(((stone, played), verdict), number)| ReviewedMove {
            number,
            stone,
            played,
            verdict,
            reason: verdict.reason.as_ref(),
            review: &self.review,
        })
    }

    fn opening(&self) -> Option<String> {
        NamedOpening::of(&self.record.game).map(|opening| opening.to_string())
    }

    pub fn sgf(&self) -> String {
        self.review.annotate(&self.record.game, self.tree.clone()).to_sgf()
    }

    pub fn json(&self) -> Value {
        json!({
            "result": result_name(&self.record),
            "moves": self.turns().map(|turn| turn.json()).collect::<Vec<_>>(),
            "players": self.record.players,
            "date": self.tree.date(),
        "opening_stones": self.review.opening_stones,
        "turning_point": self.review.turning_point,
        "lost_from_opening": self.review.is_lost_from_opening,
        "nodes": self.review.nodes,
            "opening": self.opening(),
        })
    }

    /// Every move, beside a graph.
    pub fn text_lines(&self) -> Vec<String> {
        let opening = self.opening().map(|name| format!("; {name}")).unwrap_or_default();
        let title = format!("{}{opening}", self.record.game.rules());
        let mut lines = vec![title, format!("{:16} black's chances", "")];
        for turn in self.turns() {
            let bar = "#"
                .repeat((turn.verdict.score.expectation() * GRAPH_WIDTH as f32).round() as usize);
            let (name, score, remark) = (turn.name(), describe(turn.verdict.score), turn.remark());
            lines.push(
                format!("{name} |{bar:GRAPH_WIDTH$}| {score:17} {remark}").trim_end().to_owned(),
            );
            lines.extend(turn.explanation());
        }
        for stone in Stone::BOTH {
            let count = |sign, noun| {
                let faults =
                    self.turns().filter(|it| it.stone == stone).filter_map(|it| it.verdict.fault);
                words::count(faults.filter(|fault| fault.sign() == sign).count(), noun)
            };
            let counts = [count('?', "mistake"), count('x', "blunder"), count('!', "missed win")];
            lines.push(format!("{stone}: {}", counts.join(", ")));
        }
        lines.extend(self.review.summary(&self.record.game));
        lines.push(format!("result: {}", result_name(&self.record)));
        lines
    }

    /// Only the marked moves, under a line that says which game this is.
    pub fn marked_moves(&self, place: &str) -> Vec<String> {
        let [black, white] = &self.record.players;
        let players =
            (!black.is_empty() || !white.is_empty()).then(|| format!("{black} v {white}"));
        let facts = [
            players,
            self.tree.date(),
            self.opening(),
            Some(format!("result: {}", result_name(&self.record))),
        ];
        let facts: Vec<_> = facts.into_iter().flatten().collect();
        let mut lines = vec![words::one_line(&format!("{place}: {}", facts.join("; ")))];
        for turn in self.turns().filter(|turn| turn.reason.is_some()) {
            lines.push(format!("{} {}", turn.name(), turn.remark()));
            lines.extend(turn.explanation());
        }
        lines.extend(self.review.summary(&self.record.game));
        lines.push(String::new());
        lines
    }
}
