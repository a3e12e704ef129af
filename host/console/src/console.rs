//! The state machine itself: a stack of screens, fed with inputs, time and the engine's answers.

use std::{mem, time::Duration};

use gomoku_engine::Game;
use gomoku_records::{Format, Record, Tree};

use crate::{
    Answer, Assignment, Button, Contest, Effect, Exit, Hardware, Input, Keyboard, Memory, Opponent,
    PlayEvent, Settings, Source, Ticket,
    context::Context,
    controls::Controls,
    link::{Meeting, News, Terms},
    paint::{Target, Targets},
    screens::{Action, Go, Purpose, Route, Screen, Title},
    view::{Row, Showing, Widget},
};

/// How long a pointer stays after it last moved. It takes the one sprite from the animations.
const POINTER_TIME: Duration = Duration::from_secs(5);

/// How long a console in demo mode is left alone before it returns to the title screen.
const ABANDONED_AFTER: Duration = Duration::from_secs(120);

/// The whole console. It reads no clock, file or device.
///
/// Call [`advance`](Self::advance) before each [`input`](Self::input) or [`answer`](Self::answer)
/// and whenever [`wake`](Self::wake) comes due; then carry out the [`effects`](Self::effects) and
/// show the [`showing`](Self::showing).
pub struct Console {
    context: Context,
    controls: Controls,
    keyboard: Keyboard,
    has_keyboard: bool,
    targets: Targets,
    draws_pointer: bool,
    /// The pointer's pixel, and when it goes.
    pointer: Option<((u16, u16), Duration)>,
    /// Whether anything has happened that may have changed the picture.
    stirred: bool,
    /// The title screen is always at the bottom.
    screens: Vec<Box<dyn Screen>>,
}

impl Console {
    /// A console on its title screen at time zero. `seed` draws the random colour.
    pub fn new(memory: Memory, seed: u64) -> Self {
        let context = Context::new(memory, seed);
        Self {
            context,
            controls: Controls::default(),
            keyboard: Keyboard::default(),
            has_keyboard: false,
            targets: Targets::default(),
            draws_pointer: false,
            pointer: None,
            stirred: true,
            screens: vec![Box::new(Title::default())],
        }
    }

    /// Skips the menus and plays on from `game`, untimed and with no opening procedure. Against the
    /// computer the person is to move.
    pub fn start(&mut self, opponent: Opponent, game: Game) {
        self.go(Go::Push(Route::Onwards(opponent, game)));
    }

    /// Skips the menus and plays `contest`.
    pub fn start_contest(&mut self, contest: Contest) {
        self.go(Go::Push(Route::Play(self.context.name_players(contest), Purpose::Game)));
    }

    /// Skips the menus and analyses the end of `tree`'s main line.
    pub fn analyse(&mut self, tree: Tree) {
        self.go(Go::Push(Route::Analysis(tree, usize::MAX)));
    }

    /// Skips the menus and meets another console. A host offers `terms`, unless its guest has the
    /// saved series unfinished; with none, it goes on with that series whoever comes.
    pub fn meet(&mut self, meeting: Meeting, terms: Option<Terms>) {
        self.context.open_link(meeting, terms, true);
        self.go(Go::Push(Route::Lobby));
    }

    /// Takes what has happened on the link.
    pub fn hear(&mut self, news: News) {
        self.context.hear(news);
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
        self.context
            .link
            .as_ref()
            .map_or(Ok(false), |it| it.refusal.clone().map_or(Ok(it.is_up()), Err))
    }

    /// Puts `exit` on the title screen.
    pub fn offer_exit(&mut self, exit: Exit) {
        self.context.exit = Some(exit);
    }

    /// Has games show what `hardware` searches, and Options offer to switch its FPGA off.
    pub fn describe_hardware(&mut self, hardware: Hardware) {
        self.context.hardware = Some(hardware);
    }

    /// The settings in force.
    pub fn settings(&self) -> &Settings {
        self.context.settings()
    }

    /// Takes play over a network off the title screen, for an owner that has no sockets.
    pub fn stand_alone(&mut self) {
        self.context.stands_alone = true;
    }

    /// Ends each analysis after `time`, for an owner that waits for every assignment.
    pub fn limit_analysis(&mut self, time: Duration) {
        self.context.analysis_time = time;
        for effect in &mut self.context.effects {
            if let Effect::Start(_, Assignment::Analyse(.., limit)) = effect {
                *limit = time;
            }
        }
    }

    /// Dates the games that begin from now on, as `2024-04-25`.
    pub fn set_date(&mut self, today: String) {
        self.context.today = Some(today);
    }

    /// Skips the menus and goes on with the unfinished game. False if there is none.
    pub fn resume(&mut self) -> bool {
        let saved = self.context.memory.unfinished.clone();
        saved.map(|contest| self.go(Go::Push(Route::Continue(contest)))).is_some()
    }

