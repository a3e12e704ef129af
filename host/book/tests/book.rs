//! Books: what they find, what they count, and their files.

use std::collections::BTreeMap;

use fastrand::Rng;
use gomoku_book::{Additions, Book, Counts, Entry, Error, to_sgf};
use gomoku_engine::{Diagram, Game, Move, Point, Rule, Rules, Score, SearchResult, Symmetry};
use gomoku_records::{Collection, Format, Record, RuleChoice, Tree};

const PREPARED: &str = "(;SZ[15]RU[renju];B[hh];W[ig];B[ii];W[gg];B[hi]C[my line]LB[gi:a][ji:胜]\
                        (;W[gi];B[aa])(;W[ji]))";

fn renju(moves: &str) -> Game {
    Game::parse(Rules::new(Rule::Renju, 15, 5).unwrap(), moves).unwrap()
}

fn trees(text: &str) -> impl Iterator<Item = (Tree, Record)> {
    let file = Collection::of_text(text).unwrap();
    let open = move |index| file.open(index, RuleChoice::default()).ok();
    (0..).map_while(open).map(|opened| (opened.tree, opened.record))
}

/// The book of `bytes`, or the empty one, with `files` added.
fn with(bytes: &[u8], files: &[&str]) -> (Vec<u8>, Counts) {
    let old = if bytes.is_empty() { Book::default() } else { book(bytes) };
    let (mut additions, mut counts) = (Additions::to(old).unwrap(), Counts::default());
    files.iter().for_each(|text| counts += additions.add_file(trees(text)).unwrap());
    (additions.finish().unwrap(), counts)
}

fn book(bytes: &[u8]) -> Book {
    Book::of_bytes(bytes.to_vec()).unwrap()
}

/// Each move with its games and any label.
fn listed(entry: Entry, game: &Game) -> Vec<String> {
    let entry = entry.ranked(game);
    let label = |played| entry.label(played, game).unwrap_or_default();
    let text = |it: &gomoku_book::BookMove| {
        format!("{} {}{}", it.played, it.games.total(), label(it.played))
    };
    entry.moves.iter().map(text).collect()
}

#[test]
fn a_position_has_one_set_of_notes_in_any_order_and_orientation() {
    let (mut book, tree) = (book(&with(&[], &[PREPARED]).0), trees(PREPARED).next().unwrap().0);
    for symmetry in Symmetry::ALL {
        let game = renju("h7g9i7i9h8").transformed(symmetry);
        let [first, second] = ["g7", "j7"].map(|it| symmetry.point(it.parse().unwrap(), 15));
        for entry in [book.entry(&game).unwrap(), Entry::in_tree(&tree, &game)] {
            assert_eq!(entry.comment, "my line");
            assert_eq!(listed(entry, &game), [format!("{first} 0a"), format!("{second} 0胜")]);
        }
    }
    let freestyle = Game::parse(Rules::default(), "h8i9i7g9h7").unwrap();
    for other in [freestyle, renju("h8i9i7g9h7,pass"), renju("h8i9h7i7g9")] {
        assert_eq!(book.entry(&other).unwrap(), Entry::default(), "{other}");
    }
    assert_eq!(Entry::in_tree(&tree, &renju("h8i9i7g9h7,pass")), Entry::default());
}

#[test]
fn a_game_counts_once_however_often_its_file_is_added() {
    let [won, mirrored] = ["(;RU[renju]RE[B+R];B[hh];W[hg])", "(;RU[renju]RE[W+R];B[hh];W[gh])"];
    let (first, counts) = with(&[], &[&won.repeat(2), mirrored, won, PREPARED]);
    assert_eq!((counts.games, counts.known_games), (3, 1));
    let (second, counts) = with(&first, &[mirrored, PREPARED]);
    assert_eq!((counts.games, counts.known_games), (0, 1));
    let entry = book(&second).entry(&renju("h8")).unwrap();
    assert_eq!(listed(entry.clone(), &renju("h8")), ["h9 3", "i9 0"]);
    assert_eq!(entry.ranked(&renju("h8")).moves[0].games.0, [2, 1, 0, 0]);
    assert_eq!(book(&second).entry(&renju("h8i9i7g9h7")).unwrap().comment, "my line");
}

#[test]
fn comments_gather_and_a_note_is_rewritten() {
    let files = ["one", "two", "one", "12ms"].map(|text| format!("(;RU[renju];B[aa]C[{text}])"));
    let bytes = with(&[], &files.each_ref().map(String::as_str)).0;
    assert_eq!(book(&bytes).entry(&renju("o1")).unwrap().comment, "one\ntwo");
    for note in ["three", ""] {
        let mut additions = Additions::to(book(&bytes)).unwrap();
        additions.set_comment(&renju("a1"), note).unwrap();
        assert_eq!(book(&additions.finish().unwrap()).entry(&renju("o1")).unwrap().comment, note);
    }
}

