//! The values that the browser keeps, under the names that they have in a PC's folder.

use std::io::{self, Cursor, ErrorKind};

use gomoku_console::store::{ReadSeek, Stamp, Storage, lies_in};
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./storage.js")]
extern "C" {
    fn names() -> Vec<String>;
    fn read(name: &str) -> Option<Vec<u8>>;
}

pub struct BrowserStorage;

impl Storage for BrowserStorage {
    fn list(&self, folder: &str, depth: usize) -> Vec<String> {
        names().into_iter().filter(|name| lies_in(name, folder, depth)).collect()
    }

    fn stamp(&self, name: &str) -> Option<Stamp> {
        read(name).as_deref().map(Stamp::of)
    }

    fn get(&self, name: &str) -> io::Result<Box<dyn ReadSeek>> {
        Ok(Box::new(Cursor::new(read(name).ok_or(ErrorKind::NotFound)?)))
    }
}
