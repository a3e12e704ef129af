//! A test console whose tasks run at once, and a record of its effects.

use std::fmt::Debug;
use std::{sync::mpsc, time::Duration};

use gomoku_console::view::{BoardView, Card, Widget};
use gomoku_console::{
    Console, Effect, GameState, NoFiles, Opponent, PlayEvent, Save, SavedData, Settings,
    TaskRunner, save_format,
};
use gomoku_engine::{Engine, Game, Limits, Rules, parse_points};
use gomoku_input::{Button, Input, Source};
use gomoku_tunes::Sound;
use serde::{Serialize, de::DeserializeOwned};

pub struct Harness {
    pub console: Console,
    pub effects: Vec<Effect>,
    /// Whether tasks are left unanswered, as if the engine were still thinking.
    pub stalled: bool,
    now: Duration,
    runner: TaskRunner<NoFiles>,
}

impl Harness {
    pub fn with_saved(saved: SavedData) -> Self {
        let settings =
            gomoku_engine::Settings { seed: Some(1), hash_bytes: 1 << 16, ..Default::default() };
        let limits = Limits { nodes: Some(2000), ..Limits::default() };
        let runner = TaskRunner::new(Engine::new(settings), limits, NoFiles);
        let console = Console::new(saved, 1);
        Self { console, effects: Vec::new(), stalled: false, now: Duration::ZERO, runner }
    }

    /// On the title screen.
    pub fn new(settings: Settings) -> Self {
        Self::with_saved(SavedData { settings, ..SavedData::default() })
    }

    /// In a game that goes on from `position`.
    pub fn playing(opponent: Opponent, position: &str) -> Self {
        Self::playing_with(Settings::default(), opponent, position)
    }

    pub fn playing_with(settings: Settings, opponent: Opponent, position: &str) -> Self {
        let rules: Rules = settings.rules;
        let mut test = Self::new(settings);
        test.console.start(opponent, Game::parse(rules, position).unwrap());
        test.settle();
        test
    }

    pub fn input(&mut self, input: Input) {
        self.console.input(input);
        self.settle();
    }

    pub fn tap(&mut self, source: Source, button: Button) {
        self.console.input(Input::Pressed(source, button));
        self.input(Input::Released(source, button));
    }

    /// Presses the buttons and types the points that `words` name. `@save_as` chooses the row
    /// that starts so, and `"Ann` writes those letters.
    pub fn script(&mut self, words: &str) {
        for word in words.split(' ') {
            match Button::from_name(word) {
                Some(button) => self.tap(Source::Keys, button),
                None if word.starts_with('"') => {
                    word[1..].chars().for_each(|it| self.input(Input::Character(it)))
                }
                None if word.starts_with('@') => {
                    assert!(self.console.choose_row(&word[1..].replace('_', " ")), "no row {word}");
                }
                None => parse_points(word)
                    .unwrap()
                    .into_iter()
                    .for_each(|at| self.input(Input::Typed(at))),
            }
        }
    }

    /// Lets time pass, waking the console only when it asks to be woken.
    pub fn wait(&mut self, milliseconds: u64) {
        let until = self.now + Duration::from_millis(milliseconds);
        while self.now < until {
            self.now = self.console.wake().unwrap_or(until).min(until);
            self.console.advance(self.now);
            self.run();
        }
    }

    pub fn settle(&mut self) {
        self.run();
        while self.console.animating() {
            self.wait(10);
        }
    }

    fn run(&mut self) {
        let effects = self.console.effects();
        self.effects.extend(effects.iter().cloned());
        for effect in effects.iter().filter(|_| !self.stalled) {
            if let Effect::Start(id, task) = effect
                && !effects.contains(&Effect::Cancel(*id))
            {
                let (sender, replies) = mpsc::channel();
                self.runner.run(&posted(task), &false.into(), &|it| sender.send(it).unwrap());
                replies.try_iter().for_each(|reply| self.console.reply(*id, posted(&reply)));
            }
        }
        if !effects.is_empty() {
            self.run();
        }
    }

    /// What the console has asked to save, newest first.
    pub fn saves(&self) -> impl Iterator<Item = &Save> {
        self.effects
            .iter()
            .rev()
            .filter_map(|it| if let Effect::Save(it) = it { Some(it) } else { None })
    }

    /// The unfinished game, as the next run would read it.
    pub fn unfinished(&self) -> Option<GameState> {
        let last = self
            .saves()
            .find_map(|it| if let Save::Unfinished(it) = it { Some(it) } else { None })?;
        Some(save_format::decode(&save_format::encode(last.as_ref()?)).unwrap())
    }

    pub fn board(&self) -> BoardView {
        self.console.view().board
    }

    pub fn position(&self) -> String {
        self.board().game.to_string()
    }

    pub fn stones(&self) -> usize {
        self.board().game.moves().len()
    }

    pub fn cursor(&self) -> String {
        self.board().cursor.unwrap().to_string()
    }

    pub fn cards(&self) -> Vec<Card> {
        let card = |widget| if let Widget::Card(card) = widget { Some(card) } else { None };
        self.console.view().panel.into_iter().filter_map(card).collect()
    }

    /// Whether the panel or the notice holds `text`.
    pub fn shows(&self, text: &str) -> bool {
        let view = self.console.view();
        format!("{:?} {:?} {:?}", view.panel, view.notice, view.board.remark).contains(text)
    }

    pub fn last_sound(&self) -> Option<Sound> {
        let sound = |effect: &Effect| if let Effect::Sound(it) = effect { Some(*it) } else { None };
        self.effects.iter().rev().find_map(sound)
    }

    /// The result of the last game that ended.
    pub fn result(&self) -> Option<String> {
        self.effects.iter().rev().find_map(|effect| match effect {
            Effect::Event(PlayEvent::Over(outcome)) => Some(outcome.to_string()),
            _ => None,
        })
    }
}

/// What a browser's worker receives for `message`, which must be the same.
fn posted<T: Serialize + DeserializeOwned + PartialEq + Debug>(message: &T) -> T {
    let received = serde_json::from_str(&serde_json::to_string(message).unwrap()).unwrap();
    assert_eq!(*message, received);
    received
}
