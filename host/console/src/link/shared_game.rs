//! The shared game, which both consoles get by replaying the same log.

use std::time::Duration;

use gomoku_engine::{Act, Game, Stone};

use super::{Endpoint, Entry, PlayerAction, Proposal, Role, SeriesHeader};
use crate::{
    Clock, GameState, OpeningState, Opponent, PlayerKind, Seat, Settings, Termination, words,
};

/// A series is saved whole, and this many entries keep its file under the size limit.
const MAX_ENTRIES: usize = 5000;

/// A series of games with another console, as it is saved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Series {
    /// How to find that console again.
    pub endpoint: Endpoint,
    /// How it began.
    pub header: SeriesHeader,
    /// All that has happened since.
    pub entries: Vec<Entry>,
    /// The action that a guest has requested and had no answer to.
    pub pending: Option<PlayerAction>,
    /// The clocks when it was saved, the host's first. They may be past the last entry's.
    pub used_ms: [u32; 2],
}

impl Series {
    /// Whether its last game is still to be finished.
    pub fn is_unfinished(&self) -> bool {
        SharedGame::of(self).is_ok_and(|shared| shared.state.outcome().is_none())
    }
}

/// The state that a series has reached. This console's player has the first seat.
#[derive(Clone, Debug)]
pub(crate) struct SharedGame {
    pub state: GameState,
    /// Who is waiting for an answer, and to what.
    pub asked: Option<(Seat, Proposal)>,
    role: Role,
    id: u32,
    entries: usize,
    /// How many entries there were when this game began, and after the last that was more than a
    /// question or a refusal of the host's.
    entries_at_start: usize,
    entries_at_change: usize,
    /// The proposals since the last move. None may be repeated.
    made: Vec<(Seat, Proposal)>,
    /// Whether the entries come from the saved log. A move there stands even if it is a foul, which
    /// an earlier release may have missed.
    is_restoring: bool,
}

impl SharedGame {
    pub fn new(SeriesHeader { id, terms, names, date }: &SeriesHeader, role: Role) -> Self {
        let [own, other] = own_first(role, terms.clocks.map_or([None; 2], |both| both.map(Some)));
        let settings = Settings {
            opening: terms.procedure.map(|it| it.0),
            opponent: Opponent::Friend,
            rules: terms.rules,
            head_start: if role == Role::Host {
                terms.head_start
            } else {
                terms.head_start.saturating_neg()
            },
            serious: terms.serious,
            ..Settings::default()
        };
        let state = GameState {
            players: [PlayerKind::Person, PlayerKind::Remote],
            player_names: own_first(role, names.each_ref().map(|name| Some(words::name(name)))),
            clock: Clock::new(own, other),
            date: date.as_deref().map(words::name),
            series: Some((*id, 0)),
            ..GameState::new(&settings, Game::new(terms.rules), Stone::BOTH[role as usize])
        };
        Self {
            state,
            asked: None,
            role,
            id: *id,
            entries: 0,
            entries_at_start: 0,
            entries_at_change: 0,
            made: Vec::new(),
            is_restoring: false,
        }
    }

    pub fn of(series: &Series) -> Result<Self, String> {
        let mut shared =
            Self { is_restoring: true, ..Self::new(&series.header, series.endpoint.role) };
        series.entries.iter().try_for_each(|entry| shared.apply(entry))?;
        for (seat, used_ms) in Seat::BOTH.into_iter().zip(own_first(shared.role, series.used_ms)) {
            shared.raise_clock(seat, used_ms);
        }
        Ok(Self { is_restoring: false, ..shared })
    }

    /// The time that each has used, the host's first.
    pub fn used_ms(&self) -> [u32; 2] {
        own_first(self.role, self.state.clock.used_ms)
    }

    /// Charges `seat` up to `used_ms` in all, unless the game is over, and returns the time added.
    pub fn raise_clock(&mut self, seat: Seat, used_ms: u32) -> Duration {
        let added =
            Duration::from_millis(used_ms.into()).saturating_sub(self.state.clock.used(seat));
        if self.state.outcome().is_none() {
            self.state.clock.charge(seat, added);
        }
        added
    }

