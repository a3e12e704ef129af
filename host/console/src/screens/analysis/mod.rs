//! The analysis board: a tree of variations, with the engine's view of the position that shows.

mod book;
mod chances;
mod editor;
mod lines;
mod menu;
mod saving;
mod show;

use std::iter::successors;

use gomoku_book::Entry;
use gomoku_engine::{Aim, Game, Move, MultiPv, Point, Score, SearchResult};
use gomoku_records::{NodeId, Ruling, Tree};

use super::text_field::TextField;
use super::{Action, Screen, Selection, Transition, step_cursor};
use crate::{
    Button, Reply, Seek, Sound, Task,
    context::{Context, Request},
    store::{Id, Place},
    view::{Graph, MoveList, View},
};
use chances::Chances;
use editor::Editor;
use lines::Preview;

const CANDIDATES: usize = 5;

/// What is listed for each position.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Query {
    Best,
    Defences,
    Balance,
    Proof,
    /// The variations and the book's moves, with no search.
    Book,
}

/// Which part of the screen has the input focus.
enum Focus {
    Board,
    Line(Preview),
    Menu(Selection),
    /// The question whether to leave although the last change is not saved.
    Leaving(Selection),
    /// A comment, from this page on.
    Comment(usize),
    Editor(Box<Editor>),
    Note(TextField),
}

pub(super) struct Analysis {
    tree: Tree,
    node: NodeId,
    /// The game at `node`.
    game: Game,
    /// What the tree and the book have for its position.
    known: Entry,
    /// The nodes that were stepped back from, the nearest last.
    redo_stack: Vec<NodeId>,
    cursor: Point,
    focus: Focus,
    query: Query,
    request: Request,
    /// For this position only.
    excluded: Vec<Point>,
    lines: Vec<SearchResult>,
    chances: Chances,
    /// Why there are none, once the solver has given up.
    no_proof: Option<&'static str>,
    /// What it is stored under, from its first change on.
    id: Option<Id>,
    /// Whether the action in hand has changed the tree.
    has_changed: bool,
    /// Whether the player has asked to save, and is yet to be told.
    awaits_save: bool,
    /// What has been deleted, the latest last.
    deleted: Vec<Deletion>,
}

/// What it takes to undo Delete from here.
struct Deletion {
    node: NodeId,
    /// Its index among its parent's children.
    index: usize,
    /// The result, if that went with it.
    ruling: Option<Ruling>,
}

impl Analysis {
    /// At the position of `tree` that has `moves` of the main line, or as near as can be played.
    pub fn new(tree: Tree, moves: usize) -> Self {
        let mut played = 0;
        let path = tree.main_line().take_while(|&node| {
            played += usize::from(tree.played(node).is_some());
            played <= moves
        });
        let path: Vec<_> = path.filter(|&node| !tree.is_empty_end(node)).collect();
        let reached = path.iter().rev().find_map(|&node| Some((node, tree.game_at(node).ok()?)));
        let (node, game) = reached.unwrap_or((NodeId::ROOT, Game::new(tree.rules())));
        Self {
            cursor: game.moves().last().copied().unwrap_or(game.rules().centre()),
            tree,
            node,
            game,
            known: Entry::default(),
            redo_stack: Vec::new(),
            focus: Focus::Board,
            query: Query::Best,
            request: Request::default(),
            excluded: Vec::new(),
            lines: Vec::new(),
            chances: Chances::default(),
            no_proof: None,
            id: None,
            has_changed: false,
            awaits_save: false,
            deleted: Vec::new(),
        }
    }

    /// The nodes that may follow `node`, the main one first.
    fn branches(&self, node: NodeId) -> impl Iterator<Item = NodeId> {
        self.tree.children(node).filter(|&child| !self.tree.is_empty_end(child))
    }

    /// The first of this position's branches that sets stones up.
    fn set_up_branch(&self) -> Option<NodeId> {
        self.branches(self.node).find(|&node| self.tree.is_set_up(node))
    }

