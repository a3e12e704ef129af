//! The games that have been played, and those in files that the player has added, newest first.

use std::cmp::Reverse;

use gomoku_engine::{Game, Outcome};
use gomoku_records::Tree;

use super::{Action, PlayMode, Route, Screen, Selection, Transition};
use crate::{
    Button, GameState, ImportedGame, PlayerKind, Reply, Seat, Task,
    context::Context,
    view::{BoardView, Row, Tone, View, Widget},
    words,
};

/// Left and right move this many rows.
const PAGE_ROWS: usize = 10;

#[derive(Default)]
pub(super) struct Games {
    selection: Selection,
    files: Vec<ImportedGame>,
}

#[derive(Clone, Copy)]
enum Item<'a> {
    /// With its number.
    Played(usize, &'a GameState),
    ImportedGame(&'a ImportedGame),
}

impl Games {
    fn items<'a>(&'a self, context: &'a Context) -> Vec<Item<'a>> {
        let played = context.saved.played.iter().enumerate().rev();
        let played = played.map(|(index, state)| Item::Played(index + 1, state));
        let mut items: Vec<_> = played.chain(self.files.iter().map(Item::ImportedGame)).collect();
        items.sort_by_key(|item| Reverse(item.date()));
        items
    }
}

impl<'a> Item<'a> {
    fn date(self) -> Option<&'a str> {
        match self {
            Self::Played(_, state) => state.date.as_deref(),
            Self::ImportedGame(imported) => imported.date.as_deref(),
        }
    }

    fn game(self) -> &'a Game {
        match self {
            Self::Played(_, state) => &state.game,
            Self::ImportedGame(imported) => &imported.record.game,
        }
    }

    fn tree(self) -> Tree {
        match self {
            Self::Played(_, state) => state.tree(),
            Self::ImportedGame(imported) => Tree::clone(&imported.tree),
        }
    }

    fn row(self) -> Row {
        match self {
            Self::Played(number, state) => {
                let result = match state.winner().filter(|_| state.people() == 1) {
                    Some(Seat::First) => "You won".to_owned(),
                    Some(Seat::Second) => "You lost".to_owned(),
                    None => result(state.outcome()),
                };
                Row::noted(format!("Game {number}"), result)
            }
            Self::ImportedGame(ImportedGame { name, record, date, .. }) => {
                let label = match &record.players {
                    [black, white] if !black.is_empty() && !white.is_empty() => {
                        format!("{black} v {white}")
                    }
                    _ => name.clone(),
                };
                let date: String = date.iter().flat_map(|date| date.chars().take(10)).collect();
                Row::noted(words::one_line(&label), words::one_line(&date))
            }
        }
    }

    /// Who played, and what its row leaves out.
    fn details(self) -> [String; 2] {
        let ([black, white], rest) = match self {
            Self::Played(_, state) => (
                [state.black, !state.black].map(|seat| state.display_name(seat)),
                state.date.clone().unwrap_or_default(),
            ),
            Self::ImportedGame(ImportedGame { name, record, .. }) => {
                (record.players.clone(), format!("{}, in {name}", result(record.outcome())))
            }
        };
        let known = |name: String| if name.is_empty() { "Unknown".to_owned() } else { name };
        [format!("{} (black) v {}", known(black), known(white)), rest]
            .map(|it| words::one_line(&it))
    }
}

fn result(outcome: Option<Outcome>) -> String {
    match outcome {
        None => "Unfinished".to_owned(),
        Some(Outcome::Draw) => "Drawn".to_owned(),
        Some(Outcome::Win(stone)) => format!("{} won", words::capital(stone)),
    }
}

impl Screen for Games {
    fn name(&self) -> &'static str {
        "games"
    }

    fn enter(&mut self, context: &mut Context) {
        context.start_task(Task::ListGames);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let count = context.saved.played.len() + self.files.len();
        let button = self.selection.update(action, count);
        match button {
            Some(Button::Left) => self.selection.0 = self.selection.0.saturating_sub(PAGE_ROWS),
            Some(Button::Right) => {
                self.selection.0 = (self.selection.0 + PAGE_ROWS).min(count.max(1) - 1)
            }
            _ => {}
        }
        match (button, self.items(context).get(self.selection.0).copied()) {
            (Some(Button::B | Button::Start), _) | (Some(Button::A), None) => Transition::Back,
            (Some(Button::A), Some(item)) => {
                Transition::Push(Route::Review(item.game().clone(), item.tree()))
            }
            (Some(Button::Y), Some(item)) => Transition::Push(Route::Analysis(item.tree(), 0)),
            (Some(Button::X), Some(Item::Played(_, state))) if state.outcome().is_none() => {
                // The other half of a shared game is now played here too.
                let players = state
                    .players
                    .map(|it| if it == PlayerKind::Remote { PlayerKind::Person } else { it });
                let state = GameState { players, series: None, ..state.clone() };
                Transition::Replace(Route::Play(state, PlayMode::Game))
            }
            _ => Transition::Stay,
        }
    }

    fn reply(&mut self, reply: Reply, context: &mut Context) -> Transition {
        if let Reply::Games(files) = reply {
            self.files = files;
            self.selection.0 = self.selection.0.min(self.items(context).len().max(1) - 1);
        }
        Transition::Stay
    }

    fn previews_rows(&self, _: &Context) -> bool {
        true
    }

    fn tree(&self, context: &Context) -> Option<Tree> {
        self.items(context).get(self.selection.0).map(|item| item.tree())
    }

    fn view(&self, context: &Context) -> View {
        let (mut panel, items) = (vec![Widget::heading("Your games")], self.items(context));
        let Some(&chosen) = items.get(self.selection.0) else {
            let text = "Games that you finish are kept here. So are game files that you put in the games folder.";
            panel.extend([Widget::Gap, Widget::text(text, Tone::Plain)]);
            let board = BoardView::of(&Game::new(context.settings().rules), false);
            return View::small_board(board, panel, vec![(Button::B, "Back")]);
        };
        let (game, [players, rest]) = (chosen.game(), chosen.details());
        let moves = words::count(game.history().len(), "move");
        panel.extend([
            Widget::Menu(items.iter().map(|item| item.row()).collect(), self.selection.0),
            Widget::Stretch,
            Widget::Excerpt(players, 2),
            Widget::Excerpt(rest, 1),
            Widget::Text(format!("{}, {moves}", words::rules(game.rules())), Tone::Quiet),
        ]);
        let mut hints = vec![
            (Button::Up, "Choose"),
            (Button::A, "Review"),
            (Button::Y, "Analyse"),
            (Button::B, "Back"),
        ];
        if matches!(chosen, Item::Played(_, state) if state.outcome().is_none()) {
            hints.push((Button::X, "Play on"));
        }
        View::small_board(BoardView::of(game, false), panel, hints)
    }
}
