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
        let profiles = context.store.profiles();
        let row = |(index, player): (usize, &Profile)| {
            Row::noted(player.label(), if index == profiles.current { "Playing" } else { "" })
        };
        let newcomer = (profiles.players.len() < Profiles::MAX).then(|| Row::plain("New player"));
        let undo =
            Self::restorable(context).map(|it| Row::plain(format!("Undo removing {}", it.label())));
        profiles.players.iter().enumerate().map(row).chain(newcomer).chain(undo).collect()
    }

    /// Who was last removed, if there is room for them.
    fn restorable(context: &Context) -> Option<&Profile> {
        context
            .store
            .removed_player()
            .filter(|_| context.store.profiles().players.len() < Profiles::MAX)
    }

    fn restore(&mut self, context: &mut Context) {
        let name = Self::restorable(context).map_or("", Profile::label);
        if context.store.profiles().players.iter().any(|it| it.label().eq_ignore_ascii_case(name)) {
            return context.notify(format!("Rename the other {name} first."));
        }
        context.store.restore_player();
        self.selection.0 = context.store.profiles().current;
    }

    fn set_name(&mut self, name: &str, context: &mut Context) {
        let (name, index) = (words::name(name), self.selection.0);
        let is_taken = |(other, player): (usize, &Profile)| {
            other != index && player.label().eq_ignore_ascii_case(&name)
        };
        if context.store.profiles().players.iter().enumerate().any(is_taken) {
            return context.notify(format!("There is already a player called {name}."));
        }
        self.mode = Mode::List;
        match context.store.profiles().players.get(index) {
            _ if name.is_empty() => {}
            Some(_) => {
                context.store.change_profiles(|profiles| profiles.players[index].name = name)
            }
            None => context.store.add_player(&name),
        }
    }

    fn on_list_action(&mut self, action: Action, context: &mut Context) -> Transition {
        let button = self.selection.update(action, Self::rows(context).len());
        let (index, players) = (self.selection.0, &context.store.profiles().players);
        let naming = |name| Mode::Naming(TextField::name(name, words::NAME_CHARS));
        match (button, players.get(index)) {
            (Some(Button::B | Button::Start), _) => return Transition::Back,
            (Some(Button::A), Some(_)) => {
                context.store.change_profiles(|profiles| profiles.current = index);
                return Transition::Back;
            }
            (Some(Button::A), None) if index > players.len() => self.restore(context),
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
        self.selection.0 = context.store.profiles().current;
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
                        context.store.remove_player(index);
                        (self.mode, self.selection.0) =
                            (Mode::List, context.store.profiles().current);
                    }
                    (Some(Button::A | Button::B | Button::Start), ..) => self.mode = Mode::List,
                    _ => {}
                }
            }
        }
        Transition::Stay
    }

    fn dialog(&self) -> Option<Button> {
        match self.mode {
            Mode::List => None,
            Mode::Naming(_) => Some(Button::X),
            Mode::Removing(_) => Some(Button::B),
        }
    }

    fn previews_rows(&self, context: &Context) -> bool {
        matches!(self.mode, Mode::List) && self.selection.0 < context.store.profiles().players.len()
    }

    fn view(&self, context: &Context) -> View {
        let players = &context.store.profiles().players;
        let (player, mut hints) =
            (players.get(self.selection.0), vec![(Button::Up, "Choose"), (Button::A, "Select")]);
        let panel = match &self.mode {
            Mode::Naming(field) => {
                hints = text_field::HINTS.into();
                field.panel("Your name", "Pick the letters, or type them.")
            }
            Mode::Removing(selection) => {
                let name = player.map_or("", Profile::label);
                let warning = format!(
                    "{name}'s record and puzzles will be gone. The games stay, among others' games."
                );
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
                    .flat_map(|player| statistics(player, context))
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

fn statistics(player: &Profile, context: &Context) -> [String; 3] {
    let (all, [won, drawn, lost]) = (Puzzle::all(), context.store.record(player));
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
