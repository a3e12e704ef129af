//! The pattern of an empty point on one line.

/// What a stone on the empty point `*` makes on one line, weakest first.
///
/// A *window* is five points in a row that include `*` and could still become a winning line. A
/// *span* is six in a row, empty at both ends, whose inner four include `*` and could still become
/// an open four.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    /// `O_*__O`: no window.
    Dead,
    /// `O*____`: a window.
    One,
    /// `_*____`: a span.
    OpenOne,
    /// `OX*___`: a window with one more stone.
    Two,
    /// `_X__*_`: one span with one more stone.
    OpenTwo,
    /// `__X*___`: several such spans.
    WideTwo,
    /// `OXX*__`: a window with two more stones.
    Three,
    /// `_XX_*_`: a span with two more stones.
    OpenThree,
    /// `XX_X*`: one point then makes five.
    Four,
    /// `_XXX*_` or `X_X*X_X`: two points then make five.
    OpenFour,
    /// `XX*XX`: a win.
    Five,
}

impl Pattern {
    /// Every pattern, weakest first; a pattern's number is its place here.
    pub const ALL: [Self; 11] = [
        Self::Dead,
        Self::One,
        Self::OpenOne,
        Self::Two,
        Self::OpenTwo,
        Self::WideTwo,
        Self::Three,
        Self::OpenThree,
        Self::Four,
        Self::OpenFour,
        Self::Five,
    ];
}
