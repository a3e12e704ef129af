//! The `MESSAGE` lines that report a search to the manager.
//!
//! Yixin-Board sends a point as row and column where the protocol has `x,y`. The game is the same
//! when transposed, so only the point names in messages are converted.

use gomoku_engine::{Point, Score, SearchResult};

use super::writer::ReplyWriter;
use crate::wire::coordinates;

/// So that a message fits a packet of the serial link.
const MAX_MOVES_SHOWN: usize = 60;
/// The limit while an analysis runs. The final report shows every line.
const MAX_LINES_SHOWN: usize = 16;
/// Iterations with fewer nodes would only flood the log and the serial link.
const MIN_NODES_SHOWN: u64 = 50_000;

/// Reports one search.
pub struct SearchReporter {
    size: u8,
    is_yixin: bool,
    is_live: bool,
    /// The moves already reported as losing.
    losing_moves: Vec<Point>,
    /// The depth that was last logged.
    logged_depth: u32,
}

impl SearchReporter {
    pub fn new(size: u8, is_yixin: bool, is_live: bool) -> Self {
        Self { size, is_yixin, is_live, losing_moves: Vec::new(), logged_depth: 0 }
    }

    /// Reports the lines so far, if `INFO show_detail` is on.
    pub fn report_progress(&mut self, lines: &[SearchResult], writer: &mut ReplyWriter) {
        if self.is_live && lines.first().is_some_and(|first| first.nodes >= MIN_NODES_SHOWN) {
            let mut messages = self.realtime_messages(lines);
            let depth = lines.iter().map(|line| line.depth).min().unwrap_or(0);
            if std::mem::replace(&mut self.logged_depth, depth) != depth {
                messages.extend(self.log_messages(&lines[..lines.len().min(MAX_LINES_SHOWN)]));
            }
            send_messages(&messages, writer);
        }
    }

    pub fn report_final(&mut self, lines: &[SearchResult], writer: &mut ReplyWriter) {
        let marks = if self.is_live { self.realtime_messages(lines) } else { Vec::new() };
        send_messages(&[marks, self.log_messages(lines)].concat(), writer);
    }

    /// The `REALTIME` messages, which Yixin-Board draws as marks on its board.
    fn realtime_messages(&mut self, lines: &[SearchResult]) -> Vec<String> {
        let Some(first) = lines.first() else { return Vec::new() };
        let mark = |kind, point| format!("REALTIME {kind} {}", coordinates(point, self.size));
        let mut marks = vec!["REALTIME REFRESH".to_owned()];
        for line in lines.iter().filter(|line| !line.score.is_loss()).take(MAX_LINES_SHOWN).skip(1)
        {
            marks.extend([mark("POS", line.best), mark("DONE", line.best)]);
        }
        for line in lines.iter().filter(|line| line.score.is_loss()) {
            if !self.losing_moves.contains(&line.best) {
                self.losing_moves.push(line.best);
                marks.push(mark("LOSE", line.best));
            }
        }
        let Score(value) = first.score;
        let line = format!("REALTIME PV {}", self.names(&first.pv));
        marks.extend([mark("BEST", first.best), format!("REALTIME VAL {value}"), line]);
        marks
    }

    /// One message for each line. A line that loses within four plies is left out, unless it is the
    /// best.
    fn log_messages(&self, lines: &[SearchResult]) -> Vec<String> {
        let is_quick_loss = |line: &SearchResult| line.score <= -Score::win_at(4);
        let entry = |(rank, line @ SearchResult { depth, score, nodes, pv, .. }): (
            usize,
            &SearchResult,
        )| {
            let number = if lines.len() > 1 { format!("({}) ", rank + 1) } else { String::new() };
            (rank == 0 || !is_quick_loss(line)).then(|| {
                format!("{number}depth {depth}, {score}, {nodes} nodes: {}", self.names(pv))
            })
        };
        lines.iter().enumerate().filter_map(entry).collect()
    }

    fn names(&self, points: &[Point]) -> String {
        let last = self.size - 1;
        let transposed = |at: &Point| Point::new(last - at.row, last - at.column);
        let name = |at: &Point| if self.is_yixin { transposed(at) } else { *at }.to_string();
        points.iter().take(MAX_MOVES_SHOWN).map(name).collect::<Vec<_>>().join(" ")
    }
}

fn send_messages(messages: &[String], writer: &mut ReplyWriter) {
    writer.send(messages.iter().map(|message| format!("MESSAGE {message}\n")).collect::<String>());
}
