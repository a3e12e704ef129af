//! Writes the built-in opening book: `cargo run --release --example opening_book engine/openings.txt`.
//!
//! Each search is appended to the file as it ends, and those that the file has are skipped. So a run can
//! be stopped and started again. Delete the file to search everything afresh.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Write};

use gomoku_engine::{
    Aim, BookEntry, Engine, Game, Limits, MultiPv, NamedOpening, OpeningBook, Point, Rule, Rules,
    Score, SearchResult, Settings, duplicate_fifths,
};

/// How many moves a search lists, and its nodes.
type Search = (usize, u64);

/// Of a renju opening.
const FOURTH_MOVES: Search = (6, 6_000_000);
/// After each of the best [`FOLLOWED_FOURTHS`]. Soosõrv-8 asks for up to eight.
const FIFTH_MOVES: Search = (8, 4_000_000);
const FOLLOWED_FOURTHS: usize = 4;
/// For each rule, this many pairs of stones are drawn at random.
const SWAP2_STARTS: u64 = 28;
/// The search for the third stone that balances such a pair.
const BALANCING_NODES: u64 = 1_000_000;
/// Of the start that results. Its score decides whether the computer lays it.
const SWAP2_REPLIES: Search = (2, 3_000_000);

struct Writer {
    engine: Engine,
    book: OpeningBook,
    file: File,
}

impl Writer {
    fn analyse(&mut self, game: &Game, aim: Aim, nodes: u64) -> Vec<SearchResult> {
        let is_fifth = game.rules().rule() == Rule::Renju && game.stone_count() == 4;
        let excluded = if is_fifth { duplicate_fifths(game) } else { Vec::new() };
        // No search may depend on the one before it, which a resumed run has not made.
        self.engine.clear();
        let (request, limits) = (MultiPv { aim, excluded }, Limits::nodes(nodes));
        self.engine.analyse(game, &request, limits, &false.into(), &mut |_| ())
    }

    /// The best moves in `game`, which is searched unless the book has it.
    fn best_moves(&mut self, game: Game, (count, nodes): Search) -> io::Result<Vec<Point>> {
        if let Some(entry) = self.book.0.iter().find(|entry| entry.game == game) {
            return Ok(entry.lines.iter().map(|line| line.0).collect());
        }
        let lines = self.analyse(&game, Aim::Best(count), nodes);
        let scores = lines.iter().map(|line| (line.best, line.score)).collect();
        let entry = BookEntry { game, nodes, lines: scores };
        self.file.write_all(format!("{entry}\n").as_bytes())?;
        eprintln!("{entry}");
        self.book.0.push(entry);
        Ok(lines.iter().map(|line| line.best).collect())
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: opening_book FILE")?;
    let file = File::options().create(true).append(true).open(&path)?;
    let book = OpeningBook::parse(&fs::read_to_string(&path)?).ok_or("the file is no book")?;
    let settings = Settings { hash_bytes: 64 << 20, seed: Some(0), ..Settings::default() };
    let mut writer = Writer { engine: Engine::new(settings), book, file };

    let renju = Rules::new(Rule::Renju, 15, 5)?;
    for stones in NamedOpening::all_stones(renju.centre()) {
        let fourths = writer.best_moves(Game::from_moves(renju, &stones)?, FOURTH_MOVES)?;
        for fourth in fourths.into_iter().take(FOLLOWED_FOURTHS) {
            let game = Game::from_moves(renju, &[&stones[..], &[fourth]].concat())?;
            // Another opening may have led here, with white's two stones in the other order.
            if writer.book.moves(&game).is_empty() {
                writer.best_moves(game, FIFTH_MOVES)?;
            }
        }
    }
    for (rule, first_seed) in [(Rule::Standard, 0), (Rule::Freestyle, SWAP2_STARTS)] {
        let rules = Rules::new(rule, 15, 5)?;
        for seed in first_seed..first_seed + SWAP2_STARTS {
            let pair = &rules.random_cluster(&mut fastrand::Rng::with_seed(seed))[..2];
            let mut game = Game::from_moves(rules, pair)?;
            if writer.book.moves(&game).is_empty() {
                let third = writer.analyse(&game, Aim::Nearest(Score(0), 1), BALANCING_NODES);
                game.play(third.first().ok_or("the board is full")?.best)?;
                writer.best_moves(game, SWAP2_REPLIES)?;
            }
        }
    }
    Ok(())
}
