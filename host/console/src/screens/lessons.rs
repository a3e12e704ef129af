//! The list of lessons.

use super::{Action, Route, Screen, Selection, Transition};
use crate::view::{BoardView, Row, Tone, View, Widget};
use crate::{Button, Lesson, context::Context};

#[derive(Default)]
pub(super) struct Lessons {
    selection: Selection,
}

impl Screen for Lessons {
    fn name(&self) -> &'static str {
        "lessons"
    }

    fn enter(&mut self, context: &mut Context) {
        let is_open =
            |lesson: &Lesson| lesson.done(&context.player().progress) < lesson.tasks().len();
        self.selection.0 = Lesson::ALL.iter().position(is_open).unwrap_or(self.selection.0);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match self.selection.update(action, Lesson::ALL.len()) {
            Some(Button::A) => {
                let task = Lesson::ALL[self.selection.0].next_task(&context.player().progress);
                Transition::Push(Route::Lesson(self.selection.0, task))
            }
            Some(Button::B | Button::Start) => Transition::Back,
            _ => Transition::Stay,
        }
    }

    fn view(&self, context: &Context) -> View {
        let row = |(lesson, number): (&Lesson, usize)| {
            let (done, total) = (lesson.done(&context.player().progress), lesson.tasks().len());
            let state =
                if done == total { "Done".to_owned() } else { format!("{done} of {total}") };
            Row::noted(format!("{number}. {}", lesson.title), state)
        };
        let lesson = &Lesson::ALL[self.selection.0];
        let (game, _) = lesson.tasks().next().expect("a test finds tasks in every lesson");
        let panel = vec![
            Widget::heading("Lessons"),
            Widget::Menu(Lesson::ALL.iter().zip(1..).map(row).collect(), self.selection.0),
            Widget::Stretch,
            Widget::text(lesson.teaching, Tone::Plain),
        ];
        let hints = vec![(Button::Up, "Choose"), (Button::A, "Learn"), (Button::B, "Back")];
        View::small_board(BoardView::of(&game, false), panel, hints)
    }
}
