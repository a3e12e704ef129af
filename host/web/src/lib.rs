//! The console in a browser. The JavaScript in `site/` draws its frames, and connects it to the
//! browser's devices and to the engine's worker.

#![cfg(target_family = "wasm")]

mod files;
mod frame;
mod inputs;
mod storage;
mod toolbar;

use std::collections::BTreeMap;

use gomoku_console::store::{Put, PutId};
use gomoku_console::{Console, Effect, PlayEvent, Store, words};
use gomoku_engine::Outcome;
use gomoku_input::{ButtonState, Motors};
use gomoku_tunes::SAMPLE_HZ;
use wasm_bindgen::prelude::*;
use web_time::Instant;

use crate::{frame::Frame, storage::BrowserStorage};

#[wasm_bindgen]
extern "C" {
    /// Described in `site/browser.d.ts`.
    #[wasm_bindgen(typescript_type = "Browser")]
    pub type Browser;
    #[wasm_bindgen(method)]
    fn start(this: &Browser, id: u32, message: &str);
    #[wasm_bindgen(method)]
    fn cancel(this: &Browser, id: u32);
    #[wasm_bindgen(method)]
    fn put(this: &Browser, id: u32, name: &str, bytes: Option<Vec<u8>>);
    #[wasm_bindgen(method)]
    fn sound(this: &Browser, samples: &[i16], hertz: u32);
    #[wasm_bindgen(method)]
    fn rumble(this: &Browser, pad: Option<u8>, strong: f32, weak: f32, milliseconds: u16);
    #[wasm_bindgen(method)]
    fn announce(this: &Browser, text: &str);
    #[wasm_bindgen(method)]
    fn notify(this: &Browser, text: &str);
    #[wasm_bindgen(method)]
    fn schedule(this: &Browser, wake: Option<f64>);
    #[wasm_bindgen(method)]
    fn today(this: &Browser) -> String;
}

/// A console with its devices, storage and engine.
#[wasm_bindgen]
pub struct Page {
    console: Console,
    browser: Browser,
    start: Instant,
    pads: BTreeMap<u8, ButtonState>,
}

#[wasm_bindgen]
impl Page {
    /// On the title screen.
    #[wasm_bindgen(constructor)]
    pub fn new(browser: Browser, seed: u32) -> Self {
        let mut console = Console::new(Store::load(BrowserStorage), seed.into());
        console.use_page();
        console.use_keyboard();
        Self { console, browser, start: Instant::now(), pads: BTreeMap::new() }
    }

    /// Lets time pass.
    pub fn tick(&mut self) {
        self.update(|_| ());
    }

    /// Takes what the worker has posted.
    pub fn reply(&mut self, message: &str) -> Result<(), JsError> {
        let (id, reply) = serde_json::from_str(message)?;
        self.update(|page| page.console.reply(id, reply));
        Ok(())
    }

    /// Takes the answer to a put, with the cause if it failed.
    pub fn answer_put(&mut self, id: u32, cause: Option<String>) {
        self.update(|page| page.console.answer_put(PutId(id), cause.map_or(Ok(()), Err)));
    }

    /// Stops a game's clocks and saves them.
    pub fn pause(&mut self) {
        self.update(|page| page.console.pause());
    }

    /// What the page is to show, as JSON. `site/frame.d.ts` describes it.
    pub fn frame(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&Frame::of(&self.console))?)
    }

    /// The console's view as JSON, for the VGA picture.
    pub fn view(&self) -> Result<String, JsError> {
        Ok(serde_json::to_string(&self.console.view())?)
    }
}

impl Page {
    /// Calls `step` at the present time, and carries out the effects.
    fn update<T>(&mut self, step: impl FnOnce(&mut Self) -> T) -> T {
        let now = self.start.elapsed();
        self.console.set_date(self.browser.today());
        self.console.catch_up(now);
        let result = step(self);
        self.console.advance(now);
        while let effects = self.console.effects()
            && !effects.is_empty()
        {
            effects.into_iter().for_each(|effect| self.carry_out(effect));
        }
        if let Some(notice) = self.console.take_notice() {
            self.browser.notify(&words::capital_points(&notice));
        }
        let wake = self.console.wake().map(|wake| wake.saturating_sub(now).as_secs_f64() * 1000.0);
        self.browser.schedule(wake);
        result
    }

    fn carry_out(&mut self, effect: Effect) {
        let browser = &self.browser;
        match effect {
            Effect::Start(id, task) => {
                let message = serde_json::to_string(&(id, task));
                browser.start(id.0, &message.expect("a task is plain data"));
            }
            Effect::Cancel(id) => browser.cancel(id.0),
            Effect::Put(Put { id, name, value, .. }) => {
                browser.put(id.0, &name, value.map(|bytes| bytes.to_vec()));
            }
            Effect::Sound(sound) => browser.sound(&sound.samples(), SAMPLE_HZ),
            Effect::Rumble(pad, rumble) => {
                let Motors { strong, weak, milliseconds } = rumble.motors();
                let [strong, weak] = [strong, weak].map(|it| f32::from(it) / f32::from(u16::MAX));
                browser.rumble(pad, strong, weak, milliseconds);
            }
            Effect::Event(PlayEvent::Move(stone, point)) => {
                browser.announce(&words::capital_points(&format!(
                    "{} {point}.",
                    words::capital(stone)
                )));
            }
            Effect::Event(PlayEvent::Undo(point)) => {
                browser.announce(&words::capital_points(&format!("Took back {point}.")));
            }
            Effect::Event(PlayEvent::Over(Outcome::Win(stone))) => {
                browser.announce(&format!("{} wins.", words::capital(stone)));
            }
            Effect::Event(PlayEvent::Over(Outcome::Draw)) => browser.announce("Drawn."),
            Effect::Event(_) | Effect::Link(_) | Effect::Exit(_) | Effect::Warning(_) => {}
        }
    }
}