    /// Whether what the guest asked for when the log had `after` entries still means the same. The
    /// host's entries may have crossed the request on the link.
    pub fn still_applies(&self, action: PlayerAction, after: usize) -> bool {
        let earliest = match action {
            PlayerAction::Resign => self.entries_at_start,
            PlayerAction::Play(_) | PlayerAction::Propose(Proposal::Draw | Proposal::Rematch) => {
                self.entries_at_change
            }
            _ => self.entries,
        };
        (earliest..=self.entries).contains(&after)
    }

    /// Applies an entry, or says which rule it breaks. Even a refused one may have changed the
    /// clocks.
    pub fn apply(&mut self, &Entry { by, action, used_ms }: &Entry) -> Result<(), String> {
        let seat = if by == self.role { Seat::First } else { Seat::Second };
        let is_over = self.state.outcome().is_some();
        if self.entries >= MAX_ENTRIES {
            return Err("this series is too long; start another".into());
        } else if is_over != (action == PlayerAction::Propose(Proposal::Rematch)) {
            return Err(if is_over { "the game is over" } else { "the game is not over" }.into());
        } else if !is_over {
            self.state.clock.used_ms = own_first(self.role, used_ms);
        }
        let actor = self.state.actor();
        match action {
            PlayerAction::Play(_) if actor != seat => {
                return Err("it is the other player's turn".into());
            }
            PlayerAction::Play(act) => self.play(act)?,
            PlayerAction::Propose(proposal) if self.asked == Some((!seat, proposal)) => {
                self.grant(!seat, proposal)
            }
            PlayerAction::Propose(proposal) => self.ask(seat, proposal)?,
            PlayerAction::Decline => {
                self.asked.take_if(|(asker, _)| *asker != seat).ok_or("nothing was asked")?;
            }
            PlayerAction::Resign => self.stop(Termination::Resigned(seat)),
            PlayerAction::Flag
                if by == Role::Host
                    && self.state.clock.left(actor).is_some_and(|it| it.is_zero()) =>
            {
                self.stop(Termination::OutOfTime(actor));
            }
            PlayerAction::Flag => return Err("no time has run out".into()),
        }
        self.entries += 1;
        let is_question = matches!(action, PlayerAction::Propose(_)) && self.asked.is_some();
        if by == Role::Guest || !(is_question || action == PlayerAction::Decline) {
            self.entries_at_change = self.entries;
        }
        Ok(())
    }

    fn play(&mut self, act: Act) -> Result<(), String> {
        match (self.state.stage(), act) {
            (None, Act::Stone(point)) => {
                let objection = words::illegal_reason(&self.state.game, point);
                objection.clone().filter(|_| !self.is_restoring).map_or(Ok(()), Err)?;
                self.state.play(point).map_err(|error| error.to_string())?;
                if objection.is_some() {
                    self.state.game.waive_foul();
                }
            }
            _ => self.state.perform(act).map_err(|breach| breach.to_string())?,
        }
        (self.asked, self.made) = (None, Vec::new());
        Ok(())
    }

    fn stop(&mut self, termination: Termination) {
        (self.state.termination, self.asked) = (Some(termination), None);
    }

    /// The stones that must go for `seat` to make its last move again, if it has made one.
    fn retraction(&self, seat: Seat) -> Option<usize> {
        let OpeningState::Done(fixed) = self.state.opening else { return None };
        let stones = 1 + usize::from(self.state.actor() == seat);
        (fixed + stones <= self.state.game.moves().len()).then_some(stones)
    }

    fn ask(&mut self, seat: Seat, proposal: Proposal) -> Result<(), String> {
        if self.asked.is_some() {
            return Err("a question is still open".into());
        } else if self.made.contains(&(seat, proposal)) {
            return Err("that has just been refused".into());
        } else if proposal == Proposal::TakeBack
            && (self.state.serious || self.retraction(seat).is_none())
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
                    self.state.game.undo();
                }
            }
            Proposal::Draw => self.state.termination = Some(Termination::Agreed),
            Proposal::Rematch => {
                let (date, series) = (self.state.date.clone(), Some((self.id, self.entries)));
                self.state = GameState { date, series, ..self.state.rematch() };
                self.entries_at_start = self.entries + 1;
            }
        }
        (self.asked, self.made) = (None, Vec::new());
    }
}

/// Turns a pair with the host's value first into one with this console's first, or back.
fn own_first<T>(role: Role, [host, guest]: [T; 2]) -> [T; 2] {
    if role == Role::Host { [host, guest] } else { [guest, host] }
}
