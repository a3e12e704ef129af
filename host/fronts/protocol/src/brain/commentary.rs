//! How a manager follows a search.
//!
//! Yixin-Board sends a point as row and column where the protocol has `x,y`. The game is the same
//! when transposed, so only a point's name has to be turned.

use gomoku_engine::{Point, Score, SearchResult};

use super::voice::Voice;
use crate::wire::coordinates;

/// So that a message fits a packet of the serial link.
const MOST_MOVES_SHOWN: usize = 60;
/// Of an analysis that is still running; at its end, all are shown.
const MOST_LINES_SHOWN: usize = 16;
/// Iterations quicker than this many nodes would only flood the log and the serial link.
const LEAST_NODES_SHOWN: u64 = 50_000;

/// The messages about one search.
pub struct Commentary {
    size: u8,
    is_yixin: bool,
    is_live: bool,
    /// The moves that Yixin-Board has been told lose.
    lost: Vec<Point>,
    /// The depth of the last lines in its log.
    logged: u32,
}

impl Commentary {
    pub fn new(size: u8, is_yixin: bool, is_live: bool) -> Self {
        Self { size, is_yixin, is_live, lost: Vec::new(), logged: 0 }
    }

    /// Tells of the lines so far, if the manager has asked for that.
    pub fn follow(&mut self, lines: &[SearchResult], voice: &mut Voice) {
        if self.is_live && lines.first().is_some_and(|first| first.nodes >= LEAST_NODES_SHOWN) {
            let mut messages = self.marks(lines);
            let depth = lines.iter().map(|line| line.depth).min().unwrap_or(0);
            if std::mem::replace(&mut self.logged, depth) != depth {
                messages.extend(self.log(&lines[..lines.len().min(MOST_LINES_SHOWN)]));
            }
            say(&messages, voice);
        }
    }

    pub fn conclude(&mut self, lines: &[SearchResult], voice: &mut Voice) {
        let marks = if self.is_live { self.marks(lines) } else { Vec::new() };
        say(&[marks, self.log(lines)].concat(), voice);
    }

    /// What Yixin-Board draws on its board.
    fn marks(&mut self, lines: &[SearchResult]) -> Vec<String> {
        let Some(first) = lines.first() else { return Vec::new() };
        let mark = |kind, point| format!("REALTIME {kind} {}", coordinates(point, self.size));
        let mut marks = vec!["REALTIME REFRESH".to_owned()];
        for line in lines.iter().filter(|line| !line.score.is_loss()).take(MOST_LINES_SHOWN).skip(1)
        {
            marks.extend([mark("POS", line.best), mark("DONE", line.best)]);
        }
        for line in lines.iter().filter(|line| line.score.is_loss()) {
            if !self.lost.contains(&line.best) {
                self.lost.push(line.best);
                marks.push(mark("LOSE", line.best));
            }
        }
        let Score(value) = first.score;
        let line = format!("REALTIME PV {}", self.names(&first.pv));
        marks.extend([mark("BEST", first.best), format!("REALTIME VAL {value}"), line]);
        marks
    }

    /// A loss by the very next threat needs no line, unless every move has one.
    fn log(&self, lines: &[SearchResult]) -> Vec<String> {
        let is_plain_loss = |line: &SearchResult| line.score <= -Score::win_at(4);
        let entry = |(rank, line @ SearchResult { depth, score, nodes, pv, .. }): (
            usize,
            &SearchResult,
        )| {
            let number = if lines.len() > 1 { format!("({}) ", rank + 1) } else { String::new() };
            (rank == 0 || !is_plain_loss(line)).then(|| {
                format!("{number}depth {depth}, {score}, {nodes} nodes: {}", self.names(pv))
            })
        };
        lines.iter().enumerate().filter_map(entry).collect()
    }

    fn names(&self, points: &[Point]) -> String {
        let last = self.size - 1;
        let turned = |at: &Point| Point::new(last - at.row, last - at.column);
        let name = |at: &Point| if self.is_yixin { turned(at) } else { *at }.to_string();
        points.iter().take(MOST_MOVES_SHOWN).map(name).collect::<Vec<_>>().join(" ")
    }
}

fn say(messages: &[String], voice: &mut Voice) {
    voice.say(messages.iter().map(|message| format!("MESSAGE {message}\n")).collect::<String>());
}
