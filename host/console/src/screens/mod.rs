//! The screens. Each takes actions, time and answers, and describes itself as a [`View`]. None
//! knows another: it names the next by a [`Route`].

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

use gomoku_engine::{Game, Point, Rule, Rules};
use gomoku_records::Tree;

use crate::view::{BoardView, View};
use crate::{Answer, Button, Contest, Exit, Opponent, Puzzle, Source, context::Context};
use drill::Drill;
use playing::Playing;
use setup::Setup;
pub(crate) use title::Title;

/// The hints under a plain menu.
const MENU_HINTS: [(Button, &str); 3] =
    [(Button::Up, "Choose"), (Button::A, "Select"), (Button::B, "Back")];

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
    Push(Route),
    /// This one in place of the present one.
    Replace(Route),
    /// This one, and Back returns to the title.
    Home(Route),
    /// The title as it first was, with whatever was open saved: the player has walked away.
    Abandon,
    Back,
}

/// A screen, and what it opens with.
pub(crate) enum Route {
    /// With so many moves of the main line on the board.
    Analysis(Tree, usize),
    /// The saved game.
    Continue(Contest),
    Games,
    Help,
    /// The set-up of a game with another console.
    Hosting,
    Leaving(Exit),
    /// Its index, and the task's.
    Lesson(usize, usize),
    Lessons,
    Lobby,
    Network,
    Options,
    /// A plain, untimed game in which the person has the move.
    Onwards(Opponent, Game),
    Play(Contest, Purpose),
    Players,
    Puzzle(usize),
    Puzzles,
    /// A game, and the same with all that its file holds.
    Review(Game, Tree),
    Setup(Opponent),
    /// Of the puzzle with this index.
    Solution(usize),
    /// A lost game, from before the person's last move.
    TakeBack(Contest, Purpose),
    Train,
    Winner(Contest, Purpose),
}

impl Route {
    pub fn open(self, context: &mut Context) -> Box<dyn Screen> {
        match self {
            Self::Analysis(tree, moves) => Box::new(analysis::Analysis::new(tree, moves)),
            Self::Continue(contest) => Box::new(Playing::resumed(contest, context)),
            Self::Games => Box::new(games::Games::default()),
            Self::Help => Box::new(help::Help::default()),
            Self::Hosting => Box::new(Setup::hosting()),
            Self::Leaving(exit) => Box::new(leaving::Leaving::new(exit)),
            Self::Lesson(index, task) => Box::new(Drill::lesson(index, task)),
            Self::Lessons => Box::new(lessons::Lessons::default()),
            Self::Lobby => Box::new(network::Lobby),
            Self::Network => Box::new(network::Network::default()),
            Self::Options => Box::new(Setup::options()),
            Self::Onwards(opponent, game) => Box::new(Playing::onwards(opponent, game, context)),
            Self::Play(contest, purpose) => Box::new(Playing::new(contest, purpose)),
            Self::Players => Box::new(players::Players::default()),
            Self::Puzzle(index) if Puzzle::all()[index].defences.is_empty() => {
                Box::new(Playing::puzzle(index))
            }
            Self::Puzzle(index) => Box::new(Drill::puzzle(index)),
            Self::Puzzles => Box::new(puzzles::Puzzles::new(context)),
            Self::Review(game, tree) => Box::new(review::Review::new(game, tree)),
            Self::Setup(opponent) => Box::new(Setup::game(opponent, context)),
            Self::Solution(index) => Box::new(solution::Solution::new(index)),
            Self::TakeBack(contest, purpose) => {
                Box::new(Playing::taken_back(contest, purpose, context))
            }
            Self::Train => Box::new(train::Train::default()),
            Self::Winner(contest, purpose) => {
                Box::new(winner::Winner::new(contest, purpose, context))
            }
        }
    }
}

/// Why the stones are being played.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// A game, which is saved if a person plays in it.
    Game,
    /// The title screen's demo, which anything ends.
    Attraction,
    /// The puzzle with this index.
    Puzzle(usize),
    /// A second try at a move of a game under review.
    Retry,
    /// A game with another console.
    Remote,
}

pub(crate) trait Screen {
    fn name(&self) -> &'static str;

    /// The screen has come up, or come back. No assignment is running.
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

    /// The player has walked away, and the screen is about to close.
    fn abandon(&mut self, context: &mut Context) {
        self.switch_off(context);
    }

    /// Whether the player can only watch, so that silence does not mean that they have gone.
    fn is_busy(&self, _context: &Context) -> bool {
        false
    }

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

/// The game on the box, for a screen with none of its own.
fn cover() -> BoardView {
    BoardView::of(&illustration(Rule::Freestyle, "e5e6f6d6d4f4f5d5g5h5e4c6g7h8g6f7g4g8g3"), false)
}
