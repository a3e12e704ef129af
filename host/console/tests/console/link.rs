//! Two consoles, with the test in place of the sockets.

use std::collections::VecDeque;

use gomoku_console::link::{ConsoleId, Endpoint, LinkCommand, LinkEvent, Role, Terms};
use gomoku_console::{Effect, Settings, TimeControl};
use gomoku_engine::{Procedure, Stone};

use crate::harness::Harness;

const HOST: usize = 0;
const GUEST: usize = 1;
const IDS: [&str; 2] = ["host", "guest"];

struct Pair([Harness; 2]);

fn timed() -> Settings {
    Settings { clock: Some(TimeControl { minutes: 1, increment: 0 }), ..Settings::default() }
}

/// The lines that a console has sent since the last call.
fn sent(test: &mut Harness) -> Vec<String> {
    let line =
        |effect| if let Effect::Link(LinkCommand::Send(it)) = effect { Some(it) } else { None };
    test.effects.extract_if(.., |it| matches!(it, Effect::Link(_))).filter_map(line).collect()
}

impl Pair {
    fn new(terms: &Settings) -> Self {
        Self::of(&Settings::default(), terms)
    }

    fn of(own: &Settings, terms: &Settings) -> Self {
        Self::meet([(); 2].map(|()| Harness::new(own.clone())), IDS, terms)
    }

    /// As with `--host` and `--join`. `ids` are the two consoles' own.
    fn meet(mut consoles: [Harness; 2], ids: [&str; 2], terms: &Settings) -> Self {
        for (test, role) in consoles.iter_mut().zip([Role::Host, Role::Guest]) {
            let endpoint = Endpoint { role, address: String::new(), code: "K".into(), peer: None };
            test.console.connect(endpoint, Some(Terms::from(terms)));
        }
        let mut pair = Self(consoles);
        pair.tell_both(|side| LinkEvent::Up(ConsoleId(ids[1 - side].into())));
        pair
    }

    fn cut(&mut self) {
        self.tell_both(|_| LinkEvent::Down("cut".into()));
    }

    fn reconnect(&mut self) {
        self.tell_both(|side| LinkEvent::Up(ConsoleId(IDS[1 - side].into())));
    }

    /// Lets time pass on both consoles, over a link that takes `delay_ms` each way.
    fn wait(&mut self, milliseconds: u64, delay_ms: u64) {
        const STEP_MS: u64 = 100;
        let mut on_the_way = VecDeque::new();
        for now in (0..=milliseconds).step_by(STEP_MS as usize) {
            for (side, test) in self.0.iter_mut().enumerate() {
                test.wait(now.min(STEP_MS));
                on_the_way.extend(sent(test).into_iter().map(|it| (now + delay_ms, 1 - side, it)));
            }
            while let Some((_, side, line)) = on_the_way.pop_front_if(|it| it.0 <= now) {
                self.0[side].console.on_link_event(LinkEvent::Line(line));
            }
        }
        for (_, side, line) in on_the_way {
            self.0[side].console.on_link_event(LinkEvent::Line(line));
        }
        self.0.iter_mut().for_each(Harness::settle);
        self.exchange();
    }

    /// The host's clock and the guest's, which both must show alike.
    fn clocks(&self) -> [String; 2] {
        let [host, guest] = self.0.each_ref().map(Harness::cards);
        assert_eq!([&host[0].clock, &host[1].clock], [&guest[1].clock, &guest[0].clock]);
        [0, 1].map(|seat| host[seat].clock.clone())
    }

    fn tell_both(&mut self, event: impl Fn(usize) -> LinkEvent) {
        for (side, test) in self.0.iter_mut().enumerate() {
            test.effects.retain(|effect| !matches!(effect, Effect::Link(_)));
            test.console.on_link_event(event(side));
            test.settle();
        }
        self.exchange();
    }

