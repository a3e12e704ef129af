//! A Gomocup engine as a player: the manager's side of the protocol.

use std::{
    sync::mpsc::RecvTimeoutError,
    time::{Duration, Instant},
};

use anyhow::Context;
use gomoku_engine::{Game, Limits, Point, Rules};
use gomoku_protocol::wire::{UNLIMITED_MS, coordinates, numbers, rule_number, split_word};

use crate::{Fault, FaultKind, Player, Reply, process::Process};

/// Gomocup's memory limit.
const MAX_MEMORY_BYTES: u32 = 350 << 20;
/// Engines load their networks and build their tables before they answer `START`.
const START_TIMEOUT: Duration = Duration::from_secs(30);

/// How often, and how many times, an engine is asked whether it listens again after a move.
const PING_INTERVAL: Duration = Duration::from_millis(20);
const PINGS: usize = 50;

/// An engine in a process of its own.
pub struct External {
    process: Process,
    /// The `INFO` lines that hold for every game.
    info: String,
    /// Whether the engine has moved in this game, and so lacks only its opponent's last move.
    knows_game: bool,
    /// Cleared for an engine that turns out to ignore `ABOUT`.
    answers_ping: bool,
}

impl External {
    /// Runs `command`, a program and its arguments. Without a time in `limits` the engine is told
    /// that it has `timeout`.
    ///
    /// # Errors
    /// If the program cannot be run.
    pub fn spawn(
        command: &[String],
        limits: Limits,
        timeout: Duration,
        threads: Option<u16>,
    ) -> anyhow::Result<Self> {
        let (program, arguments) = command.split_first().context("the command is empty")?;
        let process =
            Process::spawn(program, arguments).with_context(|| format!("cannot run {program}"))?;
        let turn_ms = limits.time.unwrap_or(timeout).as_millis();
        let mut info = vec![
            format!("INFO timeout_turn {turn_ms}"),
            "INFO timeout_match 0".to_owned(),
            format!("INFO max_memory {MAX_MEMORY_BYTES}"),
        ];
        info.extend(limits.depth.map(|depth| format!("INFO max_depth {depth}")));
        info.extend(limits.nodes.map(|nodes| format!("INFO max_node {nodes}")));
        info.extend(threads.map(|threads| format!("INFO thread_num {threads}")));
        Ok(Self { process, info: info.join("\n"), knows_game: false, answers_ping: true })
    }

    /// Reads until `answer` accepts a line, and says when that came.
    fn wait_for<T>(
        &self,
        what: &str,
        timeout: Duration,
        answer: impl Fn(&str) -> Option<T>,
    ) -> Result<(Instant, T), Fault> {
        let deadline = Instant::now() + timeout;
        let mut complaint = String::new();
        loop {
            match self.process.receive(deadline) {
                Ok((at, line)) => match answer(&line) {
                    Some(value) => return Ok((at, value)),
                    None if is_refusal(&line) => complaint = format!(", after {line:?}"),
                    None => {}
                },
                Err(RecvTimeoutError::Timeout) => {
                    let ms = timeout.as_millis();
                    return Err(FaultKind::Time.fault(format!("no {what} in {ms} ms{complaint}")));
                }
                Err(RecvTimeoutError::Disconnected) => {
                    let detail = format!("the program ended before its {what}{complaint}");
                    return Err(FaultKind::Crash.fault(detail));
                }
            }
        }
    }

    /// Some engines, Rapfi among them, drop input that comes the instant they have moved. One that
    /// has answered `ABOUT` is listening again. No clock runs meanwhile.
    fn wait_until_listening(&mut self) {
        let is_answer = |line: &str| !matches!(split_word(line).0.as_str(), "MESSAGE" | "DEBUG");
        let answers = |_| {
            self.process.send("ABOUT");
            self.wait_for("answer", PING_INTERVAL, |line| is_answer(line).then_some(())).is_ok()
        };
        self.answers_ping = self.answers_ping && (0..PINGS).any(answers);
    }

    /// Some engines do not clear their board on `BOARD`, so it is sent only once a game.
    fn request(&self, game: &Game) -> String {
        let size = game.rules().size();
        match game.stones().next_back() {
            None => "BEGIN".to_owned(),
            Some((last, _)) if self.knows_game => format!("TURN {}", coordinates(last, size)),
            Some(_) => {
                let stones = game.stones().map(|(point, stone)| {
                    let owner = if stone == game.to_move() { 1 } else { 2 };
                    format!("{},{owner}\n", coordinates(point, size))
                });
                format!("BOARD\n{}DONE", stones.collect::<String>())
            }
        }
    }
}

fn is_refusal(line: &str) -> bool {
    matches!(split_word(line).0.as_str(), "ERROR" | "UNKNOWN")
}

impl Player for External {
    fn begin(&mut self, rules: Rules, _seed: u64) -> Result<(), Fault> {
        self.knows_game = false;
        // Before START, so that sizing its tables is not charged to the first move; and after it,
        // for engines that forget their settings there.
        let info = format!("{}\nINFO rule {}", self.info, rule_number(rules.rule()));
        self.process.send(&format!("{info}\nSTART {}", rules.size()));
        let (_, answer) = self.wait_for("answer to START", START_TIMEOUT, |line| {
            matches!(split_word(line).0.as_str(), "OK" | "ERROR").then(|| line.to_owned())
        })?;
        if is_refusal(&answer) {
            return Err(FaultKind::Crash.fault(format!("it refuses {rules}: {answer:?}")));
        }
        self.process.send(&info);
        Ok(())
    }

    fn reply(&mut self, game: &Game, timeout: Duration) -> Result<Reply, Fault> {
        let start = Instant::now();
        self.process.send(&format!("INFO time_left {UNLIMITED_MS}\n{}", self.request(game)));
        self.knows_game = true;
        let (at, [x, y]) = self.wait_for("move", timeout, |line| {
            let (word, point) = split_word(line);
            if word == "SUGGEST" {
                self.process.send(&format!("PLAY {point}"));
            }
            numbers(line)
        })?;
        let point = Point::from_top(x, y, game.rules().size())
            .ok_or_else(|| FaultKind::Illegal.fault(format!("{x},{y} is off the board")))?;
        self.wait_until_listening();
        Ok(Reply { point, time: at.saturating_duration_since(start), nodes: None })
    }
}

impl Drop for External {
    fn drop(&mut self) {
        self.process.send("END");
    }
}
