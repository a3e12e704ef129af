//! The state machine itself: a stack of screens, fed with inputs, time and the engine's replies.

mod intent;
mod navigation;
mod pointer;

use std::{mem, rc::Rc, time::Duration};

use gomoku_engine::Game;
use gomoku_records::{Format, Record, Tree};

use crate::{
    Address, Button, Effect, Exit, GameState, HardwareInfo, Input, Keyboard, Opponent, PlayEvent,
    Reply, RequestId, Seek, Settings, Source, Store, Task,
    context::Context,
    controls::Controls,
    link::{Endpoint, LinkEvent, Terms},
    screens::{Action, NO_ANALYSIS, PlayMode, Route, Scope, Screen, Title, Transition, sentence},
    store::{ImportedFile, Place, PutId, Reading},
    view::{Row, View},
};
pub use intent::{Click, Intent};
use pointer::Pointer;

/// How long a console in demo mode is left alone before it returns to the title screen. Time
/// spent waiting for the computer, another console or training does not count. The game is saved
/// with the clocks as of the last press, except that a network game's clock runs until then.
const ABANDONED_AFTER: Duration = Duration::from_secs(120);

/// How long after a put has failed it is tried again.
const RETRY_AFTER: Duration = Duration::from_secs(10);

/// The whole console. It reads no clock or device, and files only through its [`Store`].
///
/// Call [`advance`](Self::advance) before each [`input`](Self::input) or [`reply`](Self::reply)
/// and whenever [`wake`](Self::wake) comes due; then carry out the [`effects`](Self::effects) and
/// show the [`view`](Self::view).
pub struct Console {
    context: Context,
    controls: Controls,
    keyboard: Keyboard,
    pointer: Pointer,
    has_keyboard: bool,
    /// Whether the view may have changed.
    is_dirty: bool,
    /// The title screen is always at the bottom.
    screens: Vec<Box<dyn Screen>>,
    /// For each screen, the address that it was opened at, if it has one.
    addresses: Vec<Option<Address>>,
    /// That of the screens, when the store was last told.
    place: Option<Place>,
    retry_at: Option<Duration>,
    /// While the screen with this index shows a game of a file of many that was just opened: the file,
    /// and the game's index.
    opened_file: Option<(usize, Rc<ImportedFile>, usize)>,
}

impl Console {
    /// A console on its title screen at time zero. `seed` draws the random colour.
    pub fn new(store: Store, seed: u64) -> Self {
        let (mut context, mut title) = (Context::new(store, seed), Title::default());
        title.enter(&mut context);
        Self {
            context,
            controls: Controls::default(),
            keyboard: Keyboard::default(),
            pointer: Pointer::default(),
            has_keyboard: false,
            is_dirty: true,
            screens: vec![Box::new(title)],
            addresses: vec![Some(Address::Title)],
            place: None,
            retry_at: None,
            opened_file: None,
        }
    }

    /// Skips the menus and plays on from `game`, untimed and with no opening procedure. Against the
    /// computer the person is to move.
    pub fn start(&mut self, opponent: Opponent, game: Game) {
        self.open(Route::PlayFrom(opponent, game));
    }

    /// Skips the menus and plays `state`.
    pub fn start_game(&mut self, state: GameState) {
        self.open(Route::Play(self.context.store.seat_players(state), PlayMode::Game));
    }

    /// Skips the menus and analyses the end of `tree`'s main line.
    pub fn analyse(&mut self, tree: Tree) {
        self.open(Route::Analysis(tree, usize::MAX));
    }

