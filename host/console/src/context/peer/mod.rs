//! This console's end of the [link](crate::link): its state, and what host and guest both do.

mod clock;
mod guest;
mod host;

use std::time::Duration;

use super::Context;
use crate::link::{
    Endpoint, Entry, LinkCommand, LinkEvent, Message, OTHER_VERSION_NOTICE, PlayerAction, Role,
    Series, SeriesHeader, SharedGame, Terms,
};
use crate::{Effect, GameState, PlayEvent, Rumble, Seat, Sound, words};

/// More hosts than this are not listed.
const MAX_HOSTS: usize = 8;
const MAX_REASON: usize = 120;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Down,
    /// Connected, with no series agreed yet.
    Greeting,
    /// The guest is catching up to this many entries. If the series is new to it, it trusts the
    /// entries that are in its own name.
    Syncing {
        entries: usize,
        trusts: bool,
    },
    Up,
}

/// The connection as the console sees it.
pub(crate) struct Link {
    pub endpoint: Endpoint,
    /// The address at which others reach this host.
    pub public: String,
    /// The game, once the two have met.
    pub shared: Option<SharedGame>,
    /// Its log.
    series: Option<Series>,
    /// Why the link is down while it retries, and why it has given up.
    pub last_error: Option<String>,
    pub refusal: Option<String>,
    /// For a host's new series.
    terms: Option<Terms>,
    /// Whether a host goes on with a saved series on those terms, if its guest has that too.
    resumes_series: bool,
    /// With no terms, the id of the series that a host goes on with.
    chosen_series: Option<u32>,
    phase: Phase,
    /// The time up to which the player's clock has been run.
    charged: Duration,
    /// On a host, the time that has passed in the guest's turn and that the guest has not reported.
    unreported: Duration,
}

impl Link {
    pub fn is_up(&self) -> bool {
        self.phase == Phase::Up
    }

    fn pending(&self) -> Option<PlayerAction> {
        self.series.as_ref()?.pending
    }

    /// Whether `series` is between this console, in this role, and the one that is connected. One from
    /// save format 2 names no console, and goes by its code.
    fn owns(&self, series: &Series) -> bool {
        let (saved, own) = (&series.endpoint, &self.endpoint);
        let is_same_peer = match saved.peer {
            Some(_) => saved.peer == own.peer,
            None => saved.code.eq_ignore_ascii_case(&own.code),
        };
        saved.role == own.role && is_same_peer
    }
}

impl Context {
    /// Starts to listen or to connect. A host starts a new series on `terms`, unless `resumes_series` is
    /// set and its guest has one on those terms unfinished. With no terms it resumes the one that was
    /// saved with this `endpoint`.
    pub fn open_link(&mut self, endpoint: Endpoint, terms: Option<Terms>, resumes_series: bool) {
        self.effects.push(Effect::Link(LinkCommand::Open(endpoint.clone())));
        let is_chosen = |series: &&Series| series.endpoint == endpoint && series.is_unfinished();
        let chosen_series = self.store.series().find(is_chosen).map(|series| series.header.id);
        let (public, phase, charged) = (endpoint.address.clone(), Phase::Down, self.now);
        self.link = Some(Link {
            endpoint,
            public,
            shared: None,
            series: None,
            last_error: None,
            refusal: None,
            terms,
            resumes_series,
            chosen_series,
            phase,
            charged,
            unreported: Duration::ZERO,
        });
    }

    pub fn close_link(&mut self) {
        self.save_shared_clock();
        (self.link, self.hosts) = (None, Vec::new());
        self.effects.push(Effect::Link(LinkCommand::Close));
    }

    /// The shared game, once the two consoles have met.
    pub fn shared(&self) -> Option<&SharedGame> {
        self.link.as_ref()?.shared.as_ref()
    }

    pub fn shared_state(&self) -> Option<&GameState> {
        Some(&self.shared()?.state)
    }

