//! This console's end of the [link](crate::link): its state, and what host and guest both do.

mod guest;
mod host;

use std::time::Duration;

use super::Context;
use crate::link::{
    Charter, Deed, Entry, Meeting, Message, News, Order, Role, Series, Table, Terms,
};
use crate::{Contest, Effect, Keep, PlayEvent, Rumble, Seat, Sound, words};

/// More hosts than this are not listed.
const MOST_HOSTS: usize = 8;
const LONGEST_REASON: usize = 120;

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Down,
    /// Connected, with no series agreed yet.
    Greeting,
    /// The guest is catching up to so many entries. If the series is new to it, it takes the host's
    /// word for its own.
    Syncing {
        entries: usize,
        trusts: bool,
    },
    Up,
}

/// The connection as the console sees it.
pub(crate) struct Link {
    pub meeting: Meeting,
    /// Where others reach a host.
    pub public: String,
    /// The game, once the two have met.
    pub table: Option<Table>,
    /// Why the link is down for now, and why for good.
    pub trouble: Option<String>,
    pub refusal: Option<String>,
    /// For a host's new series.
    terms: Option<Terms>,
    /// Whether a host goes on with the saved series, if its guest has that too.
    resumes: bool,
    state: State,
    /// Up to when the clock has been charged.
    charged: Duration,
}

impl Link {
    pub fn is_up(&self) -> bool {
        self.state == State::Up
    }
}

impl Context {
    /// Starts to host or to call. A host has `terms` for a new series, which with `resumes` it starts
    /// only if its guest does not have the saved one unfinished. With none, it has only the saved one.
    pub fn open_link(&mut self, meeting: Meeting, terms: Option<Terms>, resumes: bool) {
        let name = self.player().label().to_owned();
        self.effects.push(Effect::Link(Order::Open(meeting.clone(), name)));
        let (public, state, charged) = (meeting.address.clone(), State::Down, self.now);
        self.link = Some(Link {
            meeting,
            public,
            table: None,
            trouble: None,
            refusal: None,
            terms,
            resumes,
            state,
            charged,
        });
        // A crash may have come between the last entry's save and the game's.
        let saved = self.memory.series.as_ref().and_then(|series| Table::of(series).ok());
        saved
            .into_iter()
            .filter(|it| it.contest.outcome().is_some())
            .for_each(|it| self.file(it.contest));
    }

    pub fn close_link(&mut self) {
        (self.link, self.hosts) = (None, Vec::new());
        self.effects.push(Effect::Link(Order::Close));
    }

    /// The shared game, once the two consoles have met.
    pub fn table(&self) -> Option<&Table> {
        self.link.as_ref()?.table.as_ref()
    }

    pub fn shared_contest(&self) -> Option<&Contest> {
        Some(&self.table()?.contest)
    }

    pub fn hear(&mut self, news: News) {
        if let News::Hosts(hosts) = &news {
            let tidy = |(name, address): &(String, String)| (words::name(name), address.clone());
            self.hosts = hosts.iter().take(MOST_HOSTS).map(tidy).collect();
        }
        let Some(link) = self.link.as_mut().filter(|link| link.refusal.is_none()) else { return };
        let (role, was_up) = (link.meeting.role, link.is_up());
        match news {
            News::Hosts(_) => {}
            News::Listening(meeting, public) => {
                (link.meeting, link.public) = (meeting.clone(), public.clone());
                self.event(PlayEvent::Hosting(public, meeting.code));
            }
            News::Up => {
                (link.state, link.trouble) = (State::Greeting, None);
                if role == Role::Guest {
                    self.greet();
                }
            }
            News::Line(line) => match (serde_json::from_str(&line), role) {
                (Ok(message), Role::Host) => self.hear_guest(message),
                (Ok(message), Role::Guest) => self.hear_host(message),
                (Err(_), Role::Host) => self.send(&Message::Refused("that is no message".into())),
                (Err(_), Role::Guest) => {
                    self.give_up("The host sent something that is no message.")
                }
            },
            News::Down(why) => (link.state, link.trouble) = (State::Down, Some(reason(&why))),
            News::Failed(why) => self.give_up(&why),
        }
        let is_up = self.link.as_ref().is_some_and(Link::is_up);
        if is_up != was_up {
            self.event(PlayEvent::Link(is_up));
        }
    }

    /// Does `deed` for this console's player, or asks the host to.
    pub fn request(&mut self, deed: Deed) {
        let Some(link) = self.link.as_ref() else { return };
        let result = match link.meeting.role {
            _ if !link.is_up() => Err("the other console is not connected".to_owned()),
            Role::Host => self.decree(Role::Host, deed),
            Role::Guest => self.petition(deed),
        };
        result.unwrap_or_else(|why| self.tell(format!("Not now: {why}.")));
    }

