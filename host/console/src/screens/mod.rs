//! The screens. Each takes actions, time and replies, and describes itself as a [`View`]. None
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
mod text_field;
mod title;
mod train;
mod winner;

use std::time::Duration;

use gomoku_engine::{Game, Point, Rule, Rules};
use gomoku_records::Tree;

use crate::store::{Bookmark, Id, ImportedFile, Place, Store};
use crate::view::{BoardView, Graph, Listing, MoveList, View};
use crate::{
    Address, Button, Exit, GameState, Lesson, Opponent, Puzzle, Reply, Seek, Source,
    context::Context,
};
use drill::Drill;
pub(crate) use games::{Scope, sentence};
use playing::Playing;
use setup::Setup;
pub(crate) use title::Title;

/// The hints under a plain menu.
const MENU_HINTS: [(Button, &str); 3] =
    [(Button::Up, "Choose"), (Button::A, "Select"), (Button::B, "Back")];

pub(crate) const NO_ANALYSIS: &str = "A serious game has no analysis until it is over.";

/// An input as a screen sees it.
#[derive(Clone, Copy)]
pub(crate) enum Action {
    Press(Source, Button),
    /// A pointer has put the cursor on a point.
    SelectPoint(Point),
    /// A pointer or a script has chosen a row of the menu.
    SelectRow(usize),
    /// A pointer moved, which only shows that somebody is there.
    PointerMoved,
    /// A point was typed.
    Place(Point),
    /// A character was typed.
    Character(char),
    /// A pad was unplugged, or the page was hidden.
    Pause,
}

/// Which screen comes next.
pub(crate) enum Transition {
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
    /// With this many moves of the main line on the board.
    Analysis(Tree, usize),
    /// The saved game.
    Continue(GameState),
    Games(Scope),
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
    PlayFrom(Opponent, Game),
    Play(GameState, PlayMode),
    Players,
    Puzzle(usize),
    /// Its index, the game so far, and the moves that the win still took after each defence.
    PuzzleFrom(usize, Game, Vec<Option<usize>>),
    Puzzles,
    /// A game against the computer, with the settings of the last one.
    QuickGame,
    /// A game, and its tree with any comments and variations.
    Review(Game, Tree),
    Setup(Opponent),
    /// Of the puzzle with this index.
    Solution(usize),
    StoredAnalysis(Id, Tree, Bookmark),
    /// A lost game, from before the person's last move.
    TakeBack(GameState, PlayMode),
    Train,
    Winner(GameState, PlayMode),
}

impl Route {
    /// The way back to a place, unless another release has changed its puzzle or lesson.
    pub fn to(place: &Place, store: &Store) -> Option<Self> {
        match place.clone() {
            Place::Game => None,
            Place::NewGame(state, owners) => {
                Some(Self::Play(GameState { owners, ..*state }, PlayMode::Game))
            }
            Place::Analysis(id, at) => Some(Self::StoredAnalysis(id.0, store.analysis(id.0)?, at)),
            Place::Puzzle { index, game, remaining } => {
                let Puzzle { game: start, defences, .. } = Puzzle::all().get(index)?;
                let stones = start.history().len();
                let is_same = game.history().len() >= stones && game.after(stones) == *start;
                is_same.then(|| match defences[..] {
                    [] => Self::PuzzleFrom(index, game, remaining),
                    _ => Self::Puzzle(index),
                })
            }
            Place::Lesson(index, task) => {
                (task < Lesson::ALL.get(index)?.tasks().len()).then_some(Self::Lesson(index, task))
            }
        }
    }

    /// The way back to the analysis, puzzle or lesson that the last run ended in.
    pub fn interrupted(store: &Store) -> Option<Self> {
        Self::to(store.place().filter(|place| !matches!(place, Place::NewGame(..)))?, store)
    }

