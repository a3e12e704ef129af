//! The mouse and the finger, from pixels through the hit test to the console.

use std::time::Duration;

use gomoku_console::review::{Cause, Fault, Motif, MoveVerdict, Reason, Review};
use gomoku_console::view::{Target, View, Widget};
use gomoku_console::{Console, Effect, Opponent, Reply, Settings, Store, words};
use gomoku_engine::{Game, Point, Rules, Score, SearchResult, parse_points};
use gomoku_input::Button;
use gomoku_paint::{HitTester, Painter, Pixel, Pointer};
use gomoku_records::{Record, Tree};

/// A console under a mouse that moves as a hand moves it, a few pixels at a time.
struct Mouse {
    console: Console,
    hit_tester: HitTester,
    at: Pixel,
    now: Duration,
}

fn game(position: &str) -> Game {
    Game::parse(Rules::default(), position).unwrap()
}

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

impl Mouse {
    fn new() -> Self {
        let console = Console::new(Store::default(), 1);
        Self { console, hit_tester: HitTester::default(), at: (150, 20), now: Duration::ZERO }
    }

    fn playing(position: &str) -> Self {
        let mut mouse = Self::new();
        mouse.console.start(Opponent::Friend, game(position));
        mouse
    }

    /// On the analysis board, with two lines to show.
    fn analysing(position: &str) -> Self {
        let mut mouse = Self::new();
        mouse.console.analyse(Tree::from(&Record::new(game(position))));
        let line = |moves| {
            let pv = parse_points(moves).unwrap();
            SearchResult { best: pv[0], score: Score(0), depth: 3, nodes: 1, pv }
        };
        mouse.reply(Reply::Lines(vec![line("c3c4c5"), line("m3m4")]));
        mouse
    }

    /// Answers the latest task.
    fn reply(&mut self, reply: Reply) {
        let started = |effect| if let Effect::Start(id, _) = effect { Some(id) } else { None };
        let id = self.console.effects().into_iter().filter_map(started).next_back();
        self.console.reply(id.unwrap(), reply);
    }

    fn view(&self) -> View {
        self.console.view()
    }

    fn position(&self) -> String {
        self.view().board.game.to_string()
    }

    fn shows(&self, text: &str) -> bool {
        format!("{:?}", self.view().panel).contains(text)
    }

    fn wait(&mut self, milliseconds: u64) -> &mut Self {
        self.now += Duration::from_millis(milliseconds);
        self.console.advance(self.now);
        self
    }

    fn target(&mut self) -> Option<Target> {
        self.hit_tester.target(self.console.view(), self.at)
    }

    fn place_of(&mut self, target: Target) -> Pixel {
        let view = self.view();
        self.hit_tester.pixel(view, target).unwrap_or_else(|| panic!("{target:?} does not show"))
    }

    fn row(&self, label: &str) -> usize {
        self.view().menu().unwrap().0.iter().position(|row| row.label.starts_with(label)).unwrap()
    }

    /// Moves to where `target` is as it sets out, which takes a second.
    fn go(&mut self, target: Target) -> &mut Self {
        let (x, y) = self.place_of(target);
        let step = |from: u16, to: u16| to.clamp(from.saturating_sub(3), from + 3);
        while self.at != (x, y) {
            self.at = (step(self.at.0, x), step(self.at.1, y));
            let over = self.target();
            self.console.hover(over);
        }
        self.wait(1000)
    }

    fn go_to_row(&mut self, label: &str) -> &mut Self {
        self.go(Target::Row(self.row(label), Button::A))
    }

    fn go_to_point(&mut self, name: &str) -> &mut Self {
        self.go(Target::Point(point(name)))
    }

    /// Clicks this many times, as fast as a double click.
    fn click(&mut self, times: usize) -> &mut Self {
        for _ in 0..times {
            let target = self.target();
            self.console.click(target, self.at);
            self.wait(150);
        }
        self
    }

    /// Taps `target`, which is at this `place` of a phone's page.
    fn tap(&mut self, target: Target, place: Pixel) {
        self.console.touch(Some(target), place);
        self.wait(150);
    }
}

