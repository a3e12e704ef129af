//! From a path through a tree to a game.

use std::iter::successors;
use std::time::Duration;

use gomoku_engine::{
    Board, Diagram, Game, MAX_TURNS, Move, MoveError, NotationError, Point, Stone,
};

use super::{NodeId, Tree};
use crate::Error;
use crate::line::Line;
use crate::sgf_syntax::{colour, initial, letters, place, values};

/// The most points that are set up or cleared along one line: the largest board, 25 times over.
const MAX_EDITS: usize = 10_000;

/// A line as far as it has been followed.
struct Walk {
    line: Line,
    board: Board,
    /// None until a move or `PL` has said.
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
        fault.map(Error::from).or(line.broken).map_or(Ok(game), Err)
    }

    /// A node after `node` that changes its position into `diagram`. A root that has neither
    /// stones nor moves takes the diagram itself.
    ///
    /// # Errors
    /// If a stone is off the board, or the tree is full.
    pub fn edit_board(&mut self, node: NodeId, diagram: &Diagram) -> Result<NodeId, Error> {
        let (before, after) = (self.game_at(node)?, Game::from_diagram(self.rules, diagram));
        let after = after.map_err(|cause| Error::Unplayable(cause.to_string()))?;
        let is_blank = self.end() == NodeId::ROOT && before.stone_count() == 0;
        let edit = if is_blank { node } else { self.grow(node, None)? };
        for (name, stone) in [("AB", Some(Stone::Black)), ("AW", Some(Stone::White)), ("AE", None)]
        {
            let changes =
                |&at: &Point| after.board().get(at) == stone && before.board().get(at) != stone;
            for point in self.rules.points().filter(changes) {
                self.append(edit, name, &letters(self.place_of(point)));
            }
        }
        self.set(edit, "PL", initial(diagram.to_move));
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
            self.set_up(node, &mut walk)?;
            let Some((stone, place)) = self.written_move(node) else { continue };
            let time = time(&self.comment(node)).unwrap_or_default();
            if let Err(error) = self.move_at(place).and_then(|it| walk.play(stone, it, time)) {
                walk.line.broken = Some(error);
                break;
            } else if walk.line.moves.len() > MAX_TURNS {
                return Err(NotationError::TooManyMoves.into());
            }
        }
        if walk.to_move.is_none() {
            let next = self.line_from(end).find_map(|node| self.written_move(node));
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

    fn set_up(&self, node: NodeId, walk: &mut Walk) -> Result<(), Error> {
        let (before, mut to_move) = (walk.board.clone(), None);
        for (name, value) in values(self.properties(node)) {
            let stone = match name {
                "AB" => Some(Stone::Black),
                "AW" => Some(Stone::White),
                "AE" => None,
                "PL" => {
                    to_move = Some(colour(value)?);
                    continue;
                }
                _ => continue,
            };
            if !value.trim().is_empty() {
                self.edit(value, stone, walk)?;
            }
        }
        if walk.board != before {
            walk.restarted |= !walk.line.moves.is_empty();
            // The next move, if there is one, knows better than the last whose turn it is.
            let start = Diagram::of(&walk.board, walk.to_move.unwrap_or(Stone::Black));
            walk.to_move.take_if(|_| !walk.line.moves.is_empty());
            walk.line = Line { start, ..Line::default() };
        }
        match to_move {
            Some(stone) if walk.line.moves.is_empty() => {
                (walk.line.start.to_move, walk.to_move) = (stone, Some(stone));
            }
            // Beside a move, some programs mean the turn after it.
            Some(stone) if self.written_move(node).is_none() => walk.give_turn(stone),
            _ => {}
        }
        Ok(())
    }

    /// Sets or clears a point, or a rectangle such as `aa:cc`.
    fn edit(&self, value: &str, stone: Option<Stone>, walk: &mut Walk) -> Result<(), Error> {
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        let (one, other) = (place(first)?, place(last)?);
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
    fn give_turn(&mut self, stone: Stone) {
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
        self.give_turn(stone);
        self.line.moves.push(played);
        self.line.times.push(time);
        self.to_move = Some(!stone);
        Ok(())
    }
}

/// The time in a comment such as `42ms`.
pub(super) fn time(comment: &str) -> Option<Duration> {
    let ms = comment.trim().strip_suffix("ms").or(comment.trim().strip_suffix("MS"))?;
    ms.parse().ok().map(Duration::from_millis)
}
