//! Hosting a game, finding one, and waiting for the other console.

use super::text_field::{self, TextField, Typed};
use super::{Action, MENU_HINTS, PlayMode, Route, Screen, Selection, Transition, cover};
use crate::link::{DEFAULT_PORT, Endpoint, LinkCommand, Role, Series, SharedGame};
use crate::view::{Row, Tone, View, Widget};
use crate::{Button, Effect, Seat, context::Context};

const MAX_ADDRESS: usize = 64;
/// Older unfinished series are not listed.
const MAX_SERIES: usize = 4;

#[derive(Clone)]
enum Item {
    Resume(Endpoint),
    Host,
    Found(String),
    Address,
}

#[derive(Default)]
enum Mode {
    #[default]
    List,
    Address(TextField),
    /// For the host at this address.
    Code(String, TextField),
}

#[derive(Default)]
pub(super) struct Network {
    selection: Selection,
    mode: Mode,
}

fn items(context: &Context) -> Vec<(Item, Row)> {
    let resume = |series: &Series| {
        let state = SharedGame::of(series).ok()?.state;
        let row = Row::plain(format!("Go on with {}", state.display_name(Seat::Second)));
        state.outcome().is_none().then(|| (Item::Resume(series.endpoint.clone()), row))
    };
    let resume = context.store.own_series().filter_map(resume).take(MAX_SERIES);
    let found = context.hosts.iter().map(|address| {
        (Item::Found(address.clone()), Row::plain(format!("Join {}", short_address(address))))
    });
    let (host, address) =
        ((Item::Host, Row::plain("Host a game")), (Item::Address, Row::plain("Join by address")));
    resume.chain([host]).chain(found).chain([address]).collect()
}

fn short_address(address: &str) -> &str {
    address.strip_suffix(&format!(":{DEFAULT_PORT}")).unwrap_or(address)
}

impl Screen for Network {
    fn name(&self) -> &'static str {
        match self.mode {
            Mode::List => "network",
            Mode::Address(_) => "address",
            Mode::Code(..) => "code",
        }
    }

    fn enter(&mut self, context: &mut Context) {
        context.close_link();
        context.effects.push(Effect::Link(LinkCommand::Find));
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        let code = |address| Mode::Code(address, TextField::code("", Endpoint::CODE_CHARS));
        match &mut self.mode {
            Mode::List => {
                let items = items(context);
                self.selection.0 = self.selection.0.min(items.len() - 1);
                match (
                    self.selection.update(action, items.len()),
                    items[self.selection.0].0.clone(),
                ) {
                    (Some(Button::B | Button::Start), _) => {
                        context.close_link();
                        return Transition::Back;
                    }
                    (Some(Button::A), Item::Host) => return Transition::Push(Route::Hosting),
                    (Some(Button::A), Item::Resume(endpoint)) => {
                        context.open_link(endpoint, None, true);
                        return Transition::Push(Route::Lobby);
                    }
                    (Some(Button::A), Item::Found(address)) => self.mode = code(address),
                    (Some(Button::A), Item::Address) => {
                        let mut saved = context.store.series().map(|series| &series.endpoint);
                        let last =
                            saved.find(|it| it.role == Role::Guest).map_or("", |it| &it.address);
                        self.mode = Mode::Address(TextField::code(last, MAX_ADDRESS));
                    }
                    _ => {}
                }
            }
            Mode::Address(field) => match field.act(action) {
                Some(Typed::Done(address)) if !address.is_empty() => self.mode = code(address),
                Some(_) => self.mode = Mode::List,
                None => {}
            },
            Mode::Code(address, field) => match field.act(action) {
                Some(Typed::Done(code)) if !code.is_empty() => {
                    let endpoint =
                        Endpoint { role: Role::Guest, address: address.clone(), code, peer: None };
                    context.open_link(endpoint, None, true);
                    return Transition::Push(Route::Lobby);
                }
                Some(_) => self.mode = Mode::List,
                None => {}
            },
        }
        Transition::Stay
    }

    fn view(&self, context: &Context) -> View {
        let prompt = |field: &TextField, heading| {
            (field.panel(heading, "It is on the host's screen."), text_field::HINTS.into())
        };
        let (panel, hints) = match &self.mode {
            Mode::Address(field) => prompt(field, "Address"),
            Mode::Code(_, field) => prompt(field, "Code"),
            Mode::List => {
                let rows: Vec<_> = items(context).into_iter().map(|(_, row)| row).collect();
                let help = "One console hosts, and the other joins. Hosts on your own network show here. \
                            The link is encrypted.";
                let menu = Widget::Menu(rows.clone(), self.selection.0.min(rows.len() - 1));
                let panel = vec![
                    Widget::heading("Network game"),
                    menu,
                    Widget::Stretch,
                    Widget::text(help, Tone::Quiet),
                ];
                (panel, MENU_HINTS.to_vec())
            }
        };
        View::small_board(cover(), panel, hints)
    }
}

/// Shows until both consoles have the same game.
pub(super) struct Lobby;

impl Screen for Lobby {
    fn name(&self) -> &'static str {
        "lobby"
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Transition {
        if matches!(action, Action::Press(_, Button::B | Button::Start)) {
            context.close_link();
            return Transition::Back;
        }
        Transition::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Transition {
        let state = context
            .shared_state()
            .filter(|_| context.link.as_ref().is_some_and(|link| link.is_up()));
        state.map_or(Transition::Stay, |it| {
            Transition::Home(Route::Play(it.clone(), PlayMode::Remote))
        })
    }

    fn view(&self, context: &Context) -> View {
        let mut panel = Vec::new();
        if let Some(link) = &context.link {
            let Endpoint { role, address, code, .. } = &link.endpoint;
            panel = match (&link.refusal, role) {
                (Some(why), _) => vec![
                    Widget::heading("No game"),
                    Widget::Gap,
                    Widget::Text(why.clone(), Tone::Bad),
                ],
                (None, Role::Guest) => vec![
                    Widget::heading("Joining..."),
                    Widget::Gap,
                    Widget::Excerpt(format!("Calling {address}"), 3),
                    Widget::Gap,
                    Widget::Excerpt(link.last_error.clone().unwrap_or_default(), 4),
                ],
                (None, Role::Host) => vec![
                    Widget::heading("Hosting"),
                    Widget::Gap,
                    Widget::text("Tell your friend this code:", Tone::Plain),
                    Widget::Gap,
                    Widget::heading(code),
                    Widget::Gap,
                    Widget::Excerpt(
                        format!(
                            "They choose this console by its address, {}",
                            short_address(&link.public)
                        ),
                        4,
                    ),
                    Widget::Stretch,
                    Widget::text("Waiting for them to join...", Tone::Accent),
                ],
            };
        }
        View::small_board(cover(), panel, vec![(Button::B, "Cancel")])
    }
}
