//! Puts a view's board on the hardware's board layers.

use gomoku_engine::{Point, Stone};
use gomoku_scene::{
    self as scene, Art, Board, Cursor, GLYPHS, Glyph, HEIGHT, Label, Line, Mask, Place, Ramp,
    Scene, Spot, Sprite, Tint, WIDTH,
};

use crate::{
    canvas::{Area, Canvas, ROW},
    font::Typeface,
    theme::{ink, tint},
};
use gomoku_console::view::{Layout, Mark, View};
use gomoku_console::words;

const CROSS: scene::Mark = scene::Mark(3);
const SPARK: scene::Mark = scene::Mark(4);
const RING: scene::Mark = scene::Mark(5);
const SQUARE: scene::Mark = scene::Mark(6);

/// The empty board of `size` in its place on the screen.
pub fn fitted(layout: Layout, size: u8) -> Board {
    match layout {
        Layout::LargeBoard => Board::fitted(size, 200, 8, 432),
        Layout::SmallBoard => Board::fitted(size, 302, 64, 328),
    }
}

pub fn place(point: Point, size: u8) -> Place {
    let (column, row) = point.to_top(size);
    Place { column, row }
}

/// The signed distance function of a mark whose radius is `reach` pixels.
pub fn outline(mark: Mark, reach: f32) -> impl Fn(f32, f32) -> f32 {
    move |x, y| {
        let (x, y) = (x.abs(), y.abs());
        match mark {
            Mark::Forbidden => {
                ((x - y).abs() * 0.71 - reach / 7.0 - 0.3).max((x + y) * 0.71 - reach * 0.7)
            }
            Mark::Hint => (x.powf(0.6) + y.powf(0.6)).powf(1.0 / 0.6) * 0.6 - reach * 0.56,
            Mark::Threat => (x.max(y) - reach.floor() + 1.0).abs() - 0.7,
            Mark::Suggestion | Mark::Book | Mark::Ghost(_) | Mark::Proposal(_) => {
                (x.hypot(y) - reach + 0.8).abs() - 0.8
            }
        }
    }
}

/// Redraws the shapes and the label font for a board of `pitch`.
pub fn fit(art: &mut Art, pitch: u8) {
    art.fit(pitch);
    let reach = f32::from((pitch - 1) / 2).min(15.0);
    art.tint = Mask::from_distance(|x, y| x.hypot(y) - reach + 0.5);
    // Corner brackets, bold enough to find from a sofa, even round a stone.
    let (edge, stroke) = (f32::from((pitch - 1) / 2) + 0.5, (f32::from(pitch) / 9.0).round());
    art.cursor = Mask::from_distance(|x, y| {
        let (far, near) = (x.abs().max(y.abs()), x.abs().min(y.abs()));
        ((far - edge + stroke / 2.0).abs() - stroke / 2.0).max((edge / 3.0).floor() + 0.5 - near)
    });
    let marks = [
        (CROSS, Mark::Forbidden),
        (SPARK, Mark::Hint),
        (RING, Mark::Suggestion),
        (SQUARE, Mark::Threat),
    ];
    for (slot, mark) in marks {
        art.marks[usize::from(slot.0)] = Mask::from_distance(outline(mark, reach));
    }
    let face = if pitch < 24 { Typeface::Tiny } else { Typeface::Small };
    art.label_advance = face.width("0") as u8;
    for (glyph, character) in art.label_font.iter_mut().zip(Label::ALPHABET.chars()) {
        *glyph = Glyph::EMPTY;
        let letter = face.letter(character);
        // Letters stand alone, as coordinates; the wide ones are squeezed into a digit's width.
        let (room, width) = (i32::from(art.label_advance), letter.advance);
        let squeeze = (room as f32 / width as f32).min(1.0);
        for &(x, y, cover) in &letter.pixels {
            let across = (x + (room - width).max(0) / 2) as f32 * squeeze;
            let line = glyph.0.get_mut((y + 9 + face.capital() / 2) as usize);
            let first = (1.0 - across.fract()).min(squeeze);
            let shares =
                line.into_iter().flatten().skip(across as usize).zip([first, squeeze - first]);
            shares.for_each(|(pixel, share)| {
                *pixel = pixel.saturating_add((cover * share * 255.0) as u8)
            });
        }
    }
}

fn colour(stone: Stone) -> Option<scene::Stone> {
    Some([scene::Stone::Black, scene::Stone::White][stone.index()])
}

pub fn ramp(stone: Stone) -> Ramp {
    [Ramp::Black, Ramp::White][stone.index()]
}

