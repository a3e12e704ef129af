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
        if self.laid_out.as_ref() != Some(&view) {
            self.areas = compose(&view, true).targets;
            self.laid_out = Some(view);
        }
        let found = self.areas.iter().rfind(|(area, _)| area.contains(x.into(), y.into()));
        found.map(|&(_, target)| target)
    }
}
