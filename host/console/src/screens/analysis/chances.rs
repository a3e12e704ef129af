//! The graph of black's chances along the present line, which a web page draws beside the board.

use gomoku_engine::Game;

use crate::Task;
use crate::context::{Context, Request};
use crate::view::{Graph, MoveList};

#[derive(Default)]
pub(super) struct Chances {
    line: Option<Game>,
    /// After each number of its moves, from none, as far as they are known.
    values: Vec<f32>,
    request: Request,
}

impl Chances {
    /// Keeps what `line` shares with the last one, and asks for the rest.
    pub fn follow(&mut self, line: Game, context: &mut Context) {
        let last = self.line.take().filter(|last| last.after(0) == line.after(0));
        let shared = last.map_or(0, |last| {
            1 + last.history().iter().zip(line.history()).take_while(|(a, b)| a == b).count()
        });
        self.values.truncate(shared);
        match self.values.len() {
            known if known > line.history().len() => self.request.cancel(context),
            known => self.request.start(Task::Chances(line.clone(), known), context),
        }
        self.line = Some(line);
    }

    pub fn push(&mut self, value: f32) {
        self.values.push(value);
    }

    /// Takes a deeper search's value for the position after `moves`.
    pub fn refine(&mut self, moves: usize, value: f32) {
        if let Some(known) = self.values.get_mut(moves) {
            *known = value;
        }
    }

    pub fn graph(&self, MoveList { game, shown }: &MoveList) -> Graph {
        let span = game.history().len() + 1;
        Graph { values: self.values.clone(), span, cursor: Some(*shown), flags: Vec::new() }
    }
}
