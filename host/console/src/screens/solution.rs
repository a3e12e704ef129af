//! Steps through a puzzle's win.

use gomoku_engine::{Point, Proof};

use super::{Action, Go, Screen};
use crate::view::{BoardView, Layout, Tone, View, Widget};
use crate::{Answer, Assignment, Button, Puzzle, context::Context};

pub(super) struct Solution {
    puzzle: &'static Puzzle,
    line: Vec<Point>,
    /// How many of its stones show.
    shown: usize,
}

impl Solution {
    pub fn new(index: usize) -> Self {
        Self { puzzle: &Puzzle::all()[index], line: Vec::new(), shown: 1 }
    }
}

impl Screen for Solution {
    fn name(&self) -> &'static str {
        "solution"
    }

    fn enter(&mut self, context: &mut Context) {
        context.ask(Assignment::Prove(self.puzzle.game.clone()));
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Go {
        match action {
            Action::Press(_, Button::B | Button::Start) => return Go::Back,
            Action::Press(_, Button::Left) => self.shown = self.shown.saturating_sub(1),
            Action::Press(_, Button::Right | Button::A) => {
                self.shown += usize::from(self.shown < self.line.len())
            }
            _ => {}
        }
        Go::Stay
    }

    fn answer(&mut self, answer: Answer, _: &mut Context) -> Go {
        if let Answer::Proof(Proof::Win(line)) = answer {
            self.line = line;
        }
        Go::Stay
    }

    fn view(&self, _: &Context) -> View {
        let line = &self.line[..self.shown.min(self.line.len())];
        let place = match self.line.len() {
            0 => "Thinking...".to_owned(),
            total => format!("Stone {} of {total}", line.len()),
        };
        View {
            layout: Layout::Table,
            board: BoardView::with_line(&self.puzzle.game, line),
            panel: vec![
                Widget::heading("Solution"),
                Widget::Text(self.puzzle.task(), Tone::Accent),
                Widget::Gap,
                Widget::Text(place, Tone::Plain),
            ],
            hints: vec![(Button::Left, "Step"), (Button::B, "Back to the puzzle")],
        }
    }
}
