//! The console as a web page uses it: addresses, Back, and input by meaning.

use gomoku_console::view::View;
use gomoku_console::{Intent, Settings};
use gomoku_input::{Button, Seek};

use crate::harness::Harness;

impl Harness {
    fn page(address: &str) -> Self {
        Self::new(Settings::default()).visiting(address, false)
    }

    fn visiting(mut self, address: &str, is_return: bool) -> Self {
        self.console.use_page();
        self.console.visit(address, is_return);
        self.settle();
        self
    }

    fn reloaded_page(&self) -> Self {
        self.restarted().visiting(&self.address(), true)
    }

    fn address(&self) -> String {
        self.console.address().to_string()
    }

    fn perform(&mut self, intent: Intent) {
        self.console.perform(intent, None);
        self.settle();
    }

    fn open_row(&mut self, id: &str) {
        self.perform(Intent::Row(id.into(), Button::A));
    }
}

#[test]
fn each_address_opens_its_screen_and_back_goes_up_to_the_title() {
    let addresses = [
        ("new", "setup", 2),
        ("options", "options", 2),
        ("help", "help", 2),
        ("lessons", "lessons", 2),
        ("lesson/2", "lesson", 3),
        ("puzzles", "puzzles", 2),
        ("players", "players", 2),
        ("games", "games", 2),
        ("train", "train", 2),
        ("game/freestyle:15:5:", "game", 2),
        ("review/freestyle:9:5:e5e6@1", "review", 2),
        ("renju:13:5:g7h8i9@1", "analysis", 2),
        ("standard:15:5:h8i8/a1/w/b2", "analysis", 2),
    ];
    for (address, screen, depth) in addresses {
        let mut test = Harness::page(address);
        let found = (test.address(), test.console.screen(), test.console.depth());
        assert_eq!(found, (address.to_owned(), screen, depth));
        let view = test.console.view();
        let copy: View = serde_json::from_str(&serde_json::to_string(&view).unwrap()).unwrap();
        assert_eq!(copy, view);
        (1..depth).for_each(|_| test.perform(Intent::Back));
        assert_eq!((test.address(), test.console.screen()), (String::new(), "title"));
    }
}

#[test]
fn a_bad_address_names_its_fault() {
    for (address, cause) in
        [("puzzle/0", "puzzles go from 1 to"), ("h8h8", "h8"), ("renju:x:5:", "size")]
    {
        let test = Harness::page(address);
        assert!(test.shows(cause) && test.console.screen() == "title", "{address}");
    }
}

#[test]
fn a_games_address_is_the_game_for_its_player_and_its_analysis_for_anybody_else() {
    let mut test = Harness::page("play");
    test.script("h8");
    let (address, position) = (test.address(), test.position());
    assert_eq!(address, format!("game/freestyle:15:5:{position}"));
    assert_eq!(test.reloaded_page().console.screen(), "game");
    let other = Harness::page(&address);
    assert_eq!((other.console.screen(), other.position()), ("analysis", position));
    test.script("a1");
    assert_eq!(test.restarted().visiting(&address, true).position(), test.position());
}

#[test]
fn a_reload_keeps_an_analysis_with_its_variations() {
    let mut test = Harness::page("h8i9");
    test.script("b j10 b");
    assert_eq!(test.address(), "freestyle:15:5:h8j10@1");
    assert_eq!(test.reloaded_page().console.sgf(), test.console.sgf());
}

#[test]
fn back_closes_a_dialog_before_it_leaves_a_game_which_is_kept() {
    let mut test = Harness::page("play");
    test.script("h8 start");
    assert_eq!(test.console.depth(), 3);
    test.perform(Intent::Back);
    assert_eq!(test.console.screen(), "game");
    test.perform(Intent::Back);
    test.open_row("Continue");
    assert_eq!(test.stones(), 2);
}

#[test]
fn a_setting_takes_a_value_without_passing_through_the_others() {
    let mut test = Harness::page("new");
    test.perform(Intent::Value("To win".into(), 1));
    // Renju, which lies between, would make it five again.
    test.perform(Intent::Value("Rule".into(), 3));
    test.perform(Intent::Value("Rule".into(), 99));
    test.open_row("No such row");
    let rules = test.console.settings().rules;
    assert_eq!((rules.rule().to_string(), rules.win()), ("caro".into(), 4));
}

#[test]
fn a_text_replaces_the_old_one() {
    let mut test = Harness::page("players");
    for name in ["Alexandra", "五子"] {
        test.perform(Intent::Hint(Button::X));
        test.perform(Intent::Text(name.into()));
        assert_eq!(test.console.view().menu().unwrap().0[0].label, name);
    }
}

#[test]
fn pasted_moves_take_the_rules_in_use_and_a_link_its_own() {
    let mut test = Harness::page("renju:13:5:");
    for (text, address) in [
        (" g7h8\n", "renju:13:5:g7h8"),
        ("https://example.org/#caro:9:5:e5", "caro:9:5:e5"),
        ("(;SZ[11]RU[standard];B[ff])", "standard:11:5:f6"),
    ] {
        test.console.paste(text);
        assert_eq!(test.address(), address);
    }
}

#[test]
fn the_analysis_boards_graph_follows_the_line() {
    let mut test = Harness::page("h8a1i8a2j8a4k8a6l8");
    let values = test.console.chances().unwrap().values;
    assert!(values.len() == 10 && values[7..].iter().all(|&it| it > 0.99), "{values:?}");
    test.perform(Intent::Seek(Seek::To(1)));
    test.script("i9");
    let graph = test.console.chances().unwrap();
    assert_eq!((graph.values.len(), graph.span, graph.values[0]), (3, 3, values[0]));
}

#[test]
fn a_search_finds_a_game_on_any_page_of_a_file() {
    let game = |number| format!("(;SZ[15]PB[Ann]PW[Player{number}];B[hh])");
    let mut test = Harness::page("");
    test.console.import("club.sgf", String::from_iter((1..=250).map(game)).as_bytes());
    let mut test = test.visiting("games", false);
    test.open_row("club.sgf");
    test.perform(Intent::Seek(Seek::To(200)));
    assert_eq!(test.console.listing().map(|it| (it.first, it.total)), Some((200, 250)));
    test.perform(Intent::Search("PLAYER234 ann".into()));
    assert_eq!(test.console.listing().unwrap().total, 1);
    assert!(test.console.sgf().contains("Player234") && test.shows("Game 234"));
    test.perform(Intent::Search("Bob".into()));
    assert!(test.shows("No game matches."));
}