    fn exchange(&mut self) {
        for from in [HOST, GUEST].repeat(3) {
            for line in sent(&mut self.0[from]) {
                self.0[1 - from].console.on_link_event(LinkEvent::Line(line));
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
fn a_question_does_not_bar_the_way_out_while_the_link_is_down() {
    let mut pair = Pair::new(&Settings::default());
    pair.does(HOST, "h8 start @offer a");
    pair.cut();
    assert_eq!(pair.0[GUEST].console.screen(), "game");
    pair.reconnect();
    assert_eq!(pair.0[GUEST].console.screen(), "question");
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
    let mut pair = Pair::new(&Settings { their_minutes: Some(2), ..timed() });
    pair.0[HOST].wait(20_000);
    pair.exchange();
    pair.cut();
    pair.0.iter_mut().for_each(|test| test.wait(600_000));
    pair.does(HOST, "h8");
    assert!(pair.position().is_empty() && pair.0[GUEST].shows("The game waits"));
    pair.reconnect();
    pair.does(HOST, "h8");
    assert_eq!(pair.clocks(), ["0:40", "2:00"]);
    pair.wait(119_000, 0);
    assert_eq!(pair.0[HOST].result(), None);
    pair.wait(1100, 0);
    assert!(pair.0.iter().all(|test| test.result().as_deref() == Some("black")));
}

#[test]
fn a_slow_link_costs_neither_player_any_time() {
    let mut pair = Pair::new(&timed());
    for (side, point) in [HOST, GUEST].repeat(5).into_iter().zip('a'..) {
        pair.0[side].script(&format!("{point}1"));
        // The move takes a second to arrive, and the answer two to think of.
        pair.wait(3000, 1000);
    }
    assert_eq!(pair.clocks(), ["0:50", "0:50"]);
}

#[test]
fn nobody_pays_for_a_host_that_is_stopped_in_the_guests_turn() {
    for stopped_ms in [4000, 600_000] {
        let mut pair = Pair::new(&timed());
        pair.does(HOST, "h8");
        pair.0[GUEST].wait(1000);
        pair.0[GUEST].script("i9");
        pair.0[GUEST].wait(3000);
        pair.0[HOST].skip(stopped_ms);
        pair.exchange();
        assert_eq!(pair.position(), "h8i9");
        assert_eq!(pair.clocks(), ["1:00", "0:59"]);
    }
}

#[test]
fn a_guest_that_hides_its_time_gains_ten_seconds_at_most() {
    let mut pair = Pair::new(&timed());
    pair.does(HOST, "h8");
    pair.0[HOST].wait(69_000);
    assert_eq!(pair.0[HOST].result(), None);
    pair.0[HOST].wait(2000);
    assert_eq!(pair.0[HOST].result().as_deref(), Some("black"));
}

#[test]
fn time_spent_thinking_outlasts_a_restart() {
    for (moves, side, clocks) in [("", HOST, ["0:55", "1:00"]), ("h8", GUEST, ["1:00", "0:55"])] {
        for is_killed in [false, true] {
            let mut pair = Pair::new(&timed());
            pair.does(HOST, moves);
            pair.0[side].wait(5000);
            if !is_killed {
                pair.0[side].console.shut_down();
                pair.0[side].settle();
            }
            let pair = Pair::meet(pair.0.each_ref().map(Harness::restarted), IDS, &timed());
            assert_eq!(pair.clocks(), clocks);
        }
    }
}

#[test]
fn a_host_whose_writes_failed_does_not_undo_its_guests_win() {
    let mut pair = Pair::new(&Settings::default());
    pair.does(HOST, "h8");
    pair.0[HOST].fails = Box::new(|_| true);
    pair.does(GUEST, "i9");
    pair.does(HOST, "start @resign a @resign a");
    let pair = Pair::meet(pair.0.each_ref().map(Harness::restarted), IDS, &Settings::default());
    assert!(pair.position().is_empty() && pair.0[HOST].shows("a new game begins"));
    let store = pair.0[GUEST].stored();
    assert_eq!(store.record(store.player()), [1, 0, 0]);
}

#[test]
fn presses_that_cross_on_the_link_both_count() {
    let mut pair = Pair::new(&Settings::default());
    let cross = |pair: &mut Pair, words: [&str; 2]| {
        pair.0.iter_mut().zip(words).for_each(|(test, words)| test.script(words));
        pair.exchange();
    };
    pair.does(HOST, "h8");
    cross(&mut pair, ["start @offer a", "i9"]);
    assert_eq!(pair.position(), "h8i9");
    cross(&mut pair, ["j10", "start @resign a @resign a"]);
    assert!(pair.0.iter().all(|test| test.result().as_deref() == Some("black")));
    cross(&mut pair, ["@rematch a"; 2]);
    assert_eq!((pair.position().as_str(), pair.0[GUEST].cards()[0].stone), ("", Stone::Black));
    pair.does(GUEST, "c3");
    cross(&mut pair, ["start @offer a"; 2]);
    assert!(pair.0.iter().all(|test| test.result().as_deref() == Some("draw")));
}

#[test]
fn a_request_that_a_move_has_crossed_is_dropped_on_both_sides() {
    let mut pair = Pair::new(&Settings::default());
    pair.does(HOST, "h8");
    pair.does(GUEST, "i9");
    pair.0[GUEST].script("b");
    pair.does(HOST, "j10");
    assert!(pair.0[GUEST].shows("moved on") && pair.0[HOST].console.screen() == "game");
    pair.does(GUEST, "a1");
    assert_eq!(pair.position(), "h8i9j10a1");
}

#[test]
fn an_adjourned_game_is_finished_once_after_a_game_with_somebody_else() {
    let terms = Settings::default();
    for b in [HOST, GUEST] {
        let mut first = Pair::new(&terms);
        first.does(HOST, "h8");
        first.does(GUEST, "i9");
        // C has the same code, and gets a series of its own.
        let (mut consoles, mut ids) = (first.0.each_ref().map(Harness::restarted), IDS);
        let a = std::mem::replace(&mut consoles[1 - b], Harness::new(terms.clone()));
        ids[1 - b] = "C";
        let mut second = Pair::meet(consoles, ids, &terms);
        second.does(HOST, "c3");
        assert_eq!(second.position(), "c3");
        second.does(1 - b, "start @resign a @resign a");
        let mut consoles = second.0.each_ref().map(Harness::restarted);
        consoles[1 - b] = a;
        let mut third = Pair::meet(consoles, IDS, &terms);
        assert_eq!(third.position(), "h8i9");
        third.does(b, "start @resign a @resign a");
        let store = third.0[b].stored();
        assert_eq!((store.ids().len(), store.record(store.player())), (2, [1, 0, 1]));
    }
}

#[test]
fn a_copy_of_a_series_is_of_no_use_to_a_third_console() {
    let terms = Settings::default();
    let mut pair = Pair::new(&terms);
    pair.does(HOST, "h8");
    let restarted = || pair.0.each_ref().map(Harness::restarted);
    assert_eq!(Pair::meet(restarted(), ["host", "third"], &terms).position(), "");
    // A host that resumes it gets no further.
    let mut false_host = Pair::meet(restarted(), IDS, &terms);
    false_host.cut();
    false_host.tell_both(|side| LinkEvent::Up(ConsoleId(["guest", "third"][side].into())));
    assert!(false_host.0[GUEST].console.is_linked().unwrap_err().contains("another console"));
}

#[test]
fn a_host_refuses_what_breaks_the_rules_and_plays_on() {
    let mut pair = Pair::new(&Settings::default());
    pair.does(HOST, "h8");
    for (deed, why) in [
        (r#"{"play":"h8"}"#, "h8 is taken"),
        (r#"{"play":"z9"}"#, "off the board"),
        (r#""flag""#, "no time"),
        ("7", "no message"),
    ] {
        let line = format!(r#"{{"request":{{"after":1,"deed":{deed}}}}}"#);
        pair.0[HOST].console.on_link_event(LinkEvent::Line(line));
        pair.0[HOST].settle();
        let answer = sent(&mut pair.0[HOST]).concat();
        assert!(answer.contains("refused") && answer.contains(why), "{answer}");
    }
    pair.does(GUEST, "i9");
    assert_eq!(pair.position(), "h8i9");
}

#[test]
fn a_guests_name_stays_text() {
    let mut host = Harness::new(Settings::default());
    let endpoint =
        Endpoint { role: Role::Host, address: String::new(), code: "K".into(), peer: None };
    host.console.connect(endpoint, Some(Terms::from(&Settings::default())));
    host.console.on_link_event(LinkEvent::Up(ConsoleId("guest".into())));
    let hello = r#"{"hello":{"name":"\u001b[2J];B[aa and a great deal more","series":[]}}"#;
    host.console.on_link_event(LinkEvent::Line(hello.into()));
    host.settle();
    assert!(sent(&mut host).concat().contains(r#""\\u001b[2J]""#));
}

#[test]
fn a_move_that_was_on_its_way_when_the_link_dropped_arrives_later() {
    let mut pair = Pair::new(&Settings { opening: Some(Procedure::Swap2), ..Settings::default() });
    pair.does(HOST, "h8 h9 h10");
    pair.does(GUEST, "@take_white a");
    pair.0[GUEST].script("a1");
    pair.cut();
    pair.reconnect();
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

#[test]
fn an_unfinished_series_is_its_players_and_is_deleted_with_its_game() {
    let mut pair = Pair::new(&Settings::default());
    pair.does(HOST, "h8");
    let mut test = pair.0[HOST].restarted();
    let is_offered = |test: &mut Harness, words| {
        test.script(&format!("{words} @play_over a"));
        let is_offered = test.shows("Go on with");
        test.script("b");
        is_offered
    };
    assert!(!is_offered(&mut test, "@players a @new a \"Bo start b"));
    assert!(is_offered(&mut test, "@players a @player_1 a"));
    assert!(!is_offered(&mut test, "@your a start @delete a b"));
    assert_eq!(test.stored().series().count(), 0);
    assert!(is_offered(&mut test, "@your a start @undo a b"));
    assert_eq!((test.stored().series().count(), test.stored().ids().len()), (1, 1));
}
