//! A console whose assignments are done on the spot, and a record of its effects.

use std::fmt::Debug;
use std::{sync::atomic::AtomicBool, time::Duration};

use gomoku_console::view::{BoardView, Card, Widget};
use gomoku_console::{
    Answer, Button, Console, Effect, Input, Memory, Opponent, PlayEvent, Settings, Source, Thinker,
};
use gomoku_engine::{Engine, Game, Limits, Rules, parse_points};
use gomoku_tunes::Sound;
use serde::{Serialize, de::DeserializeOwned};

pub struct Rig {
    pub console: Console,
    pub effects: Vec<Effect>,
    /// Whether assignments are left unanswered, as if the engine were still thinking.
    pub stalled: bool,
    now: Duration,
    thinker: Thinker,
}

impl Rig {
    pub fn remembering(memory: Memory) -> Self {
        let settings =
            gomoku_engine::Settings { seed: Some(1), hash_bytes: 1 << 16, ..Default::default() };
        let limits = Limits { nodes: Some(2000), ..Limits::default() };
        let thinker = Thinker::new(Engine::new(settings), limits, Box::new(|_| None));
        let console = Console::new(memory, 1);
        Self { console, effects: Vec::new(), stalled: false, now: Duration::ZERO, thinker }
    }

    /// On the title screen.
    pub fn new(settings: Settings) -> Self {
        Self::remembering(Memory { settings, ..Memory::default() })
    }

    /// In a game that goes on from `position`.
    pub fn playing(opponent: Opponent, position: &str) -> Self {
        Self::playing_with(Settings::default(), opponent, position)
    }

    pub fn playing_with(settings: Settings, opponent: Opponent, position: &str) -> Self {
        let rules: Rules = settings.rules;
        let mut rig = Self::new(settings);
        rig.console.start(opponent, Game::parse(rules, position).unwrap());
        rig.settle();
        rig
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
            match Button::ALL.into_iter().find(|button| button.name() == word) {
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
            self.work();
        }
    }

    pub fn settle(&mut self) {
        self.work();
        while self.console.animating() {
            self.wait(10);
        }
    }

    fn work(&mut self) {
        let effects = self.console.effects();
        self.effects.extend(effects.iter().cloned());
        let assignment =
            effects.iter().rfind(|effect| matches!(effect, Effect::Start(..) | Effect::Cancel));
        if let Some(Effect::Start(ticket, assignment)) = assignment.filter(|_| !self.stalled) {
            self.thinker.work(&posted(assignment), &AtomicBool::new(false), &mut |answer| {
                self.console.answer(*ticket, posted(&answer))
            });
            self.console.answer(*ticket, Answer::Done);
            self.work();
        }
    }

    pub fn board(&self) -> BoardView {
        self.console.showing().view.board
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
        self.console.showing().view.panel.into_iter().filter_map(card).collect()
    }

    /// Whether the panel or the notice holds `text`.
    pub fn says(&self, text: &str) -> bool {
        let showing = self.console.showing();
        format!("{:?} {:?} {:?}", showing.view.panel, showing.notice, showing.view.board.remark)
            .contains(text)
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
