//! The screen that sets up a game, and the options screen.

use gomoku_engine::{Game, Point, Rule, Rules, Stone};

use super::{
    Action, PlayMode, Route, Screen, Selection, Transition, illustration, setting::Setting,
};
use crate::{
    Button, GameState, Opponent, Rumble, Settings, Side, Sound,
    context::Context,
    link::{Endpoint, Role},
    view::{BoardView, Row, Target, Tone, View, Widget},
    words,
};

/// The position that shows off the theme and the move numbers.
const SAMPLE: &str = "e5f6f4d6e6e4g5f5d5c5f7";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Options,
    /// The first row starts the game.
    Game,
    /// The same, for a game with another console.
    Hosting,
}

pub(super) struct Setup {
    selection: Selection,
    kind: Kind,
}

impl Setup {
    pub fn game(opponent: Opponent, context: &mut Context) -> Self {
        context.store.change_settings(|settings| settings.opponent = opponent);
        Self { selection: Selection::default(), kind: Kind::Game }
    }

    pub fn hosting() -> Self {
        Self { selection: Selection::default(), kind: Kind::Hosting }
    }

    pub fn options() -> Self {
        Self { selection: Selection::default(), kind: Kind::Options }
    }

    fn for_game(&self) -> bool {
        self.kind != Kind::Options
    }

    /// The rows; none stands for the one that starts the game.
    fn rows(&self, context: &Context) -> Vec<Option<Setting>> {
        let settings = match self.kind {
            Kind::Options => Setting::options(context.hardware.is_some()),
            Kind::Game => Setting::of_game(context.settings().opponent),
            Kind::Hosting => Setting::TERMS.into(),
        };
        self.for_game().then_some(None).into_iter().chain(settings.into_iter().map(Some)).collect()
    }

    /// The first game of a series, as the settings describe it.
    fn start(&self, context: &mut Context) -> Transition {
        let settings = context.settings().clone();
        if self.kind == Kind::Hosting {
            let endpoint = Endpoint {
                role: Role::Host,
                address: String::new(),
                code: String::new(),
                peer: None,
            };
            context.open_link(endpoint, Some((&settings).into()), false);
            return Transition::Push(Route::Lobby);
        }
        if settings.opponent == Opponent::Trained
            && !context.store.trainees.contains(&settings.rules)
        {
            let learnt: Vec<_> =
                context.store.trainees.iter().map(|&it| words::rules(it)).collect();
            context.notify(format!("Your trainee has learnt only {}.", learnt.join("; ")));
            return Transition::Stay;
        }
        Transition::Replace(Route::Play(first_game(&settings, context), PlayMode::Game))
    }
}

fn first_game(settings: &Settings, context: &mut Context) -> GameState {
    let against_computer = matches!(settings.opponent, Opponent::Computer | Opponent::Trained);
    let first = match settings.side {
        Side::White if against_computer => Stone::White,
        Side::Random if against_computer => Stone::after(context.random.usize(..2)),
        _ => Stone::Black,
    };
    context.store.seat_players(GameState::new(settings, Game::new(settings.rules), first))
}

/// A game against the computer, as the settings otherwise describe it.
pub(super) fn quick_game(context: &mut Context) -> GameState {
    first_game(&Settings { opponent: Opponent::Computer, ..context.settings().clone() }, context)
}

fn change(setting: Setting, forwards: bool, context: &mut Context) {
    let mut changed = context.settings().clone();
    setting.change(&mut changed, forwards, &context.store);
    apply(setting, changed, context);
}

fn apply(setting: Setting, changed: Settings, context: &mut Context) {
    context.store.change_settings(|settings| *settings = changed);
    match setting {
        Setting::Rumble => context.rumble(None, Rumble::Turn),
        Setting::Sound => context.sound(Sound::Stone),
        _ => {}
    }
}

/// A board of the chosen size with a winning line of the chosen length.
fn preview(rules: Rules) -> Game {
    let first = (rules.size() - rules.win()) / 2;
    let mut game = Game::new(rules);
    for step in first..first + rules.win() {
        let beside =
            if step % 2 == 0 { Point::new(step + 1, step) } else { Point::new(step, step + 1) };
        for point in [Point::new(step, step), beside] {
            // White's last reply is refused, as it comes after the end.
            game.play(point).ok();
        }
    }
    game
}

impl Screen for Setup {
    fn name(&self) -> &'static str {
        if self.for_game() { "setup" } else { "options" }
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let rows = self.rows(context);
        match (self.selection.update(action, rows.len()), rows[self.selection.0]) {
            (Some(Button::B | Button::Start), _) => return Transition::Back,
            (Some(Button::X), _) if self.for_game() => return self.start(context),
            (Some(Button::A), None) => return self.start(context),
            (Some(Button::Y), _) if self.for_game() => return Transition::Push(Route::Options),
            (Some(Button::A | Button::Right), Some(setting)) => change(setting, true, context),
            (Some(Button::Left), Some(setting)) => change(setting, false, context),
            _ => {}
        }
        Transition::Stay
    }

    fn set_value(&mut self, row: usize, choice: usize, context: &mut Context) {
        let Some(&Some(setting)) = self.rows(context).get(row) else { return };
        let (all, _) = setting.choices(context.settings(), &context.store);
        all.into_iter().nth(choice).into_iter().for_each(|it| apply(setting, it, context));
    }

    fn view(&self, context: &Context) -> View {
        let (settings, rows) = (context.settings(), self.rows(context));
        let chosen = rows[self.selection.0];
        let row = |row: &Option<Setting>| match row {
            None => Row::plain("Start"),
            Some(setting) if context.is_page => setting.full_row(settings, &context.store),
            Some(setting) => setting.row(settings, &context.store),
        };
        let explained = match context.hovered {
            Some(Target::Row(row, _)) => rows.get(row).copied().unwrap_or(chosen),
            _ => chosen,
        };
        let help = explained.map_or("Play with these settings.", |row| row.help(settings));
        let mut hints = vec![(Button::Up, "Choose"), (Button::B, "Back")];
        hints.extend(self.for_game().then_some((Button::Y, "Options")));
        hints.push(if chosen.is_some() { (Button::Left, "Change") } else { (Button::A, "Play") });
        let board = if self.for_game() {
            hints.extend(chosen.map(|_| (Button::X, "Play")));
            BoardView::of(&preview(settings.rules), false)
        } else {
            BoardView::of(&illustration(Rule::Freestyle, SAMPLE), settings.numbers)
        };
        let mut panel = vec![
            Widget::heading(if self.for_game() { "New game" } else { "Options" }),
            Widget::Menu(rows.iter().map(row).collect(), self.selection.0),
        ];
        if !context.is_page {
            panel.extend([Widget::Stretch, Widget::text(help, Tone::Quiet)]);
        }
        View::small_board(board, panel, hints)
    }
}
