//! The state that every screen shares: the time, the store, the link and the queue of effects.

mod peer;
mod requests;

use std::{collections::BTreeSet, time::Duration};

use gomoku_engine::Game;

use crate::{
    Effect, Exit, GameState, HardwareInfo, PlayEvent, Profile, RequestId, Rumble, Settings, Sound,
    Store,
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
    pub store: Store,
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
    /// Whether the front end is a web page.
    pub is_page: bool,
    pub link: Option<Link>,
    /// The addresses of hosts on the local network.
    pub hosts: Vec<String>,
    request_count: u32,
}

impl Context {
    pub fn new(store: Store, seed: u64) -> Self {
        let random = fastrand::Rng::with_seed(seed);
        Self { store, random, analysis_time: ANALYSIS_TIME, ..Self::default() }
    }

    pub fn settings(&self) -> &Settings {
        self.store.settings()
    }

    pub fn player(&self) -> &Profile {
        self.store.player()
    }

    /// Marks as solved the puzzle or lesson task that starts from `game`.
    pub fn solve(&mut self, game: &Game) {
        self.store.change_player(|player| player.progress.solved.extend([game.to_string()]));
    }

    /// Saves a game. Its first save dates it.
    pub fn save_game(&mut self, state: &mut GameState) {
        if state.id.is_none() {
            state.date.clone_from(&self.today);
        }
        self.store.save_game(state);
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
}