    pub fn on_link_event(&mut self, event: LinkEvent) {
        if let LinkEvent::Hosts(hosts) = &event {
            self.hosts = hosts.iter().take(MAX_HOSTS).cloned().collect();
        }
        let Some(link) = self.link.as_mut().filter(|link| link.refusal.is_none()) else { return };
        let (role, was_up) = (link.endpoint.role, link.is_up());
        match event {
            LinkEvent::OtherVersion if link.shared.is_none() => self.notify(OTHER_VERSION_NOTICE),
            LinkEvent::Hosts(_) | LinkEvent::OtherVersion => {}
            LinkEvent::Listening(endpoint, public) => {
                (link.endpoint, link.public) = (endpoint.clone(), public.clone());
                self.event(PlayEvent::Hosting(public, endpoint.code));
            }
            LinkEvent::Up(peer) => {
                (link.endpoint.peer, link.unreported) = (Some(peer), Duration::ZERO);
                (link.phase, link.last_error) = (Phase::Greeting, None);
                if role == Role::Guest {
                    self.send_hello();
                }
            }
            LinkEvent::Line(line) => match (serde_json::from_str(&line), role) {
                (Ok(message), Role::Host) => self.on_guest_message(message),
                (Ok(message), Role::Guest) => self.on_host_message(message),
                (Err(_), Role::Host) => self.send(&Message::Refused("that is no message".into())),
                (Err(_), Role::Guest) => {
                    self.give_up("The host sent something that is no message.")
                }
            },
            LinkEvent::Down(why) => {
                (link.phase, link.last_error) = (Phase::Down, Some(printable_reason(&why)))
            }
            LinkEvent::Failed(why) => self.give_up(&why),
        }
        let is_up = self.link.as_ref().is_some_and(Link::is_up);
        if was_up && !is_up {
            self.save_shared_clock();
        }
        if is_up != was_up {
            self.event(PlayEvent::Link(is_up));
        }
    }

    /// Performs `action` for this console's player, or asks the host to.
    pub fn submit(&mut self, action: PlayerAction) {
        let Some(link) = self.link.as_ref() else { return };
        let result = match link.endpoint.role {
            _ if !link.is_up() => Err("the other console is not connected".to_owned()),
            Role::Host => self.commit(Role::Host, action),
            Role::Guest => self.request_from_host(action),
        };
        result.unwrap_or_else(|why| self.notify(format!("Not now: {why}.")));
    }

    /// Whether the other console must do something before this one's player can.
    pub fn awaits_peer(&self) -> bool {
        let Some(link) = self.link.as_ref().filter(|link| link.refusal.is_none()) else {
            return false;
        };
        let Some(SharedGame { state, asked, .. }) = &link.shared else { return true };
        match asked {
            _ if link.pending().is_some() => true,
            None if state.outcome().is_some() => false,
            _ if !link.is_up() => true,
            Some((asker, _)) => *asker == Seat::First,
            None => state.actor() == Seat::Second,
        }
    }

    fn send(&mut self, message: &Message) {
        let line = serde_json::to_string(message).expect("messages are plain data");
        self.effects.push(Effect::Link(LinkCommand::Send(line)));
    }

    fn set_phase(&mut self, phase: Phase) {
        self.link.iter_mut().for_each(|link| link.phase = phase);
    }

    fn give_up(&mut self, why: &str) {
        self.set_phase(Phase::Down);
        self.link.iter_mut().for_each(|link| link.refusal = Some(printable_reason(why)));
        self.effects.push(Effect::Link(LinkCommand::Close));
    }

    /// Saves the link's series after `change`, with the clocks as they stand.
    fn save_series(&mut self, change: impl FnOnce(&mut Series)) {
        if let Some(Link { series: Some(series), shared: Some(shared), .. }) = &mut self.link {
            change(series);
            series.used_ms = shared.used_ms();
            self.store.save_series(series.clone());
        }
    }

