//! The console in a browser. The page holds a `Page`, and its Web Worker an `EngineWorker`. The
//! JavaScript in `site/` only connects them to the browser's devices and to each other.

#![cfg(target_family = "wasm")]

mod bench;
mod page;
mod storage;
mod video;
mod weights;
mod worker;
