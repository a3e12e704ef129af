//! What `INFO` lines have said, and the limits and settings that follow from it.

use std::time::Duration;

use gomoku_engine::{Limits, Settings};

use crate::wire::split_word;

/// The time for a move that has no limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// The soft time limit is the game's remaining time divided by this.
const SOFT_LIMIT_DIVISOR: u32 = 12;
/// The hard time limit is the game's remaining time divided by this.
const HARD_LIMIT_DIVISOR: u32 = 5;
/// A search this long fills the default transposition table, and has time to set up a larger one.
const LONG_TURN_MS: i64 = 2000;
const LONG_TURN_HASH_BYTES: u64 = 128 << 20;
/// The board has 1 GB in all.
pub const MAX_HASH_BYTES: u64 = if usize::BITS > 32 { 2 << 30 } else { 256 << 20 };

/// The manager's values as sent. Times are in milliseconds.
#[derive(Default)]
pub struct Info {
    pub rule: Option<i64>,
    timeout_turn: Option<i64>,
    timeout_match: Option<i64>,
    time_left: Option<i64>,
    time_increment: Option<i64>,
    show_detail: Option<i64>,
    max_memory: Option<i64>,
    max_depth: Option<i64>,
    max_node: Option<i64>,
    hash_size: Option<i64>,
    thread_num: Option<i64>,
    /// `INFO` has no reply, so a bad value is mentioned with the next move.
    pub parse_error: Option<String>,
}

impl Info {
    /// Takes what follows `INFO`. Unknown keys are ignored, as the protocol asks.
    pub fn set(&mut self, key_and_value: &str) {
        let (key, value) = split_word(key_and_value);
        let key = key.to_ascii_lowercase();
        let field = match key.as_str() {
            "rule" => &mut self.rule,
            "timeout_turn" => &mut self.timeout_turn,
            "timeout_match" => &mut self.timeout_match,
            "time_left" => &mut self.time_left,
            "time_increment" => &mut self.time_increment,
            "show_detail" => &mut self.show_detail,
            "max_memory" => &mut self.max_memory,
            "max_depth" => &mut self.max_depth,
            "max_node" => &mut self.max_node,
            "hash_size" => &mut self.hash_size,
            "thread_num" => &mut self.thread_num,
            _ => return,
        };
        match value.parse::<i128>() {
            Ok(number) => *field = Some(number.clamp(i64::MIN.into(), i64::MAX.into()) as i64),
            Err(_) => {
                self.parse_error = Some(format!("INFO {key} is not a number and was ignored"))
            }
        }
    }

    /// Whether the manager wants to follow a search as it goes.
    pub fn shows_detail(&self) -> bool {
        positive(self.show_detail).is_some()
    }

    /// Resets the game clock.
    pub fn new_game(&mut self) {
        self.time_left = None;
    }

    /// Takes `time` off the game clock, for a manager that does not send `time_left`.
    pub fn spend(&mut self, time: Duration) {
        let ms = i64::try_from(time.as_micros().div_ceil(1000)).unwrap_or(i64::MAX);
        self.time_left = self.game_ms().map(|left| left.saturating_sub(ms));
    }

    fn game_ms(&self) -> Option<i64> {
        if self.timeout_match == Some(0) { None } else { self.time_left.or(self.timeout_match) }
    }

    /// The time after which the manager counts a move as late, if there is one.
    pub fn move_timeout(&self) -> Option<Duration> {
        let game_ms = self.game_ms().and_then(|ms| positive(Some(ms)));
        min_present([positive(self.timeout_turn), game_ms]).map(Duration::from_millis)
    }

    /// What is left of a move's `time` after `used` went on setting up or on waiting for a board
    /// that then failed. If nothing is left, a little of the safety margin is spent, so that there
    /// is still a search.
    pub fn remaining_time(&self, time: Duration, used: Duration) -> Duration {
        let margin = self.move_timeout().unwrap_or_default().saturating_sub(used) / 4;
        time.saturating_sub(used).max(margin.min(time / 50))
    }

    /// The hard limits: the tightest of the manager's and `cap`. `latency` is taken off the
    /// manager's times, and 5% more for a busy machine.
    pub fn limits(&self, cap: Limits, latency: Duration) -> Limits {
        let usable = |ms| usable(ms, latency);
        let game_share = self.game_ms().map(|ms| usable(ms) / HARD_LIMIT_DIVISOR);
        let depth = positive(self.max_depth).map(|depth| u32::try_from(depth).unwrap_or(u32::MAX));
        let mut limits = Limits {
            depth: min_present([depth, cap.depth]),
            nodes: min_present([positive(self.max_node), cap.nodes]),
            time: min_present([self.timeout_turn.map(usable), game_share, cap.time]),
        };
        if limits == Limits::default() {
            limits.time = Some(DEFAULT_TIME);
        }
        limits
    }