#[test]
fn the_mouse_works_menus_points_and_hints() {
    let mut mouse = Mouse::new();
    mouse.go_to_row("Play a friend").click(1).go_to_row("Start").click(1).go_to_point("a15");
    assert_eq!((mouse.at, mouse.view().shown_cursor()), ((234, 27), Some(point("a15"))));
    assert_eq!(mouse.click(1).position(), "a15");
    mouse.go_to_point("c3").console.tap(Button::A);
    assert_eq!(mouse.position(), "a15c3", "a key plays where the cursor shows");
    assert_eq!(mouse.go(Target::Hint(Button::B)).click(2).position(), "");
}

#[test]
fn pointing_and_clicking_never_move_a_list() {
    let mut mouse = Mouse::new();
    assert_eq!(mouse.go_to_row("Your games").click(1).console.screen(), "games");
    let games = mouse.at;
    mouse.go(Target::Hint(Button::B)).click(1);
    assert_eq!(mouse.go_to_row("Your games").at, games);

    mouse.go_to_row("Play the computer").click(1).go_to_row("Rule").click(2);
    assert!(mouse.shows("Renju"));
    mouse.go_to_row("Board").click(3);
    assert!(mouse.shows("18 x 18"));
    mouse.go(Target::Row(mouse.row("Level"), Button::Left)).click(4);
    let Settings { level, clock, .. } = mouse.console.settings();
    assert_eq!((level.number(), *clock), (13, None));

    let mut mouse = Mouse::analysing("h8i9j10");
    mouse.go(Target::Hint(Button::Start)).click(1).go_to_row("Pass").click(1);
    assert_eq!(mouse.view().board.game.history().len(), 4);
}

#[test]
fn your_games_shows_the_same_rows_whichever_is_chosen() {
    let mut mouse = Mouse::new();
    for size in 9..20 {
        let names = if size % 2 == 0 { "PB[Ann]PW[Bob]" } else { "" };
        mouse
            .console
            .import(&format!("{size}.sgf"), format!("(;SZ[{size}]{names};B[aa])").as_bytes());
        mouse.console.tap(Button::Start);
        assert!(mouse.console.choose_row("Leave"));
        mouse.console.tap(Button::A);
    }
    mouse.go_to_row("Your games").click(1);
    let mut shown = Vec::new();
    for row in 1..4 {
        let view = mouse.go(Target::Row(row, Button::A)).click(1).view();
        let shows = |&row: &usize| {
            mouse.hit_tester.pixel(view.clone(), Target::Row(row, Button::A)).is_some()
        };
        shown.push(Vec::from_iter((0..11).filter(shows)));
    }
    assert!(
        mouse.console.screen() == "games" && shown.iter().all(|it| *it == shown[0]),
        "{shown:?}"
    );
}

#[test]
fn a_double_click_acts_once() {
    let mut mouse = Mouse::new();
    let settings = mouse.console.settings().clone();
    mouse.go_to_row("Play the computer").click(2);
    assert_eq!((mouse.console.screen(), mouse.console.settings()), ("setup", &settings));

    let mut mouse = Mouse::playing("");
    assert_eq!(mouse.go_to_point("h8").click(2).view().board.remark, None);
    mouse.go(Target::Hint(Button::Start)).click(2).go_to_row("Resign").click(2);
    assert_eq!(mouse.console.screen(), "resign");
}

#[test]
fn what_passes_under_the_mouse_changes_nothing() {
    let mut mouse = Mouse::analysing("h8i9");
    mouse.console.tap(Button::Right);
    mouse.go_to_row("1.").go_to_row("2.");
    assert_eq!(mouse.position(), "h8i9");
    mouse.go_to_point("m12").go(Target::Hint(Button::Start)).click(1);
    assert!(mouse.shows("Exclude j9"));
}

#[test]
fn one_click_shows_a_line_and_a_second_plays_it() {
    let mut mouse = Mouse::analysing("h8i9");
    assert_eq!(mouse.go_to_row("1.").click(1).position(), "h8i9c3c4c5");
    assert_eq!(mouse.go_to_point("e5").go_to_row("2.").click(2).position(), "h8i9m3");
}

