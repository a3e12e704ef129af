//! The board: where it lies and what is on each point.

use crate::Ink;

/// The most points a side.
pub const MAX_SIZE: u8 = 20;

/// Pixels that the coordinates take, left of the tiles and below them.
pub(crate) const STRIP: u16 = 16;

/// A point of the board as the screen sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Place {
    /// From 0 at the left.
    pub column: u8,
    /// From 0 at the **top**.
    pub row: u8,
}

/// A rectangle of pixels. `right` and `bottom` lie just outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs)]
pub struct Rect {
    pub left: u16,
    pub top: u16,
    pub right: u16,
    pub bottom: u16,
}

impl Rect {
    /// This rectangle, `margin` pixels larger on each side.
    pub(crate) fn grown(self, margin: u16) -> Self {
        Self {
            left: self.left.saturating_sub(margin),
            top: self.top.saturating_sub(margin),
            right: self.right + margin,
            bottom: self.bottom + margin,
        }
    }

    /// Whether the pixel lies inside.
    pub fn contains(self, x: u16, y: u16) -> bool {
        (self.left..self.right).contains(&x) && (self.top..self.bottom).contains(&y)
    }
}

/// The colour of a stone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs)]
pub enum Stone {
    Black,
    White,
}

/// One of [`Art::marks`](crate::Art::marks), drawn over a point's stone. 3 to 15 are free.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark(pub u8);

impl Mark {
    /// No mark.
    pub const NONE: Self = Self(0);
    /// Drawn automatically on each star point that holds no stone, mark or label.
    pub const STAR: Self = Self(1);
    /// A dot, as for the last move.
    pub const DOT: Self = Self(2);
}

/// One of [`Palette::tints`](crate::Palette::tints), drawn under a point's stone. 0 is none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tint(pub u8);

/// Up to three characters centred on a point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Label([u8; 3]);

impl Label {
    /// The characters by their codes. Code 0 ends a label.
    pub const ALPHABET: &str = " 0123456789ABCDEFGHIJKLMNOPQRST-";

    /// The first three characters of `text` that are in [`Label::ALPHABET`], in either case.
    pub fn new(text: &str) -> Self {
        let mut codes = text
            .chars()
            .filter_map(|c| Self::ALPHABET.find(c.to_ascii_uppercase()).filter(|&code| code > 0));
        Self(std::array::from_fn(|_| codes.next().unwrap_or(0) as u8))
    }

    /// A number; those above 999 show as 999.
    pub fn number(number: usize) -> Self {
        Self::new(&number.min(999).to_string())
    }

    /// The codes of its characters.
    pub fn codes(&self) -> &[u8] {
        &self.0[..self.0.iter().take_while(|&&code| code > 0).count()]
    }
}

/// What is drawn on one point.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Spot {
    /// Its stone.
    pub stone: Option<Stone>,
    /// Whether the stone is half transparent.
    pub faint: bool,
    /// A colour under the stone.
    pub tint: Tint,
    /// A shape over the stone.
    pub mark: Mark,
    /// Characters over the stone.
    pub label: Label,
    /// The colour of the mark and the label.
    pub ink: Ink,
}

/// A board on the screen. Each point owns a square tile, with the grid crossing at its middle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    /// Points a side, up to [`MAX_SIZE`].
    pub size: u8,
    /// The side of a tile, 8 to 64 pixels.
    pub pitch: u8,
    /// The first pixel column of the top left tile; 16 or more if coordinates show.
    pub left: u16,
    /// The first pixel line of that tile.
    pub top: u16,
    /// The pixels that the surface covers.
    pub surface: Rect,
    /// The width of the border around the surface.
    pub border: u16,
    /// The colour of the star points.
    pub stars: Ink,
    /// The colour of the numbers left of the tiles and the letters below; clear hides them.
    pub coordinates: Ink,
    /// The points, by row from the top and then column.
    pub spots: [[Spot; MAX_SIZE as usize]; MAX_SIZE as usize],
}

