//! The commands that search for moves.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use gomoku_engine::{Aim, Engine, Game, Goal, Limits, Move, MultiPv, Point, Score, SearchResult};

use super::commentary::Commentary;
use super::position::Refusal;
use super::session::{Command, Response, Session};
use super::voice::Voice;
use crate::wire::numbers;

/// Another engine's move is overdue with one part in this many of the turn left. That engine keeps
/// back twice as much, and time for the wire.
const OVERDUE_SHARE: u32 = 40;
/// The wire may take this long to repeat a damaged packet, however short the turn.
const LEAST_PATIENCE: Duration = Duration::from_millis(300);

/// What a search is given.
pub struct Supplies<'a, 'b> {
    pub engine: &'a mut Engine,
    pub game: &'a Game,
    pub limits: Limits,
    pub stop: &'a AtomicBool,
    pub voice: &'a mut Voice<'b>,
}

impl<'b> Session<'b> {
    pub(super) fn analysis_command(word: &str) -> Option<Command<'b>> {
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

    /// Takes the lead's answer, if there still is a lead, and plays its stones as our own. It has
    /// lines until `is_last` says so.
    pub(super) fn follow_lead(&mut self, mut is_last: impl FnMut(&str) -> bool) -> bool {
        let patience = self.info.patience().map(|time| {
            (time - time / OVERDUE_SHARE).saturating_sub(self.brain.latency).max(LEAST_PATIENCE)
        });
        let due = patience.and_then(|patience| self.asked.checked_add(patience));
        while let Some(line) = self.voice.lead.take(due) {
            match line.strip_prefix("MESSAGE ") {
                Some(message) => self.follow_opening(message),
                // `SWAP` and a refusal name no stones.
                None => drop(line.split(' ').try_for_each(|word| self.play(word).map(drop))),
            }
            if line.starts_with("ERROR") || is_last(&line) {
                self.info.spend(self.asked.elapsed());
                return true;
            }
        }
        false
    }

    pub(super) fn make_move(&mut self) -> Response {
        if self.follow_lead(|_| true) {
            return Ok(None);
        }
        let (cap, latency, game) = (self.brain.cap, self.brain.latency, self.game()?);
        let usual = self.info.usual(self.info.limits(cap, latency), latency);
        if !self.blocks.excluded(&game).is_empty() {
            return self.choose_among(Aim::Best(1), usual.time);
        }
        let mut commentary = self.commentary(&game);
        let thought = self.decide(|Supplies { engine, game, limits, stop, voice }| {
            let progress =
                &mut |it: &SearchResult| commentary.follow(std::slice::from_ref(it), voice);
            engine.think(game, Goal::TimedMove(usual), limits, stop, progress)
        })?;
        let thought = thought.ok_or("the game is over")?;
        commentary.conclude(std::slice::from_ref(&thought), &mut self.voice);
        self.play_move(Move::At(thought.best)).map(Some)
    }

    /// Yixin-Board plays the first line's move, as it does any other answer.
    fn analyse(&mut self, aim: Result<Aim, Refusal>) -> Response {
        if self.follow_lead(|_| true) { Ok(None) } else { self.choose_among(aim?, None) }
    }

    fn choose_among(&mut self, aim: Aim, time: Option<Duration>) -> Response {
        let game = self.game()?;
        let (excluded, mut commentary) = (self.blocks.excluded(&game), self.commentary(&game));
        let lines = self.decide(|Supplies { engine, game, limits, stop, voice }| {
            let limits =
                Limits { time: limits.time.map(|most| most.min(time.unwrap_or(most))), ..limits };
            let mut ask = |excluded, voice: &mut Voice| {
                let progress = &mut |lines: &[SearchResult]| commentary.follow(lines, voice);
                engine.analyse(game, &MultiPv { aim, excluded }, limits, stop, progress)
            };
            let lines = ask(excluded, voice);
            if !lines.is_empty() {
                return lines;
            }
            // The manager waits for a move, whatever else it is told.
            voice.say("MESSAGE every move is blocked, so none counts as blocked");
            ask(Vec::new(), voice)
        })?;
        commentary.conclude(&lines, &mut self.voice);
        let point = lines.first().map(|line| line.best).or(game.board().empty_points().next());
        self.play_move(Move::At(point.ok_or("the game is over")?)).map(Some)
    }

    /// Two moves, each on a line of its own, as Yixin-Board reads no more than one from a line.
    fn balance_with_two(&mut self, score: &str) -> Response {
        let mut lines = 0..;
        if self.follow_lead(|_| lines.next() == Some(1)) {
            return Ok(None);
        }
        let target = target(score)?;
        let pair: Option<[Point; 2]> =
            self.decide(|Supplies { engine, game, limits, stop, .. }| {
                engine.balancing_pair(game, target, limits, stop)
            })?;
        let [first, second] = pair.ok_or("there is no room for two moves")?.map(Move::At);
        Ok(Some([self.play_move(first)?, self.play_move(second)?].join("\n")))
    }

    fn commentary(&self, game: &Game) -> Commentary {
        Commentary::new(game.rules().size(), self.is_yixin, self.info.shows_detail())
    }

    /// Runs `search` on the position, within what is left of the limits after waiting and setting up.
    pub(super) fn decide<T>(
        &mut self,
        search: impl FnOnce(Supplies<'_, 'b>) -> T,
    ) -> Result<T, Refusal> {
        let game = &self.game()?;
        let mut limits = self.info.limits(self.brain.cap, self.brain.latency);
        self.prepare(game.rules(), self.info.patience().and(limits.time));
        limits.time = limits.time.map(|time| self.info.left_of(time, self.asked.elapsed()));
        let (engine, stop, voice) = (&mut self.brain.engine, self.stop, &mut self.voice);
        let decision = search(Supplies { engine, game, limits, stop, voice });
        self.info.spend(self.asked.elapsed());
        let fault = self.brain.engine.take_fault().map(|why| format!("{why}; the model took over"));
        for remark in [self.info.complaint.take(), fault].into_iter().flatten() {
            self.voice.say(format!("MESSAGE {remark}"));
        }
        Ok(decision)
    }
}

/// The number after `YXNBEST`.
fn line_count(text: &str) -> Result<usize, Refusal> {
    let count = numbers(text).and_then(|[count]| usize::try_from(count).ok());
    count.filter(|&count| count > 0).ok_or_else(|| "expected a number of lines".into())
}

/// The score after `YXBALANCEONE` or `YXBALANCETWO`, if there is one.
fn target(text: &str) -> Result<Score, Refusal> {
    let [score] = if text.is_empty() { [0] } else { numbers(text).ok_or("expected a score")? };
    let limit = i64::from(Score::EVALUATION_LIMIT.0);
    Ok(Score(score.clamp(-limit, limit) as i32))
}
