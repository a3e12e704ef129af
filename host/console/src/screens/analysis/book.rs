//! The book on the analysis board. The open tree counts as part of it, so a position has the same
//! notes and moves however it is reached.

use gomoku_book::{Additions, BookMove, Entry, Error};
use gomoku_engine::{Move, Point, SearchResult};

use super::{Action, Analysis, Focus};
use crate::screens::text_field::{TextField, Typed};
use crate::store::BookFile;
use crate::{context::Context, view::Row, words};

const NOTE_CHARS: usize = 200;
/// A variation is previewed this far.
const PREVIEW_MOVES: usize = 40;

impl Analysis {
    pub(super) fn look_up(&mut self, context: &mut Context) {
        let mut own = Entry { comment: self.tree.comment(self.node), ..Entry::default() };
        own.moves.extend(self.variations().map(|point| BookMove::from(Move::At(point))));
        own.add(Entry::in_tree(&self.tree, &self.game));
        self.known = context.store.look_up(&self.game, own.clone()).unwrap_or_else(|error| {
            context.notify(format!("{}.", words::capital(format!("{error:#}"))));
            own.ranked(&self.game)
        });
        // Where two sources label one point, the node that shows is right.
        self.known.add(Entry { labels: self.tree.labels(self.node).collect(), ..Entry::default() });
    }

    /// The first moves of this node's branches, the main one first.
    pub(super) fn variations(&self) -> impl Iterator<Item = Point> {
        let played = self.tree.children(self.node).filter_map(|child| self.tree.played(child));
        played.filter_map(|(_, it)| it.point()).filter(|&at| self.game.board().get(at).is_none())
    }

    /// The book's moves that are no branch here, nor a mirror image of one.
    pub(super) fn book_moves(&self) -> impl Iterator<Item = Point> {
        let branches = Vec::from_iter(self.variations());
        let points = self.known.moves.iter().filter_map(|known| known.played.point());
        points.filter(move |point| !branches.contains(point))
    }

    /// The labels of the file and the book. Where they have none, several variations get letters.
    pub(super) fn labels(&self) -> Vec<(Point, String)> {
        if self.known.labels.is_empty() && self.variations().nth(1).is_some() {
            return self.variations().zip(('A'..='Z').map(String::from)).collect();
        }
        self.known.labels.iter().map(|(point, text)| (*point, words::one_line(text))).collect()
    }

    /// `g9`, or with its label `A g9`.
    pub(super) fn labelled(&self, point: Point, labels: &[(Point, String)]) -> String {
        let on = |point| labels.iter().find(|label| label.0 == point);
        let label = on(point).or_else(|| self.game.twins(point).into_iter().find_map(on));
        label.map_or(point.to_string(), |(_, text)| format!("{text} {point}"))
    }

    /// The variations and then the book's moves, as lines to look through.
    pub(super) fn book_lines(&self) -> Vec<SearchResult> {
        let line = |best| {
            let is_best = |&node: &_| self.tree.played(node).map(|it| it.1) == Some(Move::At(best));
            let nodes = self.tree.children(self.node).find(is_best).into_iter();
            let nodes = nodes.flat_map(|node| self.tree.line_from(node)).skip(1);
            let rest = nodes.map_while(|node| self.tree.played(node)?.1.point());
            let pv = [best].into_iter().chain(rest).take(PREVIEW_MOVES).collect();
            SearchResult { best, score: Default::default(), depth: 0, nodes: 0, pv }
        };
        self.variations().chain(self.book_moves()).map(line).collect()
    }

    pub(super) fn book_move(&self, point: Point) -> Option<&BookMove> {
        let same = [vec![point], self.game.twins(point)].concat();
        self.known.moves.iter().find(|it| it.played.point().is_some_and(|at| same.contains(&at)))
    }

    /// Each move with its games in brackets, and its score.
    pub(super) fn book_rows(&self) -> Vec<Row> {
        let (labels, side) = (self.labels(), self.game.to_move());
        let row = |line: &SearchResult| {
            let BookMove { games, score, .. } =
                self.book_move(line.best).copied().unwrap_or(Move::Pass.into());
            let (mut label, mut detail) = (self.labelled(line.best, &labels), String::new());
            if games.total() > 0 {
                label += &format!(" ({})", games.total());
                let (won, drawn, lost) = (games.wins(side), games.draws(), games.wins(!side));
                detail = format!("{won} won, {drawn} drawn, {lost} lost");
            }
            Row { detail, ..Row::noted(label, score.map(super::show::value).unwrap_or_default()) }
        };
        self.lines.iter().map(row).collect()
    }

    /// Adds to the book, and says whether that worked.
    fn add_to_book<T>(
        context: &mut Context,
        file: BookFile,
        add: impl FnOnce(&mut Additions) -> Result<T, Error>,
    ) -> Option<T> {
        let added = context.store.add_to_book(file, add);
        added.map_err(|error| context.notify(words::capital(format!("{error:#}.")))).ok()
    }

    pub(super) fn add_tree_to_book(&mut self, context: &mut Context) {
        if let Some(counts) =
            Self::add_to_book(context, BookFile::Library, |it| it.add_tree(&self.tree))
        {
            context.notify(format!("The book has taken {}.", words::count(counts.moves, "move")));
        }
        self.look_up(context);
    }

    pub(super) fn keep_in_book(&mut self, line: &SearchResult, context: &mut Context) {
        Self::add_to_book(context, BookFile::Notes, |it| it.add_result(&self.game, line));
        self.look_up(context);
    }

    pub(super) fn start_note(&mut self, context: &mut Context) {
        let note = context.store.entry_in(BookFile::Notes, &self.game).unwrap_or_default().comment;
        self.focus = Focus::Note(TextField::name(&note, NOTE_CHARS));
    }

    pub(super) fn on_note_action(&mut self, action: Action, context: &mut Context) {
        let Focus::Note(field) = &mut self.focus else { return };
        let Some(typed) = field.act(action) else { return };
        if let Typed::Done(note) = typed {
            // If the book cannot take it, the text stays on the screen.
            let set = |it: &mut Additions| it.set_comment(&self.game, &note);
            let Some(()) = Self::add_to_book(context, BookFile::Notes, set) else { return };
            self.look_up(context);
        }
        self.focus = Focus::Board;
    }
}
