//! Turns what the console shows into a scene and its art, for the video hardware or its model.

mod board;
mod canvas;
mod font;
mod icons;
mod panel;
mod pointer;
mod theme;

use canvas::{Area, Canvas};
use gomoku_engine::{Game, Point, Stone};
use gomoku_scene::{Art, Image, Scene};

use crate::{
    Button, Theme,
    view::{BoardView, Layout, Showing, Tone, View, Widget},
    words,
};

/// What the mouse is over.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    Point(Point),
    /// A row of the menu, and what a click there presses.
    Row(usize, Button),
    /// A hint.
    Button(Button),
}

/// Keeps a scene and its art up to date, changing no more of the art than it must.
#[derive(Default)]
pub struct Painter {
    scene: Scene,
    art: Art,
    theme: Option<Theme>,
    pitch: u8,
    left_out: usize,
    /// The last picture, with any pointer in the corner.
    painted: Option<Showing>,
}

impl Painter {
    /// The scene and the art that show `showing`.
    pub fn paint(&mut self, showing: &Showing) -> (&Scene, &Art) {
        // A pointer that merely moves must keep up on the ARM, so nothing else is drawn again.
        let backdrop = Showing { pointer: showing.pointer.and(Some((0, 0))), ..showing.clone() };
        if self.painted.as_ref() != Some(&backdrop) {
            self.repaint(&backdrop);
            self.painted = Some(backdrop);
        }
        self.scene.sprite = showing.pointer.map(pointer::sprite).or(self.scene.sprite);
        (&self.scene, &self.art)
    }

    fn repaint(&mut self, showing: &Showing) {
        let (view, art) = (&showing.view, &mut self.art);
        if self.theme.replace(showing.theme) != Some(showing.theme) {
            (art.palette, art.grain) = (theme::palette(showing.theme), theme::grain(showing.theme));
        }
        let pitch = board::fitted(view.layout, view.board.game.rules().size()).pitch;
        if std::mem::replace(&mut self.pitch, pitch) != pitch {
            board::fit(art, pitch);
        }
        board::paint(&mut self.scene, &view.board, view.layout, showing.pointer.is_none());
        let canvas = compose(showing);
        // The art changes at once, so an image is replaced only when another is needed.
        if showing.pointer.is_some() {
            art.sprite = pointer::image();
        } else if canvas.trophy.is_some() {
            (self.scene.sprite, art.sprite) = (canvas.trophy, Image::stone(56.0, 1.5));
        } else if self.scene.sprite.is_some() {
            art.sprite = art.stone.clone();
        }
        self.left_out = canvas.finish(&mut self.scene, &mut art.glyphs);
    }

    /// How many cells of the last picture were left blank for want of a glyph.
    pub fn left_out(&self) -> usize {
        self.left_out
    }
}

/// A picture of `game` with black's and white's `names` and a `caption`, and no cursor or hints.
pub fn still(
    game: &Game,
    names: [&str; 2],
    caption: &str,
    theme: Theme,
    numbers: bool,
) -> (Scene, Art) {
    let mut panel = Vec::new();
    for (stone, name) in Stone::BOTH.into_iter().zip(names) {
        let name: String = name.chars().take(40).collect();
        panel.extend([
            Widget::heading(words::capital(stone)),
            Widget::Text(name, Tone::Plain),
            Widget::Gap,
        ]);
    }
    panel.extend([Widget::text(caption, Tone::Accent), Widget::Spring]);
    panel.extend(
        words::last_move(game)
            .into_iter()
            .chain([words::rules(game.rules())])
            .map(|line| Widget::Text(line, Tone::Quiet)),
    );
    let view = View {
        layout: Layout::Table,
        board: BoardView::of(game, numbers),
        panel,
        hints: Vec::new(),
    };
    let mut painter = Painter::default();
    painter.paint(&Showing { view, notice: None, theme, keys: false, pointer: None });
    (painter.scene, painter.art)
}

/// The picture cut up for an upright screen: the hints, what is played on, and the rest in one or two
/// parts. Each is a left, a top, a width and a height.
pub fn parts(view: &View) -> Vec<[u16; 4]> {
    let (hints, table) = ([0, 440, 640, 40], [196, 0, 440, 440]);
    let asks = |widget: &Widget| matches!(widget, Widget::Menu(..) | Widget::Keypad(_));
    match view.layout {
        Layout::Page => vec![hints, [0, 0, 298, 440], [298, 60, 336, 336]],
        Layout::Table if view.board.cursor.is_none() && view.panel.iter().any(asks) => {
            vec![hints, [0, 0, 196, 440], table]
        }
        // The panel is folded between two lines of text.
        Layout::Table => vec![hints, table, [0, 0, 196, 224], [0, 224, 196, 224]],
    }
}

fn compose(showing: &Showing) -> Canvas {
    // The panel changes most, and it is on the left because the simulated beam can leave a line
    // early but cannot join one late.
    let panel = match (showing.view.layout, showing.view.panel.first()) {
        // A card has its own margin.
        (Layout::Table, Some(Widget::Card(_))) => Area::new(8, 0, 184, 432),
        (Layout::Table, _) => Area::new(8, 16, 184, 416),
        (Layout::Page, _) => Area::new(16, 16, 272, 416),
    };
    let mut canvas = Canvas::new(showing.pointer.is_none());
    panel::paint(&mut canvas, panel, &showing.view.panel);
    icons::hints(&mut canvas, &showing.view.hints, showing.keys);
    let view = &showing.view.board;
    if let Some((remark, cursor)) = view.remark.as_ref().zip(view.cursor) {
        let size = view.game.rules().size();
        let (x, y) = board::fitted(showing.view.layout, size).centre(board::place(cursor, size));
        icons::remark(&mut canvas, remark, x.into(), y.into());
    }
    if let Some(notice) = &showing.notice {
        icons::notice(&mut canvas, notice);
    }
    canvas
}

/// Finds what lies at a pixel. It lays a picture out only once, however the mouse moves over it.
#[derive(Default)]
pub(crate) struct Targets {
    laid_out: Option<Showing>,
    areas: Vec<(Area, Target)>,
}

impl Targets {
    pub fn at(&mut self, showing: &Showing, x: u16, y: u16) -> Option<Target> {
        let size = showing.view.board.game.rules().size();
        if let Some(place) = board::fitted(showing.view.layout, size).place_at(x, y) {
            return Point::from_top(place.column.into(), place.row.into(), size).map(Target::Point);
        }
        let showing = Showing { pointer: None, ..showing.clone() };
        if self.laid_out.as_ref() != Some(&showing) {
            self.areas = compose(&showing).targets;
            self.laid_out = Some(showing);
        }
        let found = self.areas.iter().rfind(|(area, _)| area.contains(x.into(), y.into()));
        found.map(|&(_, target)| target)
    }
}