    /// The address of the screen that it opens, if that has one of its own.
    pub fn address(&self) -> Option<Address> {
        // A screen's moves take the place of this once it is open.
        let blank = || MoveList::of(&Game::new(Rules::default()));
        Some(match self {
            Self::Analysis(..) | Self::StoredAnalysis(..) => Address::Analysis(blank()),
            Self::Continue(_)
            | Self::PlayFrom(..)
            | Self::Play(_, PlayMode::Game)
            | Self::QuickGame
            | Self::TakeBack(_, PlayMode::Game) => Address::Game(blank()),
            Self::Games(_) => Address::Games,
            Self::Help => Address::Help,
            &Self::Lesson(index, _) => Address::Lesson(index),
            Self::Lessons => Address::Lessons,
            Self::Options => Address::Options,
            Self::Players => Address::Players,
            &Self::Puzzle(index) | &Self::PuzzleFrom(index, ..) => Address::Puzzle(index),
            Self::Puzzles => Address::Puzzles,
            Self::Review(game, _) => Address::Review(MoveList::of(game)),
            Self::Setup(_) => Address::Setup,
            Self::Train => Address::Train,
            Self::Winner(_, PlayMode::Game) => Address::Review(blank()),
            _ => return None,
        })
    }

    /// Whether it would show the engine's view of a serious game that is not over.
    pub fn gives_help_in(&self, state: &GameState) -> bool {
        let is_same = |game: &Game| game.board() == state.game.board() && game.stone_count() > 0;
        state.bars_help()
            && match self {
                Self::Analysis(tree, _) => tree.game_at(tree.end()).is_ok_and(|it| is_same(&it)),
                Self::Review(game, _) => is_same(game),
                _ => false,
            }
    }

    pub fn open(self, context: &mut Context) -> Box<dyn Screen> {
        match self {
            Self::Analysis(tree, moves) => Box::new(analysis::Analysis::new(tree, moves)),
            Self::Continue(state) => Box::new(Playing::resumed(state, context)),
            Self::Games(scope) => Box::new(games::Games::new(scope)),
            Self::Help => Box::new(help::Help::default()),
            Self::Hosting => Box::new(Setup::hosting()),
            Self::Leaving(exit) => Box::new(leaving::Leaving::new(exit)),
            Self::Lesson(index, task) => Box::new(Drill::lesson(index, task)),
            Self::Lessons => Box::new(lessons::Lessons::default()),
            Self::Lobby => Box::new(network::Lobby),
            Self::Network => Box::new(network::Network::default()),
            Self::Options => Box::new(Setup::options()),
            Self::PlayFrom(opponent, game) => Box::new(Playing::play_from(opponent, game, context)),
            Self::Play(state, mode) => Box::new(Playing::new(state, mode)),
            Self::Players => Box::new(players::Players::default()),
            Self::Puzzle(index) if Puzzle::all()[index].defences.is_empty() => {
                Box::new(Playing::puzzle(index))
            }
            Self::Puzzle(index) => Box::new(Drill::puzzle(index)),
            Self::PuzzleFrom(index, game, remaining) => {
                Box::new(Playing::puzzle_from(index, game, remaining))
            }
            Self::Puzzles => Box::new(puzzles::Puzzles::new(context)),
            Self::QuickGame => Box::new(Playing::new(setup::quick_game(context), PlayMode::Game)),
            Self::Review(game, tree) => Box::new(review::Review::new(game, tree)),
            Self::Setup(opponent) => Box::new(Setup::game(opponent, context)),
            Self::Solution(index) => Box::new(solution::Solution::new(index)),
            Self::StoredAnalysis(id, tree, at) => {
                Box::new(analysis::Analysis::stored(id, tree, &at))
            }
            Self::TakeBack(state, mode) => Box::new(Playing::taken_back(state, mode, context)),
            Self::Train => Box::new(train::Train::default()),
            Self::Winner(state, mode) => Box::new(winner::Winner::new(state, mode, context)),
        }
    }
}

/// What the playing screen is being used for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PlayMode {
    /// A game, which is saved if a person plays in it.
    Game,
    /// The title screen's demo (attract mode), which any input ends.
    Attract,
    /// The puzzle with this index.
    Puzzle(usize),
    /// A second try at a move of a game under review.
    Retry,
    /// A game with another console.
    Remote,
}

pub(crate) trait Screen {
    fn name(&self) -> &'static str;

