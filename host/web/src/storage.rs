//! The texts that the browser keeps, under the names that they have in a PC's folder.

use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    pub fn names() -> Vec<String>;
    pub fn read(name: &str) -> Option<String>;
    /// `None` deletes it.
    pub fn write(name: &str, text: Option<&str>);
}
