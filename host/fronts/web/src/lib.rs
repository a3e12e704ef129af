//! The console in a browser. The page holds a `Page` and its worker a `Brain`; the JavaScript in
//! `site/` only joins them to the browser's devices and to each other.

#![cfg(target_family = "wasm")]

mod bench;
mod brain;
mod page;
mod saves;
mod shelf;
mod video;
