//! Games in and out: files and links.

use anyhow::{Context, Result};
use gomoku_engine::{Game, Rules};
use gomoku_records::{MAX_ARCHIVE_MIB, Tree};
use wasm_bindgen::prelude::*;

use super::Page;

#[wasm_bindgen]
impl Page {
    /// Reading this much of a file is enough to tell that it is too large.
    pub fn most_file_bytes() -> u32 {
        ((MAX_ARCHIVE_MIB as u32) << 20) + 1
    }

    /// Puts a file's first game on the analysis board, and all of them in the list.
    pub fn open(&mut self, name: &str, bytes: &[u8]) {
        self.update(|page| page.console.import(name, bytes));
    }

    /// The game on the screen.
    pub fn sgf(&self) -> String {
        self.console.sgf()
    }

    /// What follows the `#` of a link to the position on the screen. Nothing in it needs escaping.
    pub fn link(&self) -> String {
        let game = self.console.view().board.game;
        let rules = game.rules();
        format!("{}:{}:{}:{game}", rules.rule(), rules.size(), rules.win())
    }

    /// Puts the position of such a link on the analysis board.
    pub fn open_link(&mut self, link: &str) {
        self.update(|page| match parse_link(link) {
            Ok(tree) => page.analyse(tree),
            Err(error) => page.console.notify(format!("The link is no position: {error:#}.")),
        });
    }
}

impl Page {
    fn analyse(&mut self, tree: Tree) {
        self.console.pause();
        self.console.analyse(tree);
    }
}

fn parse_link(link: &str) -> Result<Tree> {
    let [rule, size, win, position] = link.splitn(4, ':').collect::<Vec<_>>()[..] else {
        anyhow::bail!("it should read like freestyle:15:5:h8i9");
    };
    let (size, win) = (size.parse().context("its size")?, win.parse().context("its line")?);
    let game = Game::parse(Rules::new(rule.parse()?, size, win)?, position)?;
    Ok(Tree::from(&gomoku_records::Record::new(game)))
}