impl Board {
    /// An empty board as large as fits, with its border and coordinates, in the square of `side`
    /// pixels at `left`, `top`. Star points are in ink 1 and coordinates in ink 2.
    pub fn fitted(size: u8, left: u16, top: u16, side: u16) -> Self {
        const BORDER: u16 = 3;
        let room = side.saturating_sub(2 * BORDER + STRIP + 4);
        let pitch = (room / u16::from(size.max(1))).clamp(8, 64);
        let tiles = pitch * u16::from(size);
        // Spare pixels first even up the sides that have no coordinates.
        let spare = room.saturating_sub(tiles);
        let (plain, lettered) = (2 + spare.min(STRIP), 2 + STRIP);
        let inset = (spare - spare.min(STRIP)) / 2 + BORDER;
        let (left, top, span) = (left + inset, top + inset, plain + tiles + lettered);
        Self {
            size,
            pitch: pitch as u8,
            left: left + lettered,
            top: top + plain,
            surface: Rect { left, top, right: left + span, bottom: top + span },
            border: BORDER,
            stars: Ink(1),
            coordinates: Ink(2),
            spots: Default::default(),
        }
    }

    /// The pixel where the grid crosses at `place`.
    pub fn centre(&self, place: Place) -> (u16, u16) {
        let pitch = u16::from(self.pitch);
        let along = |index: u8| u16::from(index) * pitch + pitch / 2;
        (self.left + along(place.column), self.top + along(place.row))
    }

    /// The point whose tile holds the pixel.
    pub fn place_at(&self, x: u16, y: u16) -> Option<Place> {
        let index = |pixel: u16, origin: u16| {
            let index = pixel.checked_sub(origin)?.checked_div(self.pitch.into())?;
            (index < self.size.into()).then_some(index as u8)
        };
        Some(Place { column: index(x, self.left)?, row: index(y, self.top)? })
    }

    /// The line below the last row of tiles.
    pub(crate) fn bottom(&self) -> u16 {
        self.top + u16::from(self.size) * u16::from(self.pitch)
    }

    /// What shows at `place`: its spot, or a star point if that is empty.
    pub(crate) fn shown(&self, place: Place) -> Spot {
        let spot = self[place];
        let is_empty =
            spot.stone.is_none() && spot.mark == Mark::NONE && spot.label.codes().is_empty();
        if is_empty && self.is_star(place) {
            Spot { mark: Mark::STAR, ink: self.stars, ..spot }
        } else {
            spot
        }
    }

    /// The letter below a column.
    pub(crate) fn letter(&self, column: u8) -> Spot {
        self.coordinate(Label::new(&char::from(b'A' + column).to_string()))
    }

    /// The number left of a row.
    pub(crate) fn numeral(&self, row: u8) -> Spot {
        self.coordinate(Label::number((self.size - row).into()))
    }

    fn coordinate(&self, label: Label) -> Spot {
        Spot { label, ink: self.coordinates, ..Spot::default() }
    }

    fn is_star(&self, place: Place) -> bool {
        let from_edge = |index: u8| index.min(self.size - 1 - index);
        let middle = |index: u8| 2 * index + 1 == self.size;
        let corner =
            |index: u8| self.size >= 8 && from_edge(index) == if self.size >= 12 { 3 } else { 2 };
        let (column, row) = (place.column, place.row);
        let side =
            self.size >= 17 && (middle(column) && corner(row) || corner(column) && middle(row));
        middle(column) && middle(row) || corner(column) && corner(row) || side
    }
}

impl std::ops::Index<Place> for Board {
    type Output = Spot;

    fn index(&self, place: Place) -> &Spot {
        &self.spots[usize::from(place.row)][usize::from(place.column)]
    }
}

impl std::ops::IndexMut<Place> for Board {
    fn index_mut(&mut self, place: Place) -> &mut Spot {
        &mut self.spots[usize::from(place.row)][usize::from(place.column)]
    }
}
