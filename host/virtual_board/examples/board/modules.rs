//! Reads just enough of Verilog to find the top module, and the order of its ports' bits, which
//! Verilator does not report.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use crate::pins::board_name;

#[derive(Default)]
pub struct Module {
    pub name: String,
    /// Its ports that are declared as in `[0:6]`.
    pub ascending: BTreeSet<String>,
    spelling: Spelling,
    words: BTreeSet<String>,
}

/// How a module's ports name the board's pins.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Spelling {
    #[default]
    None,
    Other,
    Terasic,
}

/// Names, numbers and single signs, without comments and strings.
fn tokens(mut text: &str) -> Vec<&str> {
    let mut tokens = Vec::new();
    while let Some(first) = text.chars().next() {
        let skipped =
            [("//", "\n"), ("/*", "*/"), ("\"", "\"")].into_iter().find_map(|(open, close)| {
                Some(text.strip_prefix(open)?.split_once(close).map_or("", |(_, rest)| rest))
            });
        if let Some(rest) = skipped {
            text = rest;
            continue;
        }
        let word = text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len());
        let (token, rest) = text.split_at(word.max(first.len_utf8()));
        tokens.extend((!first.is_whitespace()).then_some(token));
        text = rest;
    }
    tokens
}

pub fn modules(text: &str) -> Vec<Module> {
    let tokens = tokens(text);
    let module = |tokens: &[&str]| {
        let (name, body) = tokens.split_first()?;
        let mut module = Module { name: (*name).into(), ..Module::default() };
        // Inside the declaration of some ports, whether they ascend.
        let mut declaring = None;
        for (at, &token) in body.iter().enumerate() {
            match (token, declaring) {
                ("input" | "output" | "inout", _) => declaring = Some(false),
                (";", _) => declaring = None,
                ("[", Some(_)) => {
                    let bound = |offset: usize| body.get(at + offset)?.parse::<u32>().ok();
                    let is_range = body.get(at + 2) == Some(&":");
                    let rises = |left| left == 0 || bound(3).is_some_and(|right| left < right);
                    declaring = Some(is_range && bound(1).is_some_and(rises));
                }
                (_, Some(ascends)) => {
                    module.spelling = module.spelling.max(match board_name(token) {
                        Some(name) if name == token => Spelling::Terasic,
                        Some(_) => Spelling::Other,
                        None => Spelling::None,
                    });
                    module.ascending.extend(ascends.then(|| token.into()));
                }
                _ => drop(module.words.insert(token.into())),
            }
        }
        Some(module)
    };
    tokens.split(|&token| token == "module").skip(1).filter_map(module).collect()
}

/// The one module with a pin of the board that is inside no other such module. So a bench is passed
/// over. Terasic's own spellings count before ours, since any module may have a `clock`.
pub fn top(modules: &[Module]) -> Result<&Module> {
    let closest =
        modules.iter().map(|module| module.spelling).max().filter(|&it| it > Spelling::None);
    let candidates = Vec::from_iter(modules.iter().filter(|it| Some(it.spelling) == closest));
    let (mut inner, mut unread) = (BTreeSet::new(), candidates.clone());
    while let Some(outer) = unread.pop() {
        let used =
            modules.iter().filter(|it| it.name != outer.name && outer.words.contains(&it.name));
        unread.extend(used.filter(|module| inner.insert(&module.name)));
    }
    match Vec::from_iter(candidates.into_iter().filter(|it| !inner.contains(&it.name)))[..] {
        [top] => Ok(top),
        [] => bail!("no module has a port of the board, such as CLOCK_50, SW, KEY or LEDR"),
        ref tops => {
            let names = Vec::from_iter(tops.iter().map(|top| top.name.as_str()));
            bail!("choose the top module with --top: {}", names.join(", "))
        }
    }
}
