//! The screen after a game.

use std::time::Duration;

use gomoku_engine::{Level, Outcome};
use gomoku_records::Tree;

use super::{Action, PlayMode, Route, Screen, Selection, Transition};
use crate::link::{PlayerAction, Proposal};
use crate::view::{BoardView, MoveList, Row, Tone, View, Widget};
use crate::{Button, GameState, PlayerKind, Puzzle, Seat, Source, context::Context, words};

/// Presses count only after this long without one, so that pressing on for the last stone does not
/// skip the result.
const INPUT_GUARD: Duration = Duration::from_millis(700);

#[derive(Clone, Copy)]
enum MenuItem {
    Rematch,
    RematchAt(Level),
    TakeBack,
    Review,
    Puzzle(usize),
    Leave,
}

pub(super) struct Winner {
    state: GameState,
    mode: PlayMode,
    /// The level that the current player's last games point to.
    suggestion: Option<Level>,
    selection: Selection,
    /// When presses start to count, until they do.
    ignore_until: Option<Duration>,
}

impl Winner {
    pub fn new(state: GameState, mode: PlayMode, context: &Context) -> Self {
        Self {
            state,
            mode,
            suggestion: context.store.suggestion(),
            selection: Selection::default(),
            ignore_until: Some(context.now + INPUT_GUARD),
        }
    }

    fn may_take_back(&self) -> bool {
        let GameState { serious, termination, .. } = self.state;
        let is_local = matches!(self.mode, PlayMode::Game | PlayMode::Retry);
        is_local
            && self.state.is_lost()
            && !serious
            && termination.is_none()
            && self.state.take_back_length() > 0
    }

    fn suggestion(&self, context: &Context) -> Option<Level> {
        let PlayerKind::Computer(computer) = self.state.player(Seat::Second) else { return None };
        let player = context.player();
        let is_theirs = self.state.id.is_some() && self.state.owners[0] == Some(player.id);
        self.suggestion.filter(|_| is_theirs && computer.level == player.level)
    }

    fn items(&self, context: &Context) -> Vec<(MenuItem, String)> {
        let take_back =
            self.may_take_back().then_some((MenuItem::TakeBack, "Take back and play on"));
        let items = match self.mode {
            PlayMode::Puzzle(index) if self.state.winner() == Some(Seat::First) => {
                let next = (index + 1) % Puzzle::all().len();
                vec![(MenuItem::Puzzle(next), "Next puzzle"), (MenuItem::Leave, "All puzzles")]
            }
            PlayMode::Puzzle(index) => {
                vec![(MenuItem::Puzzle(index), "Try again"), (MenuItem::Leave, "All puzzles")]
            }
            PlayMode::Retry => {
                take_back.into_iter().chain([(MenuItem::Leave, "Back to review")]).collect()
            }
            PlayMode::Game | PlayMode::Attract | PlayMode::Remote => {
                let rest = [(MenuItem::Review, "Review the game"), (MenuItem::Leave, "Leave")];
                [(MenuItem::Rematch, "Rematch")].into_iter().chain(take_back).chain(rest).collect()
            }
        };
        let direction = if self.state.is_lost() { "down" } else { "up" };
        let step = |level: Level| {
            (MenuItem::RematchAt(level), format!("Step {direction} to level {}", level.number()))
        };
        let items = items.into_iter().map(|(next, label)| (next, label.to_owned()));
        self.suggestion(context).map(step).into_iter().chain(items).collect()
    }

    fn headline(&self) -> String {
        match (self.mode, self.state.winner()) {
            (PlayMode::Puzzle(_), Some(Seat::First)) => "Solved!".to_owned(),
            (PlayMode::Puzzle(_), _) => "Not this time".to_owned(),
            (_, None) => "A draw".to_owned(),
            _ if self.state.is_lost() => "You lost".to_owned(),
            _ if self.state.people() == 1 => "You win!".to_owned(),
            (_, Some(seat)) => format!("{} wins", words::capital(self.state.stone(seat))),
        }
    }

