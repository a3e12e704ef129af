//! The state that every screen shares: the time, the saved data, the link and the queue of effects.

mod peer;
mod requests;

use std::{collections::BTreeSet, time::Duration};

use gomoku_engine::Game;

use crate::{
    Effect, Exit, GameState, HardwareInfo, PlayEvent, Profile, Profiles, RequestId, Rumble, Save,
    SavedData, Settings, Sound,
};
use peer::Link;
pub(crate) use requests::Request;

/// How long a notice stays up, plus [`NOTICE_TIME_PER_CHAR`] to read it.
const NOTICE_TIME: Duration = Duration::from_secs(2);
const NOTICE_TIME_PER_CHAR: Duration = Duration::from_millis(60);
/// After this long on one position, the analysis board stops searching.
const ANALYSIS_TIME: Duration = Duration::from_secs(600);

#[derive(Default)]
pub(crate) struct Context {
    pub now: Duration,
    /// When somebody last pressed anything, or had to wait for their turn.
    pub last_active: Duration,
    pub saved: SavedData,
    /// What the mouse is over. Only a view may depend on it.
    pub hovered: Option<crate::view::Target>,
    /// The slots that hold a pad.
    pub pads: BTreeSet<u8>,
    pub random: fastrand::Rng,
    pub effects: Vec<Effect>,
    /// A message for the player, and when it goes.
    pub notice: Option<(String, Duration)>,
    /// The requests that are neither done nor cancelled. Only their replies count.
    pub pending: BTreeSet<RequestId>,
    /// Whether sounds are muted, as in the title screen's demo.
    pub muted: bool,
    /// How long one position is analysed.
    pub analysis_time: Duration,
    /// The date, if it is known.
    pub today: Option<String>,
    /// How the title screen lets the player leave, if it does.
    pub exit: Option<Exit>,
    /// The search hardware, if there is an FPGA.
    pub hardware: Option<HardwareInfo>,
    /// Whether there is no network to play over.
    pub is_network_disabled: bool,
    pub link: Option<Link>,
    /// The names and addresses of hosts on the local network.
    pub hosts: Vec<(String, String)>,
    request_count: u32,
}

impl Context {
    pub fn new(mut saved: SavedData, seed: u64) -> Self {
        // The command line may have set another level for this run.
        let level = saved.settings.level;
        saved.load_current_profile();
        (saved.settings.level, saved.profiles.players[saved.profiles.current].level) =
            (level, level);
        let random = fastrand::Rng::with_seed(seed);
        Self { saved, random, analysis_time: ANALYSIS_TIME, ..Self::default() }
    }

    pub fn settings(&self) -> &Settings {
        &self.saved.settings
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.saved.settings);
        self.save(Save::Settings(self.saved.settings.clone()));
        let Settings { level, coach, .. } = self.saved.settings;
        self.change_profiles(|profiles| {
            let player = &mut profiles.players[profiles.current];
            player.streak *= i8::from(player.level == level);
            (player.level, player.coach) = (level, coach);
        });
    }

    pub fn player(&self) -> &Profile {
        &self.saved.profiles.players[self.saved.profiles.current]
    }

    pub fn change_profiles(&mut self, change: impl FnOnce(&mut Profiles)) {
        let before = self.saved.profiles.clone();
        change(&mut self.saved.profiles);
        self.saved.load_current_profile();
        if self.saved.profiles != before {
            self.save(Save::Profiles(self.saved.profiles.clone()));
        }
    }

    /// Marks as solved the puzzle or lesson task that starts from `game`.
    pub fn solve(&mut self, game: &Game) {
        self.change_profiles(|profiles| {
            profiles.players[profiles.current].progress.solved.insert(game.to_string());
        });
        self.save(Save::Progress(self.saved.progress.clone()));
    }

    /// Puts the players' names on a new game.
    pub fn name_players(&self, mut state: GameState) -> GameState {
        let own = &self.player().name;
        let friend =
            self.settings().friend.as_deref().and_then(|name| self.saved.profiles.named(name));
        let friend = friend.map(|friend| friend.name.clone()).filter(|name| name != own);
        let mut names = [Some(own.clone()), friend].into_iter();
        state.player_names =
            crate::Seat::BOTH.map(|seat| names.next()?.filter(|_| state.is_person(seat)));
        state
    }

    pub fn notify(&mut self, text: impl Into<String>) {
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

    pub fn save(&mut self, save: Save) {
        self.effects.push(Effect::Save(save));
    }

    /// Makes `state` the game that Continue goes on with.
    pub fn set_unfinished(&mut self, state: Option<GameState>) {
        if self.saved.unfinished != state {
            self.saved.unfinished.clone_from(&state);
            self.save(Save::Unfinished(state));
        }
    }

    /// Adds `state` to the list of games, unless it has no stones.
    pub fn add_to_list(&mut self, state: GameState) {
        if state.game.stone_count() > state.head_start.unsigned_abs().into() {
            self.save(Save::Played(state.clone()));
            self.change_profiles(|profiles| profiles.count(&state));
            self.saved.played.push(state);
        }
    }
}