#[test]
fn controls_keep_their_places_under_repeated_clicks() {
    let mut mouse = Mouse::playing("h8a1i8a2j8a3k8a4");
    mouse.go_to_point("l8").click(1).wait(1700).go_to_row("Review").click(1);
    let (cause, line) = (Cause::Missed(Motif::Fours(2)), vec![point("o1")]);
    let reason = |from| Reason { cause, sentence: "Why.".into(), from, line: line.clone() };
    let verdict = |at| {
        let (fault, reason) = (at % 2 == 1).then(|| (Fault::MissedWin(3), reason(at))).unzip();
        MoveVerdict { score: gomoku_engine::Score(0), best: line[0], fault, reason }
    };
    mouse
        .reply(Reply::Review(Review { moves: (0..9).map(verdict).collect(), ..Review::default() }));
    mouse.go(Target::Hint(Button::Left));
    let back = mouse.place_of(Target::Hint(Button::B));
    for stones in (4..9).rev() {
        assert_eq!(mouse.click(1).view().board.game.stone_count(), stones);
        assert_eq!(mouse.place_of(Target::Hint(Button::B)), back);
    }

    let rematch = mouse.go(Target::Hint(Button::B)).click(1).go_to_row("Rematch").at;
    let mut mouse = Mouse::playing("h8a1i8a2j8a3k8a4");
    mouse.go_to_point("l8").click(1).at = rematch;
    while mouse.console.screen() != "winner" {
        mouse.click(1);
    }
    assert_eq!(mouse.click(4).position(), "");
}

#[test]
fn the_reason_for_a_refused_stone_can_be_read() {
    let mut mouse = Mouse::playing("h8");
    mouse.go_to_point("h8").click(1).go_to_point("j9");
    assert_eq!(mouse.view().board.remark.as_deref(), Some("h8 is taken."));
    assert_eq!(mouse.wait(5000).view().board.remark, None);
}

#[test]
fn a_double_tap_on_resume_plays_no_stone() {
    let (mut mouse, centre) = (Mouse::playing(""), Target::Point(point("h8")));
    mouse.console.pause();
    mouse.tap(Target::Row(0, Button::A), (200, 300));
    mouse.tap(centre, (210, 290));
    mouse.wait(500).tap(centre, (210, 290));
    assert_eq!((mouse.console.screen(), mouse.position().as_str()), ("game", ""));
    mouse.tap(centre, (210, 290));
    assert_eq!(mouse.position(), "h8");
}

#[test]
fn the_place_hint_plays_no_point_that_the_mouse_only_crossed() {
    let mut mouse = Mouse::playing("");
    mouse.go_to_point("i9").go(Target::Hint(Button::A)).click(1);
    assert_eq!(mouse.position(), "");
    mouse.console.tap(Button::Up);
    assert_eq!(mouse.wait(1000).click(1).position(), "h9");
}

#[test]
fn points_are_written_in_the_boards_capitals() {
    let text = words::capital_points("Try l9, (t20) or a1.sgf in 3 a 15x15 game: h8.");
    assert_eq!(text, "Try L9, (T20) or a1.sgf in 3 a 15x15 game: H8.");
    let picture = |text: &str| {
        let panel = vec![Widget::Legend(gomoku_console::view::Mark::Hint, text.into())];
        let mut painter = Painter::default();
        let (scene, art) = painter.paint(&View { panel, ..Mouse::new().view() });
        gomoku_scene::render(scene, art).pixels
    };
    assert!(picture("Try l9.") == picture("Try L9.") && picture("l") != picture("L"));
}

#[test]
fn a_drawn_pointer_shows_over_every_screen_until_it_rests() {
    let mut console = Console::new(Store::default(), 1);
    console.start(Opponent::Friend, Game::parse(Rules::default(), "h8a1i8a2j8a3k8a4").unwrap());
    let (mut painter, mut pointer) = (Painter::default(), Pointer::default());
    let mut shows_arrow = |console: &mut Console, pointer: &Pointer, seconds| {
        let now = Duration::from_secs(seconds);
        console.advance(now);
        let (scene, art) = painter.paint_with_pointer(&console.view(), pointer.pixel(now));
        let pixels = gomoku_scene::render(scene, art).pixels;
        [pixels[226 * 640 + 528], pixels[230 * 640 + 529]] == [0x07090b, 0xffffff]
    };
    pointer.move_to((529, 226), Duration::ZERO);
    assert!(!shows_arrow(&mut console, &pointer, 0));
    pointer.move_to((528, 226), Duration::ZERO);
    assert!(shows_arrow(&mut console, &pointer, 0));
    console.click(HitTester::default().target(console.view(), (528, 226)), (528, 226));
    assert!(shows_arrow(&mut console, &pointer, 0) && console.view().board.falling.is_some());
    assert!(shows_arrow(&mut console, &pointer, 4) && console.screen() == "winner");
    assert!(!shows_arrow(&mut console, &pointer, 5));
}
