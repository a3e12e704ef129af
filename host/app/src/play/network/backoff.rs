//! The wait after a handshake in which somebody may have tested a guess at the code.

use std::time::{Duration, Instant};

/// The first wait. Each is twice the last, up to the longest.
const FIRST_DELAY: Duration = Duration::from_millis(250);
const MAX_DELAY: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, Default)]
pub struct Backoff {
    delay: Duration,
    since: Option<Instant>,
}

impl Backoff {
    /// Counts a guess.
    pub fn lengthen(&mut self) {
        (self.delay, self.since) =
            ((2 * self.delay).clamp(FIRST_DELAY, MAX_DELAY), Some(Instant::now()));
    }

    /// The time until the next guess is allowed.
    pub fn wait(&self) -> Duration {
        self.since.map_or(Duration::ZERO, |since| self.delay.saturating_sub(since.elapsed()))
    }
}
