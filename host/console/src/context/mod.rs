//! What every screen shares: the time, the settings, the saved things and the way out for effects.

mod peer;

use std::{collections::BTreeSet, time::Duration};

use gomoku_engine::Game;

use crate::link::Series;
use crate::{
    Assignment, Contest, Effect, Exit, Hardware, Keep, PlayEvent, Profile, Progress, Roster,
    Rumble, Settings, Sound, Ticket,
};
use peer::Link;

/// How long a notice stays up, plus [`NOTICE_TIME_PER_CHAR`] to read it.
const NOTICE_TIME: Duration = Duration::from_secs(2);
const NOTICE_TIME_PER_CHAR: Duration = Duration::from_millis(60);
/// A console that is left on the analysis board then rests.
const ANALYSIS_TIME: Duration = Duration::from_secs(600);

/// What the console remembers between runs.
#[derive(Clone, Debug, Default)]
pub struct Memory {
    /// The settings.
    pub settings: Settings,
    /// The game that Continue goes on with.
    pub unfinished: Option<Contest>,
    /// The list of games, oldest first.
    pub played: Vec<Contest>,
    /// The solved puzzles.
    pub progress: Progress,
    /// Whether there is a trained opponent.
    pub trained: bool,
    /// The players. The level, the coach's switch and the progress above are the current one's.
    pub roster: Roster,
    /// The last series with another console.
    pub series: Option<Series>,
}

impl Memory {
    /// Takes the current player's level, switch and progress from the roster. If that is empty, all
    /// that is remembered becomes the first player's.
    pub fn seat_player(&mut self) {
        if self.roster.players.is_empty() {
            let (level, coach, progress) =
                (self.settings.level, self.settings.coach, self.progress.clone());
            self.roster.players.push(Profile { level, coach, progress, ..Profile::new("") });
            self.played.iter().for_each(|contest| self.roster.count(contest));
        }
        self.roster.current = self.roster.current.min(self.roster.players.len() - 1);
        let player = &self.roster.players[self.roster.current];
        (self.settings.level, self.settings.coach) = (player.level, player.coach);
        self.progress.clone_from(&player.progress);
    }
}

pub(crate) struct Context {
    pub now: Duration,
    /// When somebody last pressed anything, or had to wait for their turn.
    pub attended: Duration,
    pub memory: Memory,
    /// The slots that hold a pad.
    pub pads: BTreeSet<u8>,
    pub random: fastrand::Rng,
    pub effects: Vec<Effect>,
    /// A message for the player, and when it goes.
    pub notice: Option<(String, Duration)>,
    /// The only assignment whose answers count.
    pub awaited: Option<Ticket>,
    /// Whether sounds are held back, as for the title's demo.
    pub muted: bool,
    /// How long one position is analysed.
    pub analysis_time: Duration,
    /// The date, if it is known.
    pub today: Option<String>,
    /// How the title screen lets the player leave, if it does.
    pub exit: Option<Exit>,
    /// What searches, if an FPGA is among that.
    pub hardware: Option<Hardware>,
    /// Whether there is no network to play over.
    pub stands_alone: bool,
    pub link: Option<Link>,
    /// The names and addresses of hosts on the local network.
    pub hosts: Vec<(String, String)>,
    tickets: u64,
}

impl Context {
    pub fn new(mut memory: Memory, seed: u64) -> Self {
        // The owner may have set another level for this run.
        let level = memory.settings.level;
        memory.seat_player();
        (memory.settings.level, memory.roster.players[memory.roster.current].level) =
            (level, level);
        Self {
            now: Duration::ZERO,
            attended: Duration::ZERO,
            memory,
            pads: BTreeSet::new(),
            random: fastrand::Rng::with_seed(seed),
            effects: Vec::new(),
            notice: None,
            awaited: None,
            muted: false,
            analysis_time: ANALYSIS_TIME,
            today: None,
            exit: None,
            hardware: None,
            stands_alone: false,
            link: None,
            hosts: Vec::new(),
            tickets: 0,
        }
    }

    pub fn settings(&self) -> &Settings {
        &self.memory.settings
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.memory.settings);
        self.keep(Keep::Settings(self.memory.settings.clone()));
        let Settings { level, coach, .. } = self.memory.settings;
        self.change_roster(|roster| {
            let player = &mut roster.players[roster.current];
            player.streak *= i8::from(player.level == level);
            (player.level, player.coach) = (level, coach);
        });
    }

    pub fn player(&self) -> &Profile {
        &self.memory.roster.players[self.memory.roster.current]
    }

    pub fn change_roster(&mut self, change: impl FnOnce(&mut Roster)) {
        let before = self.memory.roster.clone();
        change(&mut self.memory.roster);
        self.memory.seat_player();
        if self.memory.roster != before {
            self.keep(Keep::Roster(self.memory.roster.clone()));
        }
    }

    /// Ticks off the puzzle or task that starts from `game`.
    pub fn solve(&mut self, game: &Game) {
        self.change_roster(|roster| {
            roster.players[roster.current].progress.solved.insert(game.to_string());
        });
        self.keep(Keep::Progress(self.memory.progress.clone()));
    }

    /// Puts the players' names on a new contest.
    pub fn name_players(&self, mut contest: Contest) -> Contest {
        let own = &self.player().name;
        let friend =
            self.settings().friend.as_deref().and_then(|name| self.memory.roster.named(name));
        let friend = friend.map(|friend| friend.name.clone()).filter(|name| name != own);
        let mut names = [Some(own.clone()), friend].into_iter();
        contest.called =
            crate::Seat::BOTH.map(|seat| names.next()?.filter(|_| contest.is_person(seat)));
        contest
    }

    /// Starts `assignment` in place of any other.
    pub fn ask(&mut self, assignment: Assignment) {
        self.tickets += 1;
        self.awaited = Some(Ticket(self.tickets));
        self.effects.push(Effect::Start(Ticket(self.tickets), assignment));
    }

    pub fn cancel(&mut self) {
        if self.awaited.take().is_some() {
            self.effects.push(Effect::Cancel);
        }
    }

    pub fn tell(&mut self, text: impl Into<String>) {
        let text = crate::words::printable(&text.into());
        let until = self.now + NOTICE_TIME + NOTICE_TIME_PER_CHAR * text.len() as u32;
        self.notice = Some((text, until));
    }

    pub fn event(&mut self, event: PlayEvent) {
        self.effects.push(Effect::Event(event));
    }

    pub fn rumble(&mut self, pad: Option<u8>, rumble: Rumble) {
        if self.settings().rumble {
            self.effects.push(Effect::Rumble(pad, rumble));
        }
    }

    pub fn sound(&mut self, sound: Sound) {
        if self.settings().sound && !self.muted {
            self.effects.push(Effect::Sound(sound));
        }
    }

    pub fn keep(&mut self, keep: Keep) {
        self.effects.push(Effect::Keep(keep));
    }

    /// Makes `contest` the game that Continue goes on with.
    pub fn save(&mut self, contest: Option<Contest>) {
        if self.memory.unfinished != contest {
            self.memory.unfinished.clone_from(&contest);
            self.keep(Keep::Unfinished(contest));
        }
    }

    /// Adds `contest` to the list of games, unless it has no stones.
    pub fn shelve(&mut self, contest: Contest) {
        if contest.game.stone_count() > contest.head_start.unsigned_abs().into() {
            self.keep(Keep::Played(contest.clone()));
            self.change_roster(|roster| roster.count(&contest));
            self.memory.played.push(contest);
        }
    }
}