    /// Opens a file from elsewhere: its first game on the analysis board, and a copy in Your games.
    pub fn import(&mut self, name: &str, bytes: &[u8]) {
        let file = ImportedFile::of(name, bytes, &Reading::default());
        let ((index, mut first), file) =
            match file.and_then(|it| Ok((it.open_first()?, Rc::new(it)))) {
                Ok(opened) => opened,
                Err(cause) => return self.notify(format!("Cannot open {name}: {cause}.")),
            };
        self.pause();
        match (self.context.store.import(name, bytes), file.count()) {
            (Some(_), 1) => {}
            (Some(_), count) => first.notes.push(format!("all {count} are in Your games")),
            (None, _) => {
                first
                    .notes
                    .push("it is too large to keep, so it is listed until you leave it".into());
                self.open(Route::Games(Scope::File(file.clone())));
            }
        }
        let depth = self.screens.len();
        self.analyse(first.tree);
        if self.screens.len() > depth && file.count() > 1 {
            self.opened_file = Some((depth, file, index));
        }
        if !first.notes.is_empty() {
            self.notify(format!("{name}: {}", sentence(&first.notes)));
        }
    }

    /// Skips the menus and connects to another console. A host offers `terms`, unless its guest has
    /// a saved series on them unfinished. With no terms, it resumes the one that has this `endpoint`.
    pub fn connect(&mut self, endpoint: Endpoint, terms: Option<Terms>) {
        self.context.open_link(endpoint, terms, true);
        self.open(Route::Lobby);
    }

    /// Takes an event from the sockets.
    pub fn on_link_event(&mut self, event: LinkEvent) {
        self.context.on_link_event(event);
        self.step(|screen, context| screen.tick(context));
    }

    /// Whether another console must connect or act before the player can.
    pub fn awaits_peer(&self) -> bool {
        self.context.awaits_peer()
    }

    /// Whether another console is connected, or why it never will be.
    ///
    /// # Errors
    /// If the link has been refused or given up.
    pub fn is_linked(&self) -> Result<bool, String> {
        let Some(link) = &self.context.link else { return Ok(false) };
        link.refusal.clone().map_or(Ok(link.is_up()), Err)
    }

    /// Puts `exit` on the title screen.
    pub fn offer_exit(&mut self, exit: Exit) {
        self.context.exit = Some(exit);
    }

    /// Makes games show the search statistics of `hardware`, and adds the FPGA's switch to Options.
    pub fn describe_hardware(&mut self, hardware: HardwareInfo) {
        self.context.hardware = Some(hardware);
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        self.context.settings()
    }

    /// Fits the screens to a web page, which has no sockets, starts no demo by itself, and has room
    /// for more.
    pub fn use_page(&mut self) {
        self.context.is_page = true;
    }

    /// Ends each analysis after `time`, for a front end that waits for every task.
    pub fn limit_analysis(&mut self, time: Duration) {
        self.context.analysis_time = time;
        for effect in &mut self.context.effects {
            if let Effect::Start(_, Task::Analyse(.., limit)) = effect {
                *limit = time;
            }
        }
    }

    /// Dates the games that begin from now on, as `2024-04-25`.
    pub fn set_date(&mut self, today: String) {
        self.context.today = Some(today);
    }

    /// The games, players and all else that is kept.
    pub fn store(&mut self) -> &mut Store {
        &mut self.context.store
    }

    /// Skips the menus and goes on with the unfinished game, or else with an analysis, puzzle or lesson
    /// that the last run ended in. False if there is neither.
    pub fn resume(&mut self) -> bool {
        let game = self.context.store.unfinished().map(Route::Continue);
        let route = game.or_else(|| Route::interrupted(&self.context.store));
        route.map(|route| self.open(route)).is_some()
    }

    /// Goes back to whatever the last run ended in, as after a page's reload, or else resumes.
    pub fn restore(&mut self) -> bool {
        let store = &self.context.store;
        let route = store.place().and_then(|place| Route::to(place, store));
        route.map(|route| self.open(route)).is_some() || self.resume()
    }

    /// Takes the answer to a put: that it is done, or in a few words why not.
    pub fn answer_put(&mut self, id: PutId, result: Result<(), String>) {
        let store = &mut self.context.store;
        store.answer(id, result);
        if store.can_retry() {
            self.retry_at.get_or_insert(self.context.now + RETRY_AFTER);
        }
        self.step(|screen, context| screen.on_saved(context));
    }

