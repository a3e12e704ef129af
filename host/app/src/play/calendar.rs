//! The date that a game is given.

use std::time::{SystemTime, UNIX_EPOCH};

/// A PC's clock is believed however it was set. The board's has no battery, and Linux starts it at
/// the system's build date or its last shut-down, so it is believed only once it is synchronised.
pub struct Calendar {
    is_trusted: bool,
}

impl Calendar {
    pub fn new(on_board: bool) -> Self {
        Self { is_trusted: !on_board }
    }

    /// The date of `now` in UTC. A clock that has lost its time server stays good for that.
    pub fn date(&mut self, now: SystemTime, is_synchronised: fn() -> bool) -> Option<String> {
        self.is_trusted = self.is_trusted || is_synchronised();
        let now = humantime::format_rfc3339(now.max(UNIX_EPOCH)).to_string();
        now.get(..10).filter(|&date| self.is_trusted && date > "2020").map(str::to_owned)
    }
}

#[test]
fn the_board_has_a_date_once_synchronised_and_a_pc_whenever_its_clock_is_set() {
    let (now, date) = (humantime::parse_rfc3339("2024-04-25T23:59:59Z").unwrap(), "2024-04-25");
    let (mut board, mut pc) = (Calendar::new(true), Calendar::new(false));
    assert_eq!(board.date(now, || false), None);
    assert_eq!(board.date(now, || true).unwrap(), date);
    assert_eq!(board.date(now, || false).unwrap(), date);
    assert_eq!(pc.date(now, || false).unwrap(), date);
    assert_eq!(pc.date(UNIX_EPOCH, || false), None);
}
