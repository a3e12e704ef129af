//! Hosting a game, finding one, and waiting for the other console.

use super::typing::{self, Typed, Typing};
use super::{Action, Choice, Go, MENU_HINTS, Purpose, Route, Screen, cover};
use crate::link::{Meeting, Order, Role, Series, Table};
use crate::view::{Layout, Row, Tone, View, Widget};
use crate::{Button, Effect, Seat, context::Context};

const LONGEST_ADDRESS: usize = 64;

#[derive(Clone)]
enum Item {
    Resume(Box<Series>),
    Host,
    Found(String),
    Address,
}

#[derive(Default)]
enum Mode {
    #[default]
    List,
    Address(Typing),
    /// For the host at this address.
    Code(String, Typing),
}

#[derive(Default)]
pub(super) struct Network {
    choice: Choice,
    mode: Mode,
}

fn items(context: &Context) -> Vec<(Item, Row)> {
    let resume = context.memory.series.as_ref().and_then(|series| {
        let contest = Table::of(series).ok()?.contest;
        let row = Row::plain(format!("Go on with {}", contest.title(Seat::Second)));
        contest.outcome().is_none().then(|| (Item::Resume(Box::new(series.clone())), row))
    });
    let found = context
        .hosts
        .iter()
        .map(|(name, address)| (Item::Found(address.clone()), Row::plain(format!("Join {name}"))));
    let (host, address) =
        ((Item::Host, Row::plain("Host a game")), (Item::Address, Row::plain("Join by address")));
    resume.into_iter().chain([host]).chain(found).chain([address]).collect()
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
        context.effects.push(Effect::Link(Order::Find));
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Go {
        let code = |address| Mode::Code(address, Typing::code("", Meeting::CODE_CHARS));
        match &mut self.mode {
            Mode::List => {
                let items = items(context);
                self.choice.0 = self.choice.0.min(items.len() - 1);
                match (self.choice.follow(action, items.len()), items[self.choice.0].0.clone()) {
                    (Some(Button::B | Button::Start), _) => {
                        context.close_link();
                        return Go::Back;
                    }
                    (Some(Button::A), Item::Host) => return Go::Push(Route::Hosting),
                    (Some(Button::A), Item::Resume(series)) => {
                        context.open_link(series.meeting.clone(), None, true);
                        return Go::Push(Route::Lobby);
                    }
                    (Some(Button::A), Item::Found(address)) => self.mode = code(address),
                    (Some(Button::A), Item::Address) => {
                        let last = context.memory.series.as_ref().map(|series| &series.meeting);
                        let last =
                            last.filter(|it| it.role == Role::Guest).map_or("", |it| &it.address);
                        self.mode = Mode::Address(Typing::code(last, LONGEST_ADDRESS));
                    }
                    _ => {}
                }
            }
            Mode::Address(typing) => match typing.act(action) {
                Some(Typed::Done(address)) if !address.is_empty() => self.mode = code(address),
                Some(_) => self.mode = Mode::List,
                None => {}
            },
            Mode::Code(address, typing) => match typing.act(action) {
                Some(Typed::Done(code)) if !code.is_empty() => {
                    let meeting = Meeting { role: Role::Guest, address: address.clone(), code };
                    context.open_link(meeting, None, true);
                    return Go::Push(Route::Lobby);
                }
                Some(_) => self.mode = Mode::List,
                None => {}
            },
        }
        Go::Stay
    }

    fn view(&self, context: &Context) -> View {
        let (panel, hints) = match &self.mode {
            Mode::Address(typing) => {
                (typing.panel("Address", "It is on the host's screen."), typing::HINTS.into())
            }
            Mode::Code(_, typing) => {
                (typing.panel("Code", "It is on the host's screen."), typing::HINTS.into())
            }
            Mode::List => {
                let rows: Vec<_> = items(context).into_iter().map(|(_, row)| row).collect();
                let help = "One console hosts, and the other joins. Hosts on your own network show here. \
                            The link is not encrypted.";
                let menu = Widget::Menu(rows.clone(), self.choice.0.min(rows.len() - 1));
                let panel = vec![
                    Widget::heading("Network game"),
                    menu,
                    Widget::Spring,
                    Widget::text(help, Tone::Quiet),
                ];
                (panel, MENU_HINTS.to_vec())
            }
        };
        View { layout: Layout::Page, board: cover(), panel, hints }
    }
}

/// Shows until both consoles have the same game.
pub(super) struct Lobby;

impl Screen for Lobby {
    fn name(&self) -> &'static str {
        "lobby"
    }

    fn act(&mut self, action: Action, context: &mut Context) -> Go {
        if matches!(action, Action::Press(_, Button::B | Button::Start)) {
            context.close_link();
            return Go::Back;
        }
        Go::Stay
    }

    fn tick(&mut self, context: &mut Context) -> Go {
        let contest = context
            .shared_contest()
            .filter(|_| context.link.as_ref().is_some_and(|link| link.is_up()));
        contest.map_or(Go::Stay, |it| Go::Home(Route::Play(it.clone(), Purpose::Remote)))
    }

    fn view(&self, context: &Context) -> View {
        let mut panel = Vec::new();
        if let Some(link) = &context.link {
            let Meeting { role, address, code } = &link.meeting;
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
                    Widget::Excerpt(link.trouble.clone().unwrap_or_default(), 4),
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
                            "If this console is not in their list, its address is {}",
                            link.public
                        ),
                        4,
                    ),
                    Widget::Spring,
                    Widget::text("Waiting for them to join...", Tone::Accent),
                ],
            };
        }
        View { layout: Layout::Page, board: cover(), panel, hints: vec![(Button::B, "Cancel")] }
    }
}
