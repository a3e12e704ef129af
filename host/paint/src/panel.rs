//! Lays a panel's widgets out from top to bottom, and draws them.

use gomoku_engine::Stone;
use gomoku_scene::{Ink, Sprite};

use crate::{
    board::{outline, ramp},
    canvas::{Area, CELL_WIDTH, Canvas, ROW},
    font::Typeface,
    icons::{self, arrow, stone_icon},
    theme::ink,
};
use gomoku_console::{
    view::{Card, Graph, Keypad, Mark, Row, Target, Tone, View, Widget},
    words,
};
use gomoku_input::Button;

/// The most rows of a menu that show at once.
const MENU_ROWS: usize = 10;
/// The height of a graph's plot, in text rows.
const PLOT_ROWS: i32 = 6;
/// The least and the most width of a setting's value with its arrows.
const VALUE_WIDTHS: [i32; 2] = [120, 160];

pub fn paint(canvas: &mut Canvas, area: Area, view: &View) {
    let widgets = &view.panel;
    let total =
        |room| widgets.iter().map(|widget| ROW * rows(widget, area.width, room)).sum::<i32>();
    // An excerpt counts at its longest, so that a menu keeps its rows whichever of them is described.
    let unused = |widget: &Widget| match widget {
        Widget::Excerpt(_, most) => ROW * (*most as i32 - rows(widget, area.width, 1)),
        _ => 0,
    };
    let height = area.height - widgets.iter().map(unused).sum::<i32>();
    let room = (2..=MENU_ROWS).rev().find(|&room| total(room) <= height).unwrap_or(1);
    let (spare, mut top) = (area.height - total(room), area.top);
    for widget in widgets {
        let height = if *widget == Widget::Stretch {
            spare.max(0)
        } else {
            ROW * rows(widget, area.width, room)
        };
        draw(canvas, Area { top, height, ..area }, widget, view);
        top += height;
    }
}

fn style(tone: Tone) -> (Typeface, Ink) {
    match tone {
        Tone::Plain => (Typeface::Body, ink::TEXT),
        Tone::Quiet => (Typeface::Body, ink::QUIET),
        Tone::Accent => (Typeface::Strong, ink::ACCENT),
        Tone::Good => (Typeface::Strong, ink::GOOD),
        Tone::Bad => (Typeface::Strong, ink::BAD),
    }
}

fn lines(text: &str, tone: Tone, width: i32) -> Vec<String> {
    words::wrap(&words::capital_points(text), |line| style(tone).0.width(line) <= width - 12)
}

fn excerpt(text: &str, rows: usize, width: i32) -> Vec<String> {
    words::excerpt(&words::capital_points(text), rows, |line| {
        Typeface::Body.width(line) <= width - 12
    })
}

/// A widget's height in text rows, if menus may show `room` rows. With a `room` of 1, optional
/// widgets are left out.
fn rows(widget: &Widget, width: i32, room: usize) -> i32 {
    match widget {
        Widget::Stretch => 0,
        Widget::Readout(_) if room == 1 => 0,
        Widget::Readout(rows) => rows.len() as i32 + 1,
        Widget::Gap | Widget::Centred(..) | Widget::Progress(_) | Widget::Legend(..) => 1,
        Widget::Heading(_) => 2,
        Widget::EvaluationBar(_) => 3,
        Widget::Defeat(_) => 4,
        Widget::Logo | Widget::SeriesScore(_) => 5,
        Widget::Keypad(_) => 4 + 2 * Keypad::KEYS.len().div_ceil(Keypad::COLUMNS) as i32,
        Widget::Card(_) => 6,
        Widget::Trophy(..) => 8,
        Widget::Graph(_) => PLOT_ROWS + 2,
        Widget::Text(text, tone) => lines(text, *tone, width).len() as i32,
        Widget::Menu(rows, _) => 2 * rows.len().min(room) as i32 + 1,
        Widget::Excerpt(text, rows) => excerpt(text, *rows, width).len() as i32,
    }
}

