//! What a browser asks for: addresses, Back, pasted text and the game as a file.

use gomoku_engine::Game;
use gomoku_records::{Record, Tree};

use super::Console;
use crate::screens::{Action, Route, Scope, Transition};
use crate::view::{Graph, Layout, MoveList};
use crate::{Address, Lesson, Seek, Source, words};

/// The most characters of a player's name in that of a file.
const NAME_CHARS: usize = 30;

impl Console {
    /// The address of the screen, or of the nearest below it that has one.
    pub fn address(&self) -> Address {
        let mut screens = self.screens.iter().zip(&self.addresses).rev();
        let found = screens.find_map(|(screen, address)| Some((screen, address.clone()?)));
        let Some((screen, address)) = found else { return Address::Title };
        match (address, screen.moves()) {
            (Address::Game(_), Some(moves)) if screen.game().is_some() => Address::Game(moves),
            (Address::Review(_), Some(moves)) => Address::Review(moves),
            (_, Some(moves)) => Address::Analysis(moves),
            (address, None) => address,
        }
    }

    /// How many screens and dialogs are open, the title included.
    pub fn depth(&self) -> usize {
        self.screens.len() + self.screens.iter().filter_map(|screen| screen.dialog()).count()
    }

    /// The line that the position on the screen is part of, in a game, a review or an analysis.
    pub fn moves(&self) -> Option<MoveList> {
        self.top().moves()
    }

    /// Black's chances along that line, on the analysis board.
    pub fn chances(&self) -> Option<Graph> {
        self.top().chances()
    }

    /// The position that is worth sharing. A screen's illustration is none.
    pub fn position(&self) -> Option<MoveList> {
        let view = self.view();
        let is_real = view.layout == Layout::LargeBoard || self.top().tree(&self.context).is_some();
        self.moves().or_else(|| is_real.then(|| MoveList::of(&view.board.game)))
    }

    /// Whether the screen has a game to download, or a file of them.
    pub fn can_download(&self) -> bool {
        self.position().is_some() || self.top().file().is_some()
    }

    /// The game on the screen as SGF, with any stones that are being set up.
    /// If the screen stands for a file of many games, it has all of them.
    pub fn download(&self) -> String {
        let opened = self.opened_file.as_ref().filter(|it| it.0 + 1 == self.screens.len());
        let tree = || self.top().draft().or_else(|| self.top().tree(&self.context));
        match (opened, self.top().file()) {
            (Some((_, file, index)), _) => file.to_sgf(tree().map(|tree| (*index, tree))),
            (None, Some(file)) => file.to_sgf(None),
            (None, None) => self.top().draft().map_or_else(|| self.sgf(), |tree| tree.to_sgf()),
        }
    }

    /// A name for that file: from its players, or else from its rules.
    pub fn file_name(&self) -> String {
        let (tree, game) = (self.top().tree(&self.context), self.view().board.game);
        let players = tree.as_ref().map(Tree::players).unwrap_or_default();
        let name = match players.map(|it| String::from_iter(it.chars().take(NAME_CHARS))) {
            [black, white] if !black.is_empty() || !white.is_empty() => {
                let date = tree.and_then(|tree| tree.date()).unwrap_or_default();
                format!("{black} v {white} {date:.10}")
            }
            _ => format!("{} {}", self.screen(), words::rules(game.rules()).to_lowercase()),
        };
        let parts = name.split(|it: char| !it.is_alphanumeric()).filter(|part| !part.is_empty());
        Vec::from_iter(parts).join("-") + ".sgf"
    }

    /// Goes to the address in `text`. `is_return` says that the player has been there, as after a
    /// reload: their own game is then meant, even if it has gone on since.
    pub fn visit(&mut self, text: &str, is_return: bool) {
        match text.trim().parse() {
            Ok(address) if address == self.address() => {}
            Ok(address) => self.go_to(address, is_return),
            Err(error) => self.notify(format!("The link leads nowhere: {error:#}.")),
        }
    }

