//! First lessons, each a few tasks of one move.

use gomoku_engine::{Game, Point, Rule, Rules, parse_points};

use crate::PuzzleProgress;

/// One idea, and positions to practise it in.
pub struct Lesson {
    /// What the list calls it.
    pub title: &'static str,
    /// The idea, for a child.
    pub teaching: &'static str,
    /// What to do in each task.
    pub task: &'static str,
    /// What to say when it is done.
    pub praise: &'static str,
    /// Diagrams on 9x9 with black to move, and every point that does it. A test checks those.
    tasks: &'static [(&'static str, &'static str)],
}

impl Lesson {
    /// Every lesson, in order.
    pub const ALL: [Self; 7] = [
        Self {
            title: "Make five",
            teaching: "Five of your stones in a row win the game: across, down or on a slant.",
            task: "You are black. Make five in a row.",
            praise: "Five in a row. You win!",
            tasks: &[
                ("c5d5e5f5/b5d6e4f6", "g5"),
                ("e3e4e5e6/e7d4f5d6", "e2"),
                ("c3d4e5f6/g7e4d5f5", "b2"),
                ("c7d6f4g3/d5e6f5e3", "e5"),
            ],
        },
        Self {
            title: "Block a four",
            teaching: "When the other player has four, they need just one more. Put your stone there first.",
            task: "White has four. Stop the five.",
            praise: "Blocked! White cannot make five there.",
            tasks: &[
                ("b5d6e4f6/c5d5e5f5", "g5"),
                ("g7e4d5f3/c3d4e5f6", "b2"),
                ("d4f5c6g7/e3e4e6e7", "e5"),
                ("b8d4e7g5/c7d6e5g3", "f4"),
            ],
        },
        Self {
            title: "An open four",
            teaching: "Four in a row with both ends free cannot be stopped. One end is blocked, and you take the other.",
            task: "Make four with both ends free.",
            praise: "An open four. White cannot block both ends.",
            tasks: &[("d5e5f5/d6e3g7", "c5 g5"), ("d4e5f6/h8e4c6", "c3"), ("e3e4e6/d5f4g7", "e5")],
        },
        Self {
            title: "Block a three",
            teaching: "Three with both ends free will become an open four. Block it now, while you can.",
            task: "White has an open three. Block it.",
            praise: "Good. Now white cannot make an open four.",
            tasks: &[
                ("d6e3g7/d5e5f5", "c5 g5"),
                ("e4c5g3/d4e5f6", "c3 g7"),
                ("d5f4g7/e3e4e6", "e2 e5 e7"),
                ("d4f6b5/c7e5f4", "b8 d6 g3"),
            ],
        },
        Self {
            title: "Two threes",
            teaching: "One stone can make two open threes. That is a fork: only one of them can be blocked.",
            task: "Make two open threes with one stone.",
            praise: "A fork! White can block only one.",
            tasks: &[
                ("c5d5e6e7/b8g3h7d2", "e5"),
                ("c3d4f4g3/b6h6e8e2", "e5"),
                ("c5e5f6f7/b2h3d8c7", "f5"),
            ],
        },
        Self {
            title: "Four and three",
            teaching: "The best fork is a four with an open three. The four must be blocked, and then your three wins.",
            task: "Make a four and an open three with one stone.",
            praise: "A four-three. White has no time to block both.",
            tasks: &[
                ("b5c5d5e3e4/a5g7c8h3b7", "e5"),
                ("b2c3d4f4g3/a1c6h7e8e2", "e5"),
                ("f2f3f4c6d6/f1b3h8c8h4", "f6"),
            ],
        },
        Self {
            title: "Stop a fork",
            teaching: "Look for two of the other player's lines that cross at an empty point. Take that point first.",
            task: "Take the point where white would fork.",
            praise: "Well seen. That was white's fork.",
            tasks: &[
                ("b8g3h7d2/c5d5e6e7", "e5"),
                ("a1c6h7e8e2/b2c3d4f4g3", "e5"),
                ("f1b3h8c8h4/f2f3f4c6d6", "f6"),
            ],
        },
    ];

    /// Each task's position and answers.
    ///
    /// # Panics
    /// Never: a test reads every task.
    pub fn tasks(&self) -> impl ExactSizeIterator<Item = (Game, Vec<Point>)> {
        self.tasks.iter().map(|(diagram, answers)| {
            let rules = Rules::new(Rule::Freestyle, 9, 5).ok();
            let game = rules.and_then(|rules| Game::parse(rules, &format!("{diagram}/b")).ok());
            game.zip(parse_points(answers).ok()).expect("a test reads every task")
        })
    }

    /// The first task that the player has not done, or if all are done, the first.
    pub fn next_task(&self, progress: &PuzzleProgress) -> usize {
        self.tasks().position(|(game, _)| !progress.solved.contains(&game.to_string())).unwrap_or(0)
    }

    /// How many of its tasks the player has done.
    pub fn done(&self, progress: &PuzzleProgress) -> usize {
        self.tasks().filter(|(game, _)| progress.solved.contains(&game.to_string())).count()
    }
}