fn draw(canvas: &mut Canvas, area: Area, widget: &Widget, view: &View) {
    let (left, top) = (area.left + 8, area.top);
    match widget {
        Widget::Gap | Widget::Stretch => {}
        Widget::Readout(_) if area.height == 0 => {}
        Widget::Readout(rows) => {
            for ((label, figure), top) in rows.iter().zip((top..).step_by(ROW as usize)) {
                canvas.text(left, top, Typeface::Body, ink::BLUE, label);
                canvas.right_aligned(area.right() - 8, top, Typeface::Body, ink::TEXT, figure);
            }
        }
        Widget::Logo => icons::logo(canvas, area),
        Widget::Heading(text) => {
            canvas.text(left, top, Typeface::Large, ink::TEXT, text);
        }
        Widget::Text(text, tone) => {
            let (face, ink) = style(*tone);
            for (line, row) in lines(text, *tone, area.width).iter().zip(0..) {
                canvas.text(left, top + row * ROW, face, ink, line);
            }
        }
        Widget::Excerpt(text, rows) => {
            for (line, row) in excerpt(text, *rows, area.width).iter().zip(0..) {
                canvas.text(left, top + row * ROW, Typeface::Body, ink::TEXT, line);
            }
        }
        Widget::Centred(text, tone) => {
            canvas.centred(area.middle(), top, Typeface::Body, style(*tone).1, text)
        }
        Widget::Trophy(stone, text) => trophy(canvas, area, *stone, text),
        Widget::SeriesScore(players) => series(canvas, area, players),
        Widget::Defeat(text) => {
            canvas.centred(area.middle(), top + ROW, Typeface::Grand, ink::BAD, text)
        }
        Widget::Keypad(keys) => keypad(canvas, area, keys, view),
        Widget::Card(player) => card(canvas, area, player),
        Widget::Menu(rows, chosen) => menu(canvas, area, rows, *chosen, view),
        Widget::EvaluationBar(share) => evaluation_bar(canvas, area, *share),
        Widget::Progress(share) => {
            let bar = Area::new(left, top + 2, area.width - 16, 12);
            let (edge, filled) = (bar.rounded(6.0), (share - 0.5) * bar.width as f32);
            canvas.shape(bar, ink::ACCENT, |x, y| {
                ((edge(x, y) + 0.5).abs() - 0.5).min(edge(x, y).max(x - filled))
            });
        }
        Widget::Graph(curve) => graph(canvas, area, curve),
        Widget::Legend(mark, text) => {
            let (colour, reach) = match mark {
                Mark::Suggestion | Mark::Book => (ink::BLUE, 6.5),
                Mark::Threat => (ink::BAD, 6.5),
                Mark::Forbidden => (ink::BAD, 8.0),
                Mark::Hint | Mark::Ghost(_) | Mark::Proposal(_) => (ink::WHITE, 8.0),
            };
            canvas.shape(Area::new(left, top + 1, 15, 15), colour, outline(*mark, reach));
            canvas.text(left + 24, top, Typeface::Body, ink::TEXT, &words::capital_points(text));
        }
    }
}

fn trophy(canvas: &mut Canvas, area: Area, winner: Option<Stone>, text: &str) {
    let (middle, top) = (area.middle(), area.top);
    // Rays round the winner's stone. With no sprite it is flat, as are a draw's two.
    if let Some(stone) = winner.filter(|_| canvas.has_sprite) {
        canvas.shape(Area::new(middle - 48, top, 96, 96), ink::ACCENT, |x, y| {
            let sector = std::f32::consts::TAU / 16.0;
            let (radius, turn) = (x.hypot(y), y.atan2(x) / sector);
            let length = if turn.round() as i32 % 2 == 0 { 45.0 } else { 40.0 };
            ((turn - turn.round()) * sector * radius).hypot(radius - radius.clamp(35.0, length))
                - 1.4
        });
        let (left, top) = (middle as i16 - 32, top as i16 + 16);
        canvas.trophy = Some(Sprite { left, top, ramp: ramp(stone), opacity: 16 });
    } else {
        canvas.plate(Area::new(middle - 64, top + 8, 128, 80), ink::CARD_ACTIVE);
        let stones =
            winner.map_or(vec![(-48, Stone::Black), (4, Stone::White)], |it| vec![(-22, it)]);
        for (offset, stone) in stones {
            stone_icon(canvas, Area::new(middle + offset, top + 26, 44, 44), stone);
        }
    }
    canvas.centred(middle, top + 6 * ROW, Typeface::Grand, ink::TEXT, text);
}

fn series(canvas: &mut Canvas, area: Area, players: &[(String, u16); 2]) {
    canvas.plate(Area { top: area.top + 8, height: area.height - 16, ..area }, ink::CARD);
    for ((name, wins), side) in players.iter().zip([-1, 1]) {
        let middle = area.middle() + side * area.width / 4;
        canvas.centred(middle, area.top + ROW, Typeface::Body, ink::QUIET, name);
        canvas.centred(middle, area.top + 2 * ROW, Typeface::Grand, ink::TEXT, &wins.to_string());
    }
    canvas.centred(area.middle(), area.top + 2 * ROW, Typeface::Large, ink::QUIET, ":");
}