/// Sets the scene's board, cursor, winning line and, if it `has_sprite` to use, falling stone.
pub fn paint(scene: &mut Scene, view: &View, has_sprite: bool) {
    let (layout, cursor, view) = (view.layout, view.shown_cursor(), &view.board);
    let (game, size) = (&view.game, view.game.rules().size());
    let mut board = fitted(layout, size);
    // Below this pitch three digits would spill over a stone.
    let numbered = view.numbers && board.pitch >= 19;
    for (point, stone) in game.start().iter() {
        board[place(point, size)] = Spot { stone: colour(stone), ..Spot::default() };
    }
    for (index, (stone, played)) in game.turns().enumerate() {
        let Some(point) = played.point() else { continue };
        let last = index + 1 == game.history().len();
        let number = view.variation_number(point).or(numbered.then_some(index + 1));
        let inks = if last { [ink::ACCENT, ink::LAST] } else { [ink::WHITE, ink::BLACK] };
        board[place(point, size)] = Spot {
            stone: colour(stone),
            ink: inks[stone.index()],
            label: number.map_or(Label::default(), Label::number),
            mark: match (last, number.is_some()) {
                (false, _) => scene::Mark::NONE,
                (true, false) => scene::Mark::DOT,
                (true, true) => RING,
            },
            ..Spot::default()
        };
    }
    for &(point, score) in &view.scores {
        let label = Label::number(score.into());
        board[place(point, size)] =
            Spot { label, tint: tint::SCORE, ink: ink::WHITE, ..Spot::default() };
    }
    for &(point, mark) in &view.marks {
        let spot = &mut board[place(point, size)];
        let plain = Spot { ink: ink::WHITE, ..Spot::default() };
        *spot = match mark {
            Mark::Forbidden => Spot { mark: CROSS, tint: tint::DANGER, ..plain },
            Mark::Hint => Spot { mark: SPARK, tint: tint::HINT, ..plain },
            Mark::Ghost(stone) => Spot { stone: colour(stone), faint: true, mark: RING, ..plain },
            Mark::Proposal(stone) => {
                let ink = [ink::WHITE, ink::BLACK][stone.index()];
                let mark = if spot.label.codes().is_empty() { scene::Mark::DOT } else { spot.mark };
                Spot { stone: colour(stone), faint: true, label: spot.label, mark, ink, ..plain }
            }
            Mark::Suggestion | Mark::Book => {
                Spot { mark: RING, tint: tint::CHANCE, label: spot.label, ..plain }
            }
            Mark::Threat if spot.stone.is_some() => Spot { mark: SQUARE, ink: ink::BAD, ..*spot },
            Mark::Threat => Spot { mark: SQUARE, tint: tint::DANGER, label: spot.label, ..plain },
        };
    }
    for &(point, _) in &view.labels {
        // The text layer has the letters, and an empty point needs a ground for them.
        let spot = &mut board[place(point, size)];
        if spot.stone.is_none() && spot.tint == Tint::default() {
            spot.tint = tint::SCORE;
        }
        spot.label = Label::default();
        if spot.mark == scene::Mark::DOT {
            spot.mark = if spot.faint { scene::Mark::NONE } else { RING };
        }
    }
    let falling = view.falling.filter(|_| has_sprite);
    scene.sprite = falling.zip(game.moves().last()).map(|(fallen, &point)| {
        board[place(point, size)] = Spot::default();
        let (x, y) = board.centre(place(point, size));
        let height = (1.0 - fallen * fallen) * f32::from(board.pitch) * 0.55;
        Sprite {
            left: x as i16 - 32,
            top: y as i16 - 32 - height as i16,
            ramp: ramp(!game.to_move()),
            opacity: (9.0 + 10.0 * fallen).min(16.0) as u8,
        }
    });
    scene.cursor = cursor.map(|point| Cursor { place: place(point, size), ink: ink::CURSOR });
    scene.line = game.winning_line().filter(|_| view.line > 0.0).map(|points| {
        let [from, to] = [points[0], points[points.len() - 1]].map(|point| place(point, size));
        let line = Line::between(&board, from, to, ink::LINE);
        Line { length: (f32::from(line.length) * view.line) as u16, ..line }
    });
    scene.board = Some(board);
}

/// Writes as much of each label as fits its point. The board's own labels have only capitals to T.
/// Once the glyphs run short, the other labels are left blank, so that the panel keeps its text.
pub fn labels(canvas: &mut Canvas, view: &View) {
    /// Enough for one more label, and for a notice over the picture.
    const SPARE_GLYPHS: usize = 64;
    if view.board.labels.is_empty() {
        return;
    }
    let mut masks = canvas.masks(Area::new(0, 0, WIDTH as i32, HEIGHT as i32));
    let (game, size) = (&view.board.game, view.board.game.rules().size());
    let (board, face) = (fitted(view.layout, size), Typeface::Strong);
    for (point, label) in &view.board.labels {
        if masks.len() + SPARE_GLYPHS > GLYPHS {
            break;
        }
        let face = if face.width(label) < board.pitch.into() { face } else { Typeface::Small };
        let text = words::head(label, |start| face.width(start) <= board.pitch.into());
        let is_light = game.board().get(*point) == Some(Stone::White)
            || view.board.marks.contains(&(*point, Mark::Proposal(Stone::White)));
        let (x, y) = board.centre(place(*point, size));
        // The middle of a capital goes on the point. Its baseline is four pixels above the row's end.
        let raise = if text.is_ascii() { ROW - 4 - face.capital() / 2 - 1 } else { ROW / 2 };
        let ink = if is_light { ink::BLACK } else { ink::WHITE };
        canvas.centred(x.into(), i32::from(y) - raise, face, ink, text);
        let pitch = i32::from(board.pitch);
        masks.extend(canvas.masks(Area::new(
            i32::from(x) - pitch / 2,
            i32::from(y) - ROW / 2,
            pitch,
            ROW,
        )));
    }
}

#[test]
fn labels_are_drawn_and_leave_the_panel_its_glyphs() {
    use gomoku_console::view::{BoardView, Widget};
    let (game, letters) = (gomoku_engine::Game::new(Default::default()), '一'..='龥');
    let drawn_cells = |labels: usize| {
        let labels =
            game.rules().points().zip(letters.clone().rev().map(String::from)).take(labels);
        let board = BoardView { labels: labels.collect(), ..BoardView::of(&game, false) };
        let panel = vec![Widget::Excerpt(letters.clone().take(160).collect(), 20)];
        let mut painter = crate::Painter::default();
        let cells =
            painter.paint(&View::large_board(board, panel, Vec::new())).0.text.iter().flatten();
        let drawn = cells.filter(|cell| cell.ink != scene::Ink::CLEAR).count();
        assert_eq!(painter.missing_glyphs(), 0);
        drawn
    };
    assert!(drawn_cells(0) < drawn_cells(1) && drawn_cells(1) < drawn_cells(225));
}
