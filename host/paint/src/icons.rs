//! The logo, the button hints, the notice and the small shapes that they are made of.

use gomoku_engine::Stone;
use gomoku_scene::Ink;

use crate::{
    canvas::{Area, CELL_WIDTH, Canvas, ROW},
    font::Typeface,
    theme::ink,
};
use gomoku_console::{
    view::{Target, View},
    words,
};
use gomoku_input::Button;

/// The top of the line of hints.
const HINTS_TOP: i32 = 28 * ROW;
const HINTS_LEFT: i32 = 2 * CELL_WIDTH;
/// The room for each of a hint's two arrows.
const ARROW_WIDTH: i32 = 2 * CELL_WIDTH;
/// The most lines of a notice.
const NOTICE_LINES: usize = 2;

/// A triangle that fills `area` and points in `direction`.
pub fn arrow(canvas: &mut Canvas, area: Area, direction: Button, ink: Ink) {
    let (right, up) = direction.step().unwrap_or_default();
    let (half_width, half_height) = (area.width as f32 / 2.0, area.height as f32 / 2.0);
    canvas.shape(area, ink, |x, y| {
        let (along, across, length, breadth) = if right != 0 {
            (x * f32::from(right), y, half_width, half_height)
        } else {
            (-y * f32::from(up), x, half_height, half_width)
        };
        (across.abs() - breadth * (length - along) / (2.0 * length)) * 0.8
    });
}

/// The signed distance to the curved highlight on a stone of `radius`.
fn highlight(x: f32, y: f32, radius: f32) -> f32 {
    let angle = y.atan2(x).clamp(-2.75, -1.95);
    (x - 0.66 * radius * angle.cos()).hypot(y - 0.66 * radius * angle.sin()) - radius / 14.0
}

/// A flat stone that fills `area`.
pub fn stone_icon(canvas: &mut Canvas, area: Area, stone: Stone) {
    let radius = area.width as f32 / 2.0;
    let colour = [ink::BLACK, ink::WHITE][stone.index()];
    canvas.shape(area, colour, |x, y| (x.hypot(y) - radius).max(-highlight(x, y, radius)));
}

/// The console's name, with a black and a white stone for its two Os.
pub fn logo(canvas: &mut Canvas, area: Area) {
    const STONE: i32 = 40;
    let top = area.top + ROW;
    let width = Typeface::Logo.width("GMKU") + 2 * (STONE + 2);
    let mut pen = area.middle() - width / 2;
    for (letters, stone) in [("G", Some(Stone::Black)), ("M", Some(Stone::White)), ("KU", None)] {
        pen = canvas.text(pen, top, Typeface::Logo, ink::TEXT, letters);
        let Some(stone) = stone else { continue };
        let radius = STONE as f32 / 2.0;
        canvas.shape(Area::new(pen + 1, top + 4, STONE, STONE), ink::TEXT, |x, y| match stone {
            Stone::Black => {
                ((x.hypot(y) - radius + 1.5).abs() - 1.5).min(highlight(x, y, radius - 2.0))
            }
            Stone::White => (x.hypot(y) - radius).max(-highlight(x, y, radius)),
        });
        pen += STONE + 2;
    }
    // Five stones and the line that wins with them.
    canvas.shape(
        Area::new(area.middle() - 120, top + 3 * ROW + 2, 240, 12),
        ink::ACCENT,
        |x, y| {
            let nearest = (x / 24.0).round().clamp(-2.0, 2.0) * 24.0;
            ((x - nearest).hypot(y) - 5.0).min(y.abs() - 1.0)
        },
    );
}

/// What stands for `button` among the hints: its key on a keyboard, or its letter on a pad.
fn cap(button: Button, view: &View) -> &'static str {
    let names = match button {
        Button::Start if view.wants_text() => ["START", "ENTER"],
        Button::X if view.wants_text() => ["X", "ESC"],
        Button::A => ["A", "ENTER"],
        Button::B => ["B", "BKSP"],
        Button::X => ["X", "R"],
        Button::Y => ["Y", "H"],
        _ => ["START", "ESC"],
    };
    names[usize::from(view.names_keys)]
}

