//! What a screen shows, before it is laid out for the VGA picture, a terminal or a web page.

use std::{collections::BTreeMap, time::Duration};

use gomoku_engine::{Game, Move, Point, Stone};
use serde::{Deserialize, Serialize};

use crate::{Button, GameState, PlayerKind, Seat, Theme, serde_as, words};

/// A clock with this little left is a warning.
const HURRY: Duration = Duration::from_secs(10);

/// One screen: a board, a panel beside it and a line of button hints. It holds no pixels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct View {
    /// Whether the board or the panel gets the space.
    pub layout: Layout,
    /// The board.
    pub board: BoardView,
    /// The panel, from the top.
    pub panel: Vec<Widget>,
    /// What the buttons do.
    #[serde(with = "serde_as::hints")]
    pub hints: Hints,
    /// A message that shows over the screen.
    pub notice: Option<String>,
    /// The colours.
    pub theme: Theme,
    /// Whether hints name keys, not a pad's buttons.
    pub names_keys: bool,
    /// What the mouse is over.
    pub hovered: Option<Target>,
    /// The row that a long menu is centred on, if not the chosen one.
    pub centre_row: Option<usize>,
}

/// Buttons and what they do. Up stands for up and down, and left for left and right. They
/// are laid out from the left, so any that come and go belong at the end.
pub type Hints = Vec<(Button, &'static str)>;

impl View {
    /// A screen with [`Layout::LargeBoard`].
    pub fn large_board(board: BoardView, panel: Vec<Widget>, hints: Hints) -> Self {
        let (layout, theme) = (Layout::LargeBoard, Theme::default());
        Self {
            layout,
            board,
            panel,
            hints,
            notice: None,
            theme,
            names_keys: false,
            hovered: None,
            centre_row: None,
        }
    }

    /// A screen with [`Layout::SmallBoard`].
    pub fn small_board(board: BoardView, panel: Vec<Widget>, hints: Hints) -> Self {
        Self { layout: Layout::SmallBoard, ..Self::large_board(board, panel, hints) }
    }

    /// The menu's rows and the index of the chosen one, if there is a menu.
    pub fn menu(&self) -> Option<(&[Row], usize)> {
        self.panel.iter().find_map(|widget| match widget {
            Widget::Menu(rows, chosen) => Some((&rows[..], *chosen)),
            _ => None,
        })
    }

    /// Where the cursor is drawn: under the mouse, while that is over a board that has one.
    pub fn shown_cursor(&self) -> Option<Point> {
        match self.hovered {
            Some(Target::Point(point)) => self.board.cursor.and(Some(point)),
            _ => self.board.cursor,
        }
    }

    /// Whether keys are to write characters, in place of standing for buttons.
    pub fn wants_text(&self) -> bool {
        self.panel.iter().any(|widget| matches!(widget, Widget::Keypad(_)))
    }
}

/// The part of a view that a pointer is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Target {
    /// A point of the board.
    Point(Point),
    /// A row of the menu or a key of the keypad, and the button that a click there presses.
    Row(usize, Button),
    /// The hint for this button.
    Hint(Button),
    /// The height with this index of a graph that has a cursor.
    Graph(usize),
}

/// Whether the board or the panel gets the space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Layout {
    /// The board as large as it goes, and a narrow panel.
    LargeBoard,
    /// A small board and a wide panel.
    SmallBoard,
}

/// The stones and everything drawn on them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BoardView {
    /// The position.
    #[serde(with = "serde_as::game")]
    pub game: Game,
    /// Whether stones show their move number.
    pub numbers: bool,
    /// Where the cursor is, if it shows.
    pub cursor: Option<Point>,
    /// Signs on points. A later one replaces an earlier one on the same point.
    pub marks: Vec<(Point, Mark)>,
    /// Numbers on empty points, best first.
    pub scores: Vec<(Point, u8)>,
    /// Untrusted texts on points, in any script. Each takes the place of a score or a stone's number.
    pub labels: Vec<(Point, String)>,
    /// How far the last stone has fallen, from 0 to 1, while it is in the air.
    pub falling: Option<f32>,
    /// How much of the winning line, if there is one, is drawn, from 0 to 1.
    pub line: f32,
    /// How many of the last stones belong to a variation, not to the game. They are numbered from
    /// 1.
    pub variation_length: usize,
    /// A few words beside the cursor.
    pub remark: Option<String>,
}

