//! Solves and grades the console's puzzles afresh, mines more from self-play, and prints `puzzles.txt`.
//!
//! `cargo run --release -p gomoku-console --example mine_puzzles > puzzles.new`
//!
//! A puzzle's difficulty is its length plus the times that the computer's lower levels fail at it, and
//! each grade takes a fifth of the puzzles in that order. Players' progress is
//! kept by position, so the puzzles that exist stay. To get more, raise `WANTED`, and replace
//! `puzzles.txt` with the output.

use gomoku_console::Puzzle;
use gomoku_engine::{Engine, Game, Level, Limits, Move, Outcome, Point, Problem, Rules, Settings};

const WANTED: usize = 80;
/// For the solver: to find a puzzle, to settle its length, and to refute a defence.
const MINING_NODES: u64 = 20_000;
const LENGTH_NODES: u64 = 6_000_000;
const DEFENCE_NODES: u64 = 1_000_000;
/// Enough stones to hide the win, and few enough to take in from a sofa.
const STONES: std::ops::RangeInclusive<usize> = 10..=44;
/// Each of these levels tries each puzzle this many times...
const LEVELS: [usize; 6] = [2, 4, 6, 8, 10, 12];
const TRIES: u64 = 4;
/// ...with this many moves to spare, against the best level at this many nodes.
const SPARE_MOVES: u32 = 1;
const DEFENDER_NODES: u64 = 1000;

struct Find {
    failures: u32,
    moves: u32,
    game: Game,
    defences: Vec<Point>,
}

fn engine(level: Level, seed: u64) -> Engine {
    Engine::new(Settings { level, seed: Some(seed), hash_bytes: 1 << 18, ..Settings::default() })
}

fn then(game: &Game, played: Move) -> Game {
    game.clone().replayed([played]).expect("the move is legal")
}

struct Miner {
    master: Engine,
}

impl Miner {
    /// The moves of the shortest win for the side to move that is found.
    fn length(
        &mut self,
        game: &Game,
        problem: fn(gomoku_engine::Stone) -> Problem,
        nodes: u64,
    ) -> Option<u32> {
        self.master
            .solve(game, &problem(game.to_move()), Limits::nodes(nodes), &false.into())
            .moves()
    }

    fn attack(&mut self, game: &Game) -> Find {
        let moves = self.length(game, Problem::shortest, LENGTH_NODES).expect("a puzzle has a win");
        let failures = failures(|player| {
            let (mut play, limits) = (game.clone(), Limits::nodes(DEFENDER_NODES));
            self.master.clear();
            for _ in 0..moves + SPARE_MOVES {
                player
                    .best(&play, Limits::default())
                    .inspect(|it| play = then(&play, Move::At(it.best)));
                self.master.best(&play, limits).inspect(|it| play = then(&play, Move::At(it.best)));
            }
            play.outcome() == Some(Outcome::Win(game.to_move()))
        });
        Find { failures, moves, game: game.clone(), defences: Vec::new() }
    }

    /// The defences are the moves that the solver cannot refute.
    fn defence(&mut self, game: &Game) -> Find {
        let moves = self.length(&then(game, Move::Pass), Problem::shortest, LENGTH_NODES);
        let holds = |&point: &Point| {
            self.length(&then(game, Move::At(point)), Problem::any_win, DEFENCE_NODES).is_none()
        };
        let defences: Vec<_> = game.board().empty_points().filter(holds).collect();
        assert!(!defences.is_empty(), "{game} has no defence");
        let failures = failures(|player| {
            player.best(game, Limits::default()).is_some_and(|it| defences.contains(&it.best))
        });
        Find {
            failures,
            moves: moves.expect("a defence has a threat"),
            game: game.clone(),
            defences,
        }
    }

    /// The first position of a game in which the side to move has a win, unless it must block a four.
    fn mine(&mut self, seed: u64) -> Option<Find> {
        let (mut player, mut game) = (engine(Level::Strong, seed), Game::new(Rules::default()));
        while game.stone_count() <= *STONES.end() {
            let is_forced = then(&game, Move::Pass).winning_move().is_some();
            if STONES.contains(&game.stone_count())
                && !is_forced
                && self
                    .length(&game, Problem::shortest, MINING_NODES)
                    .is_some_and(|moves| moves <= 7)
            {
                return Some(self.attack(&game));
            }
            game = then(&game, Move::At(player.best(&game, Limits::default())?.best));
        }
        None
    }
}

fn failures(mut solves: impl FnMut(&mut Engine) -> bool) -> u32 {
    let tries = LEVELS.into_iter().flat_map(|level| (0..TRIES).map(move |seed| (level, seed)));
    tries.map(|(level, seed)| u32::from(!solves(&mut engine(Level::LADDER[level - 1], seed)))).sum()
}

fn main() {
    let mut miner = Miner { master: engine(Level::Master, 0) };
    let regrade = |Puzzle { game, defences, .. }: &Puzzle| match defences[..] {
        [] => miner.attack(game),
        _ => miner.defence(game),
    };
    let mut found: Vec<_> = Puzzle::all().iter().map(regrade).collect();
    let mut seeds = 1000..;
    while found.len() < WANTED {
        let new = seeds.find_map(|seed| miner.mine(seed));
        found.extend(new.filter(|new| found.iter().all(|old| old.game != new.game)));
    }
    found.sort_by_key(|it| (it.failures + it.moves, it.moves, it.game.stone_count()));
    let count = found.len();
    let mut graded =
        Vec::from_iter((0..).map(|rank| rank * Puzzle::GRADES.len() / count).zip(found));
    graded.sort_by_key(|(grade, it)| (*grade, it.moves, !it.defences.is_empty()));
    for (grade, Find { moves, game, defences, .. }) in graded {
        let defences: String = defences.iter().map(Point::to_string).collect();
        println!("{}", format!("{grade} {moves} {game} {defences}").trim_end());
    }
}