    fn restart_search(&mut self, context: &mut Context) {
        (self.lines, self.no_proof) = (Vec::new(), None);
        // It is quick, and would never run if it waited for the search.
        if let Some(moves) = context.is_page.then(|| self.moves()).flatten() {
            self.chances.follow(moves.game, context);
        }
        self.look_up(context);
        let (game, time) = (self.game.clone(), context.analysis_time);
        let aim = match self.query {
            _ if game.outcome().is_some() => return self.request.cancel(context),
            Query::Proof => {
                return self.request.start(Task::Prove(game, self.excluded.clone()), context);
            }
            Query::Book => {
                self.lines = self.book_lines();
                return self.request.cancel(context);
            }
            Query::Best => Aim::Best(CANDIDATES),
            Query::Defences => Aim::Defences,
            Query::Balance => Aim::Nearest(Score(0), CANDIDATES),
        };
        let question = MultiPv { aim, excluded: self.excluded.clone() };
        self.request.start(Task::Analyse(game, question, time), context);
    }

    fn go_to(&mut self, node: NodeId, context: &mut Context) {
        match self.tree.game_at(node) {
            Ok(game) => (self.node, self.game) = (node, game),
            Err(error) => {
                return context.notify(format!("This variation cannot be played: {error}."));
            }
        }
        self.focus = Focus::Board;
        self.excluded.clear();
        if self.redo_stack.pop() != Some(node) {
            self.redo_stack.clear();
        }
        self.restart_search(context);
    }

    /// The node after `moves` from this one. Those that the tree lacks are added, but never to a game that
    /// has a result.
    fn extend(&mut self, moves: &[Move], context: &mut Context) -> Option<NodeId> {
        if self.tree.ruling().is_some() {
            self.tree.close_main_line();
        }
        moves.iter().try_fold(self.node, |node, &played| {
            let before = self.tree.children(node).count();
            let child = self.tree.play(node, played);
            self.has_changed |= self.tree.children(node).count() != before;
            child.map_err(|error| context.notify(crate::words::capital(error) + ".")).ok()
        })
    }

    fn play(&mut self, played: Move, context: &mut Context) {
        if let Some(node) = self.extend(&[played], context) {
            self.cursor = played.point().unwrap_or(self.cursor);
            context.sound(Sound::Stone);
            self.go_to(node, context);
        }
    }

    fn step_back(&mut self, context: &mut Context) {
        let Some(parent) = self.tree.parent(self.node) else {
            return self.focus = self.leaving_menu();
        };
        self.redo_stack.extend([self.node, parent]);
        self.go_to(parent, context);
    }

    /// The nodes that Forward would go through, the nearest first.
    fn ahead(&self) -> impl Iterator<Item = NodeId> {
        let last = self.redo_stack.first().copied().unwrap_or(self.node);
        let ahead = self.redo_stack.iter().rev().copied().chain(self.tree.line_from(last).skip(1));
        ahead.take_while(|&node| !self.tree.is_empty_end(node))
    }

    /// Moves along the present line, which stays the way forward.
    fn walk(&mut self, seek: Seek, context: &mut Context) {
        let mut line = Vec::from_iter(successors(Some(self.node), |&node| self.tree.parent(node)));
        line.reverse();
        let here = line.len() - 1;
        line.extend(self.ahead());
        let index = match seek {
            // Moves are counted from the latest set-up.
            Seek::To(moves) => {
                let start =
                    line[..=here].iter().rposition(|&it| self.tree.is_set_up(it)).unwrap_or(0);
                let played =
                    (start + 1..line.len()).filter(|&it| self.tree.played(line[it]).is_some());
                played.take(moves).last().unwrap_or(start)
            }
            _ => seek.from(here, line.len() - 1),
        };
        let is_playable = |&index: &usize| self.tree.game_at(line[index]).is_ok();
        if let Some(index) = (0..=index).rfind(is_playable).filter(|&index| index != here) {
            self.redo_stack = line[index..].iter().rev().copied().collect();
            self.go_to(line[index], context);
        }
    }

    fn leaving_menu(&self) -> Focus {
        Focus::Menu(Selection(self.commands().len() - 1))
    }

    fn on_board_action(&mut self, action: Action, context: &mut Context) {
        match action {
            Action::SelectPoint(point) => self.cursor = point,
            Action::Place(point) => self.play(Move::At(point), context),
            Action::SelectRow(row) => self.preview(row),
            Action::Press(_, Button::A) => self.play(Move::At(self.cursor), context),
            Action::Press(_, Button::B) => self.step_back(context),
            Action::Press(_, Button::X) => {
                let next = self.redo_stack.last().copied().or(self.branches(self.node).next());
                next.into_iter().for_each(|node| self.go_to(node, context));
            }
            Action::Press(_, Button::Y) => self.preview(0),
            Action::Press(_, Button::Start) => self.focus = Focus::Menu(Selection::default()),
            Action::Press(_, direction) => {
                self.cursor = step_cursor(self.cursor, direction, &self.game)
            }
            Action::PointerMoved | Action::Character(_) | Action::Pause => {}
        }
    }
}

