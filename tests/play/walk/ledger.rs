//! The games and analyses as the screen showed them, against which the store is checked.

use std::collections::{BTreeMap, BTreeSet};

use gomoku_console::store::{Id, Put};
use gomoku_console::{GameState, PlayerId, Seat, Store, save_format};
use gomoku_records::{Collection, RuleChoice, Tree};

use super::station::Seen;

pub type Entries = BTreeMap<Id, Entry>;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entry {
    /// A game's moves, or an analysis as SGF.
    content: String,
    /// Once a game is over, its winner if it has one.
    result: Option<Option<Seat>>,
    owners: [Option<PlayerId>; 2],
    series: Option<(u32, usize)>,
}

impl Entry {
    fn of_game(state: &GameState) -> Self {
        Self {
            content: format!("{} {:?} {:?}", state.game, state.acts, state.black),
            result: state.outcome().map(|_| state.winner()),
            owners: state.owners,
            series: state.series,
        }
    }

    /// What `put` holds of this game, if the screen never showed it: as between the two stones of a redo.
    pub fn on_the_way(&self, put: &Put) -> Self {
        let state = save_format::decode(str::from_utf8(put.value.as_ref().unwrap()).unwrap());
        Self { owners: self.owners, ..Self::of_game(&state.unwrap()) }
    }

    /// Neither a new title nor the mark of where a game ended is an edit.
    fn of_analysis(mut tree: Tree) -> Self {
        tree.set_info("GN", "");
        tree.close_main_line();
        Self { content: tree.to_sgf(), ..Self::default() }
    }

    fn of_sgf(sgf: &str) -> Self {
        let opened = Collection::of_text(sgf).unwrap().open(0, RuleChoice::default());
        Self::of_analysis(opened.unwrap().tree)
    }

    fn read(id: Id, store: &mut Store) -> Option<Self> {
        match id {
            Id::Game(..) => store.game(id).as_ref().map(Self::of_game),
            Id::Analysis(_) => store.analysis(id).map(Self::of_analysis),
        }
    }
}

#[derive(Default)]
pub struct Ledger {
    pub entries: Entries,
    deleted: Vec<(Id, Entry)>,
    /// The analysis on the screen, once it has been changed.
    analysis: Option<Id>,
}

impl Ledger {
    /// For a new run, which must find just what was `written`.
    pub fn reopened(written: &Entries, store: &mut Store) -> Self {
        let mut ledger = Self { entries: written.clone(), ..Self::default() };
        let ids = store.ids();
        ledger.follow_network(&ids, store);
        ledger.check(&ids, store);
        ledger
    }

    /// Follows one change of the screen, in which the values of these ids were `put`.
    pub fn follow(&mut self, [before, after]: [&Seen; 2], put: &[Id], store: &mut Store) {
        self.follow_network(put, store);
        match &after.game {
            Some(state) if state.series.is_some() => self.check_network_game(state),
            Some(state) => self.follow_game(before, state, store),
            None => self.follow_leaving(before, put),
        }
        match (&before.analysis, &after.analysis) {
            (Some(old), Some(new)) if old != new && Entry::of_sgf(old) != Entry::of_sgf(new) => {
                self.follow_edit(old, new, put)
            }
            (Some(_), Some(_)) if self.analysis.is_none() => self.follow_saved_copy(after, put),
            (_, None) => self.analysis = None,
            _ => {}
        }
        if before.screen == "games-menu" {
            self.follow_deletion(after, put);
        }
        let has_changed = |state: &&GameState| {
            before.game.as_ref().is_none_or(|it| Entry::of_game(it) != Entry::of_game(state))
        };
        let shown = after.game.as_ref().filter(has_changed).and_then(|state| state.id);
        self.check(&Vec::from_iter(put.iter().copied().chain(shown)), store);
    }

    fn follow_game(&mut self, before: &Seen, state: &GameState, store: &Store) {
        let (entry, earlier) = (Entry::of_game(state), before.game.as_ref());
        let known = state.id.and_then(|id| self.entries.get(&id));
        match (earlier, known) {
            (Some(earlier), _) => {
                assert_eq!(earlier.owners, state.owners, "a game changed hands");
                let is_same = earlier.id == state.id || earlier.id.is_none() && known.is_none();
                assert!(is_same, "a game changed its id");
                let is_kept = state.id.is_some() || Entry::of_game(earlier) == entry;
                assert!(is_kept, "a game has moves and no id");
            }
            (None, Some(known)) => {
                assert_eq!(known.owners, state.owners, "a game changed hands");
                let is_taken_back = before.screen == "winner";
                assert!(
                    is_taken_back || known.content == entry.content,
                    "a game came back changed"
                );
            }
            (None, None) => {
                let may_have_moves = !["setup", "winner", "games"].contains(&before.screen);
                assert!(
                    may_have_moves || state.game.moves().is_empty(),
                    "a game went on as a new one"
                );
                let player = Some(store.player().id);
                let is_owned = before.screen != "setup" || state.owners[0] == player;
                assert!(is_owned, "a new game is not its player's");
            }
        }
        self.entries.extend(state.id.map(|id| (id, entry)));
    }

