//! The rows of the set-up and options screens: what each shows, and how it changes.

use gomoku_engine::{Level, MAX_SIZE, Procedure, Rule, Rules, Style};

use crate::{
    Opponent, Profile, Settings, Side, Store, Theme, TimeControl,
    view::Row,
    words::{self, capital},
};

/// The values of a clock's two rows: each up to half an hour or half a minute, and then every fifth.
fn steps(most: u8) -> impl Iterator<Item = u8> {
    (0..30).chain((30..=most).step_by(5))
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Setting {
    Opponent,
    Level,
    Style,
    Side,
    Friend,
    HeadStart,
    TheirClock,
    Rule,
    Opening,
    Size,
    Win,
    Clock,
    Increment,
    Serious,
    Theme,
    Numbers,
    Evaluation,
    Coach,
    Confirm,
    Rumble,
    Sound,
    DeadZone,
    Fabric,
    Demo,
}

impl Setting {
    /// The rows that describe a game against `opponent`.
    pub fn of_game(opponent: Opponent) -> Vec<Self> {
        use Setting::*;
        let players: &[Self] = match opponent {
            crate::Opponent::Friend => &[Opponent, Friend],
            crate::Opponent::Watch => &[Opponent, Level, Style],
            _ => &[Opponent, Level, Style, Side],
        };
        [players, &Self::TERMS].concat()
    }

    /// The rows that describe a game, whoever plays it.
    pub const TERMS: [Self; 9] = {
        use Setting::*;
        [HeadStart, Rule, Opening, Size, Win, Clock, TheirClock, Increment, Serious]
    };

    /// The rows that may change in the middle of a game.
    pub fn options(has_fpga: bool) -> Vec<Self> {
        use Setting::*;
        let usual = [Theme, Numbers, Evaluation, Coach, Confirm, Rumble, Sound, DeadZone, Demo];
        usual.into_iter().chain(has_fpga.then_some(Fabric)).collect()
    }

    pub fn row(self, settings: &Settings, store: &Store) -> Row {
        let switch = |label, on| Row::setting(label, if on { "On" } else { "Off" });
        let rules = settings.rules;
        match self {
            Self::Opponent => {
                let names = ["Computer", "Your trainee", "A friend", "Just watch"];
                Row::setting("Opponent", names[settings.opponent as usize])
            }
            Self::Level => Row::setting("Level", words::level(settings.computer_level())),
            Self::Friend => {
                let friend = friends(store).find(|it| Some(it.id) == settings.friend);
                Row::setting("Second player", friend.map_or("A guest", Profile::label))
            }
            Self::HeadStart => Row::setting(
                "Head start",
                match settings.head_start {
                    stones @ 1.. if Procedure::fits(rules) => format!("{stones} for you"),
                    stones @ ..=-1 if Procedure::fits(rules) => {
                        format!("{} for them", stones.unsigned_abs())
                    }
                    _ => "None".to_owned(),
                },
            ),
            Self::TheirClock => Row::setting(
                "Their clock",
                settings
                    .second_clock()
                    .map_or("The same".into(), |it| format!("{} min", it.minutes)),
            ),
            Self::Style => Row::setting("Style", capital(settings.style)),
            Self::Side => Row::setting("Your colour", format!("{:?}", settings.side)),
            Self::Rule => Row::setting("Rule", capital(rules.rule())),
            Self::Opening => {
                Row::setting("Opening", settings.procedure().map_or("Free", Procedure::title))
            }
            Self::Size => Row::setting("Board", format!("{0} x {0}", rules.size())),
            Self::Win => Row::setting("To win", format!("{} in a row", rules.win())),
            Self::Clock => Row::setting(
                "Clock",
                settings.clock.map_or("Off".into(), |it| format!("{} min", it.minutes)),
            ),
            Self::Increment => Row::setting(
                "Each move adds",
                format!("{} s", settings.clock.map_or(0, |it| it.increment)),
            ),
            Self::Serious => switch("Serious game", settings.serious),
            Self::Theme => {
                Row::setting("Theme", ["Green", "Wood", "Contrast"][settings.theme as usize])
            }
            Self::Numbers => switch("Move numbers", settings.numbers),
            Self::Evaluation => switch("Evaluation bar", settings.evaluation),
            Self::Coach => switch("Coach", settings.coach),
            Self::Confirm => switch("Confirm moves", settings.confirm),
            Self::Rumble => switch("Rumble", settings.rumble),
            Self::Sound => switch("Sound", settings.sound),
            Self::DeadZone => Row::setting("Stick dead zone", format!("{}%", settings.dead_zone)),
            Self::Fabric => switch("FPGA search", settings.fabric),
            Self::Demo => switch("Demo mode", settings.demo),
        }
    }

    /// A sentence about the present value.
    pub fn help(self, settings: &Settings) -> &'static str {
        match self {
            Self::Opponent => [
                "You against the computer.",
                "You against the opponent that you trained.",
                "Two people share a pad, or take one each.",
                "The computer plays itself.",
            ][settings.opponent as usize],
            Self::Level => settings.computer_level().description(),
            Self::Friend => "Who plays the other side. Add names under Players.",
            Self::HeadStart if Procedure::fits(settings.rules) => {
                "Extra stones on the board for the weaker player, in place of any opening."
            }
            Self::HeadStart => "This needs a board of 9 or more and a line of 5 or more.",
            Self::TheirClock => "Give the stronger player less time, or the weaker more.",
            Self::Style => "Whether the computer would rather attack or defend.",
            Self::Side if settings.procedure().is_some() => "Black begins the opening.",
            Self::Side => "Black moves first.",
            Self::Rule => match settings.rules.rule() {
                Rule::Freestyle => "A line that is long enough wins, and so does a longer one.",
                Rule::Standard => "Only a line of the exact length wins.",
                Rule::Renju => "Black may not make a double three, a double four or six in a row.",
                Rule::Caro => "A line that is blocked at both ends does not win.",
                Rule::CaroExact => "As caro, but only a line of the exact length wins.",
            },
            Self::Opening if !Procedure::fits(settings.rules) => {
                "These need a board of 9 or more and a line of 5 or more."
            }
            Self::Opening if settings.head_start != 0 => "An opening would replace the head start.",
            Self::Opening => match settings.opening {
                None => "Black starts anywhere. Tournaments have fairer ways.",
                Some(Procedure::Swap2) => "One player lays three stones, the other picks a colour.",
                Some(Procedure::Soosyrv8) => {
                    "For renju: two swaps, and up to eight fifth moves to pick from."
                }
                Some(Procedure::Taraguchi10) => {
                    "For renju: a swap after each of five stones, or ten fifth moves."
                }
            },
            Self::Size => "From 3 x 3 to 20 x 20. Tournaments use 15 x 15.",
            Self::Win if settings.rules.rule() == Rule::Renju => "Renju is always five in a row.",
            Self::Win => "The length of a winning line.",
            Self::Clock => "Each player's time for the game. Run out and you lose.",
            Self::Increment => "Time that a player gains with every move.",
            Self::Serious => "No hints, take-backs, coach or analysis until the game is over.",
            Self::Theme => "Green, wood or high contrast.",
            Self::Numbers => "Write on each stone when it was played.",
            Self::Evaluation => "Show who the engine thinks is ahead.",
            Self::Coach => "Name each threat in words, and mark good moves.",
            Self::Confirm => "Press once to try a stone and again to play it.",
            Self::Rumble => "The pad shakes on your turn and at the end.",
            Self::Sound => "Sounds for stones, your turn and the end.",
            Self::DeadZone => "Raise this if the cursor moves by itself.",
            Self::Fabric => "Off, the processor searches alone. Try the difference at level 15.",
            Self::Demo => "Saves and returns to the title when left alone. Nobody can quit.",
        }
    }

    /// The row with its sentence and all its values.
    pub fn full_row(self, settings: &Settings, store: &Store) -> Row {
        let (all, _) = self.choices(settings, store);
        let choices = all.iter().map(|choice| self.row(choice, store).value).collect();
        Row { detail: self.help(settings).to_owned(), choices, ..self.row(settings, store) }
    }

    /// Steps the value.
    pub fn change(self, settings: &mut Settings, forwards: bool, store: &Store) {
        let (mut all, current) = self.choices(settings, store);
        let step = if forwards { 1 } else { all.len() - 1 };
        *settings = all.swap_remove(current.map_or(0, |index| (index + step) % all.len()));
    }

    /// The settings as each of the row's values would leave them.
    pub fn choices(self, now: &Settings, store: &Store) -> Choices {
        let (rule, size, win) = (now.rules.rule(), now.rules.size(), now.rules.win());
        let clock = now.clock.unwrap_or(TimeControl { minutes: 5, increment: 0 });
        macro_rules! field {
            ($name:ident) => {
                field!($name, [false, true])
            };
            ($name:ident, $all:expr) => {
                each(now, $all, now.$name, |settings, value| settings.$name = value)
            };
        }
        match self {
            Self::Opponent => {
                use Opponent::*;
                let all = [Computer, Trained, Friend, Watch].into_iter();
                field!(opponent, all.filter(|&it| !store.trainees.is_empty() || it != Trained))
            }
            Self::Level if now.opponent == Opponent::Watch => {
                each(now, Level::LADDER, now.computer_level(), |it, level| {
                    it.watch_level = Some(level);
                })
            }
            Self::Level => field!(level, Level::LADDER),
            Self::Friend => {
                field!(friend, [None].into_iter().chain(friends(store).map(|it| Some(it.id))))
            }
            Self::HeadStart => {
                field!(head_start, -Settings::MAX_HEAD_START..=Settings::MAX_HEAD_START)
            }
            Self::TheirClock => {
                let current = now.their_minutes.unwrap_or(clock.minutes);
                each(now, steps(180).skip(1), current, |it, minutes| {
                    it.clock = Some(clock);
                    it.their_minutes = (minutes != clock.minutes).then_some(minutes);
                })
            }
            Self::Style => field!(style, Style::ALL),
            Self::Side => field!(side, [Side::Black, Side::White, Side::Random]),
            Self::Rule => {
                each(now, Rule::ALL, rule, |it, rule| it.rules = nearest(rule, size, win))
            }
            Self::Opening if !Procedure::fits(now.rules) => (vec![now.clone()], Some(0)),
            Self::Opening => {
                let all = [None].into_iter().chain(Procedure::ALL.map(Some));
                each(now, all, now.procedure(), |it, opening| {
                    (it.opening, it.head_start) = (opening, 0);
                })
            }
            Self::Size => {
                let least = if rule == Rule::Renju { 5 } else { 3 };
                // A line that a small board cut short grows back to five with the board.
                let win = if win == size { win.max(5) } else { win };
                each(now, least..=MAX_SIZE, size, |it, size| it.rules = nearest(rule, size, win))
            }
            Self::Win => each(now, 3..=size.min(Rules::MAX_WIN), win, |it, win| {
                it.rules = nearest(rule, size, win);
            }),
            Self::Clock => {
                each(now, steps(180), now.clock.map_or(0, |it| it.minutes), |it, minutes| {
                    it.clock = (minutes > 0).then_some(TimeControl { minutes, ..clock });
                })
            }
            Self::Increment => each(now, steps(60), clock.increment, |it, increment| {
                it.clock = Some(TimeControl { increment, ..clock });
            }),
            Self::Serious => field!(serious),
            Self::Theme => field!(theme, Theme::ALL),
            Self::Numbers => field!(numbers),
            Self::Evaluation => field!(evaluation),
            Self::Coach => field!(coach),
            Self::Confirm => field!(confirm),
            Self::Rumble => field!(rumble),
            Self::Sound => field!(sound),
            Self::Fabric => field!(fabric),
            Self::Demo => field!(demo),
            Self::DeadZone => field!(dead_zone, Settings::DEAD_ZONES),
        }
    }
}

/// Settings that differ in one row, and the index of the present ones if they are among them.
type Choices = (Vec<Settings>, Option<usize>);

fn each<T: PartialEq>(
    settings: &Settings,
    values: impl IntoIterator<Item = T>,
    current: T,
    set: impl Fn(&mut Settings, T),
) -> Choices {
    let values = Vec::from_iter(values);
    let index = values.iter().position(|value| *value == current);
    let with = |value| {
        let mut choice = settings.clone();
        set(&mut choice, value);
        choice
    };
    (values.into_iter().map(with).collect(), index)
}

/// The players other than the current one.
fn friends(store: &Store) -> impl Iterator<Item = &Profile> {
    store.profiles().players.iter().filter(|player| player.id != store.player().id)
}

/// The playable rules that are closest to these.
fn nearest(rule: Rule, size: u8, win: u8) -> Rules {
    let (size, win) = if rule == Rule::Renju { (size.max(5), 5) } else { (size, win.min(size)) };
    Rules::new(rule, size, win).unwrap_or_default()
}