/// Draws a button that ends at `right`.
fn button(canvas: &mut Canvas, right: i32, button: Button, view: &View) {
    let colour = match button {
        _ if view.names_keys => ink::QUIET,
        Button::A => ink::GOOD,
        Button::B => ink::BAD,
        Button::X => ink::BLUE,
        Button::Y => ink::ACCENT,
        _ => ink::QUIET,
    };
    let width = cap_width(button, view);
    let area = Area::new(right - width, HINTS_TOP, width, ROW);
    canvas.shape(area, colour, area.rounded(if view.names_keys { 3.0 } else { 8.0 }));
    canvas.stencil(area.middle(), HINTS_TOP, Typeface::Small, cap(button, view));
}

fn cap_width(button: Button, view: &View) -> i32 {
    (Typeface::Small.width(cap(button, view)) + 8).max(16)
}

/// The line at the foot of the screen that says what the buttons do. It starts at the left, so a
/// hint keeps its place whatever follows it.
pub fn hints(canvas: &mut Canvas, view: &View) {
    let whole_cells = |pixels: i32| (pixels + CELL_WIDTH - 1) / CELL_WIDTH * CELL_WIDTH;
    let is_hovered = |button| view.hovered == Some(Target::Hint(button));
    let has_key = |button| !(button == Button::A && view.names_keys && view.wants_text());
    let strip = |left, right| Area::new(left, HINTS_TOP - 4, right - left, ROW + 8);
    let mut left = HINTS_LEFT;
    for &(first, text) in view.hints.iter().filter(|hint| has_key(hint.0)) {
        // Of two arrows, the words belong to the second.
        let (last, after) = match first {
            Button::Up => (Button::Down, left + 2 * ARROW_WIDTH),
            Button::Left => (Button::Right, left + 2 * ARROW_WIDTH),
            _ => (first, left + whole_cells(cap_width(first, view))),
        };
        let ink = if is_hovered(last) { ink::ACCENT } else { ink::TEXT };
        let end = canvas.text(after + 5, HINTS_TOP, Typeface::Body, ink, text);
        canvas.targets.push((strip(left, end + 2), Target::Hint(last)));
        if first == last {
            button(canvas, after, first, view);
        } else {
            canvas.targets.push((strip(left - 4, left + ARROW_WIDTH), Target::Hint(first)));
            for (direction, left) in [(first, left), (last, left + ARROW_WIDTH)] {
                let ink = if is_hovered(direction) { ink::ACCENT } else { ink::QUIET };
                arrow(canvas, Area::new(left + 2, HINTS_TOP + 2, 12, 11), direction, ink);
            }
        }
        left = whole_cells(end + 10);
    }
}

/// A message along the foot of the screen. Only a long one hides the hints.
pub fn notice(canvas: &mut Canvas, text: &str) {
    let mut lines = words::wrap(text, |line| Typeface::Body.width(line) <= 624);
    lines.truncate(NOTICE_LINES);
    if lines.len() > 1 {
        canvas.targets.retain(|(_, target)| !matches!(target, Target::Hint(_)));
    }
    for (line, row) in lines.iter().zip(30 - lines.len() as i32..) {
        canvas.wipe_row(ROW * row);
        canvas.centred(320, ROW * row, Typeface::Body, ink::ACCENT, line);
    }
}

/// A tooltip over the board, clear of the point at `x`, `y`.
pub fn remark(canvas: &mut Canvas, text: &str, x: i32, y: i32) {
    const BOARD_LEFT: i32 = 208;
    const BOARD_RIGHT: i32 = 632;
    let width = (Typeface::Body.width(text) + 3 * CELL_WIDTH) / CELL_WIDTH * CELL_WIDTH;
    let left = (x - width / 2).min(BOARD_RIGHT - width).max(BOARD_LEFT) / CELL_WIDTH * CELL_WIDTH;
    let top = (y / ROW + if y > 6 * ROW { -3 } else { 3 }) * ROW;
    let plate = Area::new(left, top - 7, width, 29);
    canvas.plate(plate, ink::ACCENT);
    canvas.centred(plate.middle(), top, Typeface::Body, ink::BLACK, text);
}
