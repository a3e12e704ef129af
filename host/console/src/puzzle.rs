//! Positions in which the side to move wins by force.

use std::sync::LazyLock;

use gomoku_engine::{Game, Rules};

use crate::Progress;

/// One a line: the grade, the moves that the win takes, and the position. The `mine_puzzles`
/// example writes it.
const LIST: &str = include_str!("../puzzles.txt");

/// A freestyle position with a proved win for the side to move.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// An index into [`Puzzle::GRADES`].
    pub grade: usize,
    /// The winner's moves in the shortest win that the solver found, the five included.
    pub moves: usize,
    /// The position.
    pub game: Game,
    position: &'static str,
}

impl Puzzle {
    /// The grades, easiest first.
    pub const GRADES: [&str; 5] = ["Warm-up", "Easy", "Medium", "Hard", "Fiendish"];

    /// Every puzzle, easiest first.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
            LIST.lines()
                .map(|line| Puzzle::parse(line).expect("a test reads every puzzle"))
                .collect()
        });
        &ALL
    }

    fn parse(line: &'static str) -> Option<Self> {
        let mut words = line.split(' ');
        let (grade, moves, position) = (words.next()?, words.next()?, words.next()?);
        let game = Game::parse(Rules::default(), position).ok()?;
        Some(Self { grade: grade.parse().ok()?, moves: moves.parse().ok()?, game, position })
    }

    /// Whether the player has solved it.
    pub fn is_solved(&self, progress: &Progress) -> bool {
        progress.solved.contains(self.position)
    }
}
