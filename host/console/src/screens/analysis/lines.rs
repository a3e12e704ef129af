//! Looking through the engine's lines.

use gomoku_engine::{Move, Point, Proof, Score, SearchResult, SolveMode};

use super::{Action, Analysis, Focus, Query, Selection};
use crate::{Button, context::Context, review};

/// One of the engine's lines, shown on the board.
#[derive(Clone, Copy)]
pub(super) struct Preview {
    /// Its first move, as its place in the list changes while the engine thinks.
    first: Point,
    /// How many of its stones show, if not all.
    stones: Option<usize>,
}

impl Analysis {
    pub(super) fn preview(&mut self, row: usize) {
        if let Some(line) = self.lines.get(row) {
            self.focus = Focus::Line(Preview { first: line.best, stones: None });
        }
    }

    /// The row of the line that shows, and as much of it as does.
    pub(super) fn previewed(&self, preview: Preview) -> (usize, &[Point]) {
        let row = self.lines.iter().position(|line| line.best == preview.first).unwrap_or(0);
        let line = self.lines.get(row).map_or(&[][..], |line| &line.pv);
        (row, &line[..preview.stones.unwrap_or(usize::MAX).min(line.len())])
    }

    pub(super) fn on_lines_action(
        &mut self,
        preview: Preview,
        action: Action,
        context: &mut Context,
    ) {
        let (row, line) = self.previewed(preview);
        let (mut selection, moves) =
            (Selection(row), Vec::from_iter(line.iter().copied().map(Move::At)));
        let showing =
            |stones: usize| Focus::Line(Preview { stones: Some(stones.max(1)), ..preview });
        match (selection.update(action, self.lines.len()), action) {
            (Some(Button::Left), _) => self.focus = showing(moves.len().saturating_sub(1)),
            (Some(Button::Right), _) => self.focus = showing(moves.len() + 1),
            (Some(Button::A), _) => {
                moves.first().into_iter().for_each(|&it| self.play(it, context))
            }
            (Some(Button::X), _) if self.query == Query::Book => {}
            (Some(Button::X), _) => self.keep_line(row, &moves, context),
            (Some(Button::B | Button::Y), _) => self.focus = Focus::Board,
            (Some(_), _) | (_, Action::SelectPoint(_) | Action::Place(_)) => {
                // The menu then offers to exclude this line's move.
                (self.focus, self.cursor) = (Focus::Board, preview.first);
                self.on_board_action(action, context);
            }
            _ if selection.0 != row => self.preview(selection.0),
            _ => {}
        }
    }

    /// Adds `moves` as a variation, with the engine's score as its comment, and to the book.
    fn keep_line(&mut self, row: usize, moves: &[Move], context: &mut Context) {
        let Some(&SearchResult { score, depth, .. }) = self.lines.get(row) else { return };
        self.tree.close_main_line();
        let first = self.extend(moves, context).and_then(|_| self.extend(&moves[..1], context));
        if let Some(node) = first.filter(|&node| self.tree.comment(node).is_empty()) {
            let verdict = review::describe(review::for_black(score, self.game.to_move()));
            let depth = if depth > 0 { format!(", at depth {depth}") } else { String::new() };
            self.tree.set_comment(node, &format!("{verdict}{depth}."));
            self.has_changed = true;
        }
        context.notify("The line is now a variation, and is in the book.");
        self.keep_in_book(&self.lines[row].clone(), context);
    }

    pub(super) fn take_proof(&mut self, proof: Proof) {
        match proof {
            Proof::Win(pv) => {
                let (score, best) = (Score::win_at(pv.len() as i32 | 1), pv.first().copied());
                self.lines.extend(best.map(|best| SearchResult {
                    best,
                    score,
                    depth: 0,
                    nodes: 0,
                    pv,
                }));
            }
            Proof::None(SolveMode::Any) => self.no_proof = Some("There is no forced win."),
            Proof::None(_) => {
                self.no_proof =
                    Some("There is no win by fours, threes or threats of continuous fours.");
            }
            Proof::Unknown => self.no_proof = Some("No win was found in the time."),
        }
    }
}
