//! Steps through a puzzle's win.

use gomoku_engine::{Point, Proof};

use super::{Action, Screen, Transition};
use crate::view::{BoardView, Tone, View, Widget};
use crate::{Button, Puzzle, Reply, Task, context::Context};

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
        context.start_task(Task::Solve(self.puzzle.game.clone(), self.puzzle.moves));
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        match action {
            Action::Press(_, Button::B | Button::Start) => return Transition::Back,
            Action::Press(_, Button::Left) => self.shown = self.shown.saturating_sub(1),
            Action::Press(_, Button::Right | Button::A) => {
                self.shown += usize::from(self.shown < self.line.len())
            }
            _ => {}
        }
        Transition::Stay
    }

    fn reply(&mut self, reply: Reply, _: &mut Context) -> Transition {
        if let Reply::Proof(Proof::Win(line)) = reply {
            self.line = line;
        }
        Transition::Stay
    }

    fn view(&self, _: &Context) -> View {
        let line = &self.line[..self.shown.min(self.line.len())];
        let place = match self.line.len() {
            0 => "Thinking...".to_owned(),
            total => format!("Stone {} of {total}", line.len()),
        };
        let panel = vec![
            Widget::heading("Solution"),
            Widget::Text(self.puzzle.task(), Tone::Accent),
            Widget::Gap,
            Widget::Text(place, Tone::Plain),
        ];
        let hints = vec![(Button::Left, "Step"), (Button::B, "Back to the puzzle")];
        View::large_board(BoardView::with_line(&self.puzzle.game, line), panel, hints)
    }
}
