//! The title screen.

use std::time::Duration;

use gomoku_engine::{Game, Level, Stone};
use gomoku_records::Tree;

use super::{Action, Choice, Go, Purpose, Route, Screen, cover};
use crate::{
    Button, Contest, Exit, Opponent, Puzzle, Settings,
    context::Context,
    view::{BoardView, Layout, Row, Tone, View, Widget},
    words,
};

/// How long the title screen is left alone before it plays a demo.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone, Copy)]
enum Item {
    Continue,
    Computer,
    Friend,
    Network,
    Players,
    Watch,
    Lessons,
    Puzzles,
    Games,
    Analysis,
    Train,
    Options,
    Help,
    Leave(Exit),
}

#[derive(Default)]
pub(crate) struct Title {
    choice: Choice,
    /// Whether Continue was on offer when the screen was last up.
    could_continue: bool,
    /// When somebody was last there.
    stirred: Duration,
}

fn items(context: &Context) -> Vec<Item> {
    use Item::*;
    let usual = [
        Computer, Friend, Network, Lessons, Puzzles, Players, Games, Analysis, Watch, Train,
        Options, Help,
    ];
    let first = context.memory.unfinished.as_ref().map(|_| Continue);
    let usual = usual.into_iter().filter(|it| !(context.stands_alone && matches!(it, Network)));
    let exit = context.exit.filter(|_| !context.settings().demo);
    first.into_iter().chain(usual).chain(exit.map(Leave)).collect()
}

impl Item {
    fn row(self, context: &Context) -> Row {
        let memory = &context.memory;
        match self {
            Self::Continue => {
                let played =
                    memory.unfinished.as_ref().map_or(0, |saved| saved.game.history().len());
                Row::noted("Continue", format!("move {}", played + 1))
            }
            Self::Computer => Row::plain("Play the computer"),
            Self::Friend => Row::plain("Play a friend"),
            Self::Network => Row::plain("Play over a network"),
            Self::Lessons => Row::plain("Lessons"),
            Self::Players => Row::noted("Players", context.player().label()),
            Self::Leave(exit) => Row::plain(exit.label()),
            Self::Watch => Row::plain("Watch the computer"),
            Self::Puzzles => {
                let solved = Puzzle::count_solved(&memory.progress);
                Row::noted("Puzzles", format!("{solved}/{}", Puzzle::all().len()))
            }
            Self::Games => Row::plain("Your games"),
            Self::Analysis => Row::plain("Analysis board"),
            Self::Train => Row::plain("Train an opponent"),
            Self::Options => Row::plain("Options"),
            Self::Help => Row::plain("How to play"),
        }
    }

    fn open(self, context: &Context) -> Go {
        let trainee = context.settings().opponent == Opponent::Trained && context.memory.trained;
        Go::Push(match self {
            Self::Continue => match &context.memory.unfinished {
                Some(contest) => Route::Continue(contest.clone()),
                None => return Go::Stay,
            },
            Self::Computer if trainee => Route::Setup(Opponent::Trained),
            Self::Computer => Route::Setup(Opponent::Computer),
            Self::Friend => Route::Setup(Opponent::Friend),
            Self::Network => Route::Network,
            Self::Lessons => Route::Lessons,
            Self::Players => Route::Players,
            Self::Leave(exit) => Route::Leaving(exit),
            Self::Watch => Route::Setup(Opponent::Watch),
            Self::Puzzles => Route::Puzzles,
            Self::Games => Route::Games,
            Self::Analysis => Route::Analysis(Tree::new(context.settings().rules), 0),
            Self::Train => Route::Train,
            Self::Options => Route::Options,
            Self::Help => Route::Help,
        })
    }
}

impl Screen for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn enter(&mut self, context: &mut Context) {
        self.stirred = context.now;
        if self.could_continue != context.memory.unfinished.is_some() {
            self.choice = Choice::default();
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Go {
        self.stirred = context.now;
        self.could_continue = context.memory.unfinished.is_some();
        match self.choice.follow(action, items(context).len()) {
            Some(Button::A | Button::Start) => items(context)[self.choice.0].open(context),
            _ => Go::Stay,
        }
    }

    fn tick(&mut self, context: &mut Context) -> Go {
        if context.now < self.stirred + PATIENCE {
            return Go::Stay;
        }
        let settings =
            Settings { opponent: Opponent::Watch, level: Level::Club, ..Settings::default() };
        let contest = Contest::new(&settings, Game::new(settings.rules), Stone::Black);
        Go::Push(Route::Play(contest, Purpose::Attraction))
    }

    fn wake(&self, _: &Context) -> Option<Duration> {
        Some(self.stirred + PATIENCE)
    }

    fn view(&self, context: &Context) -> View {
        let rows = items(context).iter().map(|item| item.row(context)).collect();
        let pads = match context.pads.len() {
            0 => "No pad connected".to_owned(),
            pads => format!("{} connected", words::count(pads, "pad")),
        };
        let saved = context.memory.unfinished.as_ref().filter(|_| self.choice.0 == 0);
        View {
            layout: Layout::Page,
            board: saved.map_or_else(cover, |it| BoardView::of(&it.game, false)),
            panel: vec![
                Widget::Logo,
                Widget::Menu(rows, self.choice.0),
                Widget::Spring,
                Widget::Verse(pads, Tone::Quiet),
            ],
            hints: vec![(Button::Up, "Choose"), (Button::A, "Select")],
        }
    }
}