    /// Lets time run on to `now` but repeats nothing yet. Call it before inputs that have been
    /// waiting, since any of them may end a hold, and [`Self::advance`] after them.
    pub fn catch_up(&mut self, now: Duration) {
        self.context.now = self.context.now.max(now);
        self.context.notice.take_if(|(_, until)| *until <= now);
        self.pointer.take_if(|(_, until)| *until <= now);
        self.context.run_shared_clock();
        if self.top().is_busy(&self.context) {
            self.context.attended = self.context.now;
        }
        let is_abandoned = self.abandonment().is_some_and(|time| time <= now);
        self.step(|screen, context| if is_abandoned { Go::Abandon } else { screen.tick(context) });
    }

    /// Lets time run on to `now`, counted from [`Console::new`], and repeats held directions.
    pub fn advance(&mut self, now: Duration) {
        self.catch_up(now);
        while let Some((source, button)) = self.controls.repeat(now) {
            self.act(Action::Press(source, button));
        }
    }

    /// Takes one thing that a person did.
    pub fn input(&mut self, input: Input) {
        self.stirred = true;
        match input {
            Input::Pressed(source, button) => {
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
                self.context.tell(format!("Pad {} is connected.", u32::from(pad) + 1));
            }
            Input::PadLost(pad) => {
                self.controls.forget(pad);
                self.context.pads.remove(&pad);
                self.context.event(PlayEvent::Pad(pad, false));
                self.context.tell(format!("Pad {} is disconnected.", u32::from(pad) + 1));
                self.act(Action::PadLost);
            }
            Input::Hover(x, y) => {
                self.point_at(x, y);
            }
            Input::Click(x, y) => {
                if let Some(button) = self.point_at(x, y) {
                    self.act(Action::Press(Source::Keys, button));
                }
            }
            Input::KeyDown(key) => drop(self.press_key(key)),
            Input::KeyUp(key) => self.release_key(Some(key)),
            Input::Character(character) => self.act(Action::Write(character)),
            Input::Typed(point) => self.act(Action::Place(point)),
        }
    }

    /// Takes a key going down, named as for [`Keyboard`], and says whether it has a use.
    pub fn press_key(&mut self, key: &str) -> bool {
        self.use_keyboard();
        let (wants_text, mut inputs) = (self.showing().wants_text(), Vec::new());
        let has_use = self.keyboard.press(key, wants_text, &mut |input| inputs.push(input));
        inputs.into_iter().for_each(|input| self.input(input));
        has_use
    }

    /// Takes a key coming up, or with none named all of them.
    pub fn release_key(&mut self, key: Option<&str>) {
        let mut inputs = Vec::new();
        match key {
            Some(key) => self.keyboard.release(key, &mut |input| inputs.push(input)),
            None => self.keyboard.lose_focus(&mut |input| inputs.push(input)),
        }
        inputs.into_iter().for_each(|input| self.input(input));
    }

    /// Takes a finger on this pixel. A finger is wider than a point, so its first touch of one only
    /// moves the cursor there.
    pub fn touch(&mut self, x: u16, y: u16) {
        let showing = self.showing();
        let aims = matches!(
            self.targets.at(&showing, x, y),
            Some(Target::Point(point)) if showing.view.board.cursor != Some(point)
        );
        self.input(if aims { Input::Hover(x, y) } else { Input::Click(x, y) });
    }

    /// Chooses the first row of the menu whose label starts with `label`, in either case, as the
    /// mouse would. False if there is none.
    pub fn choose_row(&mut self, label: &str) -> bool {
        let is_named = |row: &Row| row.label.to_lowercase().starts_with(&label.to_lowercase());
        let row = self.showing().view.panel.iter().find_map(|widget| match widget {
            Widget::Menu(rows, _) => rows.iter().position(is_named),
            _ => None,
        });
        row.map(|row| self.act(Action::Choose(row))).is_some()
    }

    /// Takes an answer to an assignment. Of an assignment that was dropped, only notices count.
    pub fn answer(&mut self, ticket: Ticket, answer: Answer) {
        match answer {
            Answer::Notice(text) => self.tell(text),
            _ if self.context.awaited != Some(ticket) => {}
            Answer::Done => (self.context.awaited, self.stirred) = (None, true),
            answer => self.step(|screen, context| screen.answer(answer, context)),
        }
    }

    /// Shows the player a message for a few seconds.
    pub fn tell(&mut self, text: impl Into<String>) {
        self.stirred = true;
        self.context.tell(text);
    }

    /// Pauses any game, as when its pad is pulled.
    pub fn pause(&mut self) {
        self.act(Action::PadLost);
    }

    /// Saves the clocks and drops any assignment, as the last thing before the program ends.
    pub fn switch_off(&mut self) {
        for screen in &mut self.screens {
            screen.switch_off(&mut self.context);
        }
        self.context.cancel();
    }

    /// Whether the picture may have changed since the last call.
    pub fn take_stirred(&mut self) -> bool {
        mem::take(&mut self.stirred)
    }

