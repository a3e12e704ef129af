//! What the player has chosen, remembered between runs.

use std::{fmt, str::FromStr, time::Duration};

use gomoku_engine::{Level, Procedure, Rules, Style};
use serde::{Deserialize, Serialize};

use crate::PlayerId;

/// Who plays a game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Opponent {
    /// A person against the computer.
    #[default]
    Computer,
    /// A person against the computer with the weights that they trained.
    Trained,
    /// Two people.
    Friend,
    /// The computer against itself.
    Watch,
}

/// The colour that a person takes against the computer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Side {
    #[default]
    Black,
    White,
    Random,
}

/// The colours of the board and the panel.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Theme {
    #[default]
    Green,
    Wood,
    Contrast,
}

impl Theme {
    /// Every theme.
    pub const ALL: [Self; 3] = [Self::Green, Self::Wood, Self::Contrast];
}

/// A Fischer clock: each player starts with `minutes` and gains `increment` seconds a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the type's summary covers both")]
pub struct TimeControl {
    pub minutes: u8,
    pub increment: u8,
}

impl TimeControl {
    /// The time that a player has had in all after making `moves`.
    pub fn allowance(self, moves: usize) -> Duration {
        Duration::from_secs(u64::from(self.minutes) * 60 + u64::from(self.increment) * moves as u64)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.minutes, self.increment)
    }
}

impl FromStr for TimeControl {
    type Err = &'static str;

    /// `5`, or `5+3` with an increment.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (minutes, increment) = text.split_once('+').unwrap_or((text, "0"));
        match (minutes.trim().parse(), increment.trim().parse()) {
            (Ok(minutes @ 1..), Ok(increment)) => Ok(Self { minutes, increment }),
            _ => Err("expected 1 to 255 minutes, and perhaps + and up to 255 seconds a move"),
        }
    }
}

/// Everything on the set-up and options screens.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    /// Who plays.
    pub opponent: Opponent,
    /// The computer's strength against a person.
    pub level: Level,
    /// Its strength against itself, if that has been chosen.
    pub watch_level: Option<Level>,
    /// The computer's playing style.
    pub style: Style,
    /// The person's colour against the computer; in an opening procedure, black begins.
    pub side: Side,
    /// The rule, size and win length.
    pub rules: Rules,
    /// The procedure that games start with, if it fits the board.
    pub opening: Option<Procedure>,
    /// Whether games have no hints, take-backs, coach or analysis.
    pub serious: bool,
    /// The clock, if games are timed.
    pub clock: Option<TimeControl>,
    /// The minutes on the other player's clock, if they differ.
    pub their_minutes: Option<u8>,
    /// Stones that the player starts with, or the other player if it is negative.
    pub head_start: i8,
    /// The second of two people, if they are one of the players.
    pub friend: Option<PlayerId>,
    /// The colours.
    pub theme: Theme,
    /// Whether stones show their move number.
    pub numbers: bool,
    /// Whether the evaluation bar shows.
    pub evaluation: bool,
    /// Whether the coach names threats and offers moves.
    pub coach: bool,
    /// Whether a stone takes a second press.
    pub confirm: bool,
    /// Whether pads rumble.
    pub rumble: bool,
    /// Whether sounds play.
    pub sound: bool,
    /// How far the stick moves before it counts, in percent of full travel.
    pub dead_zone: u8,
    /// Whether the computer searches on the FPGA, if there is one.
    pub fabric: bool,
    /// Whether an abandoned console returns to the title screen, which then offers no way out.
    pub demo: bool,
}

impl Settings {
    /// The dead zones on offer, in percent.
    pub(crate) const DEAD_ZONES: [u8; 7] = [15, 25, 35, 45, 55, 65, 75];

    /// The most stones of a head start.
    pub const MAX_HEAD_START: i8 = 4;

    /// The opening that a new game will have. A head start takes its place.
    pub(crate) fn procedure(&self) -> Option<Procedure> {
        self.opening.filter(|_| Procedure::fits(self.rules) && self.head_start == 0)
    }

    /// The computer's strength in the next game.
    pub(crate) fn computer_level(&self) -> Level {
        self.watch_level.filter(|_| self.opponent == Opponent::Watch).unwrap_or(self.level)
    }

    /// These settings, with each value in which `after` differs from `before`.
    pub(crate) fn with_changes(&self, before: &Self, after: &Self) -> Self {
        fn merge<T: PartialEq>([own, before, after]: [T; 3]) -> T {
            if before == after { own } else { after }
        }
        let all = [self, before, after];
        let rules = all.map(|it| it.rules);
        let (size, win) = (merge(rules.map(Rules::size)), merge(rules.map(Rules::win)));
        let rules = Rules::new(merge(rules.map(Rules::rule)), size, win).unwrap_or(after.rules);
        let minutes = merge(all.map(|it| it.clock.map(|clock| clock.minutes)));
        let increment = merge(all.map(|it| it.clock.map_or(0, |clock| clock.increment)));
        let clock = minutes.map(|minutes| TimeControl { minutes, increment });
        macro_rules! merged {
            ($($field:ident)*) => { Self { rules, clock, $($field: merge(all.map(|it| it.$field))),* } };
        }
        merged!(
            opponent level watch_level style side opening serious their_minutes head_start friend
            theme numbers evaluation coach confirm rumble sound dead_zone fabric demo
        )
    }

    /// The other player's clock, if it differs.
    pub fn second_clock(&self) -> Option<TimeControl> {
        Some(TimeControl { minutes: self.their_minutes?, ..self.clock? })
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            opponent: Opponent::default(),
            level: Level::Two,
            watch_level: None,
            style: Style::default(),
            side: Side::default(),
            rules: Rules::default(),
            opening: None,
            serious: false,
            clock: None,
            their_minutes: None,
            head_start: 0,
            friend: None,
            theme: Theme::default(),
            numbers: false,
            evaluation: false,
            coach: false,
            confirm: false,
            rumble: true,
            sound: true,
            dead_zone: 35,
            fabric: true,
            demo: false,
        }
    }
}