    /// Save and leave stores a game that began from a position, even before its first move.
    fn follow_leaving(&mut self, before: &Seen, put: &[Id]) {
        let unsaved = before.game.as_ref().filter(|it| it.id.is_none() && it.series.is_none());
        let new =
            put.iter().find(|id| matches!(id, Id::Game(..)) && !self.entries.contains_key(id));
        self.entries.extend(new.zip(unsaved).map(|(&id, state)| (id, Entry::of_game(state))));
    }

    /// A network game also changes while another screen shows, so its entry is taken from the store.
    fn follow_network(&mut self, put: &[Id], store: &mut Store) {
        for &id in put {
            let Some(entry) = Entry::read(id, store).filter(|it| it.series.is_some()) else {
                continue;
            };
            let is_twin = |(other, it): (&Id, &Entry)| *other != id && it.series == entry.series;
            assert!(!self.entries.iter().any(is_twin), "a network game is stored twice");
            let finished = self.entries.insert(id, entry.clone()).filter(|it| it.result.is_some());
            assert!(finished.is_none_or(|it| it == entry), "a finished network game changed");
        }
    }

    fn check_network_game(&self, state: &GameState) {
        let shown = Entry::of_game(state);
        let stored = self.entries.values().find(|it| it.series == shown.series);
        let is_stored =
            stored.is_some_and(|it| (&it.content, it.result) == (&shown.content, shown.result));
        assert!(is_stored || shown.result.is_none(), "a finished network game is not stored");
    }

    fn follow_edit(&mut self, old: &str, new: &str, put: &[Id]) {
        let id = put.iter().copied().rfind(|id| {
            self.analysis.is_none_or(|own| own == *id) && matches!(id, Id::Analysis(_))
        });
        let Some(id) = id else {
            return assert!(
                !new.contains(";B[") && !new.contains(";W[") && !new.contains("AB["),
                "an edit was not saved: {old} became {new}"
            );
        };
        let replaced = self.entries.insert(id, Entry::of_sgf(new));
        let is_own = self.analysis.replace(id).is_some();
        assert!(
            is_own || replaced.is_none_or(|it| it == Entry::of_sgf(old)),
            "an edit overwrote another analysis"
        );
    }

    /// Save as SGF stores an analysis that has had no edit.
    fn follow_saved_copy(&mut self, after: &Seen, put: &[Id]) {
        if let Some(&id @ Id::Analysis(_)) = put
            .iter()
            .find(|id| !self.entries.contains_key(id) && self.deleted.iter().all(|it| it.0 != **id))
        {
            self.entries.extend(after.analysis.as_deref().map(|sgf| (id, Entry::of_sgf(sgf))));
            self.analysis = Some(id);
        }
    }

    fn follow_deletion(&mut self, after: &Seen, put: &[Id]) {
        let Some(&id) = put.first().filter(|_| after.screen == "games") else { return };
        if self.deleted.last().is_some_and(|(deleted, _)| *deleted == id) {
            self.entries.extend(self.deleted.pop());
        } else if after.view.notice.as_ref().is_some_and(|it| it.contains("is deleted")) {
            self.deleted.extend(self.entries.remove_entry(&id));
        }
    }

    /// The store must list each entry once, hold those of `ids` as they are, and count them.
    fn check(&self, ids: &[Id], store: &mut Store) {
        let listed = BTreeSet::from_iter(store.ids());
        let expected = BTreeSet::from_iter(self.entries.keys().copied());
        let (lost, extra) = (&expected - &listed, &listed - &expected);
        assert!(lost.is_empty() && extra.is_empty(), "lost {lost:?}, and gained {extra:?}");
        for id in ids {
            assert_eq!(
                Entry::read(*id, store).as_ref(),
                self.entries.get(id),
                "{id} is not what was shown"
            );
        }
        for player in &store.profiles().players {
            let mut record = [0; 3];
            for Entry { result, owners, .. } in self.entries.values() {
                let seat =
                    Seat::BOTH.into_iter().find(|&it| owners[it as usize] == Some(player.id));
                if let Some((seat, winner)) = seat.zip(*result) {
                    record[winner.map_or(1, |it| if it == seat { 0 } else { 2 })] += 1;
                }
            }
            assert_eq!(store.record(player), record, "a record differs from the games");
        }
    }
}
