//! Scenes and art as the words of the video page. The driver sends these, and the hardware's
//! power-on contents are made from them.

use gomoku_registers::Register;
use gomoku_registers::video::*;

use crate::board::STRIP;
use crate::{Art, Board, MAX_SIZE, Mask, Place, Rect, Scene, Spot, Stone, Texel};

/// The words for one register or window, from its first word on.
pub type Words = (Register, Vec<u32>);

/// The scene's single registers, which keep their values across a swap.
pub fn settings(scene: &Scene, art: &Art) -> Vec<Words> {
    let place = |x: u16, y: u16| PLACE_X.put(x.into()) | PLACE_Y.put(y.into());
    let span = |start: u16, end: u16| {
        SPAN_START.put(SPAN_START.max().min(start.into()))
            | SPAN_END.put(SPAN_END.max().min(end.into()))
    };
    let axis = |origin: u16, strip: u16| {
        AXIS_ORIGIN.put(origin.into()) | AXIS_STRIP.put(AXIS_STRIP.max().min(strip.into()))
    };
    let board = scene.board.as_ref();
    let grid = board.map_or(0, |board| {
        BOARD_SIZE.put(board.size.into())
            | BOARD_PITCH.put(board.pitch.into())
            | BOARD_LABEL_ADVANCE.put(art.label_advance.into())
    });
    let surface = board.map_or(Rect::default(), |board| board.surface);
    let border = board.map_or(surface, |board| surface.grown(board.border));
    let cursor = scene.cursor.filter(|cursor| {
        board.is_some_and(|board| cursor.place.column.max(cursor.place.row) < board.size)
    });
    let cursor = cursor.map_or(0, |cursor| {
        CURSOR_COLUMN.put(cursor.place.column.into())
            | CURSOR_ROW.put(cursor.place.row.into())
            | CURSOR_INK.put(cursor.ink.0.into())
    });
    let line = scene.line.map_or(0, |line| {
        LINE_LENGTH.put(line.length.into())
            | LINE_DIRECTION.put(line.heading as u32)
            | LINE_INK.put(line.ink.0.into())
    });
    let sprite = scene.sprite.map_or(0, |sprite| {
        place(sprite.left as u16, sprite.top as u16)
            | SPRITE_RAMP.put(sprite.ramp as u32)
            | SPRITE_OPACITY.put(sprite.opacity.min(16).into())
    });
    let words = [
        (BOARD, grid),
        // With no room for the numbers, the wrap puts their strip beyond the screen.
        (COLUMNS, board.map_or(0, |board| axis(board.left, board.left.wrapping_sub(STRIP)))),
        (ROWS, board.map_or(0, |board| axis(board.top, board.bottom()))),
        (SURFACE_X, span(surface.left, surface.right)),
        (SURFACE_Y, span(surface.top, surface.bottom)),
        (BORDER_X, span(border.left, border.right)),
        (BORDER_Y, span(border.top, border.bottom)),
        (CURSOR, cursor),
        (LINE_START, scene.line.map_or(0, |line| place(line.start.0, line.start.1))),
        (LINE, line),
        (SPRITE, sprite),
    ];
    words.map(|(register, word)| (register, vec![word])).into()
}

/// The scene's windows, which have two banks.
pub fn banked(scene: &Scene) -> Vec<Words> {
    let places =
        (0..=MAX_SIZE).flat_map(|row| (0..=MAX_SIZE).map(move |column| Place { column, row }));
    let points =
        places.map(|place| scene.board.as_ref().map_or(0, |board| point(spot_at(board, place))));
    let cells = scene.text.as_flattened().iter().map(|cell| {
        CELL_GLYPH.put(cell.glyph.into())
            | CELL_INK.put(cell.ink.0.into())
            | CELL_PAPER.put(cell.paper.0.into())
    });
    vec![(POINTS, points.collect()), (TEXT, cells.collect())]
}

/// The art's windows.
pub fn art(art: &Art) -> Vec<Words> {
    let colours = art.palette.entries().map(|colour| {
        COLOUR_RGB.put(colour.rgb) | COLOUR_OPACITY.put(colour.opacity.min(16).into())
    });
    let masks_of_tile = art.cursor.0.as_flattened().iter().zip(art.tint.0.as_flattened());
    let tile =
        art.stone.0.as_flattened().iter().zip(masks_of_tile).map(|(stone, (cursor, tint))| {
            texel(stone)
                | TEXEL_CURSOR.put((cursor >> 5).into())
                | TEXEL_TINT.put((tint >> 5).into())
        });
    let grain = art.grain.across.iter().zip(art.grain.along);
    let grain = grain
        .map(|(&across, along)| GRAIN_ACROSS.put(across.into()) | GRAIN_ALONG.put(along.into()));
    vec![
        (PALETTE, colours.into()),
        (GLYPHS, masks(&*art.glyphs)),
        (TILE, pairs(tile)),
        (SPRITE_PIXELS, pairs(art.sprite.0.as_flattened().iter().map(texel))),
        (MARKS, masks(&art.marks)),
        (LABEL_FONT, masks(&art.label_font)),
        (GRAIN, grain.collect()),
        (LINE_PROFILE, masks(&art.line)),
    ]
}

/// A point of the board, or a coordinate in the row and column after the largest board's last.
fn spot_at(board: &Board, place: Place) -> Spot {
    match (place.column < board.size, place.row < board.size) {
        (true, true) => board.shown(place),
        (true, false) if place.row == MAX_SIZE => board.letter(place.column),
        (false, true) if place.column == MAX_SIZE => board.numeral(place.row),
        _ => Spot::default(),
    }
}

fn point(spot: Spot) -> u32 {
    POINT_STONE.put(spot.stone.is_some().into())
        | POINT_WHITE.put((spot.stone == Some(Stone::White)).into())
        | POINT_FAINT.put(spot.faint.into())
        | POINT_MARK.put(spot.mark.0.into())
        | POINT_TINT.put(spot.tint.0.into())
        | POINT_INK.put(spot.ink.0.into())
        | POINT_LABEL
            .put(spot.label.codes().iter().rfold(0, |word, &code| word << 5 | u32::from(code)))
}

fn texel(texel: &Texel) -> u32 {
    TEXEL_SHADE.put(texel.shade.into()) | TEXEL_COVER.put((texel.cover >> 4).into())
}

fn pairs(halves: impl Iterator<Item = u32>) -> Vec<u32> {
    halves.collect::<Vec<_>>().chunks(2).map(|pair| pair[0] | pair[1] << 16).collect()
}

fn masks<const W: usize, const H: usize>(masks: &[Mask<W, H>]) -> Vec<u32> {
    let eights = masks.iter().flat_map(|mask| mask.0.as_flattened().chunks(8));
    eights
        .map(|covers| covers.iter().rfold(0, |word, cover| word << 3 | u32::from(cover >> 5)))
        .collect()
}
