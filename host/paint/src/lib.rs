//! Paints the console's [`View`] as a scene for the video hardware or its model, and finds what lies
//! under a pointer.

mod board;
mod canvas;
mod font;
mod hit_test;
mod icons;
mod panel;
mod pointer;
mod theme;

use gomoku_console::view::{BoardView, Layout, Tone, View, Widget};
use gomoku_console::{Theme, words};
use gomoku_engine::{Game, Stone};
use gomoku_scene::{Art, Image, Scene};

use canvas::{Area, Canvas};
pub use hit_test::HitTester;
pub use pointer::Pointer;

/// A pixel of the 640x480 picture, from the left and from the top.
pub type Pixel = (u16, u16);

/// Keeps a scene and its art (glyphs, sprites and palette) up to date, changing no more of the art
/// than it must.
#[derive(Default)]
pub struct Painter {
    scene: Scene,
    art: Art,
    theme: Option<Theme>,
    pitch: u8,
    missing_glyphs: usize,
    /// The last view, and whether the pointer had the sprite.
    painted: Option<(View, bool)>,
}

impl Painter {
    /// The scene and the art that show `view`.
    pub fn paint(&mut self, view: &View) -> (&Scene, &Art) {
        self.paint_with_pointer(view, None)
    }

    /// The same with a mouse pointer, which takes the one sprite from the animations.
    pub fn paint_with_pointer(&mut self, view: &View, pointer: Option<Pixel>) -> (&Scene, &Art) {
        // A moving pointer must keep up on the ARM, so nothing else is drawn again.
        let wanted = (view.clone(), pointer.is_some());
        if self.painted.as_ref() != Some(&wanted) {
            self.repaint(view, pointer.is_some());
            self.painted = Some(wanted);
        }
        self.scene.sprite = pointer.map(pointer::sprite).or(self.scene.sprite);
        (&self.scene, &self.art)
    }

    fn repaint(&mut self, view: &View, has_pointer: bool) {
        let art = &mut self.art;
        if self.theme.replace(view.theme) != Some(view.theme) {
            (art.palette, art.grain) = (theme::palette(view.theme), theme::grain(view.theme));
        }
        let pitch = board::fitted(view.layout, view.board.game.rules().size()).pitch;
        if std::mem::replace(&mut self.pitch, pitch) != pitch {
            board::fit(art, pitch);
        }
        board::paint(&mut self.scene, view, !has_pointer);
        let canvas = compose(view, !has_pointer);
        // Art is not double-buffered, so an image is replaced only when another is needed.
        if has_pointer {
            art.sprite = pointer::image();
        } else if canvas.trophy.is_some() {
            (self.scene.sprite, art.sprite) = (canvas.trophy, Image::stone(56.0, 1.5));
        } else if self.scene.sprite.is_some() {
            art.sprite = art.stone.clone();
        }
        self.missing_glyphs = canvas.finish(&mut self.scene, &mut art.glyphs);
    }

    /// How many cells of the last picture were left blank for want of a glyph.
    pub fn missing_glyphs(&self) -> usize {
        self.missing_glyphs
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
    panel.extend([Widget::text(caption, Tone::Accent), Widget::Stretch]);
    panel.extend(
        words::last_move(game)
            .into_iter()
            .chain([words::rules(game.rules())])
            .map(|line| Widget::Text(line, Tone::Quiet)),
    );
    let view = View::large_board(BoardView::of(game, numbers), panel, Vec::new());
    let mut painter = Painter::default();
    painter.paint(&View { theme, ..view });
    (painter.scene, painter.art)
}

fn compose(view: &View, has_sprite: bool) -> Canvas {
    // The panel changes most, and it is on the left because the simulated beam can leave a line
    // early but cannot join one late.
    let panel = match (view.layout, view.panel.first()) {
        // A card has its own margin.
        (Layout::LargeBoard, Some(Widget::Card(_))) => Area::new(8, 0, 184, 432),
        (Layout::LargeBoard, _) => Area::new(8, 16, 184, 416),
        (Layout::SmallBoard, _) => Area::new(16, 16, 272, 416),
    };
    let mut canvas = Canvas::new(has_sprite);
    panel::paint(&mut canvas, panel, view);
    icons::hints(&mut canvas, view);
    board::labels(&mut canvas, view);
    if let Some((remark, cursor)) = view.board.remark.as_ref().zip(view.board.cursor) {
        let size = view.board.game.rules().size();
        let (x, y) = board::fitted(view.layout, size).centre(board::place(cursor, size));
        icons::remark(&mut canvas, &words::capital_points(remark), x.into(), y.into());
    }
    if let Some(notice) = &view.notice {
        icons::notice(&mut canvas, &words::capital_points(notice));
    }
    canvas
}
