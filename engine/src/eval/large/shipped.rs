//! The large networks that ship with the engine. A browser fetches each when it is first wanted,
//! and other programs have them built in.

use std::sync::OnceLock;

use super::weights::LargeWeights;
use crate::game::{Rule, Rules};

macro_rules! files {
    ($($name:literal),*) => {
        const NAMES: [&str; 5] = [$($name),*];
        #[cfg(not(target_family = "wasm"))]
        static FILES: [&[u8]; 5] = [$(include_bytes!(concat!("../../../weights/large/", $name))),*];
    };
}
files!(
    "freestyle.weights",
    "standard.weights",
    "renju.weights",
    "caro.weights",
    "freestyle-20.weights"
);

static LOADED: [OnceLock<Option<LargeWeights>>; NAMES.len()] = [const { OnceLock::new() }; _];

#[cfg(target_family = "wasm")]
type Fetch = fn(&str) -> Option<Vec<u8>>;
#[cfg(target_family = "wasm")]
static FETCH: OnceLock<Fetch> = OnceLock::new();

impl LargeWeights {
    /// The rule's network that was trained on the nearest size: 15x15, or in freestyle also 20x20.
    /// There is none for a win length other than five.
    pub fn shipped(rules: Rules) -> Option<Self> {
        let index = match rules.rule() {
            _ if rules.win() != 5 => return None,
            Rule::Freestyle if rules.size() >= 18 => 4,
            Rule::Freestyle => 0,
            Rule::Standard => 1,
            Rule::Renju => 2,
            Rule::Caro | Rule::CaroExact => 3,
        };
        let read = || {
            #[cfg(target_family = "wasm")]
            return Self::from_bytes(&FETCH.get()?(NAMES[index])?).ok();
            #[cfg(not(target_family = "wasm"))]
            Some(Self::from_bytes(FILES[index]).expect("a test reads every shipped weights file"))
        };
        LOADED[index].get_or_init(read).as_ref().map(|weights| weights.adapted(rules))
    }

    /// Sets how a browser gets a file of `engine/weights/large` by its name. Where that fails, the
    /// small network plays.
    #[cfg(target_family = "wasm")]
    pub fn fetch_with(fetch: Fetch) {
        FETCH.get_or_init(|| fetch);
    }
}
