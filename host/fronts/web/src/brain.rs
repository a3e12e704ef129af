//! The worker's side: the console's assignments, as JSON. A worker that shares no memory cannot be
//! told to stop, so the page ends it instead.

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use gomoku_console::{Answer, Assignment, Thinker, Ticket, stored};
use gomoku_engine::{Engine, Limits, Rules, Settings};
use gomoku_train::{Folder, Progress, Trainee};
use wasm_bindgen::prelude::*;

use crate::shelf;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post(answer: &str);
}

/// Does assignments, and posts their answers to the page.
#[wasm_bindgen]
pub struct Brain(Thinker);

#[wasm_bindgen]
impl Brain {
    /// `seed` varies its play.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Self {
        fastrand::seed(seed.into());
        let trainee = |rules| Drawer::of(rules).read(Trainee::WEIGHTS).ok()?.parse().ok();
        Self(Thinker::new(Engine::new(Settings::default()), Limits::default(), Box::new(trainee)))
    }

    /// Does one assignment to its end.
    pub fn work(&mut self, assignment: &str) -> Result<(), JsError> {
        let (ticket, assignment): (Ticket, Assignment) = serde_json::from_str(assignment)?;
        let never = &AtomicBool::new(false);
        let mut send = |answer: Answer| {
            post(&serde_json::to_string(&(ticket, answer)).expect("no files are listed here"));
        };
        if let Assignment::Train(rules, games) = assignment {
            let tell = &|progress| match progress {
                Progress::Curve(curve) => send(Answer::Curve(curve)),
                Progress::Played(games) => send(Answer::Trained(games)),
            };
            if let Err(error) = Trainee(rules).train(Drawer::of(rules), games, None, never, tell) {
                send(Answer::training_stopped(error.root_cause()));
            }
        } else {
            self.0.work(&assignment, never, &mut send);
        }
        send(Answer::Done);
        Ok(())
    }
}

/// One trainee's part of the shelf.
struct Drawer(PathBuf);

impl Drawer {
    fn of(rules: Rules) -> Self {
        Self(Path::new(stored::TRAINEES).join(Trainee(rules).folder()))
    }

    fn name(&self, file: &str) -> String {
        self.0.join(file).display().to_string()
    }
}

impl Folder for Drawer {
    fn path(&self) -> &Path {
        &self.0
    }

    fn has(&self, name: &str) -> bool {
        shelf::names().contains(&self.name(name))
    }

    fn read(&self, name: &str) -> Result<String> {
        shelf::read(&self.name(name)).with_context(|| format!("{name} is missing"))
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        shelf::write(&self.name(name), Some(text));
        Ok(())
    }

    fn remove(&self, name: &str) {
        shelf::write(&self.name(name), None);
    }
}