    /// Takes what the console has asked for since the last call.
    pub fn effects(&mut self) -> Vec<Effect> {
        mem::take(&mut self.context.effects)
    }

    /// Says that there is a keyboard, whose keys the hints then name while no pad is connected.
    pub fn use_keyboard(&mut self) {
        self.has_keyboard = true;
    }

    /// Puts the mouse's pointer in the picture, for a screen that has none of its own.
    pub fn draw_pointer(&mut self) {
        self.draws_pointer = true;
    }

    /// What is on the screen.
    pub fn showing(&self) -> Showing {
        Showing {
            view: self.top().view(&self.context),
            notice: self.context.notice.as_ref().map(|(text, _)| text.clone()),
            theme: self.context.settings().theme,
            keys: self.has_keyboard && self.context.pads.is_empty(),
            pointer: self.pointer.map(|(pixel, _)| pixel),
        }
    }

    /// The game on the screen as SGF, with its players, comments and variations.
    pub fn sgf(&self) -> String {
        match self.top().tree(&self.context) {
            Some(tree) => tree.to_sgf(),
            None => Record::new(self.showing().view.board.game).to_text(Format::Sgf),
        }
    }

    /// The name of the screen that shows.
    pub fn screen(&self) -> &'static str {
        self.top().name()
    }

    /// When something next changes with no input, if ever.
    pub fn wake(&self) -> Option<Duration> {
        let notice = self.context.notice.as_ref().map(|&(_, until)| until);
        // The shared clock runs whatever the screen.
        let link =
            self.context.link.as_ref().map(|_| Duration::from_secs(self.context.now.as_secs() + 1));
        let pointer = self.pointer.map(|(_, until)| until);
        [
            self.top().wake(&self.context),
            self.controls.wake(),
            notice,
            link,
            pointer,
            self.abandonment(),
        ]
        .into_iter()
        .flatten()
        .min()
    }

    /// Whether an assignment is not yet done.
    pub fn thinking(&self) -> bool {
        self.context.awaited.is_some()
    }

    /// Whether something is under way that time alone will end: an animation, or the short pause
    /// before the computer's stone.
    pub fn animating(&self) -> bool {
        self.top().animating(&self.context)
    }

    fn top(&self) -> &dyn Screen {
        self.screens.last().expect("the title screen stays").as_ref()
    }

    /// When the console will count as abandoned, if it can.
    fn abandonment(&self) -> Option<Duration> {
        let is_away_from_title = self.screens.len() > 1;
        (self.settings().demo && is_away_from_title)
            .then(|| self.context.attended + ABANDONED_AFTER)
    }

    /// Moves the cursor or the choice under the mouse, and returns what a click there presses.
    fn point_at(&mut self, x: u16, y: u16) -> Option<Button> {
        self.pointer = self.draws_pointer.then_some(((x, y), self.context.now + POINTER_TIME));
        let showing = self.showing();
        let (action, button) = match self.targets.at(&showing, x, y) {
            Some(Target::Point(point)) if showing.view.board.cursor.is_some() => {
                (Action::Aim(point), Some(Button::A))
            }
            Some(Target::Row(row, button)) => (Action::Choose(row), Some(button)),
            Some(Target::Button(button)) => (Action::Stir, Some(button)),
            _ => (Action::Stir, None),
        };
        let before = self.screen();
        self.act(action);
        button.filter(|_| self.screen() == before)
    }

    fn act(&mut self, action: Action) {
        self.context.attended = self.context.now;
        self.step(|screen, context| screen.act(action, context));
    }

    /// Runs one step of the top screen and follows it to the next screen, if it leads to one.
    fn step(&mut self, step: impl FnOnce(&mut dyn Screen, &mut Context) -> Go) {
        self.stirred = true;
        let before = self.screen();
        let screen = self.screens.last_mut().expect("the title screen stays");
        let go = step(screen.as_mut(), &mut self.context);
        self.go(go);
        if self.screen() != before {
            self.controls.let_go();
            self.context.event(PlayEvent::Screen(self.screen()));
        }
    }

    fn go(&mut self, go: Go) {
        let below_top = (self.screens.len() - 1).max(1);
        let (kept, next) = match go {
            Go::Stay => return,
            Go::Push(route) => (self.screens.len(), Some(route)),
            Go::Replace(route) => (below_top, Some(route)),
            Go::Home(route) => (1, Some(route)),
            Go::Back => (below_top, None),
            Go::Abandon => {
                self.screens.iter_mut().for_each(|screen| screen.abandon(&mut self.context));
                self.screens[0] = Box::new(Title::default());
                (1, None)
            }
        };
        let next = next.map(|route| route.open(&mut self.context));
        self.context.cancel();
        (self.context.muted, self.context.attended) = (false, self.context.now);
        self.screens.truncate(kept);
        self.screens.extend(next);
        if self.screens.len() == 1 && self.context.link.is_some() {
            self.context.close_link();
        }
        if let Some(screen) = self.screens.last_mut() {
            screen.enter(&mut self.context);
        }
    }
}
