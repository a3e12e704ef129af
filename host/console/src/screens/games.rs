//! The games that have been played, and those in files that the player has added, newest first.

use std::cmp::Reverse;

use gomoku_engine::{Game, Outcome};
use gomoku_records::Tree;

use super::{Action, Choice, Go, Purpose, Route, Screen};
use crate::{
    Answer, Assignment, Button, Contest, Filed, PlayerKind, Seat,
    context::Context,
    view::{BoardView, Layout, Row, Tone, View, Widget},
    words,
};

/// Left and right move this many rows.
const LEAP: usize = 10;

#[derive(Default)]
pub(super) struct Games {
    choice: Choice,
    files: Vec<Filed>,
}

#[derive(Clone, Copy)]
enum Item<'a> {
    /// With its number.
    Played(usize, &'a Contest),
    Filed(&'a Filed),
}

impl Games {
    fn items<'a>(&'a self, context: &'a Context) -> Vec<Item<'a>> {
        let played = context.memory.played.iter().enumerate().rev();
        let played = played.map(|(index, contest)| Item::Played(index + 1, contest));
        let mut items: Vec<_> = played.chain(self.files.iter().map(Item::Filed)).collect();
        items.sort_by_key(|item| Reverse(item.date()));
        items
    }
}

impl<'a> Item<'a> {
    fn date(self) -> Option<&'a str> {
        match self {
            Self::Played(_, contest) => contest.date.as_deref(),
            Self::Filed(filed) => filed.date.as_deref(),
        }
    }

    fn game(self) -> &'a Game {
        match self {
            Self::Played(_, contest) => &contest.game,
            Self::Filed(filed) => &filed.record.game,
        }
    }

    fn tree(self) -> Tree {
        match self {
            Self::Played(_, contest) => contest.tree(),
            Self::Filed(filed) => Tree::clone(&filed.tree),
        }
    }

    fn row(self) -> Row {
        match self {
            Self::Played(number, contest) => {
                let result = match contest.winner().filter(|_| contest.people() == 1) {
                    Some(Seat::First) => "You won".to_owned(),
                    Some(Seat::Second) => "You lost".to_owned(),
                    None => result(contest.outcome()),
                };
                Row::noted(format!("Game {number}"), result)
            }
            Self::Filed(Filed { name, record, date, .. }) => {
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
            Self::Played(_, contest) => (
                [contest.black, !contest.black].map(|seat| contest.title(seat)),
                contest.date.clone().unwrap_or_default(),
            ),
            Self::Filed(Filed { name, record, .. }) => {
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
        context.ask(Assignment::Files);
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Go {
        let count = context.memory.played.len() + self.files.len();
        let button = self.choice.follow(action, count);
        match button {
            Some(Button::Left) => self.choice.0 = self.choice.0.saturating_sub(LEAP),
            Some(Button::Right) => self.choice.0 = (self.choice.0 + LEAP).min(count.max(1) - 1),
            _ => {}
        }
        match (button, self.items(context).get(self.choice.0).copied()) {
            (Some(Button::B | Button::Start), _) | (Some(Button::A), None) => Go::Back,
            (Some(Button::A), Some(item)) => {
                Go::Push(Route::Review(item.game().clone(), item.tree()))
            }
            (Some(Button::Y), Some(item)) => Go::Push(Route::Analysis(item.tree(), 0)),
            (Some(Button::X), Some(Item::Played(_, contest))) if contest.outcome().is_none() => {
                // The other half of a shared game is now played here too.
                let players = contest
                    .players
                    .map(|it| if it == PlayerKind::Remote { PlayerKind::Person } else { it });
                let contest = Contest { players, series: None, ..contest.clone() };
                Go::Replace(Route::Play(contest, Purpose::Game))
            }
            _ => Go::Stay,
        }
    }

    fn answer(&mut self, answer: Answer, context: &mut Context) -> Go {
        if let Answer::Files(files) = answer {
            self.files = files;
            self.choice.0 = self.choice.0.min(self.items(context).len().max(1) - 1);
        }
        Go::Stay
    }

    fn tree(&self, context: &Context) -> Option<Tree> {
        self.items(context).get(self.choice.0).map(|item| item.tree())
    }

    fn view(&self, context: &Context) -> View {
        let (mut panel, items) = (vec![Widget::heading("Your games")], self.items(context));
        let Some(&chosen) = items.get(self.choice.0) else {
            let text = "Games that you finish are kept here. So are game files that you put in the games folder.";
            panel.extend([Widget::Gap, Widget::text(text, Tone::Plain)]);
            let board = BoardView::of(&Game::new(context.settings().rules), false);
            return View { layout: Layout::Page, board, panel, hints: vec![(Button::B, "Back")] };
        };
        let (game, [players, rest]) = (chosen.game(), chosen.details());
        let moves = words::count(game.history().len(), "move");
        panel.extend([
            Widget::Menu(items.iter().map(|item| item.row()).collect(), self.choice.0),
            Widget::Spring,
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
        if matches!(chosen, Item::Played(_, contest) if contest.outcome().is_none()) {
            hints.push((Button::X, "Play on"));
        }
        View { layout: Layout::Page, board: BoardView::of(game, false), panel, hints }
    }
}
