//! The messages between two consoles, and the commands and events between a console and its
//! sockets.

use gomoku_engine::{Act, Procedure, Rules};
use serde::{Deserialize, Serialize};

use crate::{
    Settings, TimeControl,
    serde_as::{self, Named},
};

/// Which end of the link a console is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// It listens, puts the actions in order and keeps the time.
    Host,
    /// It connects.
    Guest,
}

/// Identifies a console from run to run: its public key, which it proves on each connection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConsoleId(pub String);

/// This console's end of a connection.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Endpoint {
    /// This console's end.
    pub role: Role,
    /// The address to listen on or to connect to. A host leaves it empty for the default.
    pub address: String,
    /// What admits the guest. A host leaves it empty for a new one.
    pub code: String,
    /// The only console that may be at the other end. None until the two have met, and in a series
    /// from save format 2.
    pub peer: Option<ConsoleId>,
}

impl Endpoint {
    /// The most characters in a code.
    pub const CODE_CHARS: usize = 16;
}

/// The conditions of a series, as its host set them. Pairs have the host's value first.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "each is as in Settings")]
pub struct Terms {
    #[serde(with = "serde_as::rules")]
    pub rules: Rules,
    pub procedure: Option<Named<Procedure>>,
    pub clocks: Option<[TimeControl; 2]>,
    pub head_start: i8,
    pub serious: bool,
}

impl From<&Settings> for Terms {
    fn from(settings: &Settings) -> Self {
        let Settings { rules, head_start, serious, .. } = *settings;
        let clocks = settings.clock.map(|own| [own, settings.second_clock().unwrap_or(own)]);
        Self { rules, procedure: settings.opening.map(Named), clocks, head_start, serious }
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
pub enum PlayerAction {
    /// A stone, or a step of the opening.
    Play(#[serde(with = "serde_as::by_name")] Act),
    /// Asks for this, or agrees to it if the other player has asked.
    Propose(Proposal),
    /// Refuses what the other player has asked.
    Decline,
    /// Gives the game up.
    Resign,
    /// The host declares that the player to act has run out of time.
    Flag,
}

/// One entry of a series' log.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    /// Whose it is.
    pub by: Role,
    /// What was done.
    #[serde(rename = "deed")]
    pub action: PlayerAction,
    /// The milliseconds that each had used by then, the host's first.
    pub used_ms: [u32; 2],
}

/// The part of a series that is fixed before its first entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeriesHeader {
    /// A random number that identifies the series.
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
    /// The guest's first: its name, and the id and length of each series that it has with this host.
    Hello { name: String, series: Vec<(u32, usize)> },
    /// The host's answer. The entries from `first` up to `entries` follow.
    Welcome {
        #[serde(rename = "charter")]
        header: SeriesHeader,
        first: usize,
        entries: usize,
    },
    /// The guest has saved all of those.
    Ready,
    /// An action that the guest asks for, when its log had `after` entries.
    Request {
        after: usize,
        #[serde(rename = "deed")]
        action: PlayerAction,
    },
    /// The next entry.
    Entry(Entry),
    /// The milliseconds that the sender has used in this game.
    Clock(u32),
    /// Why the host did not grant a request, or did not understand.
    Refused(String),
}

/// What the console asks of the sockets.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkCommand {
    /// Look for hosts on the local network, until the next command.
    Find,
    /// Listen or connect until [`LinkCommand::Close`], and again after each drop, but only ever with
    /// one other console.
    Open(Endpoint),
    /// Send a line, if the link is up.
    Send(String),
    /// Stop listening, connecting and looking for hosts.
    Close,
}

/// What the sockets report to the console.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LinkEvent {
    /// The addresses of the hosts that are on the local network now.
    Hosts(Vec<String>),
    /// The host is listening on this endpoint, and others reach it at this address.
    Listening(Endpoint, String),
    /// A console with another version of the link has been turned away.
    OtherVersion,
    /// This other console is there, and knew the code.
    Up(ConsoleId),
    /// It has sent this.
    Line(String),
    /// It is not there, for this reason. The link tries again.
    Down(String),
    /// The link has given up, for this reason.
    Failed(String),
}
