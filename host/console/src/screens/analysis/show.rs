//! How the analysis board looks.

use gomoku_engine::{NamedOpening, Outcome, Point, Score, SearchResult, Stone};
use gomoku_records::NodeId;

use super::{Analysis, Focus, Query, saving::LEAVE_OPTIONS};
use crate::view::{BoardView, Mark, Row, Tone, View, Widget};
use crate::{
    Button,
    context::Context,
    screens::{MENU_HINTS, leaving, text_field},
    words,
};

/// The rows that a comment may take under the lines.
const COMMENT_ROWS: usize = 4;

impl Analysis {
    pub(super) fn show(&self, context: &Context) -> View {
        let mut board = self.board(context);
        let choosing = MENU_HINTS.to_vec();
        let (panel, hints) = match &self.focus {
            Focus::Editor(editor) => return editor.view(self.cursor),
            Focus::Note(field) => {
                let panel = field.panel("Note", "It stays with this position in your book.");
                return View::small_board(
                    BoardView::of(&self.game, false),
                    panel,
                    text_field::HINTS.into(),
                );
            }
            Focus::Board => {
                board.cursor = Some(self.cursor);
                let hints = vec![
                    (Button::A, "Play"),
                    (Button::B, "Back"),
                    (Button::X, "Forward"),
                    (Button::Y, "Lines"),
                    (Button::Start, "Menu"),
                ];
                (self.overview(None, context), hints)
            }
            &Focus::Line(preview) => {
                let (row, line) = self.previewed(preview);
                board = BoardView {
                    cursor: line.first().copied(),
                    ..BoardView::with_line(&self.game, line)
                };
                let mut hints = vec![
                    (Button::Up, "Line"),
                    (Button::Left, "Step"),
                    (Button::A, "Play"),
                    (Button::X, "Keep line"),
                    (Button::B, "Board"),
                ];
                hints.retain(|hint| hint.0 != Button::X || self.query != Query::Book);
                (self.overview(Some(row), context), hints)
            }
            Focus::Menu(selection) => {
                let rows = self.commands().into_iter().map(|command| self.row(command, context));
                (
                    vec![Widget::heading("Analysis"), Widget::Menu(rows.collect(), selection.0)],
                    choosing,
                )
            }
            Focus::Leaving(selection) => {
                let menu = Widget::Menu(LEAVE_OPTIONS.map(Row::plain).to_vec(), selection.0);
                (vec![Widget::heading("Leave?"), menu, leaving::status(context)], choosing)
            }
            &Focus::Comment(page) => {
                let pages = self.comment_pages();
                let panel = vec![
                    Widget::heading("Comment"),
                    Widget::Excerpt(pages[page].clone(), 20),
                    Widget::Stretch,
                    Widget::Text(format!("Page {} of {}", page + 1, pages.len()), Tone::Quiet),
                ];
                (panel, vec![(Button::Left, "Turn the page"), (Button::B, "Back")])
            }
        };
        View::large_board(board, panel, hints)
    }

    fn board(&self, context: &Context) -> BoardView {
        let mut board = BoardView::of(&self.game, context.settings().numbers);
        let score = |line: &SearchResult| match self.query {
            Query::Book => self.book_move(line.best)?.score,
            Query::Defences if line.score.is_loss() => None,
            _ => Some(line.score),
        };
        let scores = self.lines.iter().filter_map(|it| Some((it.best, words::percent(score(it)?))));
        board.scores = scores.collect();
        for (point, percent) in board.scores.clone() {
            board.scores.extend(self.merged_twins(point).into_iter().map(|twin| (twin, percent)));
        }
        board.labels = self.labels();
        let in_book = self.book_moves().flat_map(|at| self.game.twins(at).into_iter().chain([at]));
        board.marks.extend(in_book.map(|point| (point, Mark::Book)));
        let variations = self.tree.children(self.node).filter_map(|child| self.tree.played(child));
        let free = |point| self.game.board().get(point).is_none().then_some(point);
        board.marks.extend(
            variations.filter_map(|(stone, it)| Some((free(it.point()?)?, Mark::Proposal(stone)))),
        );
        let set_up = self.set_up_branch().and_then(|node| self.tree.game_at(node).ok());
        let added = set_up.iter().flat_map(|game| game.start().iter());
        board
            .marks
            .extend(added.filter_map(|(at, stone)| Some((free(at)?, Mark::Proposal(stone)))));
        let barred = self.game.forbidden().into_iter().chain(self.excluded.iter().copied());
        board.marks.extend(barred.map(|point| (point, Mark::Forbidden)));
        board
    }

