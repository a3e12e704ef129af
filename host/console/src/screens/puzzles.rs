//! The list of puzzles.

use super::{Action, Route, Screen, Selection, Transition};
use crate::{
    Button, Puzzle,
    context::Context,
    view::{BoardView, Row, Tone, View, Widget},
};

pub(super) struct Puzzles {
    selection: Selection,
}

impl Puzzles {
    /// The list, at the first puzzle that is still to solve.
    pub fn new(context: &Context) -> Self {
        let open =
            Puzzle::all().iter().position(|puzzle| !puzzle.is_solved(&context.player().progress));
        Self { selection: Selection(open.unwrap_or(0)) }
    }

    /// Moves to the first puzzle of the grade that is `steps` further on.
    fn skip(&mut self, steps: usize) {
        let grade = (Puzzle::all()[self.selection.0].grade + steps) % Puzzle::GRADES.len();
        self.selection.0 =
            Puzzle::all().iter().position(|puzzle| puzzle.grade == grade).unwrap_or(0);
    }
}

impl Screen for Puzzles {
    fn name(&self) -> &'static str {
        "puzzles"
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        match self.selection.update(action, Puzzle::all().len()) {
            Some(Button::A) => return Transition::Push(Route::Puzzle(self.selection.0)),
            Some(Button::B | Button::Start) => return Transition::Back,
            Some(Button::Right) => self.skip(1),
            Some(Button::Left) => self.skip(Puzzle::GRADES.len() - 1),
            _ => {}
        }
        Transition::Stay
    }

    fn view(&self, context: &Context) -> View {
        let (all, progress) = (Puzzle::all(), &context.player().progress);
        let row = |(index, puzzle): (usize, &Puzzle)| {
            let state = if puzzle.is_solved(progress) {
                "Solved".to_owned()
            } else if !puzzle.defences.is_empty() {
                "Defend".to_owned()
            } else {
                format!("Win in {}", puzzle.moves)
            };
            Row::noted(format!("{}. {}", index + 1, Puzzle::GRADES[puzzle.grade]), state)
        };
        let solved = Puzzle::count_solved(progress);
        let (game, task) = (&all[self.selection.0].game, all[self.selection.0].task());
        let panel = vec![
            Widget::heading("Puzzles"),
            Widget::Menu(all.iter().enumerate().map(row).collect(), self.selection.0),
            Widget::Stretch,
            Widget::Text(task, Tone::Plain),
            Widget::Text(format!("{solved} of {} solved", all.len()), Tone::Quiet),
        ];
        let hints = vec![
            (Button::Up, "Choose"),
            (Button::Left, "Grade"),
            (Button::A, "Solve"),
            (Button::B, "Back"),
        ];
        View::small_board(BoardView::of(game, false), panel, hints)
    }
}
