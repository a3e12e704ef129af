//! The screen after a game.

use std::time::Duration;

use gomoku_engine::{Level, Outcome};
use gomoku_records::Tree;

use super::{Action, Choice, Go, Purpose, Route, Screen};
use crate::link::{Deed, Proposal};
use crate::view::{BoardView, Layout, Row, Tone, View, Widget};
use crate::{Button, Contest, PlayerKind, Puzzle, Seat, context::Context, words};

/// Somebody who is still pressing for the last stone must stop for this long before a press counts.
const CALM: Duration = Duration::from_millis(700);

#[derive(Clone, Copy)]
enum Next {
    Rematch,
    RematchAt(Level),
    TakeBack,
    Review,
    Puzzle(usize),
    Leave,
}

pub(super) struct Winner {
    contest: Contest,
    purpose: Purpose,
    choice: Choice,
    /// When presses start to count, until they do.
    calm: Option<Duration>,
}

impl Winner {
    pub fn new(contest: Contest, purpose: Purpose, context: &Context) -> Self {
        Self { contest, purpose, choice: Choice::default(), calm: Some(context.now + CALM) }
    }

    fn may_take_back(&self) -> bool {
        let Contest { serious, stoppage, .. } = self.contest;
        let is_local = matches!(self.purpose, Purpose::Game | Purpose::Retry);
        is_local
            && self.contest.is_lost()
            && !serious
            && stoppage.is_none()
            && self.contest.take_back_length() > 0
    }

    fn suggestion(&self, context: &Context) -> Option<Level> {
        let PlayerKind::Computer(computer) = self.contest.player(Seat::Second) else { return None };
        let roster = &context.memory.roster;
        let player = roster.owner(&self.contest, Seat::First).filter(|&it| it == roster.current)?;
        let player = &roster.players[player];
        player
            .suggestion()
            .filter(|_| self.purpose == Purpose::Game && computer.level == player.level)
    }

    fn items(&self, context: &Context) -> Vec<(Next, String)> {
        let take_back = self.may_take_back().then_some((Next::TakeBack, "Take back and play on"));
        let items = match self.purpose {
            Purpose::Puzzle(index) if self.contest.winner() == Some(Seat::First) => {
                let next = (index + 1) % Puzzle::all().len();
                vec![(Next::Puzzle(next), "Next puzzle"), (Next::Leave, "All puzzles")]
            }
            Purpose::Puzzle(index) => {
                vec![(Next::Puzzle(index), "Try again"), (Next::Leave, "All puzzles")]
            }
            Purpose::Retry => {
                take_back.into_iter().chain([(Next::Leave, "Back to review")]).collect()
            }
            Purpose::Game | Purpose::Attraction | Purpose::Remote => {
                let rest = [(Next::Review, "Review the game"), (Next::Leave, "Leave")];
                [(Next::Rematch, "Rematch")].into_iter().chain(take_back).chain(rest).collect()
            }
        };
        let direction = if self.contest.is_lost() { "down" } else { "up" };
        let step = |level: Level| {
            (Next::RematchAt(level), format!("Step {direction} to level {}", level.number()))
        };
        let items = items.into_iter().map(|(next, label)| (next, label.to_owned()));
        self.suggestion(context).map(step).into_iter().chain(items).collect()
    }

    fn headline(&self) -> String {
        match (self.purpose, self.contest.winner()) {
            (Purpose::Puzzle(_), Some(Seat::First)) => "Solved!".to_owned(),
            (Purpose::Puzzle(_), _) => "Not this time".to_owned(),
            (_, None) => "A draw".to_owned(),
            _ if self.contest.is_lost() => "You lost".to_owned(),
            _ if self.contest.people() == 1 => "You win!".to_owned(),
            (_, Some(seat)) => format!("{} wins", words::capital(self.contest.stone(seat))),
        }
    }

