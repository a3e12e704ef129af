//! Setting up any position.

use gomoku_engine::{Board, Diagram, Game, Point, Stone};
use gomoku_records::{Error, NodeId, Tree, has_two_winners};

use super::{Action, Analysis, Focus, step_cursor};
use crate::view::{BoardView, Tone, View, Widget};
use crate::{Button, context::Context, words};

pub(super) struct Editor {
    board: Board,
    to_move: Stone,
    /// Both as they were before each edit, the latest last.
    history: Vec<(Board, Stone)>,
}

impl Editor {
    pub fn of(game: &Game) -> Self {
        Self { board: game.board().clone(), to_move: game.to_move(), history: Vec::new() }
    }

    /// On `game`, with one edit that has led to `edited`.
    pub fn resumed(game: &Game, edited: &Game) -> Self {
        Self { history: vec![(game.board().clone(), game.to_move())], ..Self::of(edited) }
    }

    pub fn diagram(&self) -> Diagram {
        Diagram::of(&self.board, self.to_move)
    }

    fn cycle(&mut self, point: Point) {
        let next = match self.board.get(point) {
            None => Some(Stone::Black),
            Some(Stone::Black) => Some(Stone::White),
            Some(Stone::White) => None,
        };
        self.board.set(point, next);
    }

    pub fn game(&self) -> Game {
        let rules = self.board.rules();
        Game::from_diagram(rules, &self.diagram()).unwrap_or_else(|_| Game::new(rules))
    }

    /// Adds the stones after `node`, unless they are those of its own position. A diagram after the
    /// last move would become the whole game, so it is a variation.
    pub fn add_to(&self, tree: &mut Tree, node: NodeId) -> Result<Option<NodeId>, Error> {
        let game = tree.game_at(node)?;
        if self.diagram() == Diagram::of(game.board(), game.to_move()) {
            return Ok(None);
        } else if tree.main_line().any(|node| tree.played(node).is_some()) {
            tree.close_main_line();
        }
        tree.edit_board(node, &self.diagram()).map(Some)
    }

    pub fn view(&self, cursor: Point) -> View {
        let (rules, diagram, game) = (self.board.rules(), self.diagram(), self.game());
        let [black, white] = diagram.stones.map(|stones| stones.len());
        let board = BoardView { cursor: Some(cursor), ..BoardView::of(&game, false) };
        let panel = vec![
            Widget::heading("Set up"),
            Widget::Text(format!("{} to move", words::capital(self.to_move)), Tone::Accent),
            Widget::Gap,
            Widget::text(
                "Press once for a black stone, twice for a white one, and again to clear the point.",
                Tone::Plain,
            ),
            Widget::Stretch,
            Widget::Text(format!("{black} black, {white} white"), Tone::Quiet),
            Widget::Text(words::rules(rules), Tone::Quiet),
        ];
        let hints = vec![
            (Button::A, "Stone"),
            (Button::X, "Turn"),
            (Button::Y, "Clear all"),
            (Button::B, if self.history.is_empty() { "Cancel" } else { "Undo" }),
            (Button::Start, "Done"),
        ];
        View::large_board(board, panel, hints)
    }
}

impl Analysis {
    pub(super) fn on_editor_action(&mut self, action: Action, context: &mut Context) {
        let Focus::Editor(editor) = &mut self.focus else { return };
        let before = (editor.board.clone(), editor.to_move);
        match action {
            Action::SelectPoint(point) => self.cursor = point,
            Action::Place(point) if self.game.rules().contains(point) => {
                self.cursor = point;
                editor.cycle(point);
            }
            Action::Place(point) => context.notify(format!("{point} is off the board.")),
            Action::Press(_, Button::A) => editor.cycle(self.cursor),
            Action::Press(_, Button::X) => editor.to_move = !editor.to_move,
            Action::Press(_, Button::Y) => editor.board = Board::new(self.game.rules()),
            Action::Press(_, Button::B) => {
                return match editor.history.pop() {
                    Some(earlier) => (editor.board, editor.to_move) = earlier,
                    None => self.focus = Focus::Board,
                };
            }
            Action::Press(_, Button::Start) if has_two_winners(&editor.game()) => {
                context.notify("Both sides have a winning line. Take a stone from one of them.");
            }
            Action::Press(_, Button::Start) => {
                let added = editor.add_to(&mut self.tree, self.node);
                self.focus = Focus::Board;
                match added {
                    Ok(Some(node)) => {
                        self.has_changed = true;
                        self.go_to(node, context);
                    }
                    Ok(None) => {}
                    Err(error) => context.notify(words::capital(error) + "."),
                }
                return;
            }
            Action::Press(_, direction) => {
                self.cursor = step_cursor(self.cursor, direction, &self.game)
            }
            Action::SelectRow(_) | Action::PointerMoved | Action::Character(_) | Action::Pause => {}
        }
        if (&editor.board, editor.to_move) != (&before.0, before.1) {
            editor.history.push(before);
            // The stones are saved with the place, which needs a stored analysis to be in.
            self.has_changed = self.id.is_none();
        }
    }
}
