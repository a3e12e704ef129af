//! Replays the path from the root to a node as a game.

use std::iter::successors;
use std::time::Duration;

use gomoku_engine::{
    Board, Diagram, Game, MAX_TURNS, Move, MoveError, NotationError, Point, Stone,
};

use super::{NodeId, Tree};
use crate::Error;
use crate::line::Line;
use crate::sgf_syntax::{colour_letter, format_point, parse_colour, parse_point, values};

/// The most points that are set up or cleared along one line: the largest board, 25 times over.
const MAX_EDITS: usize = 10_000;

/// The state of a walk from the root.
struct Walk {
    line: Line,
    board: Board,
    /// None until a move or SGF's `PL` property gives it.
    to_move: Option<Stone>,
    edits: usize,
    /// Whether set-up stones came after moves, and whether a side moved twice running.
    restarted: bool,
    skipped: bool,
}

impl Tree {
    /// The game as it stands at `node`.
    ///
    /// # Errors
    /// Names the first thing on the way there that cannot be played.
    pub fn game_at(&self, node: NodeId) -> Result<Game, Error> {
        let line = self.line_to(node, &mut Vec::new())?;
        let (game, fault) = line.replay(self.rules)?;
        fault.map(Error::from).or(line.parse_error).map_or(Ok(game), Err)
    }

    /// Adds a child of `node` that changes its position into `diagram`. A root with neither stones
    /// nor moves takes the diagram itself.
    ///
    /// # Errors
    /// If a stone is off the board, or the tree is full.
    pub fn edit_board(&mut self, node: NodeId, diagram: &Diagram) -> Result<NodeId, Error> {
        let (before, after) = (self.game_at(node)?, Game::from_diagram(self.rules, diagram));
        let after = after.map_err(|cause| Error::Unplayable(cause.to_string()))?;
        let is_blank = self.end() == NodeId::ROOT && before.stone_count() == 0;
        let edit = if is_blank { node } else { self.add_child(node, None)? };
        for (name, stone) in [("AB", Some(Stone::Black)), ("AW", Some(Stone::White)), ("AE", None)]
        {
            let changes =
                |&at: &Point| after.board().get(at) == stone && before.board().get(at) != stone;
            for point in self.rules.points().filter(changes) {
                self.append(edit, name, &format_point(self.sgf_point(point)));
            }
        }
        self.set(edit, "PL", colour_letter(diagram.to_move));
        Ok(edit)
    }

    pub(crate) fn line_to(&self, end: NodeId, notes: &mut Vec<String>) -> Result<Line, Error> {
        let path: Vec<_> = successors(Some(end), |&node| self.parent(node)).collect();
        let mut walk = Walk {
            line: Line::default(),
            board: Board::new(self.rules),
            to_move: None,
            edits: 0,
            restarted: false,
            skipped: false,
        };
        for &node in path.iter().rev() {
            self.apply_setup(node, &mut walk)?;
            let Some((stone, place)) = self.raw_move(node) else { continue };
            let time = parse_time(&self.comment(node)).unwrap_or_default();
            if let Err(error) = self.move_at(place).and_then(|it| walk.play(stone, it, time)) {
                walk.line.parse_error = Some(error);
                break;
            } else if walk.line.moves.len() > MAX_TURNS {
                return Err(NotationError::TooManyMoves.into());
            }
        }
        if walk.to_move.is_none() {
            let next = self.line_from(end).find_map(|node| self.raw_move(node));
            let [black, white] = walk.line.start.stones.each_ref().map(Vec::len);
            let likely = if black == white + 1 { Stone::White } else { Stone::Black };
            walk.line.start.to_move = next.map_or(likely, |(stone, _)| stone);
            if next.is_none() && black + white > 0 {
                notes.push(format!("the diagram has no PL to say who moves, so {likely} does"));
            }
        }
        if walk.restarted {
            notes.push("the board is edited during the game, which is read from there on".into());
        }
        if walk.skipped {
            notes.push("a side moves out of turn, which is read as a pass by the other".into());
        }
        Ok(walk.line)
    }

    /// Applies a node's `AB`, `AW` and `AE`, which add and erase stones, and its `PL`, the side to move.
    fn apply_setup(&self, node: NodeId, walk: &mut Walk) -> Result<(), Error> {
        let (before, mut to_move) = (walk.board.clone(), None);
        for (name, value) in values(self.properties(node)) {
            let stone = match name {
                "AB" => Some(Stone::Black),
                "AW" => Some(Stone::White),
                "AE" => None,
                "PL" => {
                    to_move = Some(parse_colour(value)?);
                    continue;
                }
                _ => continue,
            };
            if !value.trim().is_empty() {
                self.set_points(value, stone, walk)?;
            }
        }
        if walk.board != before {
            walk.restarted |= !walk.line.moves.is_empty();
            // After moves, the side to move is unknown again until the next move or `PL`.
            let start = Diagram::of(&walk.board, walk.to_move.unwrap_or(Stone::Black));
            walk.to_move.take_if(|_| !walk.line.moves.is_empty());
            walk.line = Line { start, ..Line::default() };
        }
        match to_move {
            Some(stone) if walk.line.moves.is_empty() => {
                (walk.line.start.to_move, walk.to_move) = (stone, Some(stone));
            }
            // In a node with a move, some programs use `PL` for the next turn, so it is ignored
            // there.
            Some(stone) if self.raw_move(node).is_none() => walk.set_to_move(stone),
            _ => {}
        }
        Ok(())
    }

    /// Sets or clears a point, or a rectangle such as `aa:cc`.
    fn set_points(&self, value: &str, stone: Option<Stone>, walk: &mut Walk) -> Result<(), Error> {
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        let (one, other) = (parse_point(first)?, parse_point(last)?);
        for y in one.1.min(other.1)..=one.1.max(other.1) {
            for x in one.0.min(other.0)..=one.0.max(other.0) {
                walk.board.set(self.point_at((x, y))?, stone);
                walk.edits += 1;
            }
        }
        match walk.edits {
            ..=MAX_EDITS => Ok(()),
            _ => Err(Error::Unplayable(format!("more stones are set up than {MAX_EDITS}"))),
        }
    }
}

impl Walk {
    /// Makes it `stone`'s turn, by inserting a pass if it is the other side's.
    fn set_to_move(&mut self, stone: Stone) {
        match self.to_move.replace(stone) {
            None => self.line.start.to_move = stone,
            Some(due) if due == stone => {}
            Some(_) => {
                self.line.moves.push(Move::Pass);
                self.line.times.push(Duration::ZERO);
                self.skipped = true;
            }
        }
    }

    fn play(&mut self, stone: Stone, played: Move, time: Duration) -> Result<(), Error> {
        if let Move::At(point) = played {
            if self.board.get(point).is_some() {
                let (number, cause) = (self.line.moves.len() + 1, MoveError::Occupied(point));
                return Err(NotationError::Illegal { number, cause }.into());
            }
            self.board.set(point, Some(stone));
        }
        self.set_to_move(stone);
        self.line.moves.push(played);
        self.line.times.push(time);
        self.to_move = Some(!stone);
        Ok(())
    }
}

/// The time in a comment such as `42ms`.
pub(super) fn parse_time(comment: &str) -> Option<Duration> {
    let ms = comment.trim().strip_suffix("ms").or(comment.trim().strip_suffix("MS"))?;
    ms.parse().ok().map(Duration::from_millis)
}