    /// Advances the time to `now` with no auto-repeat. Call it before queued inputs, since any of
    /// them may release a button, and [`Self::advance`] after them.
    pub fn catch_up(&mut self, now: Duration) {
        self.context.now = self.context.now.max(now);
        self.context.notice.take_if(|(_, until)| *until <= now);
        self.context.run_shared_clock();
        if self.retry_at.take_if(|time| *time <= now).is_some() {
            self.context.store.retry();
        }
        if self.top().is_busy(&self.context) {
            self.context.last_active = self.context.now;
        }
        let is_abandoned = self.abandonment().is_some_and(|time| time <= now);
        self.step(
            |top, context| if is_abandoned { Transition::Abandon } else { top.tick(context) },
        );
    }

    /// Advances the time to `now`, counted from [`Console::new`], and repeats held directions.
    pub fn advance(&mut self, now: Duration) {
        self.catch_up(now);
        while let Some((source, button)) = self.controls.repeat(now) {
            self.act(Action::Press(source, button));
        }
    }

    /// Takes one thing that a person did.
    pub fn input(&mut self, input: Input) {
        self.is_dirty = true;
        match input {
            Input::Pressed(source, button) => {
                self.leave_pointer();
                self.controls.press(source, button, self.context.now);
                self.act(Action::Press(source, button));
            }
            Input::Released(source, button) => self.controls.release(source, button),
            Input::Stick { pad, x, y } => {
                let [least, .., most] = Settings::DEAD_ZONES;
                let dead_zone = self.context.settings().dead_zone.clamp(least, most);
                for button in self.controls.tilt(pad, x, y, dead_zone) {
                    self.input(Input::Pressed(Source::Pad(pad), button));
                }
            }
            Input::PadConnected(pad) => {
                self.context.pads.insert(pad);
                self.context.event(PlayEvent::Pad(pad, true));
                self.context.notify(format!("Pad {} is connected.", u32::from(pad) + 1));
            }
            Input::PadLost(pad) => {
                self.controls.forget(pad);
                self.context.pads.remove(&pad);
                self.context.event(PlayEvent::Pad(pad, false));
                self.context.notify(format!("Pad {} is disconnected.", u32::from(pad) + 1));
                self.act(Action::Pause);
            }
            Input::KeyDown(key) => drop(self.press_key(key, key)),
            Input::KeyUp(key) => self.release_key(Some(key)),
            Input::Character(character) => self.act(Action::Character(character)),
            Input::Seek(seek) => self.seek(seek),
            Input::Typed(point) => self.act(Action::Place(point)),
        }
    }

    /// Takes a key going down, with its name and its code as for [`Keyboard`], and says whether it has a use.
    pub fn press_key(&mut self, key: &str, code: &str) -> bool {
        self.use_keyboard();
        let (wants_text, mut inputs) = (self.view().wants_text(), Vec::new());
        let has_use = self.keyboard.press(key, code, wants_text, &mut |input| inputs.push(input));
        inputs.into_iter().for_each(|input| self.input(input));
        has_use
    }

    /// Takes the key with this code coming up, or with none all of them.
    pub fn release_key(&mut self, code: Option<&str>) {
        let mut inputs = Vec::new();
        match code {
            Some(code) => self.keyboard.release(code, &mut |input| inputs.push(input)),
            None => self.keyboard.lose_focus(&mut |input| inputs.push(input)),
        }
        inputs.into_iter().for_each(|input| self.input(input));
    }

    /// Presses and releases a button of the keyboard.
    pub fn tap(&mut self, button: Button) {
        Input::tap(button).into_iter().for_each(|input| self.input(input));
    }

