//! Games in and out: files, links and the clipboard.

use gomoku_console::Address;
use gomoku_records::MAX_ARCHIVE_MIB;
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

    /// Opens a link, a position or the text of a file.
    pub fn paste(&mut self, text: &str) {
        self.update(|page| page.console.paste(text));
    }

    /// Goes to what follows the `#` of a link. `is_return` says that the player has been there.
    pub fn visit(&mut self, address: &str, is_return: bool) {
        self.update(|page| page.console.visit(address, is_return));
    }

    /// The game on the screen.
    pub fn sgf(&self) -> String {
        self.console.download()
    }

    /// Whether there is a game to download, or a file of them.
    pub fn can_download(&self) -> bool {
        self.console.can_download()
    }

    /// A name for its file.
    pub fn file_name(&self) -> String {
        self.console.file_name()
    }

    /// Its position as the commands take it, unless the board only illustrates the screen.
    pub fn position(&self) -> Option<String> {
        self.console.position().map(|moves| moves.position().to_string())
    }

    /// The address that shows somebody else the same.
    pub fn link(&self) -> String {
        let address = match (self.console.address(), self.console.position()) {
            (address @ (Address::Lesson(_) | Address::Puzzle(_) | Address::Review(_)), _) => {
                address
            }
            (address, moves) => moves.map_or(address, Address::Analysis),
        };
        address.to_string()
    }
}