#[test]
fn a_proof_outranks_an_evaluation_and_a_longer_proof() {
    let (game, best) = (renju("h8a2"), "i8".parse().unwrap());
    let kept = |scores: &[Score]| {
        let mut additions = Additions::to(Book::default()).unwrap();
        for &score in scores {
            let result = SearchResult { best, score, depth: 1, nodes: 1, pv: vec![best] };
            additions.add_result(&game, &result).unwrap();
        }
        let sgf = to_sgf(&mut [book(&additions.finish().unwrap())]).unwrap();
        book(&with(&[], &[&sgf]).0).entry(&game).unwrap().moves[0].score.unwrap()
    };
    assert_eq!(kept(&[Score(90), Score(-20)]), Score(-20));
    assert_eq!(
        kept(&[Score::win_at(9), Score::win_at(5), Score::win_at(7), Score(3)]),
        Score::win_at(5)
    );
}

#[test]
fn set_ups_passes_and_broken_lines_are_followed_as_far_as_they_go() {
    let text = "(;RU[renju]AB[ab]AW[cb]PL[W];W[dd](;W[ee]C[twice])(;B[dd];W[ff])(;B[zz])(;AE[ab]PL[B];B[gg]C[edited]))";
    let (bytes, counts) = with(&[], &[text]);
    assert_eq!((counts.moves, counts.broken_lines), (3, 2));
    let exported = with(&[], &[&to_sgf(&mut [book(&bytes)]).unwrap()]).0;
    for (position, comment) in [("a14/c14d12e11/b", "twice"), ("g9/c14d12/w", "edited")] {
        assert_eq!(book(&exported).entry(&renju(position)).unwrap().comment, comment);
    }
}

/// Checks books against a plain count, which finds a position by the least of its eight texts.
#[test]
fn random_games_are_counted_as_a_plain_table_counts_them_and_survive_an_export() {
    let (mut random, rules) = (Rng::with_seed(1), Rules::new(Rule::Freestyle, 4, 4).unwrap());
    let name = |game: &Game| {
        let text = |it| Diagram::of(game.transformed(it).board(), game.to_move()).to_string();
        Symmetry::ALL.map(text).into_iter().min().unwrap()
    };
    let (mut games, mut table) = (Vec::new(), BTreeMap::<_, u64>::new());
    for _ in 0..300 {
        let mut game = Game::new(rules);
        for _ in 0..6 {
            let (before, point) = (name(&game), Point::new(random.u8(..4), random.u8(..4)));
            game.play(point).unwrap_or_else(|_| game.pass());
            *table.entry((before, name(&game))).or_default() += 1;
        }
        games.push(game);
    }
    let sgf = |(index, game): (usize, &Game)| {
        let players = [index.to_string(), String::new()];
        Record { players, ..Record::new(game.clone()) }.to_text(Format::Sgf)
    };
    let files = Vec::from_iter(games.iter().enumerate().map(sgf));
    let bytes = files.chunks(70).fold(Vec::new(), |bytes, some| with(&bytes, &[&some.concat()]).0);
    let export = to_sgf(&mut [book(&bytes)]).unwrap();
    let mut books =
        [&bytes, &with(&[], &[&export]).0, &with(&bytes, &[&export]).0].map(|it| book(it));
    let texts = Vec::from_iter(games.iter().map(Game::to_string));
    for game in &games[..60] {
        let game = game.after(random.usize(..6)).transformed(random.choice(Symmetry::ALL).unwrap());
        let wanted = table.iter().filter(|(from, _)| from.0 == name(&game));
        let wanted = BTreeMap::from_iter(wanted.map(|(edge, &count)| (edge.1.clone(), count)));
        let in_games = Entry::in_games(texts.iter().map(|it| (rules, &it[..], None)), &game);
        for entry in books.iter_mut().map(|book| book.entry(&game).unwrap()).chain([in_games]) {
            let after = |played: Move| name(&game.clone().replayed([played]).unwrap());
            let mut found = BTreeMap::new();
            for it in entry.ranked(&game).moves {
                *found.entry(after(it.played)).or_default() += it.games.total();
            }
            assert_eq!(found, wanted, "{game}");
        }
    }
}

#[test]
fn any_damage_is_refused_and_never_read_as_another_book() {
    let bytes = with(&[], &[PREPARED]).0;
    let copy = |bytes: &[u8]| Additions::to(Book::of_bytes(bytes.to_vec())?)?.finish();
    assert_eq!(copy(&bytes).unwrap(), bytes);
    for at in 0..bytes.len() {
        let mut changed = bytes.clone();
        changed[at] ^= 1 << (at % 8);
        assert!(copy(&changed).is_err() && copy(&bytes[..at]).is_err(), "byte {at}");
    }
    assert!(matches!(copy(b"GMKBOOK\x02\0"), Err(Error::Newer(2))));
}

#[test]
fn a_file_of_version_1_is_read() {
    // It holds `PREPARED` and the game below, and must never be written again.
    let mut book = book(include_bytes!("version-1.book"));
    let game = renju("h8i9i7g9h7");
    let entry = book.entry(&game).unwrap();
    assert_eq!(entry.comment, "my line");
    assert_eq!(listed(entry, &game), ["g7 0a", "j7 0胜"]);
    let mut additions = Additions::to(book).unwrap();
    let counts = additions.add_file(trees("(;RU[renju]RE[B+R];B[hh];W[hg])")).unwrap();
    assert_eq!(counts.known_games, 1);
}