impl Screen for Analysis {
    fn name(&self) -> &'static str {
        match self.focus {
            Focus::Board | Focus::Line(_) => "analysis",
            Focus::Menu(_) | Focus::Leaving(_) => "analysis-menu",
            Focus::Comment(_) => "comment",
            Focus::Editor(_) => "editor",
            Focus::Note(_) => "note",
        }
    }

    fn enter(&mut self, context: &mut Context) {
        self.restart_search(context);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let mut transition = Transition::Stay;
        match self.focus {
            Focus::Board => self.on_board_action(action, context),
            Focus::Line(preview) => self.on_lines_action(preview, action, context),
            Focus::Menu(selection) => transition = self.on_menu_action(selection, action, context),
            Focus::Leaving(selection) => {
                transition = self.on_leave_action(selection, action, context)
            }
            Focus::Comment(page) => self.on_comment_action(page, action),
            Focus::Editor(_) => self.on_editor_action(action, context),
            Focus::Note(_) => self.on_note_action(action, context),
        }
        if std::mem::take(&mut self.has_changed) {
            self.id = Some(context.store.save_analysis(self.id, &mut self.tree));
        }
        transition
    }

    fn seek(&mut self, seek: Seek, context: &mut Context) -> bool {
        let walks = match self.focus {
            Focus::Board => true,
            Focus::Line(_) => matches!(seek, Seek::To(_)),
            _ => false,
        };
        if walks {
            self.walk(seek, context);
        }
        walks
    }

    fn reply(&mut self, reply: Reply, context: &mut Context) -> Transition {
        match reply {
            Reply::Chance(value) => self.chances.push(value),
            Reply::Lines(lines) => {
                let is_open = self.query == Query::Best && self.excluded.is_empty();
                if let Some(best) = lines.first().filter(|_| is_open) {
                    let score = crate::review::for_black(best.score, self.game.to_move());
                    self.chances.refine(self.game.history().len(), score.expectation());
                }
                self.lines = lines;
            }
            Reply::Proof(proof) => {
                self.take_proof(proof);
                self.lines.clone().iter().for_each(|line| self.keep_in_book(line, context));
            }
            _ => {}
        }
        Transition::Stay
    }

    fn on_saved(&mut self, context: &mut Context) -> Transition {
        self.follow_save(context)
    }

    fn place(&self) -> Option<Place> {
        Some(Place::Analysis(crate::serde_as::Named(self.id?), self.bookmark()))
    }

    fn previews_rows(&self, _: &Context) -> bool {
        matches!(self.focus, Focus::Board | Focus::Line(_))
    }

    fn tree(&self, _: &Context) -> Option<Tree> {
        Some(self.tree.clone())
    }

    fn draft(&self) -> Option<Tree> {
        let Focus::Editor(editor) = &self.focus else { return None };
        let mut tree = self.tree.clone();
        editor.add_to(&mut tree, self.node).ok().map(|_| tree)
    }

    fn dialog(&self) -> Option<Button> {
        match self.focus {
            Focus::Board | Focus::Line(_) => None,
            Focus::Editor(_) => Some(Button::Start),
            Focus::Note(_) => Some(Button::X),
            _ => Some(Button::B),
        }
    }

    fn moves(&self) -> Option<MoveList> {
        if let Focus::Editor(editor) = &self.focus {
            return Some(MoveList::of(&editor.game()));
        }
        let ahead = Vec::from_iter(self.ahead().take_while(|&node| !self.tree.is_set_up(node)));
        let end = ahead.into_iter().rev().find_map(|node| self.tree.game_at(node).ok());
        let game = end.unwrap_or_else(|| self.game.clone());
        Some(MoveList { game, shown: self.game.history().len() })
    }

    fn chances(&self) -> Option<Graph> {
        let moves = self.moves().filter(|moves| !moves.game.history().is_empty())?;
        Some(self.chances.graph(&moves))
    }

    fn view(&self, context: &Context) -> View {
        self.show(context)
    }
}
