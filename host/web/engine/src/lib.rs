//! The Web Worker's side: it runs the console's tasks, which come as JSON. A worker that shares no
//! memory cannot be told to stop, so the page terminates it instead.

#![cfg(target_family = "wasm")]

mod bench;
mod weights;

use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use anyhow::{Context, Result};
use gomoku_console::{RequestId, Task, TaskRunner, UserFiles};
use gomoku_engine::{Engine, Limits, Settings, Weights};
use gomoku_train::Folder;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    fn names() -> Vec<String>;
    fn read(name: &str) -> Option<Vec<u8>>;
    /// It gets no answer. `None` deletes the value.
    fn write(name: &str, bytes: Option<Vec<u8>>);
}

fn read_text(name: &str) -> Option<String> {
    String::from_utf8(read(name)?).ok()
}

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = postMessage)]
    fn post(reply: &str);
}

/// Runs tasks, and posts their replies to the page.
#[wasm_bindgen]
pub struct EngineWorker(TaskRunner<StoredFiles>);

#[wasm_bindgen]
impl EngineWorker {
    /// `seed` varies its play.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: u32) -> Self {
        fastrand::seed(seed.into());
        weights::allow_fetching();
        Self(TaskRunner::new(Engine::new(Settings::default()), Limits::default(), StoredFiles))
    }

    /// Runs one task to its end.
    pub fn run(&mut self, task: &str) -> Result<(), JsError> {
        let (id, task): (RequestId, Task) = serde_json::from_str(task)?;
        self.0.run(&task, &AtomicBool::new(false), &|reply| {
            post(&serde_json::to_string(&(id, reply)).expect("a reply is plain data"));
        });
        Ok(())
    }
}

struct StoredFiles;

impl UserFiles for StoredFiles {
    fn read_weights(&self, path: &Path) -> Option<Weights> {
        read_text(path.to_str()?)?.parse().ok()
    }

    fn open_folder(&self, path: &Path, _: bool) -> Result<Option<impl Folder>> {
        Ok(Some(StorageFolder(path.to_owned())))
    }
}

/// The stored texts whose names start with this path.
struct StorageFolder(PathBuf);

impl StorageFolder {
    fn name(&self, file: &str) -> String {
        self.0.join(file).display().to_string()
    }
}

impl Folder for StorageFolder {
    fn path(&self) -> &Path {
        &self.0
    }

    fn has(&self, name: &str) -> bool {
        names().contains(&self.name(name))
    }

    fn read(&self, name: &str) -> Result<String> {
        read_text(&self.name(name)).with_context(|| format!("{name} is missing"))
    }

    fn write(&self, name: &str, text: &str) -> Result<()> {
        write(&self.name(name), Some(text.into()));
        Ok(())
    }

    fn remove(&self, name: &str) {
        write(&self.name(name), None);
    }
}
