//! The clocks, against the time that has really passed.

use std::collections::BTreeMap;
use std::time::Duration;

use gomoku_console::store::Id;
use gomoku_console::view::{Card, Widget};
use gomoku_console::{Clock, GameState, PlayerKind, Seat, Store, Termination, words};

use super::station::Seen;

/// The time that the engine's last move took, and what it was told that it could take.
#[derive(Clone, Copy, Default)]
pub struct Search {
    pub took: Duration,
    pub share: Option<Duration>,
}

fn local_game(seen: &Seen) -> Option<&GameState> {
    seen.game.as_ref().filter(|state| state.series.is_none())
}

fn cards(seen: &Seen) -> impl Iterator<Item = (Seat, &Card)> {
    let cards = seen
        .view
        .panel
        .iter()
        .filter_map(|it| if let Widget::Card(it) = it { Some(it) } else { None });
    Seat::BOTH.into_iter().zip(cards)
}

/// In milliseconds.
fn left(clock: &Clock, seat: Seat) -> Option<i64> {
    let (control, seat) = (clock.controls?[seat as usize], seat as usize);
    let earned = i64::from(control.increment) * i64::from(clock.increments[seat]);
    Some(1000 * (60 * i64::from(control.minutes) + earned) - i64::from(clock.used_ms[seat]))
}

#[derive(Default)]
pub struct Clocks {
    pub search: Search,
    /// Those that have been read since their last put.
    stored: BTreeMap<Id, Clock>,
    /// For each series, whether this console has restarted in it. Its host may then know of time
    /// that was used here and never written.
    restarted: BTreeMap<u32, bool>,
}

impl Clocks {
    pub fn restart(&mut self) {
        self.stored.clear();
        self.restarted.values_mut().for_each(|it| *it = true);
    }

    /// Checks one change of the screen, which took `elapsed`.
    pub fn check(
        &mut self,
        [before, after]: [&Seen; 2],
        elapsed: Duration,
        put: &[Id],
        store: &mut Store,
    ) {
        self.stored.retain(|id, _| !put.contains(id));
        if let Some((old, new)) = local_game(before).zip(local_game(after)) {
            check_charge(before, [old, new], elapsed, self.search);
        }
        if let Some((old, new)) = before.game.as_ref().zip(after.game.as_ref())
            && let Some((series, _)) = old.series
            && old.series == new.series
            // A finished game takes the host's readings, so that both consoles store the same.
            && new.outcome().is_none()
        {
            check_network_charge(before, [old, new], elapsed, self.restarted[&series]);
        }
        for series in store.series() {
            self.restarted.entry(series.header.id).or_default();
        }
        if let Some(state) = local_game(after) {
            check_cards(after, state);
        }
        let Some(state) = local_game(after).or(local_game(before)) else { return };
        let Some(id) = state.id else { return };
        let stored = *self.stored.entry(id).or_insert_with(|| store.game(id).unwrap().clock);
        assert_eq!(stored.increments, state.clock.increments, "earned time is not stored");
        let unsaved =
            |seat: usize| i64::from(state.clock.used_ms[seat]) - i64::from(stored.used_ms[seat]);
        let unsaved = unsaved(0).abs() + unsaved(1).abs();
        // Demo mode forgives the idle time of a game that it closes.
        let is_abandoned = after.game.is_none() && store.settings().demo && !elapsed.is_zero();
        match (local_game(before), local_game(after)) {
            _ if is_abandoned => {}
            (Some(_), Some(_)) => assert!(
                !state.clock.is_timed() || unsaved < 1000,
                "a crash would give back {unsaved} ms"
            ),
            _ => {
                assert_eq!(unsaved, 0, "a game was left or opened with another time than is stored")
            }
        }
    }
}

fn check_charge(before: &Seen, [old, new]: [&GameState; 2], elapsed: Duration, search: Search) {
    let waits =
        |it: &Widget| matches!(it, Widget::Text(text, _) if text.contains("weighs your offer"));
    let runs = ["game", "swap2", "opening"].contains(&before.screen)
        && !before.view.panel.iter().any(waits);
    let has_acted =
        new.game.history().len() > old.game.history().len() || new.acts.len() > old.acts.len();
    let paid: usize = old.clock.increments.into_iter().map(usize::from).sum();
    let ms = |time: Duration| time.as_millis() as i64;
    for (seat, card) in cards(before) {
        let is_turn = card.active && old.outcome().is_none();
        let due = match old.player(seat) {
            PlayerKind::Person if is_turn && runs => {
                let time = ms(elapsed).min(left(&old.clock, seat).unwrap_or(i64::MAX));
                time..=time
            }
            PlayerKind::Computer(_) if is_turn && has_acted => {
                ms(search.took.min(search.share.unwrap_or(Duration::MAX)))..=ms(search.took)
            }
            _ => 0..=0,
        };
        let charged = ms(new.clock.used(seat)) - ms(old.clock.used(seat));
        assert!(due.contains(&charged), "{seat:?} was charged {charged} ms, not {due:?}");
        let new_moves = if is_turn { new.game.history().len().saturating_sub(paid) } else { 0 };
        let increments = [old, new].map(|it| usize::from(it.clock.increments[seat as usize]));
        assert_eq!(increments[1], increments[0] + new_moves, "{seat:?}'s increments do not add up");
    }
}

/// This console's player pays for time that passes in their turn, and for no message or drop.
fn check_network_charge(
    before: &Seen,
    [old, new]: [&GameState; 2],
    elapsed: Duration,
    has_restarted: bool,
) {
    let is_turn = cards(before).next().is_some_and(|(_, card)| card.active);
    let [old, new] = [old, new].map(|it| it.clock.used(Seat::First));
    let most = old + if is_turn { elapsed } else { Duration::ZERO };
    assert!(
        old <= new && (new <= most || has_restarted),
        "over the link, {old:?} became {new:?} in {elapsed:?}"
    );
}

fn check_cards(seen: &Seen, state: &GameState) {
    for (seat, card) in cards(seen) {
        let Some(left) = left(&state.clock, seat) else { continue };
        let is_flagged = state.termination == Some(Termination::OutOfTime(seat));
        assert_eq!(left <= 0, is_flagged, "{seat:?} has {left} ms left");
        if state.player(seat) == PlayerKind::Person {
            assert_eq!(card.clock, words::minutes(Duration::from_millis(left as u64)));
        } else {
            assert!(!is_flagged, "the computer lost on time");
        }
    }
}
