//! Choosing, adding, renaming and removing players.

use super::text_field::{self, TextField, Typed};
use super::{Action, Screen, Selection, Transition, cover};
use crate::view::{Row, Tone, View, Widget};
use crate::{Button, Profile, Profiles, Puzzle, context::Context, words};

#[derive(Default)]
enum Mode {
    #[default]
    List,
    /// Of the chosen row, which is past the players for a new one.
    Naming(TextField),
    Removing(Selection),
}

#[derive(Default)]
pub(super) struct Players {
    selection: Selection,
    mode: Mode,
}

impl Players {
    fn rows(context: &Context) -> Vec<Row> {
        let profiles = &context.saved.profiles;
        let row = |(index, player): (usize, &Profile)| {
            Row::noted(player.label(), if index == profiles.current { "Playing" } else { "" })
        };
        let newcomer = (profiles.players.len() < Profiles::MAX).then(|| Row::plain("New player"));
        profiles.players.iter().enumerate().map(row).chain(newcomer).collect()
    }

    fn set_name(&mut self, name: &str, context: &mut Context) {
        let (name, index) = (words::name(name), self.selection.0);
        let is_taken = |(other, player): (usize, &Profile)| {
            other != index && player.label().eq_ignore_ascii_case(&name)
        };
        if context.saved.profiles.players.iter().enumerate().any(is_taken) {
            return context.notify(format!("There is already a player called {name}."));
        }
        self.mode = Mode::List;
        match context.saved.profiles.players.get(index) {
            _ if name.is_empty() => {}
            Some(player) => {
                let (old, mut unfinished) = (player.name.clone(), context.saved.unfinished.clone());
                let names =
                    unfinished.iter_mut().flat_map(|state| state.player_names.iter_mut().flatten());
                names
                    .filter(|player_names| **player_names == old)
                    .for_each(|player_names| player_names.clone_from(&name));
                context.set_unfinished(unfinished);
                context.change_profiles(|profiles| profiles.players[index].name = name);
            }
            None => context.change_profiles(|profiles| {
                profiles.players.push(Profile::new(&name));
                profiles.current = index;
            }),
        }
    }

    fn on_list_action(&mut self, action: Action, context: &mut Context) -> Transition {
        let button = self.selection.update(action, Self::rows(context).len());
        let (index, players) = (self.selection.0, &context.saved.profiles.players);
        let naming = |name| Mode::Naming(TextField::name(name, words::NAME_CHARS));
        match (button, players.get(index)) {
            (Some(Button::B | Button::Start), _) => return Transition::Back,
            (Some(Button::A), Some(_)) => {
                context.change_profiles(|profiles| profiles.current = index);
                return Transition::Back;
            }
            (Some(Button::A), None) => self.mode = naming(""),
            (Some(Button::X), Some(player)) => self.mode = naming(&player.name),
            (Some(Button::Y), Some(_)) if players.len() > 1 => {
                self.mode = Mode::Removing(Selection::default())
            }
            _ => {}
        }
        Transition::Stay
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
        self.selection.0 = context.saved.profiles.current;
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        match &mut self.mode {
            Mode::List => return self.on_list_action(action, context),
            Mode::Naming(field) => match field.act(action) {
                Some(Typed::Done(name)) => self.set_name(&name, context),
                Some(Typed::Cancelled) => self.mode = Mode::List,
                None => {}
            },
            Mode::Removing(selection) => {
                match (selection.update(action, 2), selection.0, self.selection.0) {
                    (Some(Button::A), 1, index) => {
                        context.change_profiles(|profiles| {
                            profiles.players.remove(index);
                            profiles.current -= usize::from(profiles.current >= index.max(1));
                        });
                        (self.mode, self.selection.0) =
                            (Mode::List, context.saved.profiles.current);
                    }
                    (Some(Button::A | Button::B | Button::Start), ..) => self.mode = Mode::List,
                    _ => {}
                }
            }
        }
        Transition::Stay
    }

    fn previews_rows(&self, context: &Context) -> bool {
        matches!(self.mode, Mode::List) && self.selection.0 < context.saved.profiles.players.len()
    }

    fn view(&self, context: &Context) -> View {
        let players = &context.saved.profiles.players;
        let (player, mut hints) =
            (players.get(self.selection.0), vec![(Button::Up, "Choose"), (Button::A, "Select")]);
        let panel = match &self.mode {
            Mode::Naming(field) => {
                hints = text_field::HINTS.into();
                field.panel("Your name", "Pick the letters, or type them.")
            }
            Mode::Removing(selection) => {
                let name = player.map_or("", Profile::label);
                let warning = format!("{name}'s record and puzzles will be gone. The games stay.");
                hints.push((Button::B, "Back"));
                let menu = Widget::Menu(["Keep", "Remove"].map(Row::plain).into(), selection.0);
                vec![Widget::heading("Remove?"), Widget::Text(warning, Tone::Plain), menu]
            }
            Mode::List => {
                hints.push((Button::B, "Back"));
                hints.extend(player.map(|_| (Button::X, "Rename")));
                hints.extend(player.filter(|_| players.len() > 1).map(|_| (Button::Y, "Remove")));
                let menu = Widget::Menu(Self::rows(context), self.selection.0);
                let statistics = player
                    .into_iter()
                    .flat_map(statistics)
                    .map(|line| Widget::Text(line, Tone::Quiet));
                [Widget::heading("Players"), menu, Widget::Stretch]
                    .into_iter()
                    .chain(statistics)
                    .collect()
            }
        };
        View::small_board(cover(), panel, hints)
    }
}

fn statistics(player: &Profile) -> [String; 3] {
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