    /// The soft time limit, if the game clock makes it shorter than the hard `limits`. Otherwise
    /// there is none, since time saved could not be spent later.
    pub fn soft_limit(&self, limits: Limits, latency: Duration) -> Limits {
        let increment = Duration::from_millis(positive(self.time_increment).unwrap_or(0));
        let share = self
            .game_ms()
            .map(|ms| increment.saturating_add(usable(ms, latency) / SOFT_LIMIT_DIVISOR));
        Limits { time: share.filter(|&share| Some(share) < limits.time), ..Limits::default() }
    }

    /// The limit on the whole process, in bytes.
    pub fn max_memory(&self) -> Option<usize> {
        positive(self.max_memory).map(|bytes| usize::try_from(bytes).unwrap_or(usize::MAX))
    }

    /// Whether the manager has said anything of memory.
    pub fn names_memory(&self) -> bool {
        self.max_memory.or(self.hash_size).is_some()
    }

    /// The threads and the transposition table's bytes that are wanted, if there is room. `base` has
    /// the command line's.
    pub fn resources(&self, base: &Settings) -> (usize, usize) {
        let threads =
            positive(self.thread_num).map(|n| n.min(Settings::MAX_THREADS as u64) as usize);
        let wanted = match positive(self.hash_size) {
            Some(kilobytes) => kilobytes.saturating_mul(1024),
            None if self.timeout_turn >= Some(LONG_TURN_MS) => LONG_TURN_HASH_BYTES,
            None => base.hash_bytes as u64,
        };
        (threads.unwrap_or(base.threads).max(1), wanted.min(MAX_HASH_BYTES) as usize)
    }
}

fn usable(ms: i64, latency: Duration) -> Duration {
    let time = Duration::from_millis(ms.clamp(0, i32::MAX.into()).unsigned_abs());
    (time - time / 20).saturating_sub(latency).max(time / 4)
}

/// Managers say "no limit" with 0 or -1.
fn positive(value: Option<i64>) -> Option<u64> {
    value.filter(|&value| value > 0).map(i64::unsigned_abs)
}

fn min_present<T: Ord, const N: usize>(values: [Option<T>; N]) -> Option<T> {
    values.into_iter().flatten().min()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn info(lines: &str) -> Info {
        let mut info = Info::default();
        lines.split(';').for_each(|line| info.set(line.trim()));
        info
    }

    fn ms(info: &Info) -> Option<u128> {
        info.limits(Limits::default(), Duration::from_millis(5)).time.map(|time| time.as_millis())
    }

    #[test]
    fn a_move_fits_both_clocks() {
        for (lines, expected) in [
            ("folder /tmp", Some(1000)),
            ("timeout_turn 100", Some(90)),
            ("timeout_turn 0", Some(0)),
            ("timeout_turn 100; timeout_match 0; time_left 0", Some(90)),
            ("timeout_turn 100; time_left 2147483647", Some(90)),
            ("timeout_turn 30000; timeout_match 180000; time_left 1200", Some(227)),
            ("timeout_turn 30000; timeout_match 1200", Some(227)),
            ("timeout_turn 30000; timeout_match 1200; time_left -7", Some(0)),
            ("max_node 500; max_depth -1", None),
        ] {
            assert_eq!(ms(&info(lines)), expected, "{lines}");
        }
    }

    #[test]
    fn only_a_short_game_clock_gives_a_soft_limit() {
        let soft_limit = |lines| {
            let (info, latency) = (info(lines), Duration::from_millis(5));
            let limits = info.limits(Limits::default(), latency);
            info.soft_limit(limits, latency).time.map(|time| time.as_millis())
        };
        assert_eq!(soft_limit("timeout_turn 30000; timeout_match 1200"), Some(94));
        assert_eq!(soft_limit("timeout_turn 50; timeout_match 1200"), None);
        assert_eq!(soft_limit("timeout_turn 50"), None);
    }

    #[test]
    fn time_already_used_counts_against_the_move() {
        let (info, ms) = (info("timeout_turn 2000"), Duration::from_millis);
        let left = [0, 1700, 1960, 2500].map(|used| info.remaining_time(ms(1895), ms(used)));
        assert_eq!(left, [ms(1895), ms(195), ms(10), ms(0)]);
    }

    #[test]
    fn the_game_clock_runs_without_the_manager() {
        let mut info = info("timeout_match 5000");
        let at_first = ms(&info);
        info.spend(Duration::from_millis(3800));
        assert_eq!(ms(&info), Some(227));
        info.new_game();
        assert_eq!(ms(&info), at_first);
    }

    #[test]
    fn an_option_caps_the_managers_limits() {
        let cap = Limits { depth: Some(3), nodes: Some(900), time: Some(Duration::from_millis(7)) };
        let limits =
            info("timeout_turn 5000; max_depth 9; max_node 80").limits(cap, Duration::ZERO);
        assert_eq!(limits, Limits { nodes: Some(80), ..cap });
    }

    #[test]
    fn the_hash_table_has_the_size_asked_for() {
        let hash = |lines| info(lines).resources(&Settings::default()).1 as u64;
        assert_eq!(hash("hash_size 2048; max_memory 0"), 2 << 20);
        assert_eq!(hash("timeout_turn 30000"), 128 << 20);
        assert_eq!(hash("hash_size 99999999999999999999"), MAX_HASH_BYTES);
    }
}
