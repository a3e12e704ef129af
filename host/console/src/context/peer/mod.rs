//! This console's end of the [link](crate::link): its state, and what host and guest both do.

mod guest;
mod host;

use std::time::Duration;

use super::Context;
use crate::link::{
    Endpoint, Entry, LinkCommand, LinkEvent, Message, PlayerAction, Role, Series, SeriesHeader,
    SharedGame, Terms,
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
    /// Why the link is down while it retries, and why it has given up.
    pub last_error: Option<String>,
    pub refusal: Option<String>,
    /// For a host's new series.
    terms: Option<Terms>,
    /// Whether a host goes on with the saved series, if its guest has that too.
    resumes_series: bool,
    phase: Phase,
    /// The time up to which the player's clock has been run.
    charged: Duration,
}

impl Link {
    pub fn is_up(&self) -> bool {
        self.phase == Phase::Up
    }
}

impl Context {
    /// Starts to listen or to connect. A host starts a new series on `terms`, unless `resumes_series` is
    /// set and its guest has the saved series unfinished. With no terms it always resumes the saved
    /// one.
    pub fn open_link(&mut self, endpoint: Endpoint, terms: Option<Terms>, resumes_series: bool) {
        let name = self.player().label().to_owned();
        self.effects.push(Effect::Link(LinkCommand::Open(endpoint.clone(), name)));
        let (public, phase, charged) = (endpoint.address.clone(), Phase::Down, self.now);
        self.link = Some(Link {
            endpoint,
            public,
            shared: None,
            last_error: None,
            refusal: None,
            terms,
            resumes_series,
            phase,
            charged,
        });
    }

    pub fn close_link(&mut self) {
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
            let tidy = |(name, address): &(String, String)| (words::name(name), address.clone());
            self.hosts = hosts.iter().take(MAX_HOSTS).map(tidy).collect();
        }
        let Some(link) = self.link.as_mut().filter(|link| link.refusal.is_none()) else { return };
        let (role, was_up) = (link.endpoint.role, link.is_up());
        match event {
            LinkEvent::Hosts(_) => {}
            LinkEvent::Listening(endpoint, public) => {
                (link.endpoint, link.public) = (endpoint.clone(), public.clone());
                self.event(PlayEvent::Hosting(public, endpoint.code));
            }
            LinkEvent::Up => {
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

    /// Runs the shared clock, which stands while the link is down.
    pub fn run_shared_clock(&mut self) {
        let Some(link) = &mut self.link else { return };
        let elapsed = Duration::from_millis((self.now - link.charged).as_millis() as u64);
        let is_new_second = (link.charged + elapsed).as_secs() != link.charged.as_secs();
        link.charged += elapsed;
        let is_up = link.is_up();
        let Some(shared) = link.shared.as_mut().filter(|it| is_up && it.state.outcome().is_none())
        else {
            return;
        };
        shared.state.charge(elapsed);
        let (left, used_ms) = (shared.state.clock.left(shared.state.actor()), shared.used_ms());
        match left.filter(|_| link.endpoint.role == Role::Host) {
            Some(Duration::ZERO) => drop(self.commit(Role::Host, PlayerAction::Flag)),
            Some(_) if is_new_second => self.send(&Message::Clocks(used_ms)),
            _ => {}
        }
    }

    /// Whether the other console must do something before this one's player can.
    pub fn awaits_peer(&self) -> bool {
        let Some(link) = self.link.as_ref().filter(|link| link.refusal.is_none()) else {
            return false;
        };
        let Some(SharedGame { state, asked, .. }) = &link.shared else { return true };
        match asked {
            _ if self.series.as_ref().is_some_and(|series| series.pending.is_some()) => true,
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

    fn save_series(&mut self, change: impl FnOnce(&mut Series)) {
        if let Some(series) = &mut self.series {
            change(series);
            self.store.save_series(series.clone());
        }
    }

    /// Makes a new series the link's.
    fn begin_series(&mut self, header: SeriesHeader) {
        let Some(link) = &mut self.link else { return };
        link.shared = Some(SharedGame::new(&header, link.endpoint.role));
        let series =
            Series { endpoint: link.endpoint.clone(), header, entries: Vec::new(), pending: None };
        self.series = Some(series);
        self.save_series(|_| ());
    }

    /// Resumes the saved series, if it has this `id` and its log is valid.
    fn resume_series(&mut self, id: u32) -> Option<()> {
        let link = self.link.as_mut()?;
        let series = self.series.as_ref();
        let series =
            series.filter(|it| it.header.id == id && it.endpoint.role == link.endpoint.role)?;
        if link.shared.is_none() {
            link.shared = Some(SharedGame::of(series).ok()?);
        }
        let endpoint = link.endpoint.clone();
        self.save_series(|series| series.endpoint = endpoint);
        Some(())
    }

    /// Checks `entry`, saves it, and then tells the player.
    fn append_entry(&mut self, entry: Entry) -> Result<(), String> {
        let shared =
            self.link.as_mut().and_then(|link| link.shared.as_mut()).ok_or("there is no game")?;
        let before = shared.clone();
        shared.apply(&entry).inspect_err(|_| shared.clone_from(&before))?;
        let after = shared.clone();
        self.save_series(|series| {
            series.entries.push(entry);
            // A pending request was made for the position before this entry.
            series.pending = None;
        });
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