impl BoardView {
    /// `game` as it lies, its winning line lit.
    pub fn of(game: &Game, numbers: bool) -> Self {
        Self {
            game: game.clone(),
            numbers,
            cursor: None,
            marks: Vec::new(),
            scores: Vec::new(),
            labels: Vec::new(),
            falling: None,
            line: 1.0,
            variation_length: 0,
            remark: None,
        }
    }

    /// `game` followed by `line`, which must be playable.
    pub fn with_line(game: &Game, line: &[Point]) -> Self {
        let end = game.clone().replayed(line.iter().copied().map(Move::At));
        end.map_or_else(
            |_| Self::of(game, false),
            |end| Self { variation_length: line.len(), line: 0.0, ..Self::of(&end, false) },
        )
    }

    /// The number of the stone on `point` within the variation.
    pub fn variation_number(&self, point: Point) -> Option<usize> {
        let line = self.game.moves().iter().rev().take(self.variation_length).rev();
        line.zip(1..).find_map(|(&at, number)| (at == point).then_some(number))
    }
}

/// A sign on a point. Each has its own shape as well as its own colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    /// Renju bars black from this point.
    Forbidden,
    /// The engine would play here.
    Hint,
    /// A stone that waits for its second press.
    Ghost(Stone),
    /// The coach offers this move.
    Suggestion,
    /// A stone of the other side's threat, or the point where it would fork.
    Threat,
    /// A stone that a variation plays, or that is offered as the fifth move.
    Proposal(Stone),
    /// The book has this move.
    Book,
}

/// The emphasis of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Tone {
    Plain,
    Quiet,
    Accent,
    Good,
    Bad,
}

/// One piece of a panel.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Widget {
    /// The console's name.
    Logo,
    /// A title in large type.
    Heading(String),
    /// A paragraph.
    Text(String, Tone),
    /// One centred line.
    Centred(String, Tone),
    /// The winner's stone, or both for a draw, over the result in large type.
    Trophy(Option<Stone>, String),
    /// An empty line.
    Gap,
    /// Pushes what follows to the bottom.
    Stretch,
    /// A player.
    Card(Card),
    /// Rows to choose from, and the index of the chosen one, or any past them for none. It shows
    /// as many as the other widgets leave room for.
    Menu(Vec<Row>, usize),
    /// Black's share of the winning chances, from 0 to 1.
    EvaluationBar(f32),
    /// How much of some work is done, from 0 to 1.
    Progress(f32),
    /// A curve.
    Graph(Graph),
    /// What a mark on the board means.
    Legend(Mark, String),
    /// Untrusted text, cut to at most this many rows.
    Excerpt(String, usize),
    /// A loss, in large type and with no trophy.
    Defeat(String),
    /// Each player's name and the games they have won.
    SeriesScore([(String, u16); 2]),
    /// A text that is being entered, and the keys for it.
    Keypad(Keypad),
    /// Labels and their figures. It is left out where the other widgets leave no room.
    Readout(Vec<(String, String)>),
}

impl Widget {
    /// A paragraph.
    pub fn text(text: impl Into<String>, tone: Tone) -> Self {
        Self::Text(text.into(), tone)
    }

    /// A title.
    pub fn heading(text: impl Into<String>) -> Self {
        Self::Heading(text.into())
    }
}

/// Keys on the screen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Keypad {
    /// What has been entered.
    pub text: String,
    /// An index into [`Keypad::KEYS`].
    pub chosen: usize,
    /// The most characters that the text may have.
    pub longest: usize,
}

impl Keypad {
    /// Each key's character, row by row.
    pub const KEYS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.:- _\n";
    /// Keys in a row.
    pub const COLUMNS: usize = 7;
    /// The key that ends the text.
    pub const DONE: usize = Self::KEYS.len() - 1;

    /// What is written on each key.
    pub fn caps() -> impl Iterator<Item = String> {
        Self::KEYS.chars().map(|key| match key {
            ' ' => "Spc".to_owned(),
            '\n' => "OK".to_owned(),
            _ => key.to_string(),
        })
    }
}