    /// Opens a link, a position or the text of a game file. Plain moves take the rules in use.
    pub fn paste(&mut self, text: &str) {
        let text = text.trim();
        let rules = self.moves().map_or(self.settings().rules, |moves| moves.game.rules());
        let is_file = text.contains('\n') || text.starts_with(['(', '[', '<']);
        let fragment = text.split_once('#').and_then(|(_, address)| address.parse().ok());
        let address = match Game::parse(rules, text) {
            _ if text.is_empty() => return,
            Ok(game) => Ok(Address::Analysis(MoveList::of(&game))),
            Err(_) if is_file => return self.import("Pasted text", text.as_bytes()),
            Err(_) => fragment.map_or_else(|| text.parse(), Ok),
        };
        match address {
            Ok(address) => self.go_to(address, false),
            Err(error) => self.notify(format!("That is no position: {error:#}.")),
        }
    }

    pub(super) fn back(&mut self) {
        match self.top().dialog() {
            Some(button) => self.act(Action::Press(Source::Pointer, button)),
            None => self.leave(),
        }
    }

    fn leave(&mut self) {
        self.step(|screen, context| {
            screen.leave(context);
            Transition::Back
        });
    }

    fn go_to(&mut self, address: Address, is_return: bool) {
        // A position opens over the screen, so that Back returns to it. Others have their own place.
        let parent = match address {
            Address::Analysis(_) | Address::Review(_) | Address::Options | Address::Help => None,
            Address::Lesson(_) => Some((Address::Lessons, Some(Route::Lessons))),
            Address::Puzzle(_) => Some((Address::Puzzles, Some(Route::Puzzles))),
            _ => Some((Address::Title, None)),
        };
        let shown = if let Address::Review(moves) = &address { Some(moves.shown) } else { None };
        let interrupted = self.interrupted(&address, is_return);
        if let Some((parent, route)) = parent {
            while self.screens.len() > 1 && self.address() != parent {
                self.leave();
            }
            route.filter(|_| self.address() != parent).into_iter().for_each(|it| self.open(it));
        }
        self.pause();
        if let Some(route) = interrupted.or_else(|| self.route(address, is_return)) {
            self.open(route);
            self.stop_clock();
        }
        if let Some(shown) = shown.filter(|_| self.screen() == "review") {
            self.seek(Seek::To(shown));
        }
    }

    /// The way back to the stored place, if that is what `address` names. It has more than an address
    /// holds, such as an analysis's variations.
    fn interrupted(&mut self, address: &Address, is_return: bool) -> Option<Route> {
        let place = self.context.store.place()?.clone();
        let route = Route::to(&place, &self.context.store)?;
        let is_same = match (route.address()?, address) {
            (Address::Game(_), Address::Game(_)) => is_return,
            (Address::Analysis(_), Address::Analysis(wanted)) => {
                is_return && route.open(&mut self.context).moves()?.position() == wanted.position()
            }
            (stored, _) => stored == *address,
        };
        Route::to(&place, &self.context.store).filter(|_| is_same)
    }

    fn route(&mut self, address: Address, is_return: bool) -> Option<Route> {
        let tree = |game: &Game| Tree::from(&Record::new(game.clone()));
        Some(match address {
            Address::Title => return None,
            Address::Play => Route::QuickGame,
            Address::Setup => Route::Setup(self.settings().opponent),
            Address::Options => Route::Options,
            Address::Help => Route::Help,
            Address::Lessons => Route::Lessons,
            Address::Lesson(index) => {
                Route::Lesson(index, Lesson::ALL[index].next_task(&self.context.player().progress))
            }
            Address::Puzzles => Route::Puzzles,
            Address::Puzzle(index) => Route::Puzzle(index),
            Address::Players => Route::Players,
            Address::Games => Route::Games(Scope::Own),
            Address::Train => Route::Train,
            Address::Game(MoveList { game, shown }) => match self.context.store.unfinished() {
                Some(state) if state.game == game => Route::Continue(state),
                _ if game.stone_count() == 0 => Route::QuickGame,
                Some(state) if is_return => Route::Continue(state),
                _ => Route::Analysis(tree(&game), shown),
            },
            Address::Review(MoveList { game, .. }) => Route::Review(game.clone(), tree(&game)),
            Address::Analysis(MoveList { game, shown }) => Route::Analysis(tree(&game), shown),
        })
    }
}
