//! The fields of each file, in the order in which they are written. Their names are the format.

use std::collections::BTreeSet;

use gomoku_engine::{Act, Game, Level, Point, Procedure, Rules, Style};
use serde::{Deserialize, Serialize};

use super::Stored;
use crate::game_state::moves_by_seat;
use crate::link::{Endpoint, Entry, PlayerAction, Series, SeriesHeader};
use crate::serde_as::{self, Named};
use crate::{
    Clock, GameState, OpeningState, Opponent, PlayerId, PlayerKind, Profile, Profiles,
    PuzzleProgress, Seat, Settings, Side, Termination, Theme, TimeControl,
};

/// What the store notes on a game, an analysis or a series. Version 3 added it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Label {
    /// What its owner has called it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// Puts the saves in order, since the board has no date.
    pub sequence: u64,
    /// The player in each seat. None before version 3, which knew them by name.
    pub owners: Option<[Option<PlayerId>; 2]>,
    /// The CRC-32 of the file of an earlier version that it was moved from, so that it moves only once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<u32>,
}

impl Label {
    pub const TITLE_CHARS: usize = 24;
}

#[derive(Serialize, Deserialize)]
pub struct Labelled<T> {
    #[serde(default)]
    pub label: Label,
    #[serde(flatten)]
    pub content: T,
}

impl<T: Stored> Stored for Labelled<T> {
    type File = Labelled<T::File>;

    fn to_file(&self) -> Self::File {
        Labelled { label: self.label.clone(), content: self.content.to_file() }
    }

    fn from_file(Labelled { label, content }: Self::File) -> Self {
        Self { label, content: T::from_file(content) }
    }
}

#[derive(Serialize, Deserialize)]
pub struct GameFile {
    #[serde(with = "serde_as::game")]
    game: Game,
    players: [PlayerKind; 2],
    black: Seat,
    opening: OpeningField,
    clock: Option<TimeControl>,
    used_ms: [u32; 2],
    wins: [u16; 2],
    stoppage: Option<Termination>,
    // Version 2 added these.
    procedure: Option<Named<Procedure>>,
    #[serde(default)]
    acts: Vec<Named<Act>>,
    #[serde(default)]
    serious: bool,
    date: Option<String>,
    #[serde(default)]
    called: [Option<String>; 2],
    #[serde(default)]
    head_start: i8,
    second_clock: Option<TimeControl>,
    series: Option<(u32, usize)>,
    // Version 3 added the rest.
    #[serde(default)]
    undone: Vec<Named<Point>>,
    /// Without it, each seat has earned one for every move in its colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    increments: Option<[u16; 2]>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    paused: bool,
}

/// Version 1 knew only swap2, and kept no acts: `Three` lasts until its first choice, and `Five` from
/// the choice to add two stones.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum OpeningField {
    Three,
    Five,
    Done(usize),
    Running,
}

impl Stored for GameState {
    type File = GameFile;

    fn to_file(&self) -> GameFile {
        let (opening, acts) = match self.opening {
            OpeningState::Done(stones) => (OpeningField::Done(stones), &self.acts[..]),
            _ if self.procedure.is_some() => (OpeningField::Running, &self.acts[..]),
            _ if self.acts.contains(&Act::Branch) => (OpeningField::Five, &[][..]),
            _ => (OpeningField::Three, &[][..]),
        };
        let [first_clock, second_clock] = Seat::BOTH.map(|seat| self.clock.control(seat));
        GameFile {
            game: self.game.clone(),
            players: self.players,
            black: self.black,
            opening,
            clock: first_clock,
            used_ms: self.clock.used_ms,
            wins: self.wins,
            stoppage: self.termination,
            procedure: self.procedure.map(Named),
            acts: acts.iter().copied().map(Named).collect(),
            serious: self.serious,
            date: self.date.clone(),
            called: self.player_names.clone(),
            head_start: self.head_start,
            second_clock: second_clock
                .filter(|_| second_clock != first_clock || self.series.is_some()),
            series: self.series,
            increments: Some(self.clock.increments)
                .filter(|&it| it != moves_by_seat(&self.game, self.black)),
            paused: self.clock.is_paused,
            undone: self.undone.iter().copied().map(Named).collect(),
        }
    }

    fn from_file(file: GameFile) -> Self {
        let mut stones: Vec<_> = file.game.moves().iter().copied().map(Act::Stone).collect();
        let acts = file.acts.into_iter().map(|it| it.0).collect();
        let (opening, acts) = match file.opening {
            OpeningField::Done(stones) => (OpeningState::Done(stones), acts),
            OpeningField::Running => (OpeningState::Running, acts),
            OpeningField::Five if stones.len() >= 3 => {
                stones.insert(3, Act::Branch);
                (OpeningState::Running, stones)
            }
            OpeningField::Three | OpeningField::Five => (OpeningState::Running, stones),
        };
        let clock = Clock {
            used_ms: file.used_ms,
            increments: file.increments.unwrap_or_else(|| moves_by_seat(&file.game, file.black)),
            is_paused: file.paused,
            ..Clock::new(file.clock, file.second_clock)
        };
        Self {
            id: None,
            owners: [None; 2],
            undone: file.undone.into_iter().map(|it| it.0).collect(),
            game: file.game,
            players: file.players,
            black: file.black,
            opening,
            clock,
            wins: file.wins,
            termination: file.stoppage,
            procedure: file.procedure.map(|it| it.0),
            acts,
            serious: file.serious,
            date: file.date,
            player_names: file.called,
            head_start: file.head_start,
            series: file.series,
        }
    }
}

