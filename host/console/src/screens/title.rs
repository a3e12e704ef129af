//! The title screen.

use std::time::Duration;

use gomoku_engine::{Game, Level, Stone};
use gomoku_records::Tree;

use super::{Action, PlayMode, Route, Scope, Screen, Selection, Transition, cover};
use crate::{
    Button, GameState, Opponent, Puzzle, Settings,
    context::Context,
    store::{Place, SaveStatus},
    view::{BoardView, Row, Tone, View, Widget},
    words,
};

/// How long the title screen is left alone before it plays a demo.
const DEMO_DELAY: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Title {
    selection: Selection,
    /// The game for Continue, which is read as the screen comes up.
    unfinished: Option<GameState>,
    /// What Continue goes on with, if it is on offer.
    resumable: Option<String>,
    /// The time of the last input.
    last_input: Duration,
}

/// The menu's rows after Continue, and the screen that each opens.
fn items(context: &Context) -> Vec<(Row, Route)> {
    let settings = context.settings();
    let plays_trainee =
        settings.opponent == Opponent::Trained && !context.store.trainees.is_empty();
    let computer = if plays_trainee { Opponent::Trained } else { Opponent::Computer };
    let solved =
        format!("{}/{}", Puzzle::count_solved(&context.player().progress), Puzzle::all().len());
    let mut usual = vec![
        (Row::plain("Play the computer"), Route::Setup(computer)),
        (Row::plain("Play a friend"), Route::Setup(Opponent::Friend)),
        (Row::plain("Play over a network"), Route::Network),
        (Row::plain("Lessons"), Route::Lessons),
        (Row::noted("Puzzles", solved), Route::Puzzles),
        (Row::noted("Players", context.player().label()), Route::Players),
        (Row::plain("Your games"), Route::Games(Scope::Own)),
        (Row::plain("Analysis board"), Route::Analysis(Tree::new(settings.rules), 0)),
        (Row::plain("Watch the computer"), Route::Setup(Opponent::Watch)),
        (Row::plain("Train an opponent"), Route::Train),
        (Row::plain("Options"), Route::Options),
        (Row::plain("How to play"), Route::Help),
    ];
    if context.is_page {
        usual.retain(|(_, route)| !matches!(route, Route::Network));
        let terms = format!("Level {}, {}", settings.level.number(), settings.rules.rule());
        usual.insert(0, (Row::noted("Play now", terms), Route::QuickGame));
    }
    let exit = context.exit.filter(|_| !settings.demo);
    let exit = exit.map(|exit| (Row::plain(exit.label()), Route::Leaving(exit)));
    usual.into_iter().chain(exit).collect()
}

impl Screen for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn enter(&mut self, context: &mut Context) {
        self.last_input = context.now;
        let interrupted = match context.store.place() {
            Some(Place::Analysis(..)) => Some("analysis".to_owned()),
            Some(Place::Puzzle { index, .. }) => {
                Some(format!("puzzle {}", index.saturating_add(1)))
            }
            Some(Place::Lesson(index, _)) => Some(format!("lesson {}", index.saturating_add(1))),
            _ => None,
        };
        self.unfinished = context.store.unfinished().filter(|_| interrupted.is_none());
        let next_move = |state: &GameState| format!("move {}", state.game.history().len() + 1);
        let resumable = interrupted.or(self.unfinished.as_ref().map(next_move));
        if self.resumable.is_some() != resumable.is_some() {
            self.selection = Selection::default();
        }
        self.resumable = resumable;
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        self.last_input = context.now;
        let (mut items, first) = (items(context), usize::from(self.resumable.is_some()));
        let button = self.selection.update(action, first + items.len());
        if !matches!(button, Some(Button::A | Button::Start)) {
            return Transition::Stay;
        }
        let route = match self.selection.0.checked_sub(first) {
            Some(index) => Some(items.swap_remove(index).1),
            None => self
                .unfinished
                .clone()
                .map(Route::Continue)
                .or_else(|| Route::interrupted(&context.store)),
        };
        route.map_or_else(
            || {
                context.store.set_place(None);
                context.notify("That is no longer there.");
                self.enter(context);
                Transition::Stay
            },
            Transition::Push,
        )
    }

    fn tick(&mut self, context: &mut Context) -> Transition {
        if self.wake(context).is_none_or(|time| context.now < time) {
            return Transition::Stay;
        }
        let settings =
            Settings { opponent: Opponent::Watch, level: Level::Club, ..Settings::default() };
        let state = GameState::new(&settings, Game::new(settings.rules), Stone::Black);
        Transition::Push(Route::Play(state, PlayMode::Attract))
    }

    /// A page does not change under somebody who is reading it.
    fn wake(&self, context: &Context) -> Option<Duration> {
        (!context.is_page).then_some(self.last_input + DEMO_DELAY)
    }

    fn tree(&self, _: &Context) -> Option<Tree> {
        self.unfinished.as_ref().map(GameState::tree)
    }

    fn view(&self, context: &Context) -> View {
        let resume = self.resumable.as_ref().map(|what| Row::noted("Continue", what));
        let rows =
            resume.into_iter().chain(items(context).into_iter().map(|(row, _)| row)).collect();
        let pads = match context.pads.len() {
            0 => "No pad connected".to_owned(),
            pads => format!("{} connected", words::count(pads, "pad")),
        };
        let saved = self.unfinished.as_ref().filter(|_| self.selection.0 == 0 || context.is_page);
        let panel = vec![
            Widget::Logo,
            Widget::Menu(rows, self.selection.0),
            Widget::Stretch,
            match context.store.status() {
                SaveStatus::Failed(_) => {
                    Widget::Centred("Some changes are not saved".into(), Tone::Bad)
                }
                _ if context.is_page && context.pads.is_empty() => Widget::Gap,
                _ => Widget::Centred(pads, Tone::Quiet),
            },
        ];
        let hints = vec![(Button::Up, "Choose"), (Button::A, "Select")];
        View::small_board(
            saved.map_or_else(cover, |it| BoardView::of(&it.game, false)),
            panel,
            hints,
        )
    }
}
