//! One frame's worth of things on the screen.

use crate::{Board, Ink, Place};

/// Text cells across the screen, 8 pixels each.
pub const COLUMNS: usize = 80;
/// Text cells down the screen, 16 pixels each.
pub const ROWS: usize = 30;

/// A cell of the text layer. The default is transparent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// An index into [`Art::glyphs`](crate::Art::glyphs).
    pub glyph: u16,
    /// The glyph's colour.
    pub ink: Ink,
    /// The colour of the whole cell, behind the glyph.
    pub paper: Ink,
}

/// The cursor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    /// Its point.
    pub place: Place,
    /// Its colour.
    pub ink: Ink,
}

/// The direction of a line from its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Heading {
    Right,
    Down,
    RightDown,
    RightUp,
}

/// The winning line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    /// The pixel column and line where it starts.
    pub start: (u16, u16),
    /// Its direction.
    pub heading: Heading,
    /// Pixel steps to its end, up to 1,023; a diagonal step moves one column and one line. Raise
    /// it frame by frame to draw the line.
    pub length: u16,
    /// Its colour.
    pub ink: Ink,
}

impl Line {
    /// The line between two points of one row, column or diagonal.
    pub fn between(board: &Board, a: Place, b: Place, ink: Ink) -> Self {
        let (a, b) = (board.centre(a), board.centre(b));
        let (start, end) = (a.min(b), a.max(b));
        let heading = match (end.0 > start.0, end.1.cmp(&start.1)) {
            (false, _) => Heading::Down,
            (true, std::cmp::Ordering::Equal) => Heading::Right,
            (true, std::cmp::Ordering::Greater) => Heading::RightDown,
            (true, std::cmp::Ordering::Less) => Heading::RightUp,
        };
        Self { start, heading, length: (end.0 - start.0).max(end.1.abs_diff(start.1)), ink }
    }
}

/// The colours that the sprite's shades stand for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ramp {
    /// Shades 0 to 31 are the inks, 32 to 47 the tints.
    Inks,
    /// Shades 0 to 31 are the backdrop, 32 to 63 the surface.
    Ground,
    /// A black stone's.
    Black,
    /// A white stone's.
    White,
}

/// Where [`Art::sprite`](crate::Art::sprite) is drawn, in front of everything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sprite {
    /// The pixel column of its left edge, -64 to 640.
    pub left: i16,
    /// The pixel line of its top edge, -64 to 480.
    pub top: i16,
    /// Its colours.
    pub ramp: Ramp,
    /// Sixteenths, 0 to 16.
    pub opacity: u8,
}

/// Everything that the hardware swaps in one piece. The default is the bare backdrop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scene {
    /// The board, unless it is hidden.
    pub board: Option<Board>,
    /// The cursor; it shows only on a board.
    pub cursor: Option<Cursor>,
    /// The winning line.
    pub line: Option<Line>,
    /// The text layer, by row and then column.
    pub text: [[Cell; COLUMNS]; ROWS],
    /// The movable sprite.
    pub sprite: Option<Sprite>,
}

impl Default for Scene {
    fn default() -> Self {
        let text = [[Cell::default(); COLUMNS]; ROWS];
        Self { board: None, cursor: None, line: None, text, sprite: None }
    }
}

impl Scene {
    /// Writes ASCII text over the cells' paper, cut at the screen's edge, in glyphs that sit at
    /// their own codes.
    pub fn print(&mut self, column: usize, row: usize, text: &str, ink: Ink) {
        let cells = self.text.get_mut(row).into_iter().flatten().skip(column);
        for (cell, character) in cells.zip(text.chars()) {
            let glyph = if character.is_ascii() { character } else { '?' } as u16;
            *cell = Cell { glyph, ink, ..*cell };
        }
    }
}
