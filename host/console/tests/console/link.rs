//! Two consoles, with the test in place of the sockets.

use gomoku_console::link::{Endpoint, LinkCommand, LinkEvent, Role, Terms};
use gomoku_console::{Effect, Settings, TimeControl};
use gomoku_engine::{Procedure, Stone};

use crate::harness::Harness;

const HOST: usize = 0;
const GUEST: usize = 1;

struct Pair([Harness; 2]);

impl Pair {
    fn new(terms: &Settings) -> Self {
        Self::of(&Settings::default(), terms)
    }

    fn of(own: &Settings, terms: &Settings) -> Self {
        let mut pair = Self([Role::Host, Role::Guest].map(|role| {
            let mut test = Harness::new(own.clone());
            let endpoint = Endpoint { role, address: String::new(), code: "K".into() };
            test.console.connect(endpoint, Some(Terms::from(terms)));
            test
        }));
        pair.tell_both(&LinkEvent::Up);
        pair
    }

    fn tell_both(&mut self, link_event: &LinkEvent) {
        for test in &mut self.0 {
            test.effects.retain(|effect| !matches!(effect, Effect::Link(_)));
            test.console.on_link_event(link_event.clone());
            test.settle();
        }
        self.exchange();
    }

    fn exchange(&mut self) {
        for from in [HOST, GUEST].repeat(3) {
            for effect in self.0[from]
                .effects
                .extract_if(.., |it| matches!(it, Effect::Link(_)))
                .collect::<Vec<_>>()
            {
                if let Effect::Link(LinkCommand::Send(line)) = effect {
                    self.0[1 - from].console.on_link_event(LinkEvent::Line(line));
                }
            }
            self.0[1 - from].settle();
        }
    }

    fn does(&mut self, who: usize, words: &str) {
        for word in words.split(' ') {
            self.0[who].script(word);
            self.exchange();
        }
    }

    fn position(&self) -> String {
        assert_eq!(self.0[HOST].position(), self.0[GUEST].position());
        self.0[HOST].position()
    }
}

#[test]
fn take_backs_draws_and_rematches_need_both() {
    let mut pair = Pair::new(&Settings::default());
    pair.does(GUEST, "a1");
    pair.does(HOST, "h8 h9");
    pair.does(GUEST, "i9 b");
    pair.does(HOST, "@no a");
    assert!(pair.position() == "h8i9" && pair.0[GUEST].shows("says no"));
    pair.does(GUEST, "b");
    assert_eq!(pair.0[HOST].console.screen(), "game", "it may not ask twice");
    pair.does(HOST, "b");
    pair.does(GUEST, "@yes a");
    assert_eq!(pair.position(), "");
    pair.does(HOST, "c3 start @offer a");
    assert_eq!(pair.0[HOST].result(), None);
    pair.does(GUEST, "@yes a a");
    assert!(pair.0.iter().all(|test| test.result().as_deref() == Some("draw")));
    assert!(pair.0[HOST].shows("would like a rematch"));
    pair.does(HOST, "a");
    assert_eq!((pair.position().as_str(), pair.0[GUEST].cards()[0].stone), ("", Stone::Black));
}

#[test]
fn the_clocks_agree_stand_while_the_link_is_down_and_end_the_game() {
    let clock = Some(TimeControl { minutes: 1, increment: 0 });
    let mut pair = Pair::new(&Settings { clock, their_minutes: Some(2), ..Settings::default() });
    pair.0[HOST].wait(20_000);
    pair.exchange();
    pair.tell_both(&LinkEvent::Down("cut".into()));
    pair.0.iter_mut().for_each(|test| test.wait(600_000));
    pair.does(HOST, "h8");
    assert!(pair.position().is_empty() && pair.0[GUEST].shows("The game waits"));
    pair.tell_both(&LinkEvent::Up);
    pair.does(HOST, "h8");
    let clocks = |test: &Harness| Vec::from_iter(test.cards().into_iter().map(|card| card.clock));
    assert_eq!(
        [clocks(&pair.0[HOST]), clocks(&pair.0[GUEST])],
        [["0:40", "2:00"], ["2:00", "0:40"]]
    );
    pair.0[HOST].wait(121_000);
    pair.exchange();
    assert!(pair.0.iter().all(|test| test.result().as_deref() == Some("black")));
}

#[test]
fn a_guest_follows_clocks_that_are_set_back() {
    let clock = Some(TimeControl { minutes: 1, increment: 0 });
    let mut pair = Pair::new(&Settings { clock, ..Settings::default() });
    pair.0[HOST].wait(20_000);
    pair.does(HOST, "h8");
    pair.does(GUEST, "i9");
    pair.0[GUEST].console.on_link_event(LinkEvent::Line(r#"{"clocks":[5000,0]}"#.into()));
    assert_eq!(pair.0[GUEST].cards()[1].clock, "0:55");
}

#[test]
fn a_move_that_was_on_its_way_when_the_link_dropped_arrives_later() {
    let mut pair = Pair::new(&Settings { opening: Some(Procedure::Swap2), ..Settings::default() });
    pair.does(HOST, "h8 h9 h10");
    pair.does(GUEST, "@take_white a");
    pair.0[GUEST].script("a1");
    pair.tell_both(&LinkEvent::Down("cut".into()));
    pair.tell_both(&LinkEvent::Up);
    assert_eq!(pair.position(), "h8h9h10a1");
}

#[test]
fn a_guest_leaves_a_host_that_cheats() {
    let entry =
        |by, action| format!(r#"{{"entry":{{"by":"{by}","deed":{action},"used_ms":[0,0]}}}}"#);
    for (line, why) in [
        (entry("guest", r#""resign""#), "in your name"),
        (entry("host", r#"{"play":"i9"}"#), "other player's turn"),
        (entry("host", r#""flag""#), "no time has run out"),
        ("\u{1b}[2J".to_owned(), "no message"),
    ] {
        let mut pair = Pair::new(&Settings::default());
        pair.does(HOST, "h8");
        pair.0[GUEST].console.on_link_event(LinkEvent::Line(line));
        assert!(
            pair.0[GUEST].console.is_linked().unwrap_err().contains(why) && pair.position() == "h8"
        );
    }
}

#[test]
fn in_demo_mode_only_the_player_who_is_to_move_can_be_absent_until_the_link_drops() {
    let mut pair = Pair::of(&Settings { demo: true, ..Settings::default() }, &Settings::default());
    pair.does(HOST, "h8");
    pair.0.iter_mut().for_each(|test| test.wait(121_000));
    assert_eq!(pair.0.each_ref().map(|test| test.console.screen()), ["game", "title"]);
    pair.0[HOST].console.on_link_event(LinkEvent::Down("left".into()));
    pair.0[HOST].wait(121_000);
    assert_eq!((pair.0[HOST].console.screen(), pair.0[HOST].result()), ("title", None));
}

#[test]
fn each_console_hears_its_own_result() {
    use gomoku_tunes::Sound::{End, Loss};
    for (loser, sounds) in [(HOST, [Loss, End]), (GUEST, [End, Loss])] {
        let mut pair = Pair::new(&Settings::default());
        pair.does(HOST, "h8");
        pair.does(loser, "start @resign a @resign a");
        assert_eq!(pair.0.each_ref().map(Harness::last_sound), sounds.map(Some));
    }
}