    /// The saved series with the console that is connected, the latest first.
    fn series_with_peer(&self) -> impl Iterator<Item = &Series> {
        self.store.series().filter(|series| self.link.as_ref().is_some_and(|it| it.owns(series)))
    }

    /// Makes a new series the link's.
    fn begin_series(&mut self, header: SeriesHeader) {
        let Some(link) = &self.link else { return };
        let (endpoint, entries) = (link.endpoint.clone(), Vec::new());
        self.resume_series(Series { endpoint, header, entries, pending: None, used_ms: [0; 2] });
    }

    /// Makes `series` the link's, if its log is valid.
    fn resume_series(&mut self, series: Series) -> Option<()> {
        let link = self.link.as_mut()?;
        link.shared = Some(SharedGame::of(&series).ok()?);
        link.series = Some(Series { endpoint: link.endpoint.clone(), ..series });
        self.save_series(|_| ());
        Some(())
    }

    /// Checks `entry`, saves it, and then tells the player.
    fn append_entry(&mut self, entry: Entry) -> Result<(), String> {
        let Some(Link { shared: Some(shared), series: Some(series), unreported, .. }) =
            &mut self.link
        else {
            return Err("there is no game".into());
        };
        let before = shared.clone();
        shared.apply(&entry).inspect_err(|_| shared.clone_from(&before))?;
        if before.state.series == shared.state.series {
            // The entry has the guest's time as the host last heard it.
            shared.raise_clock(Seat::First, before.state.clock.used_ms[Seat::First as usize]);
        }
        if before.state.actor() != shared.state.actor() || shared.state.outcome().is_some() {
            *unreported = Duration::ZERO;
        }
        let waiting = series.pending.take().filter(|_| entry.by == Role::Host);
        series.pending = waiting.filter(|&it| shared.still_applies(it, series.entries.len()));
        let (after, is_dropped) = (shared.clone(), waiting != series.pending);
        self.save_series(|series| series.entries.push(entry));
        if is_dropped && after.state.outcome().is_none() {
            self.notify("Not now: the game has moved on.");
        }
        self.announce(&before, &after);
        Ok(())
    }

    fn announce(&mut self, before: &SharedGame, after: &SharedGame) {
        let (old, new) = (&before.state, &after.state);
        if (&old.game, old.outcome()) != (&new.game, new.outcome()) {
            self.store.save_network_game(new);
        }
        let (old_moves, new_moves) = (old.game.moves(), new.game.moves());
        if old.series == new.series {
            let undone =
                old_moves.iter().skip(new_moves.len()).rev().map(|&it| PlayEvent::Undo(it));
            let played = new_moves
                .iter()
                .skip(old_moves.len())
                .map(|&it| PlayEvent::Move(old.game.to_move(), it));
            undone.chain(played).for_each(|event| self.event(event));
        }
        let is_question =
            after.asked.is_some_and(|(asker, _)| asker == Seat::Second) && before.asked.is_none();
        let is_turn =
            new.actor() == Seat::First && (old.actor() == Seat::Second || old.series != new.series);
        match (old.outcome(), new.outcome()) {
            (None, Some(outcome)) => {
                self.event(PlayEvent::Over(outcome));
                self.rumble(None, Rumble::End);
                self.sound(new.end_sound());
            }
            (_, outcome) if is_question || is_turn && outcome.is_none() => {
                self.rumble(None, Rumble::Turn);
                self.sound(Sound::Turn);
            }
            _ if new_moves.len() > old_moves.len() => self.sound(Sound::Stone),
            _ if before.asked.is_some_and(|it| it.0 == Seat::First)
                && after.asked.is_none()
                && old.game == new.game =>
            {
                self.notify(format!("{} says no.", new.display_name(Seat::Second)));
            }
            _ => {}
        }
    }
}

/// An error text from another console or from the system, made safe to show.
fn printable_reason(text: &str) -> String {
    words::capital(words::shorten(&words::one_line(text), |it| it.chars().count() <= MAX_REASON))
}
