//! The large networks, which are fetched when a search first wants them.

use gomoku_engine::LargeWeights;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(raw_module = "./weights.js")]
extern "C" {
    #[wasm_bindgen(js_name = fetchWeights)]
    fn fetch_weights(name: &str) -> Option<Vec<u8>>;
}

/// Lets this thread's engines have them. It must be a Web Worker, as it waits for the download.
pub fn allow_fetching() {
    LargeWeights::fetch_with(fetch_weights);
}
