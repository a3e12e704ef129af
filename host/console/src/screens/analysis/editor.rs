//! Setting up any position.

use gomoku_engine::{Board, Diagram, Game, Point, Stone};

use super::{Action, Analysis, Focus, step_cursor};
use crate::view::{BoardView, Tone, View, Widget};
use crate::{Button, context::Context, words};

pub(super) struct Editor {
    board: Board,
    to_move: Stone,
}

impl Editor {
    pub fn of(game: &Game) -> Self {
        Self { board: game.board().clone(), to_move: game.to_move() }
    }

    fn diagram(&self) -> Diagram {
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

    pub fn view(&self, cursor: Point) -> View {
        let (rules, diagram) = (self.board.rules(), self.diagram());
        let game = Game::from_diagram(rules, &diagram).unwrap_or_else(|_| Game::new(rules));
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
            (Button::B, "Cancel"),
            (Button::Start, "Done"),
        ];
        View::large_board(board, panel, hints)
    }
}

impl Analysis {
    pub(super) fn on_editor_action(&mut self, action: Action, context: &mut Context) {
        let Focus::Editor(editor) = &mut self.focus else { return };
        match action {
            Action::HoverPoint(point) => self.cursor = point,
            Action::Place(point) if self.game.rules().contains(point) => {
                self.cursor = point;
                editor.cycle(point);
            }
            Action::Place(point) => context.notify(format!("{point} is off the board.")),
            Action::Press(_, Button::A) => editor.cycle(self.cursor),
            Action::Press(_, Button::X) => editor.to_move = !editor.to_move,
            Action::Press(_, Button::Y) => editor.board = Board::new(self.game.rules()),
            Action::Press(_, Button::B) => self.focus = Focus::Board,
            Action::Press(_, Button::Start) => {
                let diagram = editor.diagram();
                self.focus = Focus::Board;
                if diagram != Diagram::of(self.game.board(), self.game.to_move()) {
                    self.apply_diagram(&diagram, context);
                }
            }
            Action::Press(_, direction) => {
                self.cursor = step_cursor(self.cursor, direction, &self.game)
            }
            Action::SelectRow(_) | Action::PointerMoved | Action::Character(_) | Action::Pause => {}
        }
    }

    fn apply_diagram(&mut self, diagram: &Diagram, context: &mut Context) {
        match self.tree.edit_board(self.node, diagram) {
            Ok(node) => {
                self.unsaved = true;
                self.go_to(node, context);
            }
            Err(error) => context.notify(words::capital(error) + "."),
        }
    }
}
