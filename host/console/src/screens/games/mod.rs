//! Your games: the player's games and analyses, latest first, and then the imported files. A file of
//! many games, and the other players' games, open as lists of their own.

mod item;
mod menu;
mod search;

use std::rc::Rc;

use gomoku_engine::Game;
use gomoku_records::Tree;

use super::text_field::{self, TextField};
use super::{Action, MENU_HINTS, NO_ANALYSIS, PlayMode, Route, Screen, Selection, Transition};
use crate::store::{Bookmark, Id, ImportedFile};
use crate::view::{BoardView, Listing, Row, Tone, View, Widget};
use crate::{Button, GameState, PlayerKind, Seek, context::Context, words};
use item::{Content, Item};
use search::Search;

/// Left and right move this many rows.
const JUMP_ROWS: usize = 10;
/// Rows are made this many at a time, however long the list is.
const PAGE_ROWS: usize = 200;
/// A larger file is not read until it is opened.
const PREVIEW_BYTES: u64 = 256 << 10;

/// What a list holds.
#[derive(Clone)]
pub(crate) enum Scope {
    Own,
    Others,
    File(Rc<ImportedFile>),
}

enum Mode {
    List,
    Menu(Selection),
    Naming(Id, TextField),
}

pub(super) struct Games {
    scope: Scope,
    mode: Mode,
    /// Empty in a file, whose items are its games.
    items: Vec<Item>,
    selection: Selection,
    /// The index of the first row of the page that holds the selection, and that page's rows.
    page: (usize, Vec<Row>),
    /// Of the chosen item.
    content: Content,
    search: Search,
}

impl Games {
    pub fn new(scope: Scope) -> Self {
        let (items, selection, page, search) = Default::default();
        Self { scope, mode: Mode::List, items, selection, page, content: Content::Unread, search }
    }

    fn count(&self) -> usize {
        match (&self.search.found, &self.scope) {
            (Some(found), _) => found.len(),
            (None, Scope::File(file)) => file.count(),
            (None, _) => self.items.len(),
        }
    }

    fn item(&self, index: usize) -> Option<Item> {
        let index = self.search.found.as_ref().map_or(Some(index), |it| it.get(index).copied())?;
        match &self.scope {
            Scope::File(file) => (index < file.count()).then(|| Item::InFile(file.clone(), index)),
            _ => self.items.get(index).cloned(),
        }
    }

    fn chosen(&self) -> Option<Item> {
        self.item(self.selection.0)
    }

    /// Lists the items afresh, and chooses `wanted` if it is among them.
    fn reload(&mut self, wanted: Option<Id>, context: &mut Context) {
        let store = &context.store;
        let stored = |is_own| store.newest_first(|it| store.is_own(it) == is_own);
        self.items = match self.scope {
            Scope::Own => {
                let others = (!stored(false).is_empty()).then_some(Item::Others);
                let files = store.imported().into_iter().map(Item::File);
                stored(true).into_iter().map(Item::Stored).chain(others).chain(files).collect()
            }
            Scope::Others => stored(false).into_iter().map(Item::Stored).collect(),
            Scope::File(_) => Vec::new(),
        };
        self.search_afresh(context);
        let mut items = (0..).map_while(|index| self.item(index));
        let found = wanted.and_then(|id| items.position(|item| item.id() == Some(id)));
        self.page.1.clear();
        self.select(found.unwrap_or(self.selection.0), context);
    }

    fn select(&mut self, index: usize, context: &mut Context) {
        self.selection.0 = index.min(self.count().saturating_sub(1));
        let first = self.selection.0 / PAGE_ROWS * PAGE_ROWS;
        if self.page.0 != first || self.page.1.is_empty() {
            let items = (first..first + PAGE_ROWS).map_while(|index| self.item(index));
            self.page = (first, items.map(|item| item.row(&context.store)).collect());
        }
        self.read(PREVIEW_BYTES, context);
    }

    fn read(&mut self, most_bytes: u64, context: &mut Context) {
        let chosen = self.chosen();
        self.content = chosen.map_or(Content::Unread, |it| it.read(most_bytes, &mut context.store));
    }

    /// The chosen game, if it is unfinished and the player may go on with it.
    fn unfinished(&self, context: &Context) -> Option<&GameState> {
        let Content::Game(preview) = &self.content else { return None };
        let state = preview.state.as_ref().filter(|state| state.outcome().is_none())?;
        context.store.may_change(context.store.header(state.id?)?).then_some(state)
    }

    fn open(&mut self, button: Button, context: &mut Context) -> Transition {
        if let Content::Unread = self.content {
            self.read(u64::MAX, context);
        }
        let store = &context.store;
        let is_own = |id: &Id| store.header(*id).is_some_and(|header| store.may_change(header));
        let id = self.chosen().and_then(|item| item.id()).filter(is_own);
        let preview = match &self.content {
            Content::Game(preview) => preview,
            Content::List(scope) => return Transition::Push(Route::Games(scope.clone())),
            Content::Unread | Content::Unreadable(_) => return Transition::Stay,
        };
        if preview.state.as_ref().is_some_and(GameState::bars_help) {
            context.notify(NO_ANALYSIS);
            return Transition::Stay;
        } else if !preview.notes.is_empty() {
            context.notify(&preview.notes);
        }
        let tree = preview.tree.clone();
        Transition::Push(match (button, id) {
            (Button::A, _) => Route::Review(preview.game.clone(), tree),
            (_, Some(id @ Id::Analysis(_))) => Route::StoredAnalysis(id, tree, Bookmark::default()),
            _ => Route::Analysis(tree, 0),
        })
    }

