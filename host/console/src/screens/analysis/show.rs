//! How the analysis board looks.

use gomoku_engine::{NamedOpening, Outcome, SearchResult};
use gomoku_records::NodeId;

use super::{Analysis, Focus, Query, saving::LEAVE_OPTIONS};
use crate::view::{BoardView, Mark, Row, Tone, View, Widget};
use crate::{
    Button,
    context::Context,
    screens::{MENU_HINTS, leaving},
    words,
};

/// The rows that a comment may take under the lines.
const COMMENT_ROWS: usize = 6;

impl Analysis {
    pub(super) fn show(&self, context: &Context) -> View {
        let mut board = self.board(context);
        let choosing = MENU_HINTS.to_vec();
        let (panel, hints) = match &self.focus {
            Focus::Editor(editor) => return editor.view(self.cursor),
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
                let hints = vec![
                    (Button::Up, "Line"),
                    (Button::Left, "Step"),
                    (Button::A, "Play"),
                    (Button::X, "Keep line"),
                    (Button::B, "Board"),
                ];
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
        let shown =
            self.lines.iter().filter(|line| self.query != Query::Defences || !line.score.is_loss());
        board.scores = shown.map(|line| (line.best, words::percent(line.score))).collect();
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

    fn overview(&self, chosen: Option<usize>, context: &Context) -> Vec<Widget> {
        let turn = match self.game.outcome() {
            None => format!("{} to move", words::capital(self.game.to_move())),
            Some(Outcome::Win(stone)) => format!("{} has won", words::capital(stone)),
            Some(Outcome::Draw) => "A draw".to_owned(),
        };
        let mut panel = vec![Widget::heading("Analysis"), Widget::Text(turn, Tone::Accent)];
        let place = words::last_move(&self.game).into_iter();
        let place = place.chain(NamedOpening::of(&self.game).map(|name| name.to_string()));
        let set_up = self.node != NodeId::ROOT && self.tree.is_set_up(self.node);
        let place = place.chain(set_up.then(|| "A set-up position".to_owned()));
        let place = place.chain(self.set_up_branch().map(|_| "A set-up branches off".to_owned()));
        panel.extend(place.map(|line| Widget::Text(line, Tone::Quiet)));
        if self.game.outcome().is_none() {
            panel.extend([Widget::Gap, Widget::Text(self.caption(context), Tone::Plain)]);
            panel.push(Widget::Menu(
                self.lines.iter().zip(1..).map(row).collect(),
                chosen.unwrap_or(usize::MAX),
            ));
        }
        panel.push(Widget::Stretch);
        let comment = words::one_line(&self.tree.comment(self.node));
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

fn row((line, number): (&SearchResult, usize)) -> Row {
    let value = match line.score.plies_to_end() {
        Some(_) => line.score.to_string(),
        None => format!("{}%", words::percent(line.score)),
    };
    Row::noted(format!("{number}. {}", line.best), value)
}
