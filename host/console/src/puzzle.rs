//! Positions in which the side to move wins by force, or has to find a defence.

use std::sync::LazyLock;

use gomoku_engine::{Game, Point, Rules, parse_points};

use crate::PuzzleProgress;

/// One puzzle a line: the grade, the moves that the win takes, the position and any defences. The
/// `mine_puzzles` example writes it.
const LIST: &str = include_str!("../puzzles.txt");

/// A puzzle, and the released one whose progress counts for it. That asked for a defence that does
/// not exist.
const REPLACED: [(&str, &str); 1] =
    [("h8g9g10i8f9e8h10f10h11h9j11i12", "h8i9j8j9i8g8h9j7i7h6h11h10g10f11g9j6f9e8g12")];

/// A freestyle position with a proved win for the side to move, or a threat of one against it.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// An index into [`Puzzle::GRADES`].
    pub grade: usize,
    /// The winner's moves in the shortest win that the solver found, the five included.
    pub moves: usize,
    /// The position.
    pub game: Game,
    /// If the task is to defend, the moves after which the solver finds no win. [`Puzzle::moves`] is
    /// then the length of the threat.
    pub defences: Vec<Point>,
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
        let defences = parse_points(words.next().unwrap_or_default()).ok()?;
        Some(Self {
            grade: grade.parse().ok()?,
            moves: moves.parse().ok()?,
            game,
            defences,
            position,
        })
    }

    /// `Black to play and win in 3`.
    pub fn task(&self) -> String {
        let aim = if self.defences.is_empty() {
            format!("win in {}", self.moves)
        } else {
            "defend".into()
        };
        format!("{} to play and {aim}", crate::words::capital(self.game.to_move()))
    }

    /// Whether the player has solved it.
    pub fn is_solved(&self, progress: &PuzzleProgress) -> bool {
        let former = REPLACED.iter().filter(|it| it.0 == self.position).map(|it| it.1);
        former.chain([self.position]).any(|position| progress.solved.contains(position))
    }

    /// How many the player has solved.
    pub(crate) fn count_solved(progress: &PuzzleProgress) -> usize {
        Self::all().iter().filter(|puzzle| puzzle.is_solved(progress)).count()
    }
}
