//! A test console whose tasks run at once and whose puts go to memory, and a record of its effects.

use std::fmt::Debug;
use std::{sync::mpsc, time::Duration};

use gomoku_console::store::{Memory, Put};
use gomoku_console::view::{BoardView, Card, Widget};
use gomoku_console::{
    Console, Effect, GameState, NoFiles, Opponent, PlayEvent, Settings, Store, TaskRunner,
    save_format,
};
use gomoku_engine::{Engine, Game, Limits, Rules, parse_points};
use gomoku_input::{Button, Input, Seek, Source};
use gomoku_tunes::Sound;
use serde::{Serialize, de::DeserializeOwned};

pub struct Harness {
    pub console: Console,
    pub effects: Vec<Effect>,
    /// Whether tasks are left unanswered, as if the engine were still thinking.
    pub stalled: bool,
    /// What a restart would find.
    pub storage: Memory,
    /// Which puts fail.
    pub fails: Box<dyn FnMut(&Put) -> bool>,
    /// Whether puts wait, as on a slow card.
    pub holds_puts: bool,
    /// Those that do, oldest first. A restart loses them.
    pub held: Vec<Put>,
    now: Duration,
    runner: TaskRunner<NoFiles>,
}

impl Harness {
    /// On the title screen, with whatever `storage` holds.
    pub fn on(storage: Memory) -> Self {
        let settings =
            gomoku_engine::Settings { seed: Some(1), hash_bytes: 1 << 16, ..Default::default() };
        let limits = Limits { nodes: Some(2000), ..Limits::default() };
        let runner = TaskRunner::new(Engine::new(settings), limits, NoFiles);
        Self {
            console: Console::new(Store::load(storage.clone()), 1),
            effects: Vec::new(),
            stalled: false,
            storage,
            fails: Box::new(|_| false),
            holds_puts: false,
            held: Vec::new(),
            now: Duration::ZERO,
            runner,
        }
    }

    /// On the title screen.
    pub fn new(settings: Settings) -> Self {
        let storage = Memory::default();
        storage.insert(save_format::SETTINGS, save_format::encode(&settings));
        Self::on(storage)
    }

    /// The next run, on its title screen, if this one were killed now.
    pub fn restarted(&self) -> Self {
        let mut next = Self::on(self.storage.snapshot());
        next.run();
        next
    }

    /// The same as a page that is reloaded, which goes back to where it was.
    pub fn reloaded(&self) -> Self {
        let mut next = self.restarted();
        next.console.restore();
        next.settle();
        next
    }

    /// The store as the next run would find it.
    pub fn stored(&self) -> Store {
        Store::load(self.storage.snapshot())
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
                None if word == "home" => self.input(Input::Seek(Seek::Start)),
                None if word == "end" => self.input(Input::Seek(Seek::End)),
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

    /// Lets time pass with the console stopped.
    pub fn skip(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        self.console.advance(self.now);
        self.run();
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
        for effect in &effects {
            if let Effect::Put(put) = effect {
                self.held.push(put.clone());
            }
        }
        let puts = if self.holds_puts { Vec::new() } else { std::mem::take(&mut self.held) };
        for put in &puts {
            let fails = (self.fails)(put);
            if !fails {
                self.storage.put(put);
            }
            self.console
                .answer_put(put.id, if fails { Err("the card is full".into()) } else { Ok(()) });
        }
        for effect in effects.iter().filter(|_| !self.stalled) {
            if let Effect::Start(id, task) = effect
                && !effects.contains(&Effect::Cancel(*id))
            {
                let (sender, replies) = mpsc::channel();
                self.runner.run(&posted(task), &false.into(), &|it| sender.send(it).unwrap());
                replies.try_iter().for_each(|reply| self.console.reply(*id, posted(&reply)));
            }
        }
        if !effects.is_empty() || !puts.is_empty() {
            self.run();
        }
    }

    /// The unfinished game, as the next run would read it.
    pub fn unfinished(&self) -> Option<GameState> {
        self.stored().unfinished()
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
