//! The screens. Each takes actions, time and answers, and describes itself as a [`View`].

mod analysis;
mod drill;
mod games;
mod help;
mod leaving;
mod lessons;
mod network;
mod players;
mod playing;
mod puzzles;
mod review;
mod setting;
mod setup;
mod solution;
mod title;
mod train;
mod typing;
mod winner;

use std::time::Duration;

pub(crate) use analysis::Analysis;
use gomoku_engine::{Game, Point, Rule, Rules};
use gomoku_records::Tree;
pub(crate) use network::Lobby;
pub(crate) use playing::Playing;
pub(crate) use title::Title;

use crate::{Answer, Button, Source, context::Context, view::View};

/// What a person did, with the device taken out.
#[derive(Clone, Copy)]
pub(crate) enum Action {
    Press(Source, Button),
    /// The mouse is over a point.
    Aim(Point),
    /// The mouse is over a row of the menu.
    Choose(usize),
    /// The mouse moved elsewhere.
    Stir,
    /// A point was typed.
    Place(Point),
    /// A character was.
    Write(char),
    PadLost,
}

/// Which screen comes next.
pub(crate) enum Go {
    Stay,
    /// This one, and Back returns here.
    Push(Box<dyn Screen>),
    /// This one in place of the present one.
    Replace(Box<dyn Screen>),
    /// This one, and Back returns to the title.
    Home(Box<dyn Screen>),
    Back,
}

pub(crate) trait Screen {
    fn name(&self) -> &'static str;

    /// The screen has come up, or come back. No job is running.
    fn enter(&mut self, _context: &mut Context) {}

    fn act(&mut self, action: Action, context: &mut Context) -> Go;

    /// Time has passed.
    fn tick(&mut self, _context: &mut Context) -> Go {
        Go::Stay
    }

    fn answer(&mut self, _answer: Answer, _context: &mut Context) -> Go {
        Go::Stay
    }

    /// The program is about to end.
    fn switch_off(&mut self, _context: &mut Context) {}

    fn view(&self, context: &Context) -> View;

    /// The game on the screen, if there is more to it than its moves.
    fn tree(&self, _context: &Context) -> Option<Tree> {
        None
    }

    /// When [`tick`](Self::tick) next has something to do.
    fn wake(&self, _context: &Context) -> Option<Duration> {
        None
    }

    /// Whether something is under way that time alone will end.
    fn animating(&self, _context: &Context) -> bool {
        false
    }
}

/// Which row of a menu is chosen.
#[derive(Clone, Copy, Default)]
struct Choice(usize);

impl Choice {
    /// Follows up, down and the mouse among `rows`, and returns any other button.
    fn follow(&mut self, action: Action, rows: usize) -> Option<Button> {
        let rows = rows.max(1);
        self.0 = match action {
            Action::Press(_, Button::Up) => (self.0 + rows - 1) % rows,
            Action::Press(_, Button::Down) => (self.0 + 1) % rows,
            Action::Press(_, button) => return Some(button),
            Action::Choose(row) if row < rows => row,
            _ => self.0,
        };
        None
    }
}

/// The entry of `all` that is one step from `current`, going round at the ends.
fn cycle<T: Copy + PartialEq>(all: &[T], current: T, forwards: bool) -> T {
    let step = if forwards { 1 } else { all.len() - 1 };
    all[all.iter().position(|&entry| entry == current).map_or(0, |at| (at + step) % all.len())]
}

/// The cursor after a press of `direction`. It stops at the edge.
fn step_cursor(cursor: Point, direction: Button, game: &Game) -> Point {
    let ((right, up), last) = (direction.step().unwrap_or_default(), game.rules().size() - 1);
    let step = |at: u8, by| at.saturating_add_signed(by).min(last);
    Point::new(step(cursor.column, right), step(cursor.row, up))
}

/// A 9x9 position that illustrates a screen.
fn illustration(rule: Rule, moves: &str) -> Game {
    let rules = Rules::new(rule, 9, 5).expect("every rule is played on 9x9");
    Game::parse(rules, moves).expect("the screens' tests show every illustration")
}