    /// Chooses the first row of the menu whose label starts with `label`, in either case.
    /// False if there is none.
    pub fn choose_row(&mut self, label: &str) -> bool {
        let is_named = |row: &Row| row.label.to_lowercase().starts_with(&label.to_lowercase());
        let row = self.view().menu().and_then(|(rows, _)| rows.iter().position(is_named));
        row.map(|row| self.act(Action::SelectRow(row))).is_some()
    }

    /// Takes a reply to a request. Of a cancelled request, only notices count.
    pub fn reply(&mut self, id: RequestId, reply: Reply) {
        match reply {
            Reply::Notice(text) => self.notify(text),
            _ if !self.context.pending.contains(&id) => {}
            Reply::Done => self.is_dirty |= self.context.pending.remove(&id),
            reply => self.step(|screen, context| screen.reply(reply, context)),
        }
    }

    /// Shows the player a message for a few seconds.
    pub fn notify(&mut self, text: impl Into<String>) {
        self.is_dirty = true;
        self.context.notify(text);
    }

    /// Takes that message, for a front end that shows it by itself.
    pub fn take_notice(&mut self) -> Option<String> {
        self.context.notice.take().map(|(text, _)| text)
    }

    /// Pauses any game, as when its pad is unplugged.
    pub fn pause(&mut self) {
        self.act(Action::Pause);
    }

    /// Pauses a timed game, for a front end that has opened it unasked.
    pub fn stop_clock(&mut self) {
        if self.top().runs_clock() {
            self.pause();
        }
    }

    /// Saves the clocks, tries failed puts again and cancels all tasks. Call it last, and then carry out
    /// the effects until there are no more.
    pub fn shut_down(&mut self) {
        for screen in &mut self.screens {
            screen.shut_down(&mut self.context);
        }
        self.context.save_shared_clock();
        self.note_place();
        self.context.store.retry();
        self.context.cancel_all();
    }

    /// Whether the picture may have changed since the last call.
    pub fn take_dirty(&mut self) -> bool {
        mem::take(&mut self.is_dirty)
    }

    /// Takes what the console has asked for since the last call. The puts come first.
    pub fn effects(&mut self) -> Vec<Effect> {
        let (mut effects, notice) = self.context.store.take_effects();
        notice.into_iter().for_each(|text| self.notify(text));
        effects.append(&mut self.context.effects);
        effects
    }

    /// Says that there is a keyboard, whose keys the hints then name while no pad is connected.
    pub fn use_keyboard(&mut self) {
        self.has_keyboard = true;
    }

    /// What is on the screen.
    pub fn view(&self) -> View {
        let view = self.top().view(&self.context);
        View {
            hovered: self.context.hovered,
            centre_row: self.held_row(&view),
            notice: self.context.notice.as_ref().map(|(text, _)| text.clone()),
            theme: self.context.settings().theme,
            names_keys: self.has_keyboard && self.context.pads.is_empty(),
            ..view
        }
    }

    /// The game on the screen as SGF, with its players, comments and variations.
    pub fn sgf(&self) -> String {
        match self.top().tree(&self.context) {
            Some(tree) => tree.to_sgf(),
            None => Record::new(self.view().board.game).to_text(Format::Sgf),
        }
    }

    /// The game that is being played on the screen, unless it is a puzzle, a second try or a demo.
    pub fn game(&self) -> Option<&GameState> {
        self.top().game()
    }

