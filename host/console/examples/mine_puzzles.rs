//! Mines the console's puzzles from self-play and prints `puzzles.txt`.
//!
//! `cargo run --release -p gomoku-console --example mine_puzzles > puzzles.new`
//!
//! Each game gives at most one puzzle. A grade follows from the length of the shortest win that the
//! solver finds and from whether fours alone achieve it. Players' progress is kept by position, so
//! the puzzles that exist stay, and only those that a kind is short of are mined. To get more, raise
//! the counts in `WANTED`, and replace `puzzles.txt` with the output.

use gomoku_console::Puzzle;
use gomoku_engine::{
    Engine, Game, Goal, Level, Limits, Move, Point, Proof, Rules, Settings, SolveMode, solve,
    solve_any,
};

const PROOF_NODES: u64 = 40_000;
/// A defence must stand up to this many.
const DEFENCE_NODES: u64 = 400_000;
const MAX_DEFENCES: usize = 3;
/// Enough stones to hide the win, and few enough to take in from a sofa.
const STONES: std::ops::RangeInclusive<usize> = 10..=44;
const FIRST_STONES: usize = 20;

/// The grade, whether it is a defence, and for a win in one or two, its length.
type Kind = (usize, bool, usize);
const WANTED: [(Kind, usize); 11] = [
    ((0, false, 1), 4),
    ((0, false, 2), 4),
    ((0, false, 0), 12),
    ((1, false, 0), 12),
    ((2, false, 0), 12),
    ((3, false, 0), 12),
    ((4, false, 0), 12),
    ((0, true, 0), 4),
    ((1, true, 0), 3),
    ((2, true, 0), 3),
    ((3, true, 0), 2),
];

struct Find {
    grade: usize,
    moves: usize,
    position: String,
    defences: Vec<Point>,
}

impl Find {
    fn kind(&self) -> Kind {
        let is_defence = !self.defences.is_empty();
        (self.grade, is_defence, if self.moves < 3 && !is_defence { self.moves } else { 0 })
    }
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes: Some(nodes), ..Limits::default() }
}

/// The winner's moves, if the side to move wins by `means`.
fn win(game: &Game, means: SolveMode) -> Option<usize> {
    match solve(game, game.to_move(), means, nodes(PROOF_NODES), &false.into()).proof {
        Proof::Win(line) => Some(line.len().div_ceil(2)),
        _ => None,
    }
}

fn attack(game: &Game) -> Option<Find> {
    // A forced block is no puzzle.
    let threatened =
        game.board().empty_points().any(|point| game.board().wins(point, !game.to_move()));
    let moves = win(game, SolveMode::Vct).filter(|_| !threatened)?;
    let grade = match (moves, win(game, SolveMode::Vcf) == Some(moves)) {
        (1..=2, _) if game.moves().len() <= FIRST_STONES => 0,
        (3, true) => 0,
        (4, _) => 1,
        (5, _) | (6, true) => 2,
        (6..=7, _) | (8..=9, true) => 3,
        (8..=12, _) => 4,
        _ => return None,
    };
    Some(Find { grade, moves, position: game.to_string(), defences: Vec::new() })
}

/// A threat of continuous fours that few moves answer, and no four puts off.
fn defence(game: &Game, engine: &mut Engine, is_wanted: impl Fn(Kind) -> bool) -> Option<Find> {
    let moves = win(&game.clone().replayed([Move::Pass]).ok()?, SolveMode::Vcf)?;
    let grade = moves.saturating_sub(2).min(3);
    let has_four = engine.list_moves(game).iter().any(|it| it.own.force > Default::default());
    if !is_wanted((grade, true, 0)) || has_four {
        return None;
    }
    let holds = |&point: &Point| {
        let next = game.clone().replayed([Move::At(point)]).expect("the point is empty");
        let means = SolveMode::Vct;
        !matches!(
            solve_any(&next, next.to_move(), means, nodes(DEFENCE_NODES), &false.into()).proof,
            Proof::Win(_)
        )
    };
    let defences: Vec<_> =
        game.board().empty_points().filter(holds).take(MAX_DEFENCES + 1).collect();
    let is_sound = (1..=MAX_DEFENCES).contains(&defences.len())
        && engine
            .think(game, Goal::Score, nodes(DEFENCE_NODES), &false.into(), &mut |_| ())?
            .score
            .expectation()
            > 0.2;
    is_sound.then(|| Find { grade, moves, position: game.to_string(), defences })
}

fn self_play(seed: u64) -> Game {
    let level = [Level::Club, Level::Strong][seed as usize % 2];
    let mut engine = Engine::new(Settings {
        level,
        seed: Some(seed),
        hash_bytes: 1 << 20,
        ..Settings::default()
    });
    let mut game = Game::new(Rules::default());
    while let Some(thought) =
        engine.best(&game, Limits::default()).filter(|_| game.moves().len() < 60)
    {
        game.play(thought.best).expect("the engine's move is legal");
    }
    game
}

fn main() {
    let known = |Puzzle { grade, moves, game, defences, .. }: &Puzzle| Find {
        grade: *grade,
        moves: *moves,
        position: game.to_string(),
        defences: defences.clone(),
    };
    let mut found: Vec<_> = Puzzle::all().iter().map(known).collect();
    let mut engine = Engine::new(Settings { seed: Some(0), ..Settings::default() });
    for seed in 1.. {
        let is_short = |&&(kind, count): &&(Kind, usize)| {
            found.iter().filter(|it| it.kind() == kind).count() < count
        };
        let wanted: Vec<_> = WANTED.iter().filter(is_short).map(|(kind, _)| *kind).collect();
        if wanted.is_empty() {
            break;
        }
        let (game, wants_win) = (self_play(seed), wanted.iter().any(|kind| !kind.1));
        let find = STONES.filter(|&stones| stones < game.moves().len()).rev().find_map(|stones| {
            let position = game.after(stones);
            let attack = wants_win
                .then(|| attack(&position))
                .flatten()
                .filter(|it| wanted.contains(&it.kind()));
            attack.or_else(|| defence(&position, &mut engine, |kind| wanted.contains(&kind)))
        });
        found.extend(find);
    }
    found.sort_by_key(|it| (it.grade, it.moves, !it.defences.is_empty(), it.position.len()));
    for Find { grade, moves, position, defences } in found {
        let defences: String = defences.iter().map(Point::to_string).collect();
        println!("{}", format!("{grade} {moves} {position} {defences}").trim_end());
    }
}
