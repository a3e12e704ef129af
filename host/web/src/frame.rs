//! A view with everything worked out that takes the rules of the game, so that the page only draws.

use gomoku_console::view::{BoardView, Graph, Layout, Listing, Mark, MoveList, Row, View, Widget};
use gomoku_console::{Console, Theme, words};
use gomoku_engine::{Point, Stone};
use serde::Serialize;

use crate::toolbar::{self, Tool};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    screen: &'static str,
    address: String,
    depth: usize,
    layout: Layout,
    theme: Theme,
    has_pad: bool,
    /// Whether the panel is a dialog, which leaves the board alone until it is closed.
    is_modal: bool,
    previews_rows: bool,
    /// Whether the move list and the graph lead to their positions.
    can_seek: bool,
    rules: String,
    board: Board,
    panel: Vec<Widget>,
    row_ids: Vec<String>,
    moves: Option<Moves>,
    chances: Option<Graph>,
    listing: Option<Listing>,
    toolbar: Vec<Tool>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Board {
    size: u8,
    position: String,
    stones: Vec<BoardStone>,
    to_move: Stone,
    cursor: Option<Point>,
    /// The point that a finger's next tap there would play.
    aimed: Option<Point>,
    marks: Vec<(Point, Mark)>,
    scores: Vec<(Point, u8)>,
    labels: Vec<(Point, String)>,
    winning_line: Vec<Point>,
    remark: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct BoardStone {
    point: Point,
    stone: Stone,
    number: Option<usize>,
    is_last: bool,
}

#[derive(Serialize)]
struct Moves {
    line: Vec<(Stone, String)>,
    shown: usize,
}

impl Frame {
    pub fn of(console: &Console) -> Self {
        let view = console.view();
        let can_seek = matches!(console.screen(), "analysis" | "review");
        Self {
            screen: console.screen(),
            address: console.address().to_string(),
            depth: console.depth(),
            layout: view.layout,
            theme: view.theme,
            has_pad: !view.names_keys,
            is_modal: console.has_dialog() && view.board.cursor.is_none(),
            previews_rows: console.previews_rows(),
            can_seek,
            rules: words::rules(view.board.game.rules()),
            row_ids: view.menu().map(|(rows, _)| Row::ids(rows)).unwrap_or_default(),
            moves: console.moves().map(Moves::of),
            chances: console.chances(),
            listing: console.listing(),
            toolbar: toolbar::of(&view, console.previews_rows(), can_seek),
            board: Board::of(&view.board, console.aimed()),
            panel: panel(view),
        }
    }
}

/// With points in capitals, as on the board. Users' own text stays as it is.
fn panel(View { mut panel, .. }: View) -> Vec<Widget> {
    let raise = |text: &mut String| *text = words::capital_points(text);
    for widget in &mut panel {
        match widget {
            Widget::Text(text, _) | Widget::Legend(_, text) => raise(text),
            Widget::Menu(rows, _) => rows.iter_mut().for_each(|row| raise(&mut row.label)),
            _ => {}
        }
    }
    panel
}

impl Board {
    fn of(view: &BoardView, aimed: Option<Point>) -> Self {
        let game = &view.game;
        let set_up = game.start().iter();
        let set_up =
            set_up.map(|(point, stone)| BoardStone { point, stone, number: None, is_last: false });
        let played = game.turns().zip(1..).filter_map(|((stone, played), turn)| {
            let point = played.point()?;
            let number = view.variation_number(point).or(view.numbers.then_some(turn));
            Some(BoardStone { point, stone, number, is_last: turn == game.history().len() })
        });
        Self {
            size: game.rules().size(),
            position: game.to_string(),
            stones: set_up.chain(played).collect(),
            to_move: game.to_move(),
            cursor: view.cursor,
            aimed: aimed.filter(|&point| game.board().get(point).is_none()),
            marks: view.marks.clone(),
            scores: view.scores.clone(),
            labels: view.labels.clone(),
            winning_line: game.winning_line().unwrap_or_default(),
            remark: view.remark.as_deref().map(words::capital_points),
        }
    }
}

impl Moves {
    fn of(MoveList { game, shown }: MoveList) -> Self {
        let line = game.turns().map(|(stone, played)| (stone, words::capital(played)));
        Self { line: line.collect(), shown }
    }
}