    /// The screen has opened, or come back to the top. No request is pending.
    fn enter(&mut self, _context: &mut Context) {}

    fn act(&mut self, action: Action, context: &mut Context) -> Transition;

    /// Moves through the game on the screen. False leaves it to the menu, if there is one.
    fn seek(&mut self, _seek: Seek, _context: &mut Context) -> bool {
        false
    }

    /// Time has passed.
    fn tick(&mut self, _context: &mut Context) -> Transition {
        Transition::Stay
    }

    fn reply(&mut self, _answer: Reply, _context: &mut Context) -> Transition {
        Transition::Stay
    }

    /// A put has been answered.
    fn on_saved(&mut self, _context: &mut Context) -> Transition {
        Transition::Stay
    }

    /// What the next run needs to come back here.
    fn place(&self) -> Option<Place> {
        None
    }

    /// The program is about to end.
    fn shut_down(&mut self, _context: &mut Context) {}

    /// The player has walked away, and the screen is about to close.
    fn abandon(&mut self, context: &mut Context) {
        self.shut_down(context);
    }

    /// Whether the player can only watch, so that idle time does not count towards demo mode's
    /// time-out.
    fn is_busy(&self, _context: &Context) -> bool {
        false
    }

    /// Whether the chosen row is worth choosing without opening it, so that opening takes a second
    /// click.
    fn previews_rows(&self, _context: &Context) -> bool {
        false
    }

    /// If a dialog is open over the screen, the button that closes it.
    fn dialog(&self) -> Option<Button> {
        None
    }

    /// The player has gone back to the screen below, as with a browser's Back.
    fn leave(&mut self, context: &mut Context) {
        self.shut_down(context);
    }

    /// A setting's row has been given one of its [choices](crate::view::Row::choices).
    fn set_value(&mut self, _row: usize, _choice: usize, _context: &mut Context) {}

    /// The line that the position on the screen is part of.
    fn moves(&self) -> Option<MoveList> {
        None
    }

    /// Black's chances along that line, for a web page.
    fn chances(&self) -> Option<Graph> {
        None
    }

    /// How the menu stands in its list, if that can be searched.
    fn listing(&self) -> Option<Listing> {
        None
    }

    /// The list is to show only the rows that hold these words.
    fn search(&mut self, _query: String, _context: &mut Context) {}

    /// Whether somebody's time can run out as things stand.
    fn runs_clock(&self) -> bool {
        false
    }

    fn view(&self, context: &Context) -> View;

    /// The game that is being played here, if it is of a kind that is stored.
    fn game(&self) -> Option<&GameState> {
        None
    }

    /// The game on the screen, if there is more to it than its moves.
    fn tree(&self, _context: &Context) -> Option<Tree> {
        None
    }

    /// That tree with an edit that is on the screen but not yet made.
    fn draft(&self) -> Option<Tree> {
        None
    }

    /// The file of many games that is chosen.
    fn file(&self) -> Option<&ImportedFile> {
        None
    }

    /// When [`tick`](Self::tick) next has something to do.
    fn wake(&self, _context: &Context) -> Option<Duration> {
        None
    }

    /// Whether an animation or a short delay is running.
    fn animating(&self, _context: &Context) -> bool {
        false
    }
}

/// Which row of a menu is chosen.
#[derive(Clone, Copy, Default)]
struct Selection(usize);

impl Selection {
    /// Moves the selection by up, down or the mouse, and returns any other button.
    fn update(&mut self, action: Action, rows: usize) -> Option<Button> {
        let rows = rows.max(1);
        self.0 = match action {
            Action::Press(_, Button::Up) => (self.0 + rows - 1) % rows,
            Action::Press(_, Button::Down) => (self.0 + 1) % rows,
            Action::Press(_, button) => return Some(button),
            Action::SelectRow(row) if row < rows => row,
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

/// A decorative game, for a screen that has none of its own.
fn cover() -> BoardView {
    BoardView::of(&illustration(Rule::Freestyle, "e5e6f6d6d4f4f5d5g5h5e4c6g7h8g6f7g4g8g3"), false)
}