    fn follow(&mut self, next: Next, context: &mut Context) -> Go {
        let mut contest = self.contest.rematch();
        match next {
            Next::Leave => return Go::Back,
            Next::Review => {
                return Go::Push(Route::Review(self.contest.game.clone(), self.contest.tree()));
            }
            Next::Puzzle(index) => return Go::Replace(Route::Puzzle(index)),
            Next::Rematch if self.purpose == Purpose::Remote => {
                context.request(Deed::Propose(Proposal::Rematch));
                return self.tick(context);
            }
            Next::Rematch => {}
            Next::RematchAt(level) => {
                context.change_settings(|settings| settings.level = level);
                if let PlayerKind::Computer(computer) = &mut contest.players[Seat::Second as usize]
                {
                    computer.level = level;
                }
            }
            Next::TakeBack => {
                return Go::Replace(Route::TakeBack(self.contest.clone(), self.purpose));
            }
        }
        Go::Replace(Route::Play(contest, Purpose::Game))
    }

    /// How a rematch stands with the other console.
    fn news(&self, context: &Context) -> Option<String> {
        let link = context.link.as_ref().filter(|_| self.purpose == Purpose::Remote)?;
        let name = self.contest.title(Seat::Second);
        match link.table.as_ref()?.asked {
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

    fn act(&mut self, action: Action, context: &mut Context) -> Go {
        if self.calm.is_some() && matches!(action, Action::Press(_, Button::A | Button::B)) {
            self.calm = Some(context.now + CALM);
            return Go::Stay;
        }
        let items = self.items(context);
        match self.choice.follow(action, items.len()) {
            Some(Button::B) if self.may_take_back() => self.follow(Next::TakeBack, context),
            Some(Button::B | Button::Start) => Go::Back,
            Some(Button::A) => self.follow(items[self.choice.0].0, context),
            _ => Go::Stay,
        }
    }

    fn tick(&mut self, context: &mut Context) -> Go {
        self.calm.take_if(|calm| *calm <= context.now);
        let is_next = |contest: &&Contest| {
            self.purpose == Purpose::Remote && contest.series != self.contest.series
        };
        let next = context.shared_contest().filter(is_next);
        next.map_or(Go::Stay, |next| Go::Replace(Route::Play(next.clone(), Purpose::Remote)))
    }

    fn wake(&self, _: &Context) -> Option<Duration> {
        self.calm
    }

    fn animating(&self, _: &Context) -> bool {
        self.calm.is_some()
    }

    fn tree(&self, _: &Context) -> Option<Tree> {
        Some(self.contest.tree())
    }

    fn view(&self, context: &Context) -> View {
        let contest = &self.contest;
        let crown = match contest.outcome() {
            _ if self.contest.is_lost() => Widget::Defeat(self.headline()),
            Some(Outcome::Win(stone)) => Widget::Trophy(Some(stone), self.headline()),
            _ => Widget::Trophy(None, self.headline()),
        };
        let moves = words::count(contest.game.history().len(), "move");
        let mut panel =
            vec![crown, Widget::Verse(format!("{}, after {moves}", contest.reason()), Tone::Quiet)];
        if matches!(self.purpose, Purpose::Game | Purpose::Remote) {
            panel.push(Widget::Standing(
                Seat::BOTH.map(|seat| (contest.title(seat), contest.score(seat))),
            ));
        }
        let rows = self.items(context).into_iter().map(|(_, label)| Row::plain(label));
        panel.push(Widget::Menu(rows.collect(), self.choice.0));
        panel.extend(self.news(context).map(|news| Widget::Text(news, Tone::Accent)));
        let back = (Button::B, if self.may_take_back() { "Take back" } else { "Leave" });
        View {
            layout: Layout::Page,
            board: BoardView::of(&contest.game, context.settings().numbers),
            panel,
            hints: vec![(Button::Up, "Choose"), (Button::A, "Select"), back],
        }
    }
}