    fn on_list_action(&mut self, action: Action, context: &mut Context) -> Transition {
        let action = match action {
            Action::SelectRow(row) => Action::SelectRow(self.page.0.saturating_add(row)),
            _ => action,
        };
        let mut selection = self.selection;
        let button = selection.update(action, self.count());
        let index = match button {
            Some(Button::Left) => selection.0.saturating_sub(JUMP_ROWS),
            Some(Button::Right) => selection.0 + JUMP_ROWS,
            _ => selection.0,
        };
        if index != self.selection.0 {
            self.select(index, context);
        }
        match (button, self.unfinished(context)) {
            (Some(Button::B), _) => return Transition::Back,
            (Some(Button::A), _) if self.count() == 0 => return Transition::Back,
            (Some(button @ (Button::A | Button::Y)), _) => return self.open(button, context),
            (Some(Button::Start), _) => self.mode = Mode::Menu(Selection::default()),
            (Some(Button::X), Some(state)) => {
                // The other half of a shared game is now played here too.
                let here = |it| if it == PlayerKind::Remote { PlayerKind::Person } else { it };
                let mut state =
                    GameState { players: state.players.map(here), series: None, ..state.clone() };
                context.store.save_game(&mut state);
                return Transition::Home(Route::Play(state, PlayMode::Game));
            }
            _ => {}
        }
        Transition::Stay
    }

    fn heading(&self) -> &'static str {
        match self.scope {
            Scope::Own => "Your games",
            Scope::Others => "Others' games",
            Scope::File(_) => "Game file",
        }
    }

    fn list_panel(&self) -> Vec<Widget> {
        let mut panel = vec![Widget::heading(self.heading())];
        if self.count() == 0 {
            let text = match self.search.found {
                None => "Your games and analyses are kept here, with the game files that you add.",
                Some(_) => "No game matches.",
            };
            panel.extend([Widget::Gap, Widget::text(text, Tone::Plain)]);
            return panel;
        }
        let (first, rows) = &self.page;
        panel.extend([Widget::Menu(rows.clone(), self.selection.0 - first), Widget::Stretch]);
        panel.extend(self.content.details());
        panel
    }

    fn list_hints(&self, context: &Context) -> Vec<(Button, &'static str)> {
        let mut hints = vec![(Button::Up, "Choose"), (Button::Start, "Menu"), (Button::B, "Back")];
        match self.content {
            _ if self.count() == 0 => {}
            Content::Game(_) => hints.extend([(Button::A, "Review"), (Button::Y, "Analyse")]),
            _ => hints.push((Button::A, "Open")),
        }
        hints.extend(self.unfinished(context).map(|_| (Button::X, "Play on")));
        hints
    }
}

impl Screen for Games {
    fn name(&self) -> &'static str {
        match self.mode {
            Mode::List => "games",
            Mode::Menu(_) => "games-menu",
            Mode::Naming(..) => "name",
        }
    }

    fn enter(&mut self, context: &mut Context) {
        self.reload(self.chosen().and_then(|item| item.id()), context);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match self.mode {
            Mode::List => return self.on_list_action(action, context),
            Mode::Menu(selection) => self.on_menu_action(selection, action, context),
            Mode::Naming(..) => self.on_naming_action(action, context),
        }
        Transition::Stay
    }

    /// The view has only one page of the rows.
    fn seek(&mut self, seek: Seek, context: &mut Context) -> bool {
        let jumps = matches!(self.mode, Mode::List) && !matches!(seek, Seek::Back | Seek::Forward);
        if jumps {
            self.select(seek.from(0, usize::MAX), context);
        }
        jumps
    }

    fn listing(&self) -> Option<Listing> {
        let (query, total) = (self.search.query.clone(), self.count());
        (total > 1 || !query.is_empty()).then_some(Listing { query, first: self.page.0, total })
    }

    fn search(&mut self, query: String, context: &mut Context) {
        self.search.query = query;
        self.apply_query(context);
        self.page.1.clear();
        self.select(0, context);
    }

    fn dialog(&self) -> Option<Button> {
        match self.mode {
            Mode::List => None,
            Mode::Menu(_) => Some(Button::B),
            Mode::Naming(..) => Some(Button::X),
        }
    }

    fn previews_rows(&self, _: &Context) -> bool {
        matches!(self.mode, Mode::List)
    }

    fn tree(&self, _: &Context) -> Option<Tree> {
        if let Content::Game(preview) = &self.content { Some(preview.tree.clone()) } else { None }
    }

    fn file(&self) -> Option<&ImportedFile> {
        if let Content::List(Scope::File(file)) = &self.content { Some(file) } else { None }
    }

    fn view(&self, context: &Context) -> View {
        let (panel, hints) = match &self.mode {
            Mode::List => (self.list_panel(), self.list_hints(context)),
            Mode::Menu(selection) => (self.menu_panel(selection.0, context), MENU_HINTS.into()),
            Mode::Naming(_, field) => {
                (field.panel("Title", "Pick the letters, or type them."), text_field::HINTS.into())
            }
        };
        let board = match &self.content {
            Content::Game(preview) => BoardView::of(&preview.game, false),
            _ => BoardView::of(&Game::new(context.settings().rules), false),
        };
        View::small_board(board, panel, hints)
    }
}

/// The reader's notes as one sentence, or nothing.
pub(crate) fn sentence(notes: &[String]) -> String {
    if notes.is_empty() { String::new() } else { words::capital(notes.join("; ")) + "." }
}
