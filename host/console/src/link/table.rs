//! The shared game, as either console works it out from the same entries.

use gomoku_engine::{Act, Game, Stone};
use serde::{Deserialize, Serialize};

use super::{Charter, Deed, Entry, Meeting, Proposal, Role};
use crate::{Contest, Opening, Opponent, PlayerKind, Seat, Settings, Stoppage, words};

/// A series is kept whole, and this many entries fill its file.
const MOST_ENTRIES: usize = 5000;

/// A series of games with another console, as it is saved.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Series {
    /// How to find that console again.
    pub meeting: Meeting,
    /// How it began.
    pub charter: Charter,
    /// All that has happened since.
    pub entries: Vec<Entry>,
    /// What a guest has asked for and not yet heard back of.
    pub pending: Option<Deed>,
}

impl Series {
    /// Whether its last game is still to be finished.
    pub fn is_unfinished(&self) -> bool {
        Table::of(self).is_ok_and(|table| table.contest.outcome().is_none())
    }
}

/// The state that a series has reached. This console's player has the first seat.
#[derive(Clone, Debug)]
pub(crate) struct Table {
    pub contest: Contest,
    /// Who is waiting for an answer, and to what.
    pub asked: Option<(Seat, Proposal)>,
    role: Role,
    id: u32,
    entries: usize,
    /// Who has asked what since the last move. Asking again would only be pestering.
    made: Vec<(Seat, Proposal)>,
}

impl Table {
    pub fn new(Charter { id, terms, names, date }: &Charter, role: Role) -> Self {
        let [own, other] = own_first(role, terms.clocks.map_or([None; 2], |both| both.map(Some)));
        let mut settings = Settings {
            opponent: Opponent::Friend,
            rules: terms.rules,
            clock: own,
            head_start: if role == Role::Host {
                terms.head_start
            } else {
                terms.head_start.saturating_neg()
            },
            serious: terms.serious,
            ..Settings::default()
        };
        settings.set_procedure(terms.procedure);
        let contest = Contest {
            players: [PlayerKind::Person, PlayerKind::Remote],
            called: own_first(role, names.each_ref().map(|name| Some(words::name(name)))),
            second_clock: other,
            date: date.as_deref().map(words::name),
            series: Some((*id, 0)),
            ..Contest::new(&settings, Game::new(terms.rules), Stone::BOTH[role as usize])
        };
        Self { contest, asked: None, role, id: *id, entries: 0, made: Vec::new() }
    }

    pub fn of(series: &Series) -> Result<Self, String> {
        let mut table = Self::new(&series.charter, series.meeting.role);
        series.entries.iter().try_for_each(|entry| table.apply(entry))?;
        Ok(table)
    }

    /// The time that each has used, the host's first.
    pub fn used_ms(&self) -> [u32; 2] {
        own_first(self.role, self.contest.used_ms)
    }

    pub fn set_used_ms(&mut self, used_ms: [u32; 2]) {
        self.contest.used_ms = own_first(self.role, used_ms);
    }

    /// Takes in an entry, or says which rule it breaks. It may then have changed the clocks.
    pub fn apply(&mut self, &Entry { by, deed, used_ms }: &Entry) -> Result<(), String> {
        let seat = if by == self.role { Seat::First } else { Seat::Second };
        let is_over = self.contest.outcome().is_some();
        if self.entries >= MOST_ENTRIES {
            return Err("this series is too long; start another".into());
        } else if is_over != (deed == Deed::Propose(Proposal::Rematch)) {
            return Err(if is_over { "the game is over" } else { "the game is not over" }.into());
        } else if !is_over {
            self.set_used_ms(used_ms);
        }
        let actor = self.contest.actor();
        match deed {
            Deed::Play(_) if actor != seat => return Err("it is the other player's turn".into()),
            Deed::Play(act) => self.play(act)?,
            Deed::Propose(proposal) if self.asked == Some((!seat, proposal)) => {
                self.grant(!seat, proposal)
            }
            Deed::Propose(proposal) => self.ask(seat, proposal)?,
            Deed::Decline => {
                self.asked.take_if(|(asker, _)| *asker != seat).ok_or("nothing was asked")?;
            }
            Deed::Resign => self.stop(Stoppage::Resigned(seat)),
            Deed::Flag
                if by == Role::Host && self.contest.left(actor).is_some_and(|it| it.is_zero()) =>
            {
                self.stop(Stoppage::OutOfTime(actor));
            }
            Deed::Flag => return Err("no time has run out".into()),
        }
        self.entries += 1;
        Ok(())
    }

    fn play(&mut self, act: Act) -> Result<(), String> {
        match (self.contest.stage(), act) {
            (None, Act::Stone(point)) => {
                words::objection(&self.contest.game, point).map_or(Ok(()), Err)?;
                self.contest.play(point).map_err(|error| error.to_string())?;
            }
            _ => self.contest.perform(act).map_err(|breach| breach.to_string())?,
        }
        (self.asked, self.made) = (None, Vec::new());
        Ok(())
    }

    fn stop(&mut self, stoppage: Stoppage) {
        (self.contest.stoppage, self.asked) = (Some(stoppage), None);
    }

    /// The stones that must go for `seat` to make its last move again, if it has made one.
    fn retraction(&self, seat: Seat) -> Option<usize> {
        let Opening::Done(fixed) = self.contest.opening else { return None };
        let stones = 1 + usize::from(self.contest.actor() == seat);
        (fixed + stones <= self.contest.game.moves().len()).then_some(stones)
    }

    fn ask(&mut self, seat: Seat, proposal: Proposal) -> Result<(), String> {
        if self.asked.is_some() {
            return Err("a question is still open".into());
        } else if self.made.contains(&(seat, proposal)) {
            return Err("that has just been refused".into());
        } else if proposal == Proposal::TakeBack
            && (self.contest.serious || self.retraction(seat).is_none())
        {
            return Err("there is no move to take back".into());
        }
        self.asked = Some((seat, proposal));
        self.made.push((seat, proposal));
        Ok(())
    }

    fn grant(&mut self, asker: Seat, proposal: Proposal) {
        match proposal {
            Proposal::TakeBack => {
                for _ in 0..self.retraction(asker).unwrap_or(0) {
                    self.contest.game.undo();
                }
            }
            Proposal::Draw => self.contest.stoppage = Some(Stoppage::Agreed),
            Proposal::Rematch => {
                let (date, series) = (self.contest.date.clone(), Some((self.id, self.entries)));
                self.contest = Contest { date, series, ..self.contest.rematch() };
            }
        }
        (self.asked, self.made) = (None, Vec::new());
    }
}

/// Turns a pair with the host's value first into one with this console's first, or back.
fn own_first<T>(role: Role, [host, guest]: [T; 2]) -> [T; 2] {
    if role == Role::Host { [host, guest] } else { [guest, host] }
}
