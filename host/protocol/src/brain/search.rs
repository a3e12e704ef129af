//! The commands that search for moves.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gomoku_engine::{Aim, Engine, Game, Goal, Limits, Move, MultiPv, Point, Score, SearchResult};

use super::board_state::CommandError;
use super::reporter::SearchReporter;
use super::session::{BrainSession, Handler, Response};
use super::writer::ReplyWriter;
use crate::wire::numbers;

/// The primary is late when only 1/40 of the turn is left. It keeps back twice that itself, plus
/// the link's latency.
const TIMEOUT_MARGIN_DIVISOR: u32 = 40;
/// The link may need this long to resend a damaged packet, however short the turn.
const MIN_PRIMARY_TIMEOUT: Duration = Duration::from_millis(300);

/// What a search needs from the session.
pub struct SearchContext<'a, 'b> {
    pub engine: &'a mut Engine,
    pub game: &'a Game,
    pub limits: Limits,
    pub stop: &'a AtomicBool,
    pub writer: &'a mut ReplyWriter<'b>,
}

impl<'b> BrainSession<'b> {
    pub(super) fn analysis_handler(word: &str) -> Option<Handler<'b>> {
        Some(match word {
            "YXNBEST" => |session, rest| session.analyse(line_count(rest).map(Aim::Best)),
            "YXSEARCHDEFEND" => |session, _| session.analyse(Ok(Aim::Defences)),
            "YXBALANCEONE" => {
                |session, rest| session.analyse(target(rest).map(|it| Aim::Nearest(it, 1)))
            }
            "YXBALANCETWO" => Self::balance_with_two,
            _ => return None,
        })
    }

    /// Waits for the primary's reply, up to the line for which `is_last` holds, and plays its
    /// stones. Returns false if there is no primary, so that this engine must answer.
    pub(super) fn follow_primary(&mut self, mut is_last: impl FnMut(&str) -> bool) -> bool {
        let timeout = self.info.move_timeout().map(|time| {
            (time - time / TIMEOUT_MARGIN_DIVISOR)
                .saturating_sub(self.brain.latency)
                .max(MIN_PRIMARY_TIMEOUT)
        });
        let due = timeout.and_then(|timeout| self.received_at.checked_add(timeout));
        while let Some(line) = self.writer.primary.take(due) {
            match line.strip_prefix("MESSAGE ") {
                Some(message) => self.follow_opening(message),
                // `SWAP` and an error name no stones.
                None => drop(line.split(' ').try_for_each(|word| self.play(word).map(drop))),
            }
            if line.starts_with("ERROR") || is_last(&line) {
                self.info.spend(self.received_at.elapsed());
                return true;
            }
        }
        false
    }

    pub(super) fn make_move(&mut self) -> Response {
        if self.follow_primary(|_| true) {
            return Ok(None);
        }
        let (cap, latency, game) = (self.brain.cap, self.brain.latency, self.game()?);
        let soft_limit = self.info.soft_limit(self.info.limits(cap, latency), latency);
        if !self.blocked_points.excluded(&game).is_empty() {
            return self.play_first_line(Aim::Best(1), soft_limit.time);
        }
        let mut reporter = self.reporter(&game);
        let result = self.run_search(|SearchContext { engine, game, limits, stop, writer }| {
            let progress =
                &mut |it: &SearchResult| reporter.report_progress(std::slice::from_ref(it), writer);
            engine.think(game, Goal::TimedMove(soft_limit), limits, stop, progress)
        })?;
        let result = result.ok_or("the game is over")?;
        reporter.report_final(std::slice::from_ref(&result), &mut self.writer);
        self.play_move(Move::At(result.best)).map(Some)
    }

    /// Yixin-Board plays the first line's move, as it does any other answer.
    fn analyse(&mut self, aim: Result<Aim, CommandError>) -> Response {
        if self.follow_primary(|_| true) { Ok(None) } else { self.play_first_line(aim?, None) }
    }

    fn play_first_line(&mut self, aim: Aim, time: Option<Duration>) -> Response {
        let game = self.game()?;
        let (excluded, mut reporter) = (self.blocked_points.excluded(&game), self.reporter(&game));
        let lines = self.run_search(|SearchContext { engine, game, limits, stop, writer }| {
            let limits =
                Limits { time: limits.time.map(|most| most.min(time.unwrap_or(most))), ..limits };
            let mut ask = |excluded, writer: &mut ReplyWriter| {
                let progress =
                    &mut |lines: &[SearchResult]| reporter.report_progress(lines, writer);
                engine.analyse(game, &MultiPv { aim, excluded }, limits, stop, progress)
            };
            let lines = ask(excluded, writer);
            if !lines.is_empty() {
                return lines;
            }
            // The manager waits for a move, whatever else it is told.
            writer.send("MESSAGE every move is blocked, so none counts as blocked");
            ask(Vec::new(), writer)
        })?;
        reporter.report_final(&lines, &mut self.writer);
        let point = lines.first().map(|line| line.best).or(game.board().empty_points().next());
        self.play_move(Move::At(point.ok_or("the game is over")?)).map(Some)
    }

    /// Two moves, each on a line of its own, as Yixin-Board reads no more than one from a line.
    fn balance_with_two(&mut self, score: &str) -> Response {
        let mut lines = 0..;
        if self.follow_primary(|_| lines.next() == Some(1)) {
            return Ok(None);
        }
        let target = target(score)?;
        let pair: Option<[Point; 2]> =
            self.run_search(|SearchContext { engine, game, limits, stop, .. }| {
                engine.balancing_pair(game, target, limits, stop)
            })?;
        let [first, second] = pair.ok_or("there is no room for two moves")?.map(Move::At);
        Ok(Some([self.play_move(first)?, self.play_move(second)?].join("\n")))
    }

    fn reporter(&self, game: &Game) -> SearchReporter {
        SearchReporter::new(game.rules().size(), self.is_yixin, self.info.shows_detail())
    }

    /// Runs `search` on the position, within what is left of the limits after waiting and setting up.
    pub(super) fn run_search<T>(
        &mut self,
        search: impl FnOnce(SearchContext<'_, 'b>) -> T,
    ) -> Result<T, CommandError> {
        let game = &self.game()?;
        let mut limits = self.info.limits(self.brain.cap, self.brain.latency);
        self.has_searched = true;
        self.prepare(game.rules(), self.info.move_timeout().and(limits.time));
        limits.time =
            limits.time.map(|time| self.info.remaining_time(time, self.received_at.elapsed()));
        let (engine, stop, writer) = (&mut self.brain.engine, self.stop, &mut self.writer);
        let result = search(SearchContext { engine, game, limits, stop, writer });
        self.info.spend(self.received_at.elapsed());
        let fault = self.brain.engine.take_fault().map(|why| format!("{why}; the model took over"));
        for message in [self.info.parse_error.take(), fault].into_iter().flatten() {
            self.writer.send(format!("MESSAGE {message}"));
        }
        Ok(result)
    }
}

/// The number after `YXNBEST`.
fn line_count(text: &str) -> Result<usize, CommandError> {
    let count = numbers(text).and_then(|[count]| usize::try_from(count).ok());
    count.filter(|&count| count > 0).ok_or_else(|| "expected a number of lines".into())
}

/// The score after `YXBALANCEONE` or `YXBALANCETWO`, if there is one.
fn target(text: &str) -> Result<Score, CommandError> {
    let [score] = if text.is_empty() { [0] } else { numbers(text).ok_or("expected a score")? };
    let limit = i64::from(Score::EVALUATION_LIMIT.0);
    Ok(Score(score.clamp(-limit, limit) as i32))
}