    /// The mirror images of a listed move that have no row of their own.
    fn merged_twins(&self, point: Point) -> Vec<Point> {
        let mut twins = self.game.twins(point);
        twins.retain(|&twin| self.lines.iter().all(|line| line.best != twin));
        twins
    }

    fn line_row(&self, (line, number): (&SearchResult, usize)) -> Row {
        let twins = Vec::from_iter(self.merged_twins(line.best).iter().map(Point::to_string));
        let detail =
            if twins.is_empty() { "".into() } else { format!("The same as {}", twins.join(", ")) };
        Row { detail, ..Row::noted(format!("{number}. {}", line.best), value(line.score)) }
    }

    /// What black's last move made, if that lost the game.
    fn foul(&self) -> Option<String> {
        let point = *self.game.moves().last().filter(|_| self.game.is_lost_by_foul())?;
        let before = self.game.after(self.game.history().len() - 1);
        let foul = words::foul(before.board().foul(point, Stone::Black)?);
        Some(format!("{point} is forbidden: it makes {foul}."))
    }

    /// A line each for this node's variations and the book's other moves, if there is a choice.
    fn choices(&self) -> Vec<Widget> {
        let labels = self.labels();
        let list = |title, points: Vec<Point>, least| {
            let names = Vec::from_iter(points.into_iter().map(|it| self.labelled(it, &labels)));
            (names.len() >= least)
                .then(|| Widget::Excerpt(format!("{title}: {}", names.join(", ")), least))
        };
        let lists = [
            list("Variations", self.variations().collect(), 2),
            list("Book", self.book_moves().collect(), 1),
        ];
        lists.into_iter().flatten().collect()
    }

    fn overview(&self, chosen: Option<usize>, context: &Context) -> Vec<Widget> {
        let turn = match self.game.outcome() {
            None => format!("{} to move", words::capital(self.game.to_move())),
            Some(Outcome::Win(stone)) => format!("{} has won", words::capital(stone)),
            Some(Outcome::Draw) => "A draw".to_owned(),
        };
        let mut panel = vec![Widget::heading("Analysis"), Widget::Text(turn, Tone::Accent)];
        panel.extend(self.foul().map(|reason| Widget::Text(reason, Tone::Plain)));
        let place = words::last_move(&self.game).into_iter();
        let place = place.chain(NamedOpening::of(&self.game).map(|name| name.to_string()));
        let set_up = self.node != NodeId::ROOT && self.tree.is_set_up(self.node);
        let place = place.chain(set_up.then(|| "A set-up position".to_owned()));
        let place = place.chain(self.set_up_branch().map(|_| "A set-up branches off".to_owned()));
        panel.extend(place.map(|line| Widget::Text(line, Tone::Quiet)));
        if self.game.outcome().is_none() {
            panel.extend([Widget::Gap, Widget::Text(self.caption(context), Tone::Plain)]);
            let rows = match self.query {
                Query::Book => self.book_rows(),
                _ => self.lines.iter().zip(1..).map(|it| self.line_row(it)).collect(),
            };
            panel.push(Widget::Menu(rows, chosen.unwrap_or(usize::MAX)));
            panel.extend(self.choices().into_iter().filter(|_| self.query != Query::Book));
        }
        panel.push(Widget::Stretch);
        let comment = words::one_line(&self.known.comment);
        panel.extend((!comment.is_empty()).then_some(Widget::Excerpt(comment, COMMENT_ROWS)));
        if let Some(SearchResult { depth: depth @ 1.., .. }) = self.lines.first() {
            let state = if self.request.is_pending(context) { "..." } else { "" };
            panel.push(Widget::Text(format!("Depth {depth}{state}"), Tone::Quiet));
        }
        panel
    }

    /// What the list is of. Its numbers are those on the board.
    fn caption(&self, context: &Context) -> String {
        let holding = self.lines.iter().filter(|line| !line.score.is_loss()).count();
        match self.query {
            Query::Book if self.lines.is_empty() => "The book has no move here.".to_owned(),
            Query::Book => "Known moves (games), with the chance to win:".to_owned(),
            _ if self.lines.is_empty() && self.request.is_pending(context) => {
                "Thinking...".to_owned()
            }
            _ if self.lines.is_empty() => self.no_proof.unwrap_or("No move is left.").to_owned(),
            Query::Defences if holding == 0 => "Every move loses:".to_owned(),
            Query::Defences => {
                format!("{} may hold, with the chance to win:", words::count(holding, "move"))
            }
            Query::Proof => "A proved win:".to_owned(),
            query => format!("{}, with the chance to win:", query.name()),
        }
    }
}

/// `win in 3`, or else the chance to win.
pub(super) fn value(score: Score) -> String {
    match score.plies_to_end() {
        Some(_) => score.to_string(),
        None => format!("{}%", words::percent(score)),
    }
}