fn card(canvas: &mut Canvas, area: Area, card: &Card) {
    let plate = Area { top: area.top + 8, height: area.height - 14, ..area };
    canvas.plate(plate, if card.active { ink::CARD_ACTIVE } else { ink::CARD });
    let (left, right, top) = (area.left + 8, area.right() - 10, area.top + ROW);
    stone_icon(canvas, Area::new(left + 1, top + 2, 28, 28), card.stone);
    canvas.text(
        left + 34,
        top,
        Typeface::Strong,
        ink::TEXT,
        &words::shorten(&card.title, |it| Typeface::Strong.width(it) <= right - left - 34),
    );
    canvas.text(left + 34, top + ROW, Typeface::Body, ink::QUIET, &card.detail);
    let clock = if card.hurried {
        ink::BAD
    } else if card.active {
        ink::ACCENT
    } else {
        ink::TEXT
    };
    if card.active {
        arrow(canvas, Area::new(left + 8, top + 2 * ROW + 8, 14, 16), Button::Right, ink::ACCENT);
    }
    canvas.text(left + 34, top + 2 * ROW, Typeface::Large, clock, &card.clock);
    canvas.right_aligned(right, top + 2 * ROW, Typeface::Small, ink::QUIET, "WINS");
    canvas.right_aligned(right, top + 3 * ROW, Typeface::Strong, ink::TEXT, &card.wins.to_string());
}

/// Whether the mouse is over the row or the key with this index.
fn is_hovered(view: &View, index: usize) -> bool {
    matches!(view.hovered, Some(Target::Row(row, _)) if row == index)
}

fn menu(canvas: &mut Canvas, area: Area, rows: &[Row], chosen: usize, view: &View) {
    let window = |centre| Row::window(rows.len(), centre, (area.height / ROW / 2) as usize);
    let held = view.centre_row.map(window).filter(|shown| shown.contains(&chosen));
    let shown = held.unwrap_or_else(|| window(chosen));
    // The arrows' places follow from the labels, so no change of a value moves them.
    let labels =
        rows.iter().filter(|row| row.adjustable).map(|row| Typeface::Strong.width(&row.label));
    let spare = (area.width - 12 - labels.max().unwrap_or(0)) / CELL_WIDTH * CELL_WIDTH;
    let value_width = spare.clamp(VALUE_WIDTHS[0], VALUE_WIDTHS[1]);
    for (index, place) in shown.clone().zip(0..) {
        let (row, top) = (&rows[index], area.top + ROW + 2 * ROW * place);
        let plate = Area { top: top - 7, height: 29, ..area };
        // No gap is left between two rows' targets.
        let whole = Area { height: 2 * ROW, ..plate };
        canvas.targets.push((whole, Target::Row(index, Button::A)));
        let (label, value) = if index == chosen {
            canvas.plate(plate, ink::ACCENT);
            (ink::BLACK, ink::BLACK)
        } else if is_hovered(view, index) {
            (ink::ACCENT, ink::ACCENT)
        } else {
            (ink::TEXT, ink::QUIET)
        };
        let mut start = area.right() - value_width;
        if row.adjustable {
            let fits = |text: &str| Typeface::Body.width(text) <= value_width - 24;
            let text = words::shorten(&row.value, fits);
            canvas.centred((start + area.right() - 8) / 2, top, Typeface::Body, value, &text);
            arrow(canvas, Area::new(start + 1, top + 2, 6, 10), Button::Left, value);
            arrow(canvas, Area::new(area.right() - 15, top + 2, 6, 10), Button::Right, value);
            let back = Area { left: start - 8, width: 28, ..whole };
            canvas.targets.push((back, Target::Row(index, Button::Left)));
        } else {
            start =
                canvas.right_aligned(area.right() - 10, top, Typeface::Body, value, &row.value) - 4;
        }
        let fits = |text: &str| area.left + 9 + Typeface::Strong.width(text) <= start;
        let text = words::shorten(&words::capital_points(&row.label), fits);
        canvas.text(area.left + 9, top, Typeface::Strong, label, &text);
    }
    if shown.len() < rows.len() {
        let along = |index: usize| (area.height - 16) * index as i32 / rows.len() as i32;
        let height = along(shown.len()).max(8);
        let thumb = Area::new(area.right() + 3, area.top + 8 + along(shown.start), 4, height);
        canvas.shape(thumb, ink::QUIET, thumb.rounded(2.0));
    }
}

