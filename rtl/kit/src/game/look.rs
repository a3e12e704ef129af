//! What the game looks like. The bitstream has all of it in its memories.

use gomoku_scene::{Art, Board, Colour, Ink, Scene};

/// The board's colour in the middle, and at its corners.
const SURFACE: [Colour; 2] = [Colour::hex(0x35935a), Colour::hex(0x277546)];
const CURSOR: Colour = Colour::hex(0xffd24a);
const WINNING_LINE: Colour = Colour::hex(0xff5a4a);

/// The cursor's place in the palette.
pub const CURSOR_INK: Ink = Ink(4);
/// The winning line's.
pub const LINE_INK: Ink = Ink(5);

/// The empty board, in the middle of the screen.
pub fn board() -> Board {
    Board::fitted(15, 96, 16, 448)
}

/// The picture at power-on.
pub fn scene() -> Scene {
    Scene { board: Some(board()), ..Scene::default() }
}

/// The colours, and the shapes of stones and marks.
pub fn art() -> Art {
    let mut art = Art::default();
    art.fit(board().pitch);
    art.palette.surface = SURFACE[0].ramp(SURFACE[1]);
    art.palette.inks[usize::from(CURSOR_INK.0)] = CURSOR;
    art.palette.inks[usize::from(LINE_INK.0)] = WINNING_LINE;
    art
}