    /// Runs the shared clock, which stands while the link is down.
    pub fn run_shared_clock(&mut self) {
        let Some(link) = &mut self.link else { return };
        let elapsed = Duration::from_millis((self.now - link.charged).as_millis() as u64);
        let is_new_second = (link.charged + elapsed).as_secs() != link.charged.as_secs();
        link.charged += elapsed;
        let is_up = link.is_up();
        let Some(table) = link.table.as_mut().filter(|it| is_up && it.contest.outcome().is_none())
        else {
            return;
        };
        table.contest.charge(elapsed);
        let (left, used_ms) = (table.contest.left(table.contest.actor()), table.used_ms());
        match left.filter(|_| link.meeting.role == Role::Host) {
            Some(Duration::ZERO) => drop(self.decree(Role::Host, Deed::Flag)),
            Some(_) if is_new_second => self.send(&Message::Clocks(used_ms)),
            _ => {}
        }
    }

    /// Whether the other console must do something before this one's player can.
    pub fn awaits_peer(&self) -> bool {
        let Some(link) = self.link.as_ref().filter(|link| link.refusal.is_none()) else {
            return false;
        };
        let Some(Table { contest, asked, .. }) = &link.table else { return true };
        match asked {
            _ if self.memory.series.as_ref().is_some_and(|series| series.pending.is_some()) => true,
            None if contest.outcome().is_some() => false,
            _ if !link.is_up() => true,
            Some((asker, _)) => *asker == Seat::First,
            None => contest.actor() == Seat::Second,
        }
    }

    fn send(&mut self, message: &Message) {
        let line = serde_json::to_string(message).expect("messages are plain data");
        self.effects.push(Effect::Link(Order::Send(line)));
    }

    fn set_state(&mut self, state: State) {
        self.link.iter_mut().for_each(|link| link.state = state);
    }

    fn give_up(&mut self, why: &str) {
        self.set_state(State::Down);
        self.link.iter_mut().for_each(|link| link.refusal = Some(reason(why)));
        self.effects.push(Effect::Link(Order::Close));
    }

    fn save_series(&mut self, change: impl FnOnce(&mut Series)) {
        if let Some(series) = &mut self.memory.series {
            change(series);
            let series = series.clone();
            self.keep(Keep::Series(series));
        }
    }

    /// Makes a new series the saved one. An unfinished game of the old one goes to the list.
    fn begin_series(&mut self, charter: Charter) {
        let Some(link) = &mut self.link else { return };
        link.table = Some(Table::new(&charter, link.meeting.role));
        let series =
            Series { meeting: link.meeting.clone(), charter, entries: Vec::new(), pending: None };
        let old = self.memory.series.replace(series).and_then(|old| Table::of(&old).ok());
        old.into_iter().for_each(|old| self.file(old.contest));
        self.save_series(|_| ());
    }

    /// Takes the saved series up, if it is the one with `id` and is sound.
    fn resume_series(&mut self, id: u32) -> Option<()> {
        let link = self.link.as_mut()?;
        let series = self.memory.series.as_ref();
        let series =
            series.filter(|it| it.charter.id == id && it.meeting.role == link.meeting.role)?;
        if link.table.is_none() {
            link.table = Some(Table::of(series).ok()?);
        }
        let meeting = link.meeting.clone();
        self.save_series(|series| series.meeting = meeting);
        Some(())
    }

    /// Checks `entry`, saves it, and then tells the player.
    fn enter(&mut self, entry: Entry) -> Result<(), String> {
        let table =
            self.link.as_mut().and_then(|link| link.table.as_mut()).ok_or("there is no game")?;
        let before = table.clone();
        table.apply(&entry).inspect_err(|_| table.clone_from(&before))?;
        let after = table.clone();
        self.save_series(|series| {
            series.entries.push(entry);
            // Whatever a guest asked for was asked of the game before this.
            series.pending = None;
        });
        self.announce(&before, &after);
        Ok(())
    }

    fn announce(&mut self, before: &Table, after: &Table) {
        let (old, new) = (&before.contest, &after.contest);
        if new.outcome().is_some() {
            self.file(new.clone());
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
                self.sound(new.last_sound());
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
                self.tell(format!("{} says no.", new.title(Seat::Second)));
            }
            _ => {}
        }
    }

    /// Adds a shared game to the list, once.
    fn file(&mut self, contest: Contest) {
        let is_new = self.memory.played.iter().all(|played| played.series != contest.series);
        if is_new && !contest.game.moves().is_empty() {
            self.keep(Keep::Shared(contest.clone()));
            self.change_roster(|roster| roster.count(&contest));
            self.memory.played.push(contest);
        }
    }
}

/// Another console's words, or the system's, as they may be shown.
fn reason(text: &str) -> String {
    words::capital(words::shorten(&words::one_line(text), |it| {
        it.chars().count() <= LONGEST_REASON
    }))
}