    fn choose(&mut self, next: MenuItem, context: &mut Context) -> Transition {
        let mut state = self.state.rematch();
        match next {
            MenuItem::Leave => return Transition::Back,
            MenuItem::Review => {
                return Transition::Push(Route::Review(self.state.game.clone(), self.state.tree()));
            }
            MenuItem::Puzzle(index) => return Transition::Replace(Route::Puzzle(index)),
            MenuItem::Rematch if self.mode == PlayMode::Remote => {
                context.submit(PlayerAction::Propose(Proposal::Rematch));
                return self.tick(context);
            }
            MenuItem::Rematch => {}
            MenuItem::RematchAt(level) => {
                context.store.change_settings(|settings| settings.level = level);
                if let PlayerKind::Computer(computer) = &mut state.players[Seat::Second as usize] {
                    computer.level = level;
                }
            }
            MenuItem::TakeBack => {
                return Transition::Replace(Route::TakeBack(self.state.clone(), self.mode));
            }
        }
        // It holds the score of the series, so it is saved before it has a stone.
        if state.people() > 0 {
            context.save_game(&mut state);
        }
        Transition::Replace(Route::Play(state, PlayMode::Game))
    }

    /// How a rematch stands with the other console.
    fn rematch_status(&self, context: &Context) -> Option<String> {
        let link = context.link.as_ref().filter(|_| self.mode == PlayMode::Remote)?;
        let name = self.state.display_name(Seat::Second);
        match link.shared.as_ref()?.asked {
            _ if !link.is_up() => Some(format!("{name} is not connected.")),
            Some((Seat::First, _)) => Some(format!("{name} has yet to agree...")),
            Some((Seat::Second, _)) => Some(format!("{name} would like a rematch.")),
            None => None,
        }
    }
}

impl Screen for Winner {
    fn name(&self) -> &'static str {
        "winner"
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        // A click is aimed, so it is never a press that was meant for the board.
        let is_blind =
            matches!(action, Action::Press(Source::Keys | Source::Pad(_), Button::A | Button::B));
        if self.ignore_until.is_some() && is_blind {
            self.ignore_until = Some(context.now + INPUT_GUARD);
            return Transition::Stay;
        }
        let items = self.items(context);
        match self.selection.update(action, items.len()) {
            Some(Button::B) if self.may_take_back() => self.choose(MenuItem::TakeBack, context),
            Some(Button::B | Button::Start) => Transition::Back,
            Some(Button::A) => self.choose(items[self.selection.0].0, context),
            _ => Transition::Stay,
        }
    }

    fn tick(&mut self, context: &mut Context) -> Transition {
        self.ignore_until.take_if(|ignore_until| *ignore_until <= context.now);
        let is_next =
            |state: &&GameState| self.mode == PlayMode::Remote && state.series != self.state.series;
        let next = context.shared_state().filter(is_next);
        next.map_or(Transition::Stay, |next| {
            Transition::Replace(Route::Play(next.clone(), PlayMode::Remote))
        })
    }

    fn wake(&self, _: &Context) -> Option<Duration> {
        self.ignore_until
    }

    fn animating(&self, _: &Context) -> bool {
        self.ignore_until.is_some()
    }

    fn tree(&self, _: &Context) -> Option<Tree> {
        Some(self.state.tree())
    }

    fn moves(&self) -> Option<MoveList> {
        (self.mode == PlayMode::Game).then(|| MoveList::of(&self.state.game))
    }

    fn view(&self, context: &Context) -> View {
        let state = &self.state;
        let banner = match state.outcome() {
            _ if self.state.is_lost() => Widget::Defeat(self.headline()),
            Some(Outcome::Win(stone)) => Widget::Trophy(Some(stone), self.headline()),
            _ => Widget::Trophy(None, self.headline()),
        };
        let moves = words::count(state.game.history().len(), "move");
        let mut panel = vec![
            banner,
            Widget::Centred(format!("{}, after {moves}", state.reason()), Tone::Quiet),
        ];
        if matches!(self.mode, PlayMode::Game | PlayMode::Remote) {
            panel.push(Widget::SeriesScore(
                Seat::BOTH.map(|seat| (state.display_name(seat), state.score(seat))),
            ));
        }
        let rows = self.items(context).into_iter().map(|(_, label)| Row::plain(label));
        panel.push(Widget::Menu(rows.collect(), self.selection.0));
        panel.extend(
            self.rematch_status(context)
                .map(|rematch_status| Widget::Text(rematch_status, Tone::Accent)),
        );
        let back = (Button::B, if self.may_take_back() { "Take back" } else { "Leave" });
        let hints = vec![(Button::Up, "Choose"), (Button::A, "Select"), back];
        View::small_board(BoardView::of(&state.game, context.settings().numbers), panel, hints)
    }
}
