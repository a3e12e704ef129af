//! The page's side: the console, and its effects as calls on the browser.

mod files;
mod inputs;

use std::collections::BTreeMap;

use gomoku_console::view::Showing;
use gomoku_console::{Answer, Assignment, Console, Effect, Filed, Held, Motors, PlayEvent, words};
use gomoku_engine::Outcome;
use gomoku_tunes::SAMPLE_HZ;
use wasm_bindgen::{Clamped, prelude::*};
use web_time::Instant;

use crate::{saves::Saves, video::Video};

#[wasm_bindgen]
extern "C" {
    /// Described in `site/surroundings.d.ts`.
    #[wasm_bindgen(typescript_type = "Surroundings")]
    pub type Surroundings;
    #[wasm_bindgen(method)]
    fn think(this: &Surroundings, assignment: Option<&str>);
    #[wasm_bindgen(method)]
    fn sound(this: &Surroundings, samples: &[i16], hertz: u32);
    #[wasm_bindgen(method)]
    fn rumble(this: &Surroundings, pad: Option<u8>, strong: f32, weak: f32, milliseconds: u16);
    #[wasm_bindgen(method)]
    fn announce(this: &Surroundings, text: &str);
    #[wasm_bindgen(method)]
    fn stir(this: &Surroundings, wake: Option<f64>);
    #[wasm_bindgen(method)]
    fn today(this: &Surroundings) -> String;
}

/// A console and all that is wired to it.
#[wasm_bindgen]
pub struct Page {
    console: Console,
    surroundings: Surroundings,
    start: Instant,
    saves: Saves,
    /// The games of the files that were opened in this visit.
    opened: Vec<Filed>,
    pads: BTreeMap<u8, Held>,
    video: Video,
    shown: Showing,
}

#[wasm_bindgen]
impl Page {
    /// Goes on with the unfinished game, if there is one.
    #[wasm_bindgen(constructor)]
    pub fn new(surroundings: Surroundings, seed: u32, has_keyboard: bool) -> Self {
        let mut saves = Saves::default();
        let mut console = Console::new(saves.load(), seed.into());
        console.stand_alone();
        if has_keyboard {
            console.use_keyboard();
        }
        console.resume();
        Self {
            shown: console.showing(),
            console,
            surroundings,
            start: Instant::now(),
            saves,
            opened: Vec::new(),
            pads: BTreeMap::new(),
            video: Video::new(),
        }
    }

    /// Lets time pass.
    pub fn tick(&mut self) {
        self.turn(|_| ());
    }

    /// Takes what the worker has posted.
    pub fn answer(&mut self, message: &str) -> Result<(), JsError> {
        let (ticket, answer) = serde_json::from_str(message)?;
        self.turn(|page| page.console.answer(ticket, answer));
        Ok(())
    }

    /// Shows the player a message.
    pub fn tell(&mut self, text: &str) {
        self.turn(|page| page.console.tell(text));
    }

    /// Stops a game's clocks and saves them.
    pub fn pause(&mut self) {
        self.turn(|page| page.console.pause());
    }

    /// Whether the picture differs from that at the last call.
    pub fn has_changed(&mut self) -> bool {
        let showing = self.console.showing();
        if let Some(notice) =
            showing.notice.as_ref().filter(|&it| Some(it) != self.shown.notice.as_ref())
        {
            self.surroundings.announce(notice);
        }
        std::mem::replace(&mut self.shown, showing) != self.shown
    }

    /// The picture, by the model.
    pub fn pixels(&mut self) -> Clamped<Vec<u8>> {
        Clamped(self.video.pixels(&self.shown))
    }

    /// The writes that make the Verilog draw the picture.
    pub fn writes(&mut self) -> Result<Vec<u32>, JsError> {
        Ok(self.video.writes(&self.shown)?)
    }

    /// The picture's parts for an upright screen, each as left, top, width and height.
    pub fn parts(&self) -> Vec<u16> {
        gomoku_console::parts(&self.shown.view).concat()
    }

    /// The name of the screen that shows.
    pub fn screen(&self) -> String {
        self.console.screen().to_owned()
    }

    /// The position on it.
    pub fn position(&self) -> String {
        self.shown.view.board.game.to_string()
    }
}

impl Page {
    /// Does `step` at the present time, and carries out what comes of it.
    fn turn<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let now = self.start.elapsed();
        self.console.set_date(self.surroundings.today());
        self.console.catch_up(now);
        let result = step(self);
        self.console.advance(now);
        while let effects = self.console.effects()
            && !effects.is_empty()
        {
            effects.into_iter().for_each(|effect| self.carry_out(effect));
        }
        if let Some(notice) = self.saves.notice.take() {
            self.console.tell(notice);
        }
        let wake = self.console.wake().map(|wake| wake.saturating_sub(now).as_secs_f64() * 1000.0);
        self.surroundings.stir(wake);
        result
    }

    fn carry_out(&mut self, effect: Effect) {
        let around = &self.surroundings;
        match effect {
            Effect::Start(ticket, Assignment::Files) => {
                around.think(None);
                let files = [self.opened.clone(), self.saves.analyses()].concat();
                self.console.answer(ticket, Answer::Files(files));
                self.console.answer(ticket, Answer::Done);
            }
            Effect::Start(ticket, assignment) => {
                around.think(Some(
                    &serde_json::to_string(&(ticket, assignment))
                        .expect("an assignment is plain data"),
                ));
            }
            Effect::Cancel => around.think(None),
            Effect::Keep(keep) => self.saves.keep(&keep),
            Effect::Sound(sound) => around.sound(&sound.samples(), SAMPLE_HZ),
            Effect::Rumble(pad, rumble) => {
                let Motors { strong, weak, milliseconds } = rumble.motors();
                let [strong, weak] = [strong, weak].map(|it| f32::from(it) / f32::from(u16::MAX));
                around.rumble(pad, strong, weak, milliseconds);
            }
            Effect::Event(PlayEvent::Move(stone, point)) => {
                around.announce(&format!("{} {point}.", words::capital(stone)));
            }
            Effect::Event(PlayEvent::Over(Outcome::Win(stone))) => {
                around.announce(&format!("{} wins.", words::capital(stone)));
            }
            Effect::Event(PlayEvent::Over(Outcome::Draw)) => around.announce("Drawn."),
            Effect::Event(_) | Effect::Link(_) | Effect::Exit(_) => {}
        }
    }
}