/// A player's card.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    /// Their colour.
    pub stone: Stone,
    /// What the card calls them.
    pub title: String,
    /// Whether their time is nearly gone.
    pub hurried: bool,
    /// Their level, or their pad.
    pub detail: String,
    /// The time left or, in an untimed game, used.
    pub clock: String,
    /// The games they have won in the series.
    pub wins: u16,
    /// Whether it is their turn, or their win.
    pub active: bool,
}

impl Card {
    pub(crate) fn of(state: &GameState, seat: Seat) -> Self {
        let stone = state.stone(seat);
        Self {
            stone,
            title: state.display_name(seat),
            hurried: state.outcome().is_none()
                && state.clock.left(seat).is_some_and(|left| left <= HURRY),
            detail: match state.player(seat) {
                PlayerKind::Person | PlayerKind::Remote => words::capital(stone),
                PlayerKind::Computer(computer) => {
                    format!("{}, level {}", words::capital(stone), computer.level.number())
                }
            },
            clock: words::minutes(state.clock.left(seat).unwrap_or(state.clock.used(seat))),
            wins: state.score(seat),
            active: match state.outcome() {
                None => state.actor() == seat,
                Some(_) => state.winner() == Some(seat),
            },
        }
    }
}

/// A row of a menu.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Row {
    /// The text on the left.
    pub label: String,
    /// The text on the right.
    pub value: String,
    /// Whether left and right change the value.
    pub adjustable: bool,
    /// A second line, which only a web page has room for.
    pub detail: String,
    /// Every value of a setting, on a web page.
    pub choices: Vec<String>,
}

impl Row {
    /// The indexes of the rows that show when there is room for only `room` of `total`.
    pub fn window(total: usize, centre: usize, room: usize) -> std::ops::Range<usize> {
        let centre = if centre < total { centre } else { 0 };
        let first = centre.saturating_sub(room / 2).min(total.saturating_sub(room));
        first..total.min(first + room)
    }

    /// What names each row however the list is reordered: its label, numbered if it is not the first
    /// to have it.
    pub fn ids(rows: &[Self]) -> Vec<String> {
        let mut seen = BTreeMap::new();
        let ids = rows.iter().map(|row| {
            match *seen.entry(&row.label).and_modify(|count| *count += 1).or_insert(1) {
                1 => row.label.clone(),
                count => format!("{}\t{count}", row.label),
            }
        });
        ids.collect()
    }

    pub(crate) fn plain(label: impl Into<String>) -> Self {
        Self::noted(label, "")
    }

    pub(crate) fn noted(label: impl Into<String>, value: impl Into<String>) -> Self {
        Self { label: label.into(), value: value.into(), ..Self::default() }
    }

    pub(crate) fn setting(label: &str, value: impl Into<String>) -> Self {
        Self { adjustable: true, ..Self::noted(label, value) }
    }
}

/// The moves that lead to the position on the screen, and those that follow it.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveList {
    /// The whole line.
    pub game: Game,
    /// How many of its moves are on the board.
    pub shown: usize,
}

impl MoveList {
    /// At the end of `game`.
    pub fn of(game: &Game) -> Self {
        Self { game: game.clone(), shown: game.history().len() }
    }

    /// The game as far as it is on the board.
    pub fn position(&self) -> Game {
        self.game.after(self.shown)
    }
}

/// Which part of a list the menu holds, where that can be searched.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Listing {
    /// The words that its rows must hold.
    pub query: String,
    /// The index in the list of the menu's first row.
    pub first: usize,
    /// How many rows match.
    pub total: usize,
}

/// A curve over time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Graph {
    /// The heights known so far, from 0 to 1.
    pub values: Vec<f32>,
    /// How many heights span the width.
    pub span: usize,
    /// The height that is pointed at.
    pub cursor: Option<usize>,
    /// Signs under some of the heights.
    pub flags: Vec<(usize, char)>,
}

impl Graph {
    /// The height at `across`, from 0 at the left to 1 at the right, if it is known.
    pub fn at(&self, across: f32) -> Option<f32> {
        let place = across * self.span.saturating_sub(1) as f32;
        let before = *self.values.get(place as usize)?;
        let after = *self.values.get(place.ceil() as usize)?;
        Some(before + (after - before) * place.fract())
    }

    /// Which of `columns` holds height number `index`.
    pub fn column(&self, index: usize, columns: usize) -> usize {
        (index * columns / self.span.saturating_sub(1).max(1)).min(columns - 1)
    }
}
