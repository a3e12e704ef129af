//! From a pointer's pixel to what it points at.

use gomoku_console::view::{Target, View};
use gomoku_engine::Point;

use crate::{Pixel, board, canvas::Area, compose};

/// Lays a view out only once, however the pointer moves over it.
#[derive(Default)]
pub struct HitTester {
    laid_out: Option<View>,
    areas: Vec<(Area, Target)>,
}

impl HitTester {
    /// What the picture of `view` has at this pixel.
    pub fn target(&mut self, view: View, (x, y): Pixel) -> Option<Target> {
        let size = view.board.game.rules().size();
        if let Some(place) = board::fitted(view.layout, size).place_at(x, y) {
            return Point::from_top(place.column.into(), place.row.into(), size).map(Target::Point);
        }
        let found = self.areas(view).iter().rfind(|(area, _)| area.contains(x.into(), y.into()));
        found.map(|&(_, target)| target)
    }

    /// A pixel of `target` in the picture of `view`, if it shows.
    pub fn pixel(&mut self, view: View, target: Target) -> Option<Pixel> {
        let size = view.board.game.rules().size();
        if let Target::Point(point) = target {
            return Some(board::fitted(view.layout, size).centre(board::place(point, size)));
        }
        let (area, _) = self.areas(view).iter().find(|(_, shown)| *shown == target)?;
        // A setting's left arrow lies over the middle of its row.
        let x = if matches!(target, Target::Row(..)) { area.right() - 14 } else { area.middle() };
        Some((x as u16, (area.top + area.height / 2) as u16))
    }

    fn areas(&mut self, view: View) -> &[(Area, Target)] {
        // What is hovered changes colours only.
        let view = View { hovered: None, ..view };
        if self.laid_out.as_ref() != Some(&view) {
            self.areas = compose(&view, true).targets;
            self.laid_out = Some(view);
        }
        &self.areas
    }
}
