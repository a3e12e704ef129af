//! What two consoles tell each other, and what the console and its owner do about the connection.

use gomoku_engine::{Act, Procedure, Rules};
use serde::{Deserialize, Serialize};

use crate::{Settings, TimeControl, stored};

/// Which end of the link a console is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// It listens, puts the deeds in order and keeps the time.
    Host,
    /// It calls.
    Guest,
}

/// Where two consoles meet.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Meeting {
    /// This console's end.
    pub role: Role,
    /// What a host listens on, or a guest calls. A host leaves it empty for the usual place.
    pub address: String,
    /// What admits the guest. A host leaves it empty for a new one.
    pub code: String,
}

impl Meeting {
    /// The most characters in a code.
    pub const CODE_CHARS: usize = 16;
}

/// The conditions of a series, as its host set them. Pairs have the host's value first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is as in Settings")]
pub struct Terms {
    #[serde(with = "stored::rules")]
    pub rules: Rules,
    #[serde(with = "stored::optional_name")]
    pub procedure: Option<Procedure>,
    pub clocks: Option<[TimeControl; 2]>,
    pub head_start: i8,
    pub serious: bool,
}

impl From<&Settings> for Terms {
    fn from(settings: &Settings) -> Self {
        let Settings { rules, head_start, serious, .. } = *settings;
        let clocks = settings.clock.map(|own| [own, settings.second_clock().unwrap_or(own)]);
        Self { rules, procedure: settings.procedure(), clocks, head_start, serious }
    }
}

/// What needs both players to agree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Proposal {
    TakeBack,
    Draw,
    Rematch,
}

/// Something that a player does to the shared game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Deed {
    /// A stone, or a step of the opening.
    Play(#[serde(with = "stored::by_name")] Act),
    /// Asks for this, or agrees to it if the other player has asked.
    Propose(Proposal),
    /// Refuses what the other player has asked.
    Decline,
    /// Gives the game up.
    Resign,
    /// The host's word that the player to act has run out of time.
    Flag,
}

/// A deed in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Whose it is.
    pub by: Role,
    /// What was done.
    pub deed: Deed,
    /// The milliseconds that each had used by then, the host's first.
    pub used_ms: [u32; 2],
}

/// What both consoles know of a series before its first deed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Charter {
    /// Tells it from others.
    pub id: u32,
    /// Its conditions.
    pub terms: Terms,
    /// The players' names, the host's first.
    pub names: [String; 2],
    /// The day, if the host knew it.
    pub date: Option<String>,
}

/// One line on the link.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub(crate) enum Message {
    /// The guest's first: its name, and how many entries it has of which series.
    Hello { name: String, series: Option<u32>, entries: usize },
    /// The host's answer. The entries from `first` up to `entries` follow.
    Welcome { charter: Charter, first: usize, entries: usize },
    /// The guest has saved all of those.
    Ready,
    /// The guest's wish, made when it had so many entries.
    Request { after: usize, deed: Deed },
    /// The next entry.
    Entry(Entry),
    /// The host's clocks, between entries.
    Clocks([u32; 2]),
    /// Why the host did not grant a request, or did not understand.
    Refused(String),
}

/// What the console asks of whoever owns the sockets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Order {
    /// Look for hosts on the local network, until the next order.
    Find,
    /// Listen or call until [`Order::Close`], and again after each drop. A host is announced by
    /// this name.
    Open(Meeting, String),
    /// Send a line, if the link is up.
    Send(String),
    /// Stop listening, calling and looking.
    Close,
}

/// What the owner of the sockets tells the console.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum News {
    /// The names and addresses of the hosts that are on the local network now.
    Hosts(Vec<(String, String)>),
    /// The host listens so, and others reach it at this address.
    Listening(Meeting, String),
    /// The other console is there, and knew the code.
    Up,
    /// It has sent this.
    Line(String),
    /// It is not there, for this reason. The link tries again.
    Down(String),
    /// The link has given up, for this reason.
    Failed(String),
}
