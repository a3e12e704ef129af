//! The title screen.

use std::time::Duration;

use gomoku_engine::{Game, Level, Stone};
use gomoku_records::Tree;

use super::{Action, PlayMode, Route, Screen, Selection, Transition, cover};
use crate::{
    Button, GameState, Opponent, Puzzle, Settings,
    context::Context,
    view::{BoardView, Row, Tone, View, Widget},
    words,
};

/// How long the title screen is left alone before it plays a demo.
const DEMO_DELAY: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Title {
    selection: Selection,
    /// Whether Continue was on offer when the screen was last up.
    could_continue: bool,
    /// The time of the last input.
    last_input: Duration,
}

/// The menu's rows, and the screen that each opens.
fn items(context: &Context) -> Vec<(Row, Route)> {
    let (saved, settings) = (&context.saved, context.settings());
    let resume = saved.unfinished.clone().map(|state| {
        let next_move = format!("move {}", state.game.history().len() + 1);
        (Row::noted("Continue", next_move), Route::Continue(state))
    });
    let plays_trainee = settings.opponent == Opponent::Trained && saved.trained;
    let computer = if plays_trainee { Opponent::Trained } else { Opponent::Computer };
    let solved = format!("{}/{}", Puzzle::count_solved(&saved.progress), Puzzle::all().len());
    let mut usual = vec![
        (Row::plain("Play the computer"), Route::Setup(computer)),
        (Row::plain("Play a friend"), Route::Setup(Opponent::Friend)),
        (Row::plain("Play over a network"), Route::Network),
        (Row::plain("Lessons"), Route::Lessons),
        (Row::noted("Puzzles", solved), Route::Puzzles),
        (Row::noted("Players", context.player().label()), Route::Players),
        (Row::plain("Your games"), Route::Games),
        (Row::plain("Analysis board"), Route::Analysis(Tree::new(settings.rules), 0)),
        (Row::plain("Watch the computer"), Route::Setup(Opponent::Watch)),
        (Row::plain("Train an opponent"), Route::Train),
        (Row::plain("Options"), Route::Options),
        (Row::plain("How to play"), Route::Help),
    ];
    usual.retain(|(_, route)| !(context.is_network_disabled && matches!(route, Route::Network)));
    let exit = context.exit.filter(|_| !settings.demo);
    let exit = exit.map(|exit| (Row::plain(exit.label()), Route::Leaving(exit)));
    resume.into_iter().chain(usual).chain(exit).collect()
}

impl Screen for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn enter(&mut self, context: &mut Context) {
        self.last_input = context.now;
        if self.could_continue != context.saved.unfinished.is_some() {
            self.selection = Selection::default();
        }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        self.last_input = context.now;
        self.could_continue = context.saved.unfinished.is_some();
        let mut items = items(context);
        match self.selection.update(action, items.len()) {
            Some(Button::A | Button::Start) => {
                Transition::Push(items.swap_remove(self.selection.0).1)
            }
            _ => Transition::Stay,
        }
    }

    fn tick(&mut self, context: &mut Context) -> Transition {
        if context.now < self.last_input + DEMO_DELAY {
            return Transition::Stay;
        }
        let settings =
            Settings { opponent: Opponent::Watch, level: Level::Club, ..Settings::default() };
        let state = GameState::new(&settings, Game::new(settings.rules), Stone::Black);
        Transition::Push(Route::Play(state, PlayMode::Attract))
    }

    fn wake(&self, _: &Context) -> Option<Duration> {
        Some(self.last_input + DEMO_DELAY)
    }

    fn view(&self, context: &Context) -> View {
        let rows = items(context).into_iter().map(|(row, _)| row).collect();
        let pads = match context.pads.len() {
            0 => "No pad connected".to_owned(),
            pads => format!("{} connected", words::count(pads, "pad")),
        };
        let saved = context.saved.unfinished.as_ref().filter(|_| self.selection.0 == 0);
        let panel = vec![
            Widget::Logo,
            Widget::Menu(rows, self.selection.0),
            Widget::Stretch,
            Widget::Centred(pads, Tone::Quiet),
        ];
        let hints = vec![(Button::Up, "Choose"), (Button::A, "Select")];
        View::small_board(
            saved.map_or_else(cover, |it| BoardView::of(&it.game, false)),
            panel,
            hints,
        )
    }
}