    /// The name of the screen that shows.
    pub fn screen(&self) -> &'static str {
        self.top().name()
    }

    /// The time at which [`Self::advance`] is next needed, if ever.
    pub fn wake(&self) -> Option<Duration> {
        let notice = self.context.notice.as_ref().map(|&(_, until)| until);
        // The shared clock runs whatever the screen.
        let link = self.context.next_shared_second();
        let (screen, repeat) = (self.top().wake(&self.context), self.controls.wake());
        [screen, repeat, notice, link, self.retry_at, self.abandonment()]
            .into_iter()
            .flatten()
            .min()
    }

    /// Whether any request is still pending.
    pub fn thinking(&self) -> bool {
        !self.context.pending.is_empty()
    }

    /// Whether an animation is running, or the short delay before the computer's move.
    pub fn animating(&self) -> bool {
        self.top().animating(&self.context)
    }

    fn open(&mut self, route: Route) {
        self.transition(Transition::Push(route));
        self.note_place();
    }

    /// The last run's place stays until a screen that has one is opened.
    fn note_place(&mut self) {
        let place = self.screens.iter().rev().find_map(|screen| screen.place());
        if place != self.place {
            self.place.clone_from(&place);
            self.context.store.set_place(place);
        }
    }

    fn top(&self) -> &dyn Screen {
        self.screens.last().expect("the title screen stays").as_ref()
    }

    /// When the console will count as abandoned, if it can.
    fn abandonment(&self) -> Option<Duration> {
        let is_away_from_title = self.screens.len() > 1;
        (self.settings().demo && is_away_from_title)
            .then(|| self.context.last_active + ABANDONED_AFTER)
    }

    fn act(&mut self, action: Action) {
        self.context.last_active = self.context.now;
        self.step(|screen, context| screen.act(action, context));
    }

    /// Moves through the screen's game or, if it has no use for that, through its menu.
    fn seek(&mut self, seek: Seek) {
        let mut is_taken = false;
        self.context.last_active = self.context.now;
        self.step(|screen, context| {
            is_taken = screen.seek(seek, context);
            Transition::Stay
        });
        match (seek, self.view().menu()) {
            _ if is_taken => {}
            (Seek::Back, _) => self.tap(Button::Up),
            (Seek::Forward, _) => self.tap(Button::Down),
            (Seek::Start, Some(_)) => self.act(Action::SelectRow(0)),
            (Seek::End, Some((rows, _))) => {
                self.act(Action::SelectRow(rows.len().saturating_sub(1)))
            }
            _ => {}
        }
    }

    /// Calls one handler of the top screen, and makes the transition that it returns.
    fn step(&mut self, step: impl FnOnce(&mut dyn Screen, &mut Context) -> Transition) {
        self.is_dirty = true;
        let before = self.screen();
        let screen = self.screens.last_mut().expect("the title screen stays");
        let transition = step(screen.as_mut(), &mut self.context);
        self.transition(transition);
        self.note_place();
        if self.screen() != before {
            self.controls.stop_repeats();
            self.forget_pointer();
            self.context.event(PlayEvent::Screen(self.screen()));
        }
    }

    fn transition(&mut self, transition: Transition) {
        let below_top = (self.screens.len() - 1).max(1);
        let (kept, next) = match transition {
            Transition::Stay => return,
            Transition::Push(route) => (self.screens.len(), Some(route)),
            Transition::Replace(route) => (below_top, Some(route)),
            Transition::Home(route) => (1, Some(route)),
            Transition::Back => (below_top, None),
            Transition::Abandon => {
                self.screens.iter_mut().for_each(|screen| screen.abandon(&mut self.context));
                self.screens[0] = Box::new(Title::default());
                (1, None)
            }
        };
        // A link or a file may hold the position of the player's own game.
        if let Some(route @ (Route::Analysis(..) | Route::Review(..))) = &next
            && self.context.store.unfinished().is_some_and(|state| route.gives_help_in(&state))
        {
            return self.notify(NO_ANALYSIS);
        }
        self.addresses.truncate(kept);
        self.addresses.extend(next.as_ref().map(Route::address));
        let next = next.map(|route| route.open(&mut self.context));
        self.context.cancel_all();
        self.forget_pointer();
        (self.context.muted, self.context.last_active) = (false, self.context.now);
        self.screens.truncate(kept);
        self.opened_file.take_if(|it| it.0 >= kept);
        self.screens.extend(next);
        if self.screens.len() == 1 && self.context.link.is_some() {
            self.context.close_link();
        }
        if let Some(screen) = self.screens.last_mut() {
            screen.enter(&mut self.context);
        }
    }
}
