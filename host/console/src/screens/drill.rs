//! Tasks of one move: those of a lesson, and the puzzles that ask for a defence.

use gomoku_engine::{Game, Move, Point, Proof};

use super::{Action, Route, Screen, Transition, step_cursor};
use crate::view::{BoardView, Mark, Tone, View, Widget};
use crate::{
    Button, Lesson, Puzzle, Reply, Rumble, Sound, Task,
    context::{Context, Request},
    store::Place,
    words,
};

#[derive(Clone, Copy)]
enum Origin {
    /// Its index, and the task's.
    Lesson(usize, usize),
    Puzzle(usize),
}

enum State {
    /// With the answers on show, or not.
    Trying(bool),
    /// The move, and the other side's win after it once that is known.
    Wrong(Vec<Point>),
    Right(Point),
}

pub(super) struct Drill {
    origin: Origin,
    game: Game,
    answers: Vec<Point>,
    cursor: Point,
    state: State,
    request: Request,
}

impl Drill {
    fn new(origin: Origin, (game, answers): (Game, Vec<Point>)) -> Self {
        // Not the centre, where the answer often is.
        let cursor = game.moves().last().or(game.start().stones[0].first()).copied();
        let cursor = cursor.unwrap_or(game.rules().centre());
        Self {
            origin,
            game,
            answers,
            cursor,
            state: State::Trying(false),
            request: Request::default(),
        }
    }

    pub fn lesson(index: usize, task: usize) -> Self {
        let position = Lesson::ALL[index].tasks().nth(task).expect("the lesson has that task");
        Self::new(Origin::Lesson(index, task), position)
    }

    pub fn puzzle(index: usize) -> Self {
        let Puzzle { game, defences, .. } = &Puzzle::all()[index];
        Self::new(Origin::Puzzle(index), (game.clone(), defences.clone()))
    }

    fn try_move(&mut self, point: Point, context: &mut Context) {
        let Ok(next) = self.game.clone().replayed([Move::At(point)]) else { return };
        self.cursor = point;
        if self.answers.contains(&point) {
            self.state = State::Right(point);
            context.solve(&self.game);
            context.sound(Sound::Turn);
            context.rumble(None, Rumble::Turn);
        } else {
            self.state = State::Wrong(vec![point]);
            context.sound(Sound::Stone);
            self.request.start(Task::Prove(next, Vec::new()), context);
        }
    }

    fn next_screen(&self) -> Transition {
        match self.origin {
            Origin::Lesson(index, task) if task + 1 < Lesson::ALL[index].tasks().len() => {
                Transition::Replace(Route::Lesson(index, task + 1))
            }
            Origin::Lesson(..) => Transition::Back,
            Origin::Puzzle(index) => {
                Transition::Replace(Route::Puzzle((index + 1) % Puzzle::all().len()))
            }
        }
    }
}

impl Screen for Drill {
    fn name(&self) -> &'static str {
        if matches!(self.origin, Origin::Lesson(..)) { "lesson" } else { "defence" }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let moves_cursor = match action {
            Action::Press(_, button) => button.step().is_some(),
            _ => matches!(action, Action::Place(_) | Action::SelectPoint(_)),
        };
        if moves_cursor && matches!(self.state, State::Wrong(_)) {
            self.request.cancel(context);
            self.state = State::Trying(false);
        }
        match (&self.state, action) {
            (State::Right(_), Action::Press(_, Button::A)) => return self.next_screen(),
            (State::Wrong(_), Action::Press(_, button @ (Button::A | Button::B | Button::Y))) => {
                self.request.cancel(context);
                self.state = State::Trying(button == Button::Y);
            }
            (_, Action::Press(_, Button::B | Button::Start)) => return Transition::Back,
            (State::Trying(_), Action::Press(_, Button::A)) => self.try_move(self.cursor, context),
            (State::Trying(_), Action::Place(point)) => self.try_move(point, context),
            (State::Trying(_), Action::Press(_, Button::Y)) => self.state = State::Trying(true),
            (State::Trying(_), Action::Press(_, direction)) => {
                self.cursor = step_cursor(self.cursor, direction, &self.game);
            }
            (_, Action::SelectPoint(point)) => self.cursor = point,
            _ => {}
        }
        Transition::Stay
    }

    fn reply(&mut self, reply: Reply, _: &mut Context) -> Transition {
        if let (Reply::Proof(Proof::Win(win)), State::Wrong(line)) = (reply, &mut self.state) {
            line.extend(win);
        }
        Transition::Stay
    }

    fn place(&self) -> Option<Place> {
        let is_done = matches!(self.state, State::Right(_));
        match self.origin {
            Origin::Lesson(index, task) => {
                let task = task + usize::from(is_done);
                (task < Lesson::ALL[index].tasks().len()).then_some(Place::Lesson(index, task))
            }
            Origin::Puzzle(index) => (!is_done).then(|| Place::Puzzle {
                index,
                game: self.game.clone(),
                remaining: Vec::new(),
            }),
        }
    }

    fn view(&self, _: &Context) -> View {
        let (side, mut board) = (self.game.to_move(), BoardView::of(&self.game, false));
        let (heading, title, teaching, task, praise) = match self.origin {
            Origin::Lesson(index, task) => {
                let lesson = &Lesson::ALL[index];
                let title = format!("{}, {} of {}", lesson.title, task + 1, lesson.tasks().len());
                (
                    format!("Lesson {}", index + 1),
                    title,
                    lesson.teaching,
                    lesson.task.to_owned(),
                    lesson.praise,
                )
            }
            Origin::Puzzle(index) => {
                let (grade, task) =
                    (Puzzle::GRADES[Puzzle::all()[index].grade], Puzzle::all()[index].task());
                let teaching = "The other side threatens to win. Find a move that holds.";
                (
                    format!("Puzzle {}", index + 1),
                    grade.to_owned(),
                    teaching,
                    task,
                    "Solved! That holds.",
                )
            }
        };
        let (remark, tone, hints) = match &self.state {
            &State::Trying(shows) => {
                board.cursor = Some(self.cursor);
                board
                    .marks
                    .extend(self.answers.iter().filter(|_| shows).map(|&it| (it, Mark::Hint)));
                (
                    task,
                    Tone::Accent,
                    vec![(Button::A, "Place"), (Button::Y, "Show me"), (Button::B, "Back")],
                )
            }
            State::Wrong(line) => {
                board = BoardView::with_line(&self.game, line);
                board.cursor = Some(self.cursor);
                let remark = match line.len() {
                    1 => "Not there. Have another go.".to_owned(),
                    _ => format!("Not there. {} wins: follow the numbers.", words::capital(!side)),
                };
                (remark, Tone::Bad, vec![(Button::A, "Try again"), (Button::Y, "Show me")])
            }
            &State::Right(point) => {
                board.game.play(point).ok();
                (praise.to_owned(), Tone::Good, vec![(Button::A, "Next"), (Button::B, "Back")])
            }
        };
        let panel = vec![
            Widget::Heading(heading),
            Widget::Text(title, Tone::Quiet),
            Widget::Gap,
            Widget::text(teaching, Tone::Plain),
            Widget::Gap,
            Widget::Text(remark, tone),
        ];
        View::large_board(board, panel, hints)
    }
}