fn keypad(canvas: &mut Canvas, area: Area, keypad: &Keypad, view: &View) {
    const KEY_WIDTH: i32 = 40;
    canvas.plate(Area { top: area.top + 9, height: 29, ..area }, ink::CARD_ACTIVE);
    // A long address shows its end.
    let text = format!("{}_", keypad.text);
    let mut tails = text.char_indices().map(|(start, _)| &text[start..]);
    let tail =
        tails.find(|tail| Typeface::Strong.width(tail) <= area.width - 20).unwrap_or_default();
    canvas.text(area.left + 9, area.top + ROW, Typeface::Strong, ink::TEXT, tail);
    for (index, cap) in Keypad::caps().enumerate() {
        let (row, column) = ((index / Keypad::COLUMNS) as i32, (index % Keypad::COLUMNS) as i32);
        let top = area.top + (4 + 2 * row) * ROW;
        let key = Area::new(area.left + KEY_WIDTH * column, top - 7, KEY_WIDTH, 29);
        canvas.targets.push((key, Target::Row(index, Button::A)));
        // A keyboard types, and has no key that adds the chosen one.
        let ink = if index == keypad.chosen && !view.names_keys {
            canvas.plate(key, ink::ACCENT);
            ink::BLACK
        } else if is_hovered(view, index) {
            ink::ACCENT
        } else {
            ink::TEXT
        };
        // A cell has one ink, so a word must stay clear of the key's edge.
        let face = if cap.len() > 1 { Typeface::Small } else { Typeface::Strong };
        canvas.centred(key.middle(), top, face, ink, &cap);
    }
}

fn evaluation_bar(canvas: &mut Canvas, area: Area, black: f32) {
    canvas.plate(Area { top: area.top + 10, height: 28, ..area }, ink::CARD_ACTIVE);
    let bar = Area::new(area.left + 8, area.top + ROW, area.width - 16, ROW);
    // A cell has one ink, so the two shares meet on the edge of one.
    let cells = (bar.width / 8) as f32;
    let (edge, split) = (bar.rounded(5.0), ((black * cells).round() - cells / 2.0) * 8.0);
    canvas.shape(bar, ink::BLACK, |x, y| edge(x, y).max(x - split));
    canvas.shape(bar, ink::WHITE, |x, y| edge(x, y).max(split - x));
}

fn graph(canvas: &mut Canvas, area: Area, graph: &Graph) {
    canvas.plate(Area { top: area.top + 8, height: area.height - 12, ..area }, ink::CARD);
    let plot = Area::new(area.left + 8, area.top + ROW, area.width - 16, (PLOT_ROWS - 1) * ROW);
    let last = (plot.width - 1) as f32;
    let level = |x: i32| {
        let value = graph.at((x as f32 / last).clamp(0.0, 1.0))?;
        Some(1.5 + (1.0 - value) * (plot.height - 3) as f32)
    };
    let cursor = graph.cursor.map(|index| graph.column(index, plot.width as usize) as i32);
    for x in 0..plot.width {
        let nearest = (x as f32 / last * graph.span.saturating_sub(1) as f32).round() as usize;
        let column = Area { left: plot.left + x, width: 1, ..plot };
        canvas.targets.extend(cursor.map(|_| (column, Target::Graph(nearest))));
        let here = level(x);
        // The line spans its neighbours' heights, so a steep stretch stays joined.
        let ends = here.map(|here| [x - 1, x + 1].map(|x| (here + level(x).unwrap_or(here)) / 2.0));
        for y in 0..plot.height {
            let depth = y as f32 + 0.5;
            let curve =
                ends.map_or(0.0, |[a, b]| 1.5 - (depth - depth.clamp(a.min(b), a.max(b))).abs());
            let fill = if here.is_some_and(|here| depth > here) { 0.3 } else { 0.0 };
            let even = graph.cursor.is_some() && y == plot.height / 2 && x % 4 < 2;
            let rule = if cursor == Some(x) {
                1.0
            } else if even {
                0.5
            } else {
                0.0
            };
            canvas.plot(plot.left + x, plot.top + y, curve.max(fill).max(rule), ink::ACCENT);
        }
    }
    // A sign takes a whole cell, so neighbours cannot run into each other.
    let mut signs = vec![None; plot.width as usize / 8];
    for &(index, sign) in &graph.flags {
        let column = graph.column(index, signs.len());
        signs[column] = Some(sign);
    }
    for (sign, column) in
        signs.into_iter().zip(0..).filter_map(|(sign, column)| Some((sign?, column)))
    {
        let (middle, top) = (plot.left + 8 * column + 4, plot.top + plot.height);
        canvas.centred(middle, top, Typeface::Body, ink::BAD, &sign.to_string());
    }
}