#[derive(Serialize, Deserialize)]
#[serde(default)]
pub struct SettingsFile {
    opponent: Opponent,
    level: Named<Level>,
    watch_level: Option<Named<Level>>,
    style: Named<Style>,
    side: Side,
    #[serde(with = "serde_as::rules")]
    rules: Rules,
    /// Version 1 has this in place of `opening`.
    swap2: bool,
    opening: Option<Named<Procedure>>,
    serious: bool,
    clock: Option<TimeControl>,
    their_minutes: Option<u8>,
    head_start: i8,
    /// Version 2 has a name, as `friend`.
    second_player: Option<PlayerId>,
    theme: Theme,
    numbers: bool,
    evaluation: bool,
    coach: bool,
    confirm: bool,
    rumble: bool,
    sound: bool,
    dead_zone: u8,
    fabric: bool,
    demo: bool,
}

impl Default for SettingsFile {
    fn default() -> Self {
        Settings::default().to_file()
    }
}

impl Stored for Settings {
    type File = SettingsFile;

    fn to_file(&self) -> SettingsFile {
        SettingsFile {
            opponent: self.opponent,
            level: Named(self.level),
            watch_level: self.watch_level.map(Named),
            style: Named(self.style),
            side: self.side,
            rules: self.rules,
            swap2: self.opening == Some(Procedure::Swap2),
            opening: self.opening.map(Named),
            serious: self.serious,
            clock: self.clock,
            their_minutes: self.their_minutes,
            head_start: self.head_start,
            second_player: self.friend,
            theme: self.theme,
            numbers: self.numbers,
            evaluation: self.evaluation,
            coach: self.coach,
            confirm: self.confirm,
            rumble: self.rumble,
            sound: self.sound,
            dead_zone: self.dead_zone,
            fabric: self.fabric,
            demo: self.demo,
        }
    }

    fn from_file(file: SettingsFile) -> Self {
        Self {
            opponent: file.opponent,
            level: file.level.0,
            watch_level: file.watch_level.map(|it| it.0),
            style: file.style.0,
            side: file.side,
            rules: file.rules,
            opening: file.opening.map(|it| it.0).or(file.swap2.then_some(Procedure::Swap2)),
            serious: file.serious,
            clock: file.clock,
            their_minutes: file.their_minutes,
            head_start: file.head_start,
            friend: file.second_player,
            theme: file.theme,
            numbers: file.numbers,
            evaluation: file.evaluation,
            coach: file.coach,
            confirm: file.confirm,
            rumble: file.rumble,
            sound: file.sound,
            dead_zone: file.dead_zone,
            fabric: file.fabric,
            demo: file.demo,
        }
    }
}

#[derive(Serialize, Deserialize)]
pub struct ProgressFile {
    solved: BTreeSet<String>,
}

impl Stored for PuzzleProgress {
    type File = ProgressFile;

    fn to_file(&self) -> ProgressFile {
        ProgressFile { solved: self.solved.clone() }
    }

    fn from_file(file: ProgressFile) -> Self {
        Self { solved: file.solved }
    }
}

#[derive(Serialize, Deserialize)]
pub struct PlayersFile {
    players: Vec<PlayerFields>,
    current: usize,
}

#[derive(Serialize, Deserialize)]
struct PlayerFields {
    name: String,
    level: Named<Level>,
    coach: bool,
    /// Whole in version 2. Since then, what is added to the results of the stored games.
    record: [i64; 3],
    streak: i8,
    progress: ProgressFile,
    // Version 3 added the rest.
    id: Option<PlayerId>,
    streak_from: Option<u64>,
    former_names: Option<BTreeSet<String>>,
}

impl Stored for Profiles {
    type File = PlayersFile;

    fn to_file(&self) -> PlayersFile {
        let convert = |player: &Profile| PlayerFields {
            name: player.name.clone(),
            level: Named(player.level),
            coach: player.coach,
            record: player.earlier,
            streak: player.streak,
            progress: player.progress.to_file(),
            id: Some(player.id),
            streak_from: Some(player.streak_from),
            former_names: Some(player.former_names.clone()),
        };
        PlayersFile { players: self.players.iter().map(convert).collect(), current: self.current }
    }

    fn from_file(PlayersFile { players, current }: PlayersFile) -> Self {
        let has_totals = players.iter().any(|player| player.id.is_none());
        let convert = |(player, number): (PlayerFields, u32)| Profile {
            id: player.id.unwrap_or(PlayerId(number)),
            level: player.level.0,
            coach: player.coach,
            progress: Stored::from_file(player.progress),
            earlier: player.record,
            former_names: player.former_names.unwrap_or([player.name.clone()].into()),
            streak: player.streak,
            streak_from: player.streak_from.unwrap_or(1),
            name: player.name,
        };
        let players = players.into_iter().zip(PlayerId::FIRST.0..).map(convert).collect();
        Self { players, current, has_totals }
    }
}

/// Its parts are written as the link's protocol sends them.
#[derive(Serialize, Deserialize)]
pub struct SeriesFile {
    meeting: Endpoint,
    charter: SeriesHeader,
    entries: Vec<Entry>,
    pending: Option<PlayerAction>,
    #[serde(default)]
    used_ms: [u32; 2],
}

impl Stored for Series {
    type File = SeriesFile;

    fn to_file(&self) -> SeriesFile {
        let Self { endpoint, header, entries, pending, used_ms } = self.clone();
        SeriesFile { meeting: endpoint, charter: header, entries, pending, used_ms }
    }

    fn from_file(SeriesFile { meeting, charter, entries, pending, used_ms }: SeriesFile) -> Self {
        Self { endpoint: meeting, header: charter, entries, pending, used_ms }
    }
}
