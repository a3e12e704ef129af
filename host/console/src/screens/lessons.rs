//! The list of lessons.

use super::{Action, Choice, Go, Route, Screen};
use crate::view::{BoardView, Layout, Row, Tone, View, Widget};
use crate::{Button, Lesson, context::Context};

#[derive(Default)]
pub(super) struct Lessons {
    choice: Choice,
}

impl Screen for Lessons {
    fn name(&self) -> &'static str {
        "lessons"
    }

    fn enter(&mut self, context: &mut Context) {
        let is_open =
            |lesson: &Lesson| lesson.done(&context.memory.progress) < lesson.tasks().len();
        self.choice.0 = Lesson::ALL.iter().position(is_open).unwrap_or(self.choice.0);
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Go {
        match self.choice.follow(action, Lesson::ALL.len()) {
            Some(Button::A) => Go::Push(Route::Lesson(self.choice.0, 0)),
            Some(Button::B | Button::Start) => Go::Back,
            _ => Go::Stay,
        }
    }

    fn view(&self, context: &Context) -> View {
        let row = |(lesson, number): (&Lesson, usize)| {
            let (done, total) = (lesson.done(&context.memory.progress), lesson.tasks().len());
            let state =
                if done == total { "Done".to_owned() } else { format!("{done} of {total}") };
            Row::noted(format!("{number}. {}", lesson.title), state)
        };
        let lesson = &Lesson::ALL[self.choice.0];
        let (game, _) = lesson.tasks().next().expect("a test finds tasks in every lesson");
        View {
            layout: Layout::Page,
            board: BoardView::of(&game, false),
            panel: vec![
                Widget::heading("Lessons"),
                Widget::Menu(Lesson::ALL.iter().zip(1..).map(row).collect(), self.choice.0),
                Widget::Spring,
                Widget::text(lesson.teaching, Tone::Plain),
            ],
            hints: vec![(Button::Up, "Choose"), (Button::A, "Learn"), (Button::B, "Back")],
        }
    }
}
