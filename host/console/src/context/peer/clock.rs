//! The clocks of a network game.
//!
//! Each console times its own player, from when the turn reaches it until the player acts, and
//! reports that each second and with each request. The other player's clock moves only by such
//! reports. Both clocks stand while the link is down. The host declares a loss on time.

use std::time::Duration;

use super::{Context, Link};
use crate::Seat;
use crate::link::{IDLE_TIMEOUT, Message, PlayerAction, Role};

/// The most of a turn that a guest can leave unreported. The host charges it the rest.
const MAX_UNREPORTED: Duration = Duration::from_secs(10);

impl Link {
    /// Whose time is passing. A guest's move is made once it has been requested.
    fn thinker(&self) -> Option<Seat> {
        let state = &self.shared.as_ref()?.state;
        let has_moved = matches!(self.pending(), Some(PlayerAction::Play(_)));
        (self.is_up() && state.outcome().is_none() && !has_moved).then(|| state.actor())
    }
}

impl Context {
    /// Charges the time since the last call.
    pub fn run_shared_clock(&mut self) {
        let Some(link) = &mut self.link else { return };
        // Whole milliseconds are charged, and the rest is carried to the next call.
        let elapsed = Duration::from_millis((self.now - link.charged).as_millis() as u64);
        link.charged += elapsed;
        // If this console was stopped for longer, the link was down for the rest of the time.
        let elapsed = elapsed.min(IDLE_TIMEOUT);
        let Some((seat, shared)) = link.thinker().zip(link.shared.as_mut()) else { return };
        let clock = &mut shared.state.clock;
        if seat == Seat::First {
            let seconds = clock.used(seat).as_secs();
            clock.charge(seat, elapsed);
            // Every reading that shows is saved, so a crash gives back less than a second.
            if clock.is_timed() && clock.used(seat).as_secs() != seconds {
                self.save_series(|_| ());
                self.report_clock();
            }
        } else if link.endpoint.role == Role::Host {
            let unreported = link.unreported + elapsed;
            clock.charge(seat, unreported.saturating_sub(MAX_UNREPORTED));
            link.unreported = unreported.min(MAX_UNREPORTED);
        }
        self.flag_if_out_of_time();
    }

    /// When [`Self::run_shared_clock`] is next needed: as the player's clock shows another second.
    pub fn next_shared_second(&self) -> Option<Duration> {
        let link = self.link.as_ref()?;
        let own = link.shared.as_ref().filter(|_| link.thinker() == Some(Seat::First));
        let used_ms = own.map_or(0, |shared| shared.state.clock.used_ms[Seat::First as usize]);
        Some(link.charged + Duration::from_millis((1000 - used_ms % 1000).into()))
    }

    /// Saves the clocks of a game that is being left unfinished.
    pub fn save_shared_clock(&mut self) {
        if let Some(state) = self.shared_state().filter(|it| it.outcome().is_none()).cloned() {
            self.save_series(|_| ());
            self.store.save_network_game(&state);
        }
    }

    pub(super) fn report_clock(&mut self) {
        if let Some(state) = self.shared_state() {
            self.send(&Message::Clock(state.clock.used_ms[Seat::First as usize]));
        }
    }

    pub(super) fn on_peer_clock(&mut self, used_ms: u32) {
        if let Some(Link { shared: Some(shared), unreported, .. }) = &mut self.link {
            *unreported = unreported.saturating_sub(shared.raise_clock(Seat::Second, used_ms));
        }
        self.flag_if_out_of_time();
    }

    fn flag_if_out_of_time(&mut self) {
        let host = self.link.as_ref().filter(|link| link.endpoint.role == Role::Host);
        let left = host.and_then(|link| link.shared.as_ref()?.state.clock.left(link.thinker()?));
        if left == Some(Duration::ZERO) {
            self.commit(Role::Host, PlayerAction::Flag).ok();
        }
    }
}
