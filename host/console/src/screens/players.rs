//! Choosing, adding, renaming and removing players.

use super::typing::{self, Typed, Typing};
use super::{Action, Choice, Go, Screen, cover};
use crate::view::{Layout, Row, Tone, View, Widget};
use crate::{Button, Profile, Puzzle, Roster, context::Context, words};

#[derive(Default)]
enum Mode {
    #[default]
    List,
    /// Of the chosen row, which is past the players for a new one.
    Naming(Typing),
    Removing(Choice),
}

#[derive(Default)]
pub(super) struct Players {
    choice: Choice,
    mode: Mode,
}

impl Players {
    fn rows(context: &Context) -> Vec<Row> {
        let roster = &context.memory.roster;
        let row = |(index, player): (usize, &Profile)| {
            Row::noted(player.label(), if index == roster.current { "Playing" } else { "" })
        };
        let newcomer = (roster.players.len() < Roster::MOST).then(|| Row::plain("New player"));
        roster.players.iter().enumerate().map(row).chain(newcomer).collect()
    }

    fn christen(&mut self, name: &str, context: &mut Context) {
        let (name, index) = (words::name(name), self.choice.0);
        let is_taken = |(other, player): (usize, &Profile)| {
            other != index && player.label().eq_ignore_ascii_case(&name)
        };
        if context.memory.roster.players.iter().enumerate().any(is_taken) {
            return context.tell(format!("There is already a player called {name}."));
        }
        self.mode = Mode::List;
        match context.memory.roster.players.get(index) {
            _ if name.is_empty() => {}
            Some(player) => {
                let (old, mut unfinished) =
                    (player.name.clone(), context.memory.unfinished.clone());
                let names =
                    unfinished.iter_mut().flat_map(|contest| contest.called.iter_mut().flatten());
                names.filter(|called| **called == old).for_each(|called| called.clone_from(&name));
                context.save(unfinished);
                context.change_roster(|roster| roster.players[index].name = name);
            }
            None => context.change_roster(|roster| {
                roster.players.push(Profile::new(&name));
                roster.current = index;
            }),
        }
    }

    fn in_list(&mut self, action: Action, context: &mut Context) -> Go {
        let button = self.choice.follow(action, Self::rows(context).len());
        let (index, players) = (self.choice.0, &context.memory.roster.players);
        let naming = |name| Mode::Naming(Typing::name(name, words::NAME_CHARS));
        match (button, players.get(index)) {
            (Some(Button::B | Button::Start), _) => return Go::Back,
            (Some(Button::A), Some(_)) => {
                context.change_roster(|roster| roster.current = index);
                return Go::Back;
            }
            (Some(Button::A), None) => self.mode = naming(""),
            (Some(Button::X), Some(player)) => self.mode = naming(&player.name),
            (Some(Button::Y), Some(_)) if players.len() > 1 => {
                self.mode = Mode::Removing(Choice::default())
            }
            _ => {}
        }
        Go::Stay
    }
}

impl Screen for Players {
    fn name(&self) -> &'static str {
        match self.mode {
            Mode::List => "players",
            Mode::Naming(_) => "name",
            Mode::Removing(_) => "remove",
        }
    }

    fn enter(&mut self, context: &mut Context) {
        self.choice.0 = context.memory.roster.current;
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Go {
        match &mut self.mode {
            Mode::List => return self.in_list(action, context),
            Mode::Naming(typing) => match typing.act(action) {
                Some(Typed::Done(name)) => self.christen(&name, context),
                Some(Typed::Cancelled) => self.mode = Mode::List,
                None => {}
            },
            Mode::Removing(choice) => match (choice.follow(action, 2), choice.0, self.choice.0) {
                (Some(Button::A), 1, index) => {
                    context.change_roster(|roster| {
                        roster.players.remove(index);
                        roster.current -= usize::from(roster.current >= index.max(1));
                    });
                    (self.mode, self.choice.0) = (Mode::List, context.memory.roster.current);
                }
                (Some(Button::A | Button::B | Button::Start), ..) => self.mode = Mode::List,
                _ => {}
            },
        }
        Go::Stay
    }

    fn view(&self, context: &Context) -> View {
        let players = &context.memory.roster.players;
        let (player, mut hints) =
            (players.get(self.choice.0), vec![(Button::Up, "Choose"), (Button::A, "Select")]);
        let panel = match &self.mode {
            Mode::Naming(typing) => {
                hints = typing::HINTS.into();
                typing.panel("Your name", "Pick the letters, or type them.")
            }
            Mode::Removing(choice) => {
                let name = player.map_or("", Profile::label);
                let warning = format!("{name}'s record and puzzles will be gone. The games stay.");
                hints.push((Button::B, "Back"));
                let menu = Widget::Menu(["Keep", "Remove"].map(Row::plain).into(), choice.0);
                vec![Widget::heading("Remove?"), Widget::Text(warning, Tone::Plain), menu]
            }
            Mode::List => {
                hints.extend(player.map(|_| (Button::X, "Rename")));
                hints.extend(player.filter(|_| players.len() > 1).map(|_| (Button::Y, "Remove")));
                hints.push((Button::B, "Back"));
                let menu = Widget::Menu(Self::rows(context), self.choice.0);
                let facts =
                    player.into_iter().flat_map(facts).map(|fact| Widget::Text(fact, Tone::Quiet));
                [Widget::heading("Players"), menu, Widget::Spring]
                    .into_iter()
                    .chain(facts)
                    .collect()
            }
        };
        View { layout: Layout::Page, board: cover(), panel, hints }
    }
}

fn facts(player: &Profile) -> [String; 3] {
    let (all, [won, drawn, lost]) = (Puzzle::all(), player.record);
    let solved = Puzzle::count_solved(&player.progress);
    [
        format!(
            "Level {}, coach {}",
            player.level.number(),
            if player.coach { "on" } else { "off" }
        ),
        format!("Won {won}, drawn {drawn}, lost {lost}"),
        format!("{solved} of {} puzzles solved", all.len()),
    ]
}
